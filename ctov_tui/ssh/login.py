"""One user's time at the table over SSH: running the full screen or plain mode for their seat."""

import contextlib
from collections.abc import Callable

from ctov_tui.games.either import join
from ctov_tui.kernel.refusal import Refusal
from ctov_tui.ssh import limits
from ctov_tui.ssh.channel import LOCALE_VARIABLES, Channel
from ctov_tui.ssh.client_settings import ClientSettings
from ctov_tui.ssh.enrolment import enrolment_offer
from ctov_tui.ssh.lines import LineMode
from ctov_tui.storage.access import Invitation
from ctov_tui.storage.files import FileError
from ctov_tui.storage.home import Home
from ctov_tui.table.table import AnyTable
from ctov_tui.ui.app import CtovApp
from ctov_tui.ui.keymap import Keymap
from ctov_tui.ui.plain import Plain
from ctov_tui.ui.preferences import Preferences
from ctov_tui.ui.sitting import Drafts, Sitting
from ctov_tui.wire.abilities import Abilities, detect
from ctov_tui.wire.report import write_report

MOST_WAITING_KEYS = 64
ENROLLED = "Your key is enrolled. Use it from your next login on."
CRASHED = "An internal error ended this connection. Nothing is lost: log in again."


class Login:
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
        self._notify: Callable[[str], None] = lambda text: None
        self._bucket = limits.TokenBucket(limits.ACTIONS_PER_SECOND, limits.ACTION_BURST)
        self._commands_paced = 0

    def disconnect(self, farewell: str) -> None:
        """Stop the front end, ignoring anything typed ahead. `farewell` is shown as it ends."""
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
            self._stop, self._notify = lambda: None, lambda text: None
            if self.failure:
                self._channel.end(CRASHED, 1)
            else:
                self._channel.end(self._farewell)

    def _pace(self) -> float:
        """How many seconds to wait before the next key, to limit the rate of commands."""
        done, self._commands_paced = (
            self.session.commands_sent - self._commands_paced,
            self.session.commands_sent,
        )
        return self._bucket.spend(done)

    async def _full_screen(self, abilities: Abilities) -> None:
        settings = ClientSettings(self._home, self._channel.environment, self.invitation.theme)
        preferences = Preferences(
            self._home, settings.theme, bell=self.invitation.bell, remember=self._remember
        )
        sitting = Sitting(preferences, extras=[enrolment_offer(self._enrol)])
        sitting.sit(self.session, self._drafts)
        if settings.warnings:
            sitting.notify(" ".join((*settings.warnings, self.session.missed_summary())))
        app = CtovApp(
            sitting,
            pace=self._pace,
            abilities=abilities,
            link=self._channel,
            baud=settings.baud,
            reports=self._home.reports,
        )
        self._channel.busy = lambda: len(app.input) > MOST_WAITING_KEYS
        self._stop, self._notify = app.stop, sitting.notify
        try:
            await app.run_async()
        finally:
            sitting.leave()
        self.failure = app.failure

    async def _plain(self, abilities: Abilities) -> None:
        stated = any(name in self._channel.environment for name in LOCALE_VARIABLES)
        lines = LineMode(self._channel, abilities.encoding if stated else "utf-8")
        self._stop, self._notify = lines.stop, lambda text: lines.write(f"{text}\n")
        with contextlib.ExitStack() as afterwards:
            afterwards.callback(self.session.listen(lines.table_changed))
            extras = [enrolment_offer(self._enrol)]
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
        self._notify(ENROLLED)
