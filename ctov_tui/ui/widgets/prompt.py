"""The open question: its options with the cursor among them, or the dice that it wants typed."""

from collections.abc import Sequence

from ctov_tui.kernel.prompts import Option, Prompt
from ctov_tui.kernel.words import count
from ctov_tui.table.faces import faces_so_far
from ctov_tui.ui.questions import OptionCursor
from ctov_tui.ui.text import (
    Ink,
    Line,
    abridge,
    clip,
    line,
    line_width,
    pad,
    prose,
    rule,
    width_of,
    window,
    wrap,
)
from ctov_tui.ui.wording import narration
from ctov_tui.ui.wording.options import dial_text, label_of, shortcuts

MOST_LABEL_WIDTH = 40
MOST_DETAIL_ROWS = 3
LEAST_OPTION_ROWS = 4
_MARGIN = 6
_BOTH_WAYS = "  more above, below"
_FACES = "   Faces: "


def marker(here: bool) -> Line:
    return line(" ", (">", Ink.MARKER), " ") if here else line("   ")


MOST_ABOUT_ROWS = 5


def question_rows(
    prompt: Prompt,
    cursor: OptionCursor,
    width: int,
    room: int,
    above: Sequence[Line] = (),
    note: str = "",
) -> list[Line]:
    """The title, `above`, the prompt's own lines and as many options as fit in `room`."""
    head, title, current = [*above], prompt.title, cursor.current(prompt)
    rows, first, last = _option_rows(prompt, current, width, MOST_DETAIL_ROWS)
    crowded = len(head) + len(prompt.lines) + len(prompt.tips) + len(prompt.options) >= room
    if width_of(title) + width_of(note) + (len(_BOTH_WAYS) if crowded else 0) > width - 8:
        title, head = "", [*prose(title, width, Ink.HEADING), *head]
    head += _explanation(prompt, width) + _about(prompt, current, width)
    if len(head) + len(rows) >= room:
        rows, first, last = _option_rows(prompt, current, width, 1)
    head = head[: max(0, room - 1 - min(len(rows), LEAST_OPTION_ROWS))]
    room -= 1 + len(head)
    cursor.top = top = window(len(rows), room, cursor.top, first, last)
    ways = [way for way, more in (("above", top), ("below", top + room < len(rows))) if more]
    if ways:
        note = f"{note}  more {', '.join(ways)}".strip()
    return [rule(width, title, note), *head, *rows[top : top + room]]


def _about(prompt: Prompt, current: Option, width: int) -> list[Line]:
    """As tall as the longest, so that the options do not move with the cursor."""
    texts = {
        e.id: prose(e.about, width, Ink.VALUE)[:MOST_ABOUT_ROWS] for e in prompt.options if e.about
    }
    own = texts.get(current.id, [])
    return [*own, *[line("")] * (max(map(len, texts.values()), default=0) - len(own))]


def _explanation(prompt: Prompt, width: int) -> list[Line]:
    lines = [row for text in prompt.lines for row in prose(text, width)]
    return lines + [row for tip in narration.tips(prompt) for row in prose(tip, width, Ink.VALUE)]


def _option_rows(
    prompt: Prompt, current: Option, width: int, depth: int
) -> tuple[list[Line], int, int]:
    """The rows, and the first and last of the current option's. Others' details get `depth`."""
    keys = {option.id: key for key, option in shortcuts(prompt).items()}
    dials = [each for each in prompt.options if each.choices]
    name_width = min(28, max((width_of(each.label) for each in dials), default=0))
    value_width = min(18, max((width_of(c.label) for d in dials for c in d.choices), default=0))
    plain = (width_of(label_of(o)) for o in prompt.options if o.detail and not o.choices)
    column = max(min(MOST_LABEL_WIDTH, max(plain, default=0)), name_width)
    rows: list[Line] = []
    first = last = 0
    for option in prompt.options:
        here = option.id == current.id
        ink = Ink.SELECTED if here else Ink.TEXT
        start = marker(here)
        if option.choices:
            value = abridge(dial_text(option), 24)
            gap = " " * (value_width - width_of(value))
            name = (pad(option.label, column), ink)
            start += line("   ", name, "  ", (f"< {value} >", Ink.VALUE if here else Ink.TEXT), gap)
        else:
            label = label_of(option)
            size = column if option.detail else min(width_of(label), width - _MARGIN - 1)
            start += line((keys.get(option.id, " "), Ink.KEY), "  ", (pad(label, size), ink))
        indent = line_width(start) + 2
        room = max(10, width - indent - 1)
        details = wrap(option.detail, room)[:MOST_DETAIL_ROWS]
        if len(details) > depth and not here:
            details = (clip(option.detail, room),)
        first = len(rows) if here else first
        rows.append(start + line("  " if option.detail else "", (details[0], Ink.FAINT)))
        rows += [line(" " * indent, (text, Ink.FAINT)) for text in details[1:]]
        last = len(rows) - 1 if here else last
    return rows, first, last


def dice_entry_rows(
    prompt: Prompt, typed: str, width: int, above: Sequence[Line], note: str
) -> tuple[list[Line], tuple[int, int]]:
    """The rows that ask for real dice, and the column and row of the text cursor."""
    rows = [rule(width, prompt.title, note), *above, *_explanation(prompt, width)]
    faces = list(faces_so_far(typed))
    for dice in prompt.dice:
        own, faces = faces[: dice.count], faces[dice.count :]
        shown = [*(str(face or "?") for face in own), *" " * (dice.count - len(own))]
        label = f"   {pad(dice.owner, 12)} {count(dice.count, 'die', 'dice'):<8}"
        rows.append(line(label, (" ".join(f"[{face}]" for face in shown), Ink.VALUE)))
    entry = line(_FACES, (typed, Ink.VALUE))
    advice = 'Type the faces, then Enter. "." has the program roll one; Enter alone, all.'
    if typed:
        advice = 'Enter takes them, and Escape starts again. "." has the program roll one.'
    cursor = (min(width - 1, line_width(entry)), len(rows))
    return [*rows, entry, *prose(advice, width, Ink.FAINT)], cursor
