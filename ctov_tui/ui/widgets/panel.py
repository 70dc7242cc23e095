"""The base of our own widgets, which are drawn a line at a time."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, cast

from rich.segment import Segment
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from ctov_tui.ui.text import BLANK, RULE, Ink, Line, fit, line_width
from ctov_tui.ui.themes import Theme

if TYPE_CHECKING:
    from ctov_tui.ui.app import CtovApp


class Panel(Widget):
    """As tall as its lines, unless the stylesheet says otherwise. It has no border or padding."""

    def __init__(self, *, id: str | None = None) -> None:
        super().__init__(id=id)
        self.lines: Sequence[Line] = ()
        self._strips: dict[Line, Strip] = {}
        self._look: tuple[Theme, int] | None = None

    @property
    def ctov(self) -> "CtovApp":
        return cast("CtovApp", self.app)

    def show_lines(self, lines: Sequence[Line]) -> None:
        if lines == self.lines:
            return
        resized, self.lines = len(lines) != len(self.lines), lines
        self._strips = {row: self._strips[row] for row in lines if row in self._strips}
        if resized or not self.is_mounted:
            self.refresh(layout=True)
        else:
            self.ctov.redraw(self)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self.lines)

    def render_lines(self, crop: Region) -> list[Strip]:
        """Skips Textual's cache of styled lines, since there is no border or padding to add."""
        theme, width = self.ctov.inks, self.outer_size.width
        if self._look != (theme, width):
            self._look, self._strips = (theme, width), {}
        strips = list(map(self.render_line, crop.line_range))
        return strips if crop.width == width else [each.crop(crop.x, crop.right) for each in strips]

    def render_line(self, y: int) -> Strip:
        row = self.lines[y] if y < len(self.lines) else BLANK
        if row not in self._strips:
            self._strips[row] = strip_of(row, self.ctov.inks, self.outer_size.width)
        return self._strips[row]


def strip_of(row: Line, theme: Theme, width: int) -> Strip:
    row = fit(row, width)
    segments = [
        Segment(text.replace(RULE, theme.rule) if ink is Ink.RULE else text, theme.styles[ink])
        for text, ink in row
    ]
    if spare := width - line_width(row):
        segments.append(Segment(" " * spare, theme.styles[Ink.TEXT]))
    return Strip(segments, width)
