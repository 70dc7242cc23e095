"""`campaign.toml`: the state, written whole after every action, and its earlier good copies."""

import contextlib
import shutil
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, Generic, TypeVar
from zlib import crc32

import attrs
import tomli_w

from ctov_tui.kernel.problems import Problem, Problems
from ctov_tui.kernel.words import slug
from ctov_tui.storage import patches
from ctov_tui.storage.codec import Codec
from ctov_tui.storage.files import FileError, blaming, read_text, reading, take_format
from ctov_tui.storage.folders import (
    ACCESS_FILE,
    BACKUPS,
    HOST_KEY_FILE,
    JOURNAL_FILE,
    LOCK_FILE,
    SAVE_FILE,
    THEATER,
    THEATER_FOLDER,
    make_folder,
)
from ctov_tui.storage.journal import Entry, Journal
from ctov_tui.storage.lock import Lock
from ctov_tui.storage.replacing import write_whole

State = TypeVar("State")

SAVE_FORMAT = 1
MIGRATIONS: dict[int, Callable[[dict[str, Any]], dict[str, Any]]] = {}
"""From each older format to the one after it, on plain data."""

LAST_GOOD = "last-good.toml"
COPIES_KEPT = 5
_HEADING = "# A ctov campaign. Edit it while the game is closed, then run: ctov check THIS-FILE\n"


@attrs.frozen
class Bookkeeping:
    """What the table keeps beside the game. No view holds any of it."""

    seed: str
    serial: int = 0
    """The number of the last journal entry."""
    drawn: int = 0
    drawn_in_secret: int = 0
    rewinds: int = 0
    typed_dice: bool = False
    paused: bool = False
    advised: tuple[str, ...] = ()
    """Seats that the advisor answers for."""
    seen: dict[str, int] = attrs.Factory(dict)
    """The last entry that each seat was there for."""


@attrs.frozen
class Schema(Generic[State]):
    """How one game's state is stored."""

    game: str
    state: type[State]
    codec: Codec
    audit: Callable[[State], Iterable[Problem]]

    def read(self, data: dict[str, Any]) -> State:
        state = self.codec.read(data, self.state)
        if problems := list(self.audit(state)):
            raise Problems(problems)
        return state

    def load(self, path: Path) -> tuple[State, Bookkeeping, int]:
        """The state, the bookkeeping and the file's checksum. No rule is run."""
        text = read_text(path)
        with reading(path, text) as data:
            for version in range(take_format(data, SAVE_FORMAT, required=True), SAVE_FORMAT):
                data = MIGRATIONS[version](data)
            game = slug(str(data.pop("game", "")))
            if game == THEATER != self.game and "musters" in data:
                raise Problems.of("is a theater of Blocks of War. Name a campaign instead.")
            if game != self.game:
                raise Problems.of(f'must be "{self.game}", not "{game}". Correct it.', "game")
            try:
                books = self.codec.read(data.pop("table", {}), Bookkeeping)
            except Problems as error:
                raise Problems(error.inside("table")) from None
            return self.read(data), books, crc32(text.encode())


class Save(Generic[State]):
    """An open campaign folder, and the only writer of it."""

    def __init__(self, folder: Path, schema: Schema[State]) -> None:
        self.folder = folder
        self.schema = schema
        self.journal = Journal(folder / JOURNAL_FILE)
        self._parts: dict[str, tuple[object, Any, str]] = {}
        self._lock: Lock | None = None
        self._unlockable: OSError | None = None
        self._copied = False
        try:
            self._lock = Lock(folder / LOCK_FILE)
        except OSError as error:
            # A read-only campaign can still be looked at.
            self._unlockable = error

    @property
    def read_only(self) -> OSError | None:
        return self._unlockable

    def close(self) -> None:
        if self._lock:
            self._lock.release()

    def data(self, state: State) -> dict[str, Any]:
        """The state as plain data. Only the parts that have changed are converted again."""
        for field in attrs.fields(self.schema.state):  # type: ignore[arg-type]
            value, known = getattr(state, field.name), self._parts.get(field.name)
            if known is None or known[0] is not value:
                data = None if value is None else self.schema.codec.write(value)
                text = "" if data is None else tomli_w.dumps({field.name: data})
                self._parts[field.name] = (value, data, text)
        return {name: data for name, (_, data, _) in self._parts.items() if data is not None}

    def text(self, state: State, books: Bookkeeping) -> str:
        self.data(state)
        parts = [text for _, _, text in self._parts.values() if text]
        parts.insert(0, tomli_w.dumps({"table": self.schema.codec.write(books)}))
        keys = "".join(part for part in parts if not part.startswith("["))
        tables = "\n".join(part for part in parts if part.startswith("["))
        return f'{_HEADING}format = {SAVE_FORMAT}\ngame = "{self.schema.game}"\n{keys}\n{tables}'

    def commit(self, state: State, books: Bookkeeping, entry: Entry, before: State | None) -> None:
        """Journal first, then the state. On `OSError`, both are as they were."""
        if self._unlockable:
            raise self._unlockable
        if before is not None:
            old = self.data(before)
            entry = {**entry, "before": list(patches.way_back(self.data(state), old))}
        text = self.text(state, books)
        with self.journal.adding({**entry, "checksum": crc32(text.encode())}):
            write_whole(self.folder / SAVE_FILE, text)
        with contextlib.suppress(OSError):
            self._keep_copies(text, books.serial)

    def _keep_copies(self, text: str, serial: int) -> None:
        """One of the latest state, and one from each of the last few evenings."""
        backups = self.folder / BACKUPS
        if not self._copied:
            backups.mkdir(exist_ok=True)
            write_whole(backups / f"action-{serial:08}.toml", text)
            for old in sorted(backups.glob("action-*.toml"))[:-COPIES_KEPT]:
                old.unlink()
            self._copied = True
        write_whole(backups / LAST_GOOD, text, durable=False)


def last_good_copy(folder: Path, schema: Schema[State]) -> Path | None:
    backups = folder / BACKUPS
    for copy in (backups / LAST_GOOD, *sorted(backups.glob("action-*.toml"), reverse=True)):
        with contextlib.suppress(FileError):
            schema.load(copy)
            return copy
    return None


def recover(folder: Path, copy: Path, into: Path) -> Path:
    """Make a new campaign from a good copy. The damaged one is not touched."""
    fresh = make_folder(into, f"{folder.name}-recovered")
    with blaming(fresh):
        for kept in (JOURNAL_FILE, ACCESS_FILE, HOST_KEY_FILE):
            if (folder / kept).exists():
                shutil.copy(folder / kept, fresh / kept)
        if (folder / THEATER_FOLDER).is_dir():
            shutil.copytree(folder / THEATER_FOLDER, fresh / THEATER_FOLDER)
        write_whole(fresh / SAVE_FILE, read_text(copy))
    return fresh
