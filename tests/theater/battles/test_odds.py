"""Estimated odds, against worked sums and battles that the engine fights."""

from itertools import product
from math import comb
from random import Random

import pytest

from ctov_tui.theater.battles.odds import estimate
from ctov_tui.theater.model.state import Phase
from ctov_tui.theater.rules import mission_effects
from ctov_tui.theater.rules.movement import reach
from tests.theater.sandtable import FIRST, SECOND, Sandtable, city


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


def odds_of(blocks, defenders, seen=True, **setting):
    """For all the first side's blocks attacking D4, each straight from its hex."""
    war = Sandtable(blocks, defenders, **setting)
    if seen:
        war.state = mission_effects.reveal(war.state, FIRST, "D4")
    for block in war.view().blocks:
        ways = war.ways(block.id, "D4")
        war.move(f"{block.id} D4 {next((w for w in ways if w.endswith(block.hex)), ways[0])}")
    return war, estimate(war.view(), "D4")


def exact(war):
    """The chance to clear D4 and both sides' average losses, over every roll that can come."""
    war.do("done")
    if war.state.phase is Phase.RESPONSE:
        war.do("done")
    known, defending_steps = {}, sum(war.steps(SECOND).values())

    def outcome(state):
        war.state = state
        while war.state.battle and war.state.battle.stage == "rounds":
            if war.engine.pending_roll(war.state):
                return rolled(war.state)
            war.do("fight")
        lost = war.view().standing.lost
        return [float(lost[SECOND] == defending_steps), lost[FIRST], lost[SECOND]]

    def rolled(state):
        key = repr((state.battle, [force.blocks for force in state.forces.values()]))
        if key not in known:
            dice, total = war.dice, [0.0, 0.0, 0.0]
            for hits in product(*(range(count + 1) for _, count in dice)):
                chance, faces = 1.0, []
                for (label, count), scored in zip(dice, hits, strict=True):
                    hit = int(label[-1]) / 6
                    chance *= comb(count, scored) * hit**scored * (1 - hit) ** (count - scored)
                    faces.append("1" * scored + "6" * (count - scored))
                war.state = state
                after = outcome(war.roll(*faces).state)
                total = [sum_ + chance * each for sum_, each in zip(total, after, strict=True)]
            known[key] = total
        return known[key]

    return outcome(war.state)


@pytest.mark.parametrize(
    ("blocks", "defenders", "setting"),
    [
        ("infantry 2 D3", "infantry 2 D4", {"places": {"D4": city()}}),
        ("armor 1 D3, marine 1 C4", "marine 1 D4", {"ground": {"w": "D4"}, "rivers": "C4-D4"}),
        ("torpedo-bomber 1 D3, marine 1 D3", "infantry 1 D4", {}),
        ("marine 2 D3, marine 1 D3", "artillery 1 D4, marine 1 D4", {}),
        ("dive-bomber 1 D3, medium-bomber 2 D3", "infantry 2 D4", {"ground": {"w": "D4"}}),
        ("fighter 1 D3, dive-bomber 1 D3, marine 1 D3", "artillery 2 D4", {}),
        ("destroyers 1 D3, cruiser 1 D3", "destroyers 1 D4", {"ground": {"~": "D3 D4"}}),
    ],
)
def test_the_estimate_is_exact_against_blocks_that_are_seen(blocks, defenders, setting):
    war, odds = odds_of(blocks, defenders, **setting)
    assert [odds.clears, odds.own_losses, odds.enemy_losses] == pytest.approx(exact(war))


@pytest.mark.parametrize(
    ("blocks", "defenders", "seen", "setting", "assumed"),
    [
        ("marine 4 D3", "supply 1 D4", False, {}, "guess: 1 x Infantry 3"),
        ("marine 4 D3", "supply 1 D4, " * 4, False, {}, "guess: 3 x Infantry 3"),
        ("cruiser 4 D3", "supply 1 D4", False, {"ground": {"~": "D3 D4"}}, "guess: 1 x Cruiser 3"),
        ("marine 4 D3", "armor 2 D4, fighter 1 D4, supply 1 D5", True, {}, "seen: Armor 2"),
        ("marine 4 D3", "fighter 1 D4", True, {}, "seen: no ground blocks"),
    ],
)
def test_what_the_defenders_are_taken_to_be(blocks, defenders, seen, setting, assumed):
    assert odds_of(blocks, defenders, seen, **setting)[1].assumed == assumed


def test_a_resource_beside_an_army_does_not_cancel_its_double_defense():
    _, odds = odds_of("marine 1 D3", "supply 1 D4, resource 1 D4", ground={"w": "D4"})
    # The army takes two hits and the Resource one, so all three shots would have to hit.
    assert odds.clears < (2 / 6) ** 3 + 1e-9


def test_supporting_ships_are_never_hit_and_an_empty_hex_has_no_odds():
    _, odds = odds_of("cruiser 1 D3", "marine 1 D4", ground={"~": "D3", ".~": "D4"})
    assert (odds.clears, odds.own_losses) == (pytest.approx(1 - (5 / 6) ** 3), 0)
    assert estimate(Sandtable("marine 1 D3").view(), "D3") is None
