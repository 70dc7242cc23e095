"""Screens for reading: a text that scrolls, and a page of things that can be edited."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from ctov_tui.kernel.pages import Section
from ctov_tui.kernel.prompts import Command
from ctov_tui.ui.pages.page import Hints, Page, Picture, step, titled
from ctov_tui.ui.text import BLANK, Ink, Line, line, prose, window

if TYPE_CHECKING:
    from ctov_tui.ui.shell import Shell


def _position(top: int, room: int, count: int) -> str:
    return "more below" if top + room < count else "end" if top else ""


class TextPage(Page):
    def __init__(
        self,
        shell: "Shell",
        title: str,
        lines: Callable[[int], Sequence[Line]],
        *,
        from_end: bool = False,
    ) -> None:
        super().__init__(shell)
        self._title = title
        self._lines = lines
        self._top = 10**9 if from_end else 0

    def hints(self) -> Hints:
        return [
            ("Up/Down/PgUp/PgDn", "Scroll"),
            *self.shell.keymap.hints("search"),
            *super().hints(),
        ]

    def press(self, key: str) -> bool:
        width, height = self.shell.size
        room = height - 3
        if key == "enter":
            self.shell.close(self)
        elif steps := step("pagedown" if key == " " else key, room - 1):
            last = max(0, len(self._lines(width)) - room)
            self._top = max(0, min(last, min(last, self._top) + steps))
        else:
            return False
        return True

    def draw(self, width: int, height: int) -> Picture:
        lines, room = self._lines(width), height - 2
        self._top = max(0, min(self._top, len(lines) - room))
        body = list(lines[self._top : self._top + room])
        return titled(self._title, width, height, body, _position(self._top, room, len(lines)))


class SectionsPage(Page):
    """The Hub, or the team. The cursor visits each item, and each place where one can be added."""

    def __init__(
        self,
        shell: "Shell",
        title: str,
        sections: Callable[[], Sequence[Section]],
        rule: str,
        empty: str,
    ) -> None:
        super().__init__(shell)
        self._title = title
        self._sections = sections
        self._rule = rule
        self._empty = empty
        self._at = 0
        self._top = 0
        self._follow = True

    @property
    def rule(self) -> str:
        return self._rule

    def _laid_out(self, width: int) -> tuple[list[Line], list[tuple[int, int, Command | None]]]:
        rows: list[Line] = []
        stops: list[tuple[int, int, Command | None]] = []

        def stop(first: int, heading: str, body: list[Line], command: Command | None) -> None:
            here = len(stops) == self._at
            head, *rest = prose(heading, width, Ink.SELECTED if here else Ink.TEXT, indent=3)
            rows.extend([line((" > ", Ink.MARKER)) + head[1:] if here else head, *rest, *body])
            stops.append((first, len(rows) - 1, command))

        for section in self._sections():
            first = len(rows)
            rows += prose(section.title, width, Ink.HEADING)
            for item in section.items:
                body = [line(f"     {row}") for row in item.drawing]
                body += [row for text in item.lines for row in prose(text, width, Ink.FAINT, 5)]
                if item.secrets:
                    body += prose(f"[secret] {' '.join(item.secrets)}", width, Ink.SECRET, 5)
                stop(first, item.heading, body, item.edit)
                first = len(rows)
            if section.add:
                stop(first, "(add one)", [], section.add)
        return rows or [BLANK, line(f" {self._empty}")], stops

    def hints(self) -> Hints:
        editable = any(item.edit for section in self._sections() for item in section.items)
        return [
            ("Up/Down/PgUp/PgDn", "Move"),
            *([("Enter", "Edit")] if editable else []),
            *super().hints(),
        ]

    def press(self, key: str) -> bool:
        width, height = self.shell.size
        room = height - 3
        rows, stops = self._laid_out(width)
        if not stops:
            return False
        self._at = min(self._at, len(stops) - 1)
        first, last, command = stops[self._at]
        steps = step(key, room - 1)
        if key == "enter" and command:
            self.shell.start(command)
        elif abs(steps) == 1 and not (first < self._top if steps < 0 else last >= self._top + room):
            self._at, self._follow = max(0, min(len(stops) - 1, self._at + steps)), True
        elif steps:
            # A page at a time, or a row at a time through an item taller than the screen.
            was, self._top = self._top, max(0, min(len(rows) - room, self._top + steps))
            seen = [
                n for n, (a, b, _) in enumerate(stops) if b >= self._top and a < self._top + room
            ]
            if abs(steps) > 1:
                self._at = seen[-1] if steps > 0 and (was == self._top or key == "end") else seen[0]
            self._follow = False
        else:
            return False
        return True

    def draw(self, width: int, height: int) -> Picture:
        rows, stops = self._laid_out(width)
        room = height - 2
        if stops and self._at >= len(stops):
            self._at = len(stops) - 1
            return self.draw(width, height)
        if stops and self._follow:
            self._top = window(len(rows), room, self._top, *stops[self._at][:2])
        self._top = max(0, min(self._top, len(rows) - room))
        body = rows[self._top : self._top + room]
        return titled(self._title, width, height, body, _position(self._top, room, len(rows)))
