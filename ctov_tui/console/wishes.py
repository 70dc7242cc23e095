"""How the console's user wants the game shown, from their flags, environment and config."""

from attrs import frozen

from ctov_tui.storage.home import Home
from ctov_tui.ui.config import load_config, remember_theme
from ctov_tui.ui.preferences import Preferences
from ctov_tui.ui.themes import find_theme
from ctov_tui.wire.abilities import Abilities, detect


@frozen
class Wishes:
    environment: dict[str, str]
    plain: bool
    ascii: bool
    theme: str | None
    baud: int | None

    @property
    def abilities(self) -> Abilities:
        return detect(self.environment, ascii_only=self.ascii)

    def preferences(self, home: Home) -> Preferences:
        """Raises `FileError`."""
        config = load_config(home.config)
        theme = find_theme(home, config.theme if self.theme is None else self.theme)
        preferences = Preferences(home, theme, config.keymap)
        preferences.remember = lambda chosen: remember_theme(home.config, chosen.theme.name)
        return preferences
