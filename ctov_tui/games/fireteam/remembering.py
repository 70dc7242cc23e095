"""Builds a campaign's memory from the records in its journal, and keeps it up to date."""

import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from ctov_tui.fireteam.campaign.after_action import succeeded
from ctov_tui.fireteam.journal.keeping import bare_hub
from ctov_tui.fireteam.journal.memory import Memory
from ctov_tui.fireteam.model.campaign import Campaign, MissionProgress
from ctov_tui.fireteam.model.memory import MissionKept, Record, Served
from ctov_tui.fireteam.model.mission import Mission
from ctov_tui.fireteam.model.references import with_entry_ids
from ctov_tui.fireteam.views.journal import finished_missions
from ctov_tui.games.fireteam.codecs import CODEC
from ctov_tui.kernel.problems import Problems
from ctov_tui.kernel.seats import COMMANDER
from ctov_tui.storage.folders import JOURNAL_FILE
from ctov_tui.storage.saves.journal import JournalLines, RawEntry
from ctov_tui.storage.toml.codec import TAG
from ctov_tui.table.archive import Archive, Placed
from ctov_tui.table.entries import StoredRecord
from ctov_tui.table.log import Line

_CLOSES_A_MISSION = "DowntimeBegan"
_OLD_SERVICE = ("InjurySustained", "Evacuated", "HelicopterCrashed", "SoldierLost")
_SHOWS_WHO_WENT = ("PoolBuilt", "ShotsExchanged", *_OLD_SERVICE)


class Remembering:
    """Call it for the memory as it is now. `state` gives the campaign that is in `folder`."""

    def __init__(self, archive: Archive, folder: Path, state: Callable[[], Campaign]) -> None:
        self.unreadable = 0
        """How many records have been passed over as damaged."""
        self._archive, self._folder, self._state = archive, folder, state
        self._revision = -1
        self._memory = Memory()
        self._added: list[Placed] = []
        self._recovered: list[Placed] | None = None
        self._decoded: dict[int, Record | None] = {}

    def __call__(self) -> Memory:
        if self._revision != self._archive.revision:
            self._revision = self._archive.revision
            standing = self._standing()
            if standing[: len(self._added)] != self._added:
                self._memory, self._added = Memory(), []
            for placed in standing[len(self._added) :]:
                if record := self._decode(placed.record):
                    self._memory.add(record, placed.serial)
            self._added = standing
        return self._memory

    def _standing(self) -> list[Placed]:
        records = self._archive.records()
        if self._recovered is None:
            kept = {each.serial for each in records if each.record.data.get(TAG) == MissionKept.tag}
            lacking = len(kept) < len(finished_missions(self._state()))
            self._recovered = list(self._recover(kept)) if lacking else []
        if not self._recovered:
            return records
        recovered = filter(self._archive.stands, self._recovered)
        return sorted((*recovered, *records), key=lambda each: each.serial)

    def _decode(self, stored: StoredRecord) -> Record | None:
        # The archive keeps every record alive, so an id is never reused.
        if id(stored) not in self._decoded:
            try:
                self._decoded[id(stored)] = CODEC.read(stored.data, Record)
            except Problems:
                self._decoded[id(stored)] = None
                self.unreadable += 1
        return self._decoded[id(stored)]

    def _recover(self, kept: set[int]) -> Iterator[Placed]:
        """Records for missions that were played before there were any.

        The entry that closed each review holds its Hub, for undo. The rest is read from the log.
        """
        lines = self._archive.lines(COMMANDER)
        try:
            journal = JournalLines(self._folder / JOURNAL_FILE, lines[-1].serial if lines else 0)
        except OSError:
            return
        state, start = self._state(), 0
        for end, line in enumerate(lines):
            if line.event.kind != _CLOSES_A_MISSION:
                continue
            story, start = lines[start:end], end
            if line.serial not in kept and (hub := _hub_before(journal.entry(line.serial))):
                for where, record in _old_records(hub, story, line, state):
                    yield Placed(where.serial, StoredRecord(where.index, CODEC.write(record)))


def _hub_before(raw: RawEntry | None) -> Mission | None:
    try:
        (data,) = (step[1] for step in (raw or {}).get("before", ()) if step[0] == ["mission"])
        return with_entry_ids(CODEC.read(data, Mission))
    except (Problems, LookupError, TypeError, ValueError):
        return None


def _old_records(
    hub: Mission, story: Sequence[Line], close: Line, state: Campaign
) -> Iterator[tuple[Line, Record]]:
    """Those journals hold only words, so a Soldier is known by their name."""
    went = []
    for soldier in (*state.team, *state.bench):
        named = re.compile(rf"(?<!\w){re.escape(soldier.name)}(?!\w)").search
        about = [e for e in story if e.event.kind in _SHOWS_WHO_WENT and named(e.event.text)]
        went += [soldier.id] if about else []
        for line in (each for each in about if each.event.kind in _OLD_SERVICE):
            fell = line.event.kind == "SoldierLost"
            text = "Lost." if fell else line.event.text
            yield line, Served(soldier=soldier.id, text=text, fell=fell)
    wiped_out = any(line.event.kind == "MissionLost" for line in story)
    success = succeeded(hub, MissionProgress(team_lost=wiped_out))
    reward = next((e.event.text for e in story if e.event.kind == "PointsAwarded"), "")
    yield close, MissionKept(hub=bare_hub(hub), success=success, reward=reward, team=tuple(went))
