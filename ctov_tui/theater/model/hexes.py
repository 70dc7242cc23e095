"""The grid. Hexes are flat-topped and named like "C7"; columns B, D, F... sit half a hex lower."""

from functools import cache
from string import ascii_uppercase

MOST_COLUMNS = len(ascii_uppercase)
MOST_ROWS = 30
_DIRECTIONS = ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0))


def hex_name(column: int, row: int) -> str:
    """The name of a hex. Column and row count from 0, so (2, 6) is "C7"."""
    return f"{ascii_uppercase[column]}{row + 1}"


@cache
def column_row(hex: str) -> tuple[int, int]:
    return ascii_uppercase.index(hex[0]), int(hex[1:]) - 1


@cache
def _axial(hex: str) -> tuple[int, int]:
    """Axial coordinates, in which a step in one direction is the same from every hex."""
    column, row = column_row(hex)
    return column, row - column // 2


@cache
def neighbours(hex: str) -> tuple[str, ...]:
    """Clockwise from north. Some may lie beyond the east or south edge of a particular map."""
    column, slant = _axial(hex)
    around = ((column + x, slant + y + (column + x) // 2) for x, y in _DIRECTIONS)
    return tuple(hex_name(x, y) for x, y in around if 0 <= x < MOST_COLUMNS and 0 <= y < MOST_ROWS)


@cache
def distance(one: str, other: str) -> int:
    (x1, y1), (x2, y2) = _axial(one), _axial(other)
    return max(abs(x1 - x2), abs(y1 - y2), abs(x1 + y1 - x2 - y2))
