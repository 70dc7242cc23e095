"""Where one can stand and walk (ruling 41), and what gives cover from where (ruling 43)."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from math import isqrt

from ctov_tui.fireteam.model.battle_map import (
    BRUSH,
    DOOR,
    GROUND,
    LOW_COVER,
    ROAD,
    WALL,
    WATER,
    grid_rows,
    landing_squares,
    vehicle_squares,
)
from ctov_tui.kernel.squares import Square

OPEN_DOOR, VEHICLE = "/", "&"
STRAIGHT, DIAGONAL = 1.0, 1.5
EXTRA_METERS = {LOW_COVER: 2, DOOR: 1}
_STANDING_ROOM = GROUND + ROAD + BRUSH + WATER + DOOR + OPEN_DOOR
_WALLS = WALL + DOOR
_AROUND = ((0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1))

Step = tuple[Square, float]
"""The square that it reaches, and the meters that it takes."""


class Terrain:
    """The ground as it is now, with its open doors and the vehicle."""

    def __init__(self, rows: Sequence[str]) -> None:
        self.rows = rows
        self.width, self.height = len(rows[0]), len(rows)
        self._steps: dict[Square, tuple[Step, ...]] = {}
        self._covered_from: dict[Square, int] = {}
        self._covers_against: dict[Square, int] = {}

    def holds(self, square: Square) -> bool:
        return 0 <= square.x < self.width and 0 <= square.y < self.height

    def at(self, x: int, y: int) -> str:
        """Beyond the edge there is wall."""
        return self.rows[y][x] if 0 <= x < self.width and 0 <= y < self.height else WALL

    def squares(self) -> Iterator[Square]:
        return (Square(x, y) for y in range(self.height) for x in range(self.width))

    @cached_property
    def vehicle(self) -> tuple[Square, ...]:
        return tuple(square for square in self.squares() if self.at(*square) == VEHICLE)

    def can_stand(self, square: Square) -> bool:
        """On foot. Whoever stops in a doorway has opened the door."""
        return self.at(*square) in _STANDING_ROOM

    def steps(self, square: Square) -> tuple[Step, ...]:
        steps = self._steps.get(square)
        if steps is None:
            steps = self._steps[square] = tuple(self._steps_from(*square))
        return steps

    def _steps_from(self, x: int, y: int) -> Iterator[Step]:
        for across, down in _AROUND:
            terrain, diagonal = self.at(x + across, y + down), across and down
            corners = self.at(x + across, y) + self.at(x, y + down) if diagonal else ""
            if terrain == WALL or WALL in corners or DOOR in corners:
                continue
            meters = DIAGONAL if diagonal else STRAIGHT
            if terrain == WATER:
                meters *= 2
            meters += EXTRA_METERS.get(terrain, 0)
            if corners == LOW_COVER * 2 and LOW_COVER not in (terrain, self.at(x, y)):
                meters += EXTRA_METERS[LOW_COVER]  # A low wall that runs diagonally has no gaps.
            yield Square(x + across, y + down), meters

    @cached_property
    def cover(self) -> dict[Square, tuple[tuple[int, int], ...]]:
        """Each square that is beside some cover, with the directions in which that cover lies."""
        found: dict[Square, tuple[tuple[int, int], ...]] = {}
        for x, y in self.squares():
            if self._gives_cover(x, y):
                for across, down in _AROUND:
                    square = Square(x - across, y - down)
                    if self.can_stand(square):
                        found[square] = (*found.get(square, ()), (across, down))
        return found

    def _gives_cover(self, x: int, y: int) -> bool:
        if self.at(x, y) not in _WALLS:
            return self.at(x, y) in (LOW_COVER, VEHICLE)
        runs_across = self.at(x - 1, y) in _WALLS and self.at(x + 1, y) in _WALLS
        runs_down = self.at(x, y - 1) in _WALLS and self.at(x, y + 1) in _WALLS
        return not (runs_across or runs_down)

    def has_cover(self, square: Square, attacker: Square) -> bool:
        """Whether cover beside `square` lies within 45 degrees of the line to the attacker."""
        directions = self.cover.get(square)
        if not directions:
            return False
        x, y = attacker.x - square.x, attacker.y - square.y
        length_squared = x * x + y * y
        if length_squared <= 2:
            return False  # Nothing is between two who touch.
        for across, down in directions:
            along = across * x + down * y
            if along > 0 and 2 * along * along >= length_squared * (across**2 + down**2):
                return True
        return False

    def covered_from(self, attacker: Square) -> int:
        """The squares with cover from there, and the vehicle's, with one bit for each."""
        bits = self._covered_from.get(attacker)
        if bits is None:
            covered = [square for square in self.cover if self.has_cover(square, attacker)]
            bits = sum(1 << (y * self.width + x) for x, y in (*covered, *self.vehicle))
            self._covered_from[attacker] = bits
        return bits

    def covers_against(self, square: Square) -> int:
        """The squares from which this one has cover, with one bit for each."""
        bits = self._covers_against.get(square)
        if bits is None:
            bits = 0
            for across, down in self.cover.get(square, ()):
                bits |= self._wedge(square, across, down)
            bits &= ~disc(self.width, self.height, square, 1)
            self._covers_against[square] = bits
        return bits

    def _wedge(self, tip: Square, across: int, down: int) -> int:
        """The squares within 45 degrees of a direction."""
        bits = 0
        for y in range(self.height):
            rise = y - tip.y
            if rise * down < 0:
                continue
            if across:
                edge = tip.x + (0 if down else across * abs(rise))
                first, last = (edge, self.width) if across > 0 else (0, edge)
            else:
                first, last = tip.x - abs(rise), tip.x + abs(rise)
            bits |= _run(self.width, y, first, last)
        return bits

    def is_all(self, squares: Iterable[Square], kinds: str) -> bool:
        return all(self.at(*square) in kinds for square in squares)

    def fits_vehicle(self, corner: Square) -> bool:
        return self.is_all(vehicle_squares(corner), GROUND + ROAD + BRUSH + WATER + VEHICLE)

    def fits_helicopter(self, middle: Square) -> bool:
        return self.is_all(landing_squares(middle), GROUND + ROAD)

    @cached_property
    def landing_zones(self) -> tuple[Square, ...]:
        return tuple(filter(self.fits_helicopter, self.squares()))


def _run(width: int, y: int, first: int, last: int) -> int:
    """A bit for each square of row `y` from `first` to `last` that is on the map."""
    first, last = max(first, 0), min(last, width - 1)
    return ((1 << (last - first + 1)) - 1) << (y * width + first) if first <= last else 0


@lru_cache(maxsize=2048)
def disc(width: int, height: int, middle: Square, meters: int) -> int:
    """A bit for each square within so many meters, to the nearest meter."""
    bits = 0
    for y in range(max(0, middle.y - meters), min(height, middle.y + meters + 1)):
        half = isqrt(meters * meters + meters - (y - middle.y) ** 2)
        bits |= _run(width, y, middle.x - half, middle.x + half)
    return bits


def overlaid(rows: Sequence[str], squares: Iterable[Square], terrain: str) -> tuple[str, ...]:
    changed = list(rows)
    for x, y in squares:
        changed[y] = changed[y][:x] + terrain + changed[y][x + 1 :]
    return tuple(changed)


@lru_cache(maxsize=16)
def terrain_of(
    grid: str, opened: tuple[Square, ...] = (), vehicle: Square | None = None
) -> Terrain:
    rows = overlaid(grid_rows(grid), opened, OPEN_DOOR)
    return Terrain(overlaid(rows, vehicle_squares(vehicle), VEHICLE) if vehicle else rows)
