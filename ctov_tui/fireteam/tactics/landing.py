"""A Med Evac on a map: reaching the casualty, and the landing zone (rulings 28 and 51)."""

from collections.abc import Iterable
from math import inf

from ctov_tui.fireteam.battlefield import routes
from ctov_tui.fireteam.battlefield.grid import Grid
from ctov_tui.fireteam.casualties.duties import Duty, far_from_the_helicopter
from ctov_tui.fireteam.maps.paths import Paths, nearest_free, on_foot
from ctov_tui.fireteam.maps.terrain import Terrain
from ctov_tui.fireteam.model.battle_map import LOW_COVER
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
    """It is kept for as long as there is a casualty, and the ground stays clear."""
    casualties, landing = game.state.casualties, game.board.landing
    if casualties:
        grid = Grid(game.state, known=True)
        if landing is None or not _will_do(grid.terrain, landing):
            landing = _best_zone(grid, grid.square_of(casualties[0].id))
    else:
        landing = None
    if landing != game.board.landing:
        game.board = evolve(game.board, landing=landing)


def _will_do(terrain: Terrain, landing: Square) -> bool:
    return terrain.fits_helicopter(landing) or _is_a_way_off(terrain, landing)


def _is_a_way_off(terrain: Terrain, square: Square) -> bool:
    on_the_edge = square.x in (0, terrain.width - 1) or square.y in (0, terrain.height - 1)
    return on_the_edge and terrain.can_stand(square)


def _best_zone(grid: Grid, start: Square) -> Square:
    """With no open ground to be got to, the helicopter sets down just beyond the nearest edge."""
    terrain, drawn = grid.terrain, grid.board.map.landing
    if drawn and terrain.fits_helicopter(drawn):
        return drawn
    # A casualty is dragged too slowly to be got over low cover.
    meters = dict(Paths(start, on_foot(terrain, start, avoiding=LOW_COVER)).within(inf))
    zones = [each for each in terrain.landing_zones if each in meters]
    zones = zones or [each for each in meters if _is_a_way_off(terrain, each)] or [start]
    return min(zones, key=lambda at: meters[at] + _EACH_WATCHER * len(grid.in_sight_of(at)))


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
