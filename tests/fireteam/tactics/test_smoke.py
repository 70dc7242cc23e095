"""Smoke on a map (ruling 47)."""

import pytest

from ctov_tui.fireteam.model import book
from ctov_tui.fireteam.model.enums import Risk
from ctov_tui.fireteam.views.board import Piece
from ctov_tui.kernel.refusal import Refusal
from tests.fireteam.game import ANA, outcome
from tests.fireteam.mapped import MapGame, lane

OPEN = "\n".join(["." * 20] * 3 + ["L=" + "." * 16 + "=a"] + ["." * 20] * 3)


def smoke_rows(game):
    return [row.count("%") for row in game.view(ANA).board.rows]


def test_it_fills_two_meters_around_uses_a_grenade_and_hides_both_sides():
    game = MapGame(OPEN).order("smoke", (9, 3))
    assert book.SMOKE.id in game.gear("leader") and not any(smoke_rows(game))
    game.set_figure("e1", pinned=True).round()
    assert smoke_rows(game) == [0, 3, 5, 5, 5, 3, 0] and book.SMOKE.id not in game.gear("leader")
    assert outcome(game) == (0, 0, 15) and game.tokens(Piece.LAST_SEEN, ANA) == [(19, 3)]


def test_it_lasts_two_rounds():
    game = lane("L........").order("smoke", (5, 0))
    assert [any(smoke_rows(game.round())) for _ in range(2)] == [True, False]


def test_throwing_takes_no_action():
    assert MapGame(OPEN).order("smoke", (9, 0)).round().enemy().damage == 1


@pytest.mark.parametrize(
    ("ground", "problem"),
    [
        ("." * 15, ""),
        ("." * 16, "The longest throw is 15"),
        ('.="".', ""),
        ("..#..", "A wall is in the way"),
        ("..+..", "A wall is in the way"),
        ("....#", "cannot land in a wall"),
    ],
)
def test_it_goes_fifteen_meters_over_anything_but_a_wall(ground, problem):
    said = lane(f"L{ground}").preview("smoke", (len(ground), 0)).problem
    assert problem in said and bool(said) == bool(problem)


def test_a_throw_is_called_off_on_the_same_square():
    game = MapGame(OPEN).order("smoke", (9, 3)).order("smoke", (9, 3)).round()
    assert book.SMOKE.id in game.gear("leader") and not game.board.clouds


def test_nobody_throws_a_grenade_that_they_do_not_have():
    game = MapGame(OPEN).order("smoke", (9, 3)).set("leader", gear=[]).round()
    assert not game.board.clouds
    with pytest.raises(Refusal):
        game.order("smoke", (9, 3))


def test_ruling_45_it_lands_first_so_a_move_behind_it_takes_no_check():
    game = MapGame(OPEN)
    assert "No check." not in game.preview("move", (0, 6)).notes
    assert "No check." in game.order("smoke", (4, 4)).preview("move", (0, 6)).notes
    game.move("leader", (0, 6)).do("roll")
    assert (game.at("leader"), game.state.round) == ((0, 6), 1)


def test_it_lowers_the_risk_of_a_move_that_it_only_screens():
    game = MapGame(OPEN).place("leader", (4, 0)).order("smoke", (1, 3))
    assert "Significant risk" in game.preview("move", (4, 5)).notes[2]
    assert game.move("leader", (4, 5)).do("roll").top.setup.risk is Risk.SIGNIFICANT


@pytest.mark.parametrize(("meters", "risk"), [(3, Risk.SIGNIFICANT), (4, Risk.HIGH)])
def test_it_lowers_the_risk_of_any_check_in_it_or_beside_it(meters, risk):
    game = lane("L........").order("smoke", (meters, 0)).round()
    assert game.check("leader", "heroics").top.setup.risk is risk


def test_it_is_drawn_in_an_open_doorway_where_it_blocks_sight():
    game = lane("L.+....").place("leader", (2, 0)).place("leader", (0, 0))
    assert game.order("smoke", (3, 0)).round().view(ANA).board.rows[0] == ".%%%%%."
