"""Comradery Points."""

import pytest

from tests.fireteam.game import Game, alone


def test_one_point_rerolls_a_die():
    game = Game().set(comradery=1).cost(2).do("reroll").roll(6)
    assert (game.kind, game.state.comradery) == ("victory", 0)


def test_ruling_14_lowering_stops_at_moderate():
    game = Game().set(comradery=9).check()
    assert [each.value for each in game.options()["lower"].choices] == ["0", "1", "2"]
    assert (game.do("lower", 2).do("roll").dice[0], game.state.comradery) == (2, 5)


def test_ruling_14_three_points_restore_one_stat():
    game = Game().set(comradery=3).set("medic", morale=1, damage=2)
    medic = game.act("recover", who="medic", stat="morale").roll(4)["medic"]
    assert (medic.morale, medic.damage, game.state.comradery) == (5, 2, 0)


@pytest.mark.parametrize(
    ("comradery", "risk", "levels"),
    [
        (1, "high", 0),
        (2, "high", 1),
        (3, "high", 1),
        (9, "significant", 1),
        (9, "moderate", 0),
        (9, "low", 0),
    ],
)
def test_ruling_14_each_level_costs_two_points(comradery, risk, levels):
    game = Game().set(comradery=comradery).check(risk=risk)
    assert (len(game.choices("lower")) - 1 if "lower" in game.options() else 0) == levels


def test_gear_lowers_the_risk_first_and_comradery_is_not_wasted():
    game = Game().set(comradery=4).fight().check().do("lower", 2).do("gear-smoke-grenade", "leader")
    assert game.prompt().title.endswith("Moderate risk (lowered from High), the outcome at stake")
    assert game.options()["roll"].detail == "uses Smoke Grenade and 2 Comradery"
    assert (game.do("roll").dice, game.state.comradery) == ([2, 4], 2)


def rerolls(game):
    return {id: each.key for id, each in game.options().items() if "roll" in id or "pair" in id}


def test_no_reroll_is_offered_without_comradery_or_without_a_cost():
    assert rerolls(Game().cost(2)) == rerolls(Game().set(comradery=1).cost(0)) == {}


def test_the_die_with_most_to_gain_is_offered_and_any_other_can_be_chosen():
    game = Game().set(comradery=1).check().do("roll").roll(5, 6521)
    assert rerolls(game) == {"reroll": "r", "reroll-other": ""}
    assert game.options()["reroll"].detail == "1 Comradery; 33% to pay nothing"
    assert game.do("reroll-other", die=6).roll(3).top.dice == (5, 3, 2, 1)
    assert game.logged("Rerolled") == ["The team rerolls a 6 (1 Comradery), and gets 3."]


@pytest.mark.parametrize(
    ("mine", "prospect"),
    [
        (6661, "17% for Above and Beyond"),
        (6111, "17% to pay less"),
    ],
)
def test_a_reroll_says_what_it_could_gain(mine, prospect):
    game = Game().set(comradery=1).check().do("roll").roll(6, mine)
    assert game.options()["reroll"].detail.endswith(prospect)


def test_a_reroll_that_cannot_help_is_not_suggested():
    def short_pool(support, mine):
        return Game().set(comradery=1).check(support=support).do("roll").roll(1, mine)

    assert rerolls(short_pool("", 6)) == {}
    assert rerolls(short_pool("diplomacy", 65)) == {"reroll-other": ""}


def test_ruling_12_a_pair_is_free_and_a_paid_reroll_does_not_use_it_up():
    game = Game().set(comradery=2).check("commo").do("roll").roll(6, 66321)
    assert rerolls(game) == {"reroll": "r", "reroll-other": "", "pair-6": ""}
    game.do("reroll").roll(2)
    assert rerolls(game) == {"pair-2": "r", "reroll": "", "reroll-other": "", "pair-6": ""}
    assert game.do("pair-2").roll(4).state.comradery == 1
    assert not [id for id in rerolls(game.do("reroll").roll(3)) if "pair" in id]


def test_pips_are_placed_afresh_after_a_reroll():
    game = Game().set(comradery=1).check("leader").do("roll").roll(4, 4431).do("pips", die_0=1)
    assert game.do("reroll-other", die=1).roll(1).kind == "victory"


def test_after_a_reroll_even_an_automatic_check_shows_its_dice():
    game = Game().set(comradery=1).act("hazard").do("brisk").roll(6, 6611)
    assert game.do("reroll").roll(6).kind == "victory"


@pytest.mark.parametrize(
    ("lead", "morale", "comradery", "risk", "mine", "shown"),
    [
        ("leader", 5, 1, "high", 6661, True),
        ("leader", 8, 0, "high", 6661, False),
        ("leader", 12, 1, "high", 6661, False),
        ("leader", 5, 1, "high", 6666, False),
        ("leader", 5, 1, "significant", 6611, False),
        ("commo", 8, 0, "high", 6661, True),
        ("commo", 8, 0, "significant", 6611, False),
    ],
)
def test_solo_play_shows_a_free_success_only_if_a_reroll_could_better_it(
    lead, morale, comradery, risk, mine, shown
):
    game = alone().set(comradery=comradery).set(lead, morale=morale).check(lead, risk=risk)
    assert (game.do("roll").roll(6, mine).kind == "victory") == shown


def test_in_solo_play_a_reroll_that_is_paid_for_is_rolled():
    game = alone().set(comradery=1).set("leader", morale=5).check("leader").do("roll").roll(6, 6661)
    assert game.do("reroll").kind == "reroll"


def test_only_the_best_pair_has_the_key():
    game = Game().check("commo").do("roll").roll(6, 62211)
    assert rerolls(game) == {"pair-1": "r", "pair-2": ""}


@pytest.mark.parametrize(("mine", "shown"), [(66611, True), (666321, False)])
def test_solo_play_stops_for_diversity_only_if_a_pair_could_leave_no_cost(mine, shown):
    game = alone().check("commo", "communications", support="security,signaling,discipline")
    assert (game.do("roll").roll(6, mine).kind == "victory") == shown
