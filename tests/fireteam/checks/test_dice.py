"""Resolving rolls."""

import pytest

from ctov_tui.fireteam.checks.dice import Pair, require_legal, resolve
from ctov_tui.fireteam.checks.odds import odds, reroll_odds
from ctov_tui.fireteam.model.enums import (
    Injury,
)
from ctov_tui.fireteam.rulings import Pairing
from ctov_tui.kernel.refusal import Refusal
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


@pytest.mark.parametrize(
    ("mine", "outcome"),
    [
        ((6, 6, 6, 6), "above-and-beyond"),
        ((6, 6, 6, 1), "victory"),
        ((6, 6, 1, 1), "scathing-victory"),
        ((6, 1, 1, 1), "minor-victory"),
        ((1, 1, 1, 1), "dire"),
    ],
)
def test_the_table_of_successes(mine, outcome):
    assert resolve(mine, (6, 6, 6, 6)).outcome == outcome


def test_ruling_3_only_the_dice_in_excess_are_set_aside_and_they_are_the_lowest():
    result = resolve((2, 6, 1, 5, 3), (4, 6, 6, 2))
    assert (result.pairs, result.dropped) == (
        (Pair(6, 2), Pair(6, 6), Pair(4, 5), Pair(2, 3)),
        (1,),
    )


@pytest.mark.parametrize(
    ("pairing", "facing"),
    [(Pairing.BEST, [1, None, None, 4]), (Pairing.RANKED, [4, 1, None, None])],
)
def test_ruling_2_which_dice_a_short_pool_leaves_unanswered(pairing, facing):
    assert [pair.soldier for pair in resolve((4, 1), (6, 5, 3, 2), 0, pairing).pairs] == facing


@pytest.mark.parametrize(
    ("pips", "dice"), [(-1, [5, 5]), (-2, [5, 4]), (-9, [1, 1]), (-12, [1, 1])]
)
def test_ruling_10_penalties_come_off_the_highest_die_and_none_falls_below_1(pips, dice):
    assert [pair.soldier for pair in resolve((6, 5), (1, 1), pips).pairs] == dice


@pytest.mark.parametrize("pairing", Pairing)
@pytest.mark.parametrize(("pips", "won"), [(0, 0), (1, 1), (2, 1), (3, 2), (9, 3)])
def test_ruling_10_a_bonus_can_be_spread_over_several_dice(pips, won, pairing):
    assert resolve((3, 2, 1), (4, 4, 4), pips, pairing).victories == won


def test_ruling_10_bonuses_and_penalties_cancel_first_and_only_the_leads_count():
    game = Game().set("leader", injuries=(Injury.HEAD,), shaken=1).set("medic", shaken=3)
    assert game.check("leader").do("override", modifier=4).do("roll").top.pips == 1 - 2 - 1 + 4


def test_no_more_pips_can_be_placed_than_the_bonus_and_placing_none_hands_them_back():
    assert "pips" not in Game().cost(2).options()
    game = Game().check("leader").do("roll").roll(4, 4431)
    with pytest.raises(Refusal, match="the bonus is only 1"):
        game.do("pips", die_0=1, die_1=1)
    assert game.do("pips", die_3=1).fields("pips")["die-3"].value == "1"
    assert game.do("pips", die_3=0).kind == "victory"
    assert game.do("pips", die_2=1).kind == "victory"
    assert game.do("pips", die_2=0, die_3=1).do("override", soldier=4431).kind == "victory"


def test_pips_placed_by_hand_are_not_counted_twice():
    assert Game().check("leader").do("roll").roll(4, 4433).do("pips", die_0=1).kind == "cost"


@pytest.mark.parametrize(("soldier", "commander"), [(0, 1), (4, 1), (7, 4), (1, 0), (1, 5)])
def test_ruling_4_numbers_of_dice_outside_the_rules_are_refused(soldier, commander):
    require_legal(1, 1)
    require_legal(6, 4)
    with pytest.raises(ValueError, match="dice, not"):
        require_legal(soldier, commander)


@pytest.mark.parametrize(("pairing", "won"), [(Pairing.BEST, 3), (Pairing.RANKED, 2)])
def test_ruling_2_pips_go_where_they_win_most_under_that_pairing(pairing, won):
    assert resolve((4, 3, 1), (6, 4, 2, 1), 2, pairing).victories == won


@pytest.mark.parametrize(
    ("pairing", "ways"), [(Pairing.BEST, (2, 4, 0)), (Pairing.RANKED, (2, 3, 1))]
)
def test_the_odds_of_a_reroll_go_by_the_pairing(pairing, ways):
    chances = reroll_odds((2,), 1, (5, 2), 0, pairing)
    assert chances.ways == ways


@pytest.mark.parametrize(
    ("pips", "ways"), [(-1, (16, 20)), (0, (21, 15)), (1, (26, 10)), (2, (30, 6))]
)
def test_one_die_against_one_with_pips(pips, ways):
    assert odds(1, 1, pips).ways == ways


def test_ruling_2_ranked_dice_keep_their_order_even_where_the_highest_loses():
    assert resolve((5, 4), (6, 3), 0, Pairing.RANKED).pairs == (Pair(6, 5), Pair(3, 4))
