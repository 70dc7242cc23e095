"""Either game by its save. Each is imported only when a save of it is opened."""

from pathlib import Path
from typing import Any, cast

from ctov_tui.storage.access import Invitation
from ctov_tui.storage.files import FileError
from ctov_tui.storage.folders import THEATER, game_of
from ctov_tui.storage.home import Home
from ctov_tui.table.session import AnySession, Session
from ctov_tui.table.table import AnyTable


def resume(home: Home, folder: Path) -> AnyTable:
    """Raises `Busy`, `Damaged` or `FileError`."""
    if game_of(folder) == THEATER:
        from ctov_tui.games.theater import theaters

        return theaters.resume(folder)
    from ctov_tui.games.fireteam import campaigns

    return campaigns.resume(home, folder)


def arrange_seats(table: AnyTable, *, at_console: bool, solo: bool = False) -> None:
    """Settle who plays what, for a lone console or for a served table."""
    if table.game != THEATER:
        from ctov_tui.games.fireteam.campaigns import seat_solo

        seat_solo(table, at_console=at_console, wanted=solo)
    elif solo:
        raise FileError(table.save.folder, "is a theater, and --solo is for campaigns. Drop it.")


def console(table: AnyTable) -> AnySession:
    """The seat at the save's own machine."""
    if table.game == THEATER:
        from ctov_tui.games.theater.session import TheaterSession

        return TheaterSession(cast(Any, table))
    from ctov_tui.games.fireteam import campaigns

    return campaigns.console(table)


def join(table: AnyTable, invitation: Invitation) -> AnySession:
    if table.game == THEATER:
        from ctov_tui.games.theater.session import TheaterSession

        return TheaterSession(cast(Any, table), table.seat_of(invitation))
    return Session(table, table.seat_of(invitation))
