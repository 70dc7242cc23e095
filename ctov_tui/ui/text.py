"""Lines of styled text, measured in terminal cells. No text is ever read as markup."""

from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from functools import lru_cache
from itertools import zip_longest

from rich.cells import cell_len, chop_cells, set_cell_size

from ctov_tui.kernel.words import printable

PASTE_STALLED = "Waiting for the rest of a paste. If it never comes, press Ctrl+C."
PASTE_REFUSED = "That paste is over 64 KB, so it is being dropped."


class Ink(StrEnum):
    """What a piece of text is for. A theme gives each a style."""

    TEXT = "text"
    TITLE = "title"
    HEADING = "heading"
    RULE = "rule"
    FAINT = "faint"
    KEY = "key"
    MARKER = "marker"
    SELECTED = "selected"
    VALUE = "value"
    GOOD = "good"
    WARNING = "warning"
    BAD = "bad"
    SECRET = "secret"
    NOTICE = "notice"
    FOOTER = "footer"
    GRID = "grid"
    TERRAIN = "terrain"
    WATER = "water"
    WAR_TERRAIN = "war-terrain"
    WAR_WATER = "war-water"
    ROAD = "road"
    FRIEND = "friend"
    ENEMY = "enemy"
    REACH = "reach"
    CURSOR = "cursor"


Span = tuple[str, Ink]
Line = tuple[Span, ...]
Hints = list[tuple[str, str]]
"""Keys and what they do, the least needed first."""

BLANK: Line = ()
RULE = "\u2500"
"""Themes swap it for a cheaper character."""


def width_of(text: str) -> int:
    return len(text) if text.isascii() else cell_len(text)


def clip(text: str, width: int) -> str:
    text = printable(text)
    if width_of(text) <= width:
        return text
    return set_cell_size(text, width - 2) + ".." if width > 2 else "." * max(0, width)


def abridge(text: str, width: int) -> str:
    """Cut from the middle: the end of a name or a label is what tells it from the next."""
    text = printable(text)
    if width_of(text) <= width or width < 8:
        return clip(text, width)
    tail = set_cell_size(text[::-1], width // 3)[::-1]
    return clip(text, width - width_of(tail)) + tail


def pad(text: str, width: int) -> str:
    text = abridge(text, width)
    return text + " " * (width - width_of(text))


def line(*parts: Span | str) -> Line:
    """Every line is made here, so no control character reaches a screen."""
    spans = ((part, Ink.TEXT) if isinstance(part, str) else part for part in parts)
    return tuple((printable(text), ink) for text, ink in spans if text)


def line_width(spans: Line) -> int:
    return sum(width_of(text) for text, _ in spans)


def fit(spans: Line, width: int) -> Line:
    fitted: list[Span] = []
    for text, ink in spans:
        if width_of(text) > width:
            return (*fitted, (clip(text, width), ink))
        fitted.append((text, ink))
        width -= width_of(text)
    return spans


def beside(left: Line, column: int, right: Line) -> Line:
    left = fit(left, column - 1)
    return (*left, (" " * (column - line_width(left)), Ink.TEXT), *right) if right else left


def columns(left: Sequence[Line], column: int, right: Sequence[Line]) -> list[Line]:
    return [beside(one, column, other) for one, other in zip_longest(left, right, fillvalue=BLANK)]


def flowed(cells: Iterable[Line], width: int) -> Iterator[Line]:
    """One after another, starting a new row rather than break one."""
    row: Line = ()
    for cell in cells:
        if row and line_width(row) + line_width(cell) > width:
            yield row
            row = ()
        row += cell
    yield row


def filled(lines: Sequence[Line], height: int) -> list[Line]:
    """Exactly `height` lines, with blank ones added at the end."""
    return [*lines, *[BLANK] * (height - len(lines))][: max(0, height)]


@lru_cache(maxsize=2048)
def wrap(text: str, width: int, hang: int = 0) -> tuple[str, ...]:
    """Break at spaces, or anywhere in a word that is too long. `hang` indents later rows."""
    rows: list[str] = []
    for paragraph in text.split("\n"):
        body = printable(paragraph).lstrip(" ")
        row, empty = " " * min(len(paragraph) - len(paragraph.lstrip(" ")), width // 2), True
        for word in body.split(" "):
            room = width - max(hang, len(row) if empty else 0)
            for piece in chop_cells(word, max(2, room)) if width_of(word) > room else (word,):
                if not empty and width_of(row) + 1 + width_of(piece) > width:
                    rows.append(row.rstrip())
                    row, empty = " " * hang, True
                row += piece if empty else f" {piece}"
                empty = empty and not piece
        rows.append(row.rstrip())
    return tuple(rows)


def prose(text: str, width: int, ink: Ink = Ink.TEXT, indent: int = 1, hang: int = 0) -> list[Line]:
    return [line(" " * indent, (row, ink)) for row in wrap(text, width - indent - 1, hang)]


def rule(width: int, title: str = "", note: str = "", ink: Ink = Ink.HEADING) -> Line:
    """A line across the screen, with a title at its left and a note at its right."""
    note = f" {clip(note, width - 8)} " if note else ""
    title = f" {clip(title, width - width_of(note) - 5)} " if title else ""
    fill = RULE * (width - width_of(title) - width_of(note) - 3)
    return line((RULE, Ink.RULE), (title, ink), (fill, Ink.RULE), note, (RULE, Ink.RULE))


def key_hints(hints: Iterable[tuple[str, str]], width: int) -> Line:
    """As many as fit, the last ones first. Without colour, only the gaps tell them apart."""
    shown = list(hints)
    while shown and sum(len(key) + len(label) + 3 for key, label in shown) > width + 1:
        shown.pop(0)
    spans: list[Span] = []
    for key, label in shown:
        spans += [("  " if spans else " ", Ink.FOOTER), (key, Ink.KEY), (f" {label}", Ink.FOOTER)]
    return line(*spans)


def window(count: int, room: int, top: int, first: int, last: int) -> int:
    """The new top row of a scrolling list, moved as little as shows rows `first` to `last`."""
    return max(0, min(max(top, last + 1 - room), first, count - room))
