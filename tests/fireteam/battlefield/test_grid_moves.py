"""Moving on a map: how far, the Heroics check, and doors."""

import pytest

from ctov_tui.fireteam.model.catalog import Weapon
from ctov_tui.fireteam.model.enums import Injury, Risk
from ctov_tui.fireteam.views.board import Piece
from ctov_tui.kernel.refusal import Refusal
from tests.fireteam.game import ANA
from tests.fireteam.mapped import MapGame, lane

FIELD = """
    L=........=a
    ............
    ............
    ............
    ............
    ............
    .=..........
"""


@pytest.mark.parametrize(
    ("square", "risk"),
    [((0, 1), None), ((0, 2), Risk.SIGNIFICANT), ((0, 3), Risk.SIGNIFICANT), ((0, 4), Risk.HIGH)],
)
def test_ruling_45_the_risk_is_set_by_the_squares_in_the_open(square, risk):
    game = MapGame(FIELD).move("leader", square).do("roll")
    assert (game.top.setup.risk if game.kind == "pool" else None) is risk
    assert game.finish_round().at("leader") == square


def test_ruling_45_a_defeat_deals_damage_and_the_order_stands_for_the_next_round():
    game = MapGame(FIELD).move("leader", (0, 2)).do("roll").do("roll").roll(661, 2).do("defeat")
    assert (game.at("leader"), game["leader"].damage) == ((0, 0), 2)
    assert game.finish_round().post("leader").move.to == (0, 2)


def test_ruling_18_a_move_and_its_check_leave_the_soldier_their_exchange():
    assert MapGame(FIELD).move("leader", (0, 6)).round().enemy().damage == 1


def test_ruling_45_an_enemy_that_cannot_reach_the_way_forces_no_check():
    game = MapGame(FIELD, foes={"a": {"weapon": Weapon(reach=5)}}).move("leader", (0, 4))
    assert (game.do("roll").kind, game.at("leader")) == ("shots", (0, 4))


def test_ruling_45_an_unseen_enemy_forces_the_check_that_the_preview_could_not_know_of():
    game = MapGame("L.#......\n..#......\n........a\n.........")
    assert "No check." in game.preview("move", (0, 3)).notes
    assert game.move("leader", (0, 3)).do("roll").kind == "pool"
    assert game.tokens(Piece.LAST_SEEN, ANA) == [(8, 2)]


@pytest.mark.parametrize(
    ("ground", "stops"),
    [("..............", [6, 12, 14]), ("~~~~..", [3, 6]), ("..=....", [4, 7]), (".....=.", [5, 7])],
)
def test_rulings_18_and_41_a_long_move_goes_on_by_six_meters_a_round(ground, stops):
    game = lane(f"L{ground}").move("leader", (len(ground), 0))
    assert [game.round().at("leader").x for _ in stops] == stops
    assert game.post("leader").move is None


def test_ruling_18_a_leg_injury_shortens_the_move():
    game = lane("L..........").set("leader", injuries=(Injury.LEG,))
    assert game.move("leader", (9, 0)).round().at("leader").x == game["leader"].movement < 6


def test_a_move_is_called_off_on_the_soldiers_own_square():
    game = lane("L..........").move("leader", (9, 0)).round().move("leader", (6, 0))
    assert game.round().at("leader") == (6, 0)


def test_a_buddy_can_be_passed_but_not_stopped_on():
    game = lane("L.....M...").move("leader", (9, 0))
    assert [game.round().at("leader").x for _ in range(2)] == [5, 9]


@pytest.mark.parametrize(
    ("square", "why"),
    [
        ((1, 0), "Somebody is there"),
        ((3, 0), "Nobody can stop on low cover"),
        ((5, 0), "Nobody can stop on wall"),
        ((6, 0), "There is no way there"),
        ((40, 0), "is not a square of this map"),
    ],
)
def test_ruling_41_a_move_to_where_nobody_could_go_is_refused(square, why):
    with pytest.raises(Refusal, match=why):
        lane("LM.=.#.").move("leader", square)


def test_a_way_that_is_shut_after_the_order_ends_the_move():
    game = lane("L.....").move("leader", (5, 0)).paint("wall", (3, 0)).round()
    assert (game.at("leader"), game.post("leader").move) == ((0, 0), None)
    assert game.logged("WayBlocked")


def test_ruling_41_a_door_takes_a_meter_to_open_and_then_stays_open():
    game = lane("L.+.....")
    assert game.preview("move", (6, 0)).notes[0] == "7 m, 2 rounds, opens a door."
    assert game.move("leader", (6, 0)).round().at("leader") == (5, 0)
    assert game.view(ANA).board.rows[0] == "../....."
    assert game.preview("move", (0, 0)).notes[0] == "5 m, 1 round."


def test_ruling_41_opening_a_door_shows_the_room():
    game = MapGame("L.+....=a").move("leader", (2, 0))
    assert game.tokens(seat=ANA) == []
    assert game.do("roll").win().tokens(seat=ANA) == [(8, 0)]


def test_a_move_stops_short_of_an_enemy_who_lies_in_wait_and_finds_it():
    game = MapGame("L....a..\n########\nb.......").act("hide", who="e1")
    game.move("leader", (6, 0)).do("roll")
    assert (game.at("leader"), game.tokens(seat=ANA)) == ((4, 0), [(5, 0)])


def test_running_past_an_enemy_who_lies_in_wait_finds_it():
    picture = "L.......\n###.####\n###.####\n###a####\n########\nb......."
    game = MapGame(picture).act("hide", who="e1").move("leader", (6, 0)).do("roll")
    assert not game.board.figures["e1"].hidden and "Enemy in sight" in game.log(ANA)


def test_a_reaction_with_heroics_ends_in_cover():
    game = MapGame("L..=......=a", react=True).do("begin").win()
    assert game.at("leader") == (2, 0)


def test_the_way_that_was_shown_is_taken_even_if_smoke_then_hides_the_enemy():
    picture = """
        L...........a
        .............
        ...=.........
        ...=.........
        ...=.........
        .............
        .............
    """
    game = MapGame(picture).place("leader", (1, 0)).order("smoke", (3, 0))
    shown = game.preview("move", (2, 5))
    assert "No check." in shown.notes
    assert game.move("leader", (2, 5)).view().board.ordered == shown.spot.marked
    assert game.do("roll").at("leader") == (2, 5)


def test_a_soldier_who_is_attacked_on_the_way_runs_on_to_cover_and_not_back():
    game = MapGame("..=.L.....=......=a\n...................").move("leader", (9, 0))
    game.act("hazard", who="leader", attack="yes").do("brisk").roll(1, 6).finish_round()
    assert game.at("leader") == (9, 0) and game.state.fight.post("leader").move is None
