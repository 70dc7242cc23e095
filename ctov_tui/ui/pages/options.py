"""A prompt's options, with the cursor among them."""

from collections.abc import Callable
from itertools import count

from ctov_tui.kernel.prompts import Option, Prompt
from ctov_tui.ui import narration
from ctov_tui.ui.text import (
    Ink,
    Line,
    abridge,
    clip,
    line,
    pad,
    prose,
    rule,
    width_of,
    window,
    wrap,
)

MOST_LABEL_WIDTH = 40
MOST_DETAIL_ROWS = 3
MARGIN = 6
_BOTH_WAYS = "  more above, below"


def question(prompt: Prompt) -> tuple[str, str]:
    """What stays the same about a prompt while other things happen around it."""
    return prompt.kind, prompt.id.split(".", 2)[-1]


def shortcuts(prompt: Prompt) -> dict[str, Option]:
    numbers = map(str, count(1))
    keyed = {each.key or next(numbers): each for each in prompt.options if not each.choices}
    return {key: option for key, option in keyed.items() if len(key) == 1}


def dial_text(option: Option) -> str:
    return next(choice.label for choice in option.choices if choice.value == option.value)


class OptionList:
    def __init__(self, advice: Callable[[Prompt], Option | None]) -> None:
        self._advice = advice
        self._question: tuple[str, str] | None = None
        self._optional = False
        self._at = ""
        self._top = 0

    def reset(self) -> None:
        self._question = None

    def current(self, prompt: Prompt) -> Option:
        """The cursor starts on the advice, and then stays put for as long as it can."""
        option = next((each for each in prompt.options if each.id == self._at), None)
        due_again = self._optional and not prompt.optional
        if option is None or due_again or self._question != question(prompt):
            option = self._advice(prompt) or prompt.options[0]
            self._question, self._at, self._top = question(prompt), option.id, 0
        self._optional = prompt.optional
        return option

    def move(self, prompt: Prompt, steps: int) -> None:
        index = prompt.options.index(self.current(prompt)) + steps
        last = len(prompt.options) - 1
        self._at = prompt.options[
            index % (last + 1) if abs(steps) == 1 else max(0, min(last, index))
        ].id

    def draw(
        self, prompt: Prompt, width: int, room: int, above: list[Line], note: str = ""
    ) -> list[Line]:
        """The title, `above`, the prompt's own lines and as many options as fit in `room`."""
        head = [*above]
        rows, first, last = self._rows(prompt, width, MOST_DETAIL_ROWS)
        crowded = len(head) + len(prompt.lines) + len(prompt.tips) + len(prompt.options) >= room
        if width_of(prompt.title) + width_of(note) + len(_BOTH_WAYS) * crowded > width - 8:
            title, head = "", [*prose(prompt.title, width, Ink.HEADING), *head]
        else:
            title = prompt.title
        for text in prompt.lines:
            head += prose(text, width)
        for text in narration.tips(prompt):
            head += prose(text, width, Ink.GOOD)
        if len(head) + len(rows) >= room:
            rows, first, last = self._rows(prompt, width, 1)
        head = head[: max(0, room - 1 - min(len(rows), 4))]
        room -= 1 + len(head)
        self._top = window(len(rows), room, self._top, first, last)
        ways = (["above"] if self._top else []) + (
            ["below"] if self._top + room < len(rows) else []
        )
        if ways:
            note = f"{note}  more {', '.join(ways)}".strip()
        return [rule(width, title, note), *head, *rows[self._top : self._top + room]]

    def _rows(self, prompt: Prompt, width: int, depth: int) -> tuple[list[Line], int, int]:
        current = self.current(prompt)
        keys = {option.id: key for key, option in shortcuts(prompt).items()}
        dials = [each for each in prompt.options if each.choices]
        name_width = min(28, max((width_of(each.label) for each in dials), default=0))
        value_width = min(18, max((width_of(c.label) for d in dials for c in d.choices), default=0))
        plain = (
            width_of(o.label) + 3 * o.has_form for o in prompt.options if o.detail and not o.choices
        )
        column = max(min(MOST_LABEL_WIDTH, max(plain, default=0)), name_width)
        rows: list[Line] = []
        first = last = 0
        for option in prompt.options:
            here = option is current
            ink = Ink.SELECTED if here else Ink.TEXT
            start = line((" >" if here else "  ", Ink.MARKER if here else Ink.TEXT), " ")
            if option.choices:
                value = f"< {abridge(dial_text(option), 24)} >"
                value += " " * (value_width + 4 - width_of(value))
                start += line("   ", (pad(option.label, column), ink), "  ", (value, Ink.VALUE))
            else:
                label = option.label + ("..." if option.has_form else "")
                label = pad(
                    label, column if option.detail else min(width_of(label), width - MARGIN - 1)
                )
                start += line((keys.get(option.id, " "), Ink.KEY), "  ", (label, ink))
            indent = sum(width_of(text) for text, _ in start) + 2
            room = max(10, width - indent - 1)
            details = wrap(option.detail, room)[:MOST_DETAIL_ROWS]
            if len(details) > depth and not here:
                details = (clip(option.detail, room),)
            first = len(rows) if here else first
            rows.append(start + line("  " if option.detail else "", (details[0], Ink.FAINT)))
            rows += [line(" " * indent, (text, Ink.FAINT)) for text in details[1:]]
            last = len(rows) - 1 if here else last
        return rows, first, last
