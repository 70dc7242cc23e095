"""Odds before an attack, from what the attacker can see.

Hits fall on the strongest block, so the number of hits that each side has taken determines every
block's strength. The chance of each such outcome is carried through the rounds. The result is exact
if the enemy's blocks are all of one group, and fire only at that group and as Flak. Ships that
support a land attack are therefore never hit in the estimate.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import groupby
from typing import NamedTuple

from attrs import frozen

from ctov_tui.kernel.words import listing, percent
from ctov_tui.theater.battles.firepower import ROUNDS, double_defense, firepower, flak
from ctov_tui.theater.model.state import Block
from ctov_tui.theater.model.tables import Arm, Group, Unit
from ctov_tui.theater.rules.movement import BlockMove, after_move, crossed_river
from ctov_tui.theater.views.view import TheaterView

ASSUMED_STEPS = 3
ASSUMED = {Group.GROUND: "infantry", Group.NAVAL: "cruiser"}
"""The unit that a hidden enemy block is taken to be."""


@frozen
class BattleOdds:
    clears: float
    """The chance that every defender is eliminated, if nobody retreats."""
    own_losses: float
    """Like `enemy_losses`, the average number of steps lost."""
    enemy_losses: float
    assumed: str
    """What the defenders were taken to be, in words."""

    def __str__(self) -> str:
        return (
            f"{percent(self.clears)} to clear it; you lose {self.own_losses:.1f} steps, "
            f"they {self.enemy_losses:.1f} ({self.assumed})"
        )


class _Participant(NamedTuple):
    unit: Unit
    attacks: bool
    steps: int
    rating: int
    exposed: bool = True
    """Whether it is in the group that the other side fires at."""
    late: bool = False
    """Whether it misses round 1."""
    flak: int = 0


class _Outcome(NamedTuple):
    """A state of the battle: the hits that the attacker has taken and dealt so far."""

    taken: int
    dealt: int
    aircraft: tuple[int, ...]
    """The steps left to each attacking aircraft. Aircraft come first among the participants."""


_Chances = dict[_Outcome, float]


def estimate(
    view: TheaterView, hex: str, joining: tuple[Block, BlockMove] | None = None
) -> BattleOdds | None:
    """For the viewer's blocks in `hex`, and one more if `joining`. None if there is no battle."""
    if joining:
        view = after_move(view, *joining)
    if hex not in view.enemy or not view.at(hex):
        return None
    group = Group.NAVAL if view.at_sea(hex) else Group.GROUND
    units = view.tables.units
    if seen := [(units[each.unit], each.steps) for each in view.sightings if each.hex == hex]:
        enemy = [(unit, steps) for unit, steps in seen if view.group(unit, hex) is group]
        faces = listing(f"{unit.name} {steps}" for unit, steps in enemy)
        assumed = f"seen: {faces or f'no {group} blocks'}"
    else:
        unit = units.get(ASSUMED[group], next(iter(units.values())))
        blocks = min(view.enemy[hex], view.stacking_limit(hex, view.stacks_as(unit, hex)))
        enemy = [(unit, ASSUMED_STEPS)] * blocks
        assumed = f"guess: {blocks} x {unit.name} {ASSUMED_STEPS}"
    participants = [
        _Participant(u, False, steps, firepower(view, u, hex, group, True), flak=flak(view, u, hex))
        for u, steps in enemy
    ]
    for block in view.at(hex):
        unit = view.unit(block)
        rating, exposed = firepower(view, unit, hex, group, False), view.group(unit, hex) is group
        late = crossed_river(view, block)
        participants.append(_Participant(unit, True, block.steps, rating, exposed, late))
    participants.sort(key=lambda f: (f.unit.arm is not Arm.AIR, f.unit.slot, f.attacks, -f.steps))
    doubled = any(double_defense(view, u, hex, True) for u, _ in enemy)
    return BattleOdds(*_SimulatedBattle(participants, 2 if doubled else 1).fought(), assumed)


class _SimulatedBattle:
    def __init__(self, participants: Sequence[_Participant], hits_per_step: int) -> None:
        self._participants, self._hits_per_step = participants, hits_per_step
        self._own = _steps_after_losses(participants, attacks=True)
        self._enemy = _steps_after_losses(participants, attacks=False)
        self._most_dealt = (len(self._enemy) - 1) * hits_per_step

    def fought(self) -> tuple[float, float, float]:
        """The chance of eliminating every defender, and each side's average loss in steps."""
        participants = self._participants
        aircraft = tuple(each.steps for each in participants if each.unit.arm is Arm.AIR)
        raiders = (index for index in range(len(aircraft)) if participants[index].rating)
        volleys = [list(slot) for _, slot in groupby(raiders, lambda n: participants[n].unit.slot)]
        chances = {_Outcome(0, 0, aircraft): 1.0}
        for round in range(ROUNDS):
            for volley in volleys:
                chances = self._raid(chances, volley)
            for index, participant in enumerate(participants):
                sits_out = participant.late and round == 0
                if index >= len(aircraft) and participant.rating and not sits_out:
                    chances = self._fire(chances, index)
        ends = chances.items()
        return (
            sum(chance for end, chance in ends if end.dealt == self._most_dealt),
            sum(chance * (end.taken + sum(aircraft) - sum(end.aircraft)) for end, chance in ends),
            sum(chance * (end.dealt // self._hits_per_step) for end, chance in ends),
        )

    def _shot(self, index: int, steps: int, rating: int) -> tuple[int, int]:
        return steps * self._participants[index].unit.strength_per_step, rating

    def _fire(self, chances: _Chances, index: int) -> _Chances:
        participant, most_taken = self._participants[index], len(self._own) - 1
        after: _Chances = defaultdict(float)
        for (taken, dealt, aircraft), chance in chances.items():
            if participant.attacks:
                steps = self._own[taken][index]
            else:
                steps = self._enemy[dealt // self._hits_per_step][index]
            shot = self._shot(index, steps, participant.rating)
            for hits, share in enumerate(_hit_chances(shot)):
                if participant.attacks:
                    end = _Outcome(taken, min(self._most_dealt, dealt + hits), aircraft)
                else:
                    end = _Outcome(min(most_taken, taken + hits), dealt, aircraft)
                after[end] += chance * share
        return after

    def _raid(self, chances: _Chances, volley: list[int]) -> _Chances:
        """The aircraft of one slot and the Flak that answers them roll at the same instant."""
        participants = self._participants
        after: _Chances = defaultdict(float)
        for (taken, dealt, aircraft), chance in chances.items():
            enemy = self._enemy[dealt // self._hits_per_step]
            shots = (self._shot(n, aircraft[n], participants[n].rating) for n in volley)
            bombs = _hit_chances(*shots)
            guns = (self._shot(n, enemy[n], f.flak) for n, f in enumerate(participants) if f.flak)
            risks, left = _hit_chances(*guns), list(aircraft)
            for struck in range(min(len(risks) - 1, sum(aircraft[n] for n in volley)) + 1):
                # Once the whole volley is shot down, any further hits make the same outcome.
                risk = risks[struck] if any(left[n] for n in volley) else sum(risks[struck:])
                for hits, share in enumerate(bombs):
                    end = _Outcome(taken, min(self._most_dealt, dealt + hits), tuple(left))
                    after[end] += chance * share * risk
                left[max(volley, key=left.__getitem__)] -= 1
        return after


def _steps_after_losses(participants: Sequence[_Participant], attacks: bool) -> list[list[int]]:
    """Every participant's steps after one side has lost 0, 1, 2... steps."""
    stages = [[each.steps for each in participants]]
    exposed = [i for i, each in enumerate(participants) if each.attacks == attacks and each.exposed]
    while any(stages[-1][i] for i in exposed):
        steps = list(stages[-1])
        ranks = {
            i: (steps[i] * participants[i].unit.strength_per_step, -participants[i].unit.cost)
            for i in exposed
        }
        steps[max(ranks, key=ranks.__getitem__)] -= 1
        stages.append(steps)
    return stages


@cache
def _hit_chances(*shots: tuple[int, int]) -> tuple[float, ...]:
    """The chance of 0, 1, 2... hits in all. Each shot is a number of dice and a rating."""
    chances = [1.0]
    for dice, rating in shots:
        for _ in range(dice):
            pairs = zip((*chances, 0.0), (0.0, *chances), strict=True)
            chances = [(same * (6 - rating) + fewer * rating) / 6 for same, fewer in pairs]
    return tuple(chances)
