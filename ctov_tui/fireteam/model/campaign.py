"""A campaign: everything that a save holds about the game."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, TypeVar

from attrs import Factory, field, frozen

from ctov_tui.fireteam.model.enums import (
    Condition,
    MissionType,
    Mos,
    Risk,
    Skill,
    Standing,
    Status,
)
from ctov_tui.fireteam.model.evacuation import Evacuation
from ctov_tui.fireteam.model.fight import (
    Fight,
)
from ctov_tui.fireteam.model.frame import Frame
from ctov_tui.fireteam.model.gear import VEHICLE_SLOTS, Gear
from ctov_tui.fireteam.model.mission import Location, Mission
from ctov_tui.fireteam.model.scenes import refers_to
from ctov_tui.fireteam.model.soldier import PRESENT, Soldier
from ctov_tui.fireteam.rulings import BY_THE_BOOK, Rulings, VehicleSlots
from ctov_tui.kernel.seats import COMMANDER, Role, Seat
from ctov_tui.kernel.stored import SIGNED, stored_as

if TYPE_CHECKING:
    pass

MAX_TEAM = 8
NOBODY = "-"
_BLEEDING_OUT = Status.BLEEDING_OUT  # Looking a member up on its Enum is slow, and this is hot.
BUDDIES = Seat("(buddies)", Role.SOLDIER, "Battle Buddies")
"""The seat of the Soldiers that the computer plays, when there is no Commander."""


@frozen
class Vehicle:
    condition: Condition = Condition.SOUND
    near: bool = True
    cargo: tuple[Gear, ...] = ()


@frozen
class MissionProgress:
    """How far the current mission has come."""

    briefed: bool = False
    """Until the briefing is given, the mission is the Commander's alone."""
    begun: bool = False
    awarded: bool = False
    """The review has put it in the campaign's history."""
    front: str = ""
    """The hex of the theater's map where it was asked for, if it was."""
    location: str = field(default="", metadata=refers_to("locations"))
    bookmark: str = ""
    flags: tuple[str, ...] = ()
    taught: tuple[str, ...] = ()
    visited: tuple[str, ...] = ()
    delay: int = 0
    evacuations: int = 0
    losses: int = 0
    civilians: int = 0
    adjustment: int = field(default=0, metadata=SIGNED)


@frozen
class MissionRecord:
    name: str
    type: MissionType
    success: bool
    reward: int
    evacuations: int
    losses: int
    sequels: tuple[str, ...] = ()
    """The missions that follow from how this one went, by name."""
    front: str = ""


@frozen
class Request:
    """Something that a player has asked of the Commander."""

    number: int
    soldier: str
    text: str = ""
    skill: Skill | None = None
    recover: str = ""
    """For a Comradery spend, the stat to restore."""


@frozen
class SecretCheck:
    soldier: str
    skill: Skill
    risk: Risk
    dice: int


FrameKind = TypeVar("FrameKind", bound=Frame)


@frozen
class Campaign:
    name: str
    rulings: Rulings = BY_THE_BOOK
    solo: bool = False
    """The advisor commands, and plays the Soldiers that no player has."""
    step: int = 0
    """Counts changes of question, to tell a stale answer from a fresh one."""
    comradery: int = 0
    boundaries: tuple[str, ...] = ()
    round: int = 0
    acted: tuple[str, ...] = ()
    assisted: tuple[str, ...] = ()
    ready: tuple[str, ...] = ()
    """Seats that have given their orders for this round."""
    requests_made: int = 0
    team: tuple[Soldier, ...] = ()
    vehicle: Vehicle = Vehicle()
    progress: MissionProgress = field(default=MissionProgress(), metadata=stored_as("sortie"))
    fight: Fight | None = None
    evac: Evacuation | None = None
    stack: tuple[Frame, ...] = ()
    requests: tuple[Request, ...] = ()
    secret_check: SecretCheck | None = None
    mission: Mission | None = None
    bench: tuple[Soldier, ...] = ()
    """Soldiers who are off the team: in reserve, retired or lost."""
    standings: dict[str, Standing] = Factory(dict)
    history: tuple[MissionRecord, ...] = ()

    def soldier(self, id: str) -> Soldier:
        for soldier in self.team:
            if soldier.id == id:
                return soldier
        return next(soldier for soldier in self.bench if soldier.id == id)

    def location(self, id: str) -> Location | None:
        return self.mission.location(id) if self.mission else None

    @property
    def present(self) -> list[Soldier]:
        return [soldier for soldier in self.team if soldier.status in PRESENT]

    @property
    def casualties(self) -> list[Soldier]:
        return [soldier for soldier in self.team if soldier.status is _BLEEDING_OUT]

    @property
    def under_fire(self) -> bool:
        return self.fight is not None and bool(self.fight.standing)

    @property
    def vehicle_capacity(self) -> int:
        shared = self.rulings.vehicle_slots is VehicleSlots.SHARED
        return VEHICLE_SLOTS * (1 if shared else len(self.present))

    @property
    def team_seat(self) -> str:
        """Who speaks for the team: its Team Leader's player, or else the first player."""
        played = [soldier for soldier in self.present if soldier.seat != COMMANDER.id]
        leaders = [soldier for soldier in played if soldier.mos is Mos.TEAM_LEADER]
        return next((soldier.seat for soldier in leaders + played), COMMANDER.id)

    @property
    def volunteers(self) -> tuple[str, ...] | None:
        """The seats whose Soldiers join a pool unasked; None is all of them."""
        return None if self.solo else (COMMANDER.id,)

    def run_by(self, seat: Seat) -> list[Soldier]:
        return [soldier for soldier in self.present if seat.speaks_for(soldier.seat)]

    def frame(self, kind: type[FrameKind]) -> FrameKind | None:
        return next((frame for frame in reversed(self.stack) if isinstance(frame, kind)), None)


def names(soldiers: Iterable[Soldier]) -> dict[str, str]:
    return {soldier.id: soldier.name for soldier in soldiers}
