"""Healing and Stabilizing."""

import pytest

from ctov_tui.fireteam.model.enums import (
    Injury,
)
from ctov_tui.fireteam.model.soldier import Boosts
from tests.fireteam.game import Game


def test_ruling_28_an_ifak_heals_five_and_no_injury():
    game = Game().set("gunner", damage=5, injuries=(Injury.ARM,)).act("heal", owner="leader")
    assert (game["gunner"].damage, game["gunner"].injuries) == (0, (Injury.ARM,))
    assert not any(piece.item.id == "ifak" for piece in game["leader"].gear)


def test_ruling_28_it_adds_a_die():
    game = Game().set("gunner", damage=3).check(skill="first-aid", support="")
    assert game.do("gear-ifak", "medic").do("roll").dice == [4, 3]
    assert game["gunner"].damage == 0


def test_it_adds_its_die_for_a_patient_outside_the_team():
    game = Game().check(skill="first-aid", support="").do("gear-ifak", "medic").do("roll")
    assert game.dice == [4, 3]
    assert sum(piece.item.id == "ifak" for piece in game["medic"].gear) == 2


def test_an_ifak_heals_no_more_than_five():
    game = Game().set("gunner", boosts=Boosts(threshold=3), damage=7).act("heal")
    assert (game["gunner"].damage, game.logged("Healed")) == (
        2,
        ["Quinn's IFAK heals 5 Damage on Doyle."],
    )


@pytest.mark.parametrize(("owner", "earned"), [("medic", 1), ("leader", 0)])
def test_ruling_31_an_ifak_earns_comradery_if_it_is_for_a_downed_buddy(owner, earned):
    game = Game().bleed("leader").act("heal", owner=owner)
    assert (game.state.comradery, game["leader"].bleeding) == (earned, True)


def test_healing_a_buddy_who_is_not_down_earns_nothing():
    game = Game().set("gunner", damage=2).check(skill="first-aid").win()
    assert (game.state.comradery, game.state.evac) == (1, None)  # For Above and Beyond.
    assert game.act("heal").state.comradery == 1


def test_ruling_28_stabilizing_heals_nothing_and_needs_no_kit():
    game = Game().set("medic", gear=[]).set("gunner", damage=2).bleed().do("roll").win()
    assert (game.state.evac.stabilized, game["gunner"].damage) == (("gunner",), 2)


def test_only_first_aid_by_a_buddy_stabilizes():
    own = Game().bleed().check("gunner", "first-aid", risk="low").win()
    other_skill = (
        Game().bleed().check("medic", "first-aid", risk="low").do("skill", "mechanics").win()
    )
    assert [(each.state.evac.stabilized, each.state.comradery) for each in (own, other_skill)] == [
        ((), 0)
    ] * 2


def test_an_ifak_heals_even_when_the_cap_leaves_out_its_die():
    game = (
        Game().set("gunner", damage=3).check(skill="first-aid", risk="low").do("gear-ifak", "medic")
    )
    assert (game.do("roll").dice, game["gunner"].damage) == ([1, 3], 0)
    game = Game().check(skill="first-aid", risk="low").do("gear-ifak", "medic").do("roll")
    assert game.gear("medic").count("ifak") == 3


def test_first_aid_lapses_when_the_patient_has_gone():
    game = Game().bleed().check(skill="first-aid").act("evac", ruling="lift")
    assert game.do("ready").kind == "field"
