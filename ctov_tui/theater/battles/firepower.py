"""What a block rolls, and what protects it."""

from ctov_tui.theater.model.position import Position
from ctov_tui.theater.model.tables import Arm, Group, Terrain, Unit, UnitTrait

ROUNDS = 3
G3 = 3
"""The ground rating that some units gain in their favoured terrain."""


def firepower(position: Position, unit: Unit, hex: str, target: Group, defending: bool) -> int:
    """The highest die that hits when the unit fires on its own turn; 0 if it cannot fire."""
    if unit.arm is Arm.ARMY and position.at_sea(hex):
        return 0
    if target is Group.AIR:
        return unit.air if UnitTrait.FIGHTER in unit.notes else 0
    if target is Group.GROUND and _has_g3(position, unit, hex, defending):
        return max(G3, unit.ground)
    return unit.rating(target)


def _has_g3(position: Position, unit: Unit, hex: str, defending: bool) -> bool:
    place = position.map.hexes[hex]
    if UnitTrait.G3_IN_THE_OPEN in unit.notes:
        return place.land in (Terrain.CLEAR, Terrain.DESERT) and not place.settlement
    if UnitTrait.G3_IN_MOUNTAINS in unit.notes:
        return place.land is Terrain.MOUNTAIN
    return UnitTrait.G3_DEFENDING_CITIES in unit.notes and defending and hex in position.map.cities


def flak(position: Position, unit: Unit, hex: str) -> int:
    """The highest die that hits when the unit answers an air attack; 0 if it cannot."""
    silent = UnitTrait.FIGHTER in unit.notes or (unit.arm is Arm.ARMY and position.at_sea(hex))
    return 0 if silent else unit.air


def double_defense(position: Position, unit: Unit, hex: str, defending: bool) -> bool:
    """Whether the unit loses a step only for every second hit."""
    land = position.map.hexes[hex].land
    sheltered = land is not None and position.tables.terrain[land].double_defense
    return sheltered and defending and unit.arm is Arm.ARMY
