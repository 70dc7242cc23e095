"""The full screen or the plain mode, for a seat whose terminal is at the far end of a channel."""

import contextlib
from collections.abc import Callable, Sequence

from ctov_tui.kernel.offers import Offer
from ctov_tui.ssh import limits
from ctov_tui.ssh.lines import FarEnd, LineMode
from ctov_tui.table.session import AnySession
from ctov_tui.ui.app import CtovApp
from ctov_tui.ui.plain import Plain
from ctov_tui.ui.preferences import Preferences
from ctov_tui.ui.sitting import Drafts, Sitting
from ctov_tui.wire.abilities import Abilities
from ctov_tui.wire.report import write_report

MOST_WAITING_KEYS = 64
CRASHED = "An internal error ended this connection. Nothing is lost: log in again."


class FrontEnd:
    def __init__(self, channel: FarEnd, session: AnySession, drafts: Drafts) -> None:
        self.session = session
        self.failure: str | None = None
        self.notify: Callable[[str], None] = lambda text: None
        self._channel = channel
        self._drafts = drafts
        self._farewell = ""
        self._stop: Callable[[], None] = lambda: None
        self._bucket = limits.TokenBucket(limits.ACTIONS_PER_SECOND, limits.ACTION_BURST)
        self._commands_paced = 0

    def disconnect(self, farewell: str) -> None:
        """Stop, ignoring anything typed ahead. `farewell` is shown as it ends."""
        self._farewell = farewell
        self.session.close()
        self._stop()

    async def show(
        self,
        abilities: Abilities,
        preferences: Preferences,
        baud: int | None = None,
        extras: Sequence[Offer[None]] = (),
        warnings: Sequence[str] = (),
    ) -> None:
        """Run until the user leaves or is disconnected, and then end the channel."""
        try:
            if self._farewell:
                return
            if abilities.full_screen:
                await self._full_screen(
                    abilities, Sitting(preferences, extras=extras), baud, warnings
                )
            else:
                await self._plain(abilities, preferences, extras)
        except Exception as error:
            self.failure = write_report(error, preferences.home.reports, abilities, remote=True)
        finally:
            self._stop, self.notify = lambda: None, lambda text: None
            if self.failure:
                self._channel.end(CRASHED, 1)
            else:
                self._channel.end(self._farewell)

    def _pace(self) -> float:
        """How many seconds to wait before the next key, to limit the rate of commands."""
        done = self.session.commands_sent - self._commands_paced
        self._commands_paced = self.session.commands_sent
        return self._bucket.spend(done)

    async def _full_screen(
        self, abilities: Abilities, sitting: Sitting, baud: int | None, warnings: Sequence[str]
    ) -> None:
        sitting.sit(self.session, self._drafts)
        if warnings:
            sitting.notify(" ".join((*warnings, self.session.missed_summary())))
        app = CtovApp(
            sitting,
            pace=self._pace,
            abilities=abilities,
            link=self._channel,
            baud=baud,
            reports=sitting.preferences.home.reports,
        )
        self._channel.busy = lambda: len(app.input) > MOST_WAITING_KEYS
        self._stop, self.notify = app.stop, sitting.notify
        try:
            await app.run_async()
        finally:
            sitting.leave()
        self.failure = app.failure

    async def _plain(
        self, abilities: Abilities, preferences: Preferences, extras: Sequence[Offer[None]]
    ) -> None:
        lines = LineMode(self._channel, abilities.encoding)
        self._stop, self.notify = lines.stop, lambda text: lines.write(f"{text}\n")
        with contextlib.ExitStack() as afterwards:
            afterwards.callback(self.session.listen(lines.table_changed))
            keymap = preferences.keymap
            plain = Plain(lines.write, keymap, None, self.session, extras, lines.table_changed)
            afterwards.callback(plain.close_theater)
            await lines.run(plain, self._pace)
