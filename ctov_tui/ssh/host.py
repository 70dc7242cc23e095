"""Seating each login at the table, and disconnecting those whose invitation is revoked."""

import asyncio
import gc
import time
from collections import deque
from collections.abc import Awaitable, Callable

from ctov_tui.kernel.words import printable
from ctov_tui.ssh import limits
from ctov_tui.ssh.channel import Channel
from ctov_tui.ssh.login import Login
from ctov_tui.storage.access import REVOKED, Invitation
from ctov_tui.storage.files import FileError
from ctov_tui.storage.home import Home
from ctov_tui.table.table import AnyTable
from ctov_tui.ui.sitting import Drafts

WATCH_SECONDS = COLLECT_SECONDS = 1.0
CLOSE_SECONDS, HANG_UP_SECONDS = 1.0, 10.0
TAKEN_OVER = "This seat has been taken over by a newer login."
STOPPED = "The server has stopped. Everything is saved."
LONGEST_REASON = 300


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
        self._collection: asyncio.TimerHandle | None = None
        self._last_error = ""
        self._known_invitations = table.access.invitations
        self._refusal_times: deque[float] = deque(maxlen=limits.REFUSALS_LOGGED_PER_MINUTE)
        self._log_is_full = self._closed = False
        self._stop_listening = table.listen(self._drop_revoked)
        self.before_seating: Callable[[str], None] = lambda seat_id: None
        """Called as a login takes a seat, which the console may have."""
        table.on_files_repaired = report

    def invitation(self, user: str) -> Invitation | None:
        """A user's valid invitation, read afresh. None if access.toml cannot be read."""
        found = self.table.access.find(user) if self._refresh() else None
        return found if found and found.valid else None

    def refused(self, user: str, address: str, why: str) -> None:
        """Log a refusal. An unknown user name is left out, since it may be a code."""
        found, now, times = self.table.access.find(user), time.monotonic(), self._refusal_times
        if len(times) == times.maxlen and now < times[0] + 60:
            if not self._log_is_full:
                self._report("There are too many refusals to list. Some are left out.")
            self._log_is_full = True
            return
        times.append(now)
        self._log_is_full = False
        who = found.user if found else "a login" if user else "a connection"
        why = "nobody is invited as that user" if user and not found else why
        # A stranger's client chooses some of these words.
        self._report(printable(f"Refused {who} from {address}: {why[:LONGEST_REASON]}."))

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

    def seat(self, invitation: Invitation, channel: Channel) -> None:
        """Start a login on `channel`, replacing any earlier login of the same user."""
        if self._closed or not invitation.same_credentials(self.invitation(invitation.user)):
            channel.end(STOPPED if self._closed else REVOKED, 1)
            return
        self.before_seating(self.table.seat_of(invitation).id)
        if old := self._logins.get(invitation.user):
            self._unseat(old, "has logged in again", TAKEN_OVER)
        drafts = self._drafts.setdefault(invitation.user, {})
        login = self._logins[invitation.user] = Login(
            self._home, self.table, invitation, channel, drafts
        )
        login.session.arrive()
        self._report(f"{invitation.user} has joined from {channel.address}.")
        task = asyncio.create_task(self._run_login(login, channel))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _run_login(self, login: Login, channel: Channel) -> None:
        try:
            # In a task of its own, or its App would stay in the context of the timers set below.
            await asyncio.create_task(login.run())
        finally:
            self._unseat(login, "has lost the link" if channel.lost else "has left")
            if login.failure:
                self._report(f"{login.invitation.user}: {login.failure}")
        await channel.hang_up(HANG_UP_SECONDS)
        if self._collection is None:
            self._collection = asyncio.get_running_loop().call_later(COLLECT_SECONDS, self._collect)

    def _collect(self) -> None:
        """An ended App is a web of cycles, which Python would leave for hundreds of logins."""
        self._collection = None
        gc.collect()

    def _unseat(self, login: Login, message: str, farewell: str = "") -> None:
        if self._logins.get(login.invitation.user) is login:
            del self._logins[login.invitation.user]
            login.disconnect(farewell)
            self._report(f"{login.invitation.user} {message}.")

    def vacate(self, seat_id: str) -> None:
        """End any login that has a seat which the console is about to take."""
        for login in list(self._logins.values()):
            if login.session.seat.id == seat_id:
                self._unseat(login, "has sat down at the console", TAKEN_OVER)

    def close(self) -> Awaitable[object]:
        self._closed = True
        self._stop_listening()
        for login in list(self._logins.values()):
            self._unseat(login, "has left", STOPPED)
        return asyncio.wait(self._tasks, timeout=CLOSE_SECONDS) if self._tasks else asyncio.sleep(0)
