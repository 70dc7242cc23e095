"""What each kind of unit is worth to `hard`, given the map, its own force and what it has seen."""

from collections import Counter
from functools import cached_property

from ctov_tui.advisor.theater.chance import SeededChance
from ctov_tui.advisor.theater.weights import WEIGHTS
from ctov_tui.theater.model.tables import Arm, Unit, UnitTrait
from ctov_tui.theater.views.view import TheaterView

_REPEAT_DISCOUNT = 0.12
_TASTE = 0.3
"""How far its liking for a unit varies from game to game."""


class Needs:
    def __init__(self, view: TheaterView, chance: SeededChance) -> None:
        self.view, self._chance = view, chance
        self.own = Counter(block.unit for block in view.blocks)

    @cached_property
    def overseas(self) -> bool:
        """Whether no city of the enemy's homeland can be marched to."""
        view, places = self.view, self.view.map.settlements
        homes = [hex for hex in view.map.cities if places[hex].home is view.side]
        theirs = [hex for hex in view.map.cities if places[hex].home is view.side.enemy]
        return not any(hex in view.map.distances(home) for home in homes for hex in theirs)

    @cached_property
    def _enemy_shares(self) -> dict[Arm, float]:
        """Of the enemy's steps: at first a guess from the map, and then what battles have shown."""
        steps = Counter({Arm.AIR: 2, Arm.NAVAL: 8 if self.overseas else 0, Arm.ARMY: 12})
        for id, seen in self.view.units_seen.items():
            steps[self.view.tables.units[id].arm] += seen
        return {arm: steps[arm] / steps.total() for arm in (Arm.AIR, Arm.NAVAL, Arm.ARMY)}

    def worth(self, id: str) -> float:
        """Of one step of one more such block."""
        unit = self.view.tables.units[id]
        plentiful = UnitTrait.G3_DEFENDING_CITIES in unit.notes and not self.overseas
        repeats = 1 + _REPEAT_DISCOUNT * self.own[id] / (4 if plentiful else 1)
        taste = 1 + _TASTE * (self._chance.leaning(id) - 0.5)
        return (self._fire(unit) + WEIGHTS.staying_power) * self._usefulness(unit) * taste / repeats

    def _fire(self, unit: Unit) -> float:
        shares = self._enemy_shares
        better_somewhere = {UnitTrait.G3_IN_THE_OPEN, UnitTrait.G3_DEFENDING_CITIES} & {*unit.notes}
        ground = unit.ground + 0.4 * len(better_somewhere)
        naval = unit.naval * min(1.0, 2.5 * shares[Arm.NAVAL])
        main, other = max(ground, naval), min(ground, naval)
        against_aircraft = (
            unit.air * shares[Arm.AIR] * (4 if UnitTrait.FIGHTER in unit.notes else 2)
        )
        return unit.strength_per_step * (main + WEIGHTS.shore_fire * other + against_aircraft)

    def _usefulness(self, unit: Unit) -> float:
        if unit.arm is Arm.NAVAL:
            return self._ship_usefulness(unit)
        if unit.arm is Arm.AIR:
            grounded = self.overseas and UnitTrait.CARRIER_BASED not in unit.notes and unit.move < 5
            return 0.5 if grounded else WEIGHTS.aircraft
        if self.overseas:
            return 2.5 if unit.invasion or unit.airdrop else 0.85 if unit.cost == 1 else 0.5
        return (1 + WEIGHTS.speed * (unit.move + unit.response - 2)) * (1.3 if unit.airdrop else 1)

    def _ship_usefulness(self, unit: Unit) -> float:
        if not self.overseas:
            return 0.2
        if not unit.deck:
            return WEIGHTS.ships
        units = self.view.tables.units
        aircraft = sum(
            n for id, n in self.own.items() if UnitTrait.CARRIER_BASED in units[id].notes
        )
        decks = sum(units[id].deck * n for id, n in self.own.items())
        return 1.8 if aircraft > decks or not decks else 0.4
