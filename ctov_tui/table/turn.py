"""An action and the automatic steps that follow it. They are saved together or not at all."""

from typing import TYPE_CHECKING, Any, Generic, TypeVar

from ctov_tui.kernel.engine import Applied
from ctov_tui.kernel.events import Event
from ctov_tui.kernel.prompts import Command, Prompt, Roll
from ctov_tui.kernel.seats import COMMANDER, ONLOOKER, Seat
from ctov_tui.table import dice
from ctov_tui.table.entries import EntryKind, JournalEntry, StoredRecord
from ctov_tui.table.history import BeforeRoll

if TYPE_CHECKING:
    from ctov_tui.table.table import Table

State = TypeVar("State")
View = TypeVar("View")

MOST_AUTOMATIC_STEPS = 2000
LABEL_LENGTH = 200


class Turn(Generic[State, View]):
    def __init__(self, table: "Table[State, View]") -> None:
        self.table = table
        self.state = table.state
        self.bookkeeping = table.bookkeeping
        self.events: list[Event] = []
        self.records: list[StoredRecord] = []
        self.steps: list[dict[str, Any]] = []
        self.rolls: list[BeforeRoll[State]] = []
        self.label = ""
        self.final = False

    @property
    def changed_state(self) -> bool:
        return self.state != self.table.state

    def apply(self, seat: Seat, command: Command | Roll) -> Applied[State]:
        applied = self.table.engine.apply(self.state, seat, command)
        self.label = self.label or applied.label[:LABEL_LENGTH]
        self.state = applied.state
        write = self.table.save.schema.codec.write
        self.records += (StoredRecord(len(self.events) + n, write(r)) for n, r in applied.records)
        self.events += applied.events
        self.final |= applied.revealed
        if isinstance(command, Command):
            step = {"prompt": command.prompt, "do": command.target, "values": dict(command.values)}
            self.steps.append({key: value for key, value in step.items() if value})
        return applied

    def roll(self, prompt: Prompt, typed: str = "") -> None:
        before, events_before = self.state, len(self.events)
        roll, self.bookkeeping = dice.roll(self.bookkeeping, prompt, typed)
        first = not self.steps
        applied = self.apply(COMMANDER, roll)
        self.steps.append({"prompt": roll.prompt, "dice": roll.faces, "typed": bool(typed.strip())})
        shown = " against ".join("".join(map(str, group)) for group in roll.faces[::-1])
        if not first:
            self.rolls.append(BeforeRoll(f"{applied.label} ({shown})", before, events_before))
        self.final = True

    def play_automatic_steps(self) -> None:
        """Roll the program's dice and play the computer's seats, until a person must answer."""
        for _ in range(MOST_AUTOMATIC_STEPS):
            prompt = self.table.engine.pending_roll(self.state)
            if prompt and (
                not dice.typed_groups(self.bookkeeping, prompt)
                or prompt.seat in self._computer_ids
                or self.table.rolls_unasked(prompt)
            ):
                self.roll(prompt)
            elif not self._play_computer_seat():
                return

    @property
    def _computer_ids(self) -> list[str]:
        return [seat.id for seat in self._computer_seats()]

    def _play_computer_seat(self) -> bool:
        table = self.table
        for seat in self._computer_seats():
            prompts = [p for p in table.engine.prompts(self.state, seat) if not p.dice]
            if command := table.computer_move(table.engine.view(self.state, seat), seat, prompts):
                self.apply(seat, command)
                self.steps[-1]["advised"] = seat.id
                self.final = True
                return True
        return False

    def _computer_seats(self) -> list[Seat]:
        advised = [seat for seat in self.table.seats() if seat.id in self.bookkeeping.advised]
        return [*advised, *self.table.computer_seats(self.state)]

    def finish(self, seat: Seat, *, anonymous: bool = False, preparation: bool = False) -> None:
        """Commit the turn to the table, as one journal entry."""
        if anonymous:
            kind = EntryKind.BOUNDARY
        elif preparation:
            kind = EntryKind.PREPARATION
        elif self.changed_state:
            kind = EntryKind.PLAY
        else:
            kind = EntryKind.STORY if self.events else EntryKind.NOTICE
        named = "" if anonymous else seat.id
        entry = JournalEntry(
            kind,
            named,
            self.label,
            tuple(self.events),
            self.final,
            self._is_secret(),
            records=tuple(self.records),
        )
        self.table.commit(
            entry, self.state, self.bookkeeping, owner=seat.id, rolls=self.rolls, steps=self.steps
        )

    def _is_secret(self) -> bool:
        """Whether a spectator would notice nothing."""
        if not all(event.audience for event in self.events):
            return False
        engine = self.table.engine
        before, after = (
            (engine.awaited(state), engine.view(state, ONLOOKER))
            for state in (self.table.state, self.state)
        )
        return before == after
