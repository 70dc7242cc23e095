"""The Team Leader: recovering, and giving Morale."""

import pytest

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
