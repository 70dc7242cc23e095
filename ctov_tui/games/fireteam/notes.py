"""Playtest notes, which the rulebook's author asks every group to keep."""

from enum import StrEnum
from typing import Any

from attrs import asdict, frozen

from ctov_tui.kernel.events import Event, Tone
from ctov_tui.kernel.forms import Questions
from ctov_tui.kernel.seats import Role, Seat
from ctov_tui.table.entries import EntryKind, JournalEntry
from ctov_tui.table.offers import TALK_LENGTH
from ctov_tui.table.table import Table
from ctov_tui.table.undo import Effect

NOTE_TAKEN = "PlaytestNoteTaken"


class Subject(StrEnum):
    LIKED = "liked"
    DISLIKED = "disliked"
    NEEDS = "needs"


SUBJECTS = {Subject.LIKED: "Liked", Subject.DISLIKED: "Disliked", Subject.NEEDS: "The game needs"}


@frozen
class PlaytestNote:
    about: Subject
    by: Role
    text: str


def ask_note(table: Table[Any, Any], seat: Seat, questions: Questions) -> Effect:
    text = questions.text("text", "Note", limit=TALK_LENGTH, required=True)
    about = questions.pick("about", "Under", SUBJECTS)
    questions.note("It goes in the log and the playtest report, for all to read, without a name.")
    event = Event(NOTE_TAKEN, f"Playtest note. {SUBJECTS[about]}: {text}", Tone.ASIDE)
    note = asdict(PlaytestNote(about, seat.role, text))
    entry = JournalEntry(EntryKind.REMARK, label="Playtest note", events=(event,), note=note)
    return lambda _: table.commit(entry, owner=seat.id)
