"""Random choices for the computer, drawn from a seed so that they can be repeated."""

from collections.abc import Iterable
from hashlib import blake2b
from typing import TypeVar

Item = TypeVar("Item")
Answer = tuple[str, dict[str, str]]
"""An option's id, and the values for its form."""


class SeededChance:
    def __init__(self, seed: str) -> None:
        self._seed = seed
        self._drawn = 0

    def below(self, limit: int) -> int:
        """A whole number from 0 to `limit` - 1."""
        self._drawn += 1
        digest = blake2b(f"{self._seed}/{self._drawn}".encode(), digest_size=8).digest()
        return int.from_bytes(digest) % limit

    def pick(self, items: Iterable[Item]) -> Item:
        choices = list(items)
        return choices[self.below(len(choices))]
