"""The role-playing game's main screens, one for each activity, and the choice among them."""

from functools import lru_cache
from typing import TYPE_CHECKING

from ctov_tui.fireteam.views.board import BoardView, Piece
from ctov_tui.fireteam.views.parts import Activity
from ctov_tui.fireteam.views.view import FireteamView
from ctov_tui.kernel.prompts import Prompt
from ctov_tui.kernel.squares import Square
from ctov_tui.ui.questions import OptionCursor, QuestionCursor
from ctov_tui.ui.reading import Reading
from ctov_tui.ui.screens.play import PlayScreen
from ctov_tui.ui.text import Line, columns, rule
from ctov_tui.ui.widgets.battle_map import Viewport, legend_rows, map_rows
from ctov_tui.ui.widgets.casualty import casualty_rule, duty_rows
from ctov_tui.ui.widgets.dice import cost_rows
from ctov_tui.ui.widgets.ground import ground_rows, phase_rule
from ctov_tui.ui.widgets.mission import objectives_block, reward_block
from ctov_tui.ui.widgets.roster import ROSTER_WIDTH, roster_rows

if TYPE_CHECKING:
    from ctov_tui.games.fireteam.campaigns import FireteamSession
    from ctov_tui.ui.app import CtovApp

REWARD_WIDTH = 38
LOG_ROWS, LEAST_ROSTER = 3, 8
_ORDERS = ("round", "evac-round", "orders")
TALL = 32
"""From this many rows, the main area has room for details."""


# Every player's seat draws the same map, one after another.
_shared_map_rows = lru_cache(maxsize=8)(map_rows)


class StoryScreen(PlayScreen):
    """The base, the briefing and each scene. All the spare rows go to the story."""


class CheckScreen(PlayScreen):
    """A Risk Assessment outside combat: the pool and its odds, and then the dice in pairs."""

    def main_area(self, view: FireteamView, width: int, room: int) -> list[Line]:
        """A tall window has room to show the chance of every Cost."""
        pool = view.pool if self.app.size.height >= TALL else None
        rows = [rule(width, "What the roll may cost"), *cost_rows(pool.odds)] if pool else []
        return rows if len(rows) <= room else []


class CombatScreen(PlayScreen):
    """The Reaction phase and the Fire Fight."""

    SHOWS_TEAM = False

    def __init__(self, family: "ActivityScreens") -> None:
        super().__init__(family)
        self.viewport = Viewport()

    def main_area(self, view: FireteamView, width: int, room: int) -> list[Line]:
        if view.board:
            return self._map_area(view, view.board, width, room)
        duties = view.duties
        casualty = [casualty_rule(view, width)] if duties else []
        left = max(0, room - 1 - len(casualty))
        for_ground = left - 1 if duties else left
        key, roomy = self.keymap.shown("team"), self.app.size.height >= TALL
        ground = ground_rows(view, width, for_ground, self.own_seat, key, roomy=roomy)
        return [phase_rule(view, width), *ground, *casualty, *duty_rows(duties, left - len(ground))]

    def _map_area(self, view: FireteamView, board: BoardView, width: int, room: int) -> list[Line]:
        """In a short window, the top line is left to say the phase."""
        tall = self.app.size.height >= TALL
        above = [phase_rule(view, width)] if tall else []
        below = [casualty_rule(view, width)] if view.duties else []
        if tall:
            below = [*legend_rows(board, width), *below, *duty_rows(view.duties, 4)]
        height = max(0, room - len(above) - len(below) - (LOG_ROWS if tall else 0))
        rows = min(height, max(len(board.rows), LEAST_ROSTER))
        across = min(len(board.rows[0]), width - 2 - ROSTER_WIDTH)
        self.viewport.follow(board, self._focus(view, board), across, rows)
        drawn = _shared_map_rows(board, self.viewport.corner, across, rows)
        roster = roster_rows(view, board, rows, self.own_seat)
        return [*above, *columns(drawn, across + 2, roster), *below]

    def _focus(self, view: FireteamView, board: BoardView) -> Square:
        """Halfway from the Soldier in hand, or this seat's own, to the nearest enemy."""
        team = sorted(view.team, key=lambda m: (not m.active, m.soldier.seat != self.own_seat))
        squares = {each.id: each.square for each in board.tokens if each.piece is Piece.SOLDIER}
        own = next((squares[m.soldier.id] for m in team if m.soldier.id in squares), Square(0, 0))
        enemies = (each.square for each in board.tokens if each.piece is Piece.ENEMY)
        enemy = min(enemies, key=own.distance, default=own)
        return Square((own.x + enemy.x) // 2, own.y)

    def is_compact(self, view: FireteamView, prompt: Prompt) -> bool:
        return view.on_a_map and prompt.kind in _ORDERS and self.app.size.height < TALL


class BleedingOutScreen(PlayScreen):
    """A Soldier is down, and no enemy is left: the casualty, the helicopter and the duties."""

    def main_area(self, view: FireteamView, width: int, room: int) -> list[Line]:
        return [casualty_rule(view, width), *duty_rows(view.duties, room - 1)]


class ReviewScreen(PlayScreen):
    """The After Action Review: what was achieved, beside what it earns."""

    def main_area(self, view: FireteamView, width: int, room: int) -> list[Line]:
        if (overview := view.overview) is None or self.has_side_panel:
            return []
        column = width - REWARD_WIDTH
        summary = columns(objectives_block(overview, column), column, reward_block(overview))
        return [rule(width), *summary][:room]


_SCREENS: dict[Activity, type[PlayScreen]] = {
    Activity.STORY: StoryScreen,
    Activity.CHECK: CheckScreen,
    Activity.REACTION: CombatScreen,
    Activity.FIRE_FIGHT: CombatScreen,
    Activity.BLEEDING_OUT: BleedingOutScreen,
    Activity.REVIEW: ReviewScreen,
}


class ActivityScreens:
    """One seat's screens. Each is installed when first needed, and they share the seat's place."""

    def __init__(self, app: "CtovApp", session: "FireteamSession") -> None:
        self.session = session
        self.options = OptionCursor(session.advice)
        self.questions = QuestionCursor(app.clock)
        self.reading = Reading(session)
        self._app = app
        self._installed: dict[type[PlayScreen], PlayScreen] = {}
        if app.sitting.lobby is None:
            # Otherwise every remote seat would mount the same screen in the same action.
            for kind in _SCREENS.values():
                app.mount_ahead(self._screen(kind))

    def current(self) -> PlayScreen:
        return self._screen(_SCREENS[self.session.seat_view().view.activity])

    def _screen(self, kind: type[PlayScreen]) -> PlayScreen:
        if kind not in self._installed:
            self._installed[kind] = kind(self)
            self._app.install_screen(self._installed[kind], kind.__name__)
        return self._installed[kind]

    def discard(self) -> None:
        for screen in self._installed.values():
            self._app.uninstall_screen(screen)
            screen.remove()
