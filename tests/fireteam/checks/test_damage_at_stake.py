"""Taking Damage: a check with Damage at stake."""

import pytest

from ctov_tui.fireteam.model.enums import (
    Injury,
)
from tests.fireteam.game import Game


def test_ruling_25_armor_adds_a_die():
    assert Game().check(stake="damage").do("roll").dice == [4, 5]


@pytest.mark.parametrize(("theirs", "damage"), [(61, 0), (66, 2)])
def test_ruling_6_cost_1_does_not_hurt(theirs, damage):
    game = Game().check(stake="damage", risk="moderate").do("roll").roll(theirs, 2)
    assert game.do("defeat")["medic"].damage == damage


@pytest.mark.parametrize(("before", "after"), [(0, 4), (3, 0)])
def test_ruling_6_dire_is_one_injury(before, after):
    game = Game().set("medic", damage=before).cost(4, stake="damage").do("defeat").roll(1)
    assert (game["medic"].injuries, game["medic"].damage) == ((Injury.LEG,), after)
    assert game.kind == "field"


def test_at_cost_3_the_damage_is_itself_the_consequence():
    game = Game().cost(3, stake="damage").do("defeat")
    assert (game["medic"].damage, game.kind) == (3, "field")
