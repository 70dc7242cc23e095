"""Who sits at the table."""

from enum import StrEnum
from functools import cached_property

from attrs import frozen


class Role(StrEnum):
    COMMANDER = "commander"
    SOLDIER = "soldier"
    SPECTATOR = "spectator"


@frozen(cache_hash=True)
class Seat:
    id: str
    role: Role
    name: str = ""
    wards: tuple[str, ...] = ()
    """Seats of the computer's that this one may also answer for."""

    @cached_property
    def commands(self) -> bool:
        return self.role is Role.COMMANDER

    def speaks_for(self, seat_id: str) -> bool:
        """The Commander may answer for anyone; everyone else, only for themselves."""
        return self.commands or self.id == seat_id or seat_id in self.wards


COMMANDER = Seat("commander", Role.COMMANDER, "Commander")
ONLOOKER = Seat("", Role.SPECTATOR)
"""Sees what everyone may see, and nothing else."""
ANY_PLAYER = "(players)"
"""In place of a seat's id, for a question that any player may answer."""
