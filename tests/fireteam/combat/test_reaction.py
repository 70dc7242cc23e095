"""Combat Encounters: the Reaction phase."""

import pytest

from tests.fireteam.game import Game


def test_ruling_17_everyone_reacts_most_at_risk_first():
    game = Game().set("commo", damage=3).fight(arrival="attack").do("begin")
    assert game.state.stack[-1].pool.lead == "commo"
    assert game.win().win().win().win().kind == "round"


def test_reversing_phase_order():
    game = Game().fight(arrival="attack", foreseen="medic").do("roll")
    assert game.roll(6, 2).kind == "reaction"


def test_a_fight_stays_where_it_began():
    game = Game().fight(setting="room-clearing").fight(arrival="attack").do("begin")
    assert game.state.stack[-1].setup.setting == "room-clearing"
    game = Game().fight(setting="room-clearing").do("move", who="gunner").do("roll")
    assert "gear-flashlight" in game.options() and "gear-binoculars" not in game.options()


@pytest.mark.parametrize(("attack", "smoke"), [("yes", True), ("no", False)])
def test_smoke_helps_only_against_an_attack(attack, smoke):
    options = Game().act("hazard", attack=attack).do("begin").options()
    assert any(id.startswith("gear-smoke") for id in options) == smoke
