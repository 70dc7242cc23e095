"""Turning a state into the text of `campaign.toml`, and checking that it would load."""

from operator import is_
from typing import Any, Generic, NamedTuple, TypeVar

import attrs
import tomli_w

from ctov_tui.kernel.problems import Problems
from ctov_tui.kernel.stored import key_of
from ctov_tui.storage.file_format import Data
from ctov_tui.storage.files import check_size
from ctov_tui.storage.saves.schema import TABLE_KEY, Bookkeeping, Schema
from ctov_tui.storage.toml.codec import MOST_ITEMS, out_of_range
from ctov_tui.storage.toml.grids import with_literal_grids
from ctov_tui.storage.toml.parsing import check_count, parse_toml

State = TypeVar("State")

_HEADING = "# A ctov campaign. Edit it while the game is closed, then run: ctov check THIS-FILE\n"


class Snapshot(NamedTuple):
    data: Data
    text: str


class _Part(NamedTuple):
    value: object
    data: Any
    text: str


class Snapshots(Generic[State]):
    """Serialises states. Each top-level field is cached, since most actions change only a few."""

    def __init__(self, schema: Schema[State]) -> None:
        self._schema = schema
        self._parts: dict[str, _Part] = {}

    def of(self, state: State, bookkeeping: Bookkeeping) -> Snapshot:
        """Raises `Problems` if the text would not load."""
        parts = {}
        record: Any = self._schema.state
        for field in attrs.fields(attrs.resolve_types(record)):
            if (value := getattr(state, field.name)) is not None:
                if problems := list(out_of_range(key_of(field), value, field)):
                    raise Problems(problems)
                parts[key_of(field)] = self._part(key_of(field), value, field.type)
        header = self._schema.format.with_version({"game": self._schema.game})
        texts = [tomli_w.dumps(header), self._part(TABLE_KEY, bookkeeping, Bookkeeping).text]
        texts += [part.text for part in parts.values()]
        # In TOML, top-level keys must come before every table.
        keys = "".join(text for text in texts if not text.startswith("["))
        tables = "\n".join(text for text in texts if text.startswith("["))
        text = f"{_HEADING}{keys}\n{tables}"
        check_size(text)
        check_count(text)
        if problems := list(self._schema.validate(state)):
            raise Problems(problems)
        return Snapshot({name: part.data for name, part in parts.items()}, text)

    def _part(self, name: str, value: object, kind: Any) -> _Part:
        known = self._parts.get(name)
        if known is None or known.value is not value:
            longer = self._extended(name, known, value, kind)
            known = self._parts[name] = longer or self._written(name, value, kind)
        return known

    def _written(self, name: str, value: object, kind: Any) -> _Part:
        data = self._schema.codec.write(value)
        text = with_literal_grids(tomli_w.dumps({name: data}))
        check_size(text)
        self._read_back(name, text, kind)
        return _Part(value, data, text)

    def _extended(self, name: str, old: _Part | None, value: object, kind: Any) -> _Part | None:
        """A list of tables that has only grown, as a campaign's history does, is not redone."""
        if not (old and isinstance(old.value, tuple) and isinstance(value, tuple)):
            return None
        kept = len(old.value)
        if not (kept < len(value) <= MOST_ITEMS and all(map(is_, old.value, value))):
            return None
        try:
            added = self._written(name, value[kept:], kind)
        except Problems:
            return None  # Writing it whole names the right place.
        if not (old.text.startswith("[[") and added.text.startswith("[[")):
            return None
        return _Part(value, [*old.data, *added.data], f"{old.text}\n{added.text}")

    def _read_back(self, name: str, text: str, kind: Any) -> None:
        try:
            self._schema.codec.read(parse_toml(text)[name], kind)
        except Problems as error:
            raise Problems(error.inside(name)) from None
