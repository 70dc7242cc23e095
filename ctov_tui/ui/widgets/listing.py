"""A long page with a cursor that visits each thing on it, such as the Hub or the team's sheets."""

from collections.abc import Iterable, Sequence

from attrs import Factory, define, frozen

from ctov_tui.kernel.pages import PageItem, Section
from ctov_tui.kernel.prompts import Command
from ctov_tui.ui.text import BLANK, Ink, Line, filled, line, prose, rule, window
from ctov_tui.ui.widgets.panel import Panel
from ctov_tui.ui.widgets.prompt import marker

ADD_ONE = "(add one)"


@frozen
class Stop:
    """A place that the cursor visits."""

    id: str
    first: int
    last: int
    command: Command | None
    opens: str = ""
    """The name of a page."""


@define
class Listing:
    width: int
    rows: list[Line] = Factory(list)
    stops: list[Stop] = Factory(list)

    def add_stop(
        self, id: str, rows: Sequence[Line], command: Command | None, opens: str = ""
    ) -> None:
        """The first row must begin with a span of three spaces, where the marker goes."""
        self.stops.append(Stop(id, len(self.rows), len(self.rows) + len(rows) - 1, command, opens))
        self.rows += rows

    def add_heading(self, title: str) -> None:
        self.rows += [*([BLANK] if self.rows else []), *prose(title, self.width, Ink.HEADING)]

    def add_sections(self, sections: Iterable[Section]) -> "Listing":
        for section in sections:
            self.add_heading(section.title)
            for number, item in enumerate(section.items):
                self.add_stop(
                    f"{section.id}/{item.id or number}", self._rows_of(item), item.edit, item.opens
                )
            self.add_adder(section)
        return self

    def add_adder(self, section: Section) -> None:
        if section.add:
            self.add_stop(f"{section.id}/", [line("   ", ADD_ONE)], section.add)

    def _rows_of(self, item: PageItem) -> list[Line]:
        rows = prose(item.heading, self.width, indent=3)
        rows += [line(f"     {row}") for row in item.drawing]
        rows += [row for text in item.lines for row in prose(text, self.width, Ink.FAINT, 5)]
        if item.secrets:
            rows += prose(f"[secret] {' '.join(item.secrets)}", self.width, Ink.SECRET, 5)
        return rows


@define
class ListingCursor:
    """Where the cursor is in one listing. It follows its thing by id when the listing changes."""

    id: str = ""
    index: int = 0
    top: int = 0
    follows: bool = True
    """The view scrolls to keep the cursor's whole item in sight."""


class ListingPanel(Panel):
    def __init__(self) -> None:
        super().__init__()
        self.place = ListingCursor()
        self._listing = Listing(0)
        self._room = 1

    @property
    def stop(self) -> Stop | None:
        return self._listing.stops[self.place.index] if self._listing.stops else None

    def show(self, listing: Listing, height: int, empty: str) -> None:
        self._listing, self._room = listing, height - 1
        place, room, rows = self.place, self._room, listing.rows or [BLANK, line(f" {empty}")]
        ids = [stop.id for stop in listing.stops]
        self._go(ids.index(place.id) if place.id in ids else place.index)
        if (stop := self.stop) and place.follows:
            first = max(0, stop.first - 1) if place.index else 0
            place.top = window(len(rows), room, place.top, first, stop.last)
        place.top = top = max(0, min(place.top, len(rows) - room))
        shown = rows[top : top + room]
        if stop and top <= stop.first < top + room:
            shown[stop.first - top] = _marked(rows[stop.first])
        foot = rule(listing.width, note=position_note(top, room, len(rows)))
        self.show_lines([*filled(shown, room), foot])

    def _go(self, index: int) -> None:
        if stops := self._listing.stops:
            self.place.index = max(0, min(len(stops) - 1, index))
            self.place.id = stops[self.place.index].id

    def move(self, steps: int) -> None:
        """To the next item, or a row at a time through one that is taller than the screen."""
        place, stop = self.place, self.stop
        at_end = place.index + steps not in range(len(self._listing.stops))
        bottom = place.top + self._room
        if stop is None or at_end or (stop.first < place.top if steps < 0 else stop.last >= bottom):
            place.top, place.follows = max(0, place.top + steps), False
        else:
            self._go(place.index + steps)
            place.follows = True

    def turn(self, pages: int) -> None:
        place, room, was = self.place, self._room, self.place.top
        last_top = max(0, len(self._listing.rows) - room)
        place.top, place.follows = max(0, min(last_top, was + pages * (room - 1))), False
        stops = enumerate(self._listing.stops)
        seen = [n for n, each in stops if each.last >= place.top and each.first < place.top + room]
        if seen:
            self._go(seen[-1] if pages > 1 or (pages > 0 and was == place.top) else seen[0])


def _marked(row: Line) -> Line:
    _, *rest = row
    label = [(text, Ink.SELECTED if ink is Ink.TEXT else ink) for text, ink in rest[:1]]
    return (*marker(True), *label, *rest[1:])


def position_note(top: int, room: int, count: int) -> str:
    if top + room < count:
        return "more below"
    return "end" if top else ""
