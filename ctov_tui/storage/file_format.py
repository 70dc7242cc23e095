"""Format versions, and migration from old ones. Every kind of file has a `FileFormat`."""

from collections.abc import Callable, Mapping
from copy import deepcopy
from typing import Any

from attrs import Factory, frozen

from ctov_tui.kernel.problems import Problems
from ctov_tui.kernel.words import slug

Data = dict[str, Any]
Migration = Callable[[Data], Data]
"""Turns a file's data into that of the next version. It may edit its argument and return it.

The data has not been validated, so keys may be in any spelling (see `find_key`) and values of any
type. It does not include `format`.
"""

FORMAT_KEY = "format"


def find_key(table: Mapping[str, Any], name: str) -> str | None:
    """The key `name` as the table spells it, whatever its letter case and punctuation."""
    return next((key for key in table if slug(key) == slug(name)), None)


@frozen
class FileFormat:
    """The version that one kind of file is written in, and how to read its older versions."""

    version: int
    migrations: Mapping[int, Migration] = Factory(dict)
    """`migrations[n]` turns version n into n + 1. It is left out if the two read alike."""

    def read(self, data: Data) -> Data:
        """A parsed file's data in the current version, without `format`. Raises `Problems`."""
        data = dict(data)
        return self.migrate(data, self.pop_version(data))

    def with_version(self, data: Data) -> Data:
        """The data to write to a file: `format`, and then `data`."""
        return {FORMAT_KEY: self.version, **data}

    def pop_version(self, data: Data) -> int:
        """Remove and return a file's version, which is 1 if it gives none. Raises `Problems`."""
        key = find_key(data, FORMAT_KEY)
        text = "1" if key is None else str(data.pop(key)).strip()
        if not (text.isascii() and text.isdigit() and len(text) < 9) or int(text) < 1:
            raise Problems.of(f"must be a whole number. Make it {self.version}.", FORMAT_KEY)
        if int(text) > self.version:
            newer = f"is {text}, from a newer ctov; this one reads up to {self.version}."
            raise Problems.of(f"{newer} Upgrade ctov.", FORMAT_KEY)
        return int(text)

    def migrate(self, data: Data, version: int) -> Data:
        """Bring data of `version` up to the current version. The argument is not changed."""
        for number, migration in sorted(self.migrations.items()):
            if version <= number:
                data = migration(deepcopy(data))
        return data
