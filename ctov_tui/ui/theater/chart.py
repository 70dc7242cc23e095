"""The hex map as characters, at any scale: what is drawn over what, and the part on show."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby

from attrs import Factory, frozen

from ctov_tui.theater.model.hexes import column_row, hex_name
from ctov_tui.theater.model.map import Hex, Map
from ctov_tui.theater.model.sides import SIDES
from ctov_tui.theater.model.state import Block
from ctov_tui.theater.model.tables import Hexside, Terrain
from ctov_tui.theater.views.view import TheaterView
from ctov_tui.ui.text import Ink, Line, Span, width_of

MARGIN = 2
"""The row numbers."""
GROUND = {
    Terrain.FOREST: "&",
    Terrain.MOUNTAIN: "^",
    Terrain.MARSH: ",",
    Terrain.DESERT: ":",
    Terrain.ALPINE: "A",
}
ROAD: Span = ("-", Ink.ROAD)
_EMPTY: Span = (" ", Ink.TEXT)

Point = tuple[int, int]
Cells = dict[Point, Span]


@frozen
class Marks:
    cursor: str = ""
    signs: Mapping[str, Span] = Factory(dict[str, Span])
    """One character at the left of a hex."""
    held: str = ""
    """The block that is shown on top of its stack."""
    bare: bool = False
    """Leaves the terrain's signs out, for signs that cover the whole map."""


@frozen
class Backs:
    """Blocks that are seen from behind."""

    sign: str
    count: int
    ink: Ink
    faces: tuple[str, ...] = ()
    """Those that are face up, or were when they were last seen."""

    def text(self, width: int) -> str:
        """The most that fits."""
        texts = [f"[{self.sign * self.count}]"] if self.count <= 3 else []
        texts += [f"[{self.sign}{self.count}]"]
        if self.faces:
            more = f"+{self.count - 1}" if self.count > 1 else ""
            shown = [" ".join(self.faces)] if len(self.faces) == self.count else []
            shown += [self.faces[0] + more, self.faces[0] + more[:1], str(self.count)]
            texts = [f"{{{each}}}" for each in shown]
        brackets = "{}" if self.faces else "[]" if self.ink is Ink.ENEMY else "()"
        least = f"{brackets[0]}{min(9, self.count)}{brackets[1]}"
        return next((text for text in texts if len(text) <= width), least)


def write(cells: Cells, x: int, y: int, text: str, ink: Ink = Ink.TEXT) -> None:
    for offset, character in enumerate(text):
        cells[x + offset, y] = (character, ink) if character != " " else _EMPTY


def face(view: TheaterView, block: Block) -> str:
    code = view.unit(block).code[:2]
    return f"{narrow(code.lower() if block.moved else code.upper())}{block.steps}"


def place_label(name: str, value: str, ink: Ink, width: int) -> str:
    """A settlement's name and value, then ")" if it is the viewer's and "]" if the enemy's."""
    end = value + {Ink.FRIEND: ")", Ink.ENEMY: "]"}.get(ink, "")
    return (name.replace(" ", "")[: max(0, width - len(end))] + end)[:width]


def narrow(text: str) -> str:
    """Only the characters that take one cell, since the grid has no room for others."""
    return "".join(each for each in text if each.isprintable() and width_of(each) == 1)


def _backs(view: TheaterView, hex: str) -> list[Backs]:
    if not view.playing:
        sides = zip(SIDES, "o?", (Ink.FRIEND, Ink.ENEMY), strict=True)
        return [Backs(sign, n, ink) for s, sign, ink in sides if (n := view.shown[s].get(hex))]
    known = sorted(view.known_at(hex), key=lambda each: -each.steps)
    faces = (f"{narrow(view.tables.units[k.unit].code[:2].upper())}{k.steps}" for k in known)
    count = view.shown[view.side.enemy].get(hex)
    return [Backs("?", count, Ink.ENEMY, tuple(faces))] if count else []


class Chart:
    """A scale says how one hex looks."""

    pitch: int
    """From one column to the next."""
    height: int
    slant: int
    """How far a hex's points stand out."""
    widest = 0
    """The row of a hex that takes its sign, the cursor and the row's number."""
    letter_rows = 1

    def __init__(self, map: Map) -> None:
        self.map = map
        self._left = self._top = 0
        self.ground: Cells = {}
        for hex, place in map.hexes.items():
            self.draw_hex(*self.corner(hex), place)
        self.draw_hexsides()

    def draw_hex(self, x: int, y: int, place: Hex) -> None:
        raise NotImplementedError

    def draw_hexsides(self) -> None:
        raise NotImplementedError

    def draw_name(self, cells: Cells, hex: str, name: str, value: str, ink: Ink) -> None:
        """`ink` says whose it is."""
        raise NotImplementedError

    def draw_stack(self, cells: Cells, hex: str, faces: list[str], backs: list[Backs]) -> None:
        raise NotImplementedError

    def draw_sign(self, cells: Cells, hex: str, sign: Span) -> None:
        x, y = self.corner(hex)
        cells[x + 1, y + self.widest] = sign

    @property
    def cursor_width(self) -> int:
        return self.pitch + self.widest + 1

    def touch_up(self, cells: Cells) -> None:
        """Once it is known what covers the ground."""

    def corner(self, hex: str) -> Point:
        column, row = column_row(hex)
        return self.pitch * column, self.height * row + self.height // 2 * (column % 2)

    def hexsides(self) -> Iterator[tuple[Point, Point, Hexside]]:
        """Each once, between two corners of which the second is to the east or due south."""
        for one, links in self.map.links.items():
            for other, hexside in links.items():
                if self.corner(one) < self.corner(other):
                    yield self.corner(one), self.corner(other), hexside

    @property
    def size(self) -> tuple[int, int]:
        """The width and height that show all of it, with its letters and numbers."""
        columns, rows = self.map.size
        height = self.height * rows + self.height // 2 + self.letter_rows
        return MARGIN + self.pitch * columns + self.slant, height

    def _pieces(self, view: TheaterView, marks: Marks) -> Cells:
        cells: Cells = {}
        if marks.bare:
            cells = {at: _EMPTY for at, (_, ink) in self.ground.items() if ink is Ink.WAR_TERRAIN}
        for hex, place in self.map.settlements.items():
            holder = view.control.get(hex)
            ink = Ink.FRIEND if holder is view.side else Ink.ENEMY if holder else Ink.TEXT
            name = narrow(place.name.upper() if place.value else place.name) or hex
            self.draw_name(cells, hex, name, str(place.value or ""), ink)
        own = sorted(view.blocks, key=lambda b: (b.id != marks.held, bool(b.moved), -b.steps))
        for hex in {block.hex for block in own}.union(*view.shown.values()):
            faces, backs = [face(view, b) for b in own if b.hex == hex], _backs(view, hex)
            if faces or backs:
                self.draw_stack(cells, hex, faces, backs)
        for hex, sign in marks.signs.items():
            self.draw_sign(cells, hex, sign)
        self.touch_up(cells)
        if marks.cursor:
            x, y = self.corner(marks.cursor)
            y += self.widest
            inside = ((x + dx, y) for dx in range(1, self.cursor_width - 1))
            text = "".join((cells.get(at) or self.ground.get(at, _EMPTY))[0] for at in inside)
            for dx, character in enumerate(f">{text}<"):
                cells[x + dx, y] = (character, Ink.CURSOR)
        return cells

    def _follow(self, cursor: str, columns: int, rows: int) -> None:
        """Scrolling repaints the map, so it waits for the edge and then goes a long way."""
        column, y = column_row(cursor)[0], self.corner(cursor)[1]
        if not self._left < column < self._left + columns - 1:
            self._left = column - columns // 2
        if not self._top < y < self._top + rows - self.height:
            self._top = y - (rows - self.height) // 2
        self._left = max(0, min(self._left, self.map.size[0] - columns))
        self._top = max(0, min(self._top, self.size[1] - self.letter_rows - rows))

    def draw(self, view: TheaterView, marks: Marks, width: int, height: int) -> list[Line]:
        (all_columns, all_rows), pitch = self.map.size, self.pitch
        columns = min(all_columns, (width - MARGIN - self.slant) // pitch)
        rows, bottom = height - self.letter_rows, self.size[1] - self.letter_rows - 1
        if marks.cursor:
            self._follow(marks.cursor, columns, rows)
        left, pieces = self._left, self._pieces(view, marks)
        letters = "".join(f"{hex_name(c, 0)[0]:^{pitch}}" for c in range(left, left + columns))
        west, east = "<<" if left else "", ">>" if left + columns < all_columns else ""
        letters = letters[:-2] + east if east else letters.rstrip()
        drawn: list[Line] = [((f"{west:<{MARGIN + self.slant}}{letters}", Ink.FAINT),)]
        drawn = drawn[: self.letter_rows]
        span = range(pitch * left, pitch * (left + columns) + self.slant)
        last = min(self._top + rows - 1, bottom)
        for y in range(self._top, last + 1):
            row, within = divmod(y, self.height)
            label = f"{row + 1:>2}" if within == self.widest and row < all_rows else "  "
            if y == self._top > 0:
                label = "^^"
            elif y == last < bottom:
                label = "vv"
            cells = (pieces.get((x, y)) or self.ground.get((x, y), _EMPTY) for x in span)
            drawn.append(((label, Ink.FAINT), *_runs(cells)))
        return drawn


def _runs(cells: Iterable[Span]) -> Iterator[Span]:
    for ink, run in groupby(cells, key=lambda cell: cell[1]):
        yield "".join(character for character, _ in run), ink
