"""Explaining TOML syntax errors to someone who does not know TOML.

tomli's errors have no codes, so they are told apart by their messages.
"""

import re
from collections.abc import Iterator

import tomli

from ctov_tui.kernel.problems import Problem

MOST_ERRORS = 10
MOST_CHARACTERS_RETRIED = 100_000
_HEADING = re.compile(r"\s*+\[++\s*+([\w.-]++)\s*+\]")
_STATEMENT = re.compile(r"\s*+(?:\[|#|[\w. -]++=)")


def syntax_errors(text: str, error: ValueError) -> Iterator[Problem]:
    """Explain `error` and later errors.

    tomli stops at the first, so each bad statement is blanked out and the text is parsed again.
    """
    rows = text.split("\n")
    for _ in range(MOST_ERRORS):
        # The only other error is Python's own, for an integer of thousands of digits.
        if not isinstance(error, tomli.TOMLDecodeError):
            yield Problem("", "holds a number that is far too long. Shorten it.")
            return
        if error.pos >= len(error.doc):
            yield _explain_early_end(rows, error.msg)
            return
        at = error.lineno - 1
        place = f"line {error.lineno}, column {error.colno}"
        yield Problem(place, _explain(rows, at, error.colno - 1, error.msg))
        # Blanking a heading, or part of a multi-line value, would cause false errors after it.
        is_heading = rows[at].lstrip().startswith("[")
        if len(text) > MOST_CHARACTERS_RETRIED or is_heading or _parse_error(rows[:at]):
            return
        if rows[at].count("[") > rows[at].count("]") or rows[at].count('"""') % 2:
            return
        ends = _end_of_statement(rows, at)
        rows[at:ends] = [""] * (ends - at)
        if (later := _parse_error(rows)) is None:
            return
        error = later


def _parse_error(rows: list[str]) -> ValueError | None:
    try:
        tomli.loads("\n".join((*rows, "")))
    except ValueError as error:
        return error
    return None


def _end_of_statement(rows: list[str], at: int) -> int:
    """The index of the first row after the statement that begins at row `at`."""
    if rows[at].count("{") > rows[at].count("}"):
        closer = "}"
    elif _string_continues(rows, at):
        closer = '"'
    else:
        return at + 1
    for end in range(at + 1, len(rows)):
        if _HEADING.match(rows[end]):
            return end
        if closer in rows[end]:
            return end + 1
    return at + 1


def _string_continues(rows: list[str], at: int) -> bool:
    """Whether row `at` leaves a string open, and the next row looks like more of its text."""
    following = next((row for row in rows[at + 1 :] if row.strip()), "#")
    return rows[at].count('"') % 2 == 1 and not _STATEMENT.match(following)


def _explain_early_end(rows: list[str], message: str) -> Problem:
    if opened := _unclosed_string_line(rows):
        return Problem(f"line {opened}", "the file stops short in this text. Close its quotes.")
    if opened := _unclosed_brace_line(rows):
        return Problem(f"line {opened}", "the { is not closed. Add a }.")
    if message == """Expected "'\"""":
        quoted = (n for n, row in enumerate(rows, 1) if re.match(r"[^=]*=\s*'[^']*$", row))
        if number := next(quoted, 0):
            return Problem(f"line {number}", "the closing quote is missing. Add it.")
    return Problem("the last line", "the file stops short. Close its last quote or bracket.")


def _explain(rows: list[str], at: int, column: int, message: str) -> str:
    row = rows[at]
    before, after = row[:column], row[column:]
    twice = message.startswith(("Cannot", "Duplicate"))
    if row.lstrip().startswith("```"):
        return "backticks are no part of the file. Remove the line."
    if twice and (heading := _HEADING.match(row)):
        return _heading_twice(rows[:at], heading[1], listed=row.lstrip().startswith("[["))
    if twice:
        return "this key is given twice. Remove one, or add the heading that is missing above it."
    if re.match("[\u201c\u201d\u2018\u2019]", after) or re.search("[\u201c\u201d]\\s*$", before):
        return 'these quotes are curly. Use straight quotes (") around text.'
    if message.startswith(("Illegal character '\\n'", "Found invalid character '\\n'")):
        if _string_continues(rows, at):
            return 'this text runs over several lines. Put three quotes (""") at each end.'
        return "the closing quote is missing. Add it."
    if message.startswith(("Illegal character", "Found invalid character")):
        return "this is a control character. Remove it."
    if message.startswith(("Unescaped", "Invalid hex", "Escaped")):
        return "a backslash begins an escape. Write two of them for one."
    if opened := _unclosed_string_line(rows[:at]):
        return f"the text that begins on line {opened} runs on to here. Close it with three quotes."
    opened = _unclosed_brace_line(rows[:at])
    if opened and message.startswith(("Unclosed inline", "Invalid initial")):
        return f"a comma is missing before this, or the {{ on line {opened} is not closed. Add it."
    if row.lstrip().startswith("[") and "=" not in row:
        return "this heading is not whole. Write [name] or [[name]], with no spaces in the name."
    if message == "Invalid value":
        if not after.partition("#")[0].strip():
            return "the value is missing. Give one, or remove the line."
        return 'this is no value. Put text in "quotes", and write true or false in lower case.'
    if message.startswith("Unclosed"):
        return "a comma or a closing bracket is missing before this. Add it."
    if message.startswith("Expected newline"):
        if before.endswith("'") and not after.startswith(","):
            return 'an apostrophe has ended this text. Put it in "double quotes".'
        if before.rstrip().endswith('"') and not after.startswith(","):
            return 'the text has ended before this. Write a quote inside it as \\".'
        return 'more follows the value. Give a bare number, "text" or a list in [brackets].'
    if re.match(r"\s*[\w-]+( +[\w-]+)+ *=", row):
        return "a key cannot hold a space. Join its words with _ or -."
    return "this is not TOML. Write key = value, and begin a comment with #."


def _unclosed_string_line(rows: list[str]) -> int:
    """The line on which a triple-quoted string begins that these rows do not close, or 0."""
    marks = [number for number, row in enumerate(rows, 1) for _ in range(row.count('"""'))]
    return marks[-1] if len(marks) % 2 else 0


def _unclosed_brace_line(rows: list[str]) -> int:
    """The line of the last { that these rows do not close, or 0."""
    opened: list[int] = []
    for number, row in enumerate(rows, 1):
        for mark in re.findall(r'"(?:[^"\\]|\\.)*+"?|#.*|([{}])', row):
            if mark == "{":
                opened.append(number)
            elif mark and opened:
                opened.pop()
    return opened[-1] if opened else 0


def _heading_twice(earlier: list[str], name: str, *, listed: bool) -> str:
    for number, row in enumerate(earlier, 1):
        if (heading := _HEADING.match(row)) and heading[1] == name:
            if row.lstrip().startswith("[["):
                return f"this is one of a list. Write it as [[{name}]]."
            if listed:
                return f"[{name}] on line {number} begins a list. Write it as [[{name}]]."
            return f"[{name}] is also on line {number}. Merge them, or write [[{name}]] for each."
    return f'"{name}" is given twice. Remove one.'
