"""The table: it applies commands, rolls the dice, and saves before anyone is shown anything."""

import contextlib
import time
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from textwrap import shorten
from typing import Any, Generic, TypeVar

from attrs import evolve, frozen

from ctov_tui.kernel.desk import Outbox
from ctov_tui.kernel.engine import Applied, Engine
from ctov_tui.kernel.events import COMMANDER_ONLY, Event, Tone
from ctov_tui.kernel.offers import Offer
from ctov_tui.kernel.problems import Problems
from ctov_tui.kernel.prompts import Command, Option, Prompt, Roll
from ctov_tui.kernel.refusal import Refusal
from ctov_tui.kernel.seats import COMMANDER, Seat
from ctov_tui.kernel.words import count
from ctov_tui.storage.access import Access, Invitation
from ctov_tui.storage.files import cause
from ctov_tui.storage.journal import Entry
from ctov_tui.storage.saves import Bookkeeping, Save
from ctov_tui.table import dice
from ctov_tui.table.history import DEPTH, Moment, remembered

State = TypeVar("State")
View = TypeVar("View")

LOG_LENGTH = 1000
MOST_AUTOMATIC_STEPS = 2000
QUOTED = 40
_NOT_PLAY = ("Talked", "Rewound", "GamePaused", "GameResumed")
PAUSED = "The game is paused."


class Unsaved(Refusal):
    """The disk would not take an action, so it has not happened."""


@frozen
class Line:
    """An event, and the number of the journal entry that it belongs to."""

    serial: int
    event: Event


class Table(Generic[State, View]):
    commanded = True
    """It has a Commander's seat."""

    def __init__(
        self,
        engine: Engine[State, View],
        advise: Callable[[View, Prompt], Option | None],
        save: Save[State],
        state: State,
        books: Bookkeeping,
    ) -> None:
        self.engine = engine
        self.advise = advise
        self.save = save
        self.state = state
        self.books = books
        self.history: deque[Moment[State]] = deque(maxlen=DEPTH)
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
        self._logs: dict[str, deque[Line]] = {}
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
        return list(dict.fromkeys((*[COMMANDER] * self.commanded, *self.seats())))

    def close(self) -> None:
        self.save.close()

    def _advice(self, view: View, seat: Seat, prompts: Sequence[Prompt]) -> Command | None:
        for prompt in prompts:
            if not prompt.optional and (option := self.advise(view, prompt)):
                return Command(option.id, prompt.id)
        return None

    def recall(self, entries: list[Entry], checksum: int) -> None:
        """Take up the log and the undo history from the end of the journal."""
        for entry in entries:
            with contextlib.suppress(Problems):
                events = self.save.schema.codec.read(entry.get("events", []), tuple[Event, ...])
                self._record(entry["serial"], events)
        # Old values make no sense against a state that has been edited by hand.
        self._edited = not entries or entries[-1].get("checksum") != checksum
        if not self._edited:
            self.history = remembered(self.save, self.state, entries)

    def log(self, seat: Seat) -> deque[Line]:
        """What this seat may read. Each has its own, so that no secret pushes a line out."""
        if seat.id not in self._logs:
            self._logs[seat.id] = deque(self._logs.get("", ()), LOG_LENGTH)
        return self._logs[seat.id]

    def _record(self, serial: int, events: Iterable[Event]) -> None:
        self._logs.setdefault("", deque(maxlen=LOG_LENGTH))
        for event in events:
            for id in event.audience:
                if id not in self._logs:
                    self._logs[id] = deque(self._logs[""], LOG_LENGTH)
            line = Line(serial, event)
            for id in dict.fromkeys(event.audience) or self._logs:
                self._logs[id].append(line)

    def listen(self, listener: Callable[[], None]) -> Callable[[], None]:
        """Returns the way to stop listening."""
        self._listeners.append(listener)
        return lambda: self._listeners.remove(listener)

    def changed(self) -> None:
        self.version += 1
        for listener in list(self._listeners):
            listener()

    def play(self, seat: Seat, command: Command) -> None:
        turn = _Turn(self)
        applied = turn.apply(seat, command)
        if self.books.paused and not applied.anonymous:
            raise Refusal(PAUSED)
        turn.finish("" if applied.anonymous else seat.id, run_on=not self.books.paused)

    def roll(self, seat: Seat, prompt: Prompt, typed: str) -> None:
        if self.books.paused:
            raise Refusal(PAUSED)
        turn = _Turn(self)
        turn.roll(prompt, typed)
        turn.finish(seat.id)

    def arrange(self, seat: Seat, *events: Event, **changes: Any) -> None:
        """Change the table's own settings, and play whatever that sets going."""
        turn = _Turn(self)
        turn.books = evolve(self.books, **changes)
        turn.events += events
        turn.finish(seat.id, run_on=not self.books.paused)

    def carry_on(self) -> None:
        """Let the computer play whatever is waiting for it, as after a pause or in an old save."""
        if self.automatic(self.state) and not self.books.paused and not self.save.read_only:
            turn = _Turn(self)
            turn.run_on()
            if turn.state is not self.state:
                turn.finish(COMMANDER.id, run_on=False)

    def reseat(self, command: Command) -> None:
        """The host's change to who plays what. A pause allows it, but holds what follows."""
        turn = _Turn(self)
        turn.apply(COMMANDER, command)
        turn.finish(COMMANDER.id, run_on=not self.books.paused)

    def announce(self, seat: Seat, *events: Event, **changes: Any) -> None:
        """Add to the log without touching the game."""
        self.commit(self.state, evolve(self.books, **changes), {"seat": seat.id}, events)

    def set_paused(self, paused: bool) -> None:
        """No record says who. A pause works even when the disk does not."""
        if paused == self.books.paused:
            return
        text = "Safety pause." if paused else "Play resumes."
        event = Event("GamePaused" if paused else "GameResumed", text, Tone.HEADING)
        try:
            self.commit(self.state, evolve(self.books, paused=paused), {}, [event])
        except Unsaved:
            self.books = evolve(self.books, paused=paused)
            self.changed()

    def rewind(self, seat: Seat, moment: Moment[State]) -> None:
        """The dice are not wound back: nobody gets to choose with the coming roll in hand."""
        if self.books.paused:
            raise Refusal(PAUSED)
        moments = list(self.history)
        index = moments.index(moment)
        undone = [each for each in moments[index:] if not each.roll or each is moment]
        if moment.roll:
            text = "The Commander goes back to before a roll."
        else:
            who = "The Commander" if seat.commands else seat.name
            verb = "take" if who == "You" else "takes"
            text = f"{who} {verb} back {count(len(undone), 'action')}{self._since(moment)}."
        events = [Event("Rewound", text, Tone.ASIDE)] * (not all(each.secret for each in undone))
        if seat.commands:
            said = f'Back to before "{moment.label}".'
            events.append(Event("Rewound", said, Tone.ASIDE, COMMANDER_ONLY))
        entry: Entry = {"seat": seat.id, "rewound_to": moment.serial}
        if moment.roll:
            entry["events_kept"] = moment.events_before
        start = next((m for m in moments[:index] if m.serial == moment.serial and not m.roll), None)
        if start:
            entry |= {"label": start.label, "final": True}
        books = evolve(self.books, rewinds=self.books.rewinds + 1)
        before = start.state() if start else None
        self.commit(moment.state(), books, entry, events, before, moments[:index])
        if COMMANDER in self.automatic(self.state):
            self.arrange(seat)  # Nobody is there to answer a roll that was left open.

    def _since(self, moment: Moment[State]) -> str:
        """Where everyone's log stops being true, in words that they have all read."""
        public = self._logs.get("", ())
        texts = (line.event for line in public if line.serial >= moment.serial)
        first = next((event.text for event in texts if event.kind not in _NOT_PLAY), "")
        return f', from "{shorten(first, QUOTED, placeholder="...").rstrip(".")}"' * bool(first)

    def commit(
        self,
        state: State,
        books: Bookkeeping,
        entry: Entry,
        events: Sequence[Event],
        before: State | None = None,
        history: Iterable[Moment[State]] | None = None,
    ) -> None:
        serial = self.books.serial + 1
        # A seat that is here has seen this, unless it turns out that its link had dropped.
        seen = self.books.seen | dict.fromkeys(self.connected, serial)
        books = evolve(books, serial=serial, seen=seen)
        entry = {
            "serial": serial,
            "time": time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime()),
            **entry,
            "events": self.save.schema.codec.write(tuple(events)),
            **({"edited_before": True} if self._edited else {}),
        }
        try:
            self.save.commit(state, books, entry, before)
        except OSError as error:
            raise Unsaved(f"Not saved, so not done: {cause(error)}. Nothing is lost.") from None
        self.state, self.books, self._edited = state, books, False
        if history is not None:
            self.history = deque(history, DEPTH)
        self._record(serial, events)
        self.changed()


AnyTable = Table[Any, Any]


class _Turn(Generic[State, View]):
    """An action and all that follows from it unasked: saved as one, or not at all."""

    def __init__(self, table: Table[State, View]) -> None:
        self.table = table
        self.state = table.state
        self.books = table.books
        self.events: list[Event] = []
        self.steps: list[Entry] = []
        self.rolls: list[tuple[str, bool, State, int]] = []
        self.label = ""
        self.final = False

    def apply(self, seat: Seat, command: Command | Roll) -> Applied[State]:
        applied = self.table.engine.apply(self.state, seat, command)
        # An answer is named by its question; an action, by what it did.
        said = applied.events[0].text if applied.events and not command.prompt else ""
        self.label = self.label or (f"{applied.label}: {said}" if said else applied.label)[:200]
        self.state = applied.state
        self.events += applied.events
        self.final |= applied.revealed
        if isinstance(command, Command):
            step = {"prompt": command.prompt, "do": command.target, "values": dict(command.values)}
            self.steps.append({key: value for key, value in step.items() if value})
        return applied

    def roll(self, prompt: Prompt, typed: str = "") -> None:
        before, told = self.state, len(self.events)
        roll, self.books = dice.roll(self.books, prompt, typed)
        first = not self.steps
        applied = self.apply(COMMANDER, roll)
        self.steps.append({"prompt": roll.prompt, "dice": roll.faces, "typed": bool(typed.strip())})
        shown = " v ".join("".join(map(str, group)) for group in roll.faces[::-1])
        if not first:
            self.rolls.append((f"{applied.label} ({shown})", prompt.secret, before, told))
        self.final = True

    def run_on(self) -> None:
        engine = self.table.engine
        for _ in range(MOST_AUTOMATIC_STEPS):
            prompt = engine.pending_roll(self.state)
            if prompt and (not self.books.typed_dice or prompt.seat in self._computer_ids):
                self.roll(prompt)
            elif not self._take_advice():
                return

    @property
    def _computer_ids(self) -> list[str]:
        return [seat.id for seat in self._computer_seats()]

    def _take_advice(self) -> bool:
        table = self.table
        for seat in self._computer_seats():
            prompts = [p for p in table.engine.prompts(self.state, seat) if not p.dice]
            if command := table.play_for(table.engine.view(self.state, seat), seat, prompts):
                self.apply(seat, command)
                self.steps[-1]["advised"] = seat.id
                self.final = True
                return True
        return False

    def _computer_seats(self) -> list[Seat]:
        advised = [seat for seat in self.table.seats() if seat.id in self.books.advised]
        return [*advised, *self.table.automatic(self.state)]

    def finish(self, seat: str, *, run_on: bool = True) -> None:
        if run_on:
            self.run_on()
        table, before = self.table, self.table.state
        secret = bool(self.events) and all(event.audience for event in self.events)
        secret = secret and table.engine.awaited(before) == table.engine.awaited(self.state)
        serial = table.books.serial + 1
        moments = list(table.history)
        moved = self.state != before
        if moved:
            moments.append(Moment(serial, seat, self.label, self.final, secret, lambda: before))
            for number, (label, hidden, state, told) in enumerate(self.rolls, 1):
                moments.append(
                    Moment(serial, seat, label, True, hidden, _keep(state), number, told)
                )
        entry: Entry = {"seat": seat, "label": self.label, "steps": self.steps}
        flags = {"final": self.final, "secret": secret}
        entry = {key: value for key, value in (entry | flags).items() if value}
        table.commit(self.state, self.books, entry, self.events, before if moved else None, moments)


def _keep(state: State) -> Callable[[], State]:
    return lambda: state
