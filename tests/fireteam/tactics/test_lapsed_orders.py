"""Orders that can no longer be carried out are dropped between rounds."""

from ctov_tui.fireteam.model import book
from tests.fireteam.mapped import MapGame, lane

ROAD = f"V{'.' * 29}\nL{'.' * 29}\n{'.' * 30}\n{'#' * 30}\na"


def test_a_casualty_is_no_longer_going_anywhere():
    game = lane("L.MC.....").move("leader", (5, 0)).bleed("leader")
    assert "moves" not in game.view().team[0].order
    assert game.preview("move", (5, 0), who="medic").problem == ""


def test_a_drag_ends_when_the_casualty_is_on_their_feet_again():
    game = lane("CMLG.......").bleed().order("drag", (10, 0), who="leader gunner")
    assert game.act("wound", who="gunner", what="stop").post("leader").move is None


def test_the_vehicle_does_not_set_off_by_itself_when_its_driver_gets_back_in():
    game = MapGame(ROAD).order("drive", (9, 0)).move("leader", (0, 2)).round()
    assert game.view().team[0].order == ""
    assert game.move("leader", (0, 1)).round().board.vehicle == (0, 0)


def test_a_throw_is_dropped_if_the_thrower_is_put_out_of_range():
    game = MapGame(ROAD).order("smoke", (5, 0)).place("leader", (29, 0)).round()
    assert not game.board.clouds and book.SMOKE.id in game.gear("leader")


def test_covering_fire_is_dropped_if_its_square_is_no_longer_in_sight():
    game = MapGame("L=....=a").order("covering", (7, 0)).paint("wall", (3, 0))
    assert game.do("roll").state.round == 1
