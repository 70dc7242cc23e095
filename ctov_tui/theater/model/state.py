"""A theater: everything that a save holds about the war."""

from enum import StrEnum

from attrs import Factory, field, frozen

from ctov_tui.kernel.stored import within
from ctov_tui.theater.model.map import Map
from ctov_tui.theater.model.sides import Level, Side
from ctov_tui.theater.model.tables import FULL_STEPS, Group, Tables


class Phase(StrEnum):
    SETUP = "setup"
    INITIATIVE = "initiative"
    MOVEMENT = "movement"
    RESPONSE = "response"
    BATTLES = "battles"
    LANDING = "landing"
    SUPPLY = "supply"
    PRODUCTION = "production"
    OVER = "over"


class MoveKind(StrEnum):
    """The kinds of move."""

    LAND = "land"
    NAVAL = "naval"
    TRANSPORT = "transport"
    INVASION = "invasion"
    STRIKE = "strike"
    TRANSFER = "transfer"
    RIDE = "ride"
    AIRDROP = "airdrop"
    STRATEGIC = "strategic"


@frozen
class Options:
    airdrop_response: bool = True
    bridge_forfeit: bool = False
    city_saving: bool = False
    tie_break: bool = False


@frozen
class ScenarioFacts:
    """What both sides know of a scenario, apart from its map."""

    title: str
    names: dict[Side, str]
    turns: int
    strategic_moves: int
    units: tuple[str, ...]
    briefing: str = ""
    tips: dict[str, str] = Factory(dict)


@frozen
class Deployment:
    """A side's set-up. Its ready `deployment` lists blocks by hex: "infantry 3, armor 4"."""

    name: str
    deployment: dict[str, str]
    budget: int = field(default=72, metadata=within(1, 999))


@frozen
class Block:
    id: str
    """Unique within its side, and never shown to the other."""
    side: Side
    unit: str
    steps: int = field(metadata=within(1, FULL_STEPS))
    hex: str
    moved: MoveKind | None = None
    via: str = ""
    """The hex that it last came from in this player turn. For an aircraft, its base."""
    aloft: bool = False
    """An aircraft that is out of any battle and waiting to land."""


@frozen
class Sighting:
    hex: str
    unit: str
    steps: int


@frozen
class Force:
    blocks: tuple[Block, ...] = ()
    shown: dict[str, int] = Factory(dict)
    """Its blocks by hex, as everyone last saw them. Secret orders do not change it."""
    watched: tuple[str, ...] = ()
    """Hexes where the enemy sees its blocks face up this turn."""
    exposed: tuple[Sighting, ...] = ()
    cuts: tuple[str, ...] = ()
    """Hexes that its routes cannot pass this turn."""
    purse: dict[str, int] = Factory(dict)
    windfall: dict[str, int] = Factory(dict)
    """PP from Resources, which can never be saved."""
    lost: int = field(default=0, metadata=within(0, 99_999))
    """Its steps lost in battle, which everyone saw."""
    account: tuple[str, ...] = ()
    """What has happened in the enemy's turns since it last moved."""
    taught: tuple[str, ...] = ()
    automatic_hits: bool = False
    answers: int = 0
    """It numbers this side's prompts; a shared count would betray the other's secret orders."""


class BattleStage(StrEnum):
    ROUNDS = "rounds"
    WITHDRAWAL = "withdrawal"
    OVERSTACK = "overstack"


@frozen
class Shot:
    block: str
    target: Group


@frozen
class Hits:
    """Still to be taken by a side's `group`; if it is Flak, only by the aircraft named."""

    side: Side
    group: Group
    count: int
    among: tuple[str, ...] = ()


@frozen
class Exit:
    side: Side
    unit: str
    to: str
    afloat: bool


@frozen
class Battle:
    hex: str
    stage: BattleStage = BattleStage.ROUNDS
    round: int = field(default=1, metadata=within(1, 3))
    acted: tuple[str, ...] = ()
    """As in `half_hit`, each block is written "side/id"."""
    half_hit: tuple[str, ...] = ()
    firing: Side | None = None
    shots: tuple[Shot, ...] = ()
    """Declared by the `firing` side, and not yet rolled."""
    hits: tuple[Hits, ...] = ()
    exits: tuple[Exit, ...] = ()
    fighting_on: tuple[Side, ...] = ()
    losses: dict[Side, int] = Factory(dict)
    winner: Side | None = None


@frozen
class Theater:
    name: str
    options: Options
    terms: ScenarioFacts
    musters: dict[Side, Deployment]
    map: Map
    tables: Tables
    forces: dict[Side, Force]
    control: dict[str, Side]
    computer: dict[Side, Level] = Factory(dict)
    turn: int = 1
    phase: Phase = Phase.SETUP
    step: int = 0
    """Counts the rolls, and numbers their prompts."""
    initiative: Side = Side.FIRST
    active: Side = Side.FIRST
    waiting: tuple[Side, ...] = ()
    """The sides that have yet to finish this phase."""
    approaches: dict[str, tuple[str, ...]] = Factory(dict)
    """For each battle, the hexes from which attackers came by land or water."""
    drops: tuple[str, ...] = ()
    battle: Battle | None = None
    stopped: tuple[str, ...] = ()
    """Cities that produce nothing this turn."""
    winner: Side | None = None
    operations: dict[str, str] = Factory(dict)
    """The missions whose results it has taken from a campaign, and what each did."""


def badge(block: Block) -> str:
    return f"{block.side}/{block.id}"
