"""The start screen's choices, for both the full screen and plain mode."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from ctov_tui.games.either import assign_seats, console, resume
from ctov_tui.kernel.desk import FormFiller, OfferDesk
from ctov_tui.kernel.forms import Form, Questions
from ctov_tui.kernel.offers import Ask, Offer
from ctov_tui.kernel.prompts import Command, Prompt
from ctov_tui.kernel.refusal import Refusal
from ctov_tui.kernel.seats import COMMANDER
from ctov_tui.storage.files import FileError
from ctov_tui.storage.folders import LOCK_FILE, campaigns
from ctov_tui.storage.home import Home
from ctov_tui.storage.saves.copies import recover
from ctov_tui.storage.saves.lock import Busy
from ctov_tui.table.opening import Damaged
from ctov_tui.table.session import AnySession
from ctov_tui.table.table import AnyTable

Effect = Callable[["Lobby"], None]

TITLE = "THE COST OF VICTORY"
ABOUT = (
    "A role-playing game about an Army fire team, and what it pays to get home.",
    "The game is by Andrew Jimenez. This program is unofficial.",
)
MOST_PROBLEMS_SHOWN = 4


class Lobby:
    def __init__(self, home: Home) -> None:
        self.home = home
        self.table: AnyTable | None = None
        """The game that has been opened, if any."""
        self.sit: Callable[[AnyTable], AnySession] = console
        """Returns the console's session at that game."""
        self.drafts: dict[object, dict[str, str]] = {}
        """The console's half-filled forms, which another terminal may take over."""
        self.close: Callable[[AnyTable], None] = lambda table: table.close()
        self.can_visit: Callable[[Path], bool] = lambda folder: False
        """Returns whether the process that has a game open will let this terminal sit down."""
        self.occupied: Path | None = None
        """Such a game, once it has been chosen. The front end then ends."""
        self._damaged: Damaged | None = None
        self._desk = OfferDesk(self._offers, self)

    def prompt(self) -> Prompt:
        title, lines = "Start", []
        if self._damaged:
            title = "This save cannot be opened, and has not been touched"
            lines = _problems(self._damaged)
        kind = "damaged" if self._damaged else "start"
        return Ask(kind, COMMANDER.id, title, list(self._offers()), lines, "start").prompt(0)

    def form(self, command: Command) -> Form:
        return self._desk.form(command)

    def open_form(self, command: Command) -> FormFiller:
        return self._desk.open_form(command)

    def submit(self, command: Command) -> None:
        try:
            self._desk.submit(command)
        except (FileError, Busy) as error:
            raise Refusal(str(error)) from None

    def _offers(self) -> Iterator[Offer["Lobby"]]:
        if damaged := self._damaged:
            if damaged.copy:
                detail = f"from {_when(damaged.copy.stat().st_mtime)}, as a new campaign"
                yield Offer("recover", "Open the last good copy", Lobby._recover, detail, "r")
            yield Offer("back", "Back", Lobby._back, key="b")
            return
        saved = campaigns(self.home)
        # A campaign that has only been copied here, like the sample, has no lock file yet.
        latest = [each for each in saved if (each[0] / LOCK_FILE).exists()][:1]
        for folder, played in latest:
            detail = f"{folder.name}, {_when(played)}"
            yield Offer("continue", "Continue", partial(_open, folder), detail, "r")
        yield Offer("demo", "Guided demo", _start_demo, "learn the game in about fifteen minutes")
        detail = "lead a team through a tour of duty"
        yield Offer("solo", "Play solo", detail=detail, form=_ask_solo, rule="tour")
        detail = "run it as the Commander"
        yield Offer("new", "New campaign", detail=detail, form=_ask_campaign, rule="rulings")
        detail = "Blocks of War, a wargame of hidden blocks"
        yield Offer("theater", "Theater", detail=detail, form=_ask_theater, rule="war-about")
        if len(saved) > len(latest):
            detail = f"{len(saved)} saved"
            yield Offer("open", "Open a campaign", detail=detail, form=partial(_ask_open, saved))

    def open(self, folder: Path) -> None:
        try:
            self.table, self._damaged = resume(self.home, folder), None
            assign_seats(self.table, at_console=True)
        except Damaged as damaged:
            self._damaged = damaged
        except Busy:
            if not self.can_visit(folder):
                raise
            self.occupied = folder

    def _recover(self) -> None:
        assert self._damaged is not None and self._damaged.copy is not None
        self.open(recover(self._damaged.folder, self._damaged.copy, self.home.saves))

    def _back(self) -> None:
        self._damaged = None


def _problems(damaged: Damaged) -> list[str]:
    lines = str(damaged).split("\n")
    if len(lines) > MOST_PROBLEMS_SHOWN:
        lines[MOST_PROBLEMS_SHOWN - 1 :] = ['There are more, which "ctov check" lists.']
    return lines


def _when(moment: float) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(moment))


def _open(folder: Path, lobby: Lobby) -> None:
    lobby.open(folder)


def _ask_open(saved: list[tuple[Path, float]], questions: Questions) -> Effect:
    labels = {str(folder): f"{folder.name}, {_when(played)}" for folder, played in saved}
    return partial(_open, Path(questions.pick("campaign", "Campaign", labels)))


# The rest import a game, which takes about 100 ms, so they wait until one has been chosen.


def _start_demo(lobby: Lobby) -> None:
    from ctov_tui.games.fireteam.campaigns import start_demo

    lobby.table = start_demo(lobby.home)


def _ask_solo(questions: Questions) -> Effect:
    from ctov_tui.ui.new_campaign import ask_solo

    return ask_solo(questions)


def _ask_campaign(questions: Questions) -> Effect:
    from ctov_tui.ui.new_campaign import ask_campaign

    return ask_campaign(questions)


def _ask_theater(questions: Questions) -> Effect:
    from ctov_tui.ui.theater.choosing import ask_theater

    return ask_theater(questions)
