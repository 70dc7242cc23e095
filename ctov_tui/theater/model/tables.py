"""The house rules' unit and terrain tables.

Their numbers are in `content/theater`. Each save has its own copy, so changing them affects only
new games.
"""

from collections.abc import Iterable
from enum import StrEnum

from attrs import field, frozen

from ctov_tui.kernel.stored import within

FULL_STEPS = 4
"""The steps of a block at full strength."""
AIR_STACK = 2
"""The most aircraft that a side may have in one battle. Elsewhere, its bases set the limit."""


class Arm(StrEnum):
    """The class of a unit."""

    AIR = "air"
    NAVAL = "naval"
    ARMY = "army"
    RESOURCE = "resource"


class Group(StrEnum):
    """What a block can fire at."""

    AIR = "air"
    NAVAL = "naval"
    GROUND = "ground"


class UnitTrait(StrEnum):
    ELITE = "elite"
    FIGHTER = "fighter"
    """It may choose to fire at aircraft, and gives no Flak."""
    CARRIER_BASED = "carrier-based"
    G3_IN_THE_OPEN = "g3-in-the-open"
    G3_IN_MOUNTAINS = "g3-in-mountains"
    G3_DEFENDING_CITIES = "g3-defending-cities"
    NO_MOUNTAIN_STOP = "no-mountain-stop"
    IGNORES_RIVERS = "ignores-rivers"
    AIRBASE = "airbase"
    CONVERTS_TO_STEPS = "converts-to-steps"


class Terrain(StrEnum):
    CLEAR = "clear"
    FOREST = "forest"
    CITY = "city"
    TOWN = "town"
    DESERT = "desert"
    MARSH = "marsh"
    MOUNTAIN = "mountain"
    ALPINE = "alpine"
    RIVER = "river"
    BRIDGE = "bridge"
    SEA = "sea"
    COASTAL = "coastal"
    SHOAL = "shoal"


@frozen
class Unit:
    """A row of the unit table. 0 stands for the table's dash."""

    name: str
    code: str
    arm: Arm
    cost: int = field(metadata=within(0, 9))
    pool: int = field(metadata=within(0, 50))
    move: int = field(metadata=within(0, 12))
    """In hexes. An aircraft flies this far out, and as far again to land."""
    air: int = field(metadata=within(0, 6))
    """Like `naval` and `ground`, the highest die that hits that group."""
    naval: int = field(metadata=within(0, 6))
    ground: int = field(metadata=within(0, 6))
    slot: int
    """Its place in the firing order."""
    notes: tuple[UnitTrait, ...] = ()
    response: int = 0
    """Like `airdrop` and `invasion`, a range in hexes, or 0 if it cannot do that."""
    airdrop: int = 0
    invasion: int = 0
    deck: int = 0
    """The most aircraft that it can base."""
    strength_per_step: int = field(default=1, metadata=within(1, 4))

    def rating(self, group: Group) -> int:
        if group is Group.GROUND:
            return self.ground
        return self.air if group is Group.AIR else self.naval


@frozen
class TerrainRow:
    """A row of the terrain table. 0 stands for the table's dash."""

    stacking: int = 0
    hexside: int = 0
    stop: bool = False
    double_defense: bool = False
    bases: int = 0
    impassable: bool = False


@frozen
class Hexside:
    """`land` is None where armies cannot cross, and `water` where ships cannot."""

    land: Terrain | None
    water: Terrain | None
    road: bool
    river: bool


@frozen
class Tables:
    units: dict[str, Unit]
    terrain: dict[Terrain, TerrainRow]

    def may_cross(self, hexside: Hexside, unit: Unit, afloat: bool, gone: Iterable[Unit]) -> bool:
        """Whether the hexside limit leaves room for `unit` after the blocks that have `gone`."""
        kind, gone = hexside.water if afloat else hexside.land, list(gone)
        if kind is None or len(gone) >= self.terrain[kind].hexside:
            return False
        if afloat or not hexside.river or UnitTrait.IGNORES_RIVERS in unit.notes:
            return True
        limit = self.terrain[Terrain.BRIDGE if hexside.road else Terrain.RIVER].hexside
        return sum(UnitTrait.IGNORES_RIVERS not in each.notes for each in gone) < limit
