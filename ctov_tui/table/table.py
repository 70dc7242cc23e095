"""The table: it applies commands, rolls the dice, and saves before anyone is shown anything."""

import time
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Generic, TypeVar

from attrs import evolve

from ctov_tui.kernel.desk import Outbox
from ctov_tui.kernel.engine import Engine
from ctov_tui.kernel.events import Event, Tone
from ctov_tui.kernel.offers import Offer
from ctov_tui.kernel.problems import Problems
from ctov_tui.kernel.prompts import Command, Option, Prompt
from ctov_tui.kernel.refusal import Refusal
from ctov_tui.kernel.seats import COMMANDER, Seat
from ctov_tui.storage.access import Access, Invitation
from ctov_tui.storage.files import cause
from ctov_tui.storage.saves.journal import RawEntry
from ctov_tui.storage.saves.lock import Busy
from ctov_tui.storage.saves.save import Save
from ctov_tui.storage.saves.schema import Bookkeeping, Loaded
from ctov_tui.table.entries import EntryKind, JournalEntry, Settings
from ctov_tui.table.history import BeforeRoll, History, HistoryStep, remembered
from ctov_tui.table.log import Line, Log
from ctov_tui.table.turn import Turn

State = TypeVar("State")
View = TypeVar("View")

PAUSED = "The game is paused."
FILES_CHANGED = "FilesChanged"


class Unsaved(Refusal):
    """The disk would not take an action, so it has not happened."""


class Table(Generic[State, View]):
    commanded = True
    """It has a Commander's seat."""

    def __init__(
        self,
        engine: Engine[State, View],
        advise: Callable[[View, Prompt], Option | None],
        save: Save[State],
        state: State,
        bookkeeping: Bookkeeping,
    ) -> None:
        self.engine = engine
        self.advise = advise
        self.save = save
        self.state = state
        self.bookkeeping = bookkeeping
        self.history = History[State]()
        self.opening_notices: list[str] = []
        """What was amiss with its files when it was opened."""
        self.tell_host: Callable[[str], None] = lambda news: None
        self.access = Access(save.folder)
        self.join_command: Callable[[str], Sequence[str]] = lambda user: (
            f"Quit, and host the table with: ctov serve {save.folder.name}",
        )
        self.extras: list[Callable[[Seat], Iterable[Offer[Outbox]]]] = []
        """Actions that one game adds to the table's own. Their ids begin with "table-"."""
        self.automatic: Callable[[State], Sequence[Seat]] = lambda state: ()
        """The seats that the game itself gives to the computer."""
        self.play_for: Callable[[View, Seat, Sequence[Prompt]], Command | None] = self._advice
        """What a seat that the computer plays does next, or None if it waits."""
        self.attend: Callable[[Table[Any, Any]], None] = lambda theater: None
        """Told when this game's own theater has been opened on a screen."""
        self.connected: dict[str, Seat] = {}
        self.version = 0
        """Goes up whenever any screen might have to change."""
        self._log = Log()
        self._listeners: list[Callable[[], None]] = []
        self._edited = False

    @property
    def game(self) -> str:
        return self.save.schema.game

    def seat_of(self, invitation: Invitation) -> Seat:
        return invitation.seat

    def seats(self) -> list[Seat]:
        """Everyone who is invited; nobody, at a lone console."""
        return [self.seat_of(each) for each in self.access.invitations if each.valid]

    def everyone(self) -> list[Seat]:
        return list(dict.fromkeys((*([COMMANDER] if self.commanded else []), *self.seats())))

    def close(self) -> None:
        self.save.close()

    def _advice(self, view: View, seat: Seat, prompts: Sequence[Prompt]) -> Command | None:
        for prompt in prompts:
            if not prompt.optional and (option := self.advise(view, prompt)):
                return Command(option.id, prompt.id)
        return None

    def recall(
        self, loaded: Loaded[State], entries: Sequence[tuple[JournalEntry, RawEntry]]
    ) -> None:
        """Take up the log and the undo history from the end of the journal."""
        for entry, _ in entries:
            self._log.add(entry)
        # Old values make no sense against a state that has been edited by hand.
        self._edited = not entries or entries[-1][1].get("checksum") != loaded.checksum
        if not self._edited:
            self.history = remembered(self.save.schema, loaded, entries)

    def log(self, seat: Seat) -> Sequence[Line]:
        return self._log.read(seat)

    def listen(self, listener: Callable[[], None]) -> Callable[[], None]:
        """Returns the way to stop listening."""
        self._listeners.append(listener)
        return lambda: self._listeners.remove(listener)

    def changed(self) -> None:
        self.version += 1
        for listener in list(self._listeners):
            listener()

    def play(self, seat: Seat, command: Command) -> None:
        turn = Turn(self)
        applied = turn.apply(seat, command)
        if self.bookkeeping.paused and not applied.anonymous:
            raise Refusal(PAUSED)
        # Words alone set nothing going, so that they can be taken back alone.
        if turn.moved and not applied.anonymous:
            turn.run_on()
        turn.finish(seat, anonymous=applied.anonymous)

    def roll(self, seat: Seat, prompt: Prompt, typed: str) -> None:
        if self.bookkeeping.paused:
            raise Refusal(PAUSED)
        turn = Turn(self)
        turn.roll(prompt, typed)
        turn.run_on()
        turn.finish(seat)

    def with_settings(self, settings: Settings) -> tuple[Bookkeeping, Settings]:
        """The bookkeeping with these settings, and the values that they replace."""
        bookkeeping, before = self.bookkeeping, Settings()
        if settings.typed_dice is not None:
            before = evolve(before, typed_dice=bookkeeping.typed_dice)
            bookkeeping = evolve(bookkeeping, typed_dice=settings.typed_dice)
        if settings.advised is not None:
            before = evolve(before, advised=bookkeeping.advised)
            bookkeeping = evolve(bookkeeping, advised=settings.advised)
        return bookkeeping, before

    def arrange(self, seat: Seat, label: str, event: Event, settings: Settings) -> None:
        """Change the table's own settings, and then play whatever that sets going."""
        bookkeeping, before = self.with_settings(settings)
        self.commit(
            JournalEntry(EntryKind.SETTING, seat.id, label, (event,), settings_before=before),
            bookkeeping=bookkeeping,
        )
        self.run_on(seat)

    def run_on(self, seat: Seat = COMMANDER) -> None:
        """Make whatever rolls and moves are waiting for the program."""
        if not self.bookkeeping.paused and not self.save.read_only:
            turn = Turn(self)
            turn.run_on()
            if turn.steps:
                turn.finish(seat)

    def carry_on(self) -> None:
        """Let the computer play its seats, as after a pause or in an old save."""
        if self.automatic(self.state) or self.bookkeeping.advised:
            self.run_on()

    def reseat(self, command: Command) -> None:
        """The host's change to who plays what. A pause allows it, but holds what follows."""
        turn = Turn(self)
        turn.apply(COMMANDER, command)
        if not self.bookkeeping.paused:
            turn.run_on()
        turn.finish(COMMANDER)

    def announce(self, *events: Event) -> None:
        """Add to the log something that nobody can take back."""
        self.commit(JournalEntry(EntryKind.NOTICE, events=events))

    def set_paused(self, paused: bool) -> None:
        """No record says who. A pause works even when the disk does not."""
        if paused == self.bookkeeping.paused:
            return
        text = "Safety pause." if paused else "Play resumes."
        event = Event("GamePaused" if paused else "GameResumed", text, Tone.HEADING)
        try:
            self.commit(
                JournalEntry(EntryKind.NOTICE, events=(event,)),
                bookkeeping=evolve(self.bookkeeping, paused=paused),
            )
        except Unsaved:
            self.bookkeeping = evolve(self.bookkeeping, paused=paused)
            self.changed()

    def commit(
        self,
        entry: JournalEntry,
        state: State | None = None,
        bookkeeping: Bookkeeping | None = None,
        *,
        owner: str = "",
        rolls: Sequence[BeforeRoll[State]] = (),
        steps: Sequence[dict[str, Any]] = (),
    ) -> None:
        """Save an entry with its `state` and `books`, if they change, and only then show it."""
        before, serial = self.state, self.bookkeeping.serial
        step = HistoryStep(entry, owner or entry.seat, lambda: before, tuple(rolls))
        try:
            self._mend_files()
            self._write(
                step, before if state is None else state, bookkeeping or self.bookkeeping, steps
            )
        except OSError as error:
            raise Unsaved(f"Not saved, so not done: {cause(error)}. Nothing is lost.") from None
        except Busy:
            raise Unsaved("Not done: another process now has this campaign open.") from None
        except Problems as error:
            problem = error.problems[0]
            fault = f"{problem.place or 'It'} {problem.message}"
            raise Unsaved(f"Not done, since the save would not open again. {fault}") from None
        finally:
            if self.bookkeeping.serial != serial:
                self.changed()

    def _mend_files(self) -> None:
        self.save.mend()
        if mended := self.save.mended:
            events = tuple(Event(FILES_CHANGED, text, Tone.BAD) for text in mended)
            notice = HistoryStep(
                JournalEntry(EntryKind.NOTICE, events=events), "", lambda: self.state
            )
            self._write(notice, self.state, self.bookkeeping)
            self.tell_host("\n".join(mended))
            mended.clear()

    def _write(
        self,
        step: HistoryStep[State],
        state: State,
        bookkeeping: Bookkeeping,
        steps: Sequence[dict[str, Any]] = (),
    ) -> None:
        serial = self.bookkeeping.serial + 1
        entry = evolve(step.entry, serial=serial)
        # A seat that is here has seen this, unless it turns out that its link had dropped.
        seen = self.bookkeeping.seen | dict.fromkeys(self.connected, serial)
        bookkeeping = evolve(bookkeeping, serial=serial, seen=seen)
        raw: RawEntry = {
            "serial": serial,
            "time": time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime()),
        }
        raw |= entry.written()
        if steps:
            raw["steps"] = steps
        if self._edited:
            raw["edited_before"] = True
        self.save.commit(state, bookkeeping, raw)
        self.state, self.bookkeeping, self._edited = state, bookkeeping, False
        self.history.add(evolve(step, entry=entry))
        self._log.add(entry)


AnyTable = Table[Any, Any]
