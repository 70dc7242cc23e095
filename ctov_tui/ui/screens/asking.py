"""A screen whose business is a prompt."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType

from ctov_tui.kernel.desk import Desk
from ctov_tui.kernel.forms import Values
from ctov_tui.kernel.prompts import Command, Option, Prompt
from ctov_tui.ui.filling import begins_with_text
from ctov_tui.ui.questions import OptionCursor
from ctov_tui.ui.screens.base import FAR, CtovScreen
from ctov_tui.ui.wording.options import question, shortcuts


class AskingScreen(CtovScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "move(-1)"),
        Binding("down", "move(1)"),
        Binding("home", f"move(-{FAR})"),
        Binding("end", f"move({FAR})"),
        Binding("left", "turn(-1)"),
        Binding("right", "turn(1)"),
        Binding("space", "list_choices"),
        Binding("enter", "choose"),
    ]

    def __init__(self, desk: Desk, cursor: OptionCursor) -> None:
        super().__init__()
        self.desk = desk
        self.cursor = cursor

    def prompts(self) -> Sequence[Prompt]:
        raise NotImplementedError

    @property
    def prompt(self) -> Prompt | None:
        """The question whose options are on show."""
        return next(iter(self.prompts()), None)

    def takes_typing(self, character: str) -> bool:
        prompt = self.prompt
        if prompt and (option := shortcuts(prompt).get(character)):
            return option.has_form and begins_with_text(self.desk, Command(option.id, prompt.id))
        return super().takes_typing(character)

    def on_key(self, event: events.Key) -> None:
        if event.is_printable and event.character:
            with self.navigator.explaining_refusals():
                event.stop()
                event.stop(self.type_character(event.character))

    def type_character(self, character: str) -> bool:
        """Options have keys of their own, which change with the question. False if none does."""
        prompt = self.prompt
        option = shortcuts(prompt).get(character) if prompt else None
        if prompt and option:
            self.take(prompt, option)
        return option is not None

    def action_move(self, steps: int) -> None:
        if prompt := self.prompt:
            self.cursor.move(prompt, steps)

    def action_turn(self, steps: int) -> None:
        if (prompt := self.prompt) and (option := self.cursor.current(prompt)).choices:
            values = [choice.value for choice in option.choices]
            self._turn(prompt, option, values[(values.index(option.value) + steps) % len(values)])

    def action_list_choices(self) -> None:
        if (prompt := self.prompt) and (option := self.cursor.current(prompt)).choices:
            choose = partial(self._turn, prompt, option)
            self.navigator.list_choices(option.label, option.choices, option.value, choose)

    def action_choose(self) -> None:
        if prompt := self.prompt:
            option = self.cursor.current(prompt)
            if option.choices:
                self.cursor.reset()
            else:
                self.take(prompt, option)

    def action_back(self) -> None:
        self.cursor.reset()

    def _turn(self, prompt: Prompt, option: Option, value: str) -> None:
        self.navigator.submit(self.desk, Command(option.id, prompt.id, {"value": value}))

    def take(self, prompt: Prompt, option: Option, values: Values | None = None) -> None:
        """`values` start the option's form, if it has one."""
        command = Command(option.id, prompt.id, values or {})
        if option.has_form:
            asked = self.current_id(prompt, option)
            self.navigator.open_form(self.desk, command, asked, self.cursor.reset)
        else:
            self.navigator.submit(self.desk, command)
            self.cursor.reset()

    def current_id(self, prompt: Prompt, option: Option | None = None) -> Callable[[], str]:
        """While a form is open its question may be asked afresh, or live on only as an action."""
        asked = (question(prompt), prompt.title)

        def current() -> str:
            again = next((p for p in self.prompts() if (question(p), p.title) == asked), None)
            if again is None and option and self.sitting.is_action(option):
                return ""
            return (again or prompt).id

        return current
