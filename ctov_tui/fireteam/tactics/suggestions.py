"""The advisor's orders for a round on a map. It works from what the team knows, and no more.

Each Soldier takes the square that is worth most once the danger of getting there is counted. The
plan is then tried again under covering fire, and under smoke, to see whether either pays.
"""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from ctov_tui.fireteam.battlefield import routes
from ctov_tui.fireteam.battlefield.grid import Grid
from ctov_tui.fireteam.battlefield.grid_moves import can_drag
from ctov_tui.fireteam.battlefield.routes import Route
from ctov_tui.fireteam.casualties import duties
from ctov_tui.fireteam.maps.paths import nearest_free
from ctov_tui.fireteam.model.campaign import Campaign
from ctov_tui.fireteam.model.enums import GameEnum, Item, Risk
from ctov_tui.fireteam.model.evacuation import DutyKind
from ctov_tui.fireteam.model.fight import Goal, Move
from ctov_tui.fireteam.model.soldier import Soldier
from ctov_tui.fireteam.tactics import covering_fire, smoke
from ctov_tui.fireteam.tactics.move_orders import order_move
from ctov_tui.fireteam.tactics.order_book import mark_ordered
from ctov_tui.fireteam.tactics.outlook import Appraiser, last_seen_squares, planned_squares
from ctov_tui.fireteam.transition import Transition
from ctov_tui.kernel.squares import Square


class Means(GameEnum):
    FLANKS = "flanks"
    COVERING_FIRE = "covering-fire"
    SMOKE = "smoke"


# In the units of a square's worth.
_PRICE_OF_A_CHECK = {None: 0.0, Risk.LOW: 0.1, Risk.MODERATE: 0.25}
_PRICE_OF_A_CHECK |= {Risk.SIGNIFICANT: 0.5, Risk.HIGH: 0.9}
_A_ROUND_ON_THE_WAY, _A_METER, _WORTH_MOVING = 0.6, 0.01, 0.15
_AN_EXCHANGE_GIVEN_UP, _A_GRENADE, _A_CASUALTY_SPARED = 0.8, 0.5, 1.0
ROUNDS_AHEAD = 2
SQUARES_TRIED = 3


class Step(NamedTuple):
    """One Soldier's move, and what it gains before its danger is counted."""

    soldier: Soldier
    route: Route
    gain: float


def give_orders(game: Transition, soldiers: list[Soldier], means: Collection[Means]) -> None:
    assigned = duties.assigned(game.state)
    on_errands = {d.soldier for d in assigned if d.job in (DutyKind.FIRST_AID, DutyKind.CARRY)}
    free = [each for each in soldiers if each.id not in {d.soldier for d in assigned}]
    movers = [each for each in soldiers if each.movement and each.id not in on_errands]
    grid = Grid(smoke.after_the_throws(game.state), known=True)
    options = _options(grid, movers, flanks=Means.FLANKS in means)
    steps, value = _best_steps(grid, options)
    if Means.COVERING_FIRE in means and (fire := _covering_fire(grid, free, options, value)):
        shooter, square, steps = fire
        covering_fire.order_covering_fire(game, shooter, square)
    for soldier in movers:
        step = next((each for each in steps if each.soldier is soldier), None)
        move = step and Move(Goal.SQUARE, round(step.route.meters), to=step.route.legs[-1][-1])
        old = game.fight.post(soldier.id).move
        if (move and move.to) != (old and old.to):
            order_move(game, soldier, move)
    _drag_into_cover(game, [each for each in soldiers if each.id in on_errands])
    if Means.SMOKE in means:
        _throw_smoke(game, soldiers)
    mark_ordered(game, *(each.id for each in soldiers))


def _options(grid: Grid, movers: list[Soldier], *, flanks: bool) -> list[list[Step]]:
    """A few moves for each Soldier. Each supposes that those before them take their best."""
    squares = planned_squares(grid) | {each.id: grid.square_of(each.id) for each in movers}
    options = []
    for soldier in movers:
        steps = list(_steps(grid, soldier, Appraiser(grid, soldier, squares, flanks=flanks)))
        options.append(steps)
        if steps and _net(grid, best := max(steps, key=lambda s: _net(grid, s))) > _WORTH_MOVING:
            squares[soldier.id] = best.route.legs[-1][-1]
    return options


def _steps(grid: Grid, soldier: Soldier, appraiser: Appraiser) -> Iterator[Step]:
    start, pace = grid.square_of(soldier.id), soldier.movement
    sheltered = grid.is_aboard(soldier.id) and not grid.is_in_turret(soldier.id)
    here = 0.0 if sheltered else appraiser.worth(start)
    blind = not grid.in_sight_of(start)
    ranked = sorted(
        (_A_ROUND_ON_THE_WAY * ((meters - 0.1) // pace) + _A_METER * meters - worth, worth, square)
        for worth, meters, square in appraiser.candidates(pace * (ROUNDS_AHEAD + blind))
        if worth > here + _WORTH_MOVING
    )
    found = False
    for _, worth, square in ranked[:SQUARES_TRIED]:
        if route := routes.shortest_route(grid, start, square, pace):
            found = True
            slow = _A_ROUND_ON_THE_WAY * (len(route.legs) - 1) * (not blind)
            yield Step(soldier, route, worth - here - slow - _A_METER * route.meters)
    if not found and not grid.enemies and (search := _search(grid, soldier)):
        yield search


def _search(grid: Grid, soldier: Soldier) -> Step | None:
    """Towards where an enemy was last seen."""
    start = grid.square_of(soldier.id)
    last_seen = min(last_seen_squares(grid), key=start.distance, default=None)
    if last_seen is None or start.touches(last_seen):
        return None
    square = nearest_free(grid.terrain, last_seen, grid.taken)
    route = routes.shortest_route(grid, start, square, soldier.movement) if square else None
    return Step(soldier, route, 2 * _WORTH_MOVING) if route else None


def _price(grid: Grid, route: Route) -> float:
    total = 0.0
    for leg in route.legs:
        danger = routes.danger(grid, leg)
        risk = danger.risk
        total += _PRICE_OF_A_CHECK[Risk.of(risk.dice - 1) if risk and danger.screened else risk]
    return total


def _net(grid: Grid, step: Step) -> float:
    return step.gain - _price(grid, step.route)


def _best_steps(grid: Grid, options: list[list[Step]]) -> tuple[list[Step], float]:
    chosen: list[Step] = []
    value = 0.0
    for steps in options:
        claimed = {each.route.legs[-1][-1] for each in chosen}
        priced = [(_net(grid, s), s) for s in steps if s.route.legs[-1][-1] not in claimed]
        net, step = max(priced, key=lambda each: each[0], default=(0.0, None))
        if step and net > _WORTH_MOVING:
            chosen.append(step)
            value += net
    return chosen, value


def _covering_fire(
    grid: Grid, soldiers: list[Soldier], options: list[list[Step]], to_beat: float
) -> tuple[Soldier, Square, list[Step]] | None:
    shooters = [
        each
        for each in soldiers
        if each.ammo and not grid.fight.post(each.id).sheltered and each.id not in grid.state.acted
    ]
    if not shooters or not any(options):
        return None
    shooter, best = max(shooters, key=covering_fire.radius), None
    others = [steps for steps in options if steps and steps[0].soldier is not shooter]
    for square, enemies in list(covering_fire.aiming_points(grid, shooter).items())[:SQUARES_TRIED]:
        steps, value = _best_steps(grid.supposing_pinned(enemies), others)
        if value - _AN_EXCHANGE_GIVEN_UP > to_beat:
            best, to_beat = (shooter, square, steps), value - _AN_EXCHANGE_GIVEN_UP
    return best


def _drag_into_cover(game: Transition, helpers: list[Soldier]) -> None:
    for buddy in helpers:
        grid = Grid(smoke.after_the_throws(game.state), known=True)
        landed = game.state.evac is not None and game.state.evac.landed
        for casualty in game.state.casualties if buddy.movement and not landed else ():
            start, pace = grid.square_of(casualty.id), routes.pace(buddy, casualty.id)
            if not can_drag(grid, buddy.id, casualty.id) or not grid.with_a_clear_shot_at(start):
                continue
            nearby = Appraiser(grid, casualty, planned_squares(grid)).candidates(pace)
            safe = [each for each in nearby if not grid.with_a_clear_shot_at(each[2])]
            if safe:
                _, meters, square = max(safe)
                move = Move(Goal.SQUARE, round(meters), to=square, dragging=casualty.id)
                order_move(game, buddy, move)
                break


def _throw_smoke(game: Transition, soldiers: list[Soldier]) -> None:
    """At most one grenade a round, and only where it spares more than it hides."""
    state = smoke.after_the_throws(game.state)
    throwers = [each for each in soldiers if each.has(Item.SMOKE)]
    if not throwers or state is not game.state:
        return
    grid = Grid(state, known=True)
    harm = _harm(grid)
    if harm < _A_GRENADE + _WORTH_MOVING:
        return
    throws = {sq: each for each in throwers for sq in smoke.useful_throws(grid, each)}
    shots, best, most = _shots(grid), None, _A_GRENADE
    for square in list(throws)[:SQUARES_TRIED]:
        screened = Grid(smoke.with_smoke(state, square), known=True)
        gain = harm - _harm(screened) - _AN_EXCHANGE_GIVEN_UP * (shots - _shots(screened))
        if gain > most:
            best, most = square, gain
    if best:
        smoke.order_smoke(game, throws[best], best)


def _harm(grid: Grid) -> float:
    """What the orders given so far leave the team open to, over the life of a cloud."""
    state: Campaign = grid.state
    total = 0.0
    for soldier in state.present:
        square, post = grid.square_of(soldier.id), grid.fight.post(soldier.id)
        if post.move and post.move.to and not post.move.dragging:
            route = routes.shortest_route(grid, square, post.move.to, soldier.movement)
            if route:
                total, square = total + _price(grid, route), route.legs[0][-1]
        clear_shots = 0 if post.sheltered else len(grid.with_a_clear_shot_at(square))
        if clear_shots:
            frail = soldier.bleeding or soldier.damage + 2 >= soldier.threshold
            total += 0.6 + 0.3 * clear_shots + _A_CASUALTY_SPARED * frail
    return total


def _shots(grid: Grid) -> int:
    """How many Soldiers would have an enemy to fire at."""
    return sum(bool(grid.in_sight_of(square)) for square in planned_squares(grid).values())
