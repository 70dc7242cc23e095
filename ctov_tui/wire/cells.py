"""The picture that the encoder sends: rows of cells, each a character and a pen."""

from typing import NamedTuple

DEFAULT = -1
"""The terminal's own colour. 0 to 255 are its palette, and `RGB | 0xRRGGBB` is exact."""
RGB = 1 << 24

BOLD, DIM, ITALIC, UNDERLINE, REVERSE, STRIKE = (1 << bit for bit in range(6))
SHOWN_ON_BLANKS = UNDERLINE | REVERSE | STRIKE


class Pen(NamedTuple):
    """How a cell is drawn: its colours, and its attributes as bits."""

    foreground: int = DEFAULT
    background: int = DEFAULT
    attributes: int = 0


PLAIN = Pen()

Cell = tuple[str, Pen]
"""A character with its combining marks. The right half of a wide character is ""."""
Row = tuple[Cell, ...]

BLANK: Cell = (" ", PLAIN)
UNKNOWN: Cell = ("\0", PLAIN)
"""Equal to no cell of any frame, so it is always painted over."""


def space(pen: Pen) -> Cell:
    """A space, without styling that would be invisible, so that equal-looking cells are equal."""
    if pen.attributes & SHOWN_ON_BLANKS:
        return (" ", pen)
    return (" ", Pen(background=pen.background))


def is_blank(cell: Cell) -> bool:
    """Whether the cell shows nothing but its background."""
    return cell[0] == " " and not cell[1].attributes & SHOWN_ON_BLANKS
