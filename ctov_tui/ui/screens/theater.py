"""The theater's screen: the map beside the open question, or the battle board over it."""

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
from ctov_tui.ui.text import BLANK, Hints, Ink, Line, filled, line, prose, rule
from ctov_tui.ui.theater import band, facts, keys, layout, legend, news, panels
from ctov_tui.ui.theater.hand import STEPS, Hand
from ctov_tui.ui.theater.sheet import MapSheet
from ctov_tui.ui.theater.steps import Step, Steps
from ctov_tui.ui.widgets.panel import Panel
from ctov_tui.ui.widgets.prompt import dice_entry_rows, question_rows
from ctov_tui.ui.wording import narration
from ctov_tui.ui.wording.options import shortcuts

BOARD_BAND = 6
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
        self._body = Panel(id="map")
        self._dice_cursor: tuple[int, int] | None = None

    def compose(self) -> ComposeResult:
        yield from (self._body, self.key_bar)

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
    def roll(self) -> Prompt | None:
        return next((each for each in self.session.seat_view().prompts if each.dice), None)

    @property
    def text_cursor(self) -> tuple[int, int] | None:
        return self._dice_cursor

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
        if self.faces.type(character, keymap):
            return True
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
        elif self.roll:
            self.submit_faces()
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
        if self.roll or not self._on_the_map:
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
            self._hand.jump()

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
        self._dice_cursor, self._board_drawn = None, self._board
        if player := self.session.next_player:
            self._body.show_lines(filled(self._hand_over(player, width, height), height))
            return
        foot = self._foot(width, height)
        room = height - len(foot)
        if board := self._board_drawn:
            body = layout.battle(self.session, board, width, room)
        else:
            # A notice or a form covers the map, since making room would change its scale.
            size = (width, self.app.size.height - 1)
            body = layout.war_map(
                self.view, self._sheet, self._hand, self._words, size, self.session
            )
        self._body.show_lines([*filled(body, room), *foot])

    def _foot(self, width: int, height: int) -> list[Line]:
        """The full-width rows for typing dice, and for a battle's question."""
        prompt, session = self.prompt, self.session
        whose = f"for {session.name_of(prompt.seat)}" if prompt and session.hot_seat else ""
        if self.covered_rows:
            return [BLANK] * BOARD_BAND if self._board else []
        if roll := self.roll:
            rows, (x, y) = dice_entry_rows(roll, self.faces.text, width, [], "")
            self._dice_cursor = (x, y + height - len(rows))
            return rows
        if not self._board:
            return []
        rows = [rule(width, session.waiting())]
        if prompt:
            rows = question_rows(prompt, self.cursor, width, 10, note=whose)
        return filled(rows, max(BOARD_BAND, len(rows)))

    def _words(self, width: int, room: int) -> list[Line]:
        """The news or the question, for the panel beside the map."""
        aside = self._aside()
        if (unread := self._unread()) and not self._hand.reviewed():
            return band.news(self.view, unread, self.keymap.shown("log"), width, room)
        step = "" if self.roll else self._next_step().words
        if unread:
            return [rule(width, "News"), *prose(aside, width), *panels.enter(step, width)]
        return band.question(self.session, self.prompt or self.roll, self._hand, step, aside, width)

    def _hand_over(self, player: str, width: int, room: int) -> list[Line]:
        view = self.view
        body = [
            line((" HAND OVER", Ink.TITLE)),
            BLANK,
            *prose(f"{facts.phase(view)}.  {facts.score(view)}.", width),
            BLANK,
            *prose(f"Hand the screen to {player}. The other player looks away.", width),
            BLANK,
            *panels.enter(f"Show {player}'s blocks", width),
            BLANK,
        ]
        told = narration.log(news.news(self.session.log(), self._looked, view), width)
        return body + told[len(body) - room :]

    def _aside(self) -> str:
        view = self.view
        if reviewed := self._hand.reviewed():
            return reviewed
        if view.playing and view.phase is Phase.MOVEMENT and (odds := self._hand.odds()):
            return f"Odds: {odds}."
        return facts.supply_key(view) if self._sheet.shows_supply else ""
