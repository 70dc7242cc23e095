"""Sight (ruling 42), by symmetric shadowcasting as Albert Ford describes it.

A set of squares is an integer with one bit for each, which makes unions and tests quick.
"""

from collections.abc import Iterable, Iterator, Sequence

from ctov_tui.fireteam.model.battle_map import BRUSH, DOOR, WALL
from ctov_tui.kernel.squares import Square

SMOKE = "%"
_SOLID = WALL + DOOR
_OPAQUE = _SOLID + BRUSH + SMOKE
_QUADRANTS = ((0, -1, 1, 0), (0, 1, 1, 0), (1, 0, 0, 1), (-1, 0, 0, 1))
"""For each, the step away from the viewer and the step across, as x and y."""


class Sight:
    """What can be seen from each square. `rows` shows an open door as ground."""

    def __init__(self, rows: Sequence[str]) -> None:
        self._rows = rows
        self.width, self.height = len(rows[0]), len(rows)
        self._seen_from: dict[Square, int] = {}

    def bit(self, square: Square) -> int:
        return 1 << (square.y * self.width + square.x)

    def bits(self, squares: Iterable[Square]) -> int:
        return sum(map(self.bit, set(squares)))

    def squares(self, bits: int) -> Iterator[Square]:
        """Row by row, from the top left."""
        for index, digit in enumerate(reversed(f"{bits:b}")):
            if digit == "1":
                yield Square(index % self.width, index // self.width)

    def sees(self, viewer: Square, square: Square) -> bool:
        return bool(self.seen_from(viewer) >> (square.y * self.width + square.x) & 1)

    def seen_from(self, viewer: Square) -> int:
        seen = self._seen_from.get(viewer)
        if seen is None:
            seen = self.bit(viewer)
            for quadrant in _QUADRANTS:
                seen |= self._scan(viewer, *quadrant)
            self._seen_from[viewer] = seen
        return seen

    def _scan(self, viewer: Square, out_x: int, out_y: int, side_x: int, side_y: int) -> int:
        """One quadrant, a row at a time. A slope is a pair of integers, so nothing is rounded."""
        rows, width, height, seen = self._rows, self.width, self.height, 0
        waiting = [(1, -1, 1, 1, 1)]
        while waiting:
            depth, start_rise, start_run, end_rise, end_run = waiting.pop()
            first = (2 * depth * start_rise + start_run) // (2 * start_run)
            last = -((end_run - 2 * depth * end_rise) // (2 * end_run))
            row_x, row_y = viewer.x + out_x * depth, viewer.y + out_y * depth
            was_opaque = None
            for column in range(first, last + 1):
                x, y = row_x + side_x * column, row_y + side_y * column
                opaque = True
                if 0 <= x < width and 0 <= y < height:
                    terrain = rows[y][x]
                    opaque = terrain in _OPAQUE
                    # Where someone can stand, the middle must be in view, or sight is one-sided.
                    if terrain in _SOLID or (
                        column * start_run >= depth * start_rise
                        and column * end_run <= depth * end_rise
                    ):
                        seen |= 1 << (y * width + x)
                if was_opaque and not opaque:
                    start_rise, start_run = 2 * column - 1, 2 * depth
                elif opaque and was_opaque is False:
                    waiting.append((depth + 1, start_rise, start_run, 2 * column - 1, 2 * depth))
                was_opaque = opaque
            if was_opaque is False:
                waiting.append((depth + 1, start_rise, start_run, end_rise, end_run))
        return seen
