"""Editing one piece of text."""

from rich.cells import get_character_cell_size

from ctov_tui.kernel.words import printable

MOST_CHARACTERS = 20_000


def edited(text: str, at: int, key: str) -> tuple[str, int] | None:
    """The text and the caret after a key; None if it is no editing key."""
    before, after = text[:at], text[at:]
    match key:
        case "left":
            return text, max(0, at - 1)
        case "right":
            return text, min(len(text), at + 1)
        case "home" | "ctrl+a":
            return text, 0
        case "end" | "ctrl+e":
            return text, len(text)
        case "backspace":
            before = before[:-1]
        case "delete":
            after = after[1:]
        case "ctrl+u":
            before = ""
        case "ctrl+k":
            after = ""
        case "ctrl+w":
            before = before[: before.rstrip().rfind(" ") + 1]
        case _ if len(key) == 1:
            return inserted(text, at, key)
        case _:
            return None
    return before + after, len(before)


def inserted(text: str, at: int, more: str) -> tuple[str, int]:
    more = more[: max(0, MOST_CHARACTERS - len(text))]
    return text[:at] + more + text[at:], at + len(more)


def laid_out(text: str, at: int, width: int) -> tuple[list[str], tuple[int, int]]:
    """Rows, and the caret's column and row. Rows break anywhere, so typing moves nothing else."""
    rows, column, caret = [""], 0, (0, 0)
    for index, character in enumerate(text + " "):
        shown = " " if character == "\n" else printable(character)
        size = len(shown) if shown.isascii() else get_character_cell_size(shown)
        if column + size > width:
            rows.append("")
            column = 0
        if index == at:
            caret = (column, len(rows) - 1)
        rows[-1] += shown
        column += size
    return rows, caret
