"""One login: a seat's front end, from its first screen to its farewell."""

import contextlib
from collections.abc import Callable

import asyncssh

from ctov_tui.kernel.events import Event
from ctov_tui.kernel.forms import Questions
from ctov_tui.kernel.offers import Offer
from ctov_tui.kernel.refusal import Refusal
from ctov_tui.ssh import limits
from ctov_tui.ssh.channel import Channel
from ctov_tui.ssh.lines import LineMode
from ctov_tui.storage.access import Invitation
from ctov_tui.storage.files import FileError
from ctov_tui.storage.home import Home
from ctov_tui.table.games import join
from ctov_tui.table.table import AnyTable
from ctov_tui.ui.app import CtovApp
from ctov_tui.ui.keymap import Keymap
from ctov_tui.ui.plain import Plain
from ctov_tui.ui.preferences import Preferences
from ctov_tui.ui.shell import Drafts, Shell
from ctov_tui.ui.themes import DEFAULT_THEME, Theme, find_theme
from ctov_tui.wire.abilities import Abilities, detect
from ctov_tui.wire.report import write_report

KEY_LENGTH = 4000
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
            self.failure = write_report(error, self._home.reports, abilities)
        finally:
            self._stop = lambda: None
            self._channel.end(CRASHED if self.failure else self._farewell, 1 if self.failure else 0)

    def _pace(self) -> float:
        done, self._charged = self.session.commands - self._charged, self.session.commands
        return self._allowance.spend(done)

    async def _full_screen(self, abilities: Abilities) -> None:
        environment, invitation = self._channel.environment, self.invitation
        theme = self._theme(environment.get("CTOV_THEME", ""), invitation.theme)
        preferences = Preferences(self._home, theme, bell=invitation.bell, remember=self._remember)
        shell = Shell(preferences, extras=[self._enrolment()])
        shell.sit(self.session, self._drafts)
        baud = environment.get("CTOV_BAUD", "")
        app = CtovApp(
            shell,
            pace=self._pace,
            abilities=abilities,
            link=self._channel,
            baud=max(300, int(baud)) if baud.isdecimal() else None,
            reports=self._home.reports,
        )
        self._channel.busy = lambda: app.message_queue_size > MOST_WAITING_KEYS
        self._stop = app.stop
        try:
            await app.run_async()
        finally:
            shell.leave()
        self.failure = app.failure

    async def _plain(self, abilities: Abilities) -> None:
        stated = any(name.startswith("L") for name in self._channel.environment)
        lines = LineMode(self._channel, abilities.encoding if stated else "utf-8")
        self._stop = lines.stop
        with contextlib.ExitStack() as afterwards:
            afterwards.callback(self.session.listen(lines.table_changed))
            extras = [self._enrolment()]
            plain = Plain(lines.write, Keymap(), None, self.session, extras, lines.table_changed)
            afterwards.callback(plain.close_theater)
            await lines.run(plain, self._pace)

    def _theme(self, *wanted: str) -> Theme:
        for name in filter(None, wanted):
            with contextlib.suppress(FileError):
                return find_theme(self._home, name)
        return find_theme(self._home, DEFAULT_THEME)

    def _remember(self, chosen: Preferences) -> None:
        user = self.invitation.user
        self._table.access.change(user, theme=chosen.theme.name, bell=bool(chosen.bell))

    def _enrolment(self) -> Offer[None]:
        return Offer(
            "enrol", "Log in with a public key", form=self._ask_key, group="Screen", rule="seats"
        )

    def _ask_key(self, questions: Questions) -> Callable[[None], None]:
        hint = "Paste the one line of a .pub file, such as id_ed25519.pub."
        typed = questions.text("key", "Public key", limit=KEY_LENGTH, required=True, hint=hint)
        questions.note("The key takes the place of your code, which stops working.")
        key = ""
        if "PRIVATE" in typed:
            questions.problem("That is a private key: keep it to yourself. Paste the .pub file.")
        elif typed:
            try:
                parsed = asyncssh.import_public_key(typed)
                parsed.set_comment(None)
                key = parsed.export_public_key().decode().strip()
                questions.note(parsed.get_fingerprint())
            except (ValueError, IndexError):
                questions.problem('That is not a public key. One begins like "ssh-ed25519 AAAA".')
        return lambda _: self._enrol(key)

    def _enrol(self, key: str) -> None:
        access = self._table.access
        try:
            access.enrol(self.invitation.user, key)
        except FileError as error:
            raise Refusal(f"The key was not saved: {error.problems[0]}") from None
        self.invitation = access.find(self.invitation.user) or self.invitation
        self._table.announce(
            self.session.seat, Event("KeyEnrolled", ENROLLED, audience=(self.session.seat.id,))
        )
