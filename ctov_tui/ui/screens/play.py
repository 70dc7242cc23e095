"""The keys that the role-playing game's main screens share."""

from functools import partial
from typing import ClassVar

from textual.binding import Binding, BindingType

from ctov_tui.fireteam.commander.preparation import PREPARE
from ctov_tui.kernel.forms import Values
from ctov_tui.kernel.prompts import Command, Option, Prompt
from ctov_tui.kernel.refusal import Refusal
from ctov_tui.kernel.seats import Role
from ctov_tui.ui.screens.bands import BandsScreen
from ctov_tui.ui.screens.base import FAR, CtovScreen
from ctov_tui.ui.screens.game import GameScreen
from ctov_tui.ui.screens.hub import DRAFT, HubScreen
from ctov_tui.ui.screens.journal import JournalScreen
from ctov_tui.ui.screens.sections import SectionsScreen
from ctov_tui.ui.text import Hints
from ctov_tui.ui.wording import narration

_OWN_WORDS = ("narrate", "speak")
_IN_THE_JOURNAL = {
    "subject": "Campaign journal",
    "mission": "A past Hub",
    "service": "Service record",
}


class PlayScreen(BandsScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab", "next_question(1)"),
        Binding("shift+tab", "next_question(-1)"),
        Binding("pageup", "scroll_log(1)"),
        Binding("pagedown", "scroll_log(-1)"),
    ]

    def successor(self) -> GameScreen:
        return self.family.current()

    def discard(self) -> None:
        self.family.discard()

    def page(self, name: str) -> CtovScreen:
        kind, sections = name.partition("/")[0], partial(self.session.page, name)
        if name in ("hub", DRAFT):
            return HubScreen(self.session, name)
        if name == "journal":
            return JournalScreen(self.session)
        if name == "team":
            return SectionsScreen(
                "Soldiers' sheets", sections, "creation", "There are no Soldiers yet."
            )
        if kind in _IN_THE_JOURNAL:
            return SectionsScreen(
                _IN_THE_JOURNAL[kind], sections, "journal", "It is no longer there."
            )
        return super().page(name)

    @property
    def prompt(self) -> Prompt | None:
        prompt = self.questions.prompt
        return prompt if prompt and prompt.options and not self.reading.page else None

    @property
    def rule(self) -> str:
        prompt = self.questions.prompt
        return (prompt and prompt.rule) or "seats"

    def hints(self) -> Hints:
        seat_view, seat = self.session.seat_view(), self.session.seat
        view = seat_view.view
        ids = ["edit", "dice", "fight", "narrate", "log"] if seat.commands else ["log"]
        if seat.role is not Role.SPECTATOR:
            ids += ["undo"] if view.solo else ["undo", "check"]
            # Between missions the war takes the place of the gear, for whoever runs it.
            at_base = view.reward is None and (seat.commands or view.solo)
            ids.append("theater" if at_base else "gear")
        if seat_view.attendance:
            ids.append("talk")
        if view.reward is None:
            ids.append("journal")
        return self.keymap.hints(*ids, "hub", "team", "commands", "rules", "pause", "quit")

    def before_command(self, command: Command) -> None:
        self.reading.acting()

    def after_command(self, command: Command) -> None:
        self.questions.expect_change()
        if "value" not in command.values:
            self.questions.start_over()
        if command.target in _OWN_WORDS:
            self.reading.skip()
        if command.target == PREPARE:
            self.navigator.open_page(DRAFT, in_place=True)

    def take(self, prompt: Prompt, option: Option, values: Values | None = None) -> None:
        if self.questions.just_replaced:
            raise Refusal("The question changed just as you answered. Look again.")
        seat, attendance = self.session.seat, self.session.seat_view().attendance
        name = self.session.name_of(prompt.seat)
        theirs = prompt.seat != seat.id and attendance and name in attendance.here
        if theirs and not self.questions.chosen and name != seat.name:
            self.questions.chosen = True
            raise Refusal(f"{name} is here, and this is theirs. Press again to answer for them.")
        super().take(prompt, option, values)

    def action_choose(self) -> None:
        if self.reading.page:
            self.reading.turn_page()
        elif self.roll:
            self.submit_faces()
        elif self.prompt:
            super().action_choose()
        else:
            raise Refusal(f"{narration.waiting(self.session.seat_view().attendance)}.")

    def action_list_choices(self) -> None:
        if self.reading.page:
            self.reading.turn_page()
        else:
            super().action_list_choices()

    def action_move(self, steps: int) -> None:
        if self.reading.page and steps == FAR:
            self.reading.skip()
        else:
            super().action_move(steps)

    def action_next_question(self, steps: int) -> None:
        self.questions.step(self.prompts(), steps)

    def action_scroll_log(self, pages: int) -> None:
        reading = self.reading
        if not reading.page:
            reading.back = max(0, reading.back + pages * max(1, self.log_room - 1))
        elif pages < 0:
            reading.turn_page()

    def type_character(self, character: str) -> bool:
        if self.faces.type(character, self.keymap):
            return True
        if self.reading.page and character != " " and character not in self.keymap.commands:
            raise Refusal("There is more to read first. Enter reads on, and End skips it.")
        return super().type_character(character)
