"""One login: a seat's front end, from its first screen to its farewell."""

import contextlib
from collections.abc import Callable

from ctov_tui.games.either import join
from ctov_tui.kernel.refusal import Refusal
from ctov_tui.ssh import limits
from ctov_tui.ssh.channel import LOCALE_VARIABLES, Channel
from ctov_tui.ssh.enrolment import enrolment
from ctov_tui.ssh.lines import LineMode
from ctov_tui.ssh.wishes import Wishes
from ctov_tui.storage.access import Invitation
from ctov_tui.storage.files import FileError
from ctov_tui.storage.home import Home
from ctov_tui.table.table import AnyTable
from ctov_tui.ui.app import CtovApp
from ctov_tui.ui.keymap import Keymap
from ctov_tui.ui.plain import Plain
from ctov_tui.ui.preferences import Preferences
from ctov_tui.ui.shell import Drafts, Shell
from ctov_tui.wire.abilities import Abilities, detect
from ctov_tui.wire.report import write_report

MOST_WAITING_KEYS = 64
ENROLLED = "Your key is enrolled. Use it from your next login on."
CRASHED = "An internal error ended this connection. Nothing is lost: log in again."


class Visit:
    def __init__(
        self,
        home: Home,
        table: AnyTable,
        invitation: Invitation,
        channel: Channel,
        drafts: Drafts,
    ) -> None:
        self.invitation = invitation
        self.session = join(table, invitation)
        self.failure: str | None = None
        self._home = home
        self._table = table
        self._channel = channel
        self._drafts = drafts
        self._farewell = ""
        self._stop: Callable[[], None] = lambda: None
        self._tell: Callable[[str], None] = lambda text: None
        self._allowance = limits.Allowance(limits.ACTIONS_PER_SECOND, limits.ACTION_BURST)
        self._charged = 0

    def dismiss(self, farewell: str) -> None:
        """From now on, nothing that it has typed ahead counts, and nothing new is shown to it."""
        self._farewell = farewell
        self.session.close()
        self._stop()

    async def run(self) -> None:
        abilities = detect(self._channel.environment)
        try:
            if self._farewell:
                return
            if self._channel.has_terminal and abilities.full_screen:
                await self._full_screen(abilities)
            else:
                await self._plain(abilities)
        except Exception as error:
            self.failure = write_report(error, self._home.reports, abilities, remote=True)
        finally:
            self._stop, self._tell = lambda: None, lambda text: None
            self._channel.end(CRASHED if self.failure else self._farewell, 1 if self.failure else 0)

    def _pace(self) -> float:
        done, self._charged = self.session.commands - self._charged, self.session.commands
        return self._allowance.spend(done)

    async def _full_screen(self, abilities: Abilities) -> None:
        wishes = Wishes(self._home, self._channel.environment, self.invitation.theme)
        preferences = Preferences(
            self._home, wishes.theme, bell=self.invitation.bell, remember=self._remember
        )
        shell = Shell(preferences, extras=[enrolment(self._enrol)])
        shell.sit(self.session, self._drafts)
        if wishes.complaints:
            shell.notify(" ".join((*wishes.complaints, self.session.absence())))
        app = CtovApp(
            shell,
            pace=self._pace,
            abilities=abilities,
            link=self._channel,
            baud=wishes.baud,
            reports=self._home.reports,
        )
        self._channel.busy = lambda: app.message_queue_size > MOST_WAITING_KEYS
        self._stop, self._tell = app.stop, shell.notify
        try:
            await app.run_async()
        finally:
            shell.leave()
        self.failure = app.failure

    async def _plain(self, abilities: Abilities) -> None:
        stated = any(name in self._channel.environment for name in LOCALE_VARIABLES)
        lines = LineMode(self._channel, abilities.encoding if stated else "utf-8")
        self._stop, self._tell = lines.stop, lambda text: lines.write(f"{text}\n")
        with contextlib.ExitStack() as afterwards:
            afterwards.callback(self.session.listen(lines.table_changed))
            extras = [enrolment(self._enrol)]
            plain = Plain(lines.write, Keymap(), None, self.session, extras, lines.table_changed)
            afterwards.callback(plain.close_theater)
            await lines.run(plain, self._pace)

    def _remember(self, chosen: Preferences) -> None:
        user = self.invitation.user
        self._table.access.set_preferences(user, theme=chosen.theme.name, bell=bool(chosen.bell))

    def _enrol(self, key: str) -> None:
        try:
            self.invitation = self._table.access.enrol(self.invitation, key)
        except FileError as error:
            raise Refusal(f"The key was not saved: {error.problems[0]}") from None
        self._tell(ENROLLED)
