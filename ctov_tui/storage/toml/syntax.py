"""Why a text is not TOML, in the words of someone who has never read its specification."""

import re
from collections.abc import Iterator

import tomli

from ctov_tui.kernel.problems import Problem

MOST_ERRORS = 10
MOST_CHARACTERS_RETRIED = 100_000
_HEADING = re.compile(r"\s*+\[++\s*+([\w.-]++)\s*+\]")
_STATEMENT = re.compile(r"\s*+(?:\[|#|[\w. -]++=)")


def syntax_errors(text: str, error: ValueError) -> Iterator[Problem]:
    """The parser stops at the first. Each is blanked out in turn, so that one run finds several."""
    rows = text.split("\n")
    for _ in range(MOST_ERRORS):
        # The only other error is Python's own, for an integer of thousands of digits.
        if not isinstance(error, tomli.TOMLDecodeError):
            yield Problem("", "holds a number that is far too long. Shorten it.")
            return
        if error.pos >= len(error.doc):
            yield _cut_short(rows, error.msg)
            return
        at = error.lineno - 1
        place = f"line {error.lineno}, column {error.colno}"
        yield Problem(place, _explained(rows, at, error.colno - 1, error.msg))
        # Without a heading, or with half of a long value, what follows would only seem wrong.
        is_heading = rows[at].lstrip().startswith("[")
        if len(text) > MOST_CHARACTERS_RETRIED or is_heading or _fault(rows[:at]):
            return
        if rows[at].count("[") > rows[at].count("]") or rows[at].count('"""') % 2:
            return
        ends = _end_of_statement(rows, at)
        rows[at:ends] = [""] * (ends - at)
        if (later := _fault(rows)) is None:
            return
        error = later


def _fault(rows: list[str]) -> ValueError | None:
    try:
        tomli.loads("\n".join((*rows, "")))
    except ValueError as error:
        return error
    return None


def _end_of_statement(rows: list[str], at: int) -> int:
    if rows[at].count("{") > rows[at].count("}"):
        closer = "}"
    elif _runs_on(rows, at):
        closer = '"'
    else:
        return at + 1
    for end in range(at + 1, len(rows)):
        if _HEADING.match(rows[end]):
            return end
        if closer in rows[end]:
            return end + 1
    return at + 1


def _runs_on(rows: list[str], at: int) -> bool:
    """Whether this row leaves a text open, and prose follows it."""
    following = next((row for row in rows[at + 1 :] if row.strip()), "#")
    return rows[at].count('"') % 2 == 1 and not _STATEMENT.match(following)


def _cut_short(rows: list[str], said: str) -> Problem:
    if opened := _open_text(rows):
        return Problem(f"line {opened}", "the file stops short in this text. Close its quotes.")
    if opened := _open_brace(rows):
        return Problem(f"line {opened}", "the { is not closed. Add a }.")
    if said == """Expected "'\"""":
        quoted = (n for n, row in enumerate(rows, 1) if re.match(r"[^=]*=\s*'[^']*$", row))
        if number := next(quoted, 0):
            return Problem(f"line {number}", "the closing quote is missing. Add it.")
    return Problem("the last line", "the file stops short. Close its last quote or bracket.")


def _explained(rows: list[str], at: int, column: int, said: str) -> str:
    row = rows[at]
    before, after = row[:column], row[column:]
    twice = said.startswith(("Cannot", "Duplicate"))
    if row.lstrip().startswith("```"):
        return "backticks are no part of the file. Remove the line."
    if twice and (heading := _HEADING.match(row)):
        return _heading_twice(rows[:at], heading[1], listed=row.lstrip().startswith("[["))
    if twice:
        return "this key is given twice. Remove one, or add the heading that is missing above it."
    if re.match("[\u201c\u201d\u2018\u2019]", after) or re.search("[\u201c\u201d]\\s*$", before):
        return 'these quotes are curly. Use straight quotes (") around text.'
    if said.startswith(("Illegal character '\\n'", "Found invalid character '\\n'")):
        if _runs_on(rows, at):
            return 'this text runs over several lines. Put three quotes (""") at each end.'
        return "the closing quote is missing. Add it."
    if said.startswith(("Illegal character", "Found invalid character")):
        return "this is a control character. Remove it."
    if said.startswith(("Unescaped", "Invalid hex", "Escaped")):
        return "a backslash begins an escape. Write two of them for one."
    if opened := _open_text(rows[:at]):
        return f"the text that begins on line {opened} runs on to here. Close it with three quotes."
    opened = _open_brace(rows[:at])
    if opened and said.startswith(("Unclosed inline", "Invalid initial")):
        return f"a comma is missing before this, or the {{ on line {opened} is not closed. Add it."
    if row.lstrip().startswith("[") and "=" not in row:
        return "this heading is not whole. Write [name] or [[name]], with no spaces in the name."
    if said == "Invalid value":
        if not after.partition("#")[0].strip():
            return "the value is missing. Give one, or remove the line."
        return 'this is no value. Put text in "quotes", and write true or false in lower case.'
    if said.startswith("Unclosed"):
        return "a comma or a closing bracket is missing before this. Add it."
    if said.startswith("Expected newline"):
        if before.endswith("'") and not after.startswith(","):
            return 'an apostrophe has ended this text. Put it in "double quotes".'
        if before.rstrip().endswith('"') and not after.startswith(","):
            return 'the text has ended before this. Write a quote inside it as \\".'
        return 'more follows the value. Give a bare number, "text" or a list in [brackets].'
    if re.match(r"\s*[\w-]+( +[\w-]+)+ *=", row):
        return "a key cannot hold a space. Join its words with _ or -."
    return "this is not TOML. Write key = value, and begin a comment with #."


def _open_text(rows: list[str]) -> int:
    """The line on which a long text began, if it has not ended by the last of these."""
    marks = [number for number, row in enumerate(rows, 1) for _ in range(row.count('"""'))]
    return marks[-1] if len(marks) % 2 else 0


def _open_brace(rows: list[str]) -> int:
    """The line of the last { that these rows do not close."""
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
