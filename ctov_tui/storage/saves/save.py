"""An open campaign folder: saving each action, and repairing files that others change."""

import contextlib
from pathlib import Path
from typing import Generic, TypeVar

from ctov_tui.storage.file_format import Data
from ctov_tui.storage.files import FileError, file_errors, read_text, stamp_of
from ctov_tui.storage.folders import BACKUPS, JOURNAL_FILE, LOCK_FILE, SAVE_FILE
from ctov_tui.storage.replacing import write_whole
from ctov_tui.storage.saves import copies, patches
from ctov_tui.storage.saves.journal import Journal, JournalLines, RawEntry
from ctov_tui.storage.saves.lock import FolderLock
from ctov_tui.storage.saves.schema import Bookkeeping, Loaded, Schema, checksum
from ctov_tui.storage.saves.snapshot import Snapshots

State = TypeVar("State")


class Save(Generic[State]):
    """The only writer of its folder. Raises `Busy` if another process has it open."""

    def __init__(self, folder: Path, schema: Schema[State]) -> None:
        self.folder = folder
        self.path = folder / SAVE_FILE
        self.schema = schema
        self.journal = Journal(folder / JOURNAL_FILE)
        self.snapshots = Snapshots(schema)
        self.read_only: OSError | None = None
        """The error that prevented locking the folder, if any. Nothing can then be saved."""
        self.repairs: list[str] = []
        """Messages about what `repair` has done. The caller clears them once they are shown."""
        self._text = ""
        self._stored: tuple[Data, int] | None = None
        """The data of the state that is on disk, and its format version."""
        self._saved_yet = False
        self._older_than_journal = False
        self._lock: FolderLock | None = None
        try:
            self._lock = FolderLock(folder / LOCK_FILE)
        except OSError as error:
            self.read_only = error

    def load(self) -> Loaded[State]:
        """Raises `FileError`."""
        loaded = self.schema.load(self.path)
        self._text, self._stored = loaded.text, (loaded.data, loaded.version)
        return loaded

    def load_journal(self, serial: int) -> JournalLines:
        """Raises `FileError`."""
        with file_errors(self.journal.path):
            found = JournalLines(self.journal.path, serial)
        self.journal = Journal(self.journal.path, found)
        self._older_than_journal = bool(found.ahead)
        return found

    def commit(self, state: State, bookkeeping: Bookkeeping, entry: RawEntry) -> None:
        """Write the journal, then the save. On `OSError` or `Problems`, neither is changed."""
        if self.read_only:
            raise self.read_only
        data, text = self.snapshots.of(state, bookkeeping)
        if self._stored and (before := list(patches.reverse_patch(data, self._stored[0]))):
            entry = {**entry, "before": before, "before_format": self._stored[1]}
        if self._older_than_journal and not self._saved_yet:
            self._keep_the_later_state()
        with self.journal.adding({**entry, "checksum": checksum(text)}):
            write_whole(self.path, text)
        self._text, self._stored = text, (data, self.schema.format.version)
        first, self._saved_yet = not self._saved_yet, True
        with contextlib.suppress(OSError):
            copies.back_up(self.folder, text, bookkeeping.serial, first_since_opening=first)

    def _keep_the_later_state(self) -> None:
        """The save was replaced by an older one. Keep the newer backup before it is overwritten."""
        last_good = self.folder / BACKUPS / copies.LAST_GOOD
        if last_good.is_file() and (later := last_good.read_bytes()) != self._text.encode():
            copies.keep_other_version(self.path, later)

    def repair(self) -> None:
        """Restore files that something else has changed, keeping the other versions.

        Raises `OSError` or `Busy`.
        """
        if self._lock is None:
            return
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if self._lock.restore():
            self.repairs.append("The lock file was removed, and is back. It never needs deleting.")
        if self._save_changed():
            message = _keep_and_describe(self.path)
            write_whole(self.path, self._text)
            self.repairs.append(message)
        self._repair_journal()

    def _save_changed(self) -> bool:
        try:
            return bool(self._text) and read_text(self.path) != self._text
        except FileError:
            return True

    def _journal_changed(self) -> bool:
        path = self.journal.path
        if not self.journal.changed_on_disk():
            return False
        return not path.exists() or path.read_bytes() != self.journal.content()

    def _repair_journal(self) -> None:
        if not self.journal.changed_on_disk():
            return
        message = _keep_and_describe(self.journal.path) if self._journal_changed() else None
        self.journal.rewrite()
        if message:
            self.repairs.append(message)

    def close(self) -> None:
        if self._lock is None:
            return
        # If the whole folder has been deleted, do not bring it back.
        if self.folder.is_dir():
            with contextlib.suppress(OSError):
                self._leave_both_versions()
        self._lock.release()
        self._lock = None

    def _leave_both_versions(self) -> None:
        """If the save has changed since the last action, leave it, and keep ours beside it."""
        if not self._save_changed():
            self._repair_journal()
            return
        copies.keep_other_version(self.path, self._text.encode())
        if self._journal_changed():
            copies.keep_other_version(self.journal.path, self.journal.content())


def _keep_and_describe(path: Path) -> str:
    """Copy the changed file at `path` to another name, and return a message about it."""
    if stamp_of(path) is None:
        return f"{path.name} was removed while the game was open. It has been put back."
    if not (theirs := path.read_bytes()):
        return f"{path.name} was emptied while the game was open. It has been put back."
    other = copies.keep_other_version(path, theirs)
    return (
        f"{path.name} was changed by something else while the game was open. The game goes on "
        f"from its own version; the other is kept as {other.name}."
    )
