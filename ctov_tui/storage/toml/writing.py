"""Writing TOML for people to read and edit: no defaults, wrapped prose and few headings.

Neither tomli-w nor tomlkit wraps a long string.
"""

import contextlib
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import attrs

from ctov_tui.kernel.squares import Square
from ctov_tui.kernel.stored import key_of
from ctov_tui.storage.files import file_errors
from ctov_tui.storage.folders import folder_name
from ctov_tui.storage.replacing import PRIVATE, write_whole
from ctov_tui.storage.toml.codec import TAG, default_of
from ctov_tui.storage.toml.grids import GRID, literal

WIDTH = 96
_ESCAPES = {'"': '\\"', "\\": "\\\\", "\n": "\\n", "\t": "\\t"}


def sparse(value: Any) -> Any:
    """An attrs instance as plain data, without the fields that have their default values."""
    if attrs.has(kind := type(value)):
        data = {TAG: value.tag} if hasattr(value, "tag") else {}
        for field in attrs.fields(kind):
            if (inner := getattr(value, field.name)) != default_of(kind, field.name):
                data[key_of(field)] = sparse(inner)
        return data
    if isinstance(value, Square):
        return str(value)
    if isinstance(value, dict):
        return {str(key): sparse(inner) for key, inner in value.items()}
    return list(map(sparse, value)) if isinstance(value, tuple) else value


def toml_text(data: dict[str, Any]) -> str:
    return "".join(f"{line}\n" for line in _table(data, ""))


def _table(data: dict[str, Any], path: str) -> Iterator[str]:
    lists = {
        key: value
        for key, value in data.items()
        if isinstance(value, list) and value and isinstance(value[0], dict)
    }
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
    line = f"{key} = {_value(value)}"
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
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else _value(key)


def _value(value: Any) -> str:
    if isinstance(value, str):
        return f'"{_escaped(value)}"'
    if isinstance(value, list):
        return f"[{', '.join(map(_value, value))}]"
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
