"""Putting the team, the enemy and allies on their starting squares."""

from collections.abc import Iterable, Sequence

from ctov_tui.fireteam.battlefield.grid import Grid
from ctov_tui.fireteam.maps.paths import nearest_free
from ctov_tui.fireteam.maps.terrain import VEHICLE, Terrain
from ctov_tui.fireteam.model.battle_map import BattleMap, turret_square
from ctov_tui.fireteam.model.board import Board, Figure
from ctov_tui.fireteam.model.enums import Condition, Mos
from ctov_tui.fireteam.model.fight import Enemy
from ctov_tui.fireteam.model.scenes import AllyGroup
from ctov_tui.fireteam.transition import Transition
from ctov_tui.kernel.records import evolve
from ctov_tui.kernel.refusal import Refusal
from ctov_tui.kernel.squares import Square

DAMAGED_AT, BREAKS_AT = 6, 12
"""The vehicle's Damage."""
_DAMAGE_SO_FAR = {
    Condition.SOUND: 0,
    Condition.DAMAGED: DAMAGED_AT,
    Condition.BROKEN_DOWN: BREAKS_AT,
}


def lay_out(game: Transition, battle_map: BattleMap) -> None:
    """Begin a fight on this map, with the team on it."""
    vehicle = game.vehicle
    corner = battle_map.vehicle if vehicle.near else None
    game.board = Board(battle_map, vehicle=corner, vehicle_damage=_DAMAGE_SO_FAR[vehicle.condition])
    gunner = next((each for each in game.state.present if each.mos is Mos.GUNNER), None)
    if gunner and corner and turret_square(corner) in battle_map.team:
        put_soldier_at(game, gunner.id, turret_square(corner))
    place_newcomers(game)


def place_newcomers(game: Transition) -> None:
    for soldier in game.state.present:
        if soldier.id not in game.board.soldiers:
            grid = Grid(game.state)
            west = Square(0, grid.terrain.height // 2)
            taken = _taken(grid)
            square = free_square(grid.terrain, grid.board.map.team or (west,), taken, aboard=True)
            put_soldier_at(game, soldier.id, square)


def put_soldier_at(game: Transition, id: str, square: Square) -> None:
    """Inside the vehicle they are out of the line of fire, unless it is the turret or a wreck."""
    before = Grid(game.state)
    was_aboard = id in before.board.soldiers and before.is_aboard(id)
    game.board = evolve(game.board, soldiers={**game.board.soldiers, id: square})
    grid = Grid(game.state)
    if was_aboard or grid.is_aboard(id):
        wrecked = game.vehicle.condition is Condition.BROKEN_DOWN
        inside = grid.is_aboard(id) and not grid.is_in_turret(id) and not wrecked
        game.put_post(id, evolve(game.fight.post(id), sheltered=inside))


def place_enemies(game: Transition, members: Iterable[Enemy], entry: str) -> None:
    """Call it before they join the fight. `entry` is their group's on the Hub, if it has one."""
    grid = Grid(game.state)
    placements, taken = grid.board.map.enemies, _taken(grid)
    own = [square for each in placements if entry and each.group == entry for square in each.at]
    for_any = [square for each in placements if not each.group for square in each.at]
    others = [square for each in placements for square in each.at]
    east = Square(grid.terrain.width - 1, grid.terrain.height // 2)
    for enemy in members:
        square = free_square(grid.terrain, own or for_any or others or [east], taken)
        taken.add(square)
        game.put_figure(enemy.id, Figure(square, entry=entry))


def place_allies(game: Transition, group: AllyGroup) -> list[Enemy]:
    grid = Grid(game.state)
    wanted, taken = grid.board.map.allies or tuple(grid.soldiers.values()), _taken(grid)
    joined = []
    for _ in range(group.count):
        number = len(game.fight.allies) + 1
        name = f"{group.name} ({number})"
        ally = Enemy(f"a{number}", name, "allies", group.name, group.toughness, 0, 1)
        square = free_square(grid.terrain, wanted or (Square(0, 0),), taken)
        taken.add(square)
        game.put_figure(ally.id, Figure(square, str(number), seen=True))
        game.fight = evolve(game.fight, allies=(*game.fight.allies, ally))
        joined.append(ally)
    return joined


def _taken(grid: Grid) -> set[Square]:
    unplaced = {grid.square_of(id) for id in grid.soldiers if id not in grid.board.soldiers}
    placed = {grid.square_of(id) for id in grid.soldiers if id in grid.board.soldiers}
    return (grid.taken - unplaced) | placed


def free_square(
    terrain: Terrain, wanted: Sequence[Square], taken: set[Square], *, aboard: bool = False
) -> Square:
    """The first that is free or, if none is, the nearest to the first."""
    for square in wanted:
        has_room = terrain.can_stand(square) or (aboard and terrain.at(*square) == VEHICLE)
        if has_room and square not in taken:
            return square
    if square_nearby := nearest_free(terrain, wanted[0], taken):
        return square_nearby
    free = [each for each in terrain.squares() if terrain.can_stand(each) and each not in taken]
    if not free:
        raise Refusal("The map has no room for so many.")
    return min(free, key=wanted[0].distance)
