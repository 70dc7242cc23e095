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
    """How well the computer plays."""

    PASSIVE = "passive"
    RANDOM = "random"
    EASY = "easy"
    HARD = "hard"


SIDES = tuple(Side)
SEATS = {side: Seat(side.value, Role.SOLDIER, f"The {side} side") for side in SIDES}
_BY_SEAT = {side.value: side for side in SIDES}


def side_of(seat: Seat) -> Side | None:
    """The side that a seat plays. None for a spectator or the Commander, who only rolls dice."""
    return _BY_SEAT.get(seat.id) if seat.role is Role.SOLDIER else None
