"""The map as a player has arranged it: its scale and its marks."""

from collections.abc import Iterator

from ctov_tui.theater.model.map import Map
from ctov_tui.theater.views.view import TheaterView
from ctov_tui.ui.text import Ink, Line, Span
from ctov_tui.ui.theater import facts
from ctov_tui.ui.theater.bricks import PITCHES, Bricks
from ctov_tui.ui.theater.chart import Chart, Marks
from ctov_tui.ui.theater.hand import Hand
from ctov_tui.ui.theater.scales import CloseUp, Overview


def whole_chart(map: Map, width: int, height: int) -> Chart:
    """The largest scale below the close one that shows all of it, or else the least."""

    def scales() -> Iterator[Chart]:
        yield Overview(map)
        for pitch in PITCHES:
            yield Bricks(map, pitch)
            yield Bricks(map, pitch, tight=True)

    fitting = (chart for chart in scales() if _fits(chart, width, height))
    return next(fitting, None) or Bricks(map, PITCHES[-1])


def _fits(chart: Chart, width: int, height: int) -> bool:
    return chart.size[0] <= width and chart.size[1] <= height


class MapSheet:
    def __init__(self, map: Map, hand: Hand) -> None:
        self.shows_supply = False
        self._map = map
        self._hand = hand
        self._close_up: bool | None = None
        self._chart: tuple[object, Chart] | None = None
        self._supply: tuple[TheaterView | None, dict[str, Span]] = (None, {})

    def zoom(self, close_up: bool) -> None:
        self._close_up = close_up

    def _chart_for(self, width: int, height: int) -> Chart:
        wanted = (self._close_up, width, height)
        if self._chart is None or self._chart[0] != wanted:
            chart: Chart = CloseUp(self._map)
            if not (_fits(chart, width, height) if self._close_up is None else self._close_up):
                chart = whole_chart(self._map, width, height)
            self._chart = (wanted, chart)
        return self._chart[1]

    def _signs(self, view: TheaterView) -> dict[str, Span]:
        if self.shows_supply:
            if self._supply[0] is not view:
                self._supply = (view, facts.supply_signs(view))
            return self._supply[1]
        signs = facts.happening_signs(view) | dict.fromkeys(view.battles, ("!", Ink.ENEMY))
        if held := self._hand.held:
            signs[held.hex] = ("@", Ink.REACH)
            signs |= dict.fromkeys(self._hand.reach(held), ("*", Ink.REACH))
        return signs

    def draw(self, view: TheaterView, width: int, height: int) -> list[Line]:
        held = self._hand.held
        marks = Marks(self._hand.hex, self._signs(view), held.id if held else "", self.shows_supply)
        return self._chart_for(width, height).draw(view, marks, width, height)
