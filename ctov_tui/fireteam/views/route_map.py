"""A small text map of a Hub's routes, places and hazards."""

from unicodedata import east_asian_width

from ctov_tui.fireteam.model.mission import Hazard, Location, Mission, Route
from ctov_tui.kernel.words import printable

WIDTH = 74
LEGEND = "Routes, [places] and !hazards"
_NAME_WIDTHS = (40, 20, 14, 10, 7)
"""Names are cut to each of these widths in turn, until the map fits."""


def route_map(mission: Mission, *, secrets: bool) -> list[str]:
    """The map's rows. Without `secrets`, hidden entries leave no trace, not even a gap."""
    shown = (
        [each for each in mission.routes if secrets or not each.hidden],
        [each for each in mission.locations if secrets or not each.hidden],
        [each for each in mission.hazards if secrets or not each.hidden],
    )
    for name_width in _NAME_WIDTHS:
        rows = _RouteMap(*shown, name_width).rows()
        if all(_width(row) <= WIDTH for row in rows):
            break
    return [_clipped(row, WIDTH) for row in rows]


def _width(text: str) -> int:
    """In terminal columns. A wide character, as in Chinese, takes two."""
    return sum(2 if east_asian_width(each) in ("W", "F") else 1 for each in text)


def _clipped(text: str, width: int) -> str:
    if _width(text) <= width:
        return text
    text = text[: width - 1]
    while _width(text) >= width:
        text = text[:-1]
    return text + "~"


class _RouteMap:
    def __init__(
        self, routes: list[Route], places: list[Location], hazards: list[Hazard], name_width: int
    ) -> None:
        self.routes, self.places, self.hazards = routes, places, hazards
        self.name_width = name_width
        self.drawn: list[Location | Hazard] = []

    def _name(self, entry: Route | Location | Hazard) -> str:
        name = _clipped(printable(entry.name), self.name_width)
        return f"{name}(?)" if entry.hidden else name

    def _hazards_on(self, id: str) -> list[str]:
        here = [each for each in self.hazards if each.on == id]
        self.drawn += here
        return [f"!{self._name(each)}" for each in here]

    def _place(self, id: str) -> str:
        place = next((each for each in self.places if each.id == id), None)
        if place is None:
            return ""
        self.drawn.append(place)
        return " ".join((f"[{self._name(place)}]", *self._hazards_on(place.id)))

    def rows(self) -> list[str]:
        """Routes with the same two ends are drawn as one fork."""
        forks: dict[tuple[str, str], list[str]] = {}
        for route in self.routes:
            stops = (self._name(route), *map(self._place, route.via), *self._hazards_on(route.id))
            ends = (self._place(route.start), self._place(route.end))
            forks.setdefault(ends, []).append(" -- ".join(filter(None, stops)))
        rows = []
        for (start, end), ways in forks.items():
            rows.append(start or "From base")
            longest = max(map(_width, ways))
            for number, way in enumerate(ways, 1):
                if not end:
                    tail = "->"
                elif number == len(ways):
                    tail = f"+-> {end}"
                else:
                    tail = "+"
                rows.append(f" +-- {way} -{'-' * (longest - _width(way))}{tail}")
        return rows + self._undrawn_rows()

    def _undrawn_rows(self) -> list[str]:
        """The places and hazards that are on no route, several to a row."""
        marks = [self._place(each.id) for each in self.places if each not in self.drawn]
        marks += [f"!{self._name(each)}" for each in self.hazards if each not in self.drawn]
        rows: list[str] = []
        for mark in marks:
            if rows and _width(f"{rows[-1]}   {mark}") <= WIDTH:
                rows[-1] += f"   {mark}"
            else:
                rows.append(mark)
        return rows
