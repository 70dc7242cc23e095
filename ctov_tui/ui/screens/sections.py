"""A page of things that can be chosen and edited, such as the team's sheets."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from ctov_tui.kernel.pages import Section
from ctov_tui.ui.screens.base import FAR, CtovScreen
from ctov_tui.ui.text import BLANK, Hints
from ctov_tui.ui.widgets.bars import TitleBar, tab_row
from ctov_tui.ui.widgets.listing import Listing, ListingCursor, ListingPanel
from ctov_tui.ui.widgets.panel import Panel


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
        stop = self.body.stop
        if stop and stop.opens:
            return [("Up/Down", "Move"), ("Enter", "Open"), *super().hints()]
        editable = stop and stop.command
        editing = [("Enter", "Edit"), *self.keymap.hints("undo")] if editable else []
        return [("Up/Down", "Move"), *editing, *super().hints()]

    def action_move(self, steps: int) -> None:
        self.body.move(steps)

    def action_turn(self, pages: int) -> None:
        self.body.turn(pages)

    def action_edit(self) -> None:
        if (stop := self.body.stop) and stop.opens:
            self.navigator.open_page(stop.opens)
        elif stop and stop.command:
            self.navigator.start(stop.command)


class SectionsScreen(ListingScreen):
    def __init__(
        self, title: str, sections: Callable[[], Sequence[Section]], rule: str, empty: str
    ) -> None:
        """`empty` is what it says when there are no sections."""
        super().__init__()
        self._heading, self._sections, self._rule, self._empty = title, sections, rule, empty
        self._title_bar = TitleBar()
        self._laid_out: tuple[object, Listing] = (None, Listing(0))

    def compose(self) -> ComposeResult:
        yield from (self._title_bar, self.body, self.key_bar)

    @property
    def rule(self) -> str:
        return self._rule

    def show_body(self, width: int, height: int) -> None:
        self._title_bar.show(self._heading)
        sections, (known, listing) = self._sections(), self._laid_out
        if known is not sections or listing.width != width:
            self._laid_out = (sections, Listing(width).add_sections(sections))
        self.body.show(self._laid_out[1], height - 1, self._empty)


class TabbedScreen(ListingScreen):
    """A listing on each tab, under a bar of the subclass's."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left,shift+tab", "switch_tab(-1)"),
        Binding("right,tab", "switch_tab(1)"),
    ]

    def __init__(self, top_bar: Panel) -> None:
        super().__init__()
        self.tab = ""
        self._places: defaultdict[str, ListingCursor] = defaultdict(ListingCursor)
        self._laid_out: tuple[object, str, Listing] = (None, "", Listing(0))
        self._top_bar, self._tab_bar = top_bar, Panel()

    def compose(self) -> ComposeResult:
        yield from (self._top_bar, self._tab_bar, self.body, self.key_bar)

    def hints(self) -> Hints:
        return [("Left/Right", "Tab"), *super().hints()]

    def tabs(self) -> list[str]:
        raise NotImplementedError

    def lay_out(self, sections: Sequence[Section], width: int) -> Listing:
        return Listing(width).add_sections(sections)

    def action_switch_tab(self, steps: int) -> None:
        tabs = self.tabs()
        self.tab = tabs[(tabs.index(self.tab) + steps) % len(tabs)]

    def show_tab_bar(self) -> None:
        tabs = self.tabs()
        self.tab = self.tab if self.tab in tabs else tabs[0]
        self._tab_bar.show_lines([tab_row(tabs, self.tab), BLANK])

    def show_tab(self, sections: Sequence[Section], width: int, height: int, empty: str) -> None:
        known, tab, listing = self._laid_out
        if known is not sections or (tab, listing.width) != (self.tab, width):
            listing = self.lay_out(sections, width)
            self._laid_out = (sections, self.tab, listing)
        self.body.place = self._places[self.tab]
        self.body.show(listing, height - 3, empty)
