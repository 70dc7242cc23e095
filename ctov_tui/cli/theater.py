"""`ctov theater`: plays Blocks of War, or has the computer play itself."""

import json
import os
from argparse import Namespace

from ctov_tui.cli import Failure
from ctov_tui.cli.output import say
from ctov_tui.cli.screen import show
from ctov_tui.games.theater import theaters
from ctov_tui.games.theater.selfplay import selfplay
from ctov_tui.kernel.words import alike, count
from ctov_tui.theater.model.scenario import Scenario, new_theater
from ctov_tui.theater.model.sides import Level, Side
from ctov_tui.ui.lobby import Lobby
from ctov_tui.ui.theater.choosing import computer_sides

_FOR_SELFPLAY = ("games", "first", "second", "scenario", "cores", "json")
_FOR_PLAY = ("opponent", "side")
GAMES_PER_CORE = 10
"""The fewest games that are worth starting another process for."""


def run(arguments: Namespace) -> None:
    if arguments.what == "selfplay":
        _reject_flags(arguments, _FOR_PLAY, "a game that you play")
        _selfplay(theaters.load_scenario(arguments.scenario or theaters.SCENARIOS[0]), arguments)
    else:
        _reject_flags(arguments, _FOR_SELFPLAY, '"ctov theater selfplay"')
        _play(theaters.load_scenario(arguments.what or theaters.SCENARIOS[0]), arguments)


def _reject_flags(arguments: Namespace, flags: tuple[str, ...], only_for: str) -> None:
    for flag in flags:
        if getattr(arguments, flag):
            raise Failure(f"--{flag} is only for {only_for}.")


def _side(scenario: Scenario, named: str) -> Side:
    for side, muster in ((Side.FIRST, scenario.first), (Side.SECOND, scenario.second)):
        if alike(named, side) or alike(named, muster.name):
            return side
    sides = f"first ({scenario.first.name}) or second ({scenario.second.name})"
    raise Failure(f'--side must be {sides}, not "{named}".')


def _play(scenario: Scenario, arguments: Namespace) -> None:
    side = _side(scenario, arguments.side or Side.FIRST)
    computer = computer_sides(side, arguments.opponent or Level.EASY)

    def begin(lobby: Lobby) -> None:
        state = new_theater(scenario, theaters.tables(), computer=computer)
        lobby.table = theaters.start(lobby.home, state, arguments.seed)

    show(arguments, begin)


def _selfplay(scenario: Scenario, arguments: Namespace) -> None:
    games, seed = arguments.games or 100, arguments.seed or 0
    first, second = Level(arguments.first or Level.HARD), Level(arguments.second or Level.EASY)
    cores = min(arguments.cores or os.cpu_count() or 1, max(1, games // GAMES_PER_CORE))
    score = selfplay(scenario, games, first, second, seed, workers=cores)
    names = {Side.FIRST: scenario.first.name, Side.SECOND: scenario.second.name}
    if arguments.json:
        result = {
            "scenario": scenario.title,
            "games": games,
            "seed": seed,
            "first": first,
            "second": second,
            "first_wins": score.first_wins,
            "second_wins": score.second_wins,
            "draws": score.draws,
            "side_wins": score.side_wins,
            "captures": score.captures,
            "outright": score.outright,
        }
        say(json.dumps(result))
        return
    say(
        f"{scenario.title}: {count(games, 'game')}, seed {seed}, sides alternating.",
        f"First player ({first}): {count(score.first_wins, 'win')}.",
        f"Of those, before the turn limit: {score.outright}.",
        f"Second player ({second}): {count(score.second_wins, 'win')}.",
        f"Draws: {score.draws}.",
        f"Wins by side: {', '.join(f'{names[s]} {n}' for s, n in score.side_wins.items())}.",
        f"Cities captured: {score.captures}.",
    )
