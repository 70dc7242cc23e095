"""How far a seat has read in the log, so that no story scrolls off the screen unread."""

from collections.abc import Sequence
from typing import NamedTuple

from ctov_tui.kernel.events import Event
from ctov_tui.table.log import Line as Logged
from ctov_tui.table.session import AnySession
from ctov_tui.ui.text import Ink, Line, line
from ctov_tui.ui.wording import narration

STORY_KINDS = ("Narrated", "Spoke", "SoldierIntroduced", "DowntimeSpent", "Tip")
MOST_NEWS_ROWS = 99
"""News is counted only this far back."""
_WHILE_AWAY = line((" -- While you were away --", Ink.HEADING))

Place = tuple[int, int, int]
"""A row of the log: its entry's serial, its event's index, and its place in the wrapped text."""
_WHOLE_ENTRY = 10**9


class Row(NamedTuple):
    place: Place
    text: Line
    event: Event


class Reading:
    def __init__(self, session: AnySession) -> None:
        self.back = 0
        """How many rows the user has scrolled back from the end."""
        self.page: list[Row] = []
        """Unread story that is on show in place of the question. Empty if there is none."""
        self._session = session
        self._width = 0
        self._seen = self._end_on_show = self._end()
        self._last_acted = session.missed.start - 1 if session.missed else self._seen[0]

    def _end(self) -> Place:
        log = self._session.log()
        return (log[-1].serial if log else 0, _WHOLE_ENTRY, 0)

    def acting(self) -> None:
        """This seat is about to act, so the lines that follow are news to it."""
        self._last_acted, self.back = self._end()[0], 0

    def turn_page(self) -> None:
        self._seen, self.page = self.page[-1].place, []

    def keep_up(self) -> None:
        """For a seat with nothing to answer, which may press no key: new lines turn the page."""
        if self._end() != self._end_on_show:
            self._last_acted = self._end_on_show[0]
            if self.page:
                self.turn_page()

    def skip(self) -> None:
        self._seen = self._end_on_show = self._end()
        self.page = []

    def is_news(self, serial: int) -> bool:
        return serial > self._last_acted

    def tail(self, width: int, least: int) -> list[Row]:
        """The end of the log: at least `least` rows, and all that is news or unread."""
        if width != self._width and self._seen[1] != _WHOLE_ENTRY:
            # The text wraps differently now, so a half-read paragraph starts again.
            self._seen = (self._seen[0], self._seen[1], -1)
        self._width = width
        log = self._session.log()
        first_missed = _first_of(log, self._session.missed)
        rows: list[Row] = []
        for logged in reversed(log):
            is_old = not self.is_news(logged.serial) or len(rows) >= least + MOST_NEWS_ROWS
            if is_old and len(rows) >= least and _last_place(logged) <= self._seen:
                break
            texts = narration.rows_of(logged.event, width)
            if logged is first_missed:
                texts = (_WHILE_AWAY, *texts)
            numbered = reversed(list(enumerate(texts)))
            rows += [Row((logged.serial, logged.index, n), t, logged.event) for n, t in numbered]
        return rows[::-1]

    def would_lose_story(self, rows: Sequence[Row], room: int) -> bool:
        hidden = rows[: max(0, len(rows) - room)]
        return any(row.place > self._seen and row.event.kind in STORY_KINDS for row in hidden)

    def open_page(self, rows: Sequence[Row], room: int) -> int:
        """Put the first unread rows on show. Returns how many more there are."""
        self._end_on_show = self._end()
        unread = [row for row in rows if row.place > self._seen]
        self.page = unread[:room] if len(unread) > room else list(rows[-room:])
        return max(0, len(unread) - room)


def _last_place(logged: Logged) -> Place:
    return (logged.serial, logged.index, _WHOLE_ENTRY)


def _first_of(log: Sequence[Logged], serials: range) -> Logged | None:
    return next((each for each in log if each.serial in serials), None) if serials else None
