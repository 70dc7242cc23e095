"""Who sits at the table."""

from enum import StrEnum

from attrs import frozen


class Role(StrEnum):
    COMMANDER = "commander"
    SOLDIER = "soldier"
    SPECTATOR = "spectator"


@frozen
class Seat:
    id: str
    role: Role
    name: str = ""

    @property
    def commands(self) -> bool:
        return self.role is Role.COMMANDER

    def speaks_for(self, seat_id: str) -> bool:
        """The Commander may answer for anyone; everyone else, only for themselves."""
        return self.commands or self.id == seat_id


COMMANDER = Seat("commander", Role.COMMANDER, "Commander")
