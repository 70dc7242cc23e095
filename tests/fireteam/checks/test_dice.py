"""Resolving rolls."""

import pytest

from tests.fireteam.game import Game


@pytest.mark.parametrize(("cost", "comradery"), [(0, 1), (1, 0)])
def test_more_victories_than_cost_is_free(cost, comradery):
    game = Game().cost(cost).do("succeed")
    assert (game.state.comradery, game["medic"].morale) == (comradery, 8)


@pytest.mark.parametrize(("pairing", "cost"), [("best", 1), ("ranked", 4)])
def test_ruling_2_pairing(pairing, cost):
    game = Game(pairing=pairing).check().do("roll").roll(5432, 4321)
    assert game.prompt().title.endswith(f"{cost} Cost")


def test_ruling_3_unopposed_dice_are_cost():
    game = Game().check(support="").do("roll").roll(1, 6)
    assert game.prompt().title.endswith("1 Victory, 3 Cost")


def test_ruling_5_above_and_beyond_needs_four_dice():
    assert Game().check(risk="significant").win().state.comradery == 0


def test_ruling_10_pips_go_where_they_win_unless_moved():
    game = Game().check("leader").do("roll").roll(4, 4431)
    assert game.kind == "victory"
    assert game.do("pips", die_3=1).kind == "cost"


def test_ruling_12_diversity_rerolls_one_pair_once():
    game = Game().cost(2, lead="commo").do("pair-2").roll(11)
    assert game.state.stack[-1].dice == (2, 2, 2, 1, 1)
    assert "pair-1" not in game.options()
    assert "pair-2" not in Game().cost(2).options()
