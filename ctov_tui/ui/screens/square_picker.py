"""Any form about a square, filled in by moving a cursor over the battle map."""

from collections.abc import Callable
from copy import copy
from functools import partial
from typing import TYPE_CHECKING, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from ctov_tui.fireteam.views.board import BoardView
from ctov_tui.kernel.forms import ANY_SQUARE, SQUARE_CHOICE, Field, Spot
from ctov_tui.kernel.prompts import Command
from ctov_tui.kernel.refusal import Refusal
from ctov_tui.kernel.squares import Square
from ctov_tui.ui.filling import Filling, Lapsed
from ctov_tui.ui.screens.activities import CombatScreen
from ctov_tui.ui.screens.base import CtovScreen
from ctov_tui.ui.text import Hints, Ink, Line, columns, filled, prose, rule
from ctov_tui.ui.widgets.battle_map import Viewport, legend_rows, map_rows, what_is_at
from ctov_tui.ui.widgets.mission import MissionBar
from ctov_tui.ui.widgets.panel import Panel
from ctov_tui.ui.widgets.roster import ROSTER_WIDTH, roster_rows

if TYPE_CHECKING:
    from ctov_tui.games.fireteam.campaigns import FireteamSession

NOTE_ROWS = 6
STRIDE = 5
_STEPS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


class SquarePickerScreen(CtovScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(key, f"step({x}, {y})") for key, (x, y) in _STEPS.items()),
        *(
            Binding(f"shift+{key}", f"step({x * STRIDE}, {y * STRIDE})")
            for key, (x, y) in _STEPS.items()
        ),
        Binding("home", f"step(-{STRIDE}, 0)"),
        Binding("end", f"step({STRIDE}, 0)"),
        Binding("tab", "next_square(1)"),
        Binding("shift+tab", "next_square(-1)"),
        Binding("space,pagedown", "next_subject(1)"),
        Binding("pageup", "next_subject(-1)"),
        Binding("enter", "confirm"),
    ]

    def __init__(
        self, session: "FireteamSession", filling: Filling, when_done: Callable[[], None]
    ) -> None:
        super().__init__()
        self.filling, self._session, self._when_done = filling, session, when_done
        beneath = self.navigator.game
        self._viewport = copy(beneath.viewport) if isinstance(beneath, CombatScreen) else Viewport()
        self._named = 0
        """Which of the form's named squares Tab was last on."""
        self._mission_bar, self._map, self._notes = MissionBar(), Panel(), Panel()

    def compose(self) -> ComposeResult:
        yield from (self._mission_bar, self.key_bar, self._map, self._notes)

    @property
    def rule(self) -> str:
        return self.filling.form.rule or "battle-map"

    @property
    def _spot(self) -> Spot:
        assert self.filling.form.spot is not None
        return self.filling.form.spot

    @property
    def _board(self) -> BoardView | None:
        """None once the fight is over."""
        view = self._session.seat_view().view
        return view.planned_board(self._spot.map) if self._spot.map else view.board

    @property
    def _subject(self) -> Field:
        """Who acts, or what is painted."""
        return self.filling.form.fields[0]

    def hints(self) -> Hints:
        named = self.filling.field(SQUARE_CHOICE)
        hints = [("Arrows", "Move")]
        if named and len(named.choices) > 2:
            hints.append(("Tab", "Next useful square"))
        if len(self._subject.choices) > 1:
            hints.append(("Space", self._subject.label))
        done = "Done" if self._spot.repeats else "Back"
        return [*hints, ("Enter", "OK"), ("Esc", done), *self.keymap.hints("rules")]

    def show_body(self, width: int, height: int) -> None:
        view, board = self._session.seat_view().view, self._board
        self._mission_bar.show_mission(view, view.phase, width)
        if board is None:
            self._map.show_lines([])
            self._notes.show_lines(prose("The fight is over. Escape goes back.", width))
            return
        spot, rows = self._spot, min(len(board.rows), height - 2 - NOTE_ROWS)
        across = min(len(board.rows[0]), width - 2 - (0 if spot.map else ROSTER_WIDTH))
        self._viewport.follow(board, spot.square, across, rows)
        drawn = map_rows(board, self._viewport.corner, across, rows, spot.marked, spot.square)
        if not spot.map:
            seat = self._session.seat
            roster = roster_rows(view, board, max(rows, 6), "" if seat.commands else seat.id)
            drawn = columns(drawn, across + 2, roster)
        self._map.show_lines(drawn)
        self._notes.show_lines(self._note_rows(board, width, height - 1 - len(drawn)))

    def _note_rows(self, board: BoardView, width: int, room: int) -> list[Line]:
        form, square = self.filling.form, self._spot.square
        title = f"{form.title}: {self._subject.shown}"
        where = f"{what_is_at(board, square):>9}" + (
            f" {square!s:>5}" if self._spot.repeats else ""
        )
        rows = [rule(width, title, where)]
        if form.problem:
            rows += prose(form.problem, width, Ink.BAD)
        rows += [row for note in form.notes for row in prose(note, width)]
        key = legend_rows(board, width)
        return (
            [*filled(rows, room - len(key)), *key] if len(rows) + len(key) <= room else rows[:room]
        )

    def _go_to(self, square: Square) -> None:
        self.filling.update({SQUARE_CHOICE: ANY_SQUARE, ANY_SQUARE: str(square)})

    def action_step(self, across: int, down: int) -> None:
        if board := self._board:
            x, y = self._spot.square
            last = Square(len(board.rows[0]) - 1, len(board.rows) - 1)
            self._go_to(Square(max(0, min(last.x, x + across)), max(0, min(last.y, y + down))))

    def action_next_square(self, steps: int) -> None:
        field = self.filling.field(SQUARE_CHOICE)
        if field and (named := [each for each in field.choices if each.value != ANY_SQUARE]):
            self._named = (self._named + steps) % len(named)
            self.filling.set(field, named[self._named].value)

    def action_next_subject(self, steps: int) -> None:
        field = self._subject
        if self._spot.repeats and steps == 1 and len(field.choices) > STRIDE:
            choose = partial(self.filling.set, field)
            self.navigator.list_choices(field.label, field.choices, field.value, choose)
            return
        values = [each.value for each in field.choices]
        self.filling.set(field, values[(values.index(field.value) + steps) % len(values)])
        self._named = 0

    def action_confirm(self) -> None:
        filling = self.filling
        if filling.form.problem:
            raise Refusal(filling.form.problem)
        try:
            command: Command = filling.command()
        except Lapsed as lapsed:
            self.action_back()
            raise Refusal(str(lapsed)) from None
        repeats = self._spot.repeats
        self.navigator.submit(filling.desk, command, closing=None if repeats else self)
        if repeats:
            filling.catch_up()
        else:
            filling.submitted()
            self._when_done()

    def action_back(self) -> None:
        # A square that was chosen for one round would mislead in the next.
        self.filling.submitted()
        super().action_back()
