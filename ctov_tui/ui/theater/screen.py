"""The theater's screen: the map or the battle board, over the question that is open."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, ClassVar

from ctov_tui.games.theater.session import TheaterSession
from ctov_tui.kernel.events import Event
from ctov_tui.kernel.prompts import Command, Option, Prompt
from ctov_tui.kernel.refusal import Refusal
from ctov_tui.theater.model.state import Phase
from ctov_tui.theater.views.view import BattleBoard, TheaterView
from ctov_tui.ui import narration
from ctov_tui.ui.keymap import MAP_BINDINGS
from ctov_tui.ui.pages.game import GamePage
from ctov_tui.ui.pages.options import shortcuts
from ctov_tui.ui.pages.page import Hints, Page, Picture, titled
from ctov_tui.ui.pages.reader import SectionsPage, TextPage
from ctov_tui.ui.text import BLANK, Line, prose, rule
from ctov_tui.ui.theater import band, facts, keys, legend, news, panels
from ctov_tui.ui.theater.hand import STEPS, Hand
from ctov_tui.ui.theater.sheet import MapSheet
from ctov_tui.ui.theater.steps import Step, Steps

if TYPE_CHECKING:
    from ctov_tui.ui.shell import Shell

USUAL_BAND = 6
LULL_BAND = 5
LEAST_MAP_ROWS = 7
STRAY_SECONDS = 0.5
"""An Enter this soon after a turn ends is the last player's, and must not lift the fog."""
_MOVING = ("movement", "response", "landing")


class TheaterPage(GamePage):
    labels: ClassVar = {"hub": "The war and the enemy's turn", "team": "Your forces"}
    keys_topic = "war-keys"

    def __init__(self, shell: "Shell", session: TheaterSession, clock: Callable[[], float]) -> None:
        super().__init__(shell, session, session.advice)
        self.session = session
        self._viewer = session.viewer
        view = session.seat_view().view
        self._hand = Hand(view)
        self._sheet = MapSheet(view.map, self._hand)
        self._looked = news.last_looked(session.log(), view)
        self._news: tuple[TheaterView | None, list[Event]] = (None, [])
        self._steps = Steps(self, session, self._hand)
        self._peeking = False
        self._board_drawn: BattleBoard | None = None
        self._clock, self._opened = clock, clock()
        self._commands: dict[str, Callable[[], None]] = {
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
    def prompt(self) -> Prompt | None:
        return next(iter(self.prompts()), None)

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

    def acted(self) -> None:
        self._peeking = False

    def reading(self, name: str) -> Page:
        title, page, rule = (
            ("The war", "war", "war-turn") if name == "hub" else ("Forces", "forces", "war-fog")
        )
        empty = "No blocks are on the map yet."
        return SectionsPage(self.shell, title, partial(self.session.page, page), rule, empty)

    def commands(self) -> list[tuple[str, str, Callable[[], None]]]:
        shown = self.shell.keymap.shown
        return [(MAP_BINDINGS[id].label, shown(id), deed) for id, deed in self._commands.items()]

    def hints(self) -> Hints:
        keymap, view, prompt = self.shell.keymap, self.view, self.prompt
        leaving = (keymap.shown("quit"), "Back" if self.shell.over_campaign else "Quit")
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

    def press(self, key: str) -> bool:
        self.session.retry()
        if self.session.next_player:
            if key == "enter":
                self._take_over()
            return key == "enter"
        prompt, command = self.prompt, self.shell.command_of(key)
        keys.refuse_role_playing(command, self.shell.keymap)
        if key == "=" and not command and self.shell.keymap.keys["zoom-in"] == "+":
            command = "zoom-in"  # The same key, without Shift.
        if command in self._commands:
            self._commands[command]()
        elif self._board:
            return prompt is not None and self.answer(prompt, key)
        elif key in STEPS:
            self._hand.step(key)
        elif key == "escape" and self._unread():
            self._dismiss_news()
        elif key == "enter":
            step = self._next_step()
            self._dismiss_news()
            step.deed()
        else:
            return self._press_on_map(prompt, key)
        return True

    def _take_over(self) -> None:
        if self.session.commands_sent and self._clock() - self._opened < STRAY_SECONDS:
            raise Refusal(f"Not so fast: {self.session.next_player} presses Enter.")
        self.session.take_over()

    def _press_on_map(self, prompt: Prompt | None, key: str) -> bool:
        if key == "escape":
            self._peeking = self._sheet.shows_supply = False
            self._hand.pick(None)
        elif key == " ":
            self._hand.pick_here()
        elif key in ("tab", "shift+tab"):
            self._hand.pick_next(backwards=key != "tab")
        elif prompt and (option := shortcuts(prompt).get(key)):
            self._dismiss_news()
            self._take_here(prompt, option)
            return True
        else:
            return False
        self._dismiss_news()
        return True

    def _open_legend(self) -> None:
        lines = partial(legend.lines, self.session.page("tables"), self.shell.keymap)
        self.shell.open(TextPage(self.shell, "The map, the units and the terrain", lines))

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
        self.take_with(prompt, option, values)

    def _next_step(self) -> Step:
        view, prompt = self.view, self.prompt
        if self._unread():
            # With nothing to decide, one Enter serves for the news and the question.
            if prompt and len(prompt.options) == 1:
                return Step(band.GO_ON, partial(self.take, prompt, prompt.options[0]))
            return Step(band.GO_ON, lambda: None)
        if view.phase is Phase.OVER and self.shell.over_campaign:
            return Step("Back to the campaign", self.shell.close_theater)
        if view.phase is Phase.OVER:
            return Step("Read the log", partial(self.shell.run, "log"))
        if prompt is None:
            return Step("", partial(self.shell.notify, f"{self.session.waiting()}."))
        if view.board:
            return Step("Back to the battle", self._to_battle)
        return self._steps.next(view, prompt)

    def room_for_band(self, width: int, height: int) -> int:
        return height - 1 - LEAST_MAP_ROWS

    def draw(self, width: int, height: int) -> Picture:
        if player := self.session.next_player:
            return self._hand_over(player, width, height)
        prompt, self._board_drawn = self.prompt, self._board
        if self._board and prompt:
            mine = self.session.name_of(prompt.seat) if self.session.hot_seat else ""
            rows = self.options.draw(prompt, width, 10, [], mine and f"for {mine}")
        elif self._board:
            rows = [rule(width, self.session.waiting())]
        elif unread := self._unread():
            rows = band.news(self.view, unread, self.shell.keymap.shown("log"), width)
        else:
            rows = self._map_band(prompt, width, height)
            return self._laid_out(width, height, Picture(rows), max(USUAL_BAND, len(rows)))
        return self.over_band(width, height, Picture(rows))

    def _hand_over(self, player: str, width: int, height: int) -> Picture:
        view = self.view
        told = news.news(self.session.log(), self._looked, view)
        body = [
            *prose(f"{facts.phase(view)}.  {facts.score(view)}.", width),
            BLANK,
            *prose(f"Hand the screen to {player}. The other player looks away.", width),
            BLANK,
            panels.enter(f"Show {player}'s blocks"),
            BLANK,
        ]
        body += narration.log(told, width)[len(body) + 3 - height :]
        return titled("HAND OVER", width, height, [BLANK, *body])

    def _aside(self) -> str:
        view = self.view
        if view.playing and view.phase is Phase.MOVEMENT and (odds := self._hand.odds()):
            return f"Odds: {odds}."
        return facts.supply_key(view) if self._sheet.shows_supply else ""

    def _map_band(self, prompt: Prompt | None, width: int, height: int) -> list[Line]:
        step, aside = self._next_step().words, self._aside()
        rows = band.question(self.session, prompt, self._hand, step, aside, width)
        rows = rows[: self.room_for_band(width, height)]
        needed = max(panels.LEAST_PANEL_ROWS, self._sheet.chart(self.shell.size).size[1])
        if (depth := height - 1 - needed) <= USUAL_BAND:
            # With no room to spare the log shows only in a lull, which keeps a repaint short.
            depth = 0 if self._hand.held or aside or self.session.thinking else LULL_BAND
        rows += band.log(self.session, width, depth - len(rows))
        return rows + [BLANK] * (depth - len(rows))

    def over_band(self, width: int, height: int, band: Picture) -> Picture:
        # A taller band covers the map, since making room would scroll it there and back.
        return self._laid_out(width, height, band, USUAL_BAND)

    def _laid_out(self, width: int, height: int, foot: Picture, clear: int) -> Picture:
        """The map keeps its cursor out of the last `clear` rows."""
        view, lines = self.view, foot.lines + [BLANK] * (USUAL_BAND - len(foot.lines))
        room = height - 1 - len(lines)
        if board := self._board:
            body = panels.board(view, board, width, max(min(room, 6), room - 4))
            if (spare := room - len(body) - 1) > 0:
                body += [rule(width), *band.log(self.session, width, spare)]
        else:
            zoom_key = self.shell.keymap.shown("zoom-in")
            body = self._sheet.draw(view, self.shell.size, height - 1 - clear, zoom_key)[:room]
        head = [panels.header(view, width), *body, *[BLANK] * (room - len(body))]
        cursor = foot.cursor and (foot.cursor[0], foot.cursor[1] + len(head))
        return Picture(head + lines, cursor)
