"""The Textual App. It only wires a `Shell` to a terminal."""

import asyncio
from collections.abc import Callable
from typing import Any

from rich.segment import Segment
from textual import events
from textual.app import ComposeResult
from textual.strip import Strip
from textual.widget import Widget

from ctov_tui.ui.shell import Shell
from ctov_tui.ui.text import PASTE_STALLED, RULE, Ink, Line, line_width
from ctov_tui.ui.themes import Theme
from ctov_tui.wire.app import LeanApp


class Canvas(Widget):
    """The whole screen, a line at a time. Rows that have not changed keep their strips."""

    DEFAULT_CSS = "Canvas { width: 100%; height: 100%; }"

    def __init__(self) -> None:
        super().__init__()
        self._rows: list[Strip] = []
        self._strips: dict[Line, Strip] = {}
        self._look: tuple[Theme, int] | None = None

    def show(self, lines: list[Line], theme: Theme, width: int) -> None:
        known = self._strips if self._look == (theme, width) else {}
        self._strips = {row: known.get(row) or _strip(row, theme, width) for row in lines}
        self._look, rows = (theme, width), [self._strips[row] for row in lines]
        if len(rows) != len(self._rows) or any(
            a is not b for a, b in zip(rows, self._rows, strict=True)
        ):
            self._rows = rows
            self.refresh()

    def render_line(self, y: int) -> Strip:
        return self._rows[y] if y < len(self._rows) else Strip.blank(self.size.width)


def _strip(row: Line, theme: Theme, width: int) -> Strip:
    segments = [
        Segment(text.replace(RULE, theme.rule) if ink is Ink.RULE else text, theme.styles[ink])
        for text, ink in row
    ]
    segments.append(Segment(" " * (width - line_width(row)), theme.styles[Ink.TEXT]))
    return Strip(segments, width)


class CtovApp(LeanApp):
    TITLE = "The Cost of Victory"

    def __init__(self, shell: Shell, pace: Callable[[], float] | None = None, **wire: Any) -> None:
        """`pace` says how long to wait after a key, so that one seat cannot crowd out the rest."""
        super().__init__(**wire)
        self.shell = shell
        self.canvas = Canvas()
        self._pace = pace
        self._stale = False
        shell.on_change = self._table_changed

    def compose(self) -> ComposeResult:
        yield self.canvas

    def on_resize(self, event: events.Resize) -> None:
        self.shell.size = (event.size.width, event.size.height)
        self._draw()

    async def on_key(self, event: events.Key) -> None:
        event.stop()
        if event.key == "ctrl+l":
            self.repaint()
        elif event.key == "ctrl+z":
            self.suspend_to_shell()
        else:
            self.shell.press(
                event.character if event.is_printable and event.character else event.key
            )
            self._after_input()
        if self._pace:
            await asyncio.sleep(self._pace())

    def stop(self) -> None:
        """End, whether or not it has begun, showing nothing more."""
        self.shell.finished = True
        self.exit()

    def on_paste(self, event: events.Paste) -> None:
        event.stop()
        self.shell.paste(event.text)
        self._after_input()

    def on_paste_waiting(self) -> None:
        self.shell.notify(PASTE_STALLED)
        self._draw()

    def _after_input(self) -> None:
        if self.shell.finished:
            self.exit()
        else:
            self._draw()

    def _table_changed(self) -> None:
        """Another seat acted. Drawing waits for this App's own turn, where a fault is its own."""
        if not self._stale:
            self._stale = True
            self.call_later(self._draw)

    def _draw(self) -> None:
        self._stale = False
        if self.shell.finished:
            return
        picture = self.shell.draw()
        if self.shell.bell_due:
            self.shell.bell_due = False
            self.bell()
        if picture.cursor != self.text_cursor:
            self.text_cursor = picture.cursor
            self.canvas.refresh()
        self.canvas.show(picture.lines, self.shell.preferences.theme, self.shell.size[0])
        self.paint_now()
