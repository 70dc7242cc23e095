"""The end of the log, under a line that says who is at the table."""

from collections.abc import Sequence

from ctov_tui.ui.reading import Row
from ctov_tui.ui.text import BLANK, Ink, rule
from ctov_tui.ui.widgets.panel import Panel


class LogPanel(Panel):
    def show(self, rows: Sequence[Row], width: int, room: int, title: str, note: str) -> None:
        """`rows` fill the foot of `room` rows."""
        gap = [BLANK] * (room - len(rows))
        self.show_lines([rule(width, title, note, Ink.TEXT), *gap, *(row.text for row in rows)])
