"""What a line of the journal says, and which lines still stand after undo and redo."""

from enum import StrEnum
from typing import Any

from attrs import Factory, fields_dict, frozen

from ctov_tui.kernel.events import Event
from ctov_tui.storage.saves.journal import RawEntry
from ctov_tui.storage.toml.codec import Codec

_CODEC = Codec()


class EntryKind(StrEnum):
    PLAY = "play"
    """It changed the game: an answer, a roll, an edit, a reveal."""
    STORY = "story"
    """Narration, speech, or the Commander's note. A rewind takes it along."""
    REMARK = "remark"
    """Talk, a whisper or a playtest note. Only its author takes it back."""
    SETTING = "setting"
    """Real dice, or the advisor standing in. Only whoever changed it takes it back."""
    BOUNDARY = "boundary"
    """A topic kept out of the game. Only its author takes it back."""
    NOTICE = "notice"
    """Something that has happened and cannot be taken back, such as a pause."""
    UNDO = "undo"
    REDO = "redo"


@frozen
class Settings:
    """Values for some of the table's settings. None leaves one as it is."""

    typed_dice: bool | None = None
    advised: tuple[str, ...] | None = None


@frozen
class Cut:
    """A point inside an entry, just before one of its rolls."""

    serial: int
    events: int
    """How many of the entry's events had happened."""
    roll: int = 1


@frozen
class JournalEntry:
    kind: EntryKind
    seat: str = ""
    """Empty if the entry is anonymous."""
    label: str = ""
    events: tuple[Event, ...] = ()
    final: bool = False
    """It rolled dice or revealed something."""
    secret: bool = False
    """Nothing that everyone sees has changed."""
    settings_before: Settings | None = None
    undoes: tuple[int, ...] = ()
    cuts: Cut | None = None
    """For a rewind to a roll: the entry that is taken back from there on."""
    redoes: int = 0
    """The serial of the undo that no longer stands."""
    note: dict[str, str] = Factory(dict)
    serial: int = 0

    @classmethod
    def read(cls, raw: RawEntry) -> "JournalEntry":
        """Raises `Problems`."""
        return _CODEC.read({key: raw[key] for key in fields_dict(cls) if key in raw}, cls)

    def written(self) -> dict[str, Any]:
        return {key: value for key, value in _CODEC.write(self).items() if value}


class UndoLedger:
    """Follows a journal's undos and redos. Screens and exports both go by it."""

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
        """Whether an entry's event, counted from 0, is still part of the game."""
        if serial in self._undone:
            return False
        return serial not in self._cuts or all(index < cut.events for cut in self._cuts[serial])
