"""Estimated odds, against battles that the engine fights."""

from random import Random

import pytest

from ctov_tui.theater.battles.odds import estimate
from ctov_tui.theater.rules import mission_effects
from ctov_tui.theater.rules.movement import reach
from tests.theater.sandtable import FIRST, Sandtable


def test_one_step_against_a_block_seen_to_be_harmless():
    war = Sandtable("infantry 1 D3", "supply 1 D4")
    war.state = mission_effects.reveal(war.state, FIRST, "D4")
    view, block = war.view(), war.block("in1")
    assert estimate(view, "D4") is None
    odds = estimate(view, "D4", (block, reach(view, block)["D4"][0]))
    assert (odds.clears, odds.own_losses) == (pytest.approx(1 - (4 / 6) ** 3), 0)


def test_flak_strikes_at_the_same_instant_as_the_bombs():
    war = Sandtable("dive-bomber 1 D3", "infantry 1 D4")
    war.state = mission_effects.reveal(war.state, FIRST, "D4")
    odds = estimate(war.move("db1 D4").view(), "D4")
    rounds = sum((4 / 6 * 5 / 6) ** n for n in range(3))
    assert (odds.clears, odds.own_losses) == pytest.approx((rounds * 2 / 6, rounds / 6))


@pytest.mark.parametrize(
    ("blocks", "moves"),
    [
        ("armor 4 D3, infantry 4 C4", "ar1 D4 land-D3, in1 D4 land-C4"),
        ("armor 2 D3, dive-bomber 4 D3, fighter 2 D3", "ar1 D4 land-D3, db1 D4, ft1 D4"),
    ],
)
def test_the_estimate_matches_battles_against_the_block_that_it_assumes(blocks, moves):
    war = Sandtable(blocks, "infantry 3 D4", ground={"w": "D4"}, rivers="C4-D4")
    odds = estimate(war.move(moves).view(), "D4")
    start, chance, cleared, lost, battles = war.do("done").state, Random(1), 0, 0, 250
    for _ in range(battles):
        war.state = start
        while war.state.battle and war.state.battle.stage == "rounds":
            if war.engine.pending_roll(war.state):
                war.roll(*("".join(chance.choices("123456", k=n)) for _, n in war.dice))
            else:
                war.do("fight")
        ended = [event.text for event in war.events if event.kind == "BlockEliminated"]
        cleared += any(text.startswith("Red") for text in ended)
        hurt = (each for each in war.events if each.kind in ("StepLost", "BlockEliminated"))
        lost += sum(event.text.startswith("Blue") for event in hurt)
        war.events.clear()
    assert cleared / battles == pytest.approx(odds.clears, abs=0.07)
    assert lost / battles == pytest.approx(odds.own_losses, abs=0.25)
