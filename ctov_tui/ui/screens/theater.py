"""The theater's screen: the map or the battle board, over the question that is open."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from ctov_tui.games.theater.session import TheaterSession
from ctov_tui.kernel.events import Event
from ctov_tui.kernel.prompts import Command, Option, Prompt
from ctov_tui.kernel.refusal import Refusal
from ctov_tui.theater.model.state import Phase
from ctov_tui.theater.views.view import BattleBoard, TheaterView
from ctov_tui.ui.questions import OptionCursor
from ctov_tui.ui.screens.base import FAR, CtovScreen
from ctov_tui.ui.screens.game import GameScreen
from ctov_tui.ui.screens.reader import TextScreen
from ctov_tui.ui.screens.sections import SectionsScreen
from ctov_tui.ui.text import BLANK, Hints, Line, filled, prose, rule
from ctov_tui.ui.theater import band, facts, keys, legend, news, panels
from ctov_tui.ui.theater.hand import STEPS, Hand
from ctov_tui.ui.theater.sheet import MapSheet
from ctov_tui.ui.theater.steps import Step, Steps
from ctov_tui.ui.widgets.bars import TitleBar
from ctov_tui.ui.widgets.panel import Panel
from ctov_tui.ui.widgets.prompt import question_rows
from ctov_tui.ui.wording import narration
from ctov_tui.ui.wording.options import shortcuts

USUAL_BAND = 6
LULL_BAND = 5
LEAST_MAP_ROWS = 7
STRAY_SECONDS = 0.5
"""An Enter this soon after a turn ends is the last player's, and must not lift the fog."""
_MOVING = ("movement", "response", "landing")
_LIST_STEPS = {"up": -1, "down": 1, "home": -FAR, "end": FAR}
_DIAL_STEPS = {"left": -1, "right": 1}


class TheaterScreen(GameScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(key, f"step('{key}')") for key in STEPS),
        Binding("tab", "next_block(False)"),
        Binding("shift+tab", "next_block(True)"),
    ]
    COMMAND_LABELS: ClassVar = {"hub": "The war and the enemy's turn", "team": "Your forces"}
    KEYS_TOPIC = "war-keys"
    session: TheaterSession

    def __init__(self, session: TheaterSession) -> None:
        super().__init__(session, OptionCursor(session.advice))
        self._viewer = session.viewer
        view = session.seat_view().view
        self._hand = Hand(view)
        self._sheet = MapSheet(view.map, self._hand)
        self._looked = news.last_looked(session.log(), view)
        self._news: tuple[TheaterView | None, list[Event]] = (None, [])
        self._steps = Steps(self, session, self._hand)
        self._peeking = False
        self._board_drawn: BattleBoard | None = None
        self._opened = self.ctov.clock()
        self._title_bar, self._map, self._band = TitleBar(), Panel(id="map"), Panel(id="question")

    def compose(self) -> ComposeResult:
        yield from (self._title_bar, self._map, self._band, self.key_bar)

    def own_commands(self) -> Mapping[str, Callable[[], None]]:
        return {
            "battle": self._to_battle,
            "supply": self._switch_supply,
            "legend": self._open_legend,
            "zoom-in": partial(self._sheet.zoom, True),
            "zoom-out": partial(self._sheet.zoom, False),
        }

    @property
    def outdated(self) -> bool:
        return self.session.viewer != self._viewer

    def prompts(self) -> tuple[Prompt, ...]:
        return tuple(each for each in self.session.seat_view().prompts if each.options)

    @property
    def view(self) -> TheaterView:
        view, prompt = self.session.seat_view().view, self.prompt
        self._hand.look(view, prompt is not None and prompt.kind in _MOVING)
        return view

    @property
    def rule(self) -> str:
        if self._sheet.shows_supply:
            return "war-supply"
        return (self.prompt and self.prompt.rule) or "war-turn"

    def after_command(self, command: Command) -> None:
        self._peeking = False

    def page(self, name: str) -> CtovScreen:
        if name not in ("hub", "team"):
            return super().page(name)
        title, page, rule = (
            ("The war", "war", "war-turn") if name == "hub" else ("Forces", "forces", "war-fog")
        )
        empty = "No blocks are on the map yet."
        return SectionsScreen(title, partial(self.session.page, page), rule, empty)

    def hints(self) -> Hints:
        keymap, view, prompt = self.keymap, self.view, self.prompt
        leaving = (keymap.shown("quit"), "Back" if self.sitting.over_campaign else "Quit")
        last = [*keymap.hints("commands", "rules", "pause"), leaving]
        if self.session.next_player:
            return last
        if self._board:
            return [(keymap.shown("battle"), "Map"), *keymap.hints("log"), *last]
        if self._hand.held:
            return [("Space", "Same hex"), ("Tab", "Next"), ("Esc", "Put down"), *last]
        moving, attendance = (
            bool(prompt and prompt.kind in _MOVING),
            self.session.seat_view().attendance,
        )
        return [*keys.map_hints(view, keymap, moving=moving, attendance=bool(attendance)), *last]

    @property
    def _board(self) -> BattleBoard | None:
        if self._peeking:
            return None
        if self.session.thinking:
            # Whichever of the map and the board is on show stays, or the other would flash by.
            return self._board_drawn and (self.view.board or self._board_drawn)
        return self.view.board

    def _unread(self) -> list[Event]:
        view = self.view
        at_rest = self.prompt or view.phase is Phase.OVER
        if not at_rest or not view.playing or view.phase is Phase.BATTLES:
            return []
        if self._news[0] is not view:
            self._news = (view, news.news(self.session.log(), self._looked, view))
        return self._news[1]

    def _dismiss_news(self) -> None:
        if self._unread():
            self._looked, self._news = self.session.log()[-1].serial, (None, [])

    def on_key(self, event: events.Key) -> None:
        self.session.retry()

    @property
    def _on_the_map(self) -> bool:
        return not self.session.next_player and not self._board

    def action_command(self, id: str) -> None:
        if id == "journal" and self.keymap.keys[id].lower() == self.keymap.keys["battle"]:
            id = "battle"  # Caps Lock is on: the theater has no journal.
        if self.session.next_player and id in self.own_commands():
            return
        keys.refuse_role_playing(id, self.keymap)
        super().action_command(id)

    def type_character(self, character: str) -> bool:
        prompt, keymap = self.prompt, self.keymap
        if self.session.next_player:
            return False
        if character == "=" and character not in keymap.commands and keymap.keys["zoom-in"] == "+":
            self.action_command("zoom-in")  # The same key, without Shift.
            return True
        if self._board:
            return super().type_character(character)
        if prompt and (option := shortcuts(prompt).get(character)):
            self._dismiss_news()
            self._take_here(prompt, option)
            return True
        return False

    def action_step(self, key: str) -> None:
        if self._on_the_map:
            self._hand.step(key)
        elif self._board and key in _LIST_STEPS:
            self.action_move(_LIST_STEPS[key])
        elif self._board and key in _DIAL_STEPS:
            self.action_turn(_DIAL_STEPS[key])

    def action_choose(self) -> None:
        if self.session.next_player:
            self._take_over()
        elif self._board:
            super().action_choose()
        else:
            step = self._next_step()
            self._dismiss_news()
            step.deed()

    def action_list_choices(self) -> None:
        if self._on_the_map:
            self._hand.pick_here()
            self._dismiss_news()
        elif self._board:
            super().action_list_choices()

    def action_next_block(self, backwards: bool) -> None:
        if self._on_the_map:
            self._hand.pick_next(backwards)
            self._dismiss_news()

    def action_back(self) -> None:
        if not self._on_the_map:
            super().action_back()
        elif self._unread():
            self._dismiss_news()
        else:
            self._peeking = self._sheet.shows_supply = False
            self._hand.pick(None)

    def _take_over(self) -> None:
        if self.session.commands_sent and self.ctov.clock() - self._opened < STRAY_SECONDS:
            raise Refusal(f"Not so fast: {self.session.next_player} presses Enter.")
        self.session.take_over()

    def _open_legend(self) -> None:
        lines = partial(legend.lines, self.session.page("tables"), self.keymap)
        self.navigator.open(TextScreen("The map, the units and the terrain", lines))

    def _switch_supply(self) -> None:
        if not self.view.playing:
            raise Refusal("Supply is shown only to a side, in its own view.")
        self._sheet.shows_supply = not self._sheet.shows_supply
        self._peeking = self._sheet.shows_supply and self.view.board is not None

    def _to_battle(self) -> None:
        if board := self.view.board:
            self._peeking, self._hand.hex = not self._peeking, board.hex
        else:
            self._hand.next_battle()

    def _take_here(self, prompt: Prompt, option: Option) -> None:
        """A form begins at the hex under the cursor, or at a block there, if it may."""
        values = {}
        if option.has_form:
            hex, held = self._hand.hex, self._hand.held
            here = [held.id] if held else [b.id for b in self.view.blocks if b.hex == hex]
            for field in self.session.form(Command(option.id, prompt.id)).fields[:1]:
                if near := [each.value for each in field.choices if each.value in (hex, *here)]:
                    values[field.id] = near[0]
        self.take(prompt, option, values)

    def _next_step(self) -> Step:
        view, prompt = self.view, self.prompt
        if self._unread():
            # With nothing to decide, one Enter serves for the news and the question.
            if prompt and len(prompt.options) == 1:
                return Step(band.GO_ON, partial(self.take, prompt, prompt.options[0]))
            return Step(band.GO_ON, lambda: None)
        if view.phase is Phase.OVER and self.sitting.over_campaign:
            return Step("Back to the campaign", self.sitting.close_theater)
        if view.phase is Phase.OVER:
            return Step("Read the log", partial(self.ctov.run_command, "log"))
        if prompt is None:
            return Step("", partial(self.sitting.notify, f"{self.session.waiting()}."))
        if view.board:
            return Step("Back to the battle", self._to_battle)
        return self._steps.next(view, prompt)

    def show_body(self, width: int, height: int) -> None:
        if player := self.session.next_player:
            self._title_bar.show("HAND OVER")
            self._map.show_lines(self._hand_over(player, width, height - 1))
            self._band.show_lines([])
            return
        prompt, self._board_drawn = self.prompt, self._board
        # A taller band covers the map, since making room would scroll it there and back.
        clear = USUAL_BAND
        if self.covered_rows:
            rows = []
        elif self._board and prompt:
            whose = f"for {self.session.name_of(prompt.seat)}" if self.session.hot_seat else ""
            rows = question_rows(prompt, self.cursor, width, 10, note=whose)
        elif self._board:
            rows = [rule(width, self.session.waiting())]
        elif unread := self._unread():
            rows = band.news(self.view, unread, self.keymap.shown("log"), width)
        else:
            rows = self._map_band(prompt, width, height)
            clear = max(USUAL_BAND, len(rows))
        rows = filled(rows, max(USUAL_BAND, len(rows)))
        room = height - 1 - len(rows)
        self._title_bar.show_lines([panels.header(self.view, width)])
        self._map.show_lines(filled(self._map_or_board(width, room, height - 1 - clear), room))
        self._band.show_lines(rows)

    def _map_or_board(self, width: int, room: int, for_the_cursor: int) -> list[Line]:
        """The map keeps its cursor within its first `for_the_cursor` rows."""
        view = self.view
        if (board := self._board) is None:
            return self._sheet.draw(
                view, self.app.size, for_the_cursor, self.keymap.shown("zoom-in")
            )
        body = panels.board(view, board, width, max(min(room, 6), room - 4))
        if (spare := room - len(body) - 1) > 0:
            body += [rule(width), *band.log(self.session, width, spare)]
        return body

    def _hand_over(self, player: str, width: int, room: int) -> list[Line]:
        view = self.view
        body = [
            BLANK,
            *prose(f"{facts.phase(view)}.  {facts.score(view)}.", width),
            BLANK,
            *prose(f"Hand the screen to {player}. The other player looks away.", width),
            BLANK,
            panels.enter(f"Show {player}'s blocks"),
            BLANK,
        ]
        told = narration.log(news.news(self.session.log(), self._looked, view), width)
        return body + told[len(body) - room :]

    def _aside(self) -> str:
        view = self.view
        if view.playing and view.phase is Phase.MOVEMENT and (odds := self._hand.odds()):
            return f"Odds: {odds}."
        return facts.supply_key(view) if self._sheet.shows_supply else ""

    def _map_band(self, prompt: Prompt | None, width: int, height: int) -> list[Line]:
        step, aside = self._next_step().words, self._aside()
        rows = band.question(self.session, prompt, self._hand, step, aside, width)
        rows = rows[: height - 1 - LEAST_MAP_ROWS]
        needed = max(panels.LEAST_PANEL_ROWS, self._sheet.chart(self.app.size).size[1])
        if (depth := height - 1 - needed) <= USUAL_BAND:
            # With no room to spare the log shows only in a lull, which keeps a repaint short.
            depth = 0 if self._hand.held or aside or self.session.thinking else LULL_BAND
        rows += band.log(self.session, width, depth - len(rows))
        return rows + [BLANK] * (depth - len(rows))
