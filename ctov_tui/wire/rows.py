"""Turn Rich segments into rows of cells that suit one terminal."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import repeat

from rich.color import Color, ColorType
from rich.segment import Segment
from rich.style import Style

from ctov_tui.wire import cells
from ctov_tui.wire.abilities import Abilities
from ctov_tui.wire.cells import BLANK, DEFAULT, PLAIN, RGB, Cell, Pen, Row
from ctov_tui.wire.colors import fit_pen
from ctov_tui.wire.glyphs import leading_marks, split_cells

Line = tuple[Segment, ...]


class RowBuilder:
    """Converts only the lines that were not in the last frame."""

    def __init__(self, abilities: Abilities) -> None:
        self._abilities = abilities
        self._width = 0
        self._known: dict[Line, Row] = {}

    def frame(self, lines: Iterable[Line], width: int) -> list[Row]:
        known = self._known if width == self._width else {}
        self._known, self._width = {}, width
        frame = []
        for line in lines:
            row = self._known[line] = known.get(line) or _shared_row(line, width, self._abilities)
            frame.append(row)
        return frame


def with_label(frame: list[Row], label: str) -> list[Row]:
    """The frame with some ASCII text over its bottom right corner."""
    row, pen = frame[-1], Pen(attributes=cells.REVERSE)
    label = label[: len(row) - 1]
    kept = row[: -len(label) or None]
    if label and row[len(kept)][0] == "":  # The label would cut a wide character in two.
        kept = (*kept[:-1], BLANK)
    return [*frame[:-1], (*kept, *((each, pen) for each in label))]


def build_row(line: Iterable[Segment], width: int, abilities: Abilities) -> Row:
    """Exactly `width` cells."""
    row: list[Cell] = []
    for text, style in _with_marks_on_their_letters(line):
        pen = PLAIN if style is None else _pen(style, abilities)
        space = cells.space(pen)
        glyphs = split_cells(text, abilities.encoding)
        row += [space if glyph == " " else (glyph, pen) for glyph in glyphs]
    row += repeat(BLANK, width - len(row))
    last, pen = row[width - 1]
    if len(row) > width and row[width][0] == "":
        row[width - 1] = cells.space(pen)
    elif len(last) > 1:
        # The cursor cannot pass the last column, so a mark would land on the letter before.
        row[width - 1] = cells.space(pen) if last[0] == " " else (last[0], pen)
    return tuple(row[:width])


def _with_marks_on_their_letters(line: Iterable[Segment]) -> list[tuple[str, Style | None]]:
    """A cursor or a selection can end between a letter and its marks."""
    pieces: list[tuple[str, Style | None]] = []
    for text, style, control in line:
        if control:
            continue
        if pieces and not text.isascii() and (marks := leading_marks(text)):
            pieces[-1] = (pieces[-1][0] + marks, pieces[-1][1])
            text = text.removeprefix(marks)
        if text:
            pieces.append((text, style))
    return pieces


# Seats at one table mostly get the same new lines.
_shared_row = lru_cache(maxsize=256)(build_row)


@lru_cache(maxsize=2048)
def _pen(style: Style, abilities: Abilities) -> Pen:
    switches = {
        cells.BOLD: style.bold,
        cells.DIM: style.dim,
        cells.ITALIC: style.italic,
        cells.UNDERLINE: style.underline or style.underline2,
        cells.REVERSE: style.reverse,
        cells.STRIKE: style.strike,
    }
    attributes = sum(bit for bit, on in switches.items() if on)
    return fit_pen(Pen(_color(style.color), _color(style.bgcolor), attributes), abilities)


def _color(color: Color | None) -> int:
    if color is None or color.type is ColorType.DEFAULT:
        return DEFAULT
    if color.number is not None:
        return color.number
    red, green, blue = color.get_truecolor()
    return RGB | red << 16 | green << 8 | blue
