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
        quit_key = "Ctrl+C" if self._covers_a_text_field else self.keymap.shown("quit")
        text = (
            f"This window is {width}x{height}. Make it {LEAST_SIZE.width}x{LEAST_SIZE.height} "
            f"or more, or press {quit_key} and {plain}."
        )
        paused = ["SAFETY PAUSE: the game has stopped."] if self.sitting.paused else []
        self._advice.show_lines(prose("\n".join([*paused, text]), max(8, width)))

    @property
    def _covers_a_text_field(self) -> bool:
        """Someone in the middle of a sentence must not quit by typing a letter."""
        return self.navigator.screens[-2].text_cursor is not None

    def action_command(self, id: str) -> None:
        if id == "quit" and not self._covers_a_text_field:
            self.ctov.stop()
        elif id == "pause":
            super().action_command(id)

    def action_back(self) -> None:
        """Only a larger window closes it."""
