"""Putting the team, the enemy and allies on their starting squares."""

from collections.abc import Iterable, Sequence

from ctov_tui.fireteam.battlefield.grid import Grid
from ctov_tui.fireteam.maps.paths import nearest_free
from ctov_tui.fireteam.maps.terrain import VEHICLE, Terrain
from ctov_tui.fireteam.model.battle_map import BattleMap, turret_square
from ctov_tui.fireteam.model.board import Board, Figure
from ctov_tui.fireteam.model.campaign import Campaign
from ctov_tui.fireteam.model.enums import VehicleState
from ctov_tui.fireteam.model.fight import Enemy
from ctov_tui.fireteam.model.scenes import AllyGroup
from ctov_tui.fireteam.transition import Transition
from ctov_tui.kernel.records import evolve
from ctov_tui.kernel.refusal import Refusal
from ctov_tui.kernel.squares import Square

DAMAGED_AT, BREAKS_AT = 6, 12
"""The vehicle's Damage."""
_DAMAGE_SO_FAR = {
    VehicleState.SOUND: 0,
    VehicleState.DAMAGED: DAMAGED_AT,
    VehicleState.BROKEN_DOWN: BREAKS_AT,
}


def lay_out(game: Transition, battle_map: BattleMap) -> None:
    """Begin a fight on this map, with the team on it."""
    vehicle = game.vehicle
    corner = battle_map.vehicle if vehicle.near else None
    game.board = Board(battle_map, vehicle=corner, vehicle_damage=_DAMAGE_SO_FAR[vehicle.condition])
    gunner = next((each for each in game.state.present if each.weapon.machine_gun), None)
    if gunner and corner and turret_square(corner) in battle_map.team:
        put_soldier_at(game, gunner.id, turret_square(corner))
    place_team(game)


def team_starts(battle_map: BattleMap) -> Sequence[Square]:
    return battle_map.team or (Square(0, len(battle_map.rows) // 2),)


def team_has_changed(state: Campaign) -> bool:
    """Somebody has joined or left since the team was last put on the map."""
    board = state.fight.board if state.fight else None
    return board is not None and board.soldiers.keys() != {each.id for each in state.present}


def place_team(game: Transition) -> None:
    """Those who have left give up their squares, and those who have joined get one."""
    board, present = game.board, Grid(game.state).soldiers
    gone = {id: square for id, square in board.soldiers.items() if id not in present}
    game.board = evolve(board, soldiers=present, vacated=board.vacated | gone)
    for soldier in game.state.present:
        if soldier.id not in present:
            grid, before = Grid(game.state), board.vacated.get(soldier.id)
            wanted = [before] if before else team_starts(board.map)
            square = free_square(grid.terrain, wanted, grid.taken, aboard=True)
            put_soldier_at(game, soldier.id, square)


def put_soldier_at(game: Transition, id: str, square: Square) -> None:
    game.board = evolve(game.board, soldiers={**game.board.soldiers, id: square})
    shelter_riders(game)


def shelter_riders(game: Transition) -> None:
    """Inside the vehicle one is out of the line of fire, unless it is the turret or a wreck."""
    if game.board.vehicle is None:
        return
    grid, wrecked = Grid(game.state), game.vehicle.condition is VehicleState.BROKEN_DOWN
    for id in grid.soldiers:
        inside = grid.is_aboard(id) and not grid.is_in_turret(id) and not wrecked
        if inside != game.fight.post(id).sheltered:
            game.put_post(id, evolve(game.fight.post(id), sheltered=inside))


def place_enemies(game: Transition, members: Iterable[Enemy], entry: str) -> None:
    """Call it before they join the fight. `entry` is their group's on the Hub, if it has one."""
    grid = Grid(game.state)
    placements, taken = grid.board.map.enemies, set(grid.taken)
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
    wanted, taken = grid.board.map.allies or tuple(grid.soldiers.values()), set(grid.taken)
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
