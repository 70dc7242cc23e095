"""The two sides, and who plays them."""

from __future__ import annotations

from enum import StrEnum

from ctov_tui.kernel.seats import Role, Seat


class Side(StrEnum):
    FIRST = "first"
    SECOND = "second"

    @property
    def enemy(self) -> Side:
        return Side.SECOND if self is Side.FIRST else Side.FIRST


class Level(StrEnum):
    RANDOM = "random"
    EASY = "easy"
    HARD = "hard"


SIDES = tuple(Side)
SEATS = {side: Seat(side.value, Role.SOLDIER, f"The {side} side") for side in SIDES}
_BY_SEAT = {side.value: side for side in SIDES}


def side_of(seat: Seat) -> Side | None:
    """None for a spectator, and for the Commander, who only rolls the dice."""
    return _BY_SEAT.get(seat.id) if seat.role is Role.SOLDIER else None
