"""What still stands of a whole journal, once all that was taken back is left out."""

from attrs import Factory, define

from ctov_tui.kernel.events import Event
from ctov_tui.kernel.problems import Problems
from ctov_tui.kernel.seats import Seat
from ctov_tui.storage.journal import JournalLines
from ctov_tui.table.entries import Standing
from ctov_tui.table.library import CODEC
from ctov_tui.table.notes import NOTE_TAKEN, Note
from ctov_tui.table.old_journals import read_entries
from ctov_tui.table.table import FILES_CHANGED

TABLE_BUSINESS = {
    "Talked", "Whispered", "Rewound", "GamePaused", "GameResumed", "DiceChanged", "AdvisorSeated",
    "SoldierHanded", "SceneEdited", "CampaignBegan",
    "KeyEnrolled", "AnsweredFor", "SoloBegan", "SoloEnded", NOTE_TAKEN, FILES_CHANGED,
}  # fmt: skip
"""Events that are no part of the story. Every one that names a person at the table is here."""


@define
class Chronicle:
    events: list[Event] = Factory(list)
    notes: list[Note] = Factory(list)


def chronicle(journal: JournalLines, reader: Seat) -> Chronicle:
    entries = [entry for entry, _ in read_entries(journal, whole=True)]
    standing = Standing()
    for entry in entries:
        standing.follow(entry)
    told = Chronicle()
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
                told.notes.append(CODEC.read(entry.note, Note))
            except Problems:
                journal.unreadable += 1
    return told
