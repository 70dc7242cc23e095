"""A Med Evac on a map: reaching the casualty, and the landing zone (rulings 28 and 51)."""

from collections.abc import Iterable

from ctov_tui.fireteam.battlefield import routes
from ctov_tui.fireteam.battlefield.grid import Grid
from ctov_tui.fireteam.casualties.duties import Duty, far_from_the_helicopter
from ctov_tui.fireteam.maps.paths import nearest_free
from ctov_tui.fireteam.model.evacuation import DutyKind
from ctov_tui.fireteam.model.fight import Goal, Move
from ctov_tui.fireteam.tactics.move_orders import beside
from ctov_tui.fireteam.tactics.outlook import planned_squares
from ctov_tui.fireteam.transition import Transition
from ctov_tui.kernel.records import evolve
from ctov_tui.kernel.squares import Square

_EACH_WATCHER = 2
"""Meters further that a landing zone is worth going, to be out of one enemy's sight."""


def choose_landing_zone(game: Transition) -> None:
    """With no open ground on the map, the helicopter sets down just beyond the nearest edge."""
    casualties = game.state.casualties
    if bool(casualties) == (game.board.landing is not None):
        return
    if not casualties:
        game.board = evolve(game.board, landing=None)
        return
    grid = Grid(game.state, known=True)
    terrain, start = grid.terrain, grid.square_of(casualties[0].id)
    last = Square(terrain.width - 1, terrain.height - 1)
    edges = [
        square
        for square in terrain.squares()
        if (square.x in (0, last.x) or square.y in (0, last.y)) and terrain.can_stand(square)
    ]
    zones = terrain.landing_zones or edges or [start]
    best = min(zones, key=lambda at: start.distance(at) + _EACH_WATCHER * len(grid.in_sight_of(at)))
    game.board = evolve(game.board, landing=grid.board.map.landing or best)


def send_on_errands(game: Transition, assigned: Iterable[Duty]) -> None:
    """Whoever gives First Aid or carries goes to the casualty, unless they have other orders."""
    for duty in assigned:
        grid = Grid(game.state, known=True)
        if duty.soldier not in grid.soldiers or game.fight.post(duty.soldier).move:
            continue
        soldier = game.soldier(duty.soldier)
        move = _errand(grid, duty) if soldier.movement else None
        if move and (route := routes.route_of(grid, soldier, move)):
            move = evolve(move, meters=round(route.meters))
            game.put_post(soldier.id, evolve(game.fight.post(soldier.id), move=move))


def _errand(grid: Grid, duty: Duty) -> Move | None:
    start, taken = grid.square_of(duty.soldier), grid.taken | set(planned_squares(grid).values())
    casualty = duty.casualty if duty.job is DutyKind.FIRST_AID else ""
    if duty.job is DutyKind.CARRY:
        casualty = next((each.id for each in far_from_the_helicopter(grid.state)), "")
    if not casualty:
        return None
    square = grid.square_of(casualty)
    if not start.touches(square) and not (
        grid.is_aboard(casualty) and grid.is_aboard(duty.soldier)
    ):
        to = beside(grid, square, start, taken)
        return Move(Goal.SQUARE, 0, to=to) if to else None
    if duty.job is DutyKind.CARRY and grid.board.landing:
        to = nearest_free(grid.terrain, grid.board.landing, taken)
        return Move(Goal.SQUARE, 0, to=to, dragging=casualty) if to else None
    return None
