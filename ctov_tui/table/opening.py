"""Beginning a save and opening one again, whichever game it holds."""

import contextlib
import secrets
import shutil
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

from ctov_tui.kernel.events import Event
from ctov_tui.kernel.seats import COMMANDER
from ctov_tui.storage.files import FileError, blaming, cause
from ctov_tui.storage.folders import SAVE_FILE
from ctov_tui.storage.saves import Bookkeeping, Save, Schema, last_good_copy
from ctov_tui.table.table import Table, Unsaved

State = TypeVar("State")
Laid = TypeVar("Laid", bound=Table[Any, Any])


class Damaged(Exception):
    """A save that did not load, and the latest copy of it that does."""

    def __init__(self, folder: Path, error: FileError, schema: Schema[Any]) -> None:
        super().__init__(str(error))
        self.folder = folder
        self.copy = last_good_copy(folder, schema)


def begin(
    folder: Path,
    schema: Schema[State],
    lay: Callable[[Save[State], State, Bookkeeping], Laid],
    state: State,
    events: Sequence[Event],
    seed: int | None = None,
    *,
    typed_dice: bool = False,
) -> Laid:
    """Save `state` in a new, empty `folder`, which is removed if that fails."""
    books = Bookkeeping(secrets.token_hex(16) if seed is None else str(seed), typed_dice=typed_dice)
    table = lay(Save(folder, schema), state, books)
    try:
        table.announce(COMMANDER, *events)
    except Unsaved as error:
        table.close()
        shutil.rmtree(folder, ignore_errors=True)
        raise FileError(folder, str(error)) from None
    return table


def reopen(
    folder: Path, schema: Schema[State], lay: Callable[[Save[State], State, Bookkeeping], Laid]
) -> Laid:
    """Raises `Busy`, `Damaged` or `FileError`."""
    save = Save(folder, schema)
    with contextlib.ExitStack() as unless_it_opens:
        unless_it_opens.callback(save.close)
        try:
            state, books, checksum = schema.load(folder / SAVE_FILE)
        except FileError as error:
            raise Damaged(folder, error, schema) from None
        table = lay(save, state, books)
        with blaming(save.journal.path):
            table.recall(save.journal.recent(books.serial), checksum)
        table.access.refresh()
        unless_it_opens.pop_all()
    return table


def opening_notice(table: Table[Any, Any]) -> str:
    save = table.save
    if save.read_only:
        return f"You can look but not play here: {cause(save.read_only)}."
    if save.journal.unreadable:
        return f"{save.journal.path.name} has unreadable lines; the log leaves them out."
    return ""
