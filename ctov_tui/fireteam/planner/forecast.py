"""What a round's exchanges would bring the team, on average, from given squares.

It pairs off Soldiers and enemies much as `aiming` will. The unit is one Damage dealt.
"""

from collections import Counter
from collections.abc import Collection, Mapping
from functools import lru_cache, reduce
from itertools import product
from operator import or_

from ctov_tui.fireteam.battlefield.grid import Placed
from ctov_tui.fireteam.combat.shots import judge
from ctov_tui.fireteam.model.battle_map import turret_square
from ctov_tui.fireteam.model.catalog import MOST_ENEMY_DICE, RIFLE
from ctov_tui.fireteam.rulings import Gunner, MassedFire, Ties
from ctov_tui.fireteam.tactics.firing_lines import OUT_OF_SIGHT, Bearing, FiringLines
from ctov_tui.fireteam.tactics.nerve import FOR_A_FLANK, FOR_A_PIN
from ctov_tui.fireteam.tactics.outlook import chance_of_a_nerve_test, is_short_of_time
from ctov_tui.kernel.squares import Square

_A_TAKEDOWN, _A_DAMAGE_TAKEN, _AN_INJURY = 0.5, 0.7, 5.0
_IN_A_HURRY, _FOR_A_CASUALTY = 0.25, 2.0
"""The price of a hit is multiplied by these: when time is short, and for one Bleeding Out."""
_SHAKEN_LATER = 0.4
"""The least chance that the enemy test their nerve in a round to come."""
_FACES = range(1, 7)
_Hands = tuple[tuple[int, int], ...]
"""For each shooter, the dice that they roll and their weapon's Damage."""


class Forecast:
    """`idle` are the Soldiers whose action is not an exchange."""

    def __init__(
        self, lines: FiringLines, idle: Collection[str], *, flanks: bool, later: bool = False
    ) -> None:
        self.lines, self._idle, self._flanks = lines, idle, flanks
        grid = lines.grid
        self._team, self._rulings = grid.state.present, grid.state.rulings
        self._shooters = [
            index
            for index, each in enumerate(self._team)
            if each.id not in idle and grid.is_armed(each) and not grid.fight.post(each.id).holding
        ]
        self._weapons = [each.weapon for each in self._team]
        self._room = [each.threshold - each.damage for each in self._team]
        self._foes = {
            1 << number: (foe.who.weapon or RIFLE, foe.who.left)
            for number, foe in enumerate(lines.foes)
        }
        vehicle = grid.board.vehicle
        self._seats = {*grid.terrain.vehicle} - {turret_square(vehicle)} if vehicle else set()
        caution = _IN_A_HURRY if is_short_of_time(grid) else 1.0
        self._caution = [_FOR_A_CASUALTY if each.bleeding else caution for each in self._team]
        self._nerve = max(chance_of_a_nerve_test(grid), _SHAKEN_LATER if later else 0.0)
        self._known: dict[tuple[Bearing, ...], float] = {}

    def without(self, soldier: str) -> "Forecast":
        return Forecast(self.lines, (*self._idle, soldier), flanks=self._flanks)

    def on(self, lines: FiringLines) -> "Forecast":
        return Forecast(lines, self._idle, flanks=self._flanks)

    def value_of_pinning(self, enemies: Collection[Placed]) -> float:
        return self._nerve * sum(each.who.left for each in enemies) * FOR_A_PIN / len(_FACES)

    def value(self, squares: Mapping[str, Square]) -> float:
        at, seats = self.lines.at, self._seats
        places = [squares[each.id] for each in self._team]
        bearings = tuple([OUT_OF_SIGHT if each in seats else at(each) for each in places])
        value = self._known.get(bearings)
        if value is None:
            value = self._known[bearings] = self._value(bearings)
        return value

    def _value(self, bearings: tuple[Bearing, ...]) -> float:
        targets, flankers = self._targets(bearings)
        gunner, ties = self._rulings.gunner, self._rulings.ties
        most_dice = MOST_ENEMY_DICE if self._rulings.massed_fire is MassedFire.ON else 2
        outflanked = reduce(or_, [each.flanks for each in bearings], 0) if self._flanks else 0
        left = sum([left for foe, (_, left) in self._foes.items() if foe & outflanked])
        total = self._nerve * left * FOR_A_FLANK / len(_FACES)
        for index, others in enumerate(self._others_firing(bearings, targets)):
            bearing, target = bearings[index], 0 if index in flankers else targets[index]
            attackers = [target, *others] if target & bearing.in_reach else others
            weapon = self._weapons[index]
            hands: _Hands = ()
            if target and target in flankers.values():
                buddy = next(one for one, foe in flankers.items() if foe == target)
                hands = ((1, weapon.damage), (1, self._weapons[buddy].damage))
            elif target:
                hands = ((weapon.dice, weapon.damage),)
            elif not attackers:
                continue
            dice = min(most_dice, sum([self._foes[each][0].dice for each in attackers]))
            total += _exchange(
                (gunner, ties, hands, dice or 1, not sum(attackers) & bearing.clear_shots),
                self._foes[attackers[0]][0].damage if attackers else 0,
                self._room[index],
                self._foes[target][1] if target else 0,
                self._caution[index],
            )
        return total

    def _targets(self, bearings: tuple[Bearing, ...]) -> tuple[list[int], dict[int, int]]:
        """Each Soldier's target, and then again those of the Soldiers who fire from a flank."""
        targets, flankers, engaged, dangerous = [0] * len(bearings), {}, 0, 0
        for one in self._shooters if self._flanks else ():
            if targets[one] or not (in_the_open := bearings[one].flanks & ~engaged):
                continue
            for other in self._shooters:
                front = bearings[other]
                foes = in_the_open & front.in_sight & ~front.flanks & ~front.clear_shots
                if foes and not targets[other]:
                    targets[one] = targets[other] = flankers[one] = foes & -foes
                    engaged |= targets[one]
                    break
        for bearing in bearings:
            dangerous |= bearing.clear_shots
        for one in self._shooters:
            if not targets[one] and (foes := bearings[one].in_sight):
                foes = foes & ~engaged or foes
                foes = foes & ~bearings[one].clear_shots or foes
                foes = foes & dangerous or foes
                targets[one] = foes & -foes
                engaged |= targets[one]
        return targets, flankers

    def _others_firing(self, bearings: tuple[Bearing, ...], targets: list[int]) -> list[list[int]]:
        """For each Soldier, those of the enemies left over who would pick them."""
        firing: list[list[int]] = [[] for _ in bearings]
        for foe in self._foes:
            if foe not in targets:
                choices = [
                    (not each.clear_shots & foe, not targets[index], len(firing[index]), index)
                    for index, each in enumerate(bearings)
                    if each.in_reach & foe
                ]
                if choices:
                    firing[min(choices)[-1]].append(foe)
        return firing


_Terms = tuple[Gunner, Ties, _Hands, int, bool]
"""The table's options, the shooters' dice, the Commander's dice, and whether there is cover."""


@lru_cache(maxsize=4096)
def _exchange(terms: _Terms, damage: int, room: int, left: int, caution: float) -> float:
    """A hit does `damage` to a Soldier who is `room` from the Threshold. The enemy has `left`."""
    total = 0.0
    for (dealt, incoming, duckable), chance in _outcomes(*terms).items():
        taken = incoming + damage - 1 if incoming and damage else 0
        value = min(dealt, left) + _A_TAKEDOWN * (dealt >= left > 0)
        value -= caution * (_AN_INJURY if taken >= room else _A_DAMAGE_TAKEN * taken)
        total += chance * (max(value, 0) if duckable else value)
    return total


@lru_cache(maxsize=128)
def _outcomes(
    gunner: Gunner, ties: Ties, hands: _Hands, dice: int, can_duck: bool
) -> dict[tuple[int, int, bool], float]:
    """The chance of each: the Damage dealt, a rifle's Damage back, and whether it can be ducked."""
    ammo = tuple([max(_FACES) * own for own, _ in hands])
    hits = tuple([damage for _, damage in hands])
    rolls = list(product(*(product(_FACES, repeat=own) for own, _ in hands)))
    lowest = Counter(map(min, product(_FACES, repeat=dice)))
    chances: dict[tuple[int, int, bool], float] = {}
    for (theirs, ways), ours in product(lowest.items(), rolls):
        result = judge(gunner, ties, theirs, can_duck, ammo, ours, hits)
        outcome = (result.dealt, result.incoming, result.duckable)
        chances[outcome] = chances.get(outcome, 0.0) + ways / lowest.total() / len(rolls)
    return chances
