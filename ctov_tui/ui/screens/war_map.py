"""The map of a campaign's theater, for any seat to look at."""

from functools import partial
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from ctov_tui.games.war_room.results import team_view
from ctov_tui.kernel.refusal import Refusal
from ctov_tui.ui.screens.base import CtovScreen
from ctov_tui.ui.screens.reader import TextScreen
from ctov_tui.ui.text import Hints, Line, filled, prose, rule
from ctov_tui.ui.theater import facts, layout, legend
from ctov_tui.ui.theater.hand import STEPS, Hand
from ctov_tui.ui.theater.sheet import MapSheet
from ctov_tui.ui.widgets.panel import Panel


class WarMapScreen(CtovScreen):
    BINDINGS: ClassVar[list[BindingType]] = [Binding(key, f"step('{key}')") for key in STEPS]
    is_for_reading = True

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self._view = team_view(folder)
        self._hand = Hand(self._view)
        self._sheet = MapSheet(self._view.map, self._hand)
        self._body = Panel()

    def compose(self) -> ComposeResult:
        yield from (self._body, self.key_bar)

    @property
    def rule(self) -> str:
        return "war-map"

    def hints(self) -> Hints:
        zoom = self.keymap.hints("zoom-in", "zoom-out")
        review = [(self.keymap.shown("battle"), "Review")] if self._view.happenings else []
        return [*zoom, *review, *self.keymap.hints("legend"), *super().hints()]

    def action_step(self, key: str) -> None:
        self._hand.step(key)

    def action_command(self, id: str) -> None:
        if id == "battle":
            if not (self._view.happenings or self._view.battles):
                raise Refusal("Nothing has happened on the map yet.")
            self._hand.jump()
        elif id == "legend":
            lines = partial(legend.lines, (), self.keymap, topic_ids=("war-map",))
            self.navigator.open(TextScreen("The map", lines))
        elif id in ("zoom-in", "zoom-out"):
            self._sheet.zoom(id == "zoom-in")
        else:
            super().action_command(id)

    def _words(self, width: int, room: int) -> list[Line]:
        text = self._hand.reviewed() or " ".join(facts.missions(self._view))
        return [rule(width), *prose(text, width)]

    def show_body(self, width: int, height: int) -> None:
        size = (width, self.app.size.height - 1)
        rows = layout.war_map(self._view, self._sheet, self._hand, self._words, size)
        self._body.show_lines(filled(rows, height))
