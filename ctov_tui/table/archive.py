"""The whole of a game's log, and the records that its journal keeps."""

from bisect import bisect_left
from typing import NamedTuple

from attrs import evolve

from ctov_tui.kernel.seats import Seat
from ctov_tui.table.entries import EntryKind, JournalEntry, StoredRecord, UndoLedger
from ctov_tui.table.log import Line


class Placed(NamedTuple):
    serial: int
    record: StoredRecord


class Archive:
    def __init__(self) -> None:
        self.revision = 0
        """Goes up whenever the records that stand may have changed."""
        self._ledger = UndoLedger()
        self._lines: list[Line] = []
        self._records: list[Placed] = []

    def add(self, entry: JournalEntry) -> None:
        self._ledger.follow(entry)
        for index, event in enumerate(entry.events):
            bare = evolve(event, tallies=()) if event.tallies else event
            self._lines.append(Line(entry.serial, index, bare))
        self._records += (Placed(entry.serial, each) for each in entry.records)
        if entry.records or entry.kind in (EntryKind.UNDO, EntryKind.REDO):
            self.revision += 1

    def records(self) -> list[Placed]:
        """Those that have not been undone, oldest first."""
        return [each for each in self._records if self.stands(each)]

    def stands(self, placed: Placed) -> bool:
        return self._ledger.stands(placed.serial, placed.record.event)

    def lines(self, seat: Seat, first_serial: int = 0) -> list[Line]:
        """Those that the seat may read, and that have not been undone, oldest first."""
        stands = self._ledger.stands
        start = bisect_left(self._lines, first_serial, key=lambda line: line.serial)
        return [
            line
            for line in self._lines[start:]
            if line.event.reaches(seat) and stands(line.serial, line.index)
        ]
