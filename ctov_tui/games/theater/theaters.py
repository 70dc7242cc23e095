"""Blocks of War's files: its tables, its scenarios, and starting and opening its saves."""

from collections.abc import Sequence
from functools import cache, partial
from hashlib import blake2b
from pathlib import Path
from typing import Any

from ctov_tui import content
from ctov_tui.advisor.theater import advise, decide
from ctov_tui.kernel.events import Event, Tone
from ctov_tui.kernel.problems import Problems
from ctov_tui.kernel.prompts import Prompt
from ctov_tui.kernel.seats import Role, Seat
from ctov_tui.kernel.words import did_you_mean, slug
from ctov_tui.storage.access import Invitation
from ctov_tui.storage.file_format import FileFormat
from ctov_tui.storage.files import FileError, file_errors, read_toml, reading
from ctov_tui.storage.folders import THEATER, make_folder
from ctov_tui.storage.home import Home
from ctov_tui.storage.saves.save import Save
from ctov_tui.storage.saves.schema import SAVE_FORMAT, Bookkeeping, Schema
from ctov_tui.storage.toml.codec import Codec
from ctov_tui.table.opening import begin, reopen
from ctov_tui.table.opponent import Opponent, Question
from ctov_tui.table.table import Table
from ctov_tui.theater.engine import BlocksOfWar, with_own_orders
from ctov_tui.theater.model.scenario import Scenario, new_theater
from ctov_tui.theater.model.sides import SEATS, SIDES, Side
from ctov_tui.theater.model.state import Theater
from ctov_tui.theater.model.tables import Tables
from ctov_tui.theater.scenario_errors import scenario_errors
from ctov_tui.theater.validation import validate
from ctov_tui.theater.views.view import TheaterView

CONTENT = Path(content.__file__).parent / "theater"
GUIDED = "millers-bridge"
SCENARIOS = ("varda-crossing", "road-to-uralinsk", "kestrel-islands", GUIDED)
"""Those that ship with the program. The first is the command line's default."""

CODEC = Codec()
SCHEMA = Schema(THEATER, Theater, CODEC, validate, FileFormat(SAVE_FORMAT))
SCENARIO_FORMAT = FileFormat(1)


class TheaterTable(Table[Theater, TheaterView]):
    has_commander = False
    with_own_steps = staticmethod(with_own_orders)

    def __init__(self, save: Save[Theater], state: Theater, bookkeeping: Bookkeeping) -> None:
        super().__init__(BlocksOfWar(), advise, save, state, bookkeeping)
        self.opponent = Opponent(self, self.computer_question)

    def computer_question(self) -> Question | None:
        """What the computer must answer now. It is immutable, so another thread may work on it."""
        if self.bookkeeping.paused:
            return None
        # The computer's seed must not let it work out the dice.
        seed = blake2b(f"computer/{self.bookkeeping.seed}".encode(), digest_size=8).hexdigest()
        for side, level in self.state.computer.items():
            seat = SEATS[side]
            for prompt in self.engine.prompts(self.state, seat):
                if not prompt.dice:
                    view = self.engine.view(self.state, seat)
                    return seat, partial(decide, view, prompt, level, seed)
        return None

    def rolls_unasked(self, prompt: Prompt) -> bool:
        return prompt.seat in self.state.computer or not people(self.state)

    def side_seat(self, side: Side) -> Seat:
        return Seat(side.value, Role.SOLDIER, self.state.terms.names[side])

    def seat_of(self, invitation: Invitation) -> Seat:
        """Whoever has no side only watches."""
        if side := sides_dealt(self.state, self.access.invitations).get(invitation.user):
            name = f"{invitation.name} ({self.state.terms.names[side]})"
            return Seat(side.value, Role.SOLDIER, name)
        # A user may be called "first", and a seat of that id would read that side's log.
        return Seat(f"watching/{invitation.user}", Role.SPECTATOR, invitation.name)

    def free_sides(self) -> dict[str, str]:
        taken = sides_dealt(self.state, self.access.invitations).values()
        return {s.value: self.state.terms.names[s] for s in people(self.state) if s not in taken}

    def console_sides(self) -> list[Side]:
        """Those that neither the computer nor a guest plays.

        A side that was chosen for a guest stays hidden from the console between evenings too.
        """
        dealt = sides_dealt(self.state, self.access.invitations)
        valid = (each for each in self.access.invitations if each.valid)
        guests = [dealt.get(each.user) for each in valid if each.side or self.directions]
        return [side for side in people(self.state) if side not in guests]

    def close(self) -> None:
        self.opponent.stop()
        super().close()


def people(state: Theater) -> list[Side]:
    """The sides that the computer does not play."""
    return [side for side in SIDES if side not in state.computer]


def sides_dealt(state: Theater, invitations: Sequence[Invitation]) -> dict[str, Side]:
    """By user. A side that was not chosen for anyone goes to the earliest player who has none."""
    players, free = [each for each in invitations if each.role is Role.SOLDIER], people(state)
    dealt = {}
    for player in players:
        if player.side in free:
            dealt[player.user] = free.pop(free.index(Side(player.side)))
    others = (each.user for each in players if each.user not in dealt)
    return dealt | dict(zip(others, free, strict=False))


@cache
def tables() -> Tables:
    data = {name: read_toml(CONTENT / f"{name}.toml") for name in ("units", "terrain")}
    with file_errors(CONTENT):
        return CODEC.read(data, Tables)


def read_scenario(data: dict[str, Any]) -> Scenario:
    scenario = CODEC.read(SCENARIO_FORMAT.read(data), Scenario)
    if problems := scenario_errors(new_theater(scenario, tables())):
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
    with reading(path) as data:
        return read_scenario(data)


@cache
def packaged(name: str) -> Scenario:
    return load_scenario(name)


def start(
    home: Home, state: Theater, seed: int | None = None, *, typed_dice: bool = False
) -> TheaterTable:
    """`state` is from `new_theater(load_scenario(...), tables())`."""
    folder = make_folder(home.saves, state.name)
    opening = [Event("WarBegan", state.terms.title, Tone.HEADING)]
    if state.terms.briefing:
        opening.append(Event("SidesBriefed", state.terms.briefing))
    return begin(folder, SCHEMA, TheaterTable, state, opening, seed, typed_dice=typed_dice)


def resume(folder: Path) -> TheaterTable:
    """Raises `Busy`, `Damaged` or `FileError`."""
    return reopen(folder, SCHEMA, TheaterTable)
