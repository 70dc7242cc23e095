"""The lines that each seat may read."""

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
    """Its place among that entry's events."""
    event: Event


class Log:
    """A seat that is told a secret gets its own lines, so that no secret pushes another's out."""

    def __init__(self) -> None:
        self._standing = UndoLedger()
        self._lines: dict[str, deque[Line]] = {_PUBLIC: deque(maxlen=LOG_LENGTH)}
        self._shown: dict[str, list[Line]] = {}

    def add(self, entry: JournalEntry) -> None:
        self._standing.follow(entry)
        self._shown.clear()
        for index, event in enumerate(entry.events):
            for id in event.audience:
                if id not in self._lines:
                    self._lines[id] = self._lines[_PUBLIC].copy()
            line = Line(entry.serial, index, event)
            for id in dict.fromkeys(event.audience) or self._lines:
                self._lines[id].append(line)

    def read(self, seat: Seat) -> Sequence[Line]:
        """Without what has been taken back."""
        id = seat.id if seat.id in self._lines else _PUBLIC
        if id not in self._shown:
            stands = self._standing.stands
            self._shown[id] = [line for line in self._lines[id] if stands(line.serial, line.index)]
        return self._shown[id]
