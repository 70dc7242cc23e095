"""The map as a player has arranged it: its scale and its marks, with the inspector beside it."""

from ctov_tui.theater.model.map import Map
from ctov_tui.theater.views.view import TheaterView
from ctov_tui.ui.text import BLANK, Ink, Line, Span, beside, line_width
from ctov_tui.ui.theater import facts, panels
from ctov_tui.ui.theater.chart import Chart, Marks
from ctov_tui.ui.theater.hand import Hand
from ctov_tui.ui.theater.scales import CloseUp, Overview

ROOMY = (104, 38)
"""A window of this size shows as many hexes close up as the least one does in the overview."""
WIDEST_PANEL = 40


class MapSheet:
    def __init__(self, map: Map, hand: Hand) -> None:
        self.shows_supply = False
        self._map = map
        self._hand = hand
        self._close_up: bool | None = None
        self._charts: dict[bool, Chart] = {}
        self._supply: tuple[TheaterView | None, dict[str, Span]] = (None, {})

    def zoom(self, close_up: bool) -> None:
        self._close_up = close_up

    def chart(self, window: tuple[int, int]) -> Chart:
        roomy = window[0] >= ROOMY[0] and window[1] >= ROOMY[1]
        close_up = roomy if self._close_up is None else self._close_up
        if close_up not in self._charts:
            self._charts[close_up] = (CloseUp if close_up else Overview)(self._map)
        return self._charts[close_up]

    def _signs(self, view: TheaterView) -> dict[str, Span]:
        if self.shows_supply:
            if self._supply[0] is not view:
                self._supply = (view, facts.supply_signs(view))
            return self._supply[1]
        signs = dict.fromkeys(view.battles, ("!", Ink.ENEMY))
        if held := self._hand.held:
            signs[held.hex] = ("@", Ink.REACH)
            signs |= dict.fromkeys(self._hand.reach(held), ("*", Ink.REACH))
        return signs

    def draw(
        self, view: TheaterView, window: tuple[int, int], height: int, zoom_key: str
    ) -> list[Line]:
        hex, held, width = self._hand.hex, self._hand.held, window[0]
        marks = Marks(hex, self._signs(view), held.id if held else "")
        rows = self.chart(window).draw(view, marks, width - panels.PANEL - 1, height)
        column = line_width(rows[-1]) + 1
        # A small map still leaves the inspector its room.
        rows += [BLANK] * (min(height, panels.LEAST_PANEL_ROWS) - len(rows))
        panel = panels.inspector(
            view, hex, marks.held, zoom_key, min(WIDEST_PANEL, width - column), len(rows)
        )
        panel += [BLANK] * (len(rows) - len(panel))
        return [beside(left, column, right) for left, right in zip(rows, panel, strict=True)]
