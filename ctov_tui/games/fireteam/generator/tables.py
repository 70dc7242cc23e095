"""Reading the generator's tables, and drawing from them. `frame.toml` explains their notation."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from random import Random
from typing import Any, TypeVar

import tomli

from ctov_tui import content
from ctov_tui.fireteam.model.boundaries import touches

Data = dict[str, Any]
Row = TypeVar("Row")

_OR = " | "
_PLACEHOLDER = re.compile(r"\{\w+\}")


@cache
def load_table(name: str) -> Data:
    path = Path(content.__file__).with_name("generator") / f"{name}.toml"
    return tomli.loads(path.read_text(encoding="utf-8"))


def merged(base: Data, more: Data) -> Data:
    """`base | more`, but a table that both have keeps the keys of each."""
    shared = (key for key in more if isinstance(base.get(key), dict))
    return base | more | {key: merged(base[key], more[key]) for key in shared}


class Picker:
    """Draws from the tables, and keeps off the topics in `avoid` wherever there is a choice."""

    def __init__(self, rng: Random, avoid: Iterable[str]) -> None:
        self.rng, self._avoid = rng, tuple(avoid)

    def pick(self, rows: Sequence[Row]) -> Row:
        return self.sample(rows, 1)[0]

    def sample(self, rows: Sequence[Row], count: int) -> list[Row]:
        shuffled = self.rng.sample(rows, len(rows))
        return (sorted(shuffled, key=self._crossings) if self._avoid else shuffled)[:count]

    def fill_in(self, value: Any, words: Mapping[str, str]) -> Any:
        """`value` with an alternative picked and the placeholders replaced in all its text."""
        if isinstance(value, str):
            return (self.pick(value.split(_OR)) if _OR in value else value).format_map(words)
        if isinstance(value, dict):
            return {key.format_map(words): self.fill_in(each, words) for key, each in value.items()}
        return [self.fill_in(each, words) for each in value] if isinstance(value, list) else value

    def _crossings(self, value: object) -> int:
        """How many of the texts in `value` touch a topic, whichever alternative is picked."""
        if isinstance(value, str):
            alternatives = _PLACEHOLDER.sub("", value).split(_OR)
            return all(touches(each, self._avoid) for each in alternatives)
        if isinstance(value, dict):
            value = list(value.values())
        return sum(map(self._crossings, value)) if isinstance(value, list) else 0
