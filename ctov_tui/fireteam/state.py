"""A campaign: everything that a save holds about the game."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar, TypeVar

from attrs import Factory, field, frozen

from ctov_tui.fireteam.gear import VEHICLE_SLOTS, Gear
from ctov_tui.fireteam.mission import Location, Mission
from ctov_tui.fireteam.rulings import BY_THE_BOOK, Rulings, VehicleSlots
from ctov_tui.fireteam.scenes import refers_to
from ctov_tui.fireteam.soldier import PRESENT, Soldier
from ctov_tui.fireteam.terms import (
    Condition,
    Item,
    MissionType,
    Mos,
    Risk,
    Setting,
    Skill,
    Standing,
    Status,
    Tactic,
    Term,
)
from ctov_tui.kernel.limits import SIGNED
from ctov_tui.kernel.seats import COMMANDER, Role, Seat

if TYPE_CHECKING:
    from ctov_tui.fireteam.play import Play
    from ctov_tui.kernel.offers import Ask

MAX_TEAM = 8
MAX_ENEMIES = 60
NOBODY = "-"
_BLEEDING_OUT = Status.BLEEDING_OUT  # Looking a member up on its Enum is slow, and this is hot.
BUDDIES = Seat("(buddies)", Role.SOLDIER, "Battle Buddies")
"""The seat of the Soldiers that the computer plays, when there is no Commander."""


@frozen
class Result:
    """What a finished frame tells the one beneath it."""

    success: bool
    cost: int = 0
    pool: Pool | None = None
    paid: bool = False


@frozen
class Frame:
    """One piece of work in progress. The top of the stack is what the game is doing now."""

    tag: ClassVar[str] = ""
    calm: ClassVar[bool] = False
    """Nothing is half done here, so a casualty can take over the table."""

    def advance(self, play: Play) -> bool:
        """Do one step that needs no decision. False if there is none."""
        return False

    def moot(self, state: Campaign) -> bool:
        """Events have overtaken this frame, so it is dropped, with any check made for it."""
        return False

    def asks(self, state: Campaign, seat: Seat) -> Iterable[Ask[Play]]:
        """What this frame is waiting for, with the answers that are open to `seat`."""
        return ()

    def resume(self, play: Play, result: Result) -> None:
        """Hear how a frame that this one pushed has ended."""

    def phase(self, state: Campaign) -> str:
        """A few words for the top line, or none to leave it to the frame beneath."""
        return ""


@frozen
class Help:
    soldier: str
    skill: Skill


@frozen
class Use:
    soldier: str
    item: Item


@frozen
class Pool:
    lead: str
    skill: Skill
    helpers: tuple[Help, ...] = ()
    gear: tuple[Use, ...] = ()
    lowered: int = 0
    """Levels of risk bought off with Comradery."""

    @property
    def members(self) -> tuple[str, ...]:
        return (self.lead, *(each.soldier for each in self.helpers))

    @property
    def skills(self) -> tuple[Skill, ...]:
        return (self.skill, *(each.skill for each in self.helpers))


class Stance(Term):
    """What a Soldier does when the enemy fires first."""

    ASK = "ask"
    DUCK = "duck"
    TRADE = "trade"


class Goal(Term):
    COVER = "cover"
    FLANK = "flank"
    FORWARD = "forward"
    BACK = "back"


@frozen
class Move:
    goal: Goal
    meters: int
    exposed: bool = True
    group: str = ""
    begun: bool = False


@frozen
class Post:
    """A Soldier's place in a fight. Positions are meters forward of where the team began."""

    position: int = field(default=0, metadata=SIGNED)
    cover: bool = True
    target: str = ""
    holding: bool = False
    stance: Stance = Stance.ASK
    move: Move | None = None
    flanking: str = ""
    """The group of enemies whose flank this Soldier has reached."""
    sheltered: bool = False
    """Out of the line of fire altogether."""


_STARTING_POSTS = {cover: Post(cover=cover) for cover in (False, True)}


@frozen
class Enemy:
    id: str
    name: str
    group: str
    """The id of those that it arrived with."""
    group_name: str
    toughness: int
    position: int = field(metadata=SIGNED)
    flank_distance: int
    tactic: Tactic = Tactic.HOLD
    damage: int = 0
    moved: int = 0
    """Meters covered on the way to a flank."""
    flanks: str = ""

    @property
    def up(self) -> bool:
        return self.damage < self.toughness


@frozen
class Reserve:
    """Enemies that the Soldiers do not know of yet."""

    id: str
    name: str
    count: int
    toughness: int
    distance: int
    flank_distance: int
    tactic: Tactic
    arrives: int
    entry: str = field(default="", metadata=refers_to("enemies"))
    """Its entry on the Hub, which its arrival reveals."""


@frozen
class Fight:
    enemies: tuple[Enemy, ...] = ()
    reserves: tuple[Reserve, ...] = ()
    posts: dict[str, Post] = Factory(dict)
    to_cover: int = 0
    risk: Risk = Risk.HIGH
    broken_off: bool = False
    setting: Setting = Setting.OUTDOORS

    @cached_property
    def standing(self) -> tuple[Enemy, ...]:
        return tuple([enemy for enemy in self.enemies if enemy.damage < enemy.toughness])

    def enemy(self, id: str) -> Enemy:
        return next(enemy for enemy in self.enemies if enemy.id == id)

    def group_label(self, group: str) -> str:
        """Its name or, if an earlier group has that name too, its first member's."""
        first = next((enemy for enemy in self.enemies if enemy.group == group), None)
        if first is None:
            return "the enemy"
        namesake = next(enemy for enemy in self.enemies if enemy.group_name == first.group_name)
        return first.group_name if namesake is first else f"{first.name}'s group"

    def post(self, soldier: str) -> Post:
        return self.posts.get(soldier) or _STARTING_POSTS[not self.to_cover]

    def flanker_of(self, soldier: str) -> Enemy | None:
        """A flank needs a front: the last enemy standing flanks nobody."""
        standing = self.standing
        for enemy in standing if len(standing) > 1 else ():
            if enemy.flanks == soldier:
                return enemy
        return None

    def can_duck(self, soldier: str) -> bool:
        return self.post(soldier).cover and self.flanker_of(soldier) is None


class Job(Term):
    FIRST_AID = "first-aid"
    HOLD_ON = "hold-on"
    RADIO = "radio"
    SIGNAL = "signal"
    CARRY = "carry"
    COVER = "cover"


@frozen
class Evac:
    eta: int | None = None
    """Rounds until the helicopter arrives; None before the call."""
    assigned: dict[str, str] = Factory(dict)
    """Duties that the table has given to someone in particular, or to NOBODY."""
    pools: dict[str, Pool] = Factory(dict)
    """Each duty's last pool, for "same again"."""
    stabilized: tuple[str, ...] = ()
    credited: tuple[str, ...] = ()
    done: tuple[Job, ...] = ()
    failures: int = 0
    forgiven: int = 0
    """The failures that the Commander has already ruled on."""

    @property
    def landed(self) -> bool:
        return self.eta == 0


@frozen
class Vehicle:
    condition: Condition = Condition.SOUND
    near: bool = True
    cargo: tuple[Gear, ...] = ()


@frozen
class Sortie:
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
class Record:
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


Kind = TypeVar("Kind", bound=Frame)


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
    sortie: Sortie = Sortie()
    fight: Fight | None = None
    evac: Evac | None = None
    stack: tuple[Frame, ...] = ()
    requests: tuple[Request, ...] = ()
    secret_check: SecretCheck | None = None
    mission: Mission | None = None
    bench: tuple[Soldier, ...] = ()
    """Soldiers who are off the team: in reserve, retired or lost."""
    standings: dict[str, Standing] = Factory(dict)
    history: tuple[Record, ...] = ()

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

    def frame(self, kind: type[Kind]) -> Kind | None:
        return next((frame for frame in reversed(self.stack) if isinstance(frame, kind)), None)


def names(soldiers: Iterable[Soldier]) -> dict[str, str]:
    return {soldier.id: soldier.name for soldier in soldiers}
