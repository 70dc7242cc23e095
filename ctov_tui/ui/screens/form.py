"""Any form, as a band at the foot of the screen that it was opened from."""

from ctov_tui.kernel.forms import FieldKind
from ctov_tui.ui.screens.base import SHEET_WIDTH
from ctov_tui.ui.screens.filling import FillingScreen
from ctov_tui.ui.text import Hints, Ink, Line, clip, columns, filled, line, prose, rule, window

MOST_NOTE_ROWS = 6
_KEYS_OF_A_FIELD: dict[FieldKind, Hints] = {
    FieldKind.PICK: [("Left/Right", "Change"), ("Space", "List")],
    FieldKind.MANY: [("Left/Right", "Move"), ("Space", "Tick")],
    FieldKind.NUMBER: [("Left/Right", "Change")],
    FieldKind.TEXT: [],
}


class FormScreen(FillingScreen):
    _top = 0

    def hints(self) -> Hints:
        hints = [("Enter", "OK"), ("Esc", "Back")]
        if len(self.fields) > 1:
            hints.append(("Tab", "Field"))
        if self.field:
            hints += _KEYS_OF_A_FIELD[self.field.kind]
            hints += [("^N", "Paragraph")] if self.field.takes_paragraphs else []
        return [*hints, *self.standard_hints(typing=self.typing)]

    def show_body(self, width: int, height: int) -> None:
        form = self.filling.form
        left = width - SHEET_WIDTH if form.sheet else width
        laid, below = self.lay_out_fields(left), self._remarks(width)
        sheet = [line(clip(text, SHEET_WIDTH - 1)) for text in form.sheet]
        room = min(max(len(laid.rows), len(sheet)), height - 2 - len(below))
        self._top = top = window(len(laid.rows), room, self._top, laid.first, laid.last)
        shown = filled(laid.rows[top : top + room], room)
        if sheet:
            shown = columns(shown, left, sheet[:room])
        more = "more below" if top + room < len(laid.rows) else "more above" if top else ""
        band = [rule(width, form.title, more), *shown, *below]
        self.panel.show_lines(band)
        self.band_rows = len(band) + len(self.key_bar.lines)
        row = height - len(band) + 1 + laid.first - top
        self.place_editor(laid.indent, row, left - laid.indent - 1)

    def _remarks(self, width: int) -> list[Line]:
        form, field = self.filling.form, self.field
        notes = [row for note in form.notes for row in prose(note, width)][:MOST_NOTE_ROWS]
        if problem := self.problem_rows(width):
            return notes + problem
        # A row is kept for hints, so that moving between fields does not shift the screen.
        has_hints = field is not None and any(each.hint for each in form.fields)
        return notes + (prose(field.hint, width, Ink.FAINT) if field and has_hints else [])
