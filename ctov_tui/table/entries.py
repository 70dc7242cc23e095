"""Journal entries, and tracking which of them have been undone."""

from enum import StrEnum
from sys import intern
from typing import Any

from attrs import Factory, fields_dict, frozen

from ctov_tui.kernel.events import Event, Tone
from ctov_tui.storage.saves.journal import RawEntry
from ctov_tui.storage.toml.codec import Codec

_CODEC = Codec()


class EntryKind(StrEnum):
    PLAY = "play"
    """It changed the game: an answer, a roll, an edit, a reveal."""
    STORY = "story"
    """Narration, speech, or the Commander's note. A rewind past it undoes it."""
    REMARK = "remark"
    """Talk, a whisper or a playtest note. Only its author can undo it."""
    SETTING = "setting"
    """A switch to real dice or to the advisor. Only whoever made it can undo it."""
    BOUNDARY = "boundary"
    """A topic kept out of the game. Only its author can undo it."""
    PREPARATION = "preparation"
    """A change to something that is not in play yet. Undoing play leaves it alone."""
    NOTICE = "notice"
    """Something that cannot be undone, such as a pause."""
    UNDO = "undo"
    REDO = "redo"


@frozen
class Settings:
    """Values for some of the table's settings. None leaves one as it is."""

    typed_dice: bool | None = None
    advised: tuple[str, ...] | None = None


@frozen
class Cut:
    """A point inside an entry, just before one of its rolls, that a rewind goes back to."""

    serial: int
    events: int
    """How many of the entry's events had happened."""
    roll: int = 1
    """Which of the entry's rolls, counted from 1."""


@frozen
class StoredRecord:
    """Something that the game keeps in the journal, and not in its state."""

    event: int
    """The index of the entry's event with which it stands or falls."""
    data: dict[str, Any]


@frozen
class JournalEntry:
    """One action, undo or notice. The field names are the keys of a journal line."""

    kind: EntryKind
    seat: str = ""
    """Empty if the entry is anonymous."""
    label: str = ""
    events: tuple[Event, ...] = ()
    final: bool = False
    """It rolled dice or revealed something, so only the Commander can undo it."""
    secret: bool = False
    """It changed nothing that everyone can see."""
    settings_before: Settings | None = None
    undoes: tuple[int, ...] = ()
    cuts: Cut | None = None
    """For a rewind to a roll: the point from which that entry is undone."""
    redoes: int = 0
    """For a redo: the serial of the undo that it cancels."""
    note: dict[str, str] = Factory(dict)
    serial: int = 0
    records: tuple[StoredRecord, ...] = ()

    @classmethod
    def read(cls, raw: RawEntry) -> "JournalEntry":
        """Raises `Problems`."""
        return _CODEC.read({key: raw[key] for key in fields_dict(cls) if key in raw}, cls)

    @classmethod
    def skim(cls, raw: RawEntry) -> "JournalEntry":
        """As `read`, ten times as quickly, but with only what an `Archive` needs."""
        if raw.keys() & {"undoes", "cuts", "redoes", "records"}:
            return cls.read(raw)
        try:
            events = [
                Event(
                    intern(e["kind"]), str(e["text"]), Tone(e["tone"]), tuple(e.get("audience", ()))
                )
                for e in raw.get("events", ())
            ]
            return cls(EntryKind(raw["kind"]), events=tuple(events), serial=raw["serial"])
        except (KeyError, TypeError, ValueError):
            return cls.read(raw)

    def written(self) -> dict[str, Any]:
        return {key: value for key, value in _CODEC.write(self).items() if value}


class UndoLedger:
    """Tracks a journal's undos and redos, so that screens and exports agree on what is undone."""

    def __init__(self) -> None:
        self._undos: dict[int, JournalEntry] = {}
        self._undone: set[int] = set()
        self._cuts: dict[int, list[Cut]] = {}

    def follow(self, entry: JournalEntry) -> None:
        if entry.kind is EntryKind.UNDO:
            self._undos[entry.serial] = entry
            self._undone.update(entry.undoes)
            if entry.cuts:
                self._cuts.setdefault(entry.cuts.serial, []).append(entry.cuts)
        elif undo := self._undos.pop(entry.redoes, None):
            self._undone.difference_update(undo.undoes)
            self._undone.add(undo.serial)
            if undo.cuts:
                self._cuts[undo.cuts.serial].remove(undo.cuts)

    def stands(self, serial: int, index: int = 0) -> bool:
        """Whether event `index` of an entry is still in effect, that is, not undone."""
        if serial in self._undone:
            return False
        return serial not in self._cuts or all(index < cut.events for cut in self._cuts[serial])
