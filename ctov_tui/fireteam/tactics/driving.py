"""Driving the vehicle on a map, and pushing through an ambush (ruling 50)."""

from collections.abc import Iterator
from functools import partial

from attrs import frozen

from ctov_tui.fireteam.battlefield.grid import Grid, Placed, on_a_map
from ctov_tui.fireteam.battlefield.sighting import look
from ctov_tui.fireteam.battlefield.vehicle_damage import hit_vehicle
from ctov_tui.fireteam.checks.best_pool import best_pool
from ctov_tui.fireteam.checks.pool import natural_fits, pool_odds
from ctov_tui.fireteam.checks.risk_assessment import RiskAssessment
from ctov_tui.fireteam.events.battle_map import (
    DriverBusy,
    OrderGiven,
    PushedThrough,
    SpottedMoving,
    VehicleDriven,
    WayBlocked,
)
from ctov_tui.fireteam.maps.paths import Path, Paths
from ctov_tui.fireteam.maps.terrain import DIAGONAL, STRAIGHT, Step
from ctov_tui.fireteam.model.battle_map import (
    VEHICLE_LENGTH,
    VEHICLE_WIDTH,
    WATER,
    vehicle_squares,
)
from ctov_tui.fireteam.model.campaign import Campaign, names
from ctov_tui.fireteam.model.enums import Risk, Skill, VehicleState
from ctov_tui.fireteam.model.frame import Frame, Result
from ctov_tui.fireteam.model.pool import CheckSetup
from ctov_tui.fireteam.model.soldier import Soldier
from ctov_tui.fireteam.tactics.order_book import mark_ordered
from ctov_tui.fireteam.tactics.square_field import ask_square, bearing
from ctov_tui.fireteam.transition import Effect, Transition
from ctov_tui.kernel.forms import Questions
from ctov_tui.kernel.records import evolve
from ctov_tui.kernel.squares import Square
from ctov_tui.kernel.words import count, listing, percent

SPEEDS = {VehicleState.SOUND: 18, VehicleState.DAMAGED: 9, VehicleState.BROKEN_DOWN: 0}
RISK = Risk.SIGNIFICANT
DAMAGE_IF_STALLED = 2


def drivers(state: Campaign, soldiers: list[Soldier]) -> list[Soldier]:
    """Anyone inside may drive. The best at Mechanics is first."""
    grid = Grid(state, known=True)
    if grid.board.vehicle is None or not SPEEDS[state.vehicle.condition]:
        return []
    inside = [s for s in soldiers if grid.is_aboard(s.id) and not grid.is_in_turret(s.id)]
    able = [each for each in inside if not each.bleeding]
    return sorted(able, key=lambda each: -each.dice(Skill.MECHANICS))


def _roads(grid: Grid) -> Paths:
    """The ways that the vehicle's top left corner can take. It runs nobody over."""
    assert grid.board.vehicle is not None
    terrain, on_foot = grid.terrain, grid.taken - set(grid.terrain.vehicle)

    def fits(corner: Square) -> bool:
        return terrain.fits_vehicle(corner) and on_foot.isdisjoint(vehicle_squares(corner))

    def steps(corner: Square) -> Iterator[Step]:
        for x in (-1, 0, 1):
            for y in (-1, 0, 1):
                if (x or y) and fits(to := Square(corner.x + x, corner.y + y)):
                    muddy = any(terrain.at(*each) == WATER for each in vehicle_squares(to))
                    yield to, (DIAGONAL if x and y else STRAIGHT) * (2 if muddy else 1)

    return Paths(grid.board.vehicle, steps)


def far_edge(grid: Grid) -> list[Square]:
    """Where its corner is when it touches the edge that was furthest from it at the start."""
    start = grid.board.map.vehicle or grid.board.vehicle
    assert start is not None
    east, south = grid.terrain.width - VEHICLE_LENGTH, grid.terrain.height - VEHICLE_WIDTH
    down, across = range(south + 1), range(east + 1)
    edges = [
        (east - start.x, [Square(east, y) for y in down]),
        (start.x, [Square(0, y) for y in down]),
        (south - start.y, [Square(x, south) for x in across]),
        (start.y, [Square(x, 0) for x in across]),
    ]
    return max(edges, key=lambda edge: edge[0])[1]


def way_out(grid: Grid) -> Square | None:
    roads = _roads(grid)
    return min(filter(roads.to, far_edge(grid)), key=roads.meters_to, default=None)


def _watchers(grid: Grid, path: Path) -> list[Placed]:
    """The enemies who could fire on any part of the vehicle, anywhere on its way."""
    assert grid.board.vehicle is not None
    corners = (grid.board.vehicle, *(corner for corner, _ in path))
    way = grid.sight.bits([square for corner in corners for square in vehicle_squares(corner)])
    return [
        each
        for each in grid.enemies
        if not each.pinned
        and way & grid.sight.seen_from(each.square) & grid.ground.within(each.square, each.reach)
    ]


def _check(state: Campaign, driver: Soldier) -> CheckSetup:
    return CheckSetup(
        title=f"{driver.name} drives under fire",
        risk=RISK,
        fits=natural_fits(Skill.MECHANICS),
        leads=(Skill.MECHANICS,),
        lead=driver.id,
        required=True,
        combat=True,
        takes_action=True,
        rule="vehicle-in-combat",
    )


def ask_drive(state: Campaign, able: list[Soldier], questions: Questions) -> Effect:
    driver = state.soldier(questions.pick("who", "Driver", names(able), leads=True))
    grid = Grid(state, known=True)
    here, out = grid.board.vehicle, way_out(grid)
    assert here is not None
    named = {out: f"off the far edge, {bearing(here, out)}"} if out else {}
    square = ask_square(questions, "To", grid.terrain, {**named, here: "stay put"})
    path = _roads(grid).to(square)
    if square == here:
        questions.note("The vehicle stays where it is.")
    elif not path:
        questions.problem("The vehicle cannot get there. The square is for its top left corner.")
    else:
        questions.mark([*(each for each, _ in path), *vehicle_squares(square)])
        _describe(grid, driver, path, questions)
    return partial(order_drive, driver=driver, square=None if square == here else square)


def _describe(grid: Grid, driver: Soldier, path: Path, questions: Questions) -> None:
    state, (square, meters) = grid.state, path[-1]
    rounds = count(int(-(-meters // SPEEDS[state.vehicle.condition])), "round")
    check = "No enemy that you see watches the way: no check."
    if _watchers(grid, path):
        setup = _check(state, driver)
        pool = best_pool(state, setup, state.volunteers)
        free = percent(pool_odds(state, setup, pool).free if pool else 0.0)
        check = f"Mechanics at {RISK.label} risk each round, {free} with nothing to pay."
    questions.note(f"{meters:g} m, {rounds}. {check}")
    if square in far_edge(grid):
        left = listing(each.name for each in state.present if not grid.is_aboard(each.id))
        waits = f"It will wait at the edge for {left}."
        questions.note(waits if left else "The team pushes through, and the fight is over.")


def order_drive(game: Transition, driver: Soldier, square: Square | None) -> None:
    game.board = evolve(game.board, driver=driver.id if square else "", driving_to=square)
    game.put_post(driver.id, evolve(game.fight.post(driver.id), move=None))
    mark_ordered(game, driver.id)
    game.emit(OrderGiven(driver, "drive" if square else "not drive"))


@frozen
class Drive(Frame):
    """One round of driving. It comes after the moves on foot, so that others can get in first."""

    tag = "drive"

    soldier: str

    def is_obsolete(self, state: Campaign) -> bool:
        if not on_a_map(state) or Grid(state).board.driving_to is None:
            return True
        return self.soldier not in names(drivers(state, state.present))

    def _leg(self, state: Campaign) -> Path:
        known, grid = Grid(state, known=True), Grid(state)
        path = _roads(known).to(known.board.driving_to or Square(0, 0)) or ()
        unknown, leg = grid.taken - known.taken, []
        for square, meters in path:
            blocked = not unknown.isdisjoint(vehicle_squares(square))
            if blocked or meters > SPEEDS[state.vehicle.condition]:
                break
            leg.append((square, meters))
        return tuple(leg)

    def advance(self, game: Transition) -> bool:
        leg, driver = self._leg(game.state), game.soldier(self.soldier)
        watchers = _watchers(Grid(game.state), leg) if leg else []
        if not watchers:
            self.resume(game, Result(success=True))
        elif self.soldier in game.state.acted:
            game.pop()
            game.emit(DriverBusy(driver))
        else:
            if not all(game.board.figures[each.who.id].seen for each in watchers):
                game.emit(SpottedMoving(driver))
                look(game, firing=watchers)
            game.push(RiskAssessment(_check(game.state, driver)))
        return True

    def after_a_defeat(self, state: Campaign) -> str:
        return f"the vehicle stalls, and takes {DAMAGE_IF_STALLED} Damage"

    def resume(self, game: Transition, result: Result) -> None:
        game.pop()
        driver, leg = game.soldier(self.soldier), self._leg(game.state)
        if not result.success:
            hit_vehicle(game, DAMAGE_IF_STALLED)
        elif leg:
            _drive(game, driver, leg)
        elif game.board.vehicle != game.board.driving_to:
            game.board = evolve(game.board, driver="", driving_to=None)
            game.emit(WayBlocked(driver))
        if result.success and game.board.vehicle == game.board.driving_to:
            _arrive(game)


def _drive(game: Transition, driver: Soldier, leg: Path) -> None:
    grid, (end, meters) = Grid(game.state), leg[-1]
    start = grid.board.vehicle
    assert start is not None
    riders = {
        id: Square(square.x + end.x - start.x, square.y + end.y - start.y)
        for id, square in grid.soldiers.items()
        if grid.is_aboard(id)
    }
    game.board = evolve(grid.board, vehicle=end, soldiers=grid.board.soldiers | riders)
    game.emit(VehicleDriven(driver, round(meters), start.direction(end)))
    look(game, [square for square, _ in leg])


def _arrive(game: Transition) -> None:
    """At the far edge the order stands until everyone is aboard."""
    grid = Grid(game.state)
    if grid.board.vehicle not in far_edge(grid):
        game.board = evolve(game.board, driver="", driving_to=None)
    elif all(map(grid.is_aboard, grid.soldiers)):
        game.fight = evolve(game.fight.left_behind(), pushed_through=True)
        game.emit(PushedThrough())
