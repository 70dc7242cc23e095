"""`ctov check`: validates files, whichever kind they are, and says what they hold."""

import contextlib
import os
import shutil
from argparse import Namespace
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeVar

from attrs import fields

from ctov_tui.cli import Failure
from ctov_tui.cli.opening import recovery_advice
from ctov_tui.cli.output import say
from ctov_tui.fireteam.homebrew.describing import NOUNS, named_description
from ctov_tui.fireteam.maps.drawing import size_of
from ctov_tui.fireteam.missions.warnings import mission_warnings
from ctov_tui.fireteam.model.catalog import CATALOG_KEYS
from ctov_tui.fireteam.model.mission import SECTIONS, Mission
from ctov_tui.fireteam.soldiers.sheet import profile
from ctov_tui.fireteam.validation import beyond_the_rules
from ctov_tui.fireteam.views.view import FireteamView
from ctov_tui.games.fireteam.exports.story import standing_story
from ctov_tui.games.fireteam.files import SCHEMA, load_mission, load_soldier
from ctov_tui.games.fireteam.homebrew_files import Library, load_homebrew, load_library
from ctov_tui.games.fireteam.map_files import load_map
from ctov_tui.kernel.problems import Problems
from ctov_tui.kernel.seats import COMMANDER
from ctov_tui.kernel.stored import key_of
from ctov_tui.kernel.words import count, listing, name_key, slug
from ctov_tui.storage import folders
from ctov_tui.storage.access import Access
from ctov_tui.storage.files import FileError, file_errors, read_text, read_toml, reading
from ctov_tui.storage.folders import JOURNAL_FILE, SAVE_FILE, THEATER, game_of, toml_files
from ctov_tui.storage.home import Home
from ctov_tui.storage.saves.copies import other_versions
from ctov_tui.storage.saves.journal import JournalLines
from ctov_tui.storage.saves.schema import Bookkeeping, Schema
from ctov_tui.storage.toml.parsing import with_lines
from ctov_tui.table.opening import Damaged
from ctov_tui.ui.config import load_config
from ctov_tui.ui.keymap import BINDINGS
from ctov_tui.ui.themes import find_theme, load_theme

State = TypeVar("State")

_KINDS = "a campaign, mission, map, Soldier, homebrew file, scenario, theme or config"


def run(arguments: Namespace) -> None:
    """Check every path, and report all the errors together at the end."""
    errors: list[str] = []

    @contextlib.contextmanager
    def collecting_errors() -> Iterator[None]:
        try:
            yield
        except (FileError, Failure) as error:
            errors.append(str(error))

    for named in arguments.paths:
        with collecting_errors():
            for path in _files(named):
                with collecting_errors():
                    say(*_describer(path)(path))
    if errors:
        raise Failure("\n".join(errors))


def _files(named: str) -> list[Path]:
    """The files that an argument means: it may be a file, a folder or a campaign's name."""
    path = Path(named)
    with file_errors(path):
        if path.name in (JOURNAL_FILE, folders.ACCESS_FILE) and path.is_file():
            return [path.with_name(SAVE_FILE)]
        if path.is_file() or (folders.is_toml(path) and not path.is_dir()):
            return [path]
        try:
            return list(_saves(folders.find_campaign(Home.find(), named)))
        except FileError:
            if path.is_dir() and (found := _files_in(Home.at(path))):
                return found
            if path.is_dir():
                raise Problems.of("is a folder with no campaign or .toml file in it.") from None
            if len(path.parts) > 1 or path.suffix:
                raise Problems.of("it does not exist. Check the path.") from None
            raise


def _saves(folder: Path) -> Iterator[Path]:
    yield folder / SAVE_FILE
    if folders.is_campaign(folder / folders.THEATER_FOLDER):
        yield folder / folders.THEATER_FOLDER / SAVE_FILE


def _files_in(home: Home) -> list[Path]:
    """The TOML files and saves in a folder, and in the subfolders that CTOV_HOME would have."""
    of_one_kind = (home.homebrew, home.missions, home.maps, home.soldiers, home.themes)
    found = [path for place in (home.root, *of_one_kind, home.saves) for path in toml_files(place)]
    for place in of_one_kind:
        for path in folders.unread_files(place):
            say(f"{path}: is not read, since its name does not end in .toml.")
    inner = (each for place in (home.root, home.saves) for each in sorted(place.glob("*/")))
    return found + [save for each in filter(folders.is_campaign, inner) for save in _saves(each)]


def _describer(path: Path) -> Callable[[Path], list[str]]:
    """The function that checks and describes this kind of file, judged by its name and keys."""
    # Go by the name first, so that a save that does not parse gets the advice about backups.
    if path.name == SAVE_FILE:
        return _theater if game_of(path.parent) == THEATER else _campaign
    data = read_toml(path)
    keys = set(map(slug, data))
    like_a_mission = keys & {"scenes", "type"}
    if keys & {"game", "table", "stack"}:
        return _theater if data.get("game") == THEATER else _campaign
    folder = path.absolute().parent.name
    lists_definitions = keys - {"format"} and keys <= {"format", *CATALOG_KEYS.values()}
    if folder == "homebrew" or (lists_definitions and folder not in ("missions", "soldiers")):
        return _homebrew
    if keys & {"items", "weapons", "backgrounds", "conditions"} and "name" not in keys:
        return _homebrew
    if "grid" in keys and not like_a_mission:
        return _map
    if keys & {"first", "second", "map"} and "scenes" not in keys:
        return _scenario
    if keys & {"mos", "background", "loadout", "age"} and not like_a_mission:
        return _soldier
    named_config = folders.toml_stem(path).lower() == "config"
    if named_config or (keys & {"theme", "keys", "notify"} and not like_a_mission):
        return _config
    if keys & {"styles", "rule", "description"} and not like_a_mission:
        return _theme
    if (folder == "maps" or keys & {"team", "landing"}) and not like_a_mission:
        return _map
    if keys & {key_of(field) for field in fields(Mission)}:
        return _mission
    by_folder = {"missions": _mission, "soldiers": _soldier, "themes": _theme}
    if folder in by_folder:
        return by_folder[folder]
    if not keys:
        raise FileError(path, f"is empty. It should be {_KINDS}.")
    raise FileError(path, f"is not {_KINDS}. See docs/formats.md.")


def _load_save(path: Path, schema: Schema[State]) -> tuple[State, Bookkeeping, list[str]]:
    """A save's state and bookkeeping, and any cautions about its folder."""
    try:
        loaded = schema.load(path)
    except FileError as error:
        folder = path.parent
        named = folder.name if folder.parent == Home.find().saves else str(folder)
        raise Failure(
            f"{error}\n{recovery_advice(Damaged(folder, error, schema), named)}"
        ) from None
    Access(path.parent).refresh()
    cautions = []
    if path.name == SAVE_FILE:  # A backup or another version has no journal of its own.
        cautions = _folder_cautions(path.parent, loaded.bookkeeping.serial)
    return loaded.state, loaded.bookkeeping, cautions


def _folder_cautions(folder: Path, serial: int) -> list[str]:
    """Raises `FileError` if its journal is damaged."""
    path = folder / JOURNAL_FILE
    with file_errors(path):
        journal = JournalLines(path, serial)
    standing_story(journal, COMMANDER)  # Reads every line, so that `faults` counts the bad ones.
    if errors := journal.faults():
        raise FileError(path, f"{listing(errors)}. The game still opens, but its log is not whole.")
    cautions = [f"{JOURNAL_FILE} {each}, so the log is not whole." for each in journal.cautions()]
    if (ahead := journal.actions_ahead) > 1:
        cautions.append(f"{SAVE_FILE} is {count(ahead, 'action')} older than {JOURNAL_FILE}.")
    for other in other_versions(folder):
        cautions.append(
            f"{other.name} is another version, kept when the file was changed during play."
        )
    return cautions


def _campaign(path: Path) -> list[str]:
    state, bookkeeping, cautions = _load_save(path, SCHEMA)
    names = Counter(name_key(soldier.name) for soldier in (*state.team, *state.bench))
    namesakes = {s.name: None for s in (*state.team, *state.bench) if names[name_key(s.name)] > 1}
    cautions += [f'More than one Soldier is called "{name}".' for name in namesakes]
    cautions += map(str, beyond_the_rules(state))
    team = ", ".join(f"{soldier.name} ({soldier.mos.label})" for soldier in state.team)
    actions = count(bookkeeping.serial, "action")
    mission = f"{state.mission.name}, " if state.mission else ""
    return [
        f'{path}: the campaign "{state.name}".',
        f"  Team: {team or 'nobody yet'}.",
        f"  {count(len(state.history), 'mission')} played; {actions} saved.",
        f"  Now: {mission}{FireteamView(state, COMMANDER).phase}.",
        *(f"  Caution: {each}" for each in cautions),
    ]


def _theater(path: Path) -> list[str]:
    """Describe a theater, with nothing that is secret from either side."""
    from ctov_tui.games.theater import theaters  # 50 ms that other kinds of file do not need.

    state, bookkeeping, cautions = _load_save(path, theaters.SCHEMA)
    actions = count(bookkeeping.serial, "action")
    players = {side: f"the computer, {level}" for side, level in state.computer.items()}
    sides = (
        f"{name} ({players.get(side, 'a person')})" for side, name in state.terms.names.items()
    )
    return [
        f'{path}: the war "{state.name}", of Blocks of War; {actions} saved.',
        f"  Sides: {' against '.join(sides)}.",
        f"  Now: turn {state.turn} of {state.terms.turns}, {state.phase}.",
        *(f"  Caution: {each}" for each in cautions),
    ]


def _scenario(path: Path) -> list[str]:
    from ctov_tui.games.theater import theaters  # As in `_theater`.

    with reading(path) as data:
        scenario = theaters.read_scenario(data)
    size = f"{count(scenario.turns, 'turn')}, {count(len(scenario.map.cities), 'city', 'cities')}"
    columns, rows = scenario.map.size
    return [
        f'{path}: the scenario "{scenario.title}", of Blocks of War; {size}.',
        f"  {scenario.first.name} against {scenario.second.name}, on {columns} x {rows} hexes.",
    ]


def _library_for(path: Path) -> Library:
    """The homebrew of the home that a file is in, or else the user's."""
    folder = path.absolute().parent
    nearby = (each / "homebrew" for each in (folder, folder.parent))
    return load_library(next(filter(Path.is_dir, nearby), Home.find().homebrew.absolute()))


def _homebrew(path: Path) -> list[str]:
    library, absolute = _library_for(path), path.absolute()
    if error := library.errors.get(absolute):
        raise FileError(path, error.problems)
    own = library.files.get(absolute) or load_homebrew(path, library.catalog)
    return [
        f"{path}: homebrew, with {count(len(list(own)), 'definition')}.",
        *(f"  {NOUNS[type(each)]}: {named_description(each)}" for each in own),
    ]


def _mission(path: Path) -> list[str]:
    mission = load_mission(path, _library_for(path).catalog)
    hub = ", ".join(f"{section} {len(mission.entries(section))}" for section in SECTIONS)
    kinds = Counter(each.tag for each in mission.scenes)
    maps = ", ".join(f"{each.name} ({size_of(each)})" for each in mission.maps)
    return [
        f'{path}: the mission "{mission.name}", {mission.type.label}, reward {mission.reward}.',
        f"  Hub: {hub}.",
        f"  Scenes: {', '.join(f'{tag} {n}' for tag, n in kinds.items()) or 'none'}.",
        *([f"  Maps: {maps}."] if maps else []),
        *(f"  Caution: {each}" for each in with_lines(mission_warnings(mission), read_text(path))),
    ]


def _map(path: Path) -> list[str]:
    battle_map = load_map(path)
    enemies = sum(len(placement.at) for placement in battle_map.enemies)
    starts = f"team {len(battle_map.team)}, enemies {enemies}, allies {len(battle_map.allies)}"
    return [
        f'{path}: the map "{battle_map.name}", {size_of(battle_map)}.',
        f"  Starting squares: {starts}.",
    ]


def _soldier(path: Path) -> list[str]:
    soldier = load_soldier(path, _library_for(path).catalog).soldier()
    return [f"{path}: the Soldier {soldier.title}.", *(f"  {line}" for line in profile(soldier))]


def _theme(path: Path) -> list[str]:
    theme = load_theme(path)
    return [f'{path}: the theme "{theme.name}". {theme.description}'.strip()]


def _config(path: Path) -> list[str]:
    config = load_config(path)
    home = Home.at(path.parent) if path.with_name("themes").is_dir() else Home.find()
    try:
        find_theme(home, config.theme)
    except FileError as error:
        raise Failure(f"{path}: theme: {error}") from None
    moved = [f"{id} on {key}" for id, key in config.keymap.keys.items() if key != BINDINGS[id].key]
    keys = ", ".join(moved) or "the usual keys"
    lines = [f'{path}: a config, with the theme "{config.theme}" and {keys}.']
    if config.notify and not shutil.which(os.path.expanduser(config.notify.command[0])):
        lines.append(f'  Caution: notify.command: "{config.notify.command[0]}" cannot be run here.')
    return lines
