"""One user's time at the table over SSH, with the settings that are kept for their seat."""

from dataclasses import replace

from ctov_tui.games.either import join
from ctov_tui.kernel.refusal import Refusal
from ctov_tui.ssh.channel import Channel
from ctov_tui.ssh.client_settings import ClientSettings
from ctov_tui.ssh.enrolment import enrolment_offer
from ctov_tui.ssh.front_end import FrontEnd
from ctov_tui.storage.access import Invitation
from ctov_tui.storage.files import FileError
from ctov_tui.storage.home import Home
from ctov_tui.table.table import AnyTable
from ctov_tui.ui.preferences import Preferences
from ctov_tui.ui.sitting import Drafts
from ctov_tui.wire.abilities import LOCALE_VARIABLES, Abilities, detect

ENROLLED = "Your key is enrolled. Use it from your next login on."


class Login(FrontEnd):
    def __init__(
        self, home: Home, table: AnyTable, invitation: Invitation, channel: Channel, drafts: Drafts
    ) -> None:
        super().__init__(channel, join(table, invitation), drafts)
        self.invitation = invitation
        self._home = home
        self._table = table
        self._environment, self._compressed = channel.environment, channel.compressed

    async def run(self) -> None:
        invitation, home = self.invitation, self._home
        settings = ClientSettings(home, self._environment, invitation.theme, invitation.keys)
        preferences = Preferences(home, settings.theme, settings.keymap, invitation.bell)
        preferences.remember = self._remember
        extras = [enrolment_offer(self._enrol)]
        await self.show(self._abilities(), preferences, settings.baud, extras, settings.warnings)

    def _abilities(self) -> Abilities:
        abilities = detect(self._environment)
        if self._channel.has_terminal and abilities.full_screen:
            return replace(abilities, compressed=self._compressed)
        stated = any(name in self._environment for name in LOCALE_VARIABLES)
        encoding = abilities.encoding if stated else "utf-8"
        return replace(abilities, full_screen=False, encoding=encoding)

    def _remember(self, chosen: Preferences) -> None:
        self._table.access.set_preferences(
            self.invitation.user,
            theme=chosen.theme.name,
            bell=bool(chosen.bell),
            keys=chosen.keymap.changed(),
        )

    def _enrol(self, key: str) -> None:
        try:
            self.invitation = self._table.access.enrol(self.invitation, key)
        except FileError as error:
            raise Refusal(f"The key was not saved: {error.problems[0]}") from None
        self.notify(ENROLLED)
