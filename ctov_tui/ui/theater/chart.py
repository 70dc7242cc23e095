r"""The hex map as characters. A hex is two rows: what stands there, over its name or its ground.

    / IN4+2\______/ &&&& \
    \ALD3|----~______/

Its four slanting sides are one character each, and its south side is its lower row.
"""

from collections.abc import Iterable, Mapping
from itertools import groupby

from attrs import Factory, frozen

from ctov_tui.theater.hexes import column_row, hex_name
from ctov_tui.theater.map import Hex, Map
from ctov_tui.theater.sides import SIDES
from ctov_tui.theater.tables import Hexside, Terrain
from ctov_tui.theater.view import View
from ctov_tui.ui.text import Ink, Line, Span, width_of

PITCH = 7
MARGIN = 2
"""The row numbers."""
_LANE = 5
"""Where in a hex the roads from north to south run."""
GROUND = {
    Terrain.FOREST: "&",
    Terrain.MOUNTAIN: "^",
    Terrain.MARSH: ",",
    Terrain.DESERT: ":",
    Terrain.ALPINE: "A",
}
_EMPTY: Span = (" ", Ink.TEXT)

Cells = dict[tuple[int, int], Span]


@frozen
class Marks:
    cursor: str = ""
    signs: Mapping[str, Span] = Factory(dict[str, Span])
    """One character at the left of a hex."""
    held: str = ""
    """The block that is shown on top of its stack."""


def corner(hex: str) -> tuple[int, int]:
    column, row = column_row(hex)
    return PITCH * column, 2 * row + column % 2


def _write(cells: Cells, x: int, y: int, text: str, ink: Ink = Ink.TEXT) -> None:
    for offset, character in enumerate(text):
        cells[x + offset, y] = (character, ink) if character != " " else _EMPTY


def tag(map: Map, hex: str) -> str:
    """A city is three capitals and its value; a town, four letters."""
    place = map.settlements[hex]
    name = place.name.upper() if place.value else place.name
    letters = "".join(each for each in name if each.isalnum() and width_of(each) == 1) or hex
    return f"{letters[:3]}{place.value}" if place.value else letters[:4]


def _outline(cells: Cells, hex: str, place: Hex) -> None:
    x, y = corner(hex)
    if place.land is None:
        _write(cells, x + 3, y, "xx" if place.water is Terrain.SHOAL else "~", Ink.WATER)
        return
    for dx, dy, text in (
        (1, -1, "______"), (0, 0, "/"), (PITCH, 0, "\\"), (0, 1, "\\______/"),
    ):  # fmt: skip
        _write(cells, x + dx, y + dy, text, Ink.GRID)
    if ground := GROUND.get(place.land):
        _write(cells, x + 2, y, ground * 4, Ink.TERRAIN)


def _crossing(hexside: Hexside) -> Span | None:
    if hexside.river:
        return ("#", Ink.ROAD) if hexside.road else ("~", Ink.WATER)
    return ("-", Ink.ROAD) if hexside.road else None


def _hexsides(cells: Cells, map: Map) -> None:
    pairs = [
        (corner(one), corner(other), hexside)
        for one, links in map.links.items()
        for other, hexside in links.items()
        if corner(one) < corner(other)
    ]
    for (x, y), (east, _), hexside in pairs:
        if x == east and hexside.river:
            _write(cells, x + 1, y + 1, "~" * 6, Ink.WATER)
    for (x, y), (east, other_y), hexside in pairs:
        if x != east and (mark := _crossing(hexside)):
            if hexside.road:
                _write(cells, x + _LANE, max(y, other_y), "-" * PITCH, Ink.ROAD)
            cells[east, max(y, other_y)] = mark
    for (x, y), (east, _), hexside in pairs:
        if x == east and hexside.road:
            _write(cells, x + _LANE, y + 1, "#" if hexside.river else "|", Ink.ROAD)
            _write(cells, x + _LANE, y + 2, "|", Ink.ROAD)


def stack_text(view: View, hex: str, held: str = "") -> list[Span]:
    """At most five characters for the blocks in a hex."""
    if not view.playing:
        there = [(side, n) for side in SIDES if (n := view.shown[side].get(hex))]
        inks = dict(zip(SIDES, (Ink.FRIEND, Ink.ENEMY), strict=True))
        if len(there) == 2:
            return [(f"{there[0][1]}v{there[1][1]}", Ink.ENEMY)]
        backs = dict(zip(SIDES, "o?", strict=True))
        return [(_backs(backs[side], n), inks[side]) for side, n in there]
    own = [block for block in view.blocks if block.hex == hex]
    enemy = view.enemy.get(hex, 0)
    if own and enemy:
        return [(str(len(own)), Ink.FRIEND), (f"v{enemy}", Ink.ENEMY)]
    if not own:
        return [(_backs("?", enemy), Ink.ENEMY)] * bool(enemy)
    top = min(own, key=lambda block: (block.id != held, bool(block.moved), -block.steps))
    code = view.unit(top).code[:2]
    more = f"+{min(9, len(own) - 1)}" * (len(own) > 1)
    return [(f"{code.lower() if top.moved else code.upper()}{top.steps}{more}", Ink.FRIEND)]


def _backs(back: str, blocks: int) -> str:
    return f"[{back * blocks}]" if blocks <= 3 else f"[{back}{blocks}]"


class Chart:
    """One map's fixed features, and the part of it that a screen shows."""

    def __init__(self, map: Map) -> None:
        self._map = map
        self._left = self._top = 0
        self._ground: Cells = {}
        for hex, place in map.hexes.items():
            _outline(self._ground, hex, place)
        _hexsides(self._ground, map)
        for hex, place in map.hexes.items():
            x, y = corner(hex)
            # A road may have paved over the ground's sign.
            if place.land and (ground := GROUND.get(place.land)):
                _write(self._ground, x + 2, y, ground * 2, Ink.TERRAIN)

    @property
    def size(self) -> tuple[int, int]:
        """The width and height that show all of it."""
        columns, rows = self._map.size
        return MARGIN + PITCH * columns + 1, 2 * rows + 2

    def _pieces(self, view: View, marks: Marks) -> Cells:
        cells: Cells = {}
        for hex in self._map.settlements:
            x, y = corner(hex)
            holder = view.control.get(hex)
            ink = Ink.TEXT if not holder else Ink.FRIEND if holder is view.side else Ink.ENEMY
            _write(cells, x + 1, y + 1, tag(self._map, hex), ink)
        for hex in {block.hex for block in view.blocks}.union(*view.shown.values()):
            x, y = corner(hex)
            if spans := stack_text(view, hex, marks.held):
                place = self._map.hexes[hex]
                if place.land in GROUND and not place.settlement:
                    _write(cells, x + 2, y + 1, GROUND[place.land] * 2, Ink.TERRAIN)
                _write(cells, x + 1, y, " " * 6)
                for text, ink in spans:
                    _write(cells, x + 2, y, text, ink)
                    x += len(text)
        for hex, sign in marks.signs.items():
            x, y = corner(hex)
            cells[x + 1, y] = sign
        if marks.cursor:
            x, y = corner(marks.cursor)
            inside = ((x + dx, y) for dx in range(1, PITCH))
            text = "".join((cells.get(at) or self._ground.get(at, _EMPTY))[0] for at in inside)
            cells |= {(x + dx, y): (each, Ink.CURSOR) for dx, each in enumerate(f">{text}<")}
        return cells

    def _follow(self, cursor: str, columns: int, rows: int) -> None:
        """Scrolling repaints the map, so it waits for the edge and then goes a long way."""
        column, y = column_row(cursor)[0], corner(cursor)[1]
        if not self._left < column < self._left + columns - 1:
            self._left = column - columns // 2
        if not self._top < y < self._top + rows - 2:
            self._top = y - rows // 2
        self._left = max(0, min(self._left, self._map.size[0] - columns))
        self._top = max(0, min(self._top, self.size[1] - 1 - rows))

    def draw(self, view: View, marks: Marks, width: int, height: int) -> list[Line]:
        all_columns, all_rows = self._map.size
        columns, rows = min(all_columns, (width - MARGIN - 1) // PITCH), height - 1
        if marks.cursor:
            self._follow(marks.cursor, columns, rows)
        left, pieces = self._left, self._pieces(view, marks)
        letters = "".join(f"{hex_name(c, 0)[0]:^{PITCH}}" for c in range(left, left + columns))
        east = ">>" if left + columns < all_columns else ""
        lines = [((f"{'<<' if left else '':<3}{letters[:-2]}{east}", Ink.FAINT),)]
        drawn: list[Line] = [*lines]
        span = range(PITCH * left, PITCH * (left + columns) + 1)
        last = min(self._top + rows, self.size[1] - 1) - 1
        for y in range(self._top, last + 1):
            label = f"{y // 2 + 1:>2}" if y % 2 == 0 and y < 2 * all_rows else "  "
            if y == self._top > 0:
                label = "^^"
            elif y == last < self.size[1] - 2:
                label = "vv"
            cells = (pieces.get((x, y)) or self._ground.get((x, y), _EMPTY) for x in span)
            drawn.append(((label, Ink.FAINT), *_runs(cells)))
        return drawn


def _runs(cells: Iterable[Span]) -> Iterable[Span]:
    for ink, run in groupby(cells, key=lambda cell: cell[1]):
        yield "".join(character for character, _ in run), ink
