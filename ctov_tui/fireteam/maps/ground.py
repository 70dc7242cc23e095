"""Terrain and sight together: what a map answers at one moment of a fight."""

from collections.abc import Iterable
from functools import cached_property, lru_cache

from ctov_tui.fireteam.maps.sight import SMOKE, Sight
from ctov_tui.fireteam.maps.terrain import VEHICLE, Terrain, disc, overlaid, terrain_of
from ctov_tui.fireteam.model.battle_map import BRUSH, DOOR, GROUND, WALL
from ctov_tui.kernel.squares import Square

SMOKE_RADIUS = 2


def around(terrain: Terrain, middle: Square, meters: int) -> tuple[Square, ...]:
    """The squares within so many meters, to the nearest meter."""
    span = range(-meters, meters + 1)
    block = (Square(middle.x + x, middle.y + y) for y in span for x in span)
    return tuple(s for s in block if terrain.holds(s) and round(middle.distance(s)) <= meters)


def cloud(terrain: Terrain, middle: Square) -> tuple[Square, ...]:
    """Ruling 47."""
    filled = around(terrain, middle, SMOKE_RADIUS)
    return tuple(square for square in filled if terrain.at(*square) not in (WALL, DOOR))


class Ground:
    def __init__(self, terrain: Terrain, sight: Sight, smoke: frozenset[Square]) -> None:
        self.terrain, self.sight, self.smoke = terrain, sight, smoke

    def has_cover(self, square: Square, attacker: Square) -> bool:
        """Whoever is in the vehicle has cover from every side (ruling 50)."""
        return self.terrain.has_cover(square, attacker) or self.terrain.at(*square) == VEHICLE

    def open_to(self, attacker: Square) -> int:
        """The squares that the attacker sees, and that have no cover from there."""
        return self.sight.seen_from(attacker) & ~self.terrain.covered_from(attacker)

    def covers_against(self, square: Square) -> int:
        """The squares from which this one has cover."""
        return -1 if self.terrain.at(*square) == VEHICLE else self.terrain.covers_against(square)

    def within(self, middle: Square, meters: int) -> int:
        """The squares so near. With 0 for no limit, that is all of them."""
        return disc(self.terrain.width, self.terrain.height, middle, meters) if meters else -1

    @cached_property
    def screened(self) -> int:
        """The squares in smoke, or beside it."""
        bits = 0
        for square in self.smoke:
            bits |= self.within(square, 1)
        return bits

    def has_no_wall_between(self, one: Square, other: Square) -> bool:
        """Whether one could see the other, but for brush and smoke."""
        return _sight_past_brush(self.terrain).sees(one, other)

    def seen_from_any(self, viewers: Iterable[Square]) -> int:
        bits = 0
        for viewer in viewers:
            bits |= self.sight.seen_from(viewer)
        return bits


@lru_cache(maxsize=128)
def _sight(rows: tuple[str, ...]) -> Sight:
    return Sight(rows)


@lru_cache(maxsize=16)
def _sight_past_brush(terrain: Terrain) -> Sight:
    return Sight([row.replace(BRUSH, GROUND) for row in terrain.rows])


@lru_cache(maxsize=128)
def ground_of(
    grid: str,
    opened: tuple[Square, ...] = (),
    vehicle: Square | None = None,
    clouds: tuple[Square, ...] = (),
) -> Ground:
    """The vehicle is low enough to see over, so sight is worked out without it."""
    bare = terrain_of(grid, opened, None)
    smoke = frozenset(square for middle in clouds for square in cloud(bare, middle))
    sight = _sight(overlaid(bare.rows, smoke, SMOKE))
    return Ground(terrain_of(grid, opened, vehicle), sight, smoke)
