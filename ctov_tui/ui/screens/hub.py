"""The Mission Hub: how the mission is going at a glance, and its people and places on tabs."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from ctov_tui.fireteam.views.overview import MissionOverview
from ctov_tui.fireteam.views.view import FireteamView
from ctov_tui.kernel.pages import Section
from ctov_tui.ui.screens.base import WIDE
from ctov_tui.ui.screens.sections import ListingScreen
from ctov_tui.ui.text import BLANK, Hints, Ink, columns, line, prose
from ctov_tui.ui.widgets.bars import tab_row
from ctov_tui.ui.widgets.listing import Listing, ListingCursor
from ctov_tui.ui.widgets.mission import (
    MissionBar,
    heading,
    objective_rows,
    progress_blocks,
    stacked,
)
from ctov_tui.ui.widgets.panel import Panel

if TYPE_CHECKING:
    from ctov_tui.games.fireteam.campaigns import FireteamSession

OVERVIEW = "Overview"
TABS = {
    OVERVIEW: (),
    "People": ("people",),
    "Places": ("locations", "routes", "hazards"),
    "Enemies": ("enemies",),
    "Notes": ("briefing", "objectives"),
    "Scenes": ("errors", "scenes"),
}
"""The ids of the sections on each tab."""
_ON_A_WIDE_OVERVIEW = ("people", "enemies")
PROGRESS_WIDTH = 38


class HubScreen(ListingScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left,shift+tab", "switch_tab(-1)"),
        Binding("right,tab", "switch_tab(1)"),
    ]

    def __init__(self, session: "FireteamSession") -> None:
        super().__init__()
        self._session = session
        self._tab = OVERVIEW
        self._places = {tab: ListingCursor() for tab in TABS}
        self._laid_out: tuple[object, str, Listing] = (None, "", Listing(0))
        self._mission_bar, self._tab_bar = MissionBar(), Panel()

    def compose(self) -> ComposeResult:
        yield from (self._mission_bar, self._tab_bar, self.body, self.key_bar)

    @property
    def rule(self) -> str:
        return "hub"

    def hints(self) -> Hints:
        return [("Left/Right", "Tab"), *super().hints()]

    def _tabs(self) -> list[str]:
        """Only the Commander has the scenes."""
        has_scenes = any(section.id == "scenes" for section in self._session.page("hub"))
        return [tab for tab, ids in TABS.items() if has_scenes or "scenes" not in ids]

    def action_switch_tab(self, steps: int) -> None:
        tabs = self._tabs()
        self._tab = tabs[(tabs.index(self._tab) + steps) % len(tabs)]

    def show_body(self, width: int, height: int) -> None:
        view, sections, tabs = (
            self._session.seat_view().view,
            self._session.page("hub"),
            self._tabs(),
        )
        self._tab = self._tab if self._tab in tabs else OVERVIEW
        self._mission_bar.show_mission(view, "Mission Hub", width)
        self._tab_bar.show_lines([tab_row(tabs, self._tab), BLANK])
        known, tab, listing = self._laid_out
        if known is not sections or (tab, listing.width) != (self._tab, width):
            listing = self._listing(view, sections, width)
            self._laid_out = (sections, self._tab, listing)
        self.body.place = self._places[self._tab]
        empty = "The team knows of none." if sections else "No mission has been briefed."
        self.body.show(listing, height - 3, empty)

    def _listing(self, view: FireteamView, sections: Sequence[Section], width: int) -> Listing:
        by_id = {section.id: section for section in sections}
        if self._tab == OVERVIEW and (overview := view.overview):
            listing = _overview(view, overview, by_id, width)
            more = _ON_A_WIDE_OVERVIEW if width >= WIDE else ()
            return listing.add_sections(by_id[id] for id in more if id in by_id)
        return Listing(width).add_sections(by_id[id] for id in TABS[self._tab] if id in by_id)


def _overview(
    view: FireteamView, overview: MissionOverview, sections: dict[str, Section], width: int
) -> Listing:
    """Objectives beside the time, reward and reputation, over the route and the vehicle."""
    column = width - PROGRESS_WIDTH
    listing = Listing(column)
    (briefing,) = sections["briefing"].items
    about = prose(briefing.heading, column, indent=3)
    if width >= WIDE:
        about += prose(briefing.lines[0], column, Ink.FAINT, indent=5)
    listing.add_stop("mission", about, briefing.edit)
    listing.add_heading("Objectives")
    objectives = sections.get("objectives", Section("", ()))
    edits = {item.id: item.edit for item in objectives.items}
    for objective in overview.objectives:
        listing.add_stop(objective.id, objective_rows(objective, column), edits[objective.id])
    listing.add_adder(objectives)
    progress = stacked(progress_blocks(view, overview, PROGRESS_WIDTH))
    listing.rows, listing.width = columns(listing.rows, column, progress), width
    if "map" in sections:
        (route,) = sections["map"].items
        listing.rows += [BLANK, heading(route.heading)]
        listing.rows += [line(f"   {row}") for row in route.drawing]
    return listing.add_sections([sections["vehicle"]])
