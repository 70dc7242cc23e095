"""A screen whose business is a prompt."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from ctov_tui.kernel.desk import Desk
from ctov_tui.kernel.forms import Values
from ctov_tui.kernel.prompts import Command, Option, Prompt
from ctov_tui.ui.pages.form import FormPage
from ctov_tui.ui.pages.menu import Entry, MenuPage
from ctov_tui.ui.pages.options import OptionList, question, shortcuts
from ctov_tui.ui.pages.page import Page, step

if TYPE_CHECKING:
    from ctov_tui.ui.shell import Shell


class AskingPage(Page):
    def __init__(
        self, shell: "Shell", desk: Desk, advice: Callable[[Prompt], Option | None]
    ) -> None:
        super().__init__(shell)
        self.desk = desk
        self.options = OptionList(advice)

    def prompts(self) -> tuple[Prompt, ...]:
        raise NotImplementedError

    def answer(self, prompt: Prompt, key: str) -> bool:
        option = self.options.current(prompt)
        if steps := step(key, 0):
            self.options.move(prompt, steps)
        elif option.choices and key in ("left", "right"):
            values = [choice.value for choice in option.choices]
            turned = values.index(option.value) + (1 if key == "right" else -1)
            self._turn(prompt, option, values[turned % len(values)])
        elif option.choices and key == " ":
            self._list_choices(prompt, option)
        elif key == "escape" or (option.choices and key == "enter"):
            self.options.reset()
        elif chosen := (option if key == "enter" else shortcuts(prompt).get(key)):
            self.take(prompt, chosen)
        else:
            return False
        return True

    def take(self, prompt: Prompt, option: Option) -> None:
        self.take_with(prompt, option, {})

    def take_with(self, prompt: Prompt, option: Option, values: Values) -> None:
        """`values` start its form, if it has one."""
        command = Command(option.id, prompt.id, values)
        if option.has_form:
            asked = self.current_id(prompt, option)
            self.shell.open(FormPage(self.shell, self.desk, command, asked, self.options.reset))
        else:
            self.shell.submit(self.desk, command)
            self.options.reset()

    def current_id(self, prompt: Prompt, option: Option | None = None) -> Callable[[], str]:
        """While a form is open its question may be asked afresh, or live on only as an action."""
        asked = (question(prompt), prompt.title)

        def current() -> str:
            again = next((p for p in self.prompts() if (question(p), p.title) == asked), None)
            if again is None and option and self.shell.is_action(option):
                return ""
            return (again or prompt).id

        return current

    def _turn(self, prompt: Prompt, option: Option, value: str) -> None:
        self.shell.submit(self.desk, Command(option.id, prompt.id, {"value": value}))

    def _list_choices(self, prompt: Prompt, option: Option) -> None:
        entries = [
            Entry(choice.label, partial(self._turn, prompt, option, choice.value))
            for choice in option.choices
        ]
        self.shell.open(MenuPage.of(self.shell, option.label, lambda: entries))
