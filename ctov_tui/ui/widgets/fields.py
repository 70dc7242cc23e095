"""A form's fields as rows. The field in hand leaves a gap for its editor, if it is typed into."""

from collections.abc import Sequence

from attrs import frozen

from ctov_tui.kernel.forms import Field, FieldKind
from ctov_tui.ui.text import Ink, Line, clip, line, pad, width_of
from ctov_tui.ui.widgets.panel import Panel
from ctov_tui.ui.widgets.prompt import marker

MOST_LABEL_WIDTH = 26


class FieldsPanel(Panel):
    """A form's title, its fields and its remarks."""


@frozen
class FieldRows:
    rows: list[Line]
    first: int
    last: int
    """The first and last rows of the field in hand."""
    indent: int
    """The column where values begin."""


def field_rows(
    fields: Sequence[Field], current: Field | None, width: int, editor_rows: int, ticking: int
) -> FieldRows:
    """`ticking` is the index of the box under the cursor, in a field that has boxes."""
    labels = min(MOST_LABEL_WIDTH, max((width_of(each.label) for each in fields), default=0))
    indent = labels + 5
    room = width - indent - 1
    rows: list[Line] = []
    first = last = 0
    for field in fields:
        here = field is current
        if here and field.kind is FieldKind.TEXT:
            values = [""] * editor_rows
        elif here and field.kind is FieldKind.MANY:
            values = _boxes(field, ticking, room)
        elif field.kind in (FieldKind.TEXT, FieldKind.MANY):
            values = [clip(field.shown.replace("\n", " "), room)]
        else:
            values = [f"< {clip(field.shown, room - 4)} >"]
        if here:
            first, last = len(rows), len(rows) + len(values) - 1
        label = (pad(field.label, labels), Ink.SELECTED if here else Ink.TEXT)
        rows.append(marker(here) + line(label, "  ", (values[0], Ink.VALUE)))
        rows += [line(" " * indent, (text, Ink.VALUE)) for text in values[1:]]
    return FieldRows(rows, first, last, indent)


def _boxes(field: Field, ticking: int, room: int) -> list[str]:
    rows = [""]
    for number, choice in enumerate(field.choices):
        tick = "x" if choice.value in field.chosen else " "
        box = clip(f"{'>' if number == ticking else ' '}[{tick}] {choice.label} ", room)
        if width_of(rows[-1] + box) > room:
            rows.append("")
        rows[-1] += box
    return rows
