"""The whole log. It follows the table, so a line that is taken back goes from here too."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ctov_tui.table.log import Line as Logged
from ctov_tui.table.session import AnySession
from ctov_tui.ui import narration
from ctov_tui.ui.pages.reader import TextPage
from ctov_tui.ui.text import Line

if TYPE_CHECKING:
    from ctov_tui.ui.shell import Shell


class LogPage(TextPage):
    def __init__(self, shell: "Shell", session: AnySession) -> None:
        super().__init__(shell, "Log", self._rows, from_end=True)
        self._session = session
        self._laid_out: tuple[Sequence[Logged], int, list[Line]] = ((), 0, [])

    def _rows(self, width: int) -> list[Line]:
        log = self._session.log()
        if self._laid_out[:2] != (log, width):
            self._laid_out = (log, width, narration.log((each.event for each in log), width))
        return self._laid_out[2]
