"""The start screen."""

from textual.app import ComposeResult

from ctov_tui import __version__
from ctov_tui.kernel.prompts import Prompt
from ctov_tui.ui.lobby import ABOUT, TITLE, Lobby
from ctov_tui.ui.questions import OptionCursor
from ctov_tui.ui.screens.asking import AskingScreen
from ctov_tui.ui.text import BLANK, Hints, Ink, line, prose
from ctov_tui.ui.widgets.panel import Panel
from ctov_tui.ui.widgets.prompt import question_rows


class StartScreen(AskingScreen):
    def __init__(self, lobby: Lobby) -> None:
        super().__init__(lobby, OptionCursor(lambda prompt: None))
        self._lobby = lobby
        self._about, self._choices = Panel(), Panel()

    def compose(self) -> ComposeResult:
        yield from (self._about, self._choices, self.key_bar)

    @property
    def rule(self) -> str:
        return "start"

    def prompts(self) -> tuple[Prompt, ...]:
        return (self._lobby.prompt(),)

    def hints(self) -> Hints:
        keys = self.keymap.hints("commands", "search", "rules", "quit")
        return [("Up/Down", "Move"), ("Enter", "Choose"), *keys]

    def show_body(self, width: int, height: int) -> None:
        title = line((f" {TITLE}", Ink.TITLE), (f"  ctov {__version__}", Ink.FAINT))
        about = [BLANK, title, BLANK, *(row for text in ABOUT for row in prose(text, width)), BLANK]
        self._about.show_lines(about)
        choices = question_rows(self._lobby.prompt(), self.cursor, width, height - len(about))
        self._choices.show_lines([] if self.covered_rows else choices)
