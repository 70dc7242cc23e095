"""Screens for reading a text that scrolls: a reply, a rule, the log or a job's progress."""

from collections.abc import Callable, Iterable, Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from ctov_tui.content.reference import topics
from ctov_tui.kernel.desk import Job
from ctov_tui.table.log import Line as Logged
from ctov_tui.table.session import AnySession
from ctov_tui.ui.screens.base import FAR, CtovScreen
from ctov_tui.ui.text import BLANK, Hints, Ink, Line, filled, prose, rule
from ctov_tui.ui.widgets.bars import TitleBar
from ctov_tui.ui.widgets.listing import position_note
from ctov_tui.ui.widgets.panel import Panel
from ctov_tui.ui.wording import narration
from ctov_tui.ui.wording.reference import paragraphs

LONGEST_MEASURE = 100
"""Longer lines of prose are hard to read, however wide the window."""


class TextScreen(CtovScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "scroll_rows(-1)"),
        Binding("down", "scroll_rows(1)"),
        Binding("home", f"scroll_rows(-{FAR})"),
        Binding("end", f"scroll_rows({FAR})"),
        Binding("pageup", "scroll_pages(-1)"),
        Binding("pagedown,space", "scroll_pages(1)"),
        Binding("enter", "done"),
    ]
    is_for_reading = True

    def __init__(self, title: str, rows: Callable[[int], Sequence[Line]], top: int = 0) -> None:
        """`rows` lays the text out for a width."""
        super().__init__()
        self._heading, self._rows, self._top, self._room = title, rows, top, 1
        self._title_bar, self._body = TitleBar(), Panel()

    @staticmethod
    def of(title: str, texts: Iterable[str]) -> "TextScreen":
        spaced = ("", *texts)
        return TextScreen(title, lambda width: [r for text in spaced for r in prose(text, width)])

    def compose(self) -> ComposeResult:
        yield from (self._title_bar, self._body, self.key_bar)

    def hints(self) -> Hints:
        return [("Up/Down/PgUp/PgDn", "Scroll"), *self.keymap.hints("search"), *super().hints()]

    def action_scroll_rows(self, rows: int) -> None:
        self._top += rows

    def action_scroll_pages(self, pages: int) -> None:
        self._top += pages * (self._room - 1)

    def action_done(self) -> None:
        self.action_back()

    def show_body(self, width: int, height: int) -> None:
        rows, room = self._rows(min(width, LONGEST_MEASURE)), height - 2
        self._room, self._top = room, max(0, min(self._top, len(rows) - room))
        foot = rule(width, note=position_note(self._top, room, len(rows)))
        self._title_bar.show(self._heading)
        self._body.show_lines([*filled(rows[self._top : self._top + room], room), foot])


class TopicScreen(TextScreen):
    def __init__(self, id: str) -> None:
        self._topic = topic = topics()[id]
        super().__init__(f"{topic.group}: {topic.title}", self._laid_out)

    def _laid_out(self, width: int) -> list[Line]:
        rows: list[Line] = []
        for text in paragraphs(self._topic, self.keymap):
            listed = text.startswith("- ")
            rows += prose(text, width, hang=2) if listed else [BLANK, *prose(text, width)]
        for text in self._topic.rulings:
            rows += [BLANK, *prose(text, width, Ink.FAINT)]
        return rows


class LogScreen(TextScreen):
    """It follows the table, so a line that is taken back goes from here too."""

    def __init__(self, session: AnySession) -> None:
        super().__init__("Log", self._laid_out, top=FAR)
        self._session = session
        self._known: tuple[Sequence[Logged], int, list[Line]] = ((), 0, [])

    def hints(self) -> Hints:
        return [*self.keymap.hints("find"), *super().hints()]

    def _laid_out(self, width: int) -> list[Line]:
        log = self._session.log()
        if self._known[:2] != (log, width):
            self._known = (log, width, narration.log((each.event for each in log), width))
        return self._known[2]


class JobScreen(TextScreen):
    """Work in the background: its progress, and then its result."""

    def __init__(self, title: str, job: Job, rule: str) -> None:
        super().__init__(title, self._laid_out)
        self.job, self._rule = job, rule

    def on_mount(self) -> None:
        self.job.on_progress = self.sitting.on_change
        self.show()

    def on_unmount(self) -> None:
        self.job.cancel()

    def _laid_out(self, width: int) -> list[Line]:
        return [row for text in self.job.lines() for row in prose(text, width, hang=2)]

    @property
    def rule(self) -> str:
        return self._rule

    def hints(self) -> Hints:
        return super().hints() if self.job.done else [("Esc", "Cancel"), *self.standard_hints()]

    def action_done(self) -> None:
        if self.job.done:
            self.action_back()
