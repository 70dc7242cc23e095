"""The keys that the role-playing game's main screens share."""

from functools import partial
from typing import TYPE_CHECKING, ClassVar

from textual import events
from textual.binding import Binding, BindingType

from ctov_tui.fireteam.commander.preparation import PREPARE
from ctov_tui.kernel.forms import Values
from ctov_tui.kernel.prompts import Command, Option, Prompt
from ctov_tui.kernel.refusal import Refusal
from ctov_tui.kernel.seats import Role
from ctov_tui.kernel.words import printable
from ctov_tui.table.faces import is_meant_as_faces
from ctov_tui.table.session import FACES
from ctov_tui.ui.screens.bands import BandsScreen
from ctov_tui.ui.screens.base import FAR, CtovScreen
from ctov_tui.ui.screens.game import GameScreen
from ctov_tui.ui.screens.hub import DRAFT, HubScreen
from ctov_tui.ui.screens.journal import JournalScreen
from ctov_tui.ui.screens.sections import SectionsScreen
from ctov_tui.ui.text import Hints
from ctov_tui.ui.wording import narration

if TYPE_CHECKING:
    pass

MOST_TYPED_FOR_DICE = 60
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
        Binding("backspace", "erase_face"),
        Binding("ctrl+w,alt+backspace", "erase_word"),
        Binding("ctrl+u", "back"),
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
        elif roll := self.roll:
            self.navigator.submit(self.session, Command(FACES, roll.id, {FACES: self.faces}))
            self.sitting.drafts.pop(FACES, None)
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

    def _set_faces(self, text: str) -> None:
        if roll := self.roll:
            self.sitting.drafts[FACES] = {roll.title: printable(text[:MOST_TYPED_FOR_DICE])}

    def type_character(self, character: str) -> bool:
        """Once a face has been typed, letters are text too, so that "4d6" runs no command."""
        begun = self.faces and self.keymap.commands.get(character) not in ("rules", "pause")
        if self.roll and (begun or is_meant_as_faces(character)):
            self._set_faces((self.faces + character).lstrip())
            return True
        if self.reading.page and character != " " and character not in self.keymap.commands:
            raise Refusal("There is more to read first. Enter reads on, and End skips it.")
        return super().type_character(character)

    def action_erase_face(self) -> None:
        self._set_faces(self.faces[:-1])

    def action_erase_word(self) -> None:
        self._set_faces(self.faces[: self.faces.rstrip().rfind(" ") + 1])

    def action_back(self) -> None:
        self._set_faces("")
        super().action_back()

    def on_paste(self, event: events.Paste) -> None:
        if self.roll:
            event.stop()
            self._set_faces(self.faces + " ".join(event.text[:MOST_TYPED_FOR_DICE].split()))
