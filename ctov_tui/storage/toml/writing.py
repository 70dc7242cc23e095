"""Writing TOML for people to read and edit: no defaults, wrapped prose and few headings.

Neither tomli-w nor tomlkit wraps a long string.
"""

import contextlib
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import attrs

from ctov_tui.kernel.squares import Square
from ctov_tui.kernel.stored import DEFAULT_FROM, key_of
from ctov_tui.storage.files import file_errors
from ctov_tui.storage.folders import folder_name
from ctov_tui.storage.replacing import PRIVATE, write_whole
from ctov_tui.storage.toml.codec import TAG, default_of
from ctov_tui.storage.toml.grids import GRID, literal

WIDTH = 96
_ESCAPES = {'"': '\\"', "\\": "\\\\", "\n": "\\n", "\t": "\\t"}


def sparse(value: Any, name_of: Callable[[Any], str | None] = lambda record: None) -> Any:
    """An attrs instance as plain data, without the fields that have their default values.

    A record within it that has a name by `name_of` is written as that name.
    """

    def inner(part: Any) -> Any:
        return name_of(part) or sparse(part, name_of)

    if attrs.has(kind := type(value)):
        data = {TAG: value.tag} if hasattr(value, "tag") else {}
        for field in attrs.fields(kind):
            source = getattr(value, field.metadata.get(DEFAULT_FROM, ""), None)
            default = getattr(source, field.name) if source else default_of(kind, field.name)
            if (part := getattr(value, field.name)) != default:
                data[key_of(field)] = inner(part)
        return data
    if isinstance(value, Square):
        return str(value)
    if isinstance(value, dict):
        return {str(key): inner(part) for key, part in value.items()}
    return list(map(inner, value)) if isinstance(value, tuple) else value


def is_list_of_tables(value: object) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(v, dict) for v in value)


def toml_text(data: dict[str, Any], prefix: str = "") -> str:
    """`prefix` is the dotted name of the table that the text goes in, with a dot after it."""
    return "".join(f"{line}\n" for line in _table(data, prefix))


def pair_text(keys: Sequence[str], value: Any) -> str:
    """A dotted key and its value, with no heading."""
    return "".join(f"{line}\n" for line in _pair(".".join(map(_key, keys)), value))


def _table(data: dict[str, Any], path: str) -> Iterator[str]:
    lists = {key: value for key, value in data.items() if is_list_of_tables(value)}
    for key, value in data.items():
        if key not in lists:
            yield from _pair(_key(key), value)
    for key, tables in lists.items():
        for table in tables:
            yield from ("", f"[[{path}{key}]]", *_table(table, f"{path}{key}."))


def _pair(key: str, value: Any) -> Iterator[str]:
    if isinstance(value, dict) and value:
        for name, inner in value.items():
            yield from _pair(f"{key}.{_key(name)}", inner)
        return
    if key == GRID and (rows_as_drawn := literal(value)):
        yield f"{key} = {rows_as_drawn}"
        return
    line = f"{key} = {value_text(value)}"
    # A wrapped string would lose leading spaces, since a line-ending backslash skips them.
    if len(line) <= WIDTH or not isinstance(value, str) or value.startswith(" "):
        yield line
        return
    rows = [""]
    for word in re.findall(r"[^ ]+ *", _escaped(value)):
        if rows[-1] and len(rows[-1] + word) > WIDTH:
            rows.append("")
        rows[-1] += word
    yield f'{key} = """\\'
    yield from (f"{row}\\" for row in rows[:-1])
    yield f'{rows[-1]}"""'


def _key(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else value_text(key)


def value_text(value: Any) -> str:
    if isinstance(value, str):
        return f'"{_escaped(value)}"'
    if isinstance(value, list):
        return f"[{', '.join(map(value_text, value))}]"
    if isinstance(value, dict) and value:
        pairs = (f"{_key(key)} = {value_text(inner)}" for key, inner in value.items())
        return f"{{ {', '.join(pairs)} }}"
    return str(value).lower()


def _escaped(text: str) -> str:
    return "".join(
        _ESCAPES.get(each) or (each if each.isprintable() else f"\\U{ord(each):08X}")
        for each in text
    )


def file_for(folder: Path, name: str) -> Path:
    """The path of a TOML file for `name`. No name can lead outside `folder`."""
    return folder / f"{folder_name(name)}.toml"


def write_new(path: Path, text: str, *, replace: bool) -> None:
    """Write a file. Raises `FileError`, also if it exists and `replace` is false."""
    with file_errors(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        if replace:
            write_whole(path, text)
            return
        # Claim the name first: another process may want it too.
        path.touch(PRIVATE, exist_ok=False)
        try:
            write_whole(path, text)
        except OSError:
            with contextlib.suppress(OSError):
                path.unlink()
            raise
