"""Copies of a save: backups, and other versions that were found in its place."""

import contextlib
import shutil
from itertools import count
from pathlib import Path
from typing import Any

from ctov_tui.storage.files import FileError, file_errors, read_text
from ctov_tui.storage.folders import (
    ACCESS_FILE,
    BACKUPS,
    HOST_KEY_FILE,
    JOURNAL_FILE,
    SAVE_FILE,
    THEATER_FOLDER,
    make_folder,
)
from ctov_tui.storage.replacing import write_whole
from ctov_tui.storage.saves.schema import Schema

LAST_GOOD = "last-good.toml"
COPIES_KEPT = 5


def back_up(folder: Path, text: str, serial: int, *, first_since_opening: bool) -> None:
    """Keep a copy of the latest save, and one from each of the last few times it was opened."""
    backups, save = folder / BACKUPS, folder / SAVE_FILE
    backups.mkdir(exist_ok=True)
    if first_since_opening:
        write_whole(backups / f"action-{serial:08}.toml", text, like=save)
        for old in sorted(backups.glob("action-*.toml"))[:-COPIES_KEPT]:
            old.unlink()
    write_whole(backups / LAST_GOOD, text, durable=False, like=save)


def keep_other_version(path: Path, content: bytes) -> Path:
    """Store another version of a file beside it, as campaign.other-1.toml for example."""
    names = (path.with_stem(f"{path.stem}.other-{number}") for number in count(1))
    # If a save fails and is tried again, the same version must not be stored twice.
    other = next(each for each in names if not each.exists() or each.read_bytes() == content)
    write_whole(other, content, like=path)
    return other


def other_versions(folder: Path) -> list[Path]:
    return sorted(folder.glob("*.other-[0-9]*"))


def last_good_copy(folder: Path, schema: Schema[Any]) -> Path | None:
    """The latest backup that loads, if any does."""
    backups = folder / BACKUPS
    for copy in (backups / LAST_GOOD, *sorted(backups.glob("action-*.toml"), reverse=True)):
        with contextlib.suppress(FileError):
            schema.load(copy)
            return copy
    return None


def recover(folder: Path, copy: Path, into: Path) -> Path:
    """Make a new campaign from the backup `copy`. The damaged campaign is not changed."""
    fresh = make_folder(into, f"{folder.name}-recovered")
    with file_errors(fresh), contextlib.ExitStack() as on_failure:
        on_failure.callback(shutil.rmtree, fresh, ignore_errors=True)
        for kept in (JOURNAL_FILE, ACCESS_FILE, HOST_KEY_FILE):
            if (folder / kept).exists():
                shutil.copy(folder / kept, fresh / kept)
        if (folder / THEATER_FOLDER).is_dir():
            shutil.copytree(folder / THEATER_FOLDER, fresh / THEATER_FOLDER)
        write_whole(fresh / SAVE_FILE, read_text(copy))
        on_failure.pop_all()
    return fresh
