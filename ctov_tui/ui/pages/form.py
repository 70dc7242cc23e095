"""Any form. What has been typed outlives Escape, and whatever other seats do meanwhile."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from ctov_tui.kernel.desk import Desk
from ctov_tui.kernel.forms import Field, FieldKind
from ctov_tui.kernel.prompts import Command
from ctov_tui.kernel.refusal import Refusal
from ctov_tui.ui.pages import editor
from ctov_tui.ui.pages.band import BandPage
from ctov_tui.ui.pages.menu import Entry, MenuPage
from ctov_tui.ui.pages.page import Hints, Picture, step
from ctov_tui.ui.text import (
    BLANK,
    Ink,
    Line,
    beside,
    clip,
    line,
    pad,
    prose,
    rule,
    width_of,
    window,
)

if TYPE_CHECKING:
    from ctov_tui.ui.shell import Shell

SHEET_WIDTH = 36
MOST_TEXT_ROWS = 5
MOST_NOTE_ROWS = 6


class FormPage(BandPage):
    def __init__(
        self,
        shell: "Shell",
        desk: Desk,
        command: Command,
        prompt_id: Callable[[], str] = str,
        when_done: Callable[[], None] = lambda: None,
    ) -> None:
        super().__init__(shell)
        self._desk = desk
        self._target = command.target
        self._prompt_id = prompt_id
        self._when_done = when_done
        self._draft = (command.target, command.prompt.partition(".")[2], *command.values.items())
        self._values = shell.drafts.get(self._draft) or dict(command.values)
        self._given = dict(command.values)
        self._set_aside: dict[tuple[str, str], dict[str, str]] = {}
        self._form = desk.form(self._command())
        self._lapsed = ""
        self._at = next(
            (each.id for each in self._form.fields if each.id not in command.values), ""
        )
        self._caret = editor.MOST_CHARACTERS
        self._fresh = True
        self._among = 0
        self._top = 0
        self._tried = False

    def _command(self) -> Command:
        return Command(self._target, self._prompt_id(), dict(self._values))

    def _refresh(self) -> None:
        try:
            self._form, self._lapsed = self._desk.form(self._command()), ""
        except Refusal as refusal:
            self._lapsed = str(refusal)

    @property
    def _field(self) -> Field | None:
        fields = self._form.fields
        return next((each for each in fields if each.id == self._at), next(iter(fields), None))

    def _value(self, field: Field) -> str:
        return (
            self._values.get(field.id, field.value) if field.kind is FieldKind.TEXT else field.value
        )

    @property
    def typing(self) -> bool:
        return self._field is not None and self._field.kind is FieldKind.TEXT

    @property
    def rule(self) -> str:
        return self._form.rule or "keys"

    def hints(self) -> Hints:
        field, hints = self._field, [("Enter", "OK"), ("Esc", "Back")]
        if len(self._form.fields) > 1:
            hints.append(("Tab", "Field"))
        if field and field.kind is FieldKind.MANY:
            hints += [("Left/Right", "Move"), ("Space", "Tick")]
        elif field and field.kind is not FieldKind.TEXT:
            hints += [
                ("Left/Right", "Change"),
                *([("Space", "List")] if field.kind is FieldKind.PICK else []),
            ]
        return [*hints, *self.shell.standard_hints()]

    def press(self, key: str) -> bool:
        self._refresh()
        field, fields = self._field, self._form.fields
        steps = {"tab": 1, "shift+tab": -1}.get(key) or (
            step(key, 0) if key in ("up", "down") else 0
        )
        if key == "enter":
            self._submit()
        elif field is None:
            return False
        elif steps:
            self._at = fields[(fields.index(field) + steps) % len(fields)].id
            self._caret, self._fresh, self._among = editor.MOST_CHARACTERS, True, 0
        elif field.kind is FieldKind.TEXT:
            text = self._value(field)
            if (result := editor.edited(text, min(self._caret, len(text)), key)) is None:
                return False
            self._caret = result[1]
            self._set(field, result[0])
        elif field.kind is FieldKind.NUMBER:
            return self._press_number(field, key)
        else:
            return self._press_choice(field, key)
        return True

    def _press_number(self, field: Field, key: str) -> bool:
        if key in ("left", "right"):
            digits = field.value.removeprefix("-")
            now = int(field.value) if digits.isascii() and digits.isdigit() else field.low
            value = str(max(field.low, min(field.high, now + (1 if key == "right" else -1))))
        elif key == "backspace":
            value = field.value[:-1]
        elif len(key) == 1 and key in "-0123456789":
            value = (key if self._fresh else field.value + key)[:7]
        else:
            return key.isalpha() and len(key) == 1
        self._fresh = key in ("left", "right")
        self._set(field, value)
        return True

    def _press_choice(self, field: Field, key: str) -> bool:
        many, choices = field.kind is FieldKind.MANY, field.choices
        if not choices:
            return False
        values = [choice.value for choice in choices]
        index = min(self._among, len(values) - 1) if many else values.index(field.value)
        if key == " " and many:
            ticked = set(field.chosen) ^ {values[index]}
            self._set(field, ",".join(value for value in values if value in ticked))
            return True
        if key == " ":
            entries = [Entry(each.label, partial(self._set, field, each.value)) for each in choices]
            self.shell.open(MenuPage.of(self.shell, field.label, lambda: entries, index))
            return True
        if key in ("left", "right"):
            index = (index + (1 if key == "right" else -1)) % len(values)
        elif len(key) == 1 and key.isalnum():
            onward = [*range(index + 1, len(values)), *range(index + 1)]
            starts = (n for n in onward if choices[n].label.casefold().startswith(key.casefold()))
            index = next(starts, index)
        else:
            return False
        if many:
            self._among = index
        else:
            self._set(field, values[index])
        return True

    def paste(self, text: str) -> None:
        field = self._field
        if field is None or field.kind not in (FieldKind.TEXT, FieldKind.NUMBER):
            super().paste(text)
        elif field.kind is FieldKind.NUMBER:
            self._set(field, text.strip()[:7])
        else:
            old = self._value(field)
            value, self._caret = editor.inserted(
                old, min(self._caret, len(old)), " ".join(text.splitlines())
            )
            self._set(field, value)

    def _set(self, field: Field, value: str) -> None:
        if field.leads and value != field.value:
            # Changes made for one subject must not be applied to the next, nor be lost.
            later = [each.id for each in self._form.fields[self._form.fields.index(field) + 1 :]]
            kept = {id: self._values.pop(id) for id in later if id in self._values}
            self._set_aside[field.id, field.value] = kept
            self._values |= self._set_aside.get((field.id, value), {})
        self._values[field.id] = value
        self.shell.drafts[self._draft] = self._values
        self._refresh()

    def _submit(self) -> None:
        self._tried = True
        # What is sent is what is shown: a choice that has lapsed shows as its default.
        shown = {each.id: self._value(each) for each in self._form.fields}
        values = {id: shown[id] for id in self._values if id in shown}
        if self._form.problem and not self._lapsed:
            named = (
                each for each in self._form.fields if self._form.problem.startswith(each.label)
            )
            self._at = next((each.id for each in named), self._at)
            return
        if self._lapsed:
            # Its question has gone. What was typed is kept, in case that comes round again.
            self.shell.close(self)
            raise Refusal(self._lapsed)
        self.shell.submit(
            self._desk, Command(self._target, self._prompt_id(), values), closing=self
        )
        self.shell.drafts.pop(self._draft, None)
        self._when_done()

    def draw(self, width: int, height: int) -> Picture:
        self._refresh()
        form = self._form
        left = width - SHEET_WIDTH if form.sheet else width
        rows, focus, caret = self._rows(left)
        below = self._remarks(width)
        sheet = [line(clip(text, SHEET_WIDTH - 1)) for text in form.sheet]
        wanted = 1 + max(len(rows), len(sheet)) + len(below)
        room = self.room(width, height, wanted) - 1 - len(below)
        self._top = window(len(rows), room, self._top, *focus)
        shown = rows[self._top : self._top + room]
        shown += [BLANK] * (min(room, len(sheet)) - len(shown))
        if sheet:
            shown = [
                beside(row, left, sheet[n] if n < len(sheet) else BLANK)
                for n, row in enumerate(shown)
            ]
        more = "more below" if self._top + room < len(rows) else "more above" if self._top else ""
        cursor = caret and (caret[0], caret[1] - self._top + 1)
        band = Picture([rule(width, form.title, more), *shown, *below], cursor)
        return self.placed(width, height, band)

    def _remarks(self, width: int) -> list[Line]:
        form, field = self._form, self._field
        remarks = [row for note in form.notes for row in prose(note, width)][:MOST_NOTE_ROWS]
        problem = self._lapsed or (
            form.problem if self._tried or self._values != self._given else ""
        )
        if problem:
            return [*remarks, *prose(problem, width, Ink.BAD)[:3]]
        # A row is kept for hints, so that moving between fields does not shift the screen.
        hint = prose(field.hint, width, Ink.FAINT) if field else []
        return remarks + (hint if any(each.hint for each in form.fields) else [])

    def _rows(self, width: int) -> tuple[list[Line], tuple[int, int], tuple[int, int] | None]:
        labels = min(26, max((width_of(each.label) for each in self._form.fields), default=0))
        indent, current = labels + 5, self._field
        room = width - indent - 1
        rows: list[Line] = []
        focus, caret = (0, 0), None
        for field in self._form.fields:
            here = field is current
            if field.kind is FieldKind.TEXT:
                text = self._value(field)
                texts, (x, y) = editor.laid_out(
                    text, min(self._caret, len(text)) if here else 0, room
                )
                skipped = max(0, y + 1 - MOST_TEXT_ROWS)
                values = (
                    texts[skipped : skipped + MOST_TEXT_ROWS]
                    if here
                    else [clip(" ".join(text.split("\n")), room)]
                )
                caret = (indent + x, len(rows) + y - skipped) if here else caret
            elif field.kind is FieldKind.MANY and here:
                values = self._ticks(field, room)
            elif field.kind is FieldKind.MANY:
                values = [clip(field.shown, room)]
            else:
                values = [f"< {clip(field.shown, room - 4)} >"]
            marker = line((" >", Ink.MARKER)) if here else line("  ")
            label = (pad(field.label, labels), Ink.SELECTED if here else Ink.TEXT)
            focus = (len(rows), len(rows) + len(values) - 1) if here else focus
            rows.append(marker + line(" ", label, "  ", (values[0], Ink.VALUE)))
            rows += [line(" " * indent, (text, Ink.VALUE)) for text in values[1:]]
        return rows, focus, caret

    def _ticks(self, field: Field, room: int) -> list[str]:
        among, rows = min(self._among, len(field.choices) - 1), [""]
        for number, choice in enumerate(field.choices):
            tick = "x" if choice.value in field.chosen else " "
            box = clip(f"{'>' if number == among else ' '}[{tick}] {choice.label} ", room)
            if width_of(rows[-1] + box) > room:
                rows.append("")
            rows[-1] += box
        return rows
