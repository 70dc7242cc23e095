"""A page of things that can be chosen and edited, such as the team's sheets."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from ctov_tui.kernel.pages import Section
from ctov_tui.ui.screens.base import FAR, CtovScreen
from ctov_tui.ui.text import Hints
from ctov_tui.ui.widgets.bars import TitleBar
from ctov_tui.ui.widgets.listing import Listing, ListingPanel


class ListingScreen(CtovScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "move(-1)"),
        Binding("down", "move(1)"),
        Binding("pageup", "turn(-1)"),
        Binding("pagedown", "turn(1)"),
        Binding("home", f"turn(-{FAR})"),
        Binding("end", f"turn({FAR})"),
        Binding("enter", "edit"),
    ]
    is_for_reading = True

    def __init__(self) -> None:
        super().__init__()
        self.body = ListingPanel()

    def show(self) -> None:
        # The key bar says whether the thing under the cursor can be edited.
        self.show_body(self.app.size.width, self.app.size.height - 1)
        super().show()

    def hints(self) -> Hints:
        editable = self.body.stop and self.body.stop.command
        editing = [("Enter", "Edit"), *self.keymap.hints("undo")] if editable else []
        return [("Up/Down", "Move"), *editing, *super().hints()]

    def action_move(self, steps: int) -> None:
        self.body.move(steps)

    def action_turn(self, pages: int) -> None:
        self.body.turn(pages)

    def action_edit(self) -> None:
        if (stop := self.body.stop) and stop.command:
            self.navigator.start(stop.command)


class SectionsScreen(ListingScreen):
    def __init__(
        self, title: str, sections: Callable[[], Sequence[Section]], rule: str, empty: str
    ) -> None:
        """`empty` is what it says when there are no sections."""
        super().__init__()
        self._heading, self._sections, self._rule, self._empty = title, sections, rule, empty
        self._title_bar = TitleBar()

    def compose(self) -> ComposeResult:
        yield from (self._title_bar, self.body, self.key_bar)

    @property
    def rule(self) -> str:
        return self._rule

    def show_body(self, width: int, height: int) -> None:
        self._title_bar.show(self._heading)
        self.body.show(Listing(width).add_sections(self._sections()), height - 1, self._empty)
