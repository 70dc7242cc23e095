"""What the plain mode has yet to say about a table. Each game is imported when it is played."""

from collections.abc import Iterable
from itertools import count
from typing import TYPE_CHECKING, cast

from ctov_tui.kernel.pages import Section
from ctov_tui.kernel.seats import Role
from ctov_tui.storage.folders import THEATER
from ctov_tui.table.log import Line
from ctov_tui.table.session import AnySession
from ctov_tui.ui.wording import narration

if TYPE_CHECKING:
    from ctov_tui.games.theater.session import TheaterSession

RECAP_LINES = 8


class Telling:
    def __init__(self, session: AnySession) -> None:
        self._session = session
        self._viewer = session.viewer
        self._told: dict[bool, set[tuple[int, int]]] = {}
        """The lines told to everyone at the screen (True), and to one player."""
        self._status: list[str] = []

    def changes_hands(self) -> bool:
        """Whether a side's secrets are on the screen, and someone else is about to look."""
        was, self._viewer = self._viewer, self._session.viewer
        if was == self._viewer or self._session.game != THEATER:
            return False
        self._status = []
        if was.role is Role.SPECTATOR:
            self._told[False] = set(map(_place, self._session.log()))
        return was.role is not Role.SPECTATOR

    def news(self) -> list[str]:
        session = self._session
        log, public = session.log(), session.viewer.role is Role.SPECTATOR
        absence = [] if self._told else list(filter(None, [session.welcome]))
        told = self._told.get(public)
        # A line that is undone and then redone is told again.
        fresh = log[-RECAP_LINES:] if told is None else [n for n in log if _place(n) not in told]
        self._told[public] = set(map(_place, log))
        return [*absence, *(narration.wording(each.event) for each in fresh)]

    def standing(self) -> list[str]:
        """The facts that have changed, and any dice on the table."""
        seat_view, dice = self._session.seat_view(), []
        if self._session.game == THEATER:
            from ctov_tui.ui.plain import theater

            status = list(theater.standing(cast("TheaterSession", self._session)))
        else:
            from ctov_tui.ui.plain import wording

            status = list(wording.standing(seat_view))
            dice = [wording.dice(seat_view.view.rolled)] if seat_view.view.rolled else []
        known, self._status = self._status, status
        return [*(text for text in status if text not in known), *dice]


def _place(line: Line) -> tuple[int, int]:
    return line.serial, line.index


def page_lines(session: AnySession, command: str) -> list[str]:
    name = {"hub": "war", "team": "forces"}[command] if session.game == THEATER else command
    return section_lines(session.page(name))


def section_lines(sections: Iterable[Section]) -> list[str]:
    """Whatever opens a page of its own is numbered, from 1."""
    lines, numbers = [], count(1)
    for section in sections:
        lines.append(f"== {section.title}")
        for item in section.items:
            lines.append(f"{next(numbers)}. {item.heading}" if item.opens else item.heading)
            lines += [f"  {text}" for text in (*item.drawing, *item.lines)]
            lines += [f"  [secret] {text}" for text in item.secrets]
    return lines
