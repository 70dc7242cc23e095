"""Parsing TOML within limits, and finding the line number of a place in the data."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

import tomli

from ctov_tui.kernel.problems import Problem, Problems
from ctov_tui.kernel.words import slug
from ctov_tui.storage.toml import grids
from ctov_tui.storage.toml.syntax import syntax_errors

MOST_VALUES = 200_000
MOST_DEPTH = 24
LONGEST_NAME = 500
LONGEST_TEXT = 50_000
_NAMING_KEYS = ("name", "title", "label", "id", "region", "clock")

_ODD_SPACE = "[\xa0\u2000-\u200b\u202f\u3000]"
_QUOTED = (
    r'"""(?:[^"\\]|\\[\s\S]|"(?!""))*+"{0,5}|"(?:[^"\\\n]|\\.)*+"?|'
    r"'''(?:[^']|'(?!''))*+'{0,5}|'[^'\n]*+'?|#.*"
)
"""Matches strings and comments, closed or not, so that a broken file takes only one pass."""
_KEY = r"""[\w-]++|"[^"\n]*+"|'[^'\n]*+'"""

Path = tuple[str, ...]
"""Keys as slugs, and the numbers of entries in lists."""


def count_values(text: str) -> int:
    """Estimate by counting separators. Parsing a megabyte of small values takes seconds."""
    return sum(map(text.count, ("=", ",", "\n[")))


def check_count(text: str) -> None:
    if count_values(text) > MOST_VALUES:
        raise Problems.of(f"holds more than the limit of {MOST_VALUES:,} values. Shorten it.")


def long_texts(value: object, key: str = "", place: str = "") -> Iterator[Problem]:
    """A problem for every string in `value` that is too long."""
    if isinstance(value, dict):
        for name, inner in value.items():
            yield from long_texts(inner, name, f"{place}.{name[:40]}".lstrip("."))
    elif isinstance(value, list):
        for number, inner in enumerate(value, 1):
            yield from long_texts(inner, key, f"{place}[{number}]")
    elif isinstance(value, str) and len(value) > LONGEST_NAME:
        most = LONGEST_NAME if slug(key[:40]) in _NAMING_KEYS else LONGEST_TEXT
        if len(value) > most:
            yield Problem(place, f"is {len(value):,} characters long. Make it {most:,} at most.")


def parse_toml(text: str) -> dict[str, Any]:
    """Parse TOML 1.1 with tomli. Which version `tomllib` reads depends on the Python."""
    check_count(text)
    text = as_meant(text)
    too_deep = Problems.of(f"is nested deeper than the limit of {MOST_DEPTH}. Flatten it.")
    try:
        data = _loaded(text)
    except RecursionError:
        raise too_deep from None
    if _deeper_than(data, MOST_DEPTH):
        raise too_deep
    return data


def _loaded(text: str) -> dict[str, Any]:
    try:
        return tomli.loads(text)
    except ValueError as error:
        raise Problems(syntax_errors(text, error)) from None


def without_paste_artifacts(text: str) -> str:
    """Remove what copying from a web page adds: a code fence, and odd spaces between values."""
    rows = text.strip().split("\n") if text.lstrip().startswith("```") else []
    if len(rows) > 1 and rows[-1].strip() == "```":
        # The fence becomes an empty line, so that line numbers do not change.
        lines_above = text[: text.index("```")].count("\n")
        text = "\n" * lines_above + "\n".join(("", *rows[1:-1], ""))
    if re.search(_ODD_SPACE, text):
        text = re.sub(f"({_QUOTED})|{_ODD_SPACE}", lambda found: found[1] or " ", text)
    return text


def as_meant(text: str) -> str:
    """The text as TOML must have it, with the same line numbers."""
    text = without_paste_artifacts(text)
    if not re.search(grids.OPENING, text):
        return text
    tokens, parts, done = re.compile(f"({grids.OPENING})|{_QUOTED}"), [], 0
    while found := tokens.search(text, done):
        parts.append(text[done : found.end()])
        done = found.end()
        if found[1]:
            if (rows := grids.escaped_rows(text, done)) is None:
                break
            parts.append(rows[0])
            done = rows[1]
    return "".join(parts) + text[done:]


def _deeper_than(value: object, depth: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    inner = value.values() if isinstance(value, dict) else value
    return any(depth == 0 or _deeper_than(each, depth - 1) for each in inner)


def with_lines(problems: Iterable[Problem], text: str) -> Iterator[Problem]:
    """Add to each problem the line of its key or, failing that, of the enclosing table."""
    lines: dict[Path, int] = {}
    for path, number, _ in statements(as_meant(text)):
        for length in range(1, len(path) + 1):
            lines.setdefault(path[:length], number)
    for problem in problems:
        path = ()
        steps = re.sub(r'\[(\d+)(?: ".*?")?\]', r".\1", problem.place, flags=re.S).split(".")
        for step in map(slug, steps):
            if (*path, step) in lines:
                path = (*path, step)
            elif step != "1":  # A single value may be given in place of a list.
                break
        yield Problem(f"line {lines[path]}, {problem.place}", problem.message) if path else problem


def comments_in(text: str) -> list[str]:
    return [token for token in re.findall(_QUOTED, text) if token.startswith("#")]


def statements(text: str) -> Iterator[tuple[Path, int, int]]:
    """The path, first line and last line of every heading and key in valid TOML."""
    # Without strings or comments, but a string's line breaks are kept inside brackets.
    bare = re.sub(_QUOTED, lambda found: _line_breaks_of(found[0]), text)
    entries: Counter[Path] = Counter()
    table: Path = ()
    begun: tuple[Path, int] | None = None
    depth = 0
    for number, (row, marks) in enumerate(zip(text.split("\n"), bare.split("\n"), strict=True), 1):
        start = re.match(rf"\s*+(\[*+)((?:\s*+(?:{_KEY})\s*+\.?)++)", row)
        if start and not depth and (marks.lstrip().startswith("[") or "=" in marks):
            keys = tuple(map(slug, re.findall(_KEY, start[2])))
            if start[1]:
                table = _numbered(keys, entries, another=start[1] == "[[")
            begun = (table if start[1] else (*table, *keys), number)
        depth += sum(map(marks.count, "[{")) - sum(map(marks.count, "]}"))
        if begun and not depth:
            yield *begun, number
            begun = None


def _line_breaks_of(token: str) -> str:
    breaks = "\n" * token.count("\n")
    return f"{{{breaks}}}" if breaks else ""


def _numbered(keys: Path, entries: Counter[Path], *, another: bool) -> Path:
    """A heading's path, with entry numbers. `another` means that it begins a new list entry."""
    path: Path = ()
    for number, key in enumerate(keys, 1):
        path = (*path, key)
        if another and number == len(keys):
            entries[path] += 1
        if entries[path]:
            path = (*path, str(entries[path]))
    return path
