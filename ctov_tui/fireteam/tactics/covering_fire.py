"""Covering fire: a Marksmanship check, in place of an exchange, that pins enemies (ruling 46)."""

from functools import partial

from attrs import frozen

from ctov_tui.fireteam.battlefield.grid import Grid, Placed, on_a_map
from ctov_tui.fireteam.checks.best_pool import best_pool
from ctov_tui.fireteam.checks.pool import natural_fits, pool_odds
from ctov_tui.fireteam.checks.risk_assessment import RiskAssessment
from ctov_tui.fireteam.events.battle_map import EnemiesPinned, OrderGiven, named
from ctov_tui.fireteam.maps.ground import around
from ctov_tui.fireteam.model.campaign import Campaign, names
from ctov_tui.fireteam.model.enums import Risk, Skill
from ctov_tui.fireteam.model.frame import Frame, Result
from ctov_tui.fireteam.model.pool import CheckSetup
from ctov_tui.fireteam.model.soldier import Soldier
from ctov_tui.fireteam.tactics.order_book import mark_ordered
from ctov_tui.fireteam.tactics.square_field import ask_square, bearing
from ctov_tui.fireteam.transition import Effect, Transition
from ctov_tui.kernel.forms import Questions
from ctov_tui.kernel.records import evolve
from ctov_tui.kernel.squares import Square
from ctov_tui.kernel.words import percent

RADIUS, GUNNERS_RADIUS = 2, 4
RISK = Risk.MODERATE


def radius(soldier: Soldier) -> int:
    return GUNNERS_RADIUS if soldier.weapon.machine_gun else RADIUS


def caught(grid: Grid, soldier: Soldier, middle: Square) -> list[Placed]:
    meters = radius(soldier)
    return [each for each in grid.enemies if round(middle.distance(each.square)) <= meters]


def pinned_by_orders(grid: Grid) -> set[str]:
    """The ids of the enemies that the covering fire ordered so far would pin."""
    orders = [(each, grid.fight.post(each.id).covering) for each in grid.state.present]
    return {enemy.who.id for each, at in orders if at for enemy in caught(grid, each, at)}


def aiming_points(grid: Grid, soldier: Soldier) -> dict[Square, list[Placed]]:
    """A square for each different set of enemies that could be pinned, the largest set first."""
    start, squares = grid.square_of(soldier.id), [each.square for each in grid.enemies]
    between = [
        Square((one.x + other.x) // 2, (one.y + other.y) // 2)
        for index, one in enumerate(squares)
        for other in squares[:index]
    ]
    points: dict[tuple[str, ...], tuple[Square, list[Placed]]] = {}
    for square in (*squares, *between):
        if grid.sight.sees(start, square) and (enemies := caught(grid, soldier, square)):
            points.setdefault(tuple([each.who.id for each in enemies]), (square, enemies))
    return dict(sorted(points.values(), key=lambda point: -len(point[1])))


def ask_covering_fire(state: Campaign, shooters: list[Soldier], questions: Questions) -> Effect:
    best = max(shooters, key=radius).id
    soldier = state.soldier(questions.pick("who", "Who", names(shooters), best, leads=True))
    grid = Grid(state, known=True)
    here = grid.square_of(soldier.id)
    points = {
        square: f"{named([each.who for each in enemies])}, {bearing(here, square)}"
        for square, enemies in aiming_points(grid, soldier).items()
    }
    square = ask_square(questions, "At", grid.terrain, {**points, here: "nobody: fire as usual"})
    if square == here:
        questions.note(f"{soldier.name} gives no covering fire, and has an exchange as usual.")
        return partial(order_covering_fire, soldier=soldier, square=None)
    if not grid.sight.sees(here, square):
        questions.problem(f"{soldier.name} cannot see that square.")
    else:
        questions.mark(around(grid.terrain, square, radius(soldier)))
        setup = _check(state, soldier)
        pool = best_pool(state, setup, state.volunteers)
        free = pool_odds(state, setup, pool).free if pool else 0.0
        enemies = named([each.who for each in caught(grid, soldier, square)])
        questions.note(
            f"Marksmanship at {RISK.label} risk, {percent(free)} with nothing to pay, in place of "
            f"{soldier.name}'s exchange. Each die uses a bullet."
        )
        questions.note(
            f"Pins {enemies or 'nobody that you can see'} for this round: "
            "the pinned do not move, and cannot stop a Soldier who does."
        )
    return partial(order_covering_fire, soldier=soldier, square=square)


def order_covering_fire(game: Transition, soldier: Soldier, square: Square | None) -> None:
    game.put_post(soldier.id, evolve(game.fight.post(soldier.id), covering=square))
    mark_ordered(game, soldier.id)
    game.emit(OrderGiven(soldier, "give covering fire" if square else "fire as usual"))


def _check(state: Campaign, soldier: Soldier) -> CheckSetup:
    assert state.fight is not None
    return CheckSetup(
        title=f"{soldier.name} gives covering fire",
        risk=RISK,
        fits=natural_fits(Skill.MARKSMANSHIP),
        leads=(Skill.MARKSMANSHIP,),
        lead=soldier.id,
        required=True,
        setting=state.fight.setting,
        combat=True,
        takes_action=True,
        rule="covering-fire",
    )


@frozen
class CoveringFire(Frame):
    tag = "covering-fire"

    soldier: str

    def is_obsolete(self, state: Campaign) -> bool:
        if not (state.fight and on_a_map(state) and state.under_fire):
            return True
        return not (state.soldier(self.soldier).present and state.fight.post(self.soldier).covering)

    def advance(self, game: Transition) -> bool:
        if self.soldier in game.state.acted:
            game.pop()
        else:
            game.push(RiskAssessment(_check(game.state, game.soldier(self.soldier))))
        return True

    def after_a_defeat(self, state: Campaign) -> str:
        return "nobody is pinned"

    def resume(self, game: Transition, result: Result) -> None:
        game.pop()
        soldier, middle = game.soldier(self.soldier), game.fight.post(self.soldier).covering
        if result.success and middle:
            seen = caught(Grid(game.state, known=True), soldier, middle)
            for enemy in caught(Grid(game.state), soldier, middle):
                id = enemy.who.id
                game.put_figure(id, evolve(game.board.figures[id], pinned=True))
            game.emit(EnemiesPinned(soldier, [each.who for each in seen]))
