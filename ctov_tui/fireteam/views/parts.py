"""The parts of a view. They are data: each screen puts them into its own words."""

from enum import Enum, auto

from attrs import frozen

from ctov_tui.fireteam.checks.dice import Resolution
from ctov_tui.fireteam.checks.odds import Odds
from ctov_tui.fireteam.checks.pool import PoolTotal
from ctov_tui.fireteam.combat.shots import ExchangeResult
from ctov_tui.fireteam.model.enums import Stake, Tactic
from ctov_tui.fireteam.model.fight import PlannedMove
from ctov_tui.fireteam.model.soldier import Soldier


class Activity(Enum):
    """What the game is busy with, which decides the screen that shows it."""

    STORY = auto()
    CHECK = auto()
    """A Risk Assessment outside combat."""
    REACTION = auto()
    FIRE_FIGHT = auto()
    BLEEDING_OUT = auto()
    REVIEW = auto()


class Posture(Enum):
    """How a Soldier stands towards the enemy's fire."""

    SHELTERED = auto()
    FLANKED = auto()
    EXPOSED = auto()
    FLANKING = auto()
    IN_COVER = auto()
    OUT_OF_SIGHT = auto()


@frozen(slots=False)
class SoldierView:
    soldier: Soldier
    """A Soldier's sheet has no secrets."""
    active: bool
    """The check or exchange in hand is theirs."""
    posture: Posture | None
    """None unless they are under fire."""
    move: PlannedMove | None
    order: str = ""
    """On a map, in a word or two: what they have been told to do besides firing."""


@frozen(slots=False)
class EnemyView:
    id: str
    name: str
    group: str
    left: int
    """The Damage that it can still take."""
    toughness: int
    meters: int
    """From the nearest Soldier."""
    outflanked: bool
    tactic: Tactic | None
    """For the Commander alone."""
    letter: str = ""
    """On the map."""


@frozen
class HiddenGroup:
    name: str
    count: int


@frozen
class Clock:
    """The time that a mission has lost."""

    delay: int
    unit: str
    limit: int
    """The delay at which the team is too late; 0 if the players are told of none."""


@frozen
class PoolView:
    """A Risk Assessment's pool, before it is rolled."""

    total: PoolTotal
    odds: Odds
    names: dict[str, str]
    """The name of each Soldier in it, by id."""


@frozen(slots=False)
class RollView:
    """A Risk Assessment's dice, on the table."""

    stake: Stake
    lead: Soldier
    dice: tuple[int, ...]
    pips: int
    resolution: Resolution
    spare_morale: int
    """What the Buddies in the pool have between them."""
    declined: bool
    """The Buddies have been asked to share, and it came to nothing."""
    matters: bool
    """A defeat would set the mission back."""


@frozen
class ExchangeView:
    soldier: Soldier
    result: ExchangeResult
    enemy_left: int
    """The Damage that the enemy can still take."""
