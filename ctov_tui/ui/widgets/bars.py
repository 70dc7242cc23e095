"""The top and bottom lines of a screen."""

from collections.abc import Sequence

from ctov_tui.ui.text import Hints, Ink, Line, Span, key_hints, line, prose
from ctov_tui.ui.widgets.panel import Panel

MOST_NOTICE_ROWS = 7


class TitleBar(Panel):
    def show(self, title: str, *rest: Span | str) -> None:
        self.show_lines([line((f" {title}", Ink.TITLE), *rest)])


class KeyBar(Panel):
    """The main keys or, until the next key is pressed, a notice."""

    def show(self, hints: Hints, width: int) -> None:
        sitting = self.ctov.sitting
        text = sitting.notice or sitting.welcome
        said = prose(text, width, Ink.NOTICE)[:MOST_NOTICE_ROWS] if text else []
        self.show_lines(said if sitting.notice else [*said, key_hints(hints, width)])


def step_row(names: Sequence[str], current: str) -> Line:
    """As in "Name > [MOS] > Gear"."""
    parts: list[Span | str] = []
    for name in names:
        parts += [" > ", (f"[{name}]", Ink.HEADING) if name == current else name]
    return line(*parts[1:])


def tab_row(names: Sequence[str], current: str) -> Line:
    """The current one is in brackets, and none moves when that changes."""
    return line(
        *((f" [{name}]", Ink.HEADING) if name == current else f"  {name} " for name in names)
    )
