"""Expending Ammunition."""

import pytest

from tests.fireteam.game import Game, outcome


def test_ruling_24_running_dry_hits_nothing():
    game = Game().set("leader", ammo=2, gear=[]).fight().shoot(6, 3).do("trade")
    assert outcome(game) == (0, 0, 0)


def test_ruling_24_a_round_for_each_marksmanship_die():
    assert Game().check("gunner", "marksmanship").do("roll")["gunner"].ammo == 48


def test_ruling_18_reloading_is_free():
    game = Game().set("leader", ammo=2).fight().shoot(6, 3).do("trade")
    assert outcome(game) == (1, 0, 14)


@pytest.mark.parametrize("left", [0, 1])
def test_a_check_reloads_unasked(left):
    game = Game().set("gunner", ammo=left).check("gunner", "marksmanship", support="")
    assert game.do("roll").dice == [4, 2] and game["gunner"].ammo == left + 50 - 2
