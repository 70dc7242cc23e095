"""A small text map of a Hub's routes, places and hazards."""

from unicodedata import east_asian_width

from ctov_tui.fireteam.model.mission import Hazard, Location, Mission, Route
from ctov_tui.kernel.words import printable

WIDTH = 74
LEGEND = "Routes, [places] and !hazards"
_NAME_WIDTHS = (40, 20, 14, 10, 7)


def route_map(mission: Mission, *, secrets: bool) -> list[str]:
    """Without `secrets`, it is the map of a Hub that never had the hidden entries."""
    shown = (
        [each for each in mission.routes if secrets or not each.hidden],
        [each for each in mission.locations if secrets or not each.hidden],
        [each for each in mission.hazards if secrets or not each.hidden],
    )
    for most in _NAME_WIDTHS:
        rows = _RouteMap(*shown, most).rows()
        if all(_width(row) <= WIDTH for row in rows):
            break
    return [_clipped(row, WIDTH) for row in rows]


def _width(text: str) -> int:
    return sum(1 + (east_asian_width(each) in "WF") for each in text)


def _clipped(text: str, most: int) -> str:
    if _width(text) <= most:
        return text
    text = text[: most - 1]
    while _width(text) >= most:
        text = text[:-1]
    return text + "~"


class _RouteMap:
    def __init__(
        self, routes: list[Route], places: list[Location], hazards: list[Hazard], most: int
    ) -> None:
        self.routes, self.places, self.hazards, self.most = routes, places, hazards, most
        self.drawn: list[Location | Hazard] = []

    def _name(self, entry: Route | Location | Hazard) -> str:
        name = _clipped(printable(entry.name), self.most)
        return f"{name}(?)" if entry.hidden else name

    def _dangers(self, id: str) -> list[str]:
        here = [each for each in self.hazards if each.on == id]
        self.drawn += here
        return [f"!{self._name(each)}" for each in here]

    def _place(self, id: str) -> str:
        place = next((each for each in self.places if each.id == id), None)
        if place is None:
            return ""
        self.drawn.append(place)
        return " ".join((f"[{self._name(place)}]", *self._dangers(place.id)))

    def rows(self) -> list[str]:
        """Routes with the same two ends are drawn as one fork."""
        forks: dict[tuple[str, str], list[str]] = {}
        for route in self.routes:
            stops = (self._name(route), *map(self._place, route.via), *self._dangers(route.id))
            ends = (self._place(route.start), self._place(route.end))
            forks.setdefault(ends, []).append(" -- ".join(filter(None, stops)))
        rows = []
        for (start, end), ways in forks.items():
            rows.append(start or "From base")
            longest = max(map(_width, ways))
            for number, way in enumerate(ways, 1):
                tail = "->" if not end else f"+-> {end}" if number == len(ways) else "+"
                rows.append(f" +-- {way} -{'-' * (longest - _width(way))}{tail}")
        return rows + self._elsewhere()

    def _elsewhere(self) -> list[str]:
        marks = [self._place(each.id) for each in self.places if each not in self.drawn]
        marks += [f"!{self._name(each)}" for each in self.hazards if each not in self.drawn]
        rows: list[str] = []
        for mark in marks:
            if rows and _width(f"{rows[-1]}   {mark}") <= WIDTH:
                rows[-1] += f"   {mark}"
            else:
                rows.append(mark)
        return rows
