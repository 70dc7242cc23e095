"""A square of a grid, as files, forms and screens name it."""

import re
from math import atan2, hypot, pi
from typing import NamedTuple

_TYPED = re.compile(r"\s*(\d{1,4})\s*[,\s]\s*(\d{1,4})\s*")
_COMPASS = (
    "east",
    "south-east",
    "south",
    "south-west",
    "west",
    "north-west",
    "north",
    "north-east",
)


class Square(NamedTuple):
    """Its column and row, counted from 0 at the top left. North is up."""

    x: int
    y: int

    def __str__(self) -> str:
        return f"{self.x},{self.y}"

    def distance(self, other: "Square") -> float:
        """In squares, in a straight line."""
        return hypot(self.x - other.x, self.y - other.y)

    def touches(self, other: "Square") -> bool:
        """At a side or a corner."""
        return abs(self.x - other.x) <= 1 and abs(self.y - other.y) <= 1

    def direction(self, other: "Square") -> str:
        """The nearest of the eight points of the compass, from here to `other`."""
        return _COMPASS[round(atan2(other.y - self.y, other.x - self.x) / (pi / 4)) % 8]


def parse_square(text: str) -> Square | None:
    """From "12,3" or "12 3". None if it is neither."""
    match = _TYPED.fullmatch(text)
    return Square(int(match[1]), int(match[2])) if match else None
