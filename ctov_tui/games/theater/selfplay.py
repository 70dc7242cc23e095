"""The computer against itself, with nothing saved, to measure levels and scenarios."""

from collections.abc import Iterator, Mapping
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import NamedTuple

from attrs import frozen

from ctov_tui.advisor.theater import decide
from ctov_tui.games.theater.theaters import tables
from ctov_tui.kernel.seats import COMMANDER
from ctov_tui.storage.saves.schema import Bookkeeping
from ctov_tui.table import dice
from ctov_tui.theater.engine import BlocksOfWar
from ctov_tui.theater.model.scenario import Scenario, new_theater
from ctov_tui.theater.model.sides import SEATS, SIDES, Level, Side
from ctov_tui.theater.model.state import Theater


@frozen
class Score:
    """`first` and `second` are the two players, who change sides after every game."""

    first_wins: int
    second_wins: int
    draws: int
    side_wins: dict[Side, int]
    """By the scenario's sides, whoever played them."""
    captures: int
    """How often, in all the games, a city passed from one side to the other."""
    outright: int
    """The games that the first player won before the turn limit."""


class _Result(NamedTuple):
    winner: Side | None
    captures: int
    early: bool


def play_out(state: Theater, levels: Mapping[Side, Level], seed: str) -> Iterator[Theater]:
    """Each state after `state`, to the end of the war."""
    engine, bookkeeping = BlocksOfWar(), Bookkeeping(seed)
    while awaited := engine.awaited(state):
        if prompt := engine.pending_roll(state):
            roll, bookkeeping = dice.roll(bookkeeping, prompt)
            state = engine.apply(state, COMMANDER, roll).state
        else:
            side = Side(awaited[0])
            (prompt,) = engine.prompts(state, SEATS[side])
            command = decide(engine.view(state, SEATS[side]), prompt, levels[side], seed)
            state = engine.apply(state, SEATS[side], command).state
        yield state


def _game(scenario: Scenario, first: Level, second: Level, seed: int, number: int) -> _Result:
    side, start = SIDES[number % 2], new_theater(scenario, tables())
    holders, captures, state = dict(start.control), 0, start
    for state in play_out(start, {side: first, side.enemy: second}, f"{seed}/{number}"):
        for city in state.map.cities.keys() & state.control.keys():
            if holders.get(city) is state.control[city].enemy:
                captures += 1
            holders[city] = state.control[city]
    return _Result(state.winner, captures, state.turn < state.terms.turns)


def selfplay(
    scenario: Scenario, games: int, first: Level, second: Level, seed: int = 0, *, workers: int = 1
) -> Score:
    """Each game has dice of its own, so the number of `workers` cannot change the score."""
    game = partial(_game, scenario, Level(first), Level(second), seed)
    if workers > 1:
        with ProcessPoolExecutor(workers) as pool:
            results = list(pool.map(game, range(games)))
    else:
        results = list(map(game, range(games)))
    winners = [each.winner for each in results]
    won = [each for number, each in enumerate(results) if each.winner is SIDES[number % 2]]
    draws = winners.count(None)
    by_side = {side: winners.count(side) for side in SIDES}
    captures, outright = sum(each.captures for each in results), sum(each.early for each in won)
    return Score(len(won), games - len(won) - draws, draws, by_side, captures, outright)
