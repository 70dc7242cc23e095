"""The theater's screen: the map or the battle board, over the question that is open."""

from collections.abc import Callable
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, ClassVar

from ctov_tui.kernel.events import Event
from ctov_tui.kernel.prompts import Command, Option, Prompt
from ctov_tui.kernel.refusal import Refusal
from ctov_tui.table.theater_session import TheaterSession
from ctov_tui.theater.movement import may_ride, why_not
from ctov_tui.theater.state import Block, By, Phase
from ctov_tui.theater.view import BattleBoard, View
from ctov_tui.ui import narration
from ctov_tui.ui.pages.form import FormPage
from ctov_tui.ui.pages.game import GamePage
from ctov_tui.ui.pages.options import shortcuts
from ctov_tui.ui.pages.page import Hints, Page, Picture, titled
from ctov_tui.ui.pages.reader import SectionsPage, TextPage
from ctov_tui.ui.text import BLANK, Ink, Line, line, prose, rule
from ctov_tui.ui.theater import facts, legend, news, panels
from ctov_tui.ui.theater.hand import STEPS, Hand
from ctov_tui.ui.theater.sheet import MapSheet

if TYPE_CHECKING:
    from ctov_tui.ui.shell import Shell

USUAL_BAND = 6
LULL_BAND = 5
MOST_NEWS_ROWS = 9
LEAST_MAP_ROWS = 7
LEGEND_KEY = "w"
STRAY_SECONDS = 0.5
"""An Enter this soon after a turn ends is the last player's, and must not lift the fog."""
_ZOOMS = {"+": True, "=": True, "-": False}
_MOVING = ("movement", "response", "landing")
_FLAVOURS = {By.LAND: "", By.NAVAL: "", By.STRIKE: ""}
"""The kinds of move that need no naming."""

Step = tuple[str, Callable[[], None]]
"""What Enter would do, in words and in deed."""


class TheaterPage(GamePage):
    labels: ClassVar = {"hub": "The war: briefing, cities, the enemy's turn", "team": "Your forces"}
    keys_topic = "war-keys"

    def __init__(self, shell: "Shell", session: TheaterSession, clock: Callable[[], float]) -> None:
        super().__init__(shell, session, session.advice)
        self.session = session
        self._viewer = session.viewer
        view = session.sight().view
        self._hand = Hand(view)
        self._sheet = MapSheet(view.map, self._hand)
        self._looked = news.last_looked(session.log(), view)
        self._news: tuple[View | None, list[Event]] = (None, [])
        self._proposal: Command | None = None
        self._peeking = False
        self._clock, self._opened = clock, clock()

    @property
    def outdated(self) -> bool:
        return self.session.viewer != self._viewer

    def prompts(self) -> tuple[Prompt, ...]:
        return tuple(each for each in self.session.sight().prompts if each.options)

    @property
    def prompt(self) -> Prompt | None:
        return next(iter(self.prompts()), None)

    @property
    def view(self) -> View:
        view, prompt = self.session.sight().view, self.prompt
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
        keys = self.shell.keymap.shown
        return [
            ("Map legend, units and terrain", LEGEND_KEY, self._open_legend),
            ("Zoom in", "+", partial(self._sheet.zoom, True)),
            ("Zoom out", "-", partial(self._sheet.zoom, False)),
            ("Show or hide supply", keys("gear"), self._switch_supply),
            ("Go to the next battle", keys("fight"), self._to_battle),
        ]

    def hints(self) -> Hints:
        keys, view, prompt = self.shell.keymap, self.view, self.prompt
        leaving = (keys.shown("quit"), "Back" if self.shell.over_campaign else "Quit")
        last = [*keys.hints("commands", "rules", "pause"), leaving]
        if self.session.next_player:
            return last
        own = [(keys.shown("gear"), "Supply"), *keys.hints("undo")] * view.playing
        if self._board:
            return [(keys.shown("fight"), "Map"), *keys.hints("log"), *last]
        if self._hand.held:
            return [("Space", "Same hex"), ("Tab", "Next"), ("Esc", "Put down"), *last]
        first = [(keys.shown("hub"), "War"), *keys.hints("log")]
        first += keys.hints("talk") * bool(self.session.sight().company)
        first += [(keys.shown("fight"), "Battle")] * bool(view.battles)
        moving = [("Tab", "Next")] * bool(prompt and prompt.kind in _MOVING)
        return [*first, *moving, *own, (LEGEND_KEY, "Legend"), *last]

    @property
    def _board(self) -> BattleBoard | None:
        return None if self._peeking else self.view.board

    def _unread(self) -> list[Event]:
        view = self.view
        if not self.prompt or not view.playing or view.phase is Phase.BATTLES:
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
        if key == LEGEND_KEY:
            self._open_legend()
        elif key in _ZOOMS and not command:
            self._sheet.zoom(_ZOOMS[key])
        elif command == "gear":
            self._switch_supply()
        elif command == "fight":
            self._to_battle()
        elif self._board:
            return prompt is not None and self.answer(prompt, key)
        elif key in STEPS:
            self._hand.step(key)
        elif key in ("enter", "escape") and self._unread():
            self._dismiss_news()
        elif key == "enter":
            self._next_step()[1]()
        else:
            return self._press_on_map(prompt, key)
        return True

    def _take_over(self) -> None:
        if self.session.commands and self._clock() - self._opened < STRAY_SECONDS:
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
        view, prompt, hand = self.view, self.prompt, self._hand
        if view.phase is Phase.OVER:
            return self._way_out()
        if prompt is None:
            return "", partial(self.shell.notify, f"{self.session.waiting()}.")
        if view.board:
            return "Back to the battle", self._to_battle
        if held := hand.held:
            return self._step_with(prompt, held)
        if prompt.kind != "landing" and (block := hand.suggested()):
            return f"Pick up {view.label(block)}", partial(hand.pick, block)
        if prompt.kind == "production" and (step := self._purchase(prompt)):
            return step
        here = (each for each in prompt.options if each.id == f"battle-{hand.hex}")
        option = next(here, None) or self.session.advice(prompt) or prompt.options[0]
        label = f"{option.label} ({option.detail})" if option.detail else option.label
        return label, partial(self.take, prompt, option)

    def _purchase(self, prompt: Prompt) -> Step | None:
        """Unspent PP are usually lost, so Enter offers to spend them before it ends the phase."""
        if self._proposal is None or self._proposal.prompt != prompt.id:
            self._proposal = self.session.proposal(prompt)
        command = self._proposal
        option = next(each for each in prompt.options if each.id == command.target)
        take = partial(self.take_with, prompt, option, command.values)
        return (f"{option.label}, as the advisor would...", take) if option.has_form else None

    def _way_out(self) -> Step:
        if self.shell.over_campaign:
            return "Back to the campaign", self.shell.close_theater
        return "Read the log", partial(self.shell.run, "log")

    def _step_with(self, prompt: Prompt, held: Block) -> Step:
        view, hand = self.view, self._hand
        if moves := hand.reach(held).get(hand.hex):
            verb = "Attack" if hand.hex in view.enemy else "Land at" if held.aloft else "Move to"
            how = _FLAVOURS.get(moves[0].by, f" ({moves[0].by})") * (not held.aloft)
            river = "; the river costs it round 1" * moves[0].forfeits
            text = f"{verb} {view.map.place(hand.hex)}{how}{river}"
            return text, partial(self._move, prompt, held)
        if hand.hex == held.hex:
            return "Leave it here; or take the arrows to a *", hand.stay
        return "Why not here?", partial(self._explain, held)

    def _explain(self, held: Block) -> None:
        view, hex = self.view, self._hand.hex
        if view.phase is Phase.MOVEMENT:
            raise Refusal(why_not(view, held, hex))
        what = "a free base" if view.phase is Phase.LANDING else "a battle that it can join"
        raise Refusal(f"{hex} is not {what} within its range. Those are marked *.")

    def _move(self, prompt: Prompt, held: Block) -> None:
        view, hex = self.view, self._hand.hex
        command = Command("move", prompt.id, {"block": held.id, "to": hex})
        ways = self._hand.reach(held)[hex]
        if (len(ways) > 1 and hex in view.enemy) or may_ride(view, held, hex)[0]:
            asked = self.current_id(prompt)
            done = partial(self._hand.pick, None)
            self.shell.open(FormPage(self.shell, self.session, command, asked, done))
        else:
            self.shell.submit(self.session, command)
            self._hand.pick(None)

    def room_for_band(self, width: int, height: int) -> int:
        return height - 1 - LEAST_MAP_ROWS

    def draw(self, width: int, height: int) -> Picture:
        if player := self.session.next_player:
            return self._hand_over(player, width, height)
        prompt = self.prompt
        if self._board and prompt:
            mine = self.session.name_of(prompt.seat) * self.session.hot_seat
            band = self.options.draw(prompt, width, 10, [], mine and f"for {mine}")
        elif self._board:
            band = [rule(width, self.session.waiting())]
        elif unread := self._unread():
            band = self._news_band(unread, width)
        else:
            band = self._map_band(prompt, width, height)
        return self.over_band(width, height, Picture(band))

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

    def _news_band(self, unread: list[Event], width: int) -> list[Line]:
        rows = narration.log(unread, width, marked=False)
        title = "Briefing" if self.view.phase is Phase.SETUP else "Since you last looked"
        note = f"{self.shell.keymap.shown('log')}: the rest" * (len(rows) > MOST_NEWS_ROWS)
        return [rule(width, title, note), *rows[-MOST_NEWS_ROWS:], panels.enter("Go on")]

    def _map_band(self, prompt: Prompt | None, width: int, height: int) -> list[Line]:
        view, hand, company = self.view, self._hand, self.session.sight().company
        title, texts = (
            (prompt.title, list(prompt.lines)) if prompt else (self.session.waiting(), [])
        )
        if view.phase is Phase.OVER:
            title = facts.result(view)
        note = texts.pop(0).rstrip(".") if texts and len(texts[0]) < width // 2 else ""
        if company and company.away:
            note = f"{note}  Away: {', '.join(company.away)}".strip()
        if held := hand.held:
            title = f"{facts.block_name(view, held)} at {held.hex}: {facts.ratings(view, held)}"
        step = self._next_step()[0]
        rows = [rule(width, title, note), *[panels.enter(step)] * bool(step)]
        if prompt and not held and not view.board:
            keyed = shortcuts(prompt).items()
            rows += panels.keyed([(key, o.label + "..." * o.has_form) for key, o in keyed], width)
        odds = hand.odds() if view.playing and view.phase is Phase.MOVEMENT else None
        if odds:
            rows += prose(f"Odds: {odds}.", width)
        elif self._sheet.shows_supply:
            rows.append(line(f" S source, + supplied, ! cut off: {facts.hungry(view)}."))
        else:
            for text in texts:
                rows += prose(text, width, Ink.GOOD if text.startswith("Tip:") else Ink.TEXT)
        rows = rows[: self.room_for_band(width, height)]
        needed = max(panels.LEAST_PANEL_ROWS, self._sheet.chart(self.shell.size).size[1])
        if height - 1 - needed > USUAL_BAND:
            return rows + self._log(width, max(0, height - 1 - needed - len(rows)))
        # With no room to spare the log shows only in a lull, which keeps a repaint short.
        lull = not (held or odds or self._sheet.shows_supply)
        return rows + self._log(width, max(0, LULL_BAND - len(rows)) * lull)

    def _log(self, width: int, room: int) -> list[Line]:
        events = [each.event for each in islice(reversed(self.session.log()), room)]
        return narration.log(events[::-1], width, marked=False)[-room:] if room else []

    def over_band(self, width: int, height: int, band: Picture) -> Picture:
        view, lines = self.view, band.lines + [BLANK] * (USUAL_BAND - len(band.lines))
        room = height - 1 - len(lines)
        if board := self._board:
            body = panels.board(view, board, width, max(min(room, 6), room - 4))
            if (spare := room - len(body) - 1) > 0:
                body += [rule(width), *self._log(width, spare)]
        else:
            body = self._sheet.draw(view, self.shell.size, room)
        head = [panels.header(view, width), *body, *[BLANK] * (room - len(body))]
        cursor = band.cursor and (band.cursor[0], band.cursor[1] + len(head))
        return Picture(head + lines, cursor)
