"""A login's settings: those kept for its seat, and those asked for with `ssh -o SetEnv=...`."""

import contextlib
from collections.abc import Mapping

from ctov_tui.kernel.problems import Problems
from ctov_tui.kernel.words import did_you_mean, slug
from ctov_tui.storage.files import FileError
from ctov_tui.storage.home import Home
from ctov_tui.ui.keymap import Keymap
from ctov_tui.ui.themes import DEFAULT_THEME, Theme, find_theme, theme_files
from ctov_tui.wire.pacing import SLOWEST_BAUD


class ClientSettings:
    """A value that cannot be used is ignored, with a warning that reveals no path on the host."""

    def __init__(
        self,
        home: Home,
        environment: Mapping[str, str],
        remembered_theme: str,
        keys: Mapping[str, str] | None = None,
    ) -> None:
        self.warnings: list[str] = []
        try:
            self.keymap = Keymap(keys)
        except Problems as error:
            self.keymap = Keymap()
            self.warnings.append(f"Your own keys are not in use. {error.problems[0]}")
        self.theme = self._theme(home, environment.get("CTOV_THEME", ""), remembered_theme)
        self.baud = self._baud(environment.get("CTOV_BAUD", ""))

    def _theme(self, home: Home, wanted: str, remembered: str) -> Theme:
        if wanted:
            with contextlib.suppress(FileError):
                return find_theme(home, wanted)
            names = theme_files(home)
            if slug(wanted) in names:
                why = "the host's file for it is damaged."
            else:
                why = f"there is no such theme. {did_you_mean(wanted, names)}"
            self.warnings.append(f'CTOV_THEME is "{wanted}", but {why}')
        with contextlib.suppress(FileError):
            return find_theme(home, remembered or DEFAULT_THEME)
        return find_theme(home, DEFAULT_THEME)

    def _baud(self, wanted: str) -> int | None:
        if wanted.isdecimal():
            return max(SLOWEST_BAUD, int(wanted))
        if wanted:
            self.warnings.append(f'CTOV_BAUD is "{wanted}", but must be a number, such as 9600.')
        return None
