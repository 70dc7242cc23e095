"""What one terminal is connected to: the lobby, a table, and perhaps a theater on top of that."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from ctov_tui.kernel.desk import Desk, OfferDesk, Reply
from ctov_tui.kernel.offers import Offer
from ctov_tui.kernel.prompts import Action, Command, Option
from ctov_tui.table.opening import opening_notice
from ctov_tui.ui.lobby import Lobby
from ctov_tui.ui.preferences import Preferences

if TYPE_CHECKING:
    from ctov_tui.games.theater.session import TheaterSession
    from ctov_tui.table.session import AnySession

Drafts = dict[object, dict[str, str]]
"""What has been typed into forms that were never submitted."""


WELCOME_CHANGES = 10
"""A recap is out of date after so many changes at the table, and a spectator may press no key."""


class Sitting:
    def __init__(
        self,
        preferences: Preferences,
        lobby: Lobby | None = None,
        extras: Sequence[Offer[None]] = (),
    ) -> None:
        """A remote seat has no `lobby`: nothing of the host is open to it but `extras`."""
        self.preferences = preferences
        self.lobby = lobby
        self.seated: AnySession | None = None
        self.theater: TheaterSession | None = None
        """A campaign's own theater, while it is open on top of the campaign."""
        self.notice = ""
        """Shown in place of the keys at the foot of the screen, until the next key."""
        self.welcome = ""
        """Shown above those keys to someone who has just come back, until the next key."""
        self.on_change: Callable[[], None] = lambda: None
        """Called when another seat has changed something. It must not fail."""
        self._drafts: Drafts = lobby.drafts if lobby else {}
        self._theater_drafts: Drafts = {}
        self._local: list[OfferDesk[Preferences] | OfferDesk[None]] = [
            OfferDesk(preferences.offers, preferences),
            OfferDesk(lambda: extras, None),
        ]
        self._acting = False
        self._changes = 0
        self._stop_listening: dict[AnySession, Callable[[], None]] = {}
        self._sit_if_opened()

    @property
    def paused(self) -> bool:
        return self.seated is not None and self.seated.seat_view().paused

    @property
    def over_campaign(self) -> bool:
        return self.theater is not None and not self.paused

    @property
    def session(self) -> "AnySession | None":
        """Whatever the keys act on. A campaign's pause covers its theater too."""
        return self.theater if self.over_campaign else self.seated

    @property
    def drafts(self) -> Drafts:
        return self._theater_drafts if self.over_campaign else self._drafts

    def notify(self, text: str) -> None:
        self.notice = text

    def sit(self, session: "AnySession", drafts: Drafts | None = None) -> None:
        self.seated, self._drafts = session, self._drafts if drafts is None else drafts
        self.welcome, self._changes = session.welcome, 0
        self._listen(session)

    def _sit_if_opened(self) -> None:
        if self.lobby and (table := self.lobby.table) and self.seated is None:
            self.sit(self.lobby.sit(table))
            self.notify(opening_notice(table))

    def _listen(self, session: "AnySession") -> None:
        self._stop_listening[session] = session.listen(self._table_changed)

    def _table_changed(self) -> None:
        self._changes += 1
        if self._changes > WELCOME_CHANGES:
            self.welcome = ""
        if not self._acting:
            self.on_change()

    def open_theater(self, folder: Path) -> None:
        from ctov_tui.games.theater.session import open_over  # Only once it is played.

        assert self.seated is not None
        self.theater, self._theater_drafts = open_over(self.seated, folder), {}
        self._listen(self.theater)

    def close_theater(self) -> None:
        if self.theater and self.seated:
            self._stop_listening.pop(self.theater)()
            self.theater.close_table()
            self.theater = None
            self.seated.refresh()

    def leave(self) -> None:
        """Get up from the table, closing it if it was opened here."""
        if self.seated:
            self._stop_listening.pop(self.seated)()
        self.close_theater()
        self.seated, self._drafts = None, {}
        if self.lobby and self.lobby.table:
            self.lobby.close(self.lobby.table)
            self.lobby.table = None

    def offered(self) -> list[tuple[Desk, Action]]:
        """Everything that can be done unasked, with the desk that does it."""
        desks = [*([self.session] if self.session else []), *self._local]
        return [(desk, action) for desk in desks for action in desk.actions()]

    def is_action(self, option: Option) -> bool:
        return any((each.id, each.label) == (option.id, option.label) for _, each in self.offered())

    def submit(self, desk: Desk, command: Command) -> Reply | None:
        self._acting = True
        try:
            reply = desk.submit(command)
        finally:
            self._acting = False
        self._sit_if_opened()
        return reply
