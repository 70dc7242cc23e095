"""The safety pause: it covers every screen, and says nothing of who asked."""

from itertools import takewhile
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from ctov_tui.kernel.events import Event
from ctov_tui.kernel.prompts import Command
from ctov_tui.storage.folders import THEATER
from ctov_tui.table.session import AnySession
from ctov_tui.ui.screens.base import CtovScreen
from ctov_tui.ui.text import BLANK, Hints, Ink, Line, line, prose
from ctov_tui.ui.widgets.bars import TitleBar
from ctov_tui.ui.widgets.panel import Panel
from ctov_tui.ui.wording import narration
from ctov_tui.ui.wording.reference import PAUSE_TEXT

_WHILE_PAUSED = (*narration.TALK_KINDS, "BoundarySet")


class PauseScreen(CtovScreen):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("r", "resume"), Binding("a", "keep_out")]

    def __init__(self, session: AnySession) -> None:
        super().__init__()
        self._session = session
        self._title_bar, self._body = TitleBar(), Panel()

    def compose(self) -> ComposeResult:
        yield from (self._title_bar, self._body, self.key_bar)

    @property
    def rule(self) -> str:
        return "safety"

    def takes_typing(self, character: str) -> bool:
        return character == "a" or super().takes_typing(character)

    def hints(self) -> Hints:
        return self.keymap.hints("rules", "quit")

    def action_resume(self) -> None:
        self._session.resume()

    def action_keep_out(self) -> None:
        self.navigator.start(Command("boundary"))

    def action_command(self, id: str) -> None:
        if id in ("rules", "quit", "talk"):
            super().action_command(id)

    def action_back(self) -> None:
        """Only resuming the game closes it."""

    def _choices(self) -> dict[str, str]:
        seat_view = self._session.seat_view()
        choices = {"r": "Resume the game"} if seat_view.may_resume else {}
        if self._session.game != THEATER:
            choices["a"] = "Keep a topic out of the game, anonymously..."
        if seat_view.attendance:
            choices[self.keymap.shown("talk")] = "Talk or whisper..."
        return choices

    def show_body(self, width: int, height: int) -> None:
        self._title_bar.show("SAFETY PAUSE")
        choices = self._choices()
        body: list[Line] = [row for text in PAUSE_TEXT for row in (BLANK, *prose(text, width))]
        body += [BLANK, *(line("   ", (key, Ink.KEY), f"  {say}") for key, say in choices.items())]
        if "r" not in choices:
            body += [BLANK, line(" The Commander resumes the game, once everyone is ready.")]
        room = max(0, height - 2 - len(body) - self.covered_rows)
        said = narration.log(self._since_the_pause(), width)
        self._body.show_lines([*body, BLANK, *said[max(0, len(said) - room) :]])

    def _since_the_pause(self) -> list[Event]:
        """The talk, and the topics ruled out. The scene itself stays covered."""
        latest_first = (logged.event for logged in reversed(self._session.log()))
        return list(takewhile(lambda event: event.kind in _WHILE_PAUSED, latest_first))[::-1]
