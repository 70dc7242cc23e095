"""Creating a save and opening an existing one, for either game."""

import contextlib
import secrets
import shutil
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, TypeVar

from ctov_tui.kernel.events import Event
from ctov_tui.kernel.words import count, listing
from ctov_tui.storage.files import FileError, cause
from ctov_tui.storage.folders import SAVE_FILE
from ctov_tui.storage.saves.copies import last_good_copy, other_versions
from ctov_tui.storage.saves.journal import JournalLines
from ctov_tui.storage.saves.save import Save
from ctov_tui.storage.saves.schema import Bookkeeping, Schema
from ctov_tui.table.table import Table, Unsaved

State = TypeVar("State")
GameTable = TypeVar("GameTable", bound=Table[Any, Any])


class Damaged(Exception):
    """A save did not load. `copy` is its latest backup that does, if there is one."""

    def __init__(self, folder: Path, error: FileError, schema: Schema[Any]) -> None:
        super().__init__(str(error))
        self.folder = folder
        self.copy = last_good_copy(folder, schema)


def begin(
    folder: Path,
    schema: Schema[State],
    make_table: Callable[[Save[State], State, Bookkeeping], GameTable],
    state: State,
    events: Sequence[Event],
    seed: int | None = None,
    *,
    typed_dice: bool = False,
) -> GameTable:
    """Save `state` in a new, empty `folder`, which is removed if that fails."""
    dice_seed = secrets.token_hex(16) if seed is None else str(seed)
    bookkeeping = Bookkeeping(dice_seed, typed_dice=typed_dice)
    table = make_table(Save(folder, schema), state, bookkeeping)
    try:
        table.announce(*events)
    except Unsaved as error:
        table.close()
        shutil.rmtree(folder, ignore_errors=True)
        raise FileError(folder, str(error)) from None
    return table


def reopen(
    folder: Path,
    schema: Schema[State],
    make_table: Callable[[Save[State], State, Bookkeeping], GameTable],
) -> GameTable:
    """Open the save in `folder`. Raises `Busy`, `Damaged` or `FileError`."""
    save = Save(folder, schema)
    with contextlib.ExitStack() as on_failure:
        on_failure.callback(save.close)
        try:
            loaded = save.load()
        except FileError as error:
            raise Damaged(folder, error, schema) from None
        table = make_table(save, loaded.state, loaded.bookkeeping)
        journal = save.load_journal(loaded.bookkeeping.serial)
        table.restore_history(loaded, journal)
        table.opening_notices = list(_notices(save, journal))
        table.access.refresh()
        on_failure.pop_all()
    return table


def _notices(save: Save[Any], journal: JournalLines) -> Iterator[str]:
    if save.read_only:
        yield f"You can look but not play here: {cause(save.read_only)}."
    name = save.journal.path.name
    if faults := journal.faults() + journal.cautions():
        yield f"{name} {listing(faults)}. The game is whole, but the log and undo may not be."
    # A single extra line is from a crash, and nobody saw that action.
    if (ahead := journal.actions_ahead) > 1:
        behind = count(ahead, "action")
        yield f"{SAVE_FILE} is {behind} older than {name}. Playing on keeps those beside it."
    saved = save.path.stat().st_mtime
    others = [each.name for each in other_versions(save.folder) if each.stat().st_mtime >= saved]
    if others:
        yield f"Files were changed during play. The game's own are kept as {listing(others)}."


def opening_notice(table: Table[Any, Any]) -> str:
    return " ".join(table.opening_notices)
