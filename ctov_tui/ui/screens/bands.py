"""The layout of the role-playing game's main screens: how they share out their rows.

The question, the team and the screen's main area come first. The log gets the rest.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar

from attrs import evolve
from textual.app import ComposeResult

from ctov_tui.fireteam.views.view import FireteamView
from ctov_tui.kernel.prompts import Prompt
from ctov_tui.kernel.words import count
from ctov_tui.ui.screens.base import SIDE_WIDTH, WIDE
from ctov_tui.ui.screens.game import GameScreen
from ctov_tui.ui.text import BLANK, Ink, Line, filled, line, prose, rule
from ctov_tui.ui.widgets.dice import paired_rows, pool_rows
from ctov_tui.ui.widgets.log import LogPanel
from ctov_tui.ui.widgets.mission import MissionBar, SidePanel
from ctov_tui.ui.widgets.order_band import order_rows
from ctov_tui.ui.widgets.panel import Panel
from ctov_tui.ui.widgets.prompt import dice_entry_rows, marker, question_rows
from ctov_tui.ui.widgets.team import TeamPanel
from ctov_tui.ui.wording import narration

if TYPE_CHECKING:
    from ctov_tui.ui.screens.activities import ActivityScreens

USUAL_BAND = 6
"""The question gets at least this many rows, so that the log seldom has to shift."""
LEAST_LIST = 10
"""A question with many options may always take this many rows."""
LEAST_LIST_UNDER_A_MAP = 8
SMALL_TEAM = 5
LEAST_LOG = 1
NAMES_PLAYERS = 92
_SUMMED_UP_BY_THE_ODDS = ("pool", "help", "approve")
_RESULTS = {"CheckResolved": "Last check", "ShotsExchanged": "Last exchange"}


class BandsScreen(GameScreen):
    SHOWS_TEAM: ClassVar[bool] = True
    """False for a screen whose main area has the team in it."""

    def __init__(self, family: "ActivityScreens") -> None:
        super().__init__(family.session, family.options)
        self.family = family
        self.questions, self.reading = family.questions, family.reading
        self.log_room = 1
        self._dice_cursor: tuple[int, int] | None = None
        self._mission_bar, self._side = MissionBar(), SidePanel()
        self._team, self._log = TeamPanel(), LogPanel()
        self._main_area, self._band = Panel(id="main-area"), Panel(id="question")

    def compose(self) -> ComposeResult:
        yield from (self._mission_bar, self.key_bar, self._side)
        yield from (self._team, self._main_area, self._log, self._band)

    def main_area(self, view: FireteamView, width: int, room: int) -> list[Line]:
        """What this screen shows between the team and the log, in at most `room` rows."""
        return []

    def is_compact(self, view: FireteamView, prompt: Prompt) -> bool:
        """Whether to run the options together, to leave more room above them."""
        return False

    @property
    def has_side_panel(self) -> bool:
        return self.app.size.width >= WIDE

    @property
    def own_seat(self) -> str:
        """The seat whose Soldiers are marked. The Commander's are not."""
        return "" if self.session.seat.commands else self.session.seat.id

    def prompts(self) -> tuple[Prompt, ...]:
        return tuple(map(self._keyed, self.session.seat_view().prompts))

    def _keyed(self, prompt: Prompt) -> Prompt:
        """What has a key on every screen is offered under that key, and so teaches it."""
        if prompt.kind != "field":
            return prompt
        keys = self.keymap.by_action({option.id for option in prompt.options})
        options = (evolve(each, key=keys.get(each.id, each.key)) for each in prompt.options)
        return evolve(prompt, options=tuple(options))

    @property
    def roll(self) -> Prompt | None:
        prompt = self.questions.prompt
        return prompt if prompt and prompt.dice and not self.reading.page else None

    @property
    def text_cursor(self) -> tuple[int, int] | None:
        return self._dice_cursor

    def show_body(self, width: int, height: int) -> None:
        view, room = self.session.seat_view().view, height - 1
        self._mission_bar.show_mission(view, view.phase, width)
        self._side.display = self.has_side_panel
        if self.has_side_panel:
            self._side.show(view, SIDE_WIDTH, room)
            width -= SIDE_WIDTH
        self.questions.follow(self.prompts())
        self._dice_cursor = None
        if self.covered_rows:
            self._arrange(view, width, room, [BLANK] * min(room, self.covered_rows - 1))
        elif not self._show_question(view, width, room):
            self._show_unread_story(view, width, room)

    def _show_question(self, view: FireteamView, width: int, room: int) -> bool:
        """False if it would push story off the screen before it has been read."""
        reading = self.reading
        if not self.questions.prompt:
            reading.keep_up()
        reading.page = []
        band, cursor = self._question_band(view, width, room, [])
        self._arrange(view, width, room, band)
        if reading.would_lose_story(reading.tail(width, 0), self.log_room):
            return False
        if result := self._result_out_of_sight(width):
            band, cursor = self._question_band(view, width, room, result)
            self._arrange(view, width, room, band)
        reading.skip()
        self._dice_cursor = cursor and (cursor[0], cursor[1] + 1 + room - len(band))
        return True

    def _show_unread_story(self, view: FireteamView, width: int, room: int) -> None:
        # In solo play the game may be several scenes ahead of the reader, so do not show where.
        self._fit_top(view, width, room - 2, story_only=view.solo)
        if view.solo:
            self._mission_bar.show_mission(view, "", width)
        more = self.reading.open_page(self.reading.tail(width, self.log_room), self.log_room)
        self._log.show(self.reading.page, width, self.log_room, self._company(width, ""), "")
        going_on = f"Read on: {count(more, 'more line')}" if more else "Go on"
        enter = line(("Enter", Ink.KEY), "  ", (going_on, Ink.SELECTED))
        skip = line("   ", ("End", Ink.KEY), " Skip") if more else BLANK
        self._band.show_lines([rule(width), marker(True) + enter + skip])

    def _question_band(
        self, view: FireteamView, width: int, room: int, result: list[Line]
    ) -> tuple[list[Line], tuple[int, int] | None]:
        prompt, cursor = self.questions.prompt, None
        above = [*result, *_dice_rows(view, width)]
        if prompt is None:
            waiting = narration.waiting(self.session.seat_view().attendance)
            rows = [rule(width, waiting), *(prose(view.check, width) if view.check else []), *above]
        elif prompt.dice:
            rows, cursor = dice_entry_rows(
                prompt, self.faces.text, width, above, self._note(prompt)
            )
        elif self.is_compact(view, prompt):
            current = self.cursor.current(prompt)
            return order_rows(prompt, current, width, above, self._note(prompt)), None
        else:
            if view.pool and prompt.kind in _SUMMED_UP_BY_THE_ODDS:
                prompt = evolve(prompt, lines=() if prompt.kind == "pool" else (view.check,))
            # A map that changed height with each question would be hard to follow.
            least = LEAST_LIST_UNDER_A_MAP if view.on_a_map and not prompt.tips else LEAST_LIST
            most = max(least, room - self._rows_wanted_above(view, width, room))
            rows = question_rows(prompt, self.cursor, width, most, above, self._note(prompt))
        return filled(rows, max(USUAL_BAND, len(rows))), cursor

    def _rows_wanted_above(self, view: FireteamView, width: int, room: int) -> int:
        """A long list of options scrolls, rather than cover the team or the main area."""
        team = min(len(view.team) + 1, SMALL_TEAM) if self.SHOWS_TEAM else 0
        return team + len(self.main_area(view, width, room)) + 1 + LEAST_LOG

    def _note(self, prompt: Prompt) -> str:
        seat_view, notes = self.session.seat_view(), []
        if prompt.seat != self.session.seat.id and seat_view.attendance:
            notes.append(f"for {self.session.name_of(prompt.seat)}")
        if len(seat_view.prompts) > 1:
            notes.append(f"Tab: {len(seat_view.prompts) - 1} more")
        return "  ".join(notes)

    def _result_out_of_sight(self, width: int) -> list[Line]:
        """The latest check or exchange, if what followed it has pushed it out of the log."""
        view, rows = self.session.seat_view().view, self.reading.tail(width, 0)
        results = [row for row in rows if row.event.kind in _RESULTS]
        if view.check or not results or not self.reading.is_news(results[-1].place[0]):
            return []
        last = results[-1]
        began = next(n for n, row in enumerate(rows) if row.place[:2] == last.place[:2])
        if len(rows) - began <= self.log_room:
            return []
        text = f"{_RESULTS[last.event.kind]}: {last.event.text.strip()}"
        return prose(text, width, narration.ink_of(last.event), hang=2)

    def _fit_top(
        self, view: FireteamView, width: int, room: int, *, story_only: bool = False
    ) -> None:
        """Share `room` between the team, the main area and the log."""
        named = self.session.seat_view().attendance and width >= NAMES_PLAYERS
        seats = {member.soldier.seat for member in view.team} if named else ()
        players = {id: self.session.name_of(id) for id in seats}
        team = view.team if self.SHOWS_TEAM and not story_only else ()
        small_team = min(len(team) + 1, SMALL_TEAM, room - 1) if team else 0
        for_area = max(0, room - small_team - 1)
        area = [] if story_only else self.main_area(view, width, max(0, for_area - LEAST_LOG))
        area = area[:for_area]
        for_team = max(small_team, room - len(area) - 1 - USUAL_BAND)
        self._team.show(team, width, for_team, players, self.own_seat)
        self._main_area.show_lines(area)
        self.log_room = max(0, room - len(self._team.lines) - len(area) - 1)

    def _arrange(self, view: FireteamView, width: int, room: int, band: Sequence[Line]) -> None:
        self._fit_top(view, width, room - len(band))
        self._band.show_lines(band)
        reading, room = self.reading, self.log_room
        rows = reading.tail(width, room + reading.back)
        reading.back = min(reading.back, max(0, len(rows) - room))
        end = len(rows) - reading.back
        unseen = sum(reading.is_news(row.place[0]) for row in rows) - room
        note = "Real dice" if self.session.seat_view().typed_dice else ""
        if reading.back:
            note = "PgDn: later"
        elif unseen > 0:
            note = f"PgUp: {count(unseen, 'more line')}"
        self._log.show(
            rows[max(0, end - room) : end], width, room, self._company(width, note), note
        )

    def _company(self, width: int, note: str) -> str:
        seat_view = self.session.seat_view()
        if seat_view.attendance is None:
            return ""
        return narration.table_line(seat_view.attendance, width - len(note) - 8, seat_view.my_turn)


def _dice_rows(view: FireteamView, width: int) -> list[Line]:
    if pool := view.pool:
        return pool_rows(pool, width)
    rolled = view.rolled
    return paired_rows(rolled) if rolled else []
