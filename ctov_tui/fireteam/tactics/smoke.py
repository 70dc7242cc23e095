"""Throwing a Smoke Grenade on a map (ruling 47). It takes no action."""

from collections.abc import Iterator
from functools import partial

from ctov_tui.fireteam.battlefield.grid import Grid
from ctov_tui.fireteam.battlefield.sighting import look
from ctov_tui.fireteam.casualties.damage import use_item
from ctov_tui.fireteam.events.battle_map import OrderGiven, SmokeThrown, named
from ctov_tui.fireteam.maps.ground import cloud
from ctov_tui.fireteam.model.battle_map import DOOR, WALL
from ctov_tui.fireteam.model.board import SMOKE_ROUNDS, Cloud
from ctov_tui.fireteam.model.campaign import Campaign, names
from ctov_tui.fireteam.model.soldier import Soldier
from ctov_tui.fireteam.tactics.square_field import ask_square, bearing
from ctov_tui.fireteam.transition import Effect, Transition
from ctov_tui.kernel.forms import Questions
from ctov_tui.kernel.records import evolve
from ctov_tui.kernel.squares import Square
from ctov_tui.kernel.words import listing

FARTHEST_THROW = 15
_IN_FRONT = 4
"""Meters before an enemy, at which a cloud hides most from it."""


def with_smoke(state: Campaign, *middles: Square) -> Campaign:
    if not middles:
        return state
    game = Transition(state)
    clouds = (*game.board.clouds, *(Cloud(middle, SMOKE_ROUNDS) for middle in middles))
    game.board = evolve(game.board, clouds=clouds)
    return game.state


def cleared(state: Campaign) -> Campaign:
    game = Transition(state)
    game.board = evolve(game.board, clouds=())
    return game.state


def after_the_throws(state: Campaign) -> Campaign:
    """Smoke is thrown before anyone moves, so a move is planned as if it were there already."""
    assert state.fight is not None
    throws = [state.fight.post(each.id).smoke for each in state.present]
    return with_smoke(state, *filter(None, throws))


def why_no_throw(grid: Grid, start: Square, square: Square) -> str:
    if round(start.distance(square)) > FARTHEST_THROW:
        return f"That is {round(start.distance(square))} m. The longest throw is {FARTHEST_THROW}."
    if grid.terrain.at(*square) in (WALL, DOOR):
        return "Smoke cannot land in a wall."
    # The throw is over brush and smoke, but not through a wall.
    return "" if grid.ground.has_no_wall_between(start, square) else "A wall is in the way."


def useful_throws(grid: Grid, soldier: Soldier) -> dict[Square, str]:
    start = grid.square_of(soldier.id)
    throws = {}
    for square, purpose in _purposes(grid):
        if square not in throws and not why_no_throw(grid, start, square):
            throws[square] = purpose
    return throws


def _purposes(grid: Grid) -> Iterator[tuple[Square, str]]:
    in_danger = sorted(
        grid.state.present,
        key=lambda s: (not s.bleeding, -len(grid.with_a_clear_shot_at(grid.square_of(s.id)))),
    )
    for soldier in in_danger:
        square = grid.square_of(soldier.id)
        if soldier.bleeding:
            yield square, f"on {soldier.name}"
        for enemy in grid.with_a_clear_shot_at(square):
            yield _towards(square, enemy.square), f"between {soldier.name} and {enemy.who.name}"
    for enemy in grid.enemies:
        nearest = min(grid.soldiers.values(), key=enemy.square.distance)
        yield _towards(enemy.square, nearest), f"in front of {enemy.who.name}"


def _towards(start: Square, end: Square) -> Square:
    part = min(0.5, _IN_FRONT / start.distance(end))
    return Square(
        round(start.x + (end.x - start.x) * part), round(start.y + (end.y - start.y) * part)
    )


def ask_smoke(state: Campaign, throwers: list[Soldier], questions: Questions) -> Effect:
    soldier = state.soldier(questions.pick("who", "Who", names(throwers), leads=True))
    grid = Grid(state, known=True)
    here = grid.square_of(soldier.id)
    throws = {
        square: purpose if square == here else f"{purpose}, {bearing(here, square)}"
        for square, purpose in useful_throws(grid, soldier).items()
    }
    square = ask_square(questions, "Where", grid.terrain, {**throws, here: f"on {soldier.name}"})
    if square == grid.fight.post(soldier.id).smoke:
        questions.note(f"{soldier.name} is already to throw it there. This calls the throw off.")
        return partial(order_smoke, soldier=soldier, square=None)
    if problem := why_no_throw(grid, here, square):
        questions.problem(problem)
    else:
        questions.mark(cloud(grid.terrain, square))
        questions.note(f"Lands before anyone moves, lasts {SMOKE_ROUNDS} rounds, takes no action.")
        questions.note(_what_it_hides(grid, Grid(with_smoke(state, square), known=True)))
    return partial(order_smoke, soldier=soldier, square=square)


def _what_it_hides(before: Grid, after: Grid) -> str:
    hidden: dict[str, list[str]] = {}
    for soldier in before.state.present:
        square = before.square_of(soldier.id)
        still = after.in_sight_of(square)
        if blind := [each.who for each in before.in_sight_of(square) if each not in still]:
            hidden.setdefault(named(blind) if still else "every enemy", []).append(soldier.name)
    said = "; ".join(f"{listing(soldiers)} from {whom}" for whom, soldiers in hidden.items())
    return f"Hides {said}." if said else "It hides nobody where they are now."


def order_smoke(game: Transition, soldier: Soldier, square: Square | None) -> None:
    game.put_post(soldier.id, evolve(game.fight.post(soldier.id), smoke=square))
    game.emit(OrderGiven(soldier, "throw smoke" if square else "keep the Smoke Grenade"))


def throw_smoke(game: Transition) -> None:
    """Every throw that has been ordered."""
    for soldier in game.state.present:
        post = game.fight.post(soldier.id)
        if post.smoke:
            game.put_post(soldier.id, evolve(post, smoke=None))
        if post.smoke and soldier.smoke:
            game.emit(SmokeThrown(use_item(game, soldier.id, soldier.smoke)))
            game.state = with_smoke(game.state, post.smoke)
            look(game)
