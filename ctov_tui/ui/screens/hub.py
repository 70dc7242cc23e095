"""The Mission Hub: how the mission is going at a glance, and its people and places on tabs."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ctov_tui.fireteam.views.overview import MissionOverview
from ctov_tui.fireteam.views.view import FireteamView
from ctov_tui.kernel.pages import Section
from ctov_tui.ui.screens.base import WIDE
from ctov_tui.ui.screens.sections import TabbedScreen
from ctov_tui.ui.text import BLANK, Ink, columns, line, prose
from ctov_tui.ui.widgets.listing import Listing
from ctov_tui.ui.widgets.mission import (
    MissionBar,
    heading,
    objective_rows,
    progress_blocks,
    stacked,
)

if TYPE_CHECKING:
    from ctov_tui.games.fireteam.campaigns import FireteamSession

OVERVIEW = "Overview"
TABS = {
    OVERVIEW: (),
    "People": ("people",),
    "Places": ("locations", "routes", "hazards"),
    "Enemies": ("enemies",),
    "Notes": ("briefing", "objectives"),
    "Maps": ("maps",),
    "Scenes": ("errors", "scenes"),
}
"""The ids of the sections on each tab."""
_ON_A_WIDE_OVERVIEW = ("people", "enemies")
PROGRESS_WIDTH = 38
DRAFT = "draft"
_WORDS = {
    "hub": ("Mission Hub", "No mission has been briefed."),
    DRAFT: ("Draft, for you alone", "No mission is being prepared."),
}
"""Each page's title, and what it says when there is no mission."""


class HubScreen(TabbedScreen):
    """The page is "hub" for the mission in play, or "draft" for the one being prepared."""

    def __init__(self, session: "FireteamSession", page: str) -> None:
        self._mission_bar = MissionBar()
        super().__init__(self._mission_bar)
        self._session, self._page = session, page

    @property
    def rule(self) -> str:
        return "drafts" if self._page == DRAFT else "hub"

    @property
    def _view(self) -> FireteamView:
        view = self._session.seat_view().view
        return (self._page == DRAFT and view.draft()) or view

    def tabs(self) -> list[str]:
        """Only the Commander has the scenes and the maps."""
        has_scenes = any(section.id == "scenes" for section in self._session.page(self._page))
        return [
            tab for tab, ids in TABS.items() if has_scenes or {"scenes", "maps"}.isdisjoint(ids)
        ]

    def show_body(self, width: int, height: int) -> None:
        title, empty = _WORDS[self._page]
        sections = self._session.page(self._page)
        self._mission_bar.show_mission(self._view, title, width)
        self.show_tab_bar()
        self.show_tab(sections, width, height, "The team knows of none." if sections else empty)

    def lay_out(self, sections: Sequence[Section], width: int) -> Listing:
        view, by_id = self._view, {section.id: section for section in sections}
        if self.tab == OVERVIEW and sections and (overview := view.overview):
            listing = _overview(view, overview, by_id, width)
            more = _ON_A_WIDE_OVERVIEW if width >= WIDE else ()
            return listing.add_sections(by_id[id] for id in more if id in by_id)
        return Listing(width).add_sections(by_id[id] for id in TABS[self.tab] if id in by_id)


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
    return listing.add_sections(sections[id] for id in ("vehicle",) if id in sections)
