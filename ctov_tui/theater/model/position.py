"""The map as one side knows it. Movement, supply and production are judged from this alone."""

from collections.abc import Iterable, Sequence
from functools import cached_property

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
    approaches: dict[str, tuple[str, ...]]
    drops: tuple[str, ...]

    @cached_property
    def stacks(self) -> dict[str, list[Block]]:
        """Its own blocks by hex, without the aircraft that are waiting to land."""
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
        """A settlement that it controls and can use."""
        return self.control.get(hex) is self.side and hex not in self.enemy

    def friendly_port(self, hex: str) -> bool:
        return self.friendly(hex) and self.map.hexes[hex].port

    def at_sea(self, hex: str) -> bool:
        return self.map.hexes[hex].land is None

    def stacks_as(self, unit: Unit, hex: str) -> Arm:
        return Arm.NAVAL if unit.arm is Arm.ARMY and self.at_sea(hex) else unit.arm

    def group(self, unit: Unit, hex: str) -> Group:
        arm = self.stacks_as(unit, hex)
        return Group.AIR if arm is Arm.AIR else Group.NAVAL if arm is Arm.NAVAL else Group.GROUND

    def stacking_limit(self, hex: str, arm: Arm) -> int:
        if arm is Arm.AIR:
            return AIR_STACK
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

    def airfields(self, hex: str) -> int:
        """How many aircraft the land here can base."""
        settlement = self.map.settlements.get(hex)
        if settlement:
            return self.tables.terrain[settlement.kind].bases if self.friendly(hex) else 0
        if hex in self.enemy or self.at_sea(hex):
            return 0
        return int(any(UnitTrait.AIRBASE in self.unit(each).notes for each in self.at(hex)))

    def decks(self, hex: str) -> int:
        if hex in self.enemy:
            return 0
        return sum(min(self.unit(each).deck, each.steps) for each in self.at(hex))

    def bases(self, hex: str, aircraft: Iterable[Unit]) -> bool:
        """Whether these aircraft could all be based here."""
        seaborne = [UnitTrait.CARRIER_BASED in unit.notes for unit in aircraft]
        ashore = len(seaborne) - min(sum(seaborne), self.decks(hex))
        return len(seaborne) <= AIR_STACK and ashore <= self.airfields(hex)

    def can_base(self, unit: Unit, hex: str) -> bool:
        return self.bases(hex, [unit, *map(self.unit, self.stack(hex, Arm.AIR))])

    def aboard(self, hex: str) -> list[Block]:
        """The aircraft here that are based on Carriers."""
        able = [
            b for b in self.stack(hex, Arm.AIR) if UnitTrait.CARRIER_BASED in self.unit(b).notes
        ]
        return able[: self.decks(hex)]

    def base_sites(self) -> list[str]:
        held = (hex for hex in self.map.settlements if self.friendly(hex))
        return list(dict.fromkeys((*held, *self.stacks)))

    def in_pool(self, unit: str) -> int:
        return self.tables.units[unit].pool - sum(each.unit == unit for each in self.blocks)

    def new_block(self, unit: str, steps: int, hex: str) -> Block:
        taken, code = {each.id for each in self.blocks}, self.tables.units[unit].code.lower()
        id = next(id for n in range(1, len(taken) + 2) if (id := f"{code}{n}") not in taken)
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
