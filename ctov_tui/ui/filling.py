"""A form being filled in. What is typed outlives Escape, and no other seat can change it."""

from collections.abc import Callable

from ctov_tui.kernel.desk import Desk
from ctov_tui.kernel.forms import Field, FieldKind, Form
from ctov_tui.kernel.prompts import Command
from ctov_tui.kernel.refusal import Refusal
from ctov_tui.ui.sitting import Drafts


class Lapsed(Refusal):
    """The question that the form answers is no longer open."""


class Filling:
    def __init__(
        self, desk: Desk, command: Command, drafts: Drafts, prompt_id: Callable[[], str] = str
    ) -> None:
        """`prompt_id` gives the id that the form's question has now, which may be a new one."""
        self.desk = desk
        self.given = dict(command.values)
        self.target = command.target
        self._prompt_id = prompt_id
        self._drafts = drafts
        self._draft = (command.target, command.prompt.partition(".")[2], *command.values.items())
        self._set_aside: dict[tuple[str, str], dict[str, str]] = {}
        self._fill = desk.open_form(Command(command.target, prompt_id()))
        self.values = drafts.get(self._draft) or dict(self.given)
        self.form = self._fill(self.values)
        if any(self.values.get(each.id, each.value) != each.value for each in self._subjects):
            # The draft was about something that has gone, and must not be applied to another.
            self.values = dict(self.given)
            self.form = self._fill(self.values)

    @property
    def _subjects(self) -> list[Field]:
        return [field for field in self.form.fields if field.leads]

    @property
    def touched(self) -> bool:
        return self.values != self.given

    def field(self, id: str) -> Field | None:
        return next((each for each in self.form.fields if each.id == id), None)

    def set(self, field: Field, value: str) -> None:
        if field.leads and value != field.value:
            # Changes made for one subject must not be applied to the next, nor be lost.
            later = [each.id for each in self.form.fields[self.form.fields.index(field) + 1 :]]
            kept = {id: self.values.pop(id) for id in later if id in self.values}
            self._set_aside[field.id, field.value] = kept
            self.values |= self._set_aside.get((field.id, value), {})
        self.values[field.id] = value
        self.form = self._fill(self.values)
        self.values |= {each.id: each.value for each in self._subjects}
        self._drafts[self._draft] = self.values

    def update(self, values: dict[str, str]) -> None:
        """Set several fields at once, of which none names the form's subject."""
        self.values |= values
        self.form = self._fill(self.values)

    def catch_up(self) -> None:
        """Take in what this seat has just done, to use the form again."""
        self._fill = self.desk.open_form(Command(self.target, self._prompt_id()))
        self.form = self._fill(self.values)

    def field_at_fault(self) -> Field | None:
        """The field that the problem names, or else the first of the step that it came up in."""
        form = self.form
        named = [each for each in form.fields if form.problem.startswith(each.label)]
        nearby = [each for each in form.fields if each.step and each.step == form.problem_step]
        return next(iter(named + nearby), None)

    def command(self) -> Command:
        """The command for exactly what is shown. Raises `Refusal` if it no longer holds."""
        prompt = self._prompt_id()
        try:
            fill = self.desk.open_form(Command(self.target, prompt))
            live = fill(values := self._values_to_send(fill))
        except Refusal as refusal:
            raise Lapsed(str(refusal)) from None
        if changed := _first_difference(self.form, live):
            self._fill, self.form = fill, live
            raise Refusal(f"{changed} while this form was open. Check it, then press Enter.")
        if (live.title, live.notes) != (self.form.title, self.form.notes):
            self._fill, self.form = fill, live
            raise Refusal("This would now do something different. Read it again, then press Enter.")
        return Command(self.target, prompt, values)

    def _values_to_send(self, fill: Callable[[dict[str, str]], Form]) -> dict[str, str]:
        """A form that makes something new keeps its defaults. One that edits sends only changes.

        Otherwise an edit would put back values that other seats have changed since.
        """
        shown = {each.id: each.value for each in self.form.fields}
        chosen = {*self.values, *(each.id for each in self._subjects)}
        values = {id: value for id, value in shown.items() if id in chosen}
        if self._subjects or not _first_difference(self.form, fill(values)):
            return values
        return shown

    def submitted(self) -> None:
        self._drafts.pop(self._draft, None)


def begins_with_text(desk: Desk, command: Command) -> bool:
    """Whether the command's form opens on a text field."""
    try:
        return any(field.kind is FieldKind.TEXT for field in desk.form(command).fields[:1])
    except Refusal:
        return False


def _first_difference(shown: Form, live: Form) -> str:
    before = {field.id: field.value for field in shown.fields}
    for field in live.fields:
        if before.get(field.id) != field.value:
            now = "" if field.kind is FieldKind.TEXT else f" to {field.shown}"
            return f'"{field.label}" changed{now}'
    return "" if len(live.fields) == len(shown.fields) else "The game moved on"
