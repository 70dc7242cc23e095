"""Random choices for the computer, drawn from a seed so that they can be repeated."""

from collections.abc import Iterable
from hashlib import blake2b
from typing import TypeVar

Item = TypeVar("Item")
Answer = tuple[str, dict[str, str]]
"""An option's id, and the values for its form."""


class SeededChance:
    def __init__(self, game: str, question: str = "") -> None:
        self._game, self._seed = game, f"{game}/{question}"
        self._drawn = 0

    def below(self, limit: int) -> int:
        """A whole number from 0 to `limit` - 1."""
        self._drawn += 1
        digest = blake2b(f"{self._seed}/{self._drawn}".encode(), digest_size=8).digest()
        return int.from_bytes(digest) % limit

    def leaning(self, subject: str) -> float:
        """From 0 to 1, and the same all through a game, so that one turn builds on the last."""
        return SeededChance(self._game, subject).below(1000) / 1000

    def pick(self, items: Iterable[Item]) -> Item:
        choices = list(items)
        return choices[self.below(len(choices))]
