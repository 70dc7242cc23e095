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
    ]

    class Rewrapped(Message):
        """It has a new width, and may need a new height."""

    def __init__(self, *, classes: str | None = None) -> None:
        super().__init__(highlight_cursor_line=False, classes=classes)
        self.cursor_blink = False
        self.match_cursor_bracket = False

    def load(self, text: str) -> None:
        self.load_text(text)
        self.move_cursor(self.document.end)

    @property
    def text_cursor(self) -> tuple[int, int]:
        x, y = self.cursor_screen_offset
        return x, y

    def on_paste(self, event: events.Paste) -> None:
        event.stop()
        event.text = one_line(event.text)[: max(0, MOST_CHARACTERS - len(self.text))]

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
