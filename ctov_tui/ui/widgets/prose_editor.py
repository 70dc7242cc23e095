"""Textual's `TextArea`, for a form. It is slow to import, so it has a file of its own."""

from typing import ClassVar

from textual import events
from textual.actions import SkipAction
from textual.binding import Binding, BindingType
from textual.message import Message
from textual.widgets import TextArea

from ctov_tui.ui.widgets.editors import MOST_CHARACTERS, one_line


class ProseEditor(TextArea):
    """Up from its first row and Down from its last are left to the form."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("alt+b,alt+left", "cursor_word_left"),
        Binding("alt+f,alt+right", "cursor_word_right"),
        Binding("alt+d", "delete_word_right"),
        Binding("ctrl+n", "new_paragraph"),
    ]

    class Rewrapped(Message):
        """It has a new width, and may need a new height."""

    def __init__(self, *, classes: str | None = None) -> None:
        super().__init__(highlight_cursor_line=False, classes=classes)
        self.cursor_blink = False
        self.match_cursor_bracket = False
        self.takes_paragraphs = False

    def load(self, text: str) -> None:
        self.load_text(text)
        self.move_cursor(self.document.end)

    @property
    def text_cursor(self) -> tuple[int, int]:
        x, y = self.cursor_screen_offset
        return x, y

    def on_paste(self, event: events.Paste) -> None:
        event.stop()
        lines = event.text[:MOST_CHARACTERS].splitlines() if self.takes_paragraphs else [event.text]
        event.text = "\n".join(map(one_line, lines))[: max(0, MOST_CHARACTERS - len(self.text))]

    def action_new_paragraph(self) -> None:
        if not self.takes_paragraphs:
            raise SkipAction
        self.insert("\n\n")

    def on_resize(self) -> None:
        self.call_later(self.post_message, self.Rewrapped())

    def action_cursor_up(self, select: bool = False) -> None:
        if not select and self.navigator.is_first_wrapped_line(self.cursor_location):
            raise SkipAction
        super().action_cursor_up(select)

    def action_cursor_down(self, select: bool = False) -> None:
        if not select and self.navigator.is_last_wrapped_line(self.cursor_location):
            raise SkipAction
        super().action_cursor_down(select)
