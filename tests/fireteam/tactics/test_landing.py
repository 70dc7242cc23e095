"""A Med Evac on a map: aid from beside, dragging, and the landing zone (rulings 28 and 51)."""

import pytest

from ctov_tui.kernel.refusal import Refusal
from tests.fireteam.mapped import MapGame, lane

CLEARING = '''
    GL""""""""""""""""".....#a
    MC""""""""""""""""".....##
    """"""""""""""""""".....##
    """"""""""""""""""".....##
    """"""""""""""""""".....##
'''


@pytest.mark.parametrize(("action", "values"), [("heal", {}), ("ration", {"use": "eat-leader"})])
def test_aid_is_given_only_from_beside(action, values):
    game = lane("L.M").set("leader", damage=5, gear=[])
    with pytest.raises(Refusal, match="Quinn is 2 m from Amari"):
        game.act(action, **values)
    assert game.place("medic", (1, 0)).act(action, **values)["leader"].damage < 5


def test_gear_is_handed_over_only_from_beside():
    with pytest.raises(Refusal, match="has to be beside"):
        lane("L.M").act("hand-over", **{"from": "medic", "to": "leader"})


def test_distance_does_not_matter_once_no_enemy_is_left():
    game = lane("G.........M").set("gunner", damage=5).bleed().act("enemy", damage=20)
    assert game.act("heal", patient="gunner")["gunner"].damage == 0


def test_the_medic_runs_to_the_casualty_and_gives_first_aid_only_on_arriving():
    game = lane("G.........MC").bleed().do("duty-first-aid-gunner", "medic").round()
    assert game.at("medic") == (4, 0) and "Quinn is still 4 m away" in game.log()
    assert game.do("roll").top.setup.patient == "gunner" and game.at("medic") == (1, 0)


def test_another_move_takes_the_place_of_the_run_to_the_casualty():
    game = lane("G..M..C").bleed().move("medic", (5, 0)).round()
    assert game.at("medic") == (5, 0) and "Quinn is still 5 m away" in game.log()


def test_a_casualty_cannot_move_and_is_dragged_only_from_beside():
    game = lane("G.L.MC").bleed()
    assert game.picks("move", "who") == ["leader", "medic", "commo"]
    assert "drag" not in game.options()
    assert game.place("leader", (1, 0)).picks("drag", "who") == ["leader gunner"]


def test_a_drag_is_half_a_move_and_the_buddy_stays_beside_the_casualty():
    game = lane("CMLG.......").bleed().order("drag", (10, 0), who="leader gunner")
    game.do("duty-first-aid-gunner", "leader")
    for x in (6, 9, 10):
        assert game.round().at("gunner") == (x, 0) and game.at("leader").touches(game.at("gunner"))
    assert game.post("leader").move is None


def test_a_drag_through_the_open_takes_the_heroics_check():
    game = MapGame("G.......=a\nL.........\n..........").bleed().order("drag", (2, 2)).do("roll")
    assert game.top.setup.title == "Amari moves under fire"


def test_the_helicopter_needs_open_ground_five_meters_square():
    game = MapGame(CLEARING)
    assert game.board.landing is None
    assert game.bleed().board.landing == (21, 2)
    assert [row[18:25] for row in game.view().board.rows] == ['"_____#'] * 5


def test_the_zone_is_one_that_the_casualty_can_be_taken_to():
    walled_yard = [".....#" + row for row in CLEARING.split()]
    assert MapGame("\n".join(walled_yard)).bleed().board.landing == (27, 2)


def test_with_no_open_ground_it_lands_at_an_edge_that_the_casualty_can_be_taken_to():
    picture = "####.##\n#######\n####GL#\n####..#\n#a#...."
    assert MapGame(picture).bleed().board.landing == (4, 4)


def test_a_zone_that_has_been_built_on_is_chosen_again():
    game = MapGame(CLEARING.replace('".....#', '"......#')).bleed()
    assert game.paint("wall", (19, 0)).board.landing == (22, 2)


def test_the_zone_is_given_up_when_nobody_needs_it():
    game = MapGame(CLEARING).bleed().act("wound", who="gunner", what="stop")
    assert game.board.landing is None


def test_the_pickup_waits_until_the_casualty_has_been_dragged_near():
    game = MapGame(CLEARING).bleed().place("gunner", (9, 2)).place("leader", (8, 2))
    game.act("evac", ruling="eta", eta=0).do("duty-carry", "leader").round()
    assert game["gunner"].bleeding and "Doyle is 7 m from the landing zone" in game.log()
    assert game.at("gunner") == (12, 2)
    assert not game.round()["gunner"].present
