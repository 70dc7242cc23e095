"""The campaign journal: the story so far, and a tab for each of its parts."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ctov_tui.fireteam.views.journal import JOURNAL_PARTS
from ctov_tui.kernel.pages import Section
from ctov_tui.ui.screens.sections import TabbedScreen
from ctov_tui.ui.text import Hints
from ctov_tui.ui.widgets.bars import TitleBar
from ctov_tui.ui.widgets.listing import Listing

if TYPE_CHECKING:
    from ctov_tui.games.fireteam.campaigns import FireteamSession

_PAGES = {
    "Recap": "journal",
    **{title: f"journal/{id}" for id, title in JOURNAL_PARTS.items()},
}


class JournalScreen(TabbedScreen):
    def __init__(self, session: "FireteamSession") -> None:
        self._title_bar = TitleBar()
        super().__init__(self._title_bar)
        self._session = session

    @property
    def rule(self) -> str:
        return "journal"

    def hints(self) -> Hints:
        return [*self.keymap.hints("find"), *super().hints()]

    def tabs(self) -> list[str]:
        return list(_PAGES)

    def lay_out(self, sections: Sequence[Section], width: int) -> Listing:
        """The tabs take the place of the table of contents."""
        return super().lay_out([each for each in sections if each.id != "contents"], width)

    def show_body(self, width: int, height: int) -> None:
        self._title_bar.show("Campaign journal")
        self.show_tab_bar()
        self.show_tab(
            self._session.page(_PAGES[self.tab]), width, height, "The team knows of none."
        )
