"""`ctov check`: validates a file, whichever kind it is, and says what it holds."""

import contextlib
from argparse import Namespace
from collections import Counter
from pathlib import Path
from typing import TypeVar

from attrs import fields

from ctov_tui.cli import Failure
from ctov_tui.cli.opening import advice
from ctov_tui.cli.output import say
from ctov_tui.fireteam.mission import SECTIONS, Mission
from ctov_tui.fireteam.sheet import profile
from ctov_tui.fireteam.view import view
from ctov_tui.kernel.seats import COMMANDER
from ctov_tui.kernel.words import count, slug
from ctov_tui.storage.files import FileError, blaming, read_toml
from ctov_tui.storage.folders import JOURNAL_FILE, SAVE_FILE, THEATER, find_campaign, game_of
from ctov_tui.storage.home import Home
from ctov_tui.storage.journal import Journal
from ctov_tui.storage.saves import Bookkeeping, Schema
from ctov_tui.table.library import SCHEMA, load_mission, load_soldier
from ctov_tui.table.opening import Damaged
from ctov_tui.ui.config import load_config
from ctov_tui.ui.keymap import BINDINGS
from ctov_tui.ui.themes import find_theme, load_theme

State = TypeVar("State")

_KINDS = "a campaign, mission, Soldier, scenario, theme or config"


def run(arguments: Namespace) -> None:
    path, home = Path(arguments.path), Home.find()
    with blaming(path):
        named_file = path.is_file() or (path.suffix.lower() == ".toml" and not path.is_dir())
    if not named_file:
        path = find_campaign(home, arguments.path) / SAVE_FILE
    data: dict[str, object] = {}
    # A save that does not parse is still a save, and gets the advice about its copies.
    with contextlib.suppress(*[FileError] * (path.name == SAVE_FILE)):
        data = read_toml(path)
    keys = {slug(key) for key in data} | ({"game"} if path.name == SAVE_FILE else set())
    unreadable_theater = not data and game_of(path.parent) == THEATER
    if data.get("game") == THEATER or ("game" in keys and unreadable_theater):
        say(*_theater(path, arguments.path))
    elif keys & {"first", "second", "map"} and not keys & {"scenes", "game"}:
        say(*_scenario(path))
    elif keys & {"game", "table", "stack"}:
        say(*_campaign(path, arguments.path))
    elif keys & {"mos", "background", "loadout", "age"} and not keys & {"scenes", "type"}:
        soldier = load_soldier(path).soldier()
        say(f"{path}: the Soldier {soldier.title}.", *(f"  {line}" for line in profile(soldier)))
    elif path.name.lower() == "config.toml" or keys & {"theme", "keys"}:
        say(_config(path, home))
    elif keys & {"styles", "rule", "description"} and not keys & {"scenes", "type"}:
        theme = load_theme(path)
        say(f'{path}: the theme "{theme.name}". {theme.description}'.strip())
    elif keys & {field.name for field in fields(Mission)}:
        say(*_mission(path))
    elif not keys:
        raise FileError(path, f"is empty. It should be {_KINDS}.")
    else:
        raise FileError(path, f"is not {_KINDS}. See docs/formats.md.")


def _saved(path: Path, named: str, schema: Schema[State]) -> tuple[State, Bookkeeping]:
    try:
        state, books, _ = schema.load(path)
    except FileError as error:
        raise Failure(f"{error}\n{advice(Damaged(path.parent, error, schema), named)}") from None
    journal = Journal(path.with_name(JOURNAL_FILE))
    with blaming(journal.path):
        journal.recent(books.serial)
    if journal.unreadable:
        lines = count(journal.unreadable, "unreadable line")
        raise FileError(
            journal.path, f"has {lines} near its end. The game still opens, without them."
        )
    return state, books


def _campaign(path: Path, named: str) -> list[str]:
    state, books = _saved(path, named, SCHEMA)
    team = ", ".join(f"{soldier.name} ({soldier.mos.label})" for soldier in state.team)
    mission = f"{state.mission.name}, " if state.mission else ""
    return [
        f'{path}: the campaign "{state.name}".',
        f"  Team: {team or 'nobody yet'}.",
        f"  {count(len(state.history), 'mission')} played; {count(books.serial, 'action')} saved.",
        f"  Now: {mission}{view(state, COMMANDER).phase}.",
    ]


def _theater(path: Path, named: str) -> list[str]:
    """Only what both sides know."""
    from ctov_tui.table import theaters

    state, books = _saved(path, named, theaters.SCHEMA)
    players = {side: f"the computer, {level}" for side, level in state.computer.items()}
    sides = (
        f"{name} ({players.get(side, 'a person')})" for side, name in state.terms.names.items()
    )
    return [
        f'{path}: the war "{state.name}", of Blocks of War; {count(books.serial, "action")} saved.',
        f"  Sides: {' against '.join(sides)}.",
        f"  Now: turn {state.turn} of {state.terms.turns}, {state.phase}.",
    ]


def _scenario(path: Path) -> list[str]:
    from ctov_tui.table import theaters

    scenario = theaters.load_scenario(path)
    size = f"{count(scenario.turns, 'turn')}, {count(len(scenario.map.cities), 'city', 'cities')}"
    columns, rows = scenario.map.size
    return [
        f'{path}: the scenario "{scenario.title}", of Blocks of War; {size}.',
        f"  {scenario.first.name} against {scenario.second.name}, on {columns} x {rows} hexes.",
    ]


def _mission(path: Path) -> list[str]:
    mission = load_mission(path)
    hub = ", ".join(f"{section} {len(mission.entries(section))}" for section in SECTIONS)
    kinds = ", ".join(
        f"{tag} {n}" for tag, n in Counter(each.tag for each in mission.scenes).items()
    )
    return [
        f'{path}: the mission "{mission.name}", {mission.type.label}, reward {mission.reward}.',
        f"  Hub: {hub}.",
        f"  Scenes: {kinds or 'none'}.",
    ]


def _config(path: Path, home: Home) -> str:
    config = load_config(path)
    try:
        find_theme(
            Home.at(path.parent) if path.with_name("themes").is_dir() else home, config.theme
        )
    except FileError as error:
        raise Failure(f"{path}: theme: {error}") from None
    moved = [f"{id} on {key}" for id, key in config.keymap.keys.items() if key != BINDINGS[id].key]
    keys = ", ".join(moved) or "the usual keys"
    return f'{path}: a config, with the theme "{config.theme}" and {keys}.'
