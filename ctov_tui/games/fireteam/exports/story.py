"""What still stands of a whole journal, once all that was taken back is left out."""

from attrs import Factory, define

from ctov_tui.games.fireteam.files import CODEC
from ctov_tui.games.fireteam.notes import NOTE_TAKEN, PlaytestNote
from ctov_tui.kernel.events import Event
from ctov_tui.kernel.problems import Problems
from ctov_tui.kernel.seats import Seat
from ctov_tui.storage.saves.journal import JournalLines
from ctov_tui.table.entries import UndoLedger
from ctov_tui.table.old_journals import read_entries
from ctov_tui.table.table import FILES_CHANGED

TABLE_BUSINESS = {
    "Talked", "Whispered", "Rewound", "GamePaused", "GameResumed", "DiceChanged", "AdvisorSeated",
    "SoldierHanded", "SceneEdited", "CampaignBegan",
    "KeyEnrolled", "AnsweredFor", "SoloBegan", "SoloEnded", NOTE_TAKEN, FILES_CHANGED,
}  # fmt: skip
"""Events that are no part of the story. Every one that names a person at the table is here."""


@define
class Story:
    events: list[Event] = Factory(list)
    notes: list[PlaytestNote] = Factory(list)


def standing_story(journal: JournalLines, reader: Seat) -> Story:
    entries = [entry for entry, _ in read_entries(journal, whole=True)]
    standing = UndoLedger()
    for entry in entries:
        standing.follow(entry)
    told = Story()
    for entry in entries:
        told.events += [
            event
            for index, event in enumerate(entry.events)
            if standing.stands(entry.serial, index)
            and event.reaches(reader)
            and event.kind not in TABLE_BUSINESS
        ]
        if entry.note and standing.stands(entry.serial):
            try:
                told.notes.append(CODEC.read(entry.note, PlaytestNote))
            except Problems:
                journal.unreadable += 1
    return told
