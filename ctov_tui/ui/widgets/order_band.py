"""A round's orders in a few rows, which leaves room for the map and for the last round's log."""

from collections.abc import Sequence

from ctov_tui.kernel.prompts import Option, Prompt
from ctov_tui.ui.text import Ink, Line, abridge, clip, flowed, line, prose, rule
from ctov_tui.ui.wording import narration
from ctov_tui.ui.wording.options import dial_text, shortcuts

MOST_VALUE_WIDTH = 16


def order_rows(
    prompt: Prompt, current: Option, width: int, above: Sequence[Line], note: str
) -> list[Line]:
    """The options run on from one to the next. Only the current one is explained."""
    keys = {option.id: key for key, option in shortcuts(prompt).items()}
    cells = [_cell(each, keys.get(each.id, ""), each.id == current.id) for each in prompt.options]
    tips = [row for tip in narration.tips(prompt) for row in prose(tip, width, Ink.VALUE)]
    detail = line(" ", (clip(_explained(current), width - 2), Ink.FAINT))
    return [rule(width, prompt.title, note), *above, *tips, *flowed(cells, width), detail]


def _cell(option: Option, key: str, here: bool) -> Line:
    mark, ink = ((">", Ink.MARKER), Ink.SELECTED) if here else ((" ", Ink.TEXT), Ink.TEXT)
    if option.choices:
        label = option.label.removesuffix(" fires at")
        value = f" <{abridge(dial_text(option), MOST_VALUE_WIDTH)}> "
        return line(mark, (label, ink), (value, Ink.VALUE if here else Ink.TEXT))
    return line(mark, (key, Ink.KEY), " " if key else "", (option.label, ink), " ")


def _explained(option: Option) -> str:
    if option.choices:
        detail = f": {option.detail}" if option.detail else ""
        return f"{option.label} {dial_text(option)}{detail}. Left and Right change it."
    return f"{option.label}: {option.detail}." if option.detail else ""
