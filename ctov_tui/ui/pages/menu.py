"""A list to choose from, narrowed by typing."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from attrs import frozen

from ctov_tui.ui.pages import editor
from ctov_tui.ui.pages.band import BandPage
from ctov_tui.ui.pages.page import Hints, Picture, step
from ctov_tui.ui.text import BLANK, Ink, line, pad, rule, width_of, window

if TYPE_CHECKING:
    from ctov_tui.ui.shell import Shell

MOST_ROWS = 12
QUERY_LENGTH = 32
MARGINS = 9
_FIND = " Find: "


@frozen
class Entry:
    label: str
    run: Callable[[], None]
    detail: str = ""
    key: str = ""
    group: str = ""


class MenuPage(BandPage):
    def __init__(
        self,
        shell: "Shell",
        title: str,
        find: Callable[[str], list[Entry]],
        at: int = 0,
        *,
        stays: bool = False,
    ) -> None:
        super().__init__(shell)
        self._title = title
        self._find = find
        self._stays = stays
        self._query = ""
        self._entries = find("")
        self._rows = min(MOST_ROWS, len(self._entries))
        self._at = at
        self._top = 0

    @classmethod
    def of(
        cls, shell: "Shell", title: str, entries: Callable[[], list[Entry]], at: int = 0
    ) -> "MenuPage":
        def find(query: str) -> list[Entry]:
            words = query.casefold().split()
            found = [
                each
                for each in entries()
                if all(
                    word in f"{each.label} {each.detail} {each.group}".casefold() for word in words
                )
            ]
            marks = [f" {word}" for word in words]
            return sorted(
                found, key=lambda each: -sum(m in f" {each.label}".casefold() for m in marks)
            )

        return cls(shell, title, find, at)

    def hints(self) -> Hints:
        return [("Type", "to find"), ("Up/Down", "Move"), ("Enter", "Choose"), *super().hints()]

    def press(self, key: str) -> bool:
        if steps := step(key, MOST_ROWS):
            self._at = max(0, min(len(self._entries) - 1, self._at + steps))
        elif key == "enter" and self._entries:
            if not self._stays:
                self.shell.close(self)
            self._entries[self._at].run()
        elif self.shell.keymap.commands.get(key) in ("rules", "pause") and not key.isalnum():
            return False
        elif result := editor.edited(self._query, len(self._query), key):
            self._search(result[0])
        else:
            return False
        return True

    def paste(self, text: str) -> None:
        self._search(self._query + " ".join(text.split()))

    def _search(self, query: str) -> None:
        if query != self._query:
            self._query, self._at = query[:QUERY_LENGTH], 0
            self._entries = self._find(self._query)

    def draw(self, width: int, height: int) -> Picture:
        entries = self._entries
        room = self.room(width, height, 2 + self._rows, least=7) - 2
        self._top = window(len(entries), room, self._top, self._at, self._at)
        column = max((width_of(each.label) for each in entries if each.detail), default=0)
        rows = [] if entries else [line("   Nothing matches.")]
        for number, entry in enumerate(entries[self._top : self._top + room], self._top):
            here = number == self._at
            # Details line up, but for one that would be cut short there.
            beside = min(column, width - MARGINS - width_of(entry.detail)) * bool(entry.detail)
            room_for_label = min(max(beside, width_of(entry.label)), width - MARGINS + 2)
            label = (pad(entry.label, room_for_label), Ink.SELECTED if here else Ink.TEXT)
            detail = (entry.detail, Ink.FAINT)
            marker = (" >", Ink.MARKER) if here else "  "
            rows.append(
                line(
                    marker,
                    " ",
                    (pad(entry.key, 3), Ink.KEY),
                    label,
                    "  " if entry.detail else "",
                    detail,
                )
            )
        rows += [BLANK] * (min(room, self._rows) - len(rows))
        more = "more below" if self._top + room < len(entries) else ""
        find = line(_FIND, (self._query, Ink.VALUE))
        cursor = (sum(width_of(text) for text, _ in find), 1)
        band = Picture([rule(width, self._title, more), find, *rows], cursor)
        return self.placed(width, height, band)
