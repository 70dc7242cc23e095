"""When a fight on a map is not worth going on with, and the way out by vehicle (ruling 50)."""

from ctov_tui.fireteam.battlefield import routes
from ctov_tui.fireteam.battlefield.grid import Grid
from ctov_tui.fireteam.casualties import duties
from ctov_tui.fireteam.model.battle_map import turret_square
from ctov_tui.fireteam.model.campaign import Campaign
from ctov_tui.fireteam.model.fight import Goal, Move
from ctov_tui.fireteam.model.soldier import Soldier
from ctov_tui.fireteam.tactics import driving
from ctov_tui.fireteam.tactics.firing_lines import with_the_remembered
from ctov_tui.fireteam.tactics.move_orders import order_move
from ctov_tui.fireteam.transition import Transition
from ctov_tui.kernel.squares import Square

BULLETS_A_DIE = 3.5
TOO_MANY = 10
"""Enemies for each Soldier whom a Med Evac leaves free to fire."""


def is_hopeless(state: Campaign) -> bool:
    """Too few bullets for the enemies that the team knows of, or too few hands."""
    grid = with_the_remembered(Grid(state, known=True))
    # Half of them would do, since the rest may then lose their nerve.
    exchanges = sum([_exchanges_left(grid, each) * each.weapon.damage for each in state.present])
    if exchanges < sum([each.who.left for each in grid.enemies]) / 2:
        return True
    if not state.casualties:
        return False
    busy = {duty.soldier for duty in duties.assigned(state)}
    free = [each for each in state.present if grid.is_armed(each) and each.id not in busy]
    able = sum(not each.bleeding for each in free) + len(grid.allies)
    return len(grid.enemies) >= TOO_MANY * max(1, able)


def _exchanges_left(grid: Grid, soldier: Soldier) -> float:
    cargo = grid.state.vehicle.cargo if grid.is_in_turret(soldier.id) else ()
    refills = sum(piece.item == soldier.refill for piece in (*soldier.gear, *cargo))
    dice = soldier.weapon.dice
    return (soldier.ammo + refills * soldier.refill.bullets) / (dice * BULLETS_A_DIE)


def order_escape(game: Transition) -> bool:
    """Drive off if all are aboard, or get aboard if all can this round. False if neither."""
    grid = Grid(game.state, known=True)
    if grid.board.vehicle is None or not driving.SPEEDS[game.vehicle.condition]:
        return False
    moves, way_out = _boarding(grid, grid.board.vehicle), driving.way_out(grid)
    if moves is None or way_out is None:
        return False
    drivers = driving.drivers(game.state, game.state.present)
    for soldier in game.state.present:
        if soldier.id in moves or game.fight.post(soldier.id).move:
            order_move(game, soldier, moves.get(soldier.id))
    if drivers and not moves:
        driving.order_drive(game, drivers[0], way_out)
    return bool(moves or drivers)


def _boarding(grid: Grid, vehicle: Square) -> dict[str, Move] | None:
    """A move to a seat for each who is on foot. None if one of them cannot make it."""
    seats = set(grid.terrain.vehicle) - grid.taken - {turret_square(vehicle)}
    moves = {}
    for soldier in grid.state.present:
        if grid.is_aboard(soldier.id):
            continue
        start = grid.square_of(soldier.id)
        seat = min(sorted(seats), key=start.distance, default=None)
        route = seat and routes.shortest_route(grid, start, seat, soldier.movement)
        if not seat or not route or len(route.legs) > 1:
            return None
        seats.remove(seat)
        moves[soldier.id] = Move(Goal.SQUARE, round(route.meters), to=seat)
    return moves


def is_escaping(state: Campaign) -> bool:
    """The vehicle has its orders, or everyone who is on foot is making for it."""
    grid = Grid(state, known=True)
    on_foot = [grid.fight.post(id).move for id in grid.soldiers if not grid.is_aboard(id)]
    if not on_foot:
        return bool(grid.board.driver and driving.drivers(state, state.present))
    return all(move and move.to in grid.terrain.vehicle for move in on_foot)
