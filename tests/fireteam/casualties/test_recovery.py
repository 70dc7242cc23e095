"""The Team Leader: recovering, and giving Morale."""

import pytest

from ctov_tui.fireteam.casualties import recovery
from tests.fireteam.game import Game


def test_ruling_15_a_critical_victory_recovers_2d6():
    game = Game().set("leader", morale=2, damage=3).cost(0, lead="leader").do("succeed")
    leader = game.roll(32).do("damage-2")["leader"]
    assert (leader.morale, leader.damage) == (5, 1)


@pytest.mark.parametrize(("option", "dice"), [("leader", []), ("everyone", [1])])
def test_ruling_15_critical_recovery(option, dice):
    game = Game(critical_recovery=option).set("medic", morale=2)
    assert game.cost(0).do("succeed").dice == dice


@pytest.mark.parametrize(
    ("option", "had", "earned"), [("at-zero", 0, 1), ("at-zero", 1, 0), ("always", 1, 1)]
)
def test_ruling_16_donation_point(option, had, earned):
    game = Game(donation_point=option).set("medic", morale=had).act("donate", amount=3)
    assert (game["leader"].morale, game["medic"].morale) == (9, had + 3)
    assert game.state.comradery == earned


def critical(**state):
    return Game().set("leader", **state).cost(0, lead="leader").do("succeed")


def test_a_leader_who_lacks_nothing_rolls_no_recovery():
    assert critical().kind == "field"


def test_ruling_15_the_leader_is_offered_every_split_that_wastes_no_point():
    game = critical(morale=9, damage=4)
    assert game.dice == [2]
    assert [each.label for each in game.roll(32).options().values()] == [
        "Regain 3 Morale and heal 2 Damage",
        "Regain 2 Morale and heal 3 Damage",
        "Regain 1 Morale and heal 4 Damage",
    ]
    assert list(critical(morale=11, damage=1).roll(1).logged("Recovered")) == [
        "Amari rolls 2 and regains 1 Morale and heals 1 Damage."
    ]
    assert list(critical(morale=11, damage=2).roll(1).options()) == ["damage-1", "damage-2"]


@pytest.mark.parametrize(("state", "after"), [({"morale": 11}, (12, 0)), ({"damage": 5}, (12, 3))])
def test_recovery_stops_at_full_and_asks_nothing_when_there_is_one_way(state, after):
    game = critical(**state).roll(1)
    assert ((game["leader"].morale, game["leader"].damage), game.kind) == (after, "field")


def test_ruling_14_three_points_remove_damage_with_no_ifak():
    game = Game().set(comradery=3).set("gunner", morale=1, damage=5).act("recover", stat="damage")
    assert (game.dice, len(game.logged("ComraderySpent"))) == ([1], 1)
    assert (game.roll(4)["gunner"].morale, game["gunner"].damage) == (1, 1)


@pytest.mark.parametrize(
    ("giver", "has", "receiver", "most"),
    [
        ("leader", 12, "medic", 5),
        ("leader", 2, "medic", 2),
        ("leader", 2, "leader", 0),
        ("gunner", 8, "medic", 0),
        ("leader", 12, "gunner", 0),
    ],
)
def test_ruling_16_only_a_leader_gives_morale_and_not_past_the_receivers_maximum(
    giver, has, receiver, most
):
    game = Game().set(giver, morale=has).set("medic", morale=3)
    assert recovery.most_to_donate(game[giver], game[receiver]) == most
