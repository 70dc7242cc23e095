"""Blocks of War's files: its tables, its scenarios, and starting and opening its saves."""

from functools import cache, partial
from hashlib import blake2b
from pathlib import Path
from typing import Any

from ctov_tui import content
from ctov_tui.advisor.theater import advise, decide
from ctov_tui.kernel.events import Event, Tone
from ctov_tui.kernel.problems import Problems
from ctov_tui.kernel.prompts import Command, Prompt
from ctov_tui.kernel.seats import Role, Seat
from ctov_tui.kernel.words import did_you_mean, slug
from ctov_tui.storage.access import Invitation
from ctov_tui.storage.codec import Codec
from ctov_tui.storage.files import FileError, blaming, read_toml, take_format
from ctov_tui.storage.folders import THEATER, make_folder
from ctov_tui.storage.home import Home
from ctov_tui.storage.saves import Bookkeeping, Save, Schema
from ctov_tui.table.opening import begin, reopen
from ctov_tui.table.opponent import Opponent, Question
from ctov_tui.table.table import Table
from ctov_tui.theater.audit import audit
from ctov_tui.theater.engine import BlocksOfWar
from ctov_tui.theater.proofread import proofread
from ctov_tui.theater.scenario import SCENARIO_FORMAT, Scenario, new_theater
from ctov_tui.theater.sides import SEATS, SIDES, Level, Side
from ctov_tui.theater.state import Theater
from ctov_tui.theater.tables import Tables
from ctov_tui.theater.view import View

CONTENT = Path(content.__file__).parent / "theater"
SCENARIOS = ("varda-crossing", "road-to-uralinsk", "kestrel-islands")
"""Those that ship with the program. The first is the guided one, and the default."""

CODEC = Codec()
SCHEMA = Schema(THEATER, Theater, CODEC, audit)


class TheaterTable(Table[Theater, View]):
    commanded = False

    def __init__(self, save: Save[Theater], state: Theater, books: Bookkeeping) -> None:
        super().__init__(BlocksOfWar(), advise, save, state, books)
        self.opponent = Opponent(self, self._for_the_computer)

    def _for_the_computer(self) -> Question | None:
        question = computer_question(self)
        return question and (question[0], partial(decide, *question[1]))

    def side_seat(self, side: Side) -> Seat:
        return Seat(side.value, Role.SOLDIER, self.state.terms.names[side])

    def seat_of(self, invitation: Invitation) -> Seat:
        """Players take the sides in the order of their invitations. Everyone else only watches."""
        players = (each.user for each in self.access.invitations if each.role is Role.SOLDIER)
        if side := dict(zip(players, people(self.state), strict=False)).get(invitation.user):
            name = f"{invitation.name} ({self.state.terms.names[side]})"
            return Seat(side.value, Role.SOLDIER, name)
        # A user may be called "first", and a seat of that id would read that side's log.
        return Seat(f"watching/{invitation.user}", Role.SPECTATOR, invitation.name)

    def close(self) -> None:
        self.opponent.stop()
        super().close()


def people(state: Theater) -> list[Side]:
    """The sides that the computer does not play."""
    return [side for side in SIDES if side not in state.computer]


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
    opening = [Event("WarBegan", state.terms.title, Tone.HEADING)]
    opening += [Event("SidesBriefed", state.terms.briefing)] * bool(state.terms.briefing)
    return begin(folder, SCHEMA, TheaterTable, state, opening, seed, typed_dice=typed_dice)


def resume(folder: Path) -> TheaterTable:
    """Raises `Busy`, `Damaged` or `FileError`."""
    return reopen(folder, SCHEMA, TheaterTable)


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
