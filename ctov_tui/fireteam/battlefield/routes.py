"""The way that a move would take on a map, and its danger (rulings 41, 45 and 51)."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from ctov_tui.fireteam.battlefield.grid import Grid, Placed
from ctov_tui.fireteam.maps.paths import Path, Paths, on_foot, walking
from ctov_tui.fireteam.maps.terrain import VEHICLE, Terrain
from ctov_tui.fireteam.model.battle_map import LOW_COVER
from ctov_tui.fireteam.model.enums import Risk
from ctov_tui.fireteam.model.fight import Move
from ctov_tui.fireteam.model.soldier import Soldier
from ctov_tui.kernel.squares import Square

METERS_TO_CLIMB = 4
"""Up on to low cover, and down again."""
MOST_FOR_SIGNIFICANT = 2
"""Squares in the open."""
DETOUR = 1.5
"""Meters that a Soldier will go out of their way to avoid one square in the open."""

Leg = tuple[Square, ...]


class Route(NamedTuple):
    legs: tuple[Leg, ...]
    """The squares crossed in each round."""
    meters: float

    @property
    def squares(self) -> Leg:
        return tuple([square for leg in self.legs for square in leg])


class Danger(NamedTuple):
    """Of one round's movement."""

    in_the_open: int
    """Squares."""
    watchers: list[Placed]
    screened: bool

    @property
    def risk(self) -> Risk | None:
        """Of the Heroics check, before any smoke. None if there is no check."""
        if not self.in_the_open:
            return None
        return Risk.SIGNIFICANT if self.in_the_open <= MOST_FOR_SIGNIFICANT else Risk.HIGH


def danger(grid: Grid, leg: Leg) -> Danger:
    ground, way = grid.ground, grid.sight.bits(leg)
    watchers, in_the_open = [], 0
    for enemy in grid.enemies:
        if not enemy.pinned and (crossed := way & field_of_fire(grid, enemy)):
            watchers.append(enemy)
            in_the_open |= crossed
    return Danger(in_the_open.bit_count(), watchers, bool(way & ground.screened))


def field_of_fire(grid: Grid, enemy: Placed) -> int:
    """The squares that it can hit, and that have no cover from it."""
    return grid.ground.open_to(enemy.square) & grid.ground.within(enemy.square, enemy.reach)


def pace(soldier: Soldier, dragging: str) -> float:
    return soldier.movement / 2 if dragging else soldier.movement


def route_of(grid: Grid, soldier: Soldier, move: Move) -> Route | None:
    """A drag's route is the casualty's."""
    assert move.to is not None
    start = grid.square_of(move.dragging or soldier.id)
    return find_route(grid, start, move.to, pace(soldier, move.dragging))


def find_route(grid: Grid, start: Square, goal: Square, meters_a_round: float) -> Route | None:
    """The shortest way or, if it takes no more rounds, one that keeps out of the open."""
    direct = shortest_route(grid, start, goal, meters_a_round)
    # Smoke, or a Buddy's move, may have hidden an enemy since the way round it was shown.
    in_the_open = watched(grid, (*grid.enemies, *grid.just_lost))
    exposed = sum([bool(in_the_open & grid.sight.bit(s)) for s in direct.squares]) if direct else 0
    if direct is None or not exposed:
        return direct
    too_high = _too_high(meters_a_round)
    path = _way_round(grid.terrain, start, goal, _blocked(grid), too_high, in_the_open)
    safer = _in_rounds(grid, path, meters_a_round)
    return safer if safer and len(safer.legs) <= len(direct.legs) else direct


def shortest_route(
    grid: Grid, start: Square, goal: Square, meters_a_round: float, *, for_enemy: bool = False
) -> Route | None:
    """One can pass a friend, and not a foe."""
    team = frozenset([*grid.soldiers.values(), *(ally.square for ally in grid.allies)])
    blocked = team if for_enemy else _blocked(grid)
    too_high, path = _too_high(meters_a_round), walking(grid.terrain, start).to(goal)
    if path and (too_high or any(square in blocked for square, _ in path)):
        path = _way_round(grid.terrain, start, goal, blocked, too_high, 0)
    return _in_rounds(grid, path, meters_a_round)


@lru_cache(maxsize=256)
def _way_round(
    terrain: Terrain,
    start: Square,
    goal: Square,
    blocked: frozenset[Square],
    too_high: str,
    in_the_open: int,
) -> Path | None:
    """One move asks for the same way several times, so it is remembered."""

    def dislike(square: Square) -> float:
        return DETOUR * (in_the_open >> (square.y * terrain.width + square.x) & 1)

    return Paths(start, on_foot(terrain, start, blocked, too_high), dislike).to(goal)


def watched(grid: Grid, enemies: Iterable[Placed]) -> int:
    """The squares that are in the open to any of these who is not pinned."""
    bits = 0
    for enemy in enemies:
        if not enemy.pinned:
            bits |= field_of_fire(grid, enemy)
    return bits


def _blocked(grid: Grid) -> frozenset[Square]:
    return frozenset([enemy.square for enemy in grid.enemies])


def _too_high(meters_a_round: float) -> str:
    return LOW_COVER if meters_a_round < METERS_TO_CLIMB else ""


def _in_rounds(grid: Grid, path: Path | None, meters_a_round: float) -> Route | None:
    if not path or not meters_a_round or not has_room(grid, path[-1][0]):
        return None
    return Route(tuple(_legs(grid, path, meters_a_round)), path[-1][1])


def _legs(grid: Grid, path: Path, meters_a_round: float) -> Iterator[Leg]:
    """A leg ends where one can stop. It always goes at least as far as the first such square."""
    stops = [index for index, (square, _) in enumerate(path) if has_room(grid, square)]
    first, gone = 0, 0.0
    while stops:
        in_reach = [index for index in stops if path[index][1] - gone <= meters_a_round]
        last = in_reach[-1] if in_reach else stops[0]
        yield tuple([square for square, _ in path[first : last + 1]])
        first, gone, stops = last + 1, path[last][1], [index for index in stops if index > last]


def has_room(grid: Grid, square: Square) -> bool:
    terrain = grid.terrain
    return square not in grid.taken and (
        terrain.can_stand(square) or terrain.at(*square) == VEHICLE
    )
