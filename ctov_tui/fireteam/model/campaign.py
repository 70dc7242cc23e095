"""A campaign: everything that a save holds about the game."""

from collections.abc import Iterable
from typing import TypeVar

from attrs import Factory, field, frozen

from ctov_tui.fireteam.model.book import BOOK
from ctov_tui.fireteam.model.catalog import NO_HOMEBREW, Catalog
from ctov_tui.fireteam.model.enums import GameEnum, MissionType, Risk, Skill, Standing, VehicleState
from ctov_tui.fireteam.model.evacuation import Evacuation
from ctov_tui.fireteam.model.fight import (
    Fight,
)
from ctov_tui.fireteam.model.frame import Frame
from ctov_tui.fireteam.model.gear import VEHICLE_SLOTS, Gear
from ctov_tui.fireteam.model.mission import Location, Mission
from ctov_tui.fireteam.model.scenes import refers_to
from ctov_tui.fireteam.model.soldier import BLEEDING_OUT, LOST, PRESENT, Soldier
from ctov_tui.fireteam.model.standing_orders import NO_ORDERS, StandingOrders
from ctov_tui.fireteam.model.tour import SoloStyle, Tour
from ctov_tui.fireteam.rulings import BY_THE_BOOK, Rulings, VehicleSlots
from ctov_tui.kernel.seats import COMMANDER, Role, Seat
from ctov_tui.kernel.stored import SIGNED, stored_as, within

MAX_TEAM = 8
NOBODY = "-"
"""In place of a Soldier's id, in a form or an assignment."""
BUDDIES = Seat("(buddies)", Role.SOLDIER, "Battle Buddies")
"""The seat of the Soldiers that the computer plays, when there is no Commander."""


class Deed(GameEnum):
    """What the rules give a Comradery Point for."""

    ABOVE_AND_BEYOND = "above-and-beyond"
    SHARED_COST = "shared-cost"
    DONATION = "donation"
    FIRST_AID = "first-aid"


@frozen
class Acquaintance:
    """What a campaign remembers of a village or city, besides its true standing."""

    began: Standing
    """Its true standing when the team first came."""
    known: Standing | None = None
    """The last standing that the team was told. None if they have never heard of the place."""
    left_alone: int = 0
    """Missions since the team was there, or since its standing last drifted."""


@frozen
class Vehicle:
    condition: VehicleState = VehicleState.SOUND
    near: bool = True
    """The team has not left it behind."""
    cargo: tuple[Gear, ...] = ()


@frozen
class MissionProgress:
    """How far the current mission has come."""

    briefed: bool = False
    """Until the briefing is given, the mission is the Commander's alone."""
    begun: bool = False
    """The team has set out."""
    awarded: bool = False
    """The review has put it in the campaign's history."""
    front: str = ""
    """The hex of the theater's map where it was asked for, if it was."""
    location: str = field(default="", metadata=refers_to("locations"))
    bookmark: str = ""
    """The scene to go on from, if the Commander leaves the script and comes back."""
    flags: tuple[str, ...] = ()
    """What branches have noted, for later scenes to test."""
    taught: tuple[str, ...] = ()
    """The kinds of prompt whose tip has been shown."""
    visited: tuple[str, ...] = ()
    delay: int = 0
    """Time lost, in the unit of the mission's clock."""
    evacuations: int = 0
    losses: int = 0
    civilians: int = 0
    adjustment: int = field(default=0, metadata=SIGNED)
    """Promotion Points that the Commander adds to the reward, or takes off it."""
    fed: tuple[str, ...] = ()
    """The villages that have been given a ration."""
    met: tuple[str, ...] = field(default=(), metadata=refers_to())
    """The Hub's entries that the players knew from the campaign journal beforehand."""
    threads: tuple[str, ...] = ()
    """Those that its scenes have opened, and not yet closed."""
    here: str = ""
    """While the team is split: where the Soldiers who are present are."""
    vehicle_with: str = ""
    """While the team is split: where the vehicle is, if some other Soldiers are at it."""
    refused: tuple[str, ...] = ()
    """Soldiers whose request the Commander has turned down in this scene."""
    crashes: int = 0
    tried: tuple[str, ...] = ()
    """What has been hoped for from the oracle."""
    fights_won: int = 0
    """On a tour, up to the first. The Buddies remark on no other."""
    team_lost: bool = False
    """No Soldier was left to carry on, so the mission has failed whatever it achieved."""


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


DRAFT_PREFIX = "draft-"
"""Before the id of an action or a map, it means that of the draft in hand."""


@frozen
class Draft:
    mission: Mission
    source: str = ""
    """The id of the mission file that it was opened from."""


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
    """Topics that the table keeps out of the game."""
    round: int = 0
    """Rounds that have been finished in this fight or Med Evac."""
    acted: tuple[str, ...] = ()
    """Soldiers who have used this round's action."""
    assisted: tuple[str, ...] = ()
    """Soldiers who have helped in a combat check this round."""
    ready: tuple[str, ...] = ()
    """Seats that have given their orders for this round."""
    requests_made: int = 0
    team: tuple[Soldier, ...] = ()
    vehicle: Vehicle = Vehicle()
    progress: MissionProgress = field(default=MissionProgress(), metadata=stored_as("sortie"))
    fight: Fight | None = None
    evac: Evacuation | None = None
    stack: tuple[Frame, ...] = ()
    """What is in progress. The last frame is what the game is doing now."""
    requests: tuple[Request, ...] = ()
    secret_check: SecretCheck | None = None
    mission: Mission | None = None
    bench: tuple[Soldier, ...] = ()
    """Soldiers who are off the team: in reserve, retired or lost."""
    standings: dict[str, Standing] = Factory(dict)
    """The team's reputation in each place that it has been to, by the place's name."""
    history: tuple[MissionRecord, ...] = ()
    acquaintances: dict[str, Acquaintance] = Factory(dict)
    """By the place's name."""
    earned: tuple[Deed, ...] = ()
    """With Comradery capped, the deeds that have had their point in this round or scene."""

    homebrew: Catalog = NO_HOMEBREW
    drafts: tuple[Draft, ...] = ()
    """The missions that the Commander has prepared. The last is the one being worked on."""
    orders: dict[str, StandingOrders] = Factory(dict)
    """By the id of a player's seat."""

    salt: int = field(default=0, metadata=within(0, 2**32))
    """Makes its secrets and generated missions differ from another campaign's. No die uses it."""

    style: SoloStyle = field(factory=SoloStyle)
    tour: Tour | None = None

    @property
    def brisk(self) -> bool:
        return self.solo and self.style.brisk

    def workbench(self) -> "Campaign":
        """A campaign whose mission is the draft in hand, for the actions and views of a Hub."""
        mission = self.drafts[-1].mission
        return Campaign(self.name, stack=self.stack[:1], mission=mission, homebrew=self.homebrew)

    def orders_of(self, seat: str) -> StandingOrders:
        return self.orders.get(seat, NO_ORDERS)

    def is_ready(self, seat: str) -> bool:
        """Whether a player has no more orders to give for this round."""
        by_order = self.orders_of(seat).ready or self.brisk
        return seat in self.ready or (by_order and not self.under_fire)

    @property
    def catalog(self) -> Catalog:
        """Everything that can be chosen."""
        return BOOK.plus(self.homebrew) if self.homebrew else BOOK

    def soldier(self, id: str) -> Soldier:
        for soldier in self.team:
            if soldier.id == id:
                return soldier
        return next(soldier for soldier in self.bench if soldier.id == id)

    def location(self, id: str) -> Location | None:
        return self.mission.location(id) if self.mission else None

    @property
    def present(self) -> list[Soldier]:
        """The Soldiers who are where the story is, whether or not they are Bleeding Out."""
        return [soldier for soldier in self.team if soldier.status in PRESENT and not soldier.apart]

    @property
    def on_the_mission(self) -> list[Soldier]:
        """Those who are present, and those who are elsewhere because the team is split."""
        return [soldier for soldier in self.team if soldier.status in PRESENT]

    @property
    def casualties(self) -> list[Soldier]:
        return [soldier for soldier in self.team if soldier.status is BLEEDING_OUT]

    @property
    def has_casualties(self) -> bool:
        for soldier in self.team:  # noqa: SIM110 (quicker than `any`, and asked at every step)
            if soldier.status is BLEEDING_OUT:
                return True
        return False

    @property
    def has_losses(self) -> bool:
        """Some Soldier has been lost, and not yet replaced."""
        return LOST in [soldier.status for soldier in self.team]

    @property
    def off_the_script(self) -> bool:
        """No written scene is being played."""
        return all(frame.tag != "scene" for frame in self.stack)

    @property
    def under_fire(self) -> bool:
        return self.fight is not None and bool(self.fight.standing)

    @property
    def vehicle_capacity(self) -> int:
        shared = self.rulings.vehicle_slots is VehicleSlots.SHARED
        return VEHICLE_SLOTS * (1 if shared else len(self.on_the_mission))

    @property
    def team_seat(self) -> str:
        """Who speaks for the team: its Team Leader's player, or else the first player."""
        played = [soldier for soldier in self.present if soldier.seat != COMMANDER.id]
        leaders = [soldier for soldier in played if soldier.mos.leader]
        return next((soldier.seat for soldier in leaders + played), COMMANDER.id)

    @property
    def volunteers(self) -> tuple[str, ...] | None:
        """The seats whose Soldiers join a pool unasked; None is all of them."""
        helpers = [seat for seat, orders in self.orders.items() if orders.helps]
        return None if self.solo else (COMMANDER.id, *helpers)

    def run_by(self, seat: Seat) -> list[Soldier]:
        """The present Soldiers that this seat may give orders to."""
        return [soldier for soldier in self.present if seat.speaks_for(soldier.seat)]

    def frame(self, kind: type[FrameKind]) -> FrameKind | None:
        """The topmost frame of this kind."""
        for frame in reversed(self.stack):
            if isinstance(frame, kind):
                return frame
        return None


def names(soldiers: Iterable[Soldier]) -> dict[str, str]:
    return {soldier.id: soldier.name for soldier in soldiers}
