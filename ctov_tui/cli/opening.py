"""Opening the campaign or theater that a command names."""

import shlex
from typing import TYPE_CHECKING

from ctov_tui.cli import Failure
from ctov_tui.games.either import assign_seats, resume
from ctov_tui.storage.folders import find_campaign
from ctov_tui.storage.home import Home
from ctov_tui.storage.saves.copies import recover
from ctov_tui.storage.saves.lock import Busy
from ctov_tui.table.opening import Damaged
from ctov_tui.table.table import AnyTable

if TYPE_CHECKING:
    from ctov_tui.ui.lobby import Lobby


def sit_down(lobby: "Lobby", named: str, *, solo: bool, recovering: bool = False) -> None:
    try:
        lobby.table = open_campaign(lobby.home, named, recovering=recovering)
    except Busy:
        if not lobby.can_visit(folder := find_campaign(lobby.home, named)):
            raise
        lobby.occupied = folder
    else:
        assign_seats(lobby.table, at_console=True, solo=solo)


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
