"""The game's log, as each seat may read it."""

from collections import deque
from collections.abc import Sequence

from attrs import frozen

from ctov_tui.kernel.events import Event
from ctov_tui.kernel.seats import Seat
from ctov_tui.table.entries import JournalEntry, UndoLedger

LOG_LENGTH = 1000
_PUBLIC = ""


@frozen
class Line:
    serial: int
    """The journal entry that the event belongs to."""
    index: int
    """Its position among that entry's events."""
    event: Event


class Log:
    """The latest lines for each seat.

    A seat gets its own copy when it is first told a secret. With one shared list, secrets would
    push other seats' lines out, and so give themselves away.
    """

    def __init__(self) -> None:
        self._ledger = UndoLedger()
        self._lines: dict[str, deque[Line]] = {_PUBLIC: deque(maxlen=LOG_LENGTH)}
        self._shown: dict[str, list[Line]] = {}

    def add(self, entry: JournalEntry) -> None:
        self._ledger.follow(entry)
        self._shown.clear()
        for index, event in enumerate(entry.events):
            for id in event.audience:
                if id not in self._lines:
                    self._lines[id] = self._lines[_PUBLIC].copy()
            line = Line(entry.serial, index, event)
            for id in dict.fromkeys(event.audience) or self._lines:
                self._lines[id].append(line)

    def read(self, seat: Seat) -> Sequence[Line]:
        """The seat's lines, without those that have been undone."""
        id = seat.id if seat.id in self._lines else _PUBLIC
        if id not in self._shown:
            stands = self._ledger.stands
            self._shown[id] = [line for line in self._lines[id] if stands(line.serial, line.index)]
        return self._shown[id]
