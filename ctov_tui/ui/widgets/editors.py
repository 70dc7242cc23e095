"""Textual's `Input` and `OptionList`, set up for a slow link and for real terminals' keys."""

from typing import ClassVar

from rich.segment import Segment
from textual import events
from textual.binding import Binding, BindingType
from textual.strip import Strip
from textual.widgets import Input, OptionList

from ctov_tui.kernel.words import printable
from ctov_tui.ui.text import width_of

MOST_CHARACTERS = 20_000
"""More than any field takes, so that a form can say by how much a text is too long."""


def one_line(text: str) -> str:
    """Pasted text, safe to show in an editor."""
    return printable(" ".join(text[:MOST_CHARACTERS].splitlines()))


class LineEditor(Input):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("alt+b,alt+left", "cursor_left_word"),
        Binding("alt+f,alt+right", "cursor_right_word"),
        Binding("alt+backspace,ctrl+backspace", "delete_left_word"),
        Binding("alt+d,alt+delete", "delete_right_word"),
    ]

    def __init__(self, *, classes: str | None = None) -> None:
        super().__init__(select_on_focus=False, classes=classes)
        self.cursor_blink = False

    def load(self, text: str) -> None:
        self.value = text
        self.cursor_position = len(text)

    @property
    def text_cursor(self) -> tuple[int, int]:
        x, y = self.content_region.offset
        return x + width_of(self.value[: self.cursor_position]) - self.scroll_offset.x, y

    def on_paste(self, event: events.Paste) -> None:
        event.text = one_line(event.text)[: max(0, MOST_CHARACTERS - len(self.value))]


class MarkedList(OptionList, can_focus=False):
    """A list of one-line options that marks the highlighted one with ">", not by color alone."""

    def render_line(self, y: int) -> Strip:
        strip = super().render_line(y)
        if self.scroll_offset.y + y != self.highlighted:
            return strip
        marker = Strip([Segment(" >", next(iter(strip)).style)], 2)
        return Strip.join([marker, strip.crop(2)])
