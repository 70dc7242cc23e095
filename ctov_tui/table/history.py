"""What can still be undone, and what can be redone."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Generic, TypeVar

from attrs import evolve, frozen

from ctov_tui.kernel.problems import Problems
from ctov_tui.kernel.refusal import Refusal
from ctov_tui.storage.saves import patches
from ctov_tui.storage.saves.journal import RawEntry
from ctov_tui.storage.saves.schema import Loaded, Schema
from ctov_tui.table.entries import Cut, EntryKind, JournalEntry

State = TypeVar("State")

DEPTH = 200
"""How many steps of play can be undone."""
MOST_STEPS = 2000
"""How many steps of any kind are kept, talk included."""


@frozen
class BeforeRoll(Generic[State]):
    """A roll that followed from an action, and the state just before it."""

    label: str
    state: State
    events: int
    """How many of the action's events had happened."""


@frozen
class HistoryStep(Generic[State]):
    """A journal entry that can be undone. `before` returns the state before it."""

    entry: JournalEntry
    owner: str
    """The id of its author's seat. For an anonymous entry, it is empty after a restart."""
    before: Callable[[], State]
    rolls: tuple[BeforeRoll[State], ...] = ()
    cut: Cut | None = None
    """Where it now ends, if its later rolls have been undone."""

    @property
    def serial(self) -> int:
        return self.entry.serial

    @property
    def kind(self) -> EntryKind:
        return self.entry.kind

    def cut_at(self, cut: Cut) -> "HistoryStep[State]":
        entry = evolve(self.entry, events=self.entry.events[: cut.events])
        return evolve(self, entry=entry, rolls=self.rolls[: cut.roll - 1], cut=cut)


Position = tuple[int, Cut | None]
"""The serial and cut of the latest step of some kind."""


@frozen
class Undone(Generic[State]):
    """An undo that can be redone."""

    undo: HistoryStep[State]
    steps: tuple[HistoryStep[State], ...]
    """The steps that it undid, oldest first."""
    position_after: Position

    @property
    def kind(self) -> EntryKind:
        kinds = [step.kind for step in self.steps]
        return EntryKind.PLAY if EntryKind.PLAY in kinds else kinds[0]


class History(Generic[State]):
    """The steps that can be undone, and each seat's stack of undos that can be redone."""

    def __init__(self, *, apart: bool = False) -> None:
        self.apart = apart
        """Whether one seat's play stands in the way of another's undo only if it is final."""
        self.steps: list[HistoryStep[State]] = []
        """The steps that have not been undone, oldest first."""
        self._undone: dict[str, list[Undone[State]]] = {}

    def latest(self, test: Callable[[HistoryStep[State]], bool]) -> HistoryStep[State] | None:
        return next(filter(test, reversed(self.steps)), None)

    def bears_on(self, step: HistoryStep[State], owner: str) -> bool:
        return not self.apart or step.owner == owner or step.entry.final

    def last_undone(self, owner: str) -> Undone[State] | None:
        return next(reversed(self._undone.get(owner, ())), None)

    def can_redo(self, undone: Undone[State]) -> bool:
        """A change to the state can be redone only if the game is where the undo left it."""
        changes_state = undone.kind in (EntryKind.PLAY, EntryKind.BOUNDARY, EntryKind.PREPARATION)
        return not changes_state or undone.position_after == self._position(undone)

    def _position(self, undone: Undone[State]) -> Position:
        owner = undone.undo.owner
        step = self.latest(lambda step: step.kind is undone.kind and self.bears_on(step, owner))
        return (step.serial, step.cut) if step else (0, None)

    def add(self, step: HistoryStep[State]) -> None:
        if step.kind is EntryKind.UNDO:
            self._undo(step)
        elif step.kind is EntryKind.REDO:
            self._redo(step.entry.redoes)
        elif step.kind is not EntryKind.NOTICE:
            # If a secret action cleared others' redos, they could tell that it had happened.
            if step.kind is EntryKind.PLAY and not step.entry.secret and self.bears_on(step, ""):
                self._undone.clear()
            self._undone.pop(step.owner, None)
            self.steps.append(step)
            self._forget_the_oldest()

    def _undo(self, undo: HistoryStep[State]) -> None:
        whole, cut = set(undo.entry.undoes), undo.entry.cuts
        serials = whole | {cut.serial} if cut else whole
        taken = tuple(step for step in self.steps if step.serial in serials)
        self.steps = [
            step.cut_at(cut) if cut and step.serial == cut.serial else step
            for step in self.steps
            if step.serial not in whole
        ]
        if undo.owner and taken and len(taken) == len(serials):
            undone = Undone(undo, taken, (0, None))
            undone = evolve(undone, position_after=self._position(undone))
            self._undone.setdefault(undo.owner, []).append(undone)
        else:
            self._undone.pop(undo.owner, None)

    def _redo(self, serial: int) -> None:
        for stack in self._undone.values():
            if stack and stack[-1].undo.serial == serial:
                steps = {step.serial: step for step in (*self.steps, *stack.pop().steps)}
                self.steps = [steps[serial] for serial in sorted(steps)]
                return

    def _forget_the_oldest(self) -> None:
        plays = [index for index, step in enumerate(self.steps) if step.kind is EntryKind.PLAY]
        first = plays[-DEPTH] if len(plays) > DEPTH else 0
        del self.steps[: max(first, len(self.steps) - MOST_STEPS)]


def steps_from_journal(
    schema: Schema[State], loaded: Loaded[State], entries: Sequence[tuple[JournalEntry, RawEntry]]
) -> Iterator[HistoryStep[State]]:
    """The steps of a journal's last entries, oldest first. Old states are decoded on demand."""
    return reversed(list(_steps_backwards(schema, loaded, entries)))


def _steps_backwards(
    schema: Schema[State], loaded: Loaded[State], entries: Sequence[tuple[JournalEntry, RawEntry]]
) -> Iterator[HistoryStep[State]]:
    """Steps, newest first, as far as a missing line or a hand edit. Patches fail beyond those."""
    newest_first: list[patches.Patch] = []
    data, version = loaded.data, loaded.version

    def earlier_state(patch_count: int, version: int) -> State:
        # Patches apply to the data as it was stored, so it is migrated only afterwards.
        try:
            stored = patches.restored(data, newest_first[:patch_count])
            return schema.read(schema.format.migrate(stored, version))
        except (Problems, LookupError, TypeError, ValueError):
            raise Refusal("The journal is damaged there, so that cannot be taken back.") from None

    for age, (entry, raw) in enumerate(reversed(entries)):
        if entry.serial != loaded.bookkeeping.serial - age:
            return
        if raw.get("before"):
            newest_first.append(raw["before"])
            version = raw.get("before_format", 1)
        yield HistoryStep(entry, entry.seat, partial(earlier_state, len(newest_first), version))
        if raw.get("edited_before"):
            return
