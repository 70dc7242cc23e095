"""What still stands of a whole journal, once all that was taken back is left out."""

import contextlib
from collections.abc import Iterable

from attrs import Factory, define

from ctov_tui.kernel.events import Event
from ctov_tui.kernel.problems import Problems
from ctov_tui.kernel.seats import Seat
from ctov_tui.storage.journal import Entry
from ctov_tui.table.library import CODEC
from ctov_tui.table.notes import NOTE_TAKEN, Note

TABLE_BUSINESS = {
    "Talked", "Whispered", "Rewound", "GamePaused", "GameResumed", "DiceChanged", "AdvisorSeated",
    "SoldierHanded", "SceneEdited", "CampaignBegan",
    "KeyEnrolled", "AnsweredFor", "SoloBegan", "SoloEnded", NOTE_TAKEN,
}  # fmt: skip
"""Events that are no part of the story. Every one that names a person at the table is here."""


@define
class Chronicle:
    events: list[Event] = Factory(list)
    notes: list[Note] = Factory(list)
    """A rewind takes back play, but not what people thought of it."""
    unreadable: int = 0


def chronicle(entries: Iterable[Entry], reader: Seat) -> Chronicle:
    told = Chronicle()
    standing: list[tuple[int, tuple[Event, ...]]] = []
    for entry in entries:
        if isinstance(back := entry.get("rewound_to"), int):
            undone: tuple[int, tuple[Event, ...]] = (back, ())
            while standing and standing[-1][0] >= back:
                undone = standing.pop()
            # Going back to a roll keeps what its action did before the dice were thrown.
            if undone[0] == back and isinstance(kept := entry.get("events_kept"), int):
                standing.append((back, undone[1][:kept]))
            continue
        told.unreadable += 1
        with contextlib.suppress(Problems):
            if "note" in entry:
                told.notes.append(CODEC.read(entry["note"], Note))
            events = CODEC.read(entry.get("events", []), tuple[Event, ...])
            standing.append((entry["serial"], events))
            told.unreadable -= 1
    told.events = [
        event
        for _, events in standing
        for event in events
        if event.reaches(reader) and event.kind not in TABLE_BUSINESS
    ]
    return told
