"""Carrying out a Soldier's move on a map."""

from ctov_tui.fireteam.battlefield import routes
from ctov_tui.fireteam.battlefield.deployment import free_square, put_soldier_at
from ctov_tui.fireteam.battlefield.grid import Grid
from ctov_tui.fireteam.battlefield.routes import Leg
from ctov_tui.fireteam.battlefield.sighting import look, open_doors
from ctov_tui.fireteam.events.battle_map import MovedOnTheMap, WayBlocked
from ctov_tui.fireteam.journal.keeping import note_help
from ctov_tui.fireteam.maps.paths import cover_within
from ctov_tui.fireteam.maps.terrain import VEHICLE
from ctov_tui.fireteam.model.fight import Move
from ctov_tui.fireteam.model.soldier import Soldier
from ctov_tui.fireteam.transition import Transition
from ctov_tui.kernel.records import evolve
from ctov_tui.kernel.squares import Square


def next_leg(game: Transition, soldier: Soldier, move: Move) -> Leg:
    """Planned on what the team knows, and cut short by any enemy that it did not know of."""
    known, grid = Grid(game.state, known=True), Grid(game.state)
    if move.dragging and not can_drag(grid, soldier.id, move.dragging):
        return ()
    route = routes.route_of(known, soldier, move)
    leg = list(route.legs[0]) if route else []
    unknown = [index for index, square in enumerate(leg) if square in grid.taken - known.taken]
    leg = leg[: unknown[0]] if unknown else leg
    while leg and not routes.has_room(grid, leg[-1]):
        leg.pop()
    return tuple(leg)


def can_drag(grid: Grid, soldier: str, casualty: str) -> bool:
    beside = grid.square_of(soldier).touches(grid.square_of(casualty))
    return beside and grid.state.soldier(casualty).bleeding


def dash(game: Transition, soldier: Soldier, move: Move) -> None:
    leg = next_leg(game, soldier, move)
    if not leg:
        game.put_post(soldier.id, evolve(game.fight.post(soldier.id), move=None))
        game.emit(WayBlocked(soldier))
        look(game)
        return
    walk(game, soldier, leg, move.dragging)
    rest = routes.route_of(Grid(game.state, known=True), soldier, move)
    going_on = evolve(move, meters=round(rest.meters), begun=True) if rest else None
    game.put_post(soldier.id, evolve(game.fight.post(soldier.id), move=going_on))


def walk(game: Transition, soldier: Soldier, leg: Leg, dragging: str = "") -> None:
    """A casualty who is dragged ends on the leg's last square, with their Buddy beside them."""
    start, end = Grid(game.state).square_of(dragging or soldier.id), leg[-1]
    open_doors(game, leg)
    put_soldier_at(game, dragging or soldier.id, end)
    if dragging:
        put_soldier_at(game, soldier.id, _beside(Grid(game.state), soldier.id, (start, *leg)))
    grid = Grid(game.state, known=True)
    game.emit(
        MovedOnTheMap(
            soldier,
            round(start.distance(end)),
            start.direction(end),
            game.soldier(dragging) if dragging else None,
            aboard=grid.terrain.at(*end) == VEHICLE,
            in_the_open=bool(grid.with_a_clear_shot_at(end)),
        )
    )
    if dragging:
        note_help(game, soldier.id, dragging, "dragged {} to safety")
    look(game, leg)


def _beside(grid: Grid, soldier: str, way: Leg) -> Square:
    """Next to the end of the way: in cover if there is any, and otherwise back along it."""
    taken, known = grid.taken - {grid.square_of(soldier)}, Grid(grid.state, known=True)
    nearby = [way[-2], *(square for square, _ in grid.terrain.steps(way[-1]))]
    nearby.sort(key=lambda square: len(known.with_a_clear_shot_at(square)))
    return free_square(grid.terrain, nearby, taken, aboard=True)


def nearest_cover(grid: Grid, soldier: Soldier) -> Leg:
    """The way to the best cover within one move. Empty if none is better than where they are."""
    start = grid.square_of(soldier.id)
    fewest = len(grid.with_a_clear_shot_at(start))
    if not fewest or not soldier.movement:
        return ()
    move = grid.fight.post(soldier.id).move
    # Someone who is on their way somewhere should not be sent back to where they set out from.
    goal = move.to if move and not move.dragging else None
    ground, ranked = grid.ground, []
    watched = ground.seen_from_any([each.square for each in grid.enemies])
    open_to = [ground.open_to(e.square) & ground.within(e.square, e.reach) for e in grid.enemies]
    for square, meters in cover_within(grid.terrain, start, soldier.movement):
        bit = grid.sight.bit(square)
        shots = len([each for each in open_to if each & bit])
        if shots < fewest and square not in grid.taken:
            far = square.distance(goal) if goal else meters
            ranked.append((shots, not watched & bit, far, square))
    for *_, square in sorted(ranked):
        route = routes.shortest_route(grid, start, square, soldier.movement)
        if route and len(route.legs) == 1:
            return route.legs[0]
    return ()
