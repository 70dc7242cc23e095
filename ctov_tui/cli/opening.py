"""Opening the campaign or theater that a command names."""

import shlex

from ctov_tui.cli import Failure
from ctov_tui.games.either import resume
from ctov_tui.storage.folders import find_campaign
from ctov_tui.storage.home import Home
from ctov_tui.storage.saves.copies import recover
from ctov_tui.table.opening import Damaged
from ctov_tui.table.table import AnyTable


def open_campaign(home: Home, named: str, *, recovering: bool = False) -> AnyTable:
    try:
        return resume(home, find_campaign(home, named))
    except Damaged as damaged:
        if recovering and damaged.copy:
            return resume(home, recover(damaged.folder, damaged.copy, home.saves))
        raise Failure(f"{damaged}\n{recovery_advice(damaged, named)}") from None


def recovery_advice(damaged: Damaged, named: str) -> str:
    if damaged.copy is None:
        return "The file has not been touched. There is no good copy of it to fall back on."
    return (
        f"The file has not been touched. The last good copy is {damaged.copy}; "
        f"open it as a new campaign with: ctov play {shlex.quote(named)} --recover"
    )
