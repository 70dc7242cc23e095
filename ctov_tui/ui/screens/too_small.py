"""What covers the other screens while the window is too small for them."""

from textual.app import ComposeResult
from textual.geometry import Size

from ctov_tui.ui.screens.base import CtovScreen
from ctov_tui.ui.text import prose
from ctov_tui.ui.widgets.panel import Panel

LEAST_SIZE = Size(80, 24)


def is_too_small(size: Size) -> bool:
    return size.width < LEAST_SIZE.width or size.height < LEAST_SIZE.height


class TooSmallScreen(CtovScreen):
    def __init__(self) -> None:
        super().__init__()
        self._advice = Panel()

    def compose(self) -> ComposeResult:
        yield self._advice

    def show(self) -> None:
        width, height = self.app.size
        plain = "run ctov --plain" if self.sitting.lobby else "log in with ssh -T"
        text = (
            f"This window is {width}x{height}. Make it {LEAST_SIZE.width}x{LEAST_SIZE.height} "
            f"or more, or press {self.keymap.shown('quit')} and {plain}."
        )
        self._advice.show_lines(prose(text, max(8, width)))

    def action_command(self, id: str) -> None:
        if id == "quit":
            self.ctov.stop()
        elif id == "pause":
            super().action_command(id)

    def action_back(self) -> None:
        """Only a larger window closes it."""
