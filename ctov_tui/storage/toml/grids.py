"""The key `grid`, whose text is a picture: one row to a line, and often full of double quotes."""

import json
import re

GRID = "grid"
OPENING = r'(?im:^[ \t]*+grid[ \t]*+=[ \t]*+""")'
_STATEMENT = re.compile(r"""^[ \t]*+(?:\[|[A-Za-z][\w.-]*+[ \t]*+=[ \t]*+["'\[{\d])""", re.M)
_CLOSING_LINE = re.compile(r'^[ \t]*+(""")(?:[ \t]++#.*)?[ \t]*+$', re.M)
_CLOSING_ROW = re.compile(r'(""")(?:[ \t]++#.*)?[ \t]*+$', re.M)
_BASIC_STRING = r'"(?:[^"\\]|\\.)*+"'


def escaped_rows(text: str, start: int) -> tuple[str, int] | None:
    """The rows of a grid that opens just before `start`, as TOML must have them, and their end.

    Three squares of brush would close the string, so it is taken to run to the last three quotes
    before the next key or heading. None if there are none.
    """
    following = _STATEMENT.search(text, start)
    end = following.start() if following else len(text)
    closings = [*_CLOSING_ROW.finditer(text, start, end)]
    if not closings:
        return None
    # Quotes on a line of their own close it, whatever a comment after them holds.
    closing = [*closings, *_CLOSING_LINE.finditer(text, start, end)][-1]
    rows = text[start : closing.start(1)]
    escaped = re.sub(r'(\\.)|"{3,}|"+\Z', lambda found: found[1] or '\\"' * len(found[0]), rows)
    return f'{escaped}"""', closing.end(1)


def literal(grid: str) -> str | None:
    """As a TOML string in which every row looks as it is. None if it cannot be written so."""
    if "\n" in grid and "'" not in grid and grid.replace("\n", "").isprintable():
        return f"'''\n{grid}'''"
    return None


def with_literal_grids(text: str) -> str:
    """Rewrite the grids in what tomli-w has written, which is one line with escapes for each."""

    def rewritten(found: re.Match[str]) -> str:
        rows = found[1] and literal(json.loads(found[1], strict=False))
        return f"{GRID} = {rows}" if rows else found[0]

    if f'{GRID} = "' not in text:
        return text
    return re.sub(rf"\b{GRID} = ({_BASIC_STRING})|{_BASIC_STRING}", rewritten, text)
