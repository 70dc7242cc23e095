"""Odds before an attack, from what the attacker can see.

Hits fall on the strongest block, so the hits that each side has taken fix every block's strength.
The chance of each such pair is carried through the three rounds. That is exact for a fight within
one group. Supporting aircraft and ships are taken to fire at full strength throughout.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from math import comb
from typing import NamedTuple

from attrs import frozen

from ctov_tui.kernel.words import listing, percent
from ctov_tui.theater.firepower import ROUNDS, double_defense, firepower
from ctov_tui.theater.movement import Move, forfeits, moved
from ctov_tui.theater.state import Block, By
from ctov_tui.theater.tables import Arm, Group, Unit
from ctov_tui.theater.view import View

ASSUMED_STEPS = 3
ASSUMED = {Group.GROUND: "infantry", Group.NAVAL: "cruiser"}


@frozen
class Odds:
    clears: float
    """The chance that every defender is eliminated, if nobody retreats."""
    own_losses: float
    enemy_losses: float
    """Steps, on average."""
    assumed: str

    def __str__(self) -> str:
        return (
            f"{percent(self.clears)} to clear it, losing {self.own_losses:.1f} steps "
            f"for {self.enemy_losses:.1f}, against {self.assumed}"
        )


class _Fighter(NamedTuple):
    unit: Unit
    attacks: bool
    steps: int
    rating: int
    exposed: bool = True
    late: bool = False


def estimate(view: View, hex: str, joining: tuple[Block, Move] | None = None) -> Odds | None:
    """For the viewer's blocks in `hex`, and one more if `joining`. None if there is no battle."""
    if joining:
        view = moved(view, *joining)
    if hex not in view.enemy or not view.at(hex):
        return None
    group = Group.NAVAL if view.at_sea(hex) else Group.GROUND
    units = view.tables.units
    if seen := [(units[each.unit], each.steps) for each in view.sightings if each.hex == hex]:
        enemy = [(unit, steps) for unit, steps in seen if view.group(unit, hex) is group]
        assumed = listing(f"{unit.name} {steps}" for unit, steps in enemy) or f"no {group} blocks"
    else:
        unit = units.get(ASSUMED[group], next(iter(units.values())))
        blocks = min(view.enemy[hex], view.stacking_limit(hex, view.stacks_as(unit, hex)))
        enemy = [(unit, ASSUMED_STEPS)] * blocks
        assumed = f"a guess of {blocks} x {unit.name} {ASSUMED_STEPS}"
    fighters = [
        _Fighter(u, False, steps, firepower(view, u, hex, group, True)) for u, steps in enemy
    ]
    for block in view.at(hex):
        unit, crossed = view.unit(block), view.map.links[hex].get(block.via)
        late = block.moved is By.LAND and crossed is not None and forfeits(view, unit, crossed)
        rating, exposed = firepower(view, unit, hex, group, False), view.group(unit, hex) is group
        fighters.append(_Fighter(unit, True, block.steps, rating, exposed, late))
    fighters.sort(key=lambda each: (each.unit.slot, each.attacks, -each.steps))
    doubled = any(u.arm is Arm.ARMY and double_defense(view, u, hex, True) for u, _ in enemy)
    return Odds(*_fight(fighters, 2 if doubled else 1), assumed)


def _fight(fighters: Sequence[_Fighter], hits_a_step: int) -> tuple[float, float, float]:
    own, enemy = _wasting(fighters, True), _wasting(fighters, False)
    most_taken, most_dealt = len(own) - 1, (len(enemy) - 1) * hits_a_step
    chances = {(0, 0): 1.0}
    for round in range(ROUNDS):
        for index, fighter in enumerate(fighters):
            if not fighter.rating or (fighter.late and not round):
                continue
            after: defaultdict[tuple[int, int], float] = defaultdict(float)
            for (taken, dealt), chance in chances.items():
                steps = (own[taken] if fighter.attacks else enemy[dealt // hits_a_step])[index]
                for hits, share in enumerate(
                    _hits(steps * fighter.unit.strength_per_step, fighter.rating)
                ):
                    if fighter.attacks:
                        after[taken, min(most_dealt, dealt + hits)] += chance * share
                    else:
                        after[min(most_taken, taken + hits), dealt] += chance * share
            chances = after
    return (
        sum(chance for (_, dealt), chance in chances.items() if dealt == most_dealt),
        sum(chance * taken for (taken, _), chance in chances.items()),
        sum(chance * (dealt // hits_a_step) for (_, dealt), chance in chances.items()),
    )


def _wasting(fighters: Sequence[_Fighter], attacks: bool) -> list[list[int]]:
    """Everyone's steps after one side has lost none, one, two..."""
    stages = [[each.steps for each in fighters]]
    exposed = [i for i, each in enumerate(fighters) if each.attacks == attacks and each.exposed]
    while any(stages[-1][i] for i in exposed):
        steps = list(stages[-1])
        ranks = {
            i: (steps[i] * fighters[i].unit.strength_per_step, -fighters[i].unit.cost)
            for i in exposed
        }
        steps[max(ranks, key=ranks.__getitem__)] -= 1
        stages.append(steps)
    return stages


@cache
def _hits(dice: int, rating: int) -> tuple[float, ...]:
    chance = rating / 6
    return tuple(comb(dice, n) * chance**n * (1 - chance) ** (dice - n) for n in range(dice + 1))
