"""The start screen."""

from typing import TYPE_CHECKING

from ctov_tui import __version__
from ctov_tui.kernel.prompts import Prompt
from ctov_tui.ui.lobby import ABOUT, TITLE, Lobby
from ctov_tui.ui.pages.asking import AskingPage
from ctov_tui.ui.pages.page import Hints, Picture
from ctov_tui.ui.text import BLANK, Ink, Line, line, prose

if TYPE_CHECKING:
    from ctov_tui.ui.shell import Shell

HEAD_ROWS = 6


class StartPage(AskingPage):
    def __init__(self, shell: "Shell", lobby: Lobby) -> None:
        super().__init__(shell, lobby, lambda prompt: None)
        self.lobby = lobby

    @property
    def rule(self) -> str:
        return "start"

    def prompts(self) -> tuple[Prompt, ...]:
        return (self.lobby.prompt(),)

    def hints(self) -> Hints:
        keys = self.shell.keymap.hints("commands", "search", "rules", "quit")
        return [("Up/Down", "Move"), ("Enter", "Choose"), *keys]

    def press(self, key: str) -> bool:
        return self.answer(self.lobby.prompt(), key)

    def room_for_band(self, width: int, height: int) -> int:
        return height - HEAD_ROWS

    def over_band(self, width: int, height: int, band: Picture) -> Picture:
        head: list[Line] = [
            BLANK,
            line((f" {TITLE}", Ink.TITLE), (f"  ctov {__version__}", Ink.FAINT)),
            BLANK,
        ]
        head += [*(row for text in ABOUT for row in prose(text, width)), BLANK]
        lines = [*head, *band.lines, *[BLANK] * (height - len(head) - len(band.lines))]
        return Picture(lines, band.cursor and (band.cursor[0], band.cursor[1] + len(head)))

    def draw(self, width: int, height: int) -> Picture:
        band = self.options.draw(self.lobby.prompt(), width, height - HEAD_ROWS, [])
        return self.over_band(width, height, Picture(band))
