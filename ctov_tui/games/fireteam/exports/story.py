"""Reads a campaign's story from its journal, leaving out whatever was undone or rewound."""

from attrs import Factory, define

from ctov_tui.games.fireteam.codecs import CODEC
from ctov_tui.games.fireteam.notes import NOTE_TAKEN, PlaytestNote
from ctov_tui.kernel.events import Event
from ctov_tui.kernel.problems import Problems
from ctov_tui.kernel.seats import Seat
from ctov_tui.storage.saves.journal import JournalLines
from ctov_tui.table.archive import Archive
from ctov_tui.table.entries import UndoLedger
from ctov_tui.table.old_journals import read_entries
from ctov_tui.table.table import FILES_CHANGED

TABLE_BUSINESS = {
    "Talked", "Whispered", "Rewound", "GamePaused", "GameResumed", "DiceChanged", "AdvisorSeated",
    "SoldierHanded", "SceneEdited", "CampaignBegan",
    "KeyEnrolled", "AnsweredFor", "SoloBegan", "SoloEnded", NOTE_TAKEN, FILES_CHANGED,
    "OrdersSet", "Prepared", "HomebrewEdited",
}  # fmt: skip
"""Kinds of event that exports leave out. It must include every kind that names a real person."""


@define
class Story:
    events: list[Event] = Factory(list)
    notes: list[PlaytestNote] = Factory(list)
    archive: Archive = Factory(Archive)


def standing_story(journal: JournalLines, reader: Seat) -> Story:
    entries = [entry for entry, _ in read_entries(journal)]
    story, ledger = Story(), UndoLedger()
    for entry in entries:
        ledger.follow(entry)
        story.archive.add(entry)
    for entry in entries:
        story.events += [
            event
            for index, event in enumerate(entry.events)
            if ledger.stands(entry.serial, index)
            and event.reaches(reader)
            and event.kind not in TABLE_BUSINESS
        ]
        if entry.note and ledger.stands(entry.serial):
            try:
                story.notes.append(CODEC.read(entry.note, PlaytestNote))
            except Problems:
                journal.unreadable += 1
    return story
