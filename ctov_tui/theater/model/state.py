"""A theater: everything that a save holds about the war.

A `within` range is what a file may hold, and not a rule. Never tie one to a rule's constant or
narrow it, or saves made before the change will not open.
"""

from enum import StrEnum

from attrs import Factory, field, frozen

from ctov_tui.kernel.stored import stored_as, within
from ctov_tui.theater.model.map import Map
from ctov_tui.theater.model.sides import Level, Side
from ctov_tui.theater.model.tables import Group, Tables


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
    LAND = "land"
    NAVAL = "naval"
    TRANSPORT = "transport"
    INVASION = "invasion"
    STRIKE = "strike"
    TRANSFER = "transfer"
    RIDE = "ride"
    """An aircraft carried along by its Carrier."""
    AIRDROP = "airdrop"
    STRATEGIC = "strategic"


@frozen
class Options:
    """The optional rules."""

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
    """A side as its scenario gives it."""

    name: str
    deployment: dict[str, str]
    """The ready-made deployment: for each hex, a list such as "infantry 3, armor 4"."""
    budget: int = field(default=72, metadata=within(1, 999))


@frozen
class Block:
    id: str
    """Unique within its side, and never shown to the other."""
    side: Side
    unit: str
    steps: int = field(metadata=within(1, 9))
    hex: str
    moved: MoveKind | None = None
    """How it has moved in this player turn, if it has."""
    via: str = ""
    """The hex that it last came from in this player turn. For an aircraft, its base."""
    aloft: bool = False
    """An aircraft that is out of any battle and waiting to land."""


@frozen
class Sighting:
    """What the enemy sees of a block that is face up."""

    hex: str
    unit: str
    steps: int


@frozen
class LastSeen:
    """A block that was face up, as the enemy would have noted it down."""

    hex: str
    unit: str
    steps: int
    turn: int


class Mark(StrEnum):
    """What has happened in a hex. Where several have, the last of these is shown."""

    LEFT = "left"
    ARRIVED = "arrived"
    MISSION = "mission"
    BATTLE = "battle"
    TAKEN = "taken"
    LOSS = "loss"
    """A battle in which a block was eliminated."""


@frozen
class Happening:
    mark: Mark
    hex: str
    text: str


@frozen
class Force:
    """Everything that belongs to one side."""

    blocks: tuple[Block, ...] = ()
    shown: dict[str, int] = Factory(dict)
    """How many blocks everyone last saw in each hex. Secret orders do not change it."""
    face_up_hexes: tuple[str, ...] = field(default=(), metadata=stored_as("watched"))
    """Hexes where the enemy sees this side's blocks face up this turn."""
    face_up_blocks: tuple[Sighting, ...] = field(default=(), metadata=stored_as("exposed"))
    """What the enemy last saw in those hexes."""
    last_seen: tuple[LastSeen, ...] = ()
    """What the enemy has seen in each hex where this side has had blocks ever since."""
    units_seen: dict[str, int] = Factory(dict)
    """How many steps of each unit this side has shown in battles, added up."""
    happenings: tuple[Happening, ...] = ()
    """What this side has seen happen since it last moved."""
    cuts: tuple[str, ...] = ()
    """Hexes that a mission has closed to this side's routes for this turn."""
    city_pp: dict[str, int] = field(factory=dict, metadata=stored_as("purse"))
    """The production points (PP) that each city has produced and not spent."""
    resource_pp: dict[str, int] = field(factory=dict, metadata=stored_as("windfall"))
    """Each city's PP from Resources. They are kept apart because they can never be saved."""
    lost: int = field(default=0, metadata=within(0, 99_999))
    """Steps lost in battle, which both sides know."""
    account: tuple[str, ...] = ()
    """The log's lines about the enemy's turns since this side last moved."""
    tips_shown: tuple[str, ...] = field(default=(), metadata=stored_as("taught"))
    """The kinds of prompt whose tip this side has read."""
    automatic_hits: bool = False
    """Whether a tie for a hit is settled without asking."""
    answers: int = 0
    """Numbers this side's prompts. A shared count would show how many secret orders were given."""


class BattleStage(StrEnum):
    ROUNDS = "rounds"
    WITHDRAWAL = "withdrawal"
    OVERSTACK = "overstack"


@frozen
class Shot:
    """One block's fire, declared and not yet rolled."""

    block: str
    target: Group


@frozen
class Hits:
    """Hits that one of a side's groups has yet to take."""

    side: Side
    group: Group
    count: int
    among: tuple[str, ...] = ()
    """For Flak, the ids of the aircraft that it can hit."""


@frozen
class Exit:
    """A retreat made in this round, which counts against its hexside's limit."""

    side: Side
    unit: str
    to: str
    afloat: bool


@frozen
class Battle:
    hex: str
    stage: BattleStage = BattleStage.ROUNDS
    round: int = field(default=1, metadata=within(1, 99))
    acted: tuple[str, ...] = ()
    """The `block_key` of each block that has had its turn in this round."""
    half_hit: tuple[str, ...] = ()
    """The `block_key` of each block with double defense that has taken one hit of the two."""
    firing: Side | None = None
    shots: tuple[Shot, ...] = ()
    """Declared by the `firing` side, and not yet rolled."""
    hits: tuple[Hits, ...] = ()
    exits: tuple[Exit, ...] = ()
    fighting_on: tuple[Side, ...] = ()
    """The sides that chose "Fight it out", and so are asked nothing until the rounds end."""
    losses: dict[Side, int] = Factory(dict)
    winner: Side | None = None
    eliminated: dict[Side, tuple[str, ...]] = Factory(dict)
    """The units of the blocks that each side has lost."""
    retreated: tuple[Side, ...] = ()
    """The sides that have had a ship or an army leave."""


@frozen
class Theater:
    name: str
    options: Options
    terms: ScenarioFacts
    deployments: dict[Side, Deployment] = field(metadata=stored_as("musters"))
    map: Map
    tables: Tables
    forces: dict[Side, Force]
    control: dict[str, Side]
    """Who holds each settlement. Neutral ones are left out."""
    computer: dict[Side, Level] = Factory(dict)
    turn: int = 1
    phase: Phase = Phase.SETUP
    step: int = 0
    """Counts the rolls, and numbers their prompts."""
    initiative: Side = Side.FIRST
    """The side that plays first in this turn."""
    active: Side = Side.FIRST
    """The side whose player turn it is."""
    waiting: tuple[Side, ...] = ()
    """The sides that have yet to finish this phase."""
    approaches: dict[str, tuple[str, ...]] = Factory(dict)
    """For each battle, the hexes from which attackers came by land or water."""
    drops: tuple[str, ...] = ()
    """The hexes where Airborne blocks have dropped in this player turn."""
    battle: Battle | None = None
    stopped: tuple[str, ...] = ()
    """Cities that produce nothing this turn."""
    winner: Side | None = None
    operations: dict[str, str] = Factory(dict)
    """The campaign missions whose results have been applied, and what each one did."""
    follows_missions: bool = False
    """In a campaign: the computer plays a turn for both sides after each mission."""
    turns_owed: int = 0
    """How many such turns it has yet to play."""


def block_key(block: Block) -> str:
    """Identifies a block among both sides' blocks, as in "first/in3"."""
    return f"{block.side}/{block.id}"
