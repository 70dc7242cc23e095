"""The table: it applies commands, rolls the dice, and saves before anyone is shown anything."""

import time
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Generic, TypeVar

from attrs import evolve

from ctov_tui.kernel.desk import ReplyHolder
from ctov_tui.kernel.engine import Engine
from ctov_tui.kernel.events import Event, Tone
from ctov_tui.kernel.offers import Offer
from ctov_tui.kernel.pages import Section
from ctov_tui.kernel.problems import Problems
from ctov_tui.kernel.prompts import Command, Option, Prompt
from ctov_tui.kernel.refusal import Refusal
from ctov_tui.kernel.seats import COMMANDER, Seat
from ctov_tui.storage.access import Access, Invitation
from ctov_tui.storage.files import cause
from ctov_tui.storage.saves.journal import JournalLines, RawEntry
from ctov_tui.storage.saves.lock import Busy
from ctov_tui.storage.saves.save import Save
from ctov_tui.storage.saves.schema import Bookkeeping, Loaded
from ctov_tui.table.archive import Archive
from ctov_tui.table.entries import EntryKind, JournalEntry, Settings
from ctov_tui.table.history import BeforeRoll, History, HistoryStep, steps_from_journal
from ctov_tui.table.inviting import Directions
from ctov_tui.table.log import Line, Log
from ctov_tui.table.old_journals import read_entries
from ctov_tui.table.turn import Turn

State = TypeVar("State")
View = TypeVar("View")

PAUSED = "The game is paused."
FILES_CHANGED = "FilesChanged"


class Unsaved(Refusal):
    """An action could not be saved, so it has not happened."""


class Table(Generic[State, View]):
    """A running game, shared by every `Session`. Each change goes through `commit`."""

    has_commander = True
    """Whether the game has a Commander's seat."""
    with_own_steps: Callable[[State, State, Seat], State] | None = None
    """In a game whose seats act apart until something is revealed, so that each can undo past the
    others: returns the first state, with what a seat has done as it is in the second."""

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
        self.history = History[State](apart=self.with_own_steps is not None)
        self.access = Access(save.folder)
        self.opening_notices: list[str] = []
        """What was wrong with its files when it was opened."""
        self.connected: dict[str, Seat] = {}
        """The seats that someone is sitting in now, by id."""
        self.silent: set[str] = set()
        """The ids of those whose link has stopped answering."""
        self.directions: Directions | None = None
        """Set while the table is hosted over SSH."""
        self.console_seats: tuple[Seat, ...] = ()
        """While it is hosted, the seats that belong to the console and need no invitation."""
        self.version = 0
        """Goes up whenever any screen might have to change."""
        self.archive = Archive()
        self.reopened = False
        """It was opened from a save, and not just begun."""
        self.visitors: set[str] = set()
        """The ids of the seats that have sat down since it was opened."""
        self._log = Log()
        self._listeners: list[Callable[[], None]] = []
        self._edited = False
        """Whether the save was edited by hand since the journal's last entry."""

        # Hooks that a game's module in `games/` may replace. The defaults add nothing.
        self.extra_offers: list[Callable[[Seat], Iterable[Offer[ReplyHolder]]]] = []
        """Each returns more actions for a seat's menu. Their ids must begin with "table-"."""
        self.computer_seats: Callable[[State], Sequence[Seat]] = lambda state: ()
        """Returns the seats that the computer plays in this state, as in solo play."""
        self.computer_move: Callable[[View, Seat, Sequence[Prompt]], Command | None] = self._advice
        """Returns the next command of a seat that the computer plays, or None to wait."""
        self.recap: Callable[[Sequence[Event], bool], Sequence[str]] = lambda missed, afresh: ()
        """Returns a few public sentences for a seat that missed these events, or begins afresh."""
        self.forbids_undo: Callable[[], bool] = bool
        self.situation: Callable[[], str] = str
        """Returns a few public words on where the game stands."""
        self.find: Callable[[Seat, str], Iterable[Section]] = lambda seat, query: ()
        """Returns what a search finds outside the log."""
        self.on_theater_opened: Callable[[Table[Any, Any]], None] = lambda theater: None
        """Called with the table of this campaign's theater, when a screen opens that."""

        self.on_files_repaired: Callable[[str], None] = lambda message: None
        """Called when files that were changed during play have been put back, for the log."""

    @property
    def game(self) -> str:
        return self.save.schema.game

    def seat_of(self, invitation: Invitation) -> Seat:
        return invitation.seat

    def seats(self) -> list[Seat]:
        """The seats of everyone who is invited, and the host's. A table for one has none."""
        invited = [self.seat_of(each) for each in self.access.invitations if each.valid]
        return [*(each for each in self.console_seats if each not in invited), *invited]

    def free_sides(self) -> dict[str, str] | None:
        """The names, by id, of the sides that no invitation has. None in a game without sides."""
        return None

    def everyone(self) -> list[Seat]:
        """`seats`, and the Commander's if the game has one."""
        seats = [COMMANDER, *self.seats()] if self.has_commander else self.seats()
        return list(dict.fromkeys(seats))

    def rolls_unasked(self, prompt: Prompt) -> bool:
        """Whether the program rolls these dice even if the table types in its own."""
        return False

    def close(self) -> None:
        self.save.close()

    def _advice(self, view: View, seat: Seat, prompts: Sequence[Prompt]) -> Command | None:
        for prompt in prompts:
            if not prompt.optional and (option := self.advise(view, prompt)):
                return Command(option.id, prompt.id)
        return None

    def restore_history(self, loaded: Loaded[State], journal: JournalLines) -> None:
        """Rebuild the archive from the whole journal, and the log and undo history from its end."""
        self.reopened = True
        entries, tail = [], journal.start_of_tail()
        for entry, raw in read_entries(journal, since=tail):
            self.archive.add(entry)
            if entry.serial >= tail:
                entries.append((entry, raw))
                self._log.add(entry)
        # The journal's patches do not apply to a save that has been edited by hand.
        self._edited = not entries or entries[-1][1].get("checksum") != loaded.checksum
        if not self._edited:
            self.history = History(apart=self.history.apart)
            for step in steps_from_journal(self.save.schema, loaded, entries):
                self.history.add(step)

    def log(self, seat: Seat) -> Sequence[Line]:
        return self._log.read(seat)

    def listen(self, listener: Callable[[], None]) -> Callable[[], None]:
        """Call `listener` after every change. Returns a function that unsubscribes it."""
        self._listeners.append(listener)
        return lambda: self._listeners.remove(listener)

    def changed(self) -> None:
        self.version += 1
        for listener in list(self._listeners):
            listener()

    def play(self, seat: Seat, command: Command, *, first: Sequence[Command] = ()) -> None:
        """The commands in `first` are part of the same action."""
        turn = Turn(self)
        for each in first:
            turn.apply(seat, each)
        turn.label = ""
        applied = turn.apply(seat, command)
        if self.bookkeeping.paused and not applied.anonymous:
            raise Refusal(PAUSED)
        # Narration and speech trigger no automatic steps, so that they can be undone alone.
        if turn.changed_state and not (applied.anonymous or applied.preparation):
            turn.play_automatic_steps()
        turn.finish(seat, anonymous=applied.anonymous, preparation=applied.preparation)

    def roll(self, seat: Seat, prompt: Prompt, typed: str) -> None:
        if self.bookkeeping.paused:
            raise Refusal(PAUSED)
        turn = Turn(self)
        turn.roll(prompt, typed)
        turn.play_automatic_steps()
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

    def change_settings(self, seat: Seat, label: str, event: Event, settings: Settings) -> None:
        """Change the table's settings, then play any automatic steps that this allows."""
        bookkeeping, before = self.with_settings(settings)
        self.commit(
            JournalEntry(EntryKind.SETTING, seat.id, label, (event,), settings_before=before),
            bookkeeping=bookkeeping,
        )
        self.play_automatic_steps(seat)

    def play_automatic_steps(self, seat: Seat = COMMANDER) -> None:
        """Make the rolls and the computer's moves that are due."""
        if not self.bookkeeping.paused and not self.save.read_only:
            turn = Turn(self)
            turn.play_automatic_steps()
            if turn.steps:
                turn.finish(seat)

    def resume_computer_seats(self) -> None:
        """Play any automatic steps if the computer has a seat, as after a pause or on opening."""
        if self.computer_seats(self.state) or self.bookkeeping.advised:
            self.play_automatic_steps()

    def change_seating(self, command: Command) -> None:
        """Apply the host's change to who plays which seat. It is allowed during a pause."""
        turn = Turn(self)
        turn.apply(COMMANDER, command)
        if not self.bookkeeping.paused:
            turn.play_automatic_steps()
        turn.finish(COMMANDER)

    def announce(self, *events: Event) -> None:
        """Add events to the log that cannot be undone."""
        self.commit(JournalEntry(EntryKind.NOTICE, events=events))

    def set_paused(self, paused: bool) -> None:
        """Pause or resume, without recording who did. It works even if saving fails."""
        if paused == self.bookkeeping.paused:
            return
        text = "Safety pause." if paused else "Play resumes."
        event = Event("GamePaused" if paused else "GameResumed", text, Tone.HEADING)
        bookkeeping = evolve(self.bookkeeping, paused=paused)
        try:
            self.commit(JournalEntry(EntryKind.NOTICE, events=(event,)), bookkeeping=bookkeeping)
        except Unsaved:
            # `commit` may have saved a notice of repaired files, so `bookkeeping` may be stale.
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
        """Save an entry, with any new `state` and `bookkeeping`, and only then tell the screens.

        Raises `Unsaved`. `owner` is the author's seat, if the entry does not name it. `rolls` are
        points to rewind to, and `steps` are the commands and dice for the journal.
        """
        before, serial = self.state, self.bookkeeping.serial
        step = HistoryStep(entry, owner or entry.seat, lambda: before, tuple(rolls))
        try:
            self._repair_files()
            after = before if state is None else state
            self._write(step, after, bookkeeping or self.bookkeeping, steps)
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

    def _repair_files(self) -> None:
        self.save.repair()
        if repairs := self.save.repairs:
            events = tuple(Event(FILES_CHANGED, text, Tone.BAD) for text in repairs)
            entry = JournalEntry(EntryKind.NOTICE, events=events)
            self._write(HistoryStep(entry, "", lambda: self.state), self.state, self.bookkeeping)
            self.on_files_repaired("\n".join(repairs))
            repairs.clear()

    def _write(
        self,
        step: HistoryStep[State],
        state: State,
        bookkeeping: Bookkeeping,
        steps: Sequence[dict[str, Any]] = (),
    ) -> None:
        serial = self.bookkeeping.serial + 1
        entry = evolve(step.entry, serial=serial)
        # Assume that connected seats see this. `Session.close` corrects it if a link had dropped.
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
        self.archive.add(entry)
        self._log.add(entry)


AnyTable = Table[Any, Any]
