"""A map as it is written, and the hexes and hexsides that follow from it."""

from collections import deque
from functools import cached_property
from itertools import pairwise

from attrs import Factory, field, frozen

from ctov_tui.kernel.stored import within
from ctov_tui.theater.model.hexes import hex_name, neighbours
from ctov_tui.theater.model.sides import Side
from ctov_tui.theater.model.tables import Hexside, Terrain

LANDS = {
    ".": Terrain.CLEAR,
    "d": Terrain.DESERT,
    "f": Terrain.FOREST,
    "w": Terrain.MARSH,
    "m": Terrain.MOUNTAIN,
}
"""Map symbols for land that armies can enter, from the easiest to cross to the hardest."""
SYMBOLS: dict[str, tuple[Terrain | None, Terrain | None]] = {
    **{symbol: (land, None) for symbol, land in LANDS.items()},
    **{f"{symbol}~": (land, Terrain.COASTAL) for symbol, land in LANDS.items()},
    "A": (Terrain.ALPINE, None),
    "~": (None, Terrain.SEA),
    "x": (None, Terrain.SHOAL),
}
"""The land and the water that each map symbol stands for."""
_BY_DIFFICULTY = list(LANDS.values())
_NAVIGABLE = (Terrain.SEA, Terrain.COASTAL)


@frozen
class Settlement:
    """A city has a `value`; a town has none."""

    name: str
    value: int = field(default=0, metadata=within(0, 3))
    home: Side | None = None
    resource: bool = False

    @property
    def kind(self) -> Terrain:
        return Terrain.CITY if self.value else Terrain.TOWN


@frozen
class Hex:
    land: Terrain | None
    water: Terrain | None
    settlement: Settlement | None

    @property
    def port(self) -> bool:
        return self.settlement is not None and self.water is Terrain.COASTAL

    @property
    def firm(self) -> bool:
        """Whether it has land that an army can enter."""
        return self.land in _BY_DIFFICULTY


@frozen
class Map:
    rows: tuple[str, ...]
    settlements: dict[str, Settlement]
    roads: tuple[str, ...] = ()
    """Each is a chain of hexes: "A1 B1 C2"."""
    rivers: tuple[str, ...] = ()
    """Each is a list of hexsides: "C1-D1 C2-D1"."""
    hexsides: dict[str, Terrain] = Factory(dict)
    """Hexsides whose terrain is given outright. Any other follows from its two hexes."""

    @property
    def size(self) -> tuple[int, int]:
        """Columns and rows."""
        return len(self.rows[0].split()), len(self.rows)

    @cached_property
    def hexes(self) -> dict[str, Hex]:
        return {
            (name := hex_name(column, row)): Hex(*SYMBOLS[symbol], self.settlements.get(name))
            for row, line in enumerate(self.rows)
            for column, symbol in enumerate(line.split())
        }

    @cached_property
    def links(self) -> dict[str, dict[str, Hexside]]:
        """For each hex, the hexside towards each of its neighbours."""
        roads = {frozenset(pair) for road in self.roads for pair in pairwise(road.split())}
        rivers = {frozenset(side.split("-")) for river in self.rivers for side in river.split()}
        written = {frozenset(side.split("-")): kind for side, kind in self.hexsides.items()}

        def hexside(one: str, other: str) -> Hexside:
            pair = frozenset((one, other))
            land, water = self._crossings(one, other, written.get(pair))
            return Hexside(land, water, pair in roads, pair in rivers)

        return {
            one: {other: hexside(one, other) for other in neighbours(one) if other in self.hexes}
            for one in self.hexes
        }

    def _crossings(
        self, one: str, other: str, written: Terrain | None
    ) -> tuple[Terrain | None, Terrain | None]:
        """The land and the water of a hexside. `written` is its entry in `hexsides`, if any."""
        here, there = self.hexes[one], self.hexes[other]
        land = water = None
        if here.firm and there.firm and written not in (Terrain.ALPINE, Terrain.SEA):
            land = (
                written
                if written in _BY_DIFFICULTY
                else max(here.land, there.land, key=_difficulty)
            )
        if here.water in _NAVIGABLE and there.water in _NAVIGABLE and written is not Terrain.SHOAL:
            shared = set(neighbours(one)) & set(neighbours(other)) & self.hexes.keys()
            if written in _NAVIGABLE:
                water = written
            elif here.water is there.water is Terrain.SEA:
                water = Terrain.SEA
            elif any(self.hexes[each].water is Terrain.SEA for each in (one, other, *shared)):
                water = Terrain.COASTAL
        return land, water

    @cached_property
    def cities(self) -> dict[str, int]:
        """The value of each city, by hex."""
        return {hex: place.value for hex, place in self.settlements.items() if place.value}

    @cached_property
    def _distances(self) -> dict[tuple[str, bool], dict[str, int]]:
        return {}

    def distances(self, start: str, *, afloat: bool = False) -> dict[str, int]:
        """The length of the shortest path to each hex, by land or, if `afloat`, by water."""
        if (start, afloat) not in self._distances:
            found, queue = {start: 0}, deque([start])
            while queue:
                here = queue.popleft()
                for there, hexside in self.links[here].items():
                    if there not in found and (hexside.water if afloat else hexside.land):
                        found[there] = found[here] + 1
                        queue.append(there)
            self._distances[start, afloat] = found
        return self._distances[start, afloat]

    def place(self, hex: str) -> str:
        """A hex as players read it: "Falk (F4)", or "F4" if it has no settlement."""
        settlement = self.settlements.get(hex)
        return f"{settlement.name} ({hex})" if settlement else hex


def _difficulty(land: Terrain | None) -> int:
    return _BY_DIFFICULTY.index(land) if land else 0
