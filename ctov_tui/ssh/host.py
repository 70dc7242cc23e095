"""Who is at the table: seating each login, and unseating those whose invitation has gone."""

import asyncio
from collections.abc import Callable

from ctov_tui.ssh.channel import Channel
from ctov_tui.ssh.visit import Visit
from ctov_tui.storage.access import REVOKED, Invitation
from ctov_tui.storage.files import FileError
from ctov_tui.storage.home import Home
from ctov_tui.table.table import AnyTable
from ctov_tui.ui.shell import Drafts

WATCH_SECONDS = 1.0
PARTING_SECONDS = 2.0
TAKEN_OVER = "This seat has been taken over by a newer login."
STOPPED = "The server has stopped. Everything is saved."


class Host:
    def __init__(self, home: Home, table: AnyTable, report: Callable[[str], None]) -> None:
        self.table = table
        self._home = home
        self._report = report
        self._visits: dict[str, Visit] = {}
        self._drafts: dict[str, Drafts] = {}
        """What each user had half typed outlives their link."""
        self._tasks: set[asyncio.Task[None]] = set()
        self._complaint = ""
        self._announced = table.access.invitations
        table.listen(self._enforce)
        table.tell_host = report

    def invitation(self, user: str) -> Invitation | None:
        """As it stands on disk now. While that cannot be read, nobody new comes in."""
        found = self.table.access.find(user) if self._refresh() else None
        return found if found and found.valid else None

    def refused(self, user: str, address: str) -> None:
        """Tell the host why someone cannot get in. An unknown user may be a misplaced code."""
        if (found := self.table.access.find(user)) is None:
            self._report(f"Refused a login from {address}: nobody is invited as that user.")
            return
        why = {"code": "wrong code", "key": "a key has replaced the code", "revoked": "revoked"}
        self._report(f"Refused {found.user} from {address}: {why[found.login]}.")

    def _refresh(self) -> bool:
        """`ctov invite` writes from another process, and any seat may be the first to read it."""
        try:
            self.table.access.refresh()
        except FileError as error:
            if str(error) != self._complaint:
                self._complaint = str(error)
                self._report(self._complaint)
            return False
        self._complaint = ""
        if self._announced != self.table.access.invitations:
            self._announced = self.table.access.invitations
            self.table.changed()
        return True

    async def watch(self) -> None:
        while True:
            await asyncio.sleep(WATCH_SECONDS)
            self._refresh()

    def _enforce(self) -> None:
        for user, visit in list(self._visits.items()):
            if not visit.invitation.same_credentials(self.table.access.find(user)):
                self._unseat(visit, "was revoked or renewed", REVOKED)

    def seat(self, invitation: Invitation, channel: Channel, hang_up: Callable[[], None]) -> None:
        if not invitation.same_credentials(self.invitation(invitation.user)):
            channel.end(REVOKED, 1)
            return
        if old := self._visits.get(invitation.user):
            self._unseat(old, "has logged in again", TAKEN_OVER)
        drafts = self._drafts.setdefault(invitation.user, {})
        visit = self._visits[invitation.user] = Visit(
            self._home, self.table, invitation, channel, drafts
        )
        visit.session.arrive()
        self._report(f"{invitation.user} has joined from {channel.address}.")
        task = asyncio.create_task(self._attend(visit, channel, hang_up))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _attend(self, visit: Visit, channel: Channel, hang_up: Callable[[], None]) -> None:
        try:
            await visit.run()
        finally:
            self._unseat(visit, "has lost the link" if channel.lost else "has left")
            if visit.failure:
                self._report(f"{visit.invitation.user}: {visit.failure}")
            # A client that has stalled will never close its side.
            asyncio.get_running_loop().call_later(5 * PARTING_SECONDS, hang_up)

    def _unseat(self, visit: Visit, news: str, farewell: str = "") -> None:
        if self._visits.get(visit.invitation.user) is visit:
            del self._visits[visit.invitation.user]
            visit.dismiss(farewell)
            self._report(f"{visit.invitation.user} {news}.")

    async def close(self) -> None:
        for visit in list(self._visits.values()):
            self._unseat(visit, "has left", STOPPED)
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=PARTING_SECONDS)
