"""What the two screens for forms share: the field in hand, its editor, and submitting."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import ClassVar

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Input, TextArea

from ctov_tui.kernel.forms import NAME_LENGTH, Field, FieldKind
from ctov_tui.kernel.refusal import Refusal
from ctov_tui.kernel.words import printable
from ctov_tui.ui.filling import Filling, Lapsed
from ctov_tui.ui.screens.base import CtovScreen
from ctov_tui.ui.text import Ink, Line, prose
from ctov_tui.ui.widgets.editors import LineEditor
from ctov_tui.ui.widgets.fields import FieldRows, FieldsPanel, field_rows
from ctov_tui.ui.widgets.prose_editor import ProseEditor

MOST_TEXT_ROWS = 5
MOST_DIGITS = 7


class FillingScreen(CtovScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "enter", priority=True),
        Binding("tab", "next_field(1)"),
        Binding("shift+tab", "next_field(-1)"),
        Binding("down", "move(1)"),
        Binding("up", "move(-1)"),
        Binding("right", "change(1)"),
        Binding("left", "change(-1)"),
        Binding("space", "pick"),
        Binding("backspace", "erase_digit"),
    ]

    def __init__(self, filling: Filling, when_done: Callable[[], None]) -> None:
        super().__init__()
        self.filling = filling
        self.panel = FieldsPanel()
        self.tried = False
        self._when_done = when_done
        self._at = next((f.id for f in filling.form.fields if f.id not in filling.given), "")
        self._fresh = True
        """The next digit typed replaces the number, and is not added to it."""
        self._ticking = 0
        self._line_editor = LineEditor(classes="editor")
        self._prose_editor = ProseEditor(classes="editor")
        self._editing: tuple[str, str] | None = None
        """The id and the value of the field whose text is in an editor."""

    def compose(self) -> ComposeResult:
        yield from (self.panel, self.key_bar, self._line_editor, self._prose_editor)

    def on_mount(self) -> None:
        self.call_later(self.navigator.follow)

    @property
    def fields(self) -> Sequence[Field]:
        """Those that are on show."""
        return self.filling.form.fields

    @property
    def field(self) -> Field | None:
        fields = self.fields
        return next((each for each in fields if each.id == self._at), next(iter(fields), None))

    @property
    def typing(self) -> bool:
        return self.field is not None and self.field.kind is FieldKind.TEXT

    @property
    def rule(self) -> str:
        return self.filling.form.rule or "keys"

    @property
    def _editor(self) -> LineEditor | ProseEditor | None:
        field = self.field
        if field is None or field.kind is not FieldKind.TEXT:
            return None
        is_short = field.high <= NAME_LENGTH and "\n" not in field.value
        return self._line_editor if is_short else self._prose_editor

    @property
    def text_cursor(self) -> tuple[int, int] | None:
        editor = self._editor
        return editor.text_cursor if editor and editor.display else None

    def takes_typing(self, character: str) -> bool:
        """Letters run no command in a form: outside a text field they jump between choices."""
        return True

    def go_to(self, field: Field) -> None:
        self._at, self._fresh, self._ticking = field.id, True, 0

    def action_enter(self) -> None:
        self.submit()

    def action_next_field(self, steps: int) -> None:
        if field := self.field:
            self.go_to(self.fields[(self.fields.index(field) + steps) % len(self.fields)])

    def action_move(self, steps: int) -> None:
        self.action_next_field(steps)

    def action_change(self, steps: int) -> None:
        field = self.field
        if field and field.kind is FieldKind.NUMBER:
            now = int(field.value) if field.value.removeprefix("-").isdecimal() else field.low
            self.filling.set(field, str(max(field.low, min(field.high, now + steps))))
            self._fresh = True
        elif field and field.choices:
            self._point_at(field, (self._index(field) + steps) % len(field.choices))

    def action_pick(self) -> None:
        field = self.field
        if field and field.kind is FieldKind.PICK:
            choose = partial(self.filling.set, field)
            self.navigator.list_choices(field.label, field.choices, field.value, choose)
        elif field and field.choices:
            ticked = set(field.chosen) ^ {field.choices[self._index(field)].value}
            self.filling.set(field, ",".join(c.value for c in field.choices if c.value in ticked))

    def action_erase_digit(self) -> None:
        if (field := self.field) and field.kind is FieldKind.NUMBER:
            self.filling.set(field, field.value[:-1])
            self._fresh = False

    def on_key(self, event: events.Key) -> None:
        """Digits go into a number, and a letter jumps to a choice. Neither runs a command."""
        field, character = self.field, event.character or ""
        if field is None or not (character.isalnum() or character == "-"):
            return
        event.stop()
        if field.kind is FieldKind.NUMBER and (character.isdecimal() or character == "-"):
            self.filling.set(
                field, (character if self._fresh else field.value + character)[:MOST_DIGITS]
            )
            self._fresh = False
        elif field.choices:
            index, size = self._index(field), len(field.choices)
            onward = (place % size for place in range(index + 1, index + 1 + size))
            labels = [choice.label.casefold() for choice in field.choices]
            found = (place for place in onward if labels[place].startswith(character.casefold()))
            self._point_at(field, next(found, index))

    def on_paste(self, event: events.Paste) -> None:
        if (field := self.field) and field.kind is FieldKind.NUMBER:
            event.stop()
            self.filling.set(field, printable(event.text.strip()[:MOST_DIGITS]))

    def _index(self, field: Field) -> int:
        if field.kind is FieldKind.MANY:
            return min(self._ticking, len(field.choices) - 1)
        return [choice.value for choice in field.choices].index(field.value)

    def _point_at(self, field: Field, index: int) -> None:
        if field.kind is FieldKind.MANY:
            self._ticking = index
        else:
            self.filling.set(field, field.choices[index].value)

    @on(Input.Changed)
    @on(TextArea.Changed)
    def _text_changed(self, event: Input.Changed | TextArea.Changed) -> None:
        text = event.value if isinstance(event, Input.Changed) else event.text_area.text
        if (field := self.field) and self._editing and event.control is self._editor:
            self._editing = (field.id, text)
            self.filling.set(field, text)

    @on(ProseEditor.Rewrapped)
    def _make_room_for_the_text(self) -> None:
        self.navigator.follow()

    def submit(self) -> None:
        filling, self.tried = self.filling, True
        if filling.form.problem:
            if field := filling.field_at_fault():
                self.go_to(field)
            return
        try:
            command = filling.command()
        except Lapsed as lapsed:
            # What was typed is kept, in case the question comes round again.
            self.app.pop_screen()
            raise Refusal(str(lapsed)) from None
        self.navigator.submit(filling.desk, command, closing=self)
        filling.submitted()
        self._when_done()

    def problem_rows(self, width: int) -> list[Line]:
        """Nothing is called wrong before the user has typed or tried to submit."""
        problem = self.filling.form.problem if self.tried or self.filling.touched else ""
        return prose(problem, width, Ink.BAD)[:3] if problem else []

    def lay_out_fields(self, width: int) -> FieldRows:
        self._load_editor()
        return field_rows(self.fields, self.field, width, self._editor_rows, self._ticking)

    @property
    def _editor_rows(self) -> int:
        editor = self._editor
        is_prose = isinstance(editor, ProseEditor)
        return min(MOST_TEXT_ROWS, self._prose_editor.wrapped_document.height) if is_prose else 1

    def _load_editor(self) -> None:
        field, editor = self.field, self._editor
        if field is None or editor is None or not self.is_mounted:
            self._editing = None
        elif self._editing != (field.id, field.value):
            self._editing = (field.id, field.value)
            self._prose_editor.takes_paragraphs = field.takes_paragraphs
            text = "\n".join(map(printable, field.value.split("\n")))
            with self.prevent(Input.Changed, TextArea.Changed):
                editor.load(text)

    def place_editor(self, x: int, y: int, width: int) -> None:
        """Show the editor of the field in hand here, if it has one, and give it the keys."""
        if not self.is_mounted:
            return
        editor = self._editor
        for each in (self._line_editor, self._prose_editor):
            each.display = each is editor
        if editor:
            editor.styles.offset = (x, y)
            editor.styles.width, editor.styles.height = width, self._editor_rows
        self.set_focus(editor, scroll_visible=False)
