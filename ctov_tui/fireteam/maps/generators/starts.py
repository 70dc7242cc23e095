"""Choosing where everyone starts on a generated map, and judging whether it makes a good fight."""

from collections.abc import Callable, Iterable, Sequence

from attrs import evolve

from ctov_tui.fireteam.maps.errors import map_problems
from ctov_tui.fireteam.maps.ground import Ground, ground_of
from ctov_tui.fireteam.maps.paths import Paths, on_foot
from ctov_tui.fireteam.maps.terrain import Terrain, terrain_of
from ctov_tui.fireteam.model.battle_map import (
    DOOR,
    LOW_COVER,
    VEHICLE_LENGTH,
    BattleMap,
    Placement,
    vehicle_squares,
)
from ctov_tui.kernel.squares import Square

TEAM, ENEMIES, REINFORCEMENTS = 4, 8, 3
NEAREST, FARTHEST = 14, 24
"""Meters between any Soldier and any enemy."""
NEAREST_FLANK, FARTHEST_FLANK = 8, 14
MOST_OPEN_SQUARES = 2
"""On the way to the flank. More would make the move a High risk (ruling 45)."""
_USUAL_ENEMIES = 4
_DETOUR = 3
"""Meters worth walking to keep off one open square."""


def with_starts(bare: BattleMap, team_x: int) -> BattleMap | None:
    """None if the ground would make a poor fight."""
    ground = ground_of(bare.grid)
    parked = vehicle_squares(bare.vehicle) if bare.vehicle else ()
    team = _team(ground, team_x, parked)
    if len(team) < TEAM:
        return None
    enemies = _enemies(ground, team)
    if len(enemies) < ENEMIES or not _face_each_other(ground, team, enemies):
        return None
    reserve = _reserve(ground, team, enemies)
    if len(reserve) < REINFORCEMENTS:
        return None
    # The first square is the one most used, so it must be one that rewards a flank.
    first = _open_to_a_flank(ground, team, enemies[:_USUAL_ENEMIES])
    if first is None:
        return None
    if bare.vehicle and not drives_through(terrain_of(bare.grid), bare.vehicle):
        return None
    in_order = (first, *(each for each in enemies if each != first))
    placed = evolve(bare, team=team, enemies=(Placement(at=in_order), Placement(at=reserve)))
    return None if map_problems(placed) else placed


def _spread(
    squares: Iterable[Square], number: int, worth: Callable[[Square], float]
) -> tuple[Square, ...]:
    """The best so many, best first. One that touches a square already chosen counts for less."""
    left = {square: worth(square) for square in sorted(squares)}
    chosen: list[Square] = []
    while left and len(chosen) < number:
        chosen.append(max(left, key=left.__getitem__))
        del left[chosen[-1]]
        left = {each: value - 3 * each.touches(chosen[-1]) for each, value in left.items()}
    return tuple(chosen)


def _team(ground: Ground, team_x: int, parked: Sequence[Square]) -> tuple[Square, ...]:
    ahead = [Square(team_x + NEAREST + 1, y) for y in range(1, ground.terrain.height, 3)]
    sheltered = (
        square
        for square in ground.terrain.cover
        if team_x - 2 <= square.x <= team_x and square not in parked
        if ground.terrain.at(*square) != DOOR
        if all(ground.has_cover(square, each) for each in ahead)
    )
    return _spread(sheltered, TEAM, lambda square: square.x + _seen_by(ground, ahead, square))


def _seen_by(ground: Ground, viewers: Iterable[Square], square: Square) -> int:
    return sum(ground.sight.sees(each, square) for each in viewers)


def _enemies(ground: Ground, team: Sequence[Square]) -> tuple[Square, ...]:
    sheltered = (
        square
        for square in ground.terrain.cover
        if ground.terrain.at(*square) != DOOR
        if all(NEAREST <= square.distance(each) <= FARTHEST for each in team)
        if all(ground.has_cover(square, each) for each in team)
    )

    def worth(square: Square) -> int:
        return 3 * _seen_by(ground, team, square) + 2 * _behind_low_cover(ground, square) - square.x

    return _spread(sheltered, ENEMIES, worth)


def _behind_low_cover(ground: Ground, square: Square) -> bool:
    return ground.terrain.at(square.x - 1, square.y) == LOW_COVER


def _face_each_other(ground: Ground, team: Sequence[Square], enemies: Sequence[Square]) -> bool:
    usual = enemies[:_USUAL_ENEMIES]
    return (
        all(_seen_by(ground, team, each) >= 2 for each in usual)
        and sum(_seen_by(ground, team, each) > 0 for each in enemies) >= ENEMIES - 2
        and all(_seen_by(ground, usual, each) for each in team)
        and all(ground.has_cover(each, enemy) for each in team for enemy in usual)
    )


def _open_to_a_flank(
    ground: Ground, team: Sequence[Square], enemies: Sequence[Square]
) -> Square | None:
    """The first enemy who has no cover from some square that a Soldier can creep to."""
    watched = 0
    for enemy in enemies:
        watched |= ground.open_to(enemy)
    in_the_open = set(ground.sight.squares(watched))
    ways = [
        Paths(start, on_foot(ground.terrain, start), lambda s: _DETOUR * (s in in_the_open))
        for start in (min(team, key=lambda each: each.y), max(team, key=lambda each: each.y))
    ]

    def creeps_to(square: Square) -> bool:
        return any(
            path[-1][1] <= FARTHEST_FLANK
            and sum(step in in_the_open for step, _ in path) <= MOST_OPEN_SQUARES
            for paths in ways
            if (path := paths.to(square))
        )

    for enemy in enemies:
        for square in ground.sight.squares(ground.sight.seen_from(enemy)):
            if (
                not ground.has_cover(enemy, square)
                and NEAREST_FLANK <= min(map(square.distance, team)) <= FARTHEST_FLANK
                and ground.terrain.can_stand(square)
                and creeps_to(square)
            ):
                return enemy
    return None


def _reserve(
    ground: Ground, team: Sequence[Square], enemies: Sequence[Square]
) -> tuple[Square, ...]:
    """Behind the whole of the enemy's position, and near enough to join in."""
    back = max(each.x for each in enemies) + 3
    sheltered = (
        square
        for square in ground.terrain.cover
        if square.x >= back and _behind_low_cover(ground, square)
        if all(ground.has_cover(square, each) for each in team)
    )
    middle = Square(back + 2, ground.terrain.height // 2)
    return _spread(sheltered, REINFORCEMENTS, lambda square: -square.distance(middle))


def drives_through(terrain: Terrain, vehicle: Square) -> bool:
    """Whether the vehicle can get to the east edge."""
    reached, waiting = {vehicle}, [vehicle]
    while waiting:
        x, y = waiting.pop()
        if x + VEHICLE_LENGTH == terrain.width:
            return True
        for corner in (Square(x, y - 1), Square(x, y + 1), Square(x + 1, y)):
            if corner not in reached and terrain.fits_vehicle(corner):
                reached.add(corner)
                waiting.append(corner)
    return False
