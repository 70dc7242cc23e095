"""Ordering a move on a map, with all that it would lead to said first (rulings 45 and 51)."""

from collections.abc import Iterator
from functools import partial

from ctov_tui.fireteam.battlefield import routes
from ctov_tui.fireteam.battlefield.grid import Grid, Placed
from ctov_tui.fireteam.battlefield.grid_moves import can_drag
from ctov_tui.fireteam.battlefield.routes import Route
from ctov_tui.fireteam.checks.best_pool import best_pool
from ctov_tui.fireteam.checks.pool import pool_odds
from ctov_tui.fireteam.combat.movement import move_check
from ctov_tui.fireteam.events.battle_map import OrderGiven, named
from ctov_tui.fireteam.maps.paths import nearest_free
from ctov_tui.fireteam.maps.terrain import VEHICLE
from ctov_tui.fireteam.model.battle_map import (
    BRUSH,
    DOOR,
    LOW_COVER,
    TERRAIN_NAMES,
    WATER,
    turret_square,
)
from ctov_tui.fireteam.model.campaign import Campaign, names
from ctov_tui.fireteam.model.enums import VehicleState
from ctov_tui.fireteam.model.fight import Goal, Move
from ctov_tui.fireteam.model.soldier import Soldier
from ctov_tui.fireteam.tactics.covering_fire import pinned_by_orders
from ctov_tui.fireteam.tactics.order_book import mark_ordered, unordered_first
from ctov_tui.fireteam.tactics.outlook import (
    Appraiser,
    last_seen_squares,
    outlook,
    planned_squares,
)
from ctov_tui.fireteam.tactics.smoke import after_the_throws
from ctov_tui.fireteam.tactics.square_field import ask_square, bearing
from ctov_tui.fireteam.transition import Effect, Transition
from ctov_tui.kernel.forms import Questions
from ctov_tui.kernel.records import evolve
from ctov_tui.kernel.squares import Square
from ctov_tui.kernel.words import count, listing, percent

MOST_NAMED = 8
ROUNDS_AHEAD = 3
"""How far away a named destination may be."""
_A_ROUND_OF_WALKING = 0.7
"""What it counts against a destination."""
_OBSTACLES = {LOW_COVER: "climbs low cover", DOOR: "opens a door", WATER: "wades"}


def ask_move(state: Campaign, movers: list[Soldier], questions: Questions) -> Effect:
    who = questions.pick("who", "Who", names(movers), unordered_first(state, movers), leads=True)
    grid, soldier = Grid(after_the_throws(state), known=True), state.soldier(who)
    here = grid.square_of(who)
    destinations = {**_destinations(grid, soldier, ""), here: "stay put"}
    square = ask_square(questions, "Where", grid.terrain, destinations)
    if square == here:
        for line in (f"{soldier.name} stays put.", *_there(grid, who, here)):
            questions.note(line)
        return partial(order_move, soldier=soldier, move=None)
    return _previewed(grid, soldier, Move(Goal.SQUARE, 0, to=square), questions)


def draggable(state: Campaign, movers: list[Soldier]) -> dict[str, tuple[Soldier, Soldier]]:
    """Each Buddy who is beside a casualty, with that casualty."""
    grid = Grid(state, known=True)
    return {
        f"{buddy.id} {casualty.id}": (buddy, casualty)
        for casualty in state.casualties
        for buddy in movers
        if can_drag(grid, buddy.id, casualty.id)
    }


def ask_drag(state: Campaign, movers: list[Soldier], questions: Questions) -> Effect:
    pairs = draggable(state, movers)
    labels = {id: f"{buddy.name} drags {casualty.name}" for id, (buddy, casualty) in pairs.items()}
    buddy, casualty = pairs[questions.pick("who", "Who", labels, leads=True)]
    grid = Grid(after_the_throws(state), known=True)
    here = grid.square_of(casualty.id)
    destinations = {**_destinations(grid, buddy, casualty.id), here: "nowhere"}
    square = ask_square(questions, "Where to", grid.terrain, destinations)
    if square == here:
        questions.note(f"{buddy.name} stays put.")
        return partial(order_move, soldier=buddy, move=None)
    return _previewed(grid, buddy, Move(Goal.SQUARE, 0, to=square, dragging=casualty.id), questions)


def order_move(game: Transition, soldier: Soldier, move: Move | None) -> None:
    """A target that was chosen for the old square is dropped."""
    post = game.fight.post(soldier.id)
    game.put_post(soldier.id, evolve(post, move=move, chosen="" if move else post.chosen))
    mark_ordered(game, soldier.id)
    order = "stay put"
    if move and move.to:
        start = Grid(game.state).square_of(move.dragging or soldier.id)
        verb = f"drag {game.soldier(move.dragging).name}" if move.dragging else "move"
        order = f"{verb} {bearing(start, move.to, move.meters)}"
    game.emit(OrderGiven(soldier, order))


def _previewed(grid: Grid, soldier: Soldier, move: Move, questions: Questions) -> Effect:
    assert move.to is not None
    who = move.dragging or soldier.id
    route = routes.route_of(grid, soldier, move)
    rivals = [id for id, at in planned_squares(grid).items() if at == move.to and id != who]
    if route is None or rivals:
        questions.problem(_why_not(grid, move.to, rivals))
    else:
        questions.mark(route.squares)
        way, danger = _the_way(grid, route), _the_danger(grid, soldier, route)
        for line in (way + _halfway(grid, route), *danger, *_there(grid, who, move.to)):
            questions.note(line)
        move = evolve(move, meters=round(route.meters))
    return partial(order_move, soldier=soldier, move=move)


def _why_not(grid: Grid, square: Square, rivals: list[str]) -> str:
    if square in grid.taken:
        return "Somebody is there."
    if rivals:
        return f"{grid.state.soldier(rivals[0]).name} is going there."
    if not routes.has_room(grid, square):
        return f"Nobody can stop on {TERRAIN_NAMES[grid.terrain.at(*square)]}."
    return "There is no way there."


def _the_way(grid: Grid, route: Route) -> str:
    crossed = {grid.terrain.at(*square) for square in route.squares}
    parts = [f"{route.meters:g} m", count(len(route.legs), "round")]
    parts += [words for terrain, words in _OBSTACLES.items() if terrain in crossed]
    return f"{', '.join(parts)}."


def _halfway(grid: Grid, route: Route) -> str:
    """A move of several rounds stops for this round's exchanges wherever it has got to."""
    clear_shots = grid.with_a_clear_shot_at(route.legs[0][-1]) if len(route.legs) > 1 else []
    return f" Stops this round with NO COVER from {_names(clear_shots)}." if clear_shots else ""


def _the_danger(grid: Grid, soldier: Soldier, route: Route) -> tuple[str, str]:
    """Who would fire on the way, and the first check that it would take."""
    dangers = [routes.danger(grid, leg) for leg in route.legs]
    risky = [each for each in dangers if each.risk]
    if not risky:
        return "No enemy that you see has a clear shot on the way.", "No check."
    first = risky[0]
    assert first.risk is not None
    starts_in_smoke = first is dangers[0] and grid.is_screened(grid.square_of(soldier.id))
    setup = move_check(grid.state, soldier, first.risk, screened=first.screened or starts_in_smoke)
    pool = best_pool(grid.state, setup, grid.state.volunteers)
    free = pool_odds(grid.state, setup, pool).free if pool else 0.0
    check = f"Heroics: {percent(free)} with nothing to pay, at {setup.risk.label} risk"
    if first is not dangers[0]:
        check += ", in a later round"
    elif {each.who.id for each in first.watchers} <= pinned_by_orders(grid):
        check += ", unless the covering fire works"
    more = f" {count(len(risky), 'check')} in all." if len(risky) > 1 else ""
    return f"Crosses {first.in_the_open} m in sight of {_names(first.watchers)}.", f"{check}.{more}"


def _there(grid: Grid, soldier: str, square: Square) -> Iterator[str]:
    if _shelters(grid, square):
        yield "There: inside the vehicle, out of the line of fire, and unable to shoot."
        return
    view = outlook(grid, soldier, square)
    facts = [f"NO COVER from {_names(view.open_to)}"] if view.open_to else []
    if view.covered_from:
        facts.append(f"cover from {_names(view.covered_from)}")
    yield f"There: {'; '.join(facts) or 'no enemy in sight, so no shot either way'}."
    if view.flanks and not grid.state.soldier(soldier).bleeding:
        yield f"Flanks {_names(view.flanks)}."


def _names(enemies: list[Placed]) -> str:
    return named([each.who for each in enemies])


def _is_turret(grid: Grid, square: Square) -> bool:
    return grid.board.vehicle is not None and square == turret_square(grid.board.vehicle)


def _shelters(grid: Grid, square: Square) -> bool:
    inside = grid.terrain.at(*square) == VEHICLE and not _is_turret(grid, square)
    return inside and grid.state.vehicle.condition is not VehicleState.BROKEN_DOWN


def _destinations(grid: Grid, soldier: Soldier, dragging: str) -> dict[Square, str]:
    """The useful squares, the best first."""
    who = grid.state.soldier(dragging) if dragging else soldier
    start, pace = grid.square_of(who.id), routes.pace(soldier, dragging)
    places = {square: _place_name(grid, who, square) for square in _best_cover(grid, who, pace)}
    places |= dict(_landmarks(grid, who))
    found = {}
    for square, place in places.items():
        if route := routes.find_route(grid, start, square, pace):
            facts = [place, bearing(start, square, route.meters), *_in_brief(grid, who, square)]
            found[square] = ", ".join(facts)
    return found


def _in_brief(grid: Grid, soldier: Soldier, square: Square) -> Iterator[str]:
    if _shelters(grid, square):
        return
    view = outlook(grid, soldier.id, square)
    if view.flanks and not soldier.bleeding:
        yield f"flanks {_names(view.flanks)}"
    if view.open_to:
        yield f"open to {_names(view.open_to)}"
    elif not view.covered_from:
        yield "no enemy in sight"


def _best_cover(grid: Grid, soldier: Soldier, pace: float) -> list[Square]:
    """Of squares that touch and are worth the same, only the nearest."""
    appraiser = Appraiser(grid, soldier, planned_squares(grid))
    ranked = sorted(
        appraiser.candidates(pace * ROUNDS_AHEAD),
        key=lambda each: (_A_ROUND_OF_WALKING * -(-each[1] // pace) - each[0], each[1:]),
    )
    start = grid.square_of(soldier.id)
    kept = [(appraiser.worth(start), start)]
    for worth, _, square in ranked:
        if not any(square.distance(other) < 3 and worth < better + 0.5 for better, other in kept):
            kept.append((worth, square))
    return [square for _, square in kept[1 : MOST_NAMED + 1]]


def _place_name(grid: Grid, soldier: Soldier, square: Square) -> str:
    if _is_turret(grid, square):
        return "the turret"
    if square not in grid.terrain.cover:
        # Only aid makes a square with no cover worth going to.
        squares = planned_squares(grid)
        buddies = [each for each in grid.state.present if each.id != soldier.id]
        return f"beside {min(buddies, key=lambda each: square.distance(squares[each.id])).name}"
    sides = [grid.terrain.at(square.x + x, square.y + y) for x, y in grid.terrain.cover[square]]
    nouns = {LOW_COVER: "low cover", VEHICLE: "beside the vehicle"}
    noun = next((nouns[side] for side in sides if side in nouns), "the end of a wall")
    return listing([noun, "brush"]) if grid.terrain.at(*square) == BRUSH else noun


def _landmarks(grid: Grid, soldier: Soldier) -> Iterator[tuple[Square, str]]:
    start, taken = grid.square_of(soldier.id), grid.taken | set(planned_squares(grid).values())
    for buddy in grid.state.present:
        square = grid.square_of(buddy.id)
        needs_aid = (buddy.bleeding or buddy.damage) and not start.touches(square)
        if needs_aid and not soldier.bleeding and (free := beside(grid, square, start, taken)):
            yield free, f"beside {buddy.name}"
    seats = [square for square in grid.terrain.vehicle if square not in taken]
    if seats and not grid.is_aboard(soldier.id):
        yield min(seats, key=lambda s: (_is_turret(grid, s), start.distance(s))), "in the vehicle"
    yield from ((square, "the turret") for square in seats if _is_turret(grid, square))
    far_off = [(grid.board.landing, "the landing zone")]
    far_off += [(at, "where an enemy was last seen") for at in last_seen_squares(grid)[:2]]
    for spot, name in far_off:
        if spot and (free := nearest_free(grid.terrain, spot, taken)):
            yield free, name


def beside(grid: Grid, square: Square, start: Square, taken: set[Square]) -> Square | None:
    """The free square next to `square` that has the best cover, and is nearest to `start`."""
    free = [
        each
        for each, _ in grid.terrain.steps(square)
        if each not in taken and routes.has_room(grid, each)
    ]
    return min(
        free, key=lambda s: (len(grid.with_a_clear_shot_at(s)), start.distance(s)), default=None
    )
