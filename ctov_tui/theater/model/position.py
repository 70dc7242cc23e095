"""The map as one side knows it. Movement, supply and production are judged from this alone."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import count

from attrs import frozen

from ctov_tui.kernel.refusal import Refusal
from ctov_tui.theater.model.map import Map
from ctov_tui.theater.model.sides import Side
from ctov_tui.theater.model.state import Block, Options, ScenarioFacts
from ctov_tui.theater.model.tables import AIR_STACK, Arm, Group, Tables, Terrain, Unit, UnitTrait


@frozen
class Position:
    map: Map
    tables: Tables
    terms: ScenarioFacts
    options: Options
    side: Side
    blocks: tuple[Block, ...]
    enemy: dict[str, int]
    """How many enemy blocks stand in each hex."""
    control: dict[str, Side]
    cuts: tuple[str, ...]
    """See `Force.cuts`."""
    approaches: dict[str, tuple[str, ...]]
    """See `Theater.approaches`."""
    drops: tuple[str, ...]
    """See `Theater.drops`."""

    @cached_property
    def stacks(self) -> dict[str, list[Block]]:
        """The side's own blocks by hex, without the aircraft that are waiting to land."""
        stacks: dict[str, list[Block]] = {}
        for block in self.blocks:
            if not block.aloft:
                stacks.setdefault(block.hex, []).append(block)
        return stacks

    def at(self, hex: str) -> Sequence[Block]:
        return self.stacks.get(hex, ())

    def block(self, id: str) -> Block:
        for block in self.blocks:
            if block.id == id:
                return block
        raise Refusal(f'You have no block "{id}".')

    def unit(self, block: Block) -> Unit:
        return self.tables.units[block.unit]

    def label(self, block: Block) -> str:
        return f"{self.unit(block).name} {block.steps} at {self.map.place(block.hex)}"

    def friendly(self, hex: str) -> bool:
        """Whether it is a settlement that the side controls, with no enemy block in it."""
        return self.control.get(hex) is self.side and hex not in self.enemy

    def friendly_port(self, hex: str) -> bool:
        return self.friendly(hex) and self.map.hexes[hex].port

    def at_sea(self, hex: str) -> bool:
        return self.map.hexes[hex].land is None

    def stacks_as(self, unit: Unit, hex: str) -> Arm:
        """Which stacking limit the unit counts against. An army at sea counts as naval."""
        return Arm.NAVAL if unit.arm is Arm.ARMY and self.at_sea(hex) else unit.arm

    def group(self, unit: Unit, hex: str) -> Group:
        """Which target group the unit belongs to in a battle here."""
        arm = self.stacks_as(unit, hex)
        if arm is Arm.AIR:
            return Group.AIR
        return Group.NAVAL if arm is Arm.NAVAL else Group.GROUND

    def stacking_limit(self, hex: str, arm: Arm) -> int:
        if arm is Arm.AIR:
            return max(AIR_STACK, self.land_capacity(hex) + self.carrier_capacity(hex))
        place, rows = self.map.hexes[hex], self.tables.terrain
        kind = place.water if arm is Arm.NAVAL else place.land
        limit = rows[kind].stacking if kind else 0
        if place.settlement and arm is Arm.ARMY:
            return min(limit, rows[place.settlement.kind].stacking)
        return limit

    def stack(self, hex: str, arm: Arm) -> list[Block]:
        return [each for each in self.at(hex) if self.stacks_as(self.unit(each), hex) is arm]

    def has_room(self, unit: Unit, hex: str) -> bool:
        if unit.arm is Arm.RESOURCE:
            return True
        arm = self.stacks_as(unit, hex)
        return len(self.stack(hex, arm)) < self.stacking_limit(hex, arm)

    def land_capacity(self, hex: str) -> int:
        """How many aircraft the land here can base."""
        settlement = self.map.settlements.get(hex)
        if settlement:
            return self.tables.terrain[settlement.kind].bases if self.friendly(hex) else 0
        if hex in self.enemy or self.at_sea(hex):
            return 0
        return int(any(UnitTrait.AIRBASE in self.unit(each).notes for each in self.at(hex)))

    def carrier_capacity(self, hex: str) -> int:
        """How many aircraft the Carriers here can base."""
        if hex in self.enemy:
            return 0
        return sum(min(self.unit(each).deck, each.steps) for each in self.at(hex))

    def can_base_all(self, hex: str, aircraft: Iterable[Unit]) -> bool:
        """Whether these aircraft could all be based here."""
        units = list(aircraft)
        carrier_based = sum(UnitTrait.CARRIER_BASED in unit.notes for unit in units)
        ashore = len(units) - min(carrier_based, self.carrier_capacity(hex))
        return ashore <= self.land_capacity(hex)

    def can_base(self, unit: Unit, hex: str) -> bool:
        """Whether one more aircraft could be based here."""
        return self.can_base_all(hex, [unit, *map(self.unit, self.stack(hex, Arm.AIR))])

    def aboard(self, hex: str) -> list[Block]:
        """The aircraft here that are based on Carriers."""
        able = [
            b for b in self.stack(hex, Arm.AIR) if UnitTrait.CARRIER_BASED in self.unit(b).notes
        ]
        return able[: self.carrier_capacity(hex)]

    def base_sites(self) -> list[str]:
        """The hexes that might have a base: friendly settlements, and those with own blocks."""
        held = (hex for hex in self.map.settlements if self.friendly(hex))
        return list(dict.fromkeys((*held, *self.stacks)))

    def in_pool(self, unit: str) -> int:
        """How many blocks of this unit are not on the map."""
        return self.tables.units[unit].pool - sum(each.unit == unit for each in self.blocks)

    def new_block(self, unit: str, steps: int, hex: str) -> Block:
        """A block with the first free id for its unit, such as "in3"."""
        taken, code = {each.id for each in self.blocks}, self.tables.units[unit].code.lower()
        id = next(id for number in count(1) if (id := f"{code}{number}") not in taken)
        return Block(id, self.side, unit, steps, hex)

    def why_not_place(self, unit: str, hex: str) -> str:
        """Why a new block cannot appear here; empty if it can."""
        kind, place = self.tables.units[unit], self.map.place(hex)
        if unit not in self.terms.units or kind.arm is Arm.RESOURCE:
            return f"{kind.name} blocks cannot be bought in this scenario."
        if self.in_pool(unit) < 1:
            return f"All {kind.pool} {kind.name} blocks are on the map."
        if kind.arm is Arm.NAVAL and self.map.hexes[hex].water is not Terrain.COASTAL:
            return f"Ships need a port, and {place} is not one."
        if kind.arm is Arm.AIR and not self.can_base(kind, hex):
            return f"{place} has no base free for that aircraft."
        return "" if self.has_room(kind, hex) else f"{place} is at its stacking limit."
