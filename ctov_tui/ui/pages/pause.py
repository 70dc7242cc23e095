"""The safety pause: it covers every screen, and says nothing of who asked."""

from itertools import takewhile

from ctov_tui.kernel.events import Event
from ctov_tui.kernel.prompts import Command
from ctov_tui.storage.folders import THEATER
from ctov_tui.ui import narration
from ctov_tui.ui.pages.page import Hints, Page, Picture, titled
from ctov_tui.ui.text import BLANK, Ink, Line, line, prose

PAUSE_TEXT = (
    "The game has stopped for everyone. Nobody is told who asked, and nobody owes a reason.",
    "Take a breath, or a break. The table can talk it over, skip the scene, take it back, or "
    "leave the topic out from here on.",
)
_WHILE_PAUSED = ("Talked", "Whispered", "BoundarySet")


class PausePage(Page):
    @property
    def rule(self) -> str:
        return "safety"

    def _choices(self) -> dict[str, tuple[str, str]]:
        session = self.shell.session
        assert session is not None
        choices = {"r": ("Resume the game", "")} if session.seat_view().may_resume else {}
        if session.game != THEATER:
            choices["a"] = ("Keep a topic out of the game, anonymously...", "boundary")
        if session.seat_view().attendance:
            choices[self.shell.keymap.keys["talk"]] = ("Talk or whisper...", "table-talk")
        return choices

    def hints(self) -> Hints:
        return self.shell.keymap.hints("rules", "quit")

    def press(self, key: str) -> bool:
        assert self.shell.session is not None
        if key == "r":
            self.shell.session.resume()
        elif choice := self._choices().get(key):
            self.shell.start(Command(choice[1]))
        else:
            return self.shell.command_of(key) not in ("rules", "quit")
        return True

    def draw(self, width: int, height: int) -> Picture:
        body: list[Line] = [row for text in PAUSE_TEXT for row in (BLANK, *prose(text, width))]
        choices = self._choices()
        body += [
            BLANK,
            *(line("   ", (key, Ink.KEY), f"  {label}") for key, (label, _) in choices.items()),
        ]
        if "r" not in choices:
            body += [BLANK, line(" The Commander resumes the game, once everyone is ready.")]
        room = height - 3 - len(body)
        said = narration.log(self._since_the_pause(), width)
        return titled(
            "SAFETY PAUSE", width, height, [*body, BLANK, *said[max(0, len(said) - room) :]]
        )

    def _since_the_pause(self) -> list[Event]:
        """The talk, and the topics ruled out. The scene itself stays covered."""
        assert self.shell.session is not None
        latest_first = (logged.event for logged in reversed(self.shell.session.log()))
        return list(takewhile(lambda event: event.kind in _WHILE_PAUSED, latest_first))[::-1]
