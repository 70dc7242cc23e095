"""Who sits at the table."""

from enum import StrEnum

from attrs import frozen


class Role(StrEnum):
    COMMANDER = "commander"
    SOLDIER = "soldier"
    SPECTATOR = "spectator"


_COMMANDS = Role.COMMANDER  # Looking it up on its Enum is slow, and is done at every step.


@frozen
class Seat:
    id: str
    role: Role
    name: str = ""
    wards: tuple[str, ...] = ()
    """The ids of computer-played seats that this one may also answer for."""

    @property
    def commands(self) -> bool:
        return self.role is _COMMANDS

    def speaks_for(self, seat_id: str) -> bool:
        """Whether it may answer for a seat: its own, a ward, or any if it is the Commander's."""
        return self.commands or self.id == seat_id or seat_id in self.wards


COMMANDER = Seat("commander", Role.COMMANDER, "Commander")
ONLOOKER = Seat("", Role.SPECTATOR)
"""A seat that sees only what is public."""
ANY_PLAYER = "(players)"
"""In place of a seat's id, for a question that any player may answer."""
