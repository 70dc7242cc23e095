"""Making a Soldier a step at a time: each choice explained, beside the sheet that it makes."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from ctov_tui.kernel.forms import REVIEW, Choice, Field, FieldKind
from ctov_tui.ui.filling import Filling
from ctov_tui.ui.screens.base import SHEET_WIDTH, WIDE
from ctov_tui.ui.screens.filling import FillingScreen
from ctov_tui.ui.text import BLANK, Hints, Ink, Line, clip, filled, line, pad, prose, rule, width_of
from ctov_tui.ui.widgets.bars import TitleBar, step_row
from ctov_tui.ui.widgets.editors import MarkedList
from ctov_tui.ui.widgets.panel import Panel

HINT_ROWS = 3
_FIELDS_BEGIN = 3
"""The screen row of the first field, under the title, the steps and a line."""


class SoldierScreen(FillingScreen):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+r", "fill_in_the_rest", priority=True)]

    def __init__(self, filling: Filling, when_done: Callable[[], None]) -> None:
        super().__init__(filling, when_done)
        self._step = filling.form.steps[0]
        self._title_bar, self._sheet = TitleBar(), Panel(id="sheet")
        self._choices = MarkedList(markup=False, classes="editor")
        self._listed: list[str] = []

    def compose(self) -> ComposeResult:
        yield from (self._title_bar, self.key_bar, self._sheet)
        yield from (each for each in super().compose() if each is not self.key_bar)
        yield self._choices

    @property
    def fields(self) -> Sequence[Field]:
        """A field that comes before any step, such as which Soldier, is in the first."""
        form = self.filling.form
        return [each for each in form.fields if (each.step or form.steps[0]) == self._step]

    @property
    def _is_picking(self) -> bool:
        return self.field is not None and self.field.kind is FieldKind.PICK

    def hints(self) -> Hints:
        if self._step == REVIEW:
            return [("Enter", "Done"), ("Esc", "Back"), *self.standard_hints(typing=self.typing)]
        hints = [("Tab", "Field")] if len(self.fields) > 1 else []
        hints += [("Up/Down", "Choose")] if self._is_picking else []
        hints += [("Enter", "Next"), ("Esc", "Back"), ("^R", "Fill in the rest")]
        return [*hints, *self.standard_hints(typing=self.typing)]

    def go_to(self, field: Field) -> None:
        self._step = field.step or self.filling.form.steps[0]
        super().go_to(field)

    def _go_to_step(self, step: str) -> None:
        self._step = step
        if self.fields:
            self.go_to(self.fields[0])

    def action_move(self, steps: int) -> None:
        if self._is_picking:
            self.action_change(steps)
        else:
            super().action_move(steps)

    def action_enter(self) -> None:
        """On to this step's next choice, or else to the next step. The last step submits."""
        fields, field, steps = self.fields, self.field, self.filling.form.steps
        later = fields[fields.index(field) + 1 :] if field else []
        if self._step == REVIEW:
            self.submit()
        elif self._is_picking and later:
            self.go_to(later[0])
        elif (at_fault := self.filling.field_at_fault()) and at_fault in fields:
            self.tried = True
            self.go_to(at_fault)
        else:
            self._go_to_step(steps[steps.index(self._step) + 1])

    def action_back(self) -> None:
        steps = self.filling.form.steps
        if place := steps.index(self._step):
            self._go_to_step(steps[place - 1])
        else:
            super().action_back()

    def action_fill_in_the_rest(self) -> None:
        """Every choice already has a default that suits the MOS, so only the review is left."""
        self._go_to_step(REVIEW)

    def show_body(self, width: int, height: int) -> None:
        form, left = self.filling.form, width - SHEET_WIDTH
        self._title_bar.show_lines(
            [
                line((f" {form.title.upper()}", Ink.TITLE)),
                line(" ") + step_row(form.steps, self._step),
            ]
        )
        laid = self.lay_out_fields(left)
        if self.field and self._is_picking and len(self.fields) == 1:
            rows = [rule(left, self.field.label)]
        else:
            rows = [rule(left, self._step), *laid.rows, *self._choices_made(left), BLANK]
        listed = self._show_choices(len(rows) + 2, left, height - 2 - len(rows) - HINT_ROWS - 1)
        rows += [BLANK] * (listed + 1 if listed else 0)
        self.panel.show_lines([*rows, *self._explanation(left)][: height - 2])
        self.place_editor(laid.indent, _FIELDS_BEGIN + laid.first, left - laid.indent - 1)
        self._show_sheet(height - 2)

    def _choices_made(self, width: int) -> list[Line]:
        """For the review: every answer from the steps before."""
        if self._step != REVIEW:
            return []
        made = [each for each in self.filling.form.fields if each.step != REVIEW and each.value]
        column = max(width_of(each.label) for each in made)
        return [
            line(f"   {pad(f.label, column)}  ", (clip(f.shown, width - column - 6), Ink.VALUE))
            for f in made
        ]

    def _show_choices(self, row: int, width: int, room: int) -> int:
        """List the choices of the field in hand from this screen row. Returns the rows taken."""
        field = self.field if self._is_picking else None
        self._choices.display = field is not None
        if field is None:
            return 0
        labels = _labels(field.choices, width - 4)
        if labels != self._listed:
            self._listed = labels
            self._choices.set_options(labels)
        styles, rows = self._choices.styles, min(len(labels), room)
        styles.offset, styles.width, styles.height = (0, row), width - 1, rows
        self._choices.highlighted = [each.value for each in field.choices].index(field.value)
        return rows

    def _explanation(self, width: int) -> list[Line]:
        form, field = self.filling.form, self.field
        if problem := self.problem_rows(width):
            return problem
        if field and self.app.size.width >= WIDE and any(each.hint for each in field.choices):
            return [row for each in field.choices for row in _explained(each, field, width)]
        texts = [field.hint] if field and field.hint else []
        if self._step == REVIEW:
            texts += form.notes
        return [row for text in texts for row in (*prose(text, width), BLANK)]

    def _show_sheet(self, height: int) -> None:
        title, *rest = self.filling.form.sheet or ("",)
        body = [line(("|", Ink.RULE), f" {clip(text, SHEET_WIDTH - 2)}") for text in rest]
        edge = [line(("|", Ink.RULE))] * (height - 1 - len(body))
        self._sheet.show_lines(filled([rule(SHEET_WIDTH, title), *body, *edge], height))


def _labels(choices: Sequence[Choice], width: int) -> list[str]:
    column = max(width_of(choice.label) for choice in choices)
    return [clip(f"{pad(each.label, column)}  {each.remark}".rstrip(), width) for each in choices]


def _explained(choice: Choice, field: Field, width: int) -> list[Line]:
    """A wide window explains every choice at once, so that they can be compared."""
    text = choice.hint if choice.hint.startswith(choice.label) else f"{choice.label}: {choice.hint}"
    return prose(text, width, Ink.VALUE if choice.value == field.value else Ink.FAINT, hang=2)
