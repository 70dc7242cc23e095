"""Seating each login at the table, and disconnecting those whose invitation is revoked."""

import asyncio
from collections.abc import Callable

from ctov_tui.ssh.channel import Channel
from ctov_tui.ssh.login import Login
from ctov_tui.storage.access import REVOKED, Invitation
from ctov_tui.storage.files import FileError
from ctov_tui.storage.home import Home
from ctov_tui.table.table import AnyTable
from ctov_tui.ui.sitting import Drafts

WATCH_SECONDS = 1.0
CLOSE_SECONDS = 2.0
TAKEN_OVER = "This seat has been taken over by a newer login."
STOPPED = "The server has stopped. Everything is saved."


class Host:
    """Keeps track of who is logged in. `report` writes a line to the server's log."""

    def __init__(self, home: Home, table: AnyTable, report: Callable[[str], None]) -> None:
        self.table = table
        self._home = home
        self._report = report
        self._logins: dict[str, Login] = {}
        self._drafts: dict[str, Drafts] = {}
        """Each user's half-filled forms, kept so that they survive a dropped link."""
        self._tasks: set[asyncio.Task[None]] = set()
        self._last_error = ""
        self._known_invitations = table.access.invitations
        table.listen(self._drop_revoked)
        table.on_files_repaired = report

    def invitation(self, user: str) -> Invitation | None:
        """A user's valid invitation, read afresh. None if access.toml cannot be read."""
        found = self.table.access.find(user) if self._refresh() else None
        return found if found and found.valid else None

    def refused(self, user: str, address: str) -> None:
        """Log a failed login. An unknown user name is left out, since it may be a code."""
        if (found := self.table.access.find(user)) is None:
            self._report(f"Refused a login from {address}: nobody is invited as that user.")
            return
        why = {"code": "wrong code", "key": "a key has replaced the code", "revoked": "revoked"}
        self._report(f"Refused {found.user} from {address}: {why[found.login]}.")

    def _refresh(self) -> bool:
        """Pick up changes that `ctov invite` has made. Returns False if the file is unreadable."""
        try:
            self.table.access.refresh()
        except FileError as error:
            if str(error) != self._last_error:
                self._last_error = str(error)
                self._report(self._last_error)
            return False
        self._last_error = ""
        if self._known_invitations != self.table.access.invitations:
            self._known_invitations = self.table.access.invitations
            self.table.changed()
        return True

    async def watch(self) -> None:
        """Check access.toml for changes until cancelled."""
        while True:
            await asyncio.sleep(WATCH_SECONDS)
            self._refresh()

    def _drop_revoked(self) -> None:
        for user, login in list(self._logins.items()):
            if not login.invitation.same_credentials(self.table.access.find(user)):
                self._unseat(login, "was revoked or renewed", REVOKED)

    def seat(self, invitation: Invitation, channel: Channel, hang_up: Callable[[], None]) -> None:
        """Start a login on `channel`, replacing any earlier login of the same user."""
        if not invitation.same_credentials(self.invitation(invitation.user)):
            channel.end(REVOKED, 1)
            return
        if old := self._logins.get(invitation.user):
            self._unseat(old, "has logged in again", TAKEN_OVER)
        drafts = self._drafts.setdefault(invitation.user, {})
        login = self._logins[invitation.user] = Login(
            self._home, self.table, invitation, channel, drafts
        )
        login.session.arrive()
        self._report(f"{invitation.user} has joined from {channel.address}.")
        task = asyncio.create_task(self._run_login(login, channel, hang_up))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _run_login(self, login: Login, channel: Channel, hang_up: Callable[[], None]) -> None:
        try:
            await login.run()
        finally:
            self._unseat(login, "has lost the link" if channel.lost else "has left")
            if login.failure:
                self._report(f"{login.invitation.user}: {login.failure}")
            # A client that has stalled will never close its side.
            asyncio.get_running_loop().call_later(5 * CLOSE_SECONDS, hang_up)

    def _unseat(self, login: Login, message: str, farewell: str = "") -> None:
        if self._logins.get(login.invitation.user) is login:
            del self._logins[login.invitation.user]
            login.disconnect(farewell)
            self._report(f"{login.invitation.user} {message}.")

    async def close(self) -> None:
        for login in list(self._logins.values()):
            self._unseat(login, "has left", STOPPED)
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=CLOSE_SECONDS)
