"""Opening and joining a save, whichever of the two games it holds."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, Protocol

from attrs import frozen

from ctov_tui.kernel.seats import Seat
from ctov_tui.storage.access import Invitation
from ctov_tui.storage.files import FileError
from ctov_tui.storage.folders import THEATER, game_of
from ctov_tui.storage.home import Home
from ctov_tui.table.session import AnySession, Session
from ctov_tui.table.table import AnyTable


class _SeatSolo(Protocol):
    def __call__(self, table: AnyTable, *, at_console: bool, wanted: bool) -> None: ...


@frozen
class _EntryPoints:
    """One game's versions of the functions below. `Any` is that game's kind of table."""

    resume: Callable[[Home, Path], AnyTable]
    console: Callable[[Any], AnySession]
    join: Callable[[Any, Seat], AnySession]
    seat_solo: _SeatSolo | None = None


def _entry_points(game: str) -> _EntryPoints:
    # Each game takes 35 to 100 ms to import, so only the one being played is loaded.
    if game == THEATER:
        from ctov_tui.games.theater import session, theaters

        return _EntryPoints(
            resume=lambda home, folder: theaters.resume(folder),
            console=session.TheaterSession,
            join=session.TheaterSession,
        )
    from ctov_tui.games.fireteam import campaigns

    return _EntryPoints(campaigns.resume, campaigns.console, Session, campaigns.seat_solo)


def resume(home: Home, folder: Path) -> AnyTable:
    """Open a save. Raises `Busy`, `Damaged` or `FileError`."""
    return _entry_points(game_of(folder)).resume(home, folder)


def assign_seats(table: AnyTable, *, at_console: bool, solo: bool = False) -> None:
    """Decide which seats the computer plays, for play at the console or over SSH."""
    if seat_solo := _entry_points(table.game).seat_solo:
        seat_solo(table, at_console=at_console, wanted=solo)
    elif solo:
        raise FileError(table.save.folder, "is a theater, and --solo is for campaigns. Drop it.")


def console(table: AnyTable) -> AnySession:
    """The session of whoever is at the machine that holds the save."""
    return _entry_points(table.game).console(table)


def join(table: AnyTable, invitation: Invitation) -> AnySession:
    """The session of someone who has logged in over SSH."""
    return _entry_points(table.game).join(table, table.seat_of(invitation))
