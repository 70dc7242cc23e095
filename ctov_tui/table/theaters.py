"""Blocks of War's files: its tables, its scenarios, and starting and opening its saves."""

import contextlib
import secrets
import shutil
from functools import cache
from hashlib import blake2b
from pathlib import Path
from typing import Any

from ctov_tui import content
from ctov_tui.advisor.theater import advise, decide
from ctov_tui.kernel.events import Event, Tone
from ctov_tui.kernel.problems import Problems
from ctov_tui.kernel.prompts import Command, Prompt
from ctov_tui.kernel.seats import COMMANDER, Seat
from ctov_tui.kernel.words import did_you_mean, slug
from ctov_tui.storage.codec import Codec
from ctov_tui.storage.files import FileError, blaming, read_toml, take_format
from ctov_tui.storage.folders import SAVE_FILE, make_folder
from ctov_tui.storage.home import Home
from ctov_tui.storage.saves import Bookkeeping, Save, Schema, last_good_copy
from ctov_tui.table.table import Table, Unsaved
from ctov_tui.theater.audit import audit
from ctov_tui.theater.engine import BlocksOfWar
from ctov_tui.theater.proofread import proofread
from ctov_tui.theater.scenario import SCENARIO_FORMAT, Scenario, new_theater
from ctov_tui.theater.sides import SEATS, Level
from ctov_tui.theater.state import Theater
from ctov_tui.theater.tables import Tables
from ctov_tui.theater.view import View

TheaterTable = Table[Theater, View]

CONTENT = Path(content.__file__).parent / "theater"
SCENARIOS = ("varda-crossing", "road-to-uralinsk", "kestrel-islands")
"""Those that ship with the program. The first is the guided one, and the default."""

CODEC = Codec()
SCHEMA = Schema("theater", Theater, CODEC, audit)


class DamagedTheater(Exception):
    """A save that did not load, and the latest copy of it that does."""

    def __init__(self, folder: Path, error: FileError) -> None:
        super().__init__(str(error))
        self.folder = folder
        self.copy = last_good_copy(folder, SCHEMA)


@cache
def tables() -> Tables:
    data = {name: read_toml(CONTENT / f"{name}.toml") for name in ("units", "terrain")}
    with blaming(CONTENT):
        return CODEC.read(data, Tables)


def read_scenario(data: dict[str, Any]) -> Scenario:
    take_format(data, SCENARIO_FORMAT)
    scenario = CODEC.read(data, Scenario)
    if problems := proofread(new_theater(scenario, tables())):
        raise Problems(problems)
    return scenario


def load_scenario(named: str | Path = SCENARIOS[0]) -> Scenario:
    """By the name of a packaged one, or by its path. Raises `FileError`, listing every problem."""
    path = Path(named)
    if isinstance(named, str) and not path.is_file():
        if slug(named) in SCENARIOS:
            path = CONTENT / "scenarios" / f"{slug(named)}.toml"
        elif not path.suffix:
            raise FileError(path, f"is not a scenario or a file. {did_you_mean(named, SCENARIOS)}")
    data = read_toml(path)
    with blaming(path):
        return read_scenario(data)


def start(
    home: Home, state: Theater, seed: int | None = None, *, typed_dice: bool = False
) -> TheaterTable:
    """`state` is from `new_theater(load_scenario(...), tables())`."""
    folder = make_folder(home.saves, state.name)
    books = Bookkeeping(secrets.token_hex(16) if seed is None else str(seed), typed_dice=typed_dice)
    table = Table(BlocksOfWar(), advise, Save(folder, SCHEMA), state, books)
    opening = [Event("WarBegan", state.terms.title, Tone.HEADING)]
    opening += [Event("SidesBriefed", state.terms.briefing)] * bool(state.terms.briefing)
    try:
        table.announce(COMMANDER, *opening)
    except Unsaved as error:
        table.save.close()
        shutil.rmtree(folder, ignore_errors=True)
        raise FileError(folder, str(error)) from None
    return table


def resume(folder: Path) -> TheaterTable:
    """Raises `Busy`, `DamagedTheater` or `FileError`."""
    save = Save(folder, SCHEMA)
    with contextlib.ExitStack() as unless_it_opens:
        unless_it_opens.callback(save.close)
        try:
            state, books, checksum = SCHEMA.load(folder / SAVE_FILE)
        except FileError as error:
            raise DamagedTheater(folder, error) from None
        table = Table(BlocksOfWar(), advise, save, state, books)
        with blaming(save.journal.path):
            table.recall(save.journal.recent(books.serial), checksum)
        table.access.refresh()
        unless_it_opens.pop_all()
    return table


def computer_question(table: TheaterTable) -> tuple[Seat, tuple[View, Prompt, Level, str]] | None:
    """The seat for which the computer must now answer, and the arguments for `decide`.

    They are immutable, so that `decide` can run on another thread.
    """
    # The computer's seed must not let it work out the dice.
    seed = blake2b(f"computer/{table.books.seed}".encode(), digest_size=8).hexdigest()
    for side, level in () if table.books.paused else table.state.computer.items():
        for prompt in table.engine.prompts(table.state, SEATS[side]):
            if not prompt.dice:
                return SEATS[side], (
                    table.engine.view(table.state, SEATS[side]),
                    prompt,
                    level,
                    seed,
                )
    return None


def play_computer(table: TheaterTable) -> list[Command]:
    """Answer for the computer until the game waits for a person, or is over."""
    played = []
    while question := computer_question(table):
        played.append(decide(*question[1]))
        table.play(question[0], played[-1])
    return played
