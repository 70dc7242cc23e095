"""A fight: the enemies, and each Soldier's place and orders.

The fields that hold a position belong to the battlefield. The rules ask it, and not them.
"""

from functools import cached_property

from attrs import Factory, field, frozen

from ctov_tui.fireteam.model.board import Board
from ctov_tui.fireteam.model.catalog import Weapon
from ctov_tui.fireteam.model.enums import GameEnum, Risk, Setting, Tactic
from ctov_tui.fireteam.model.scenes import Deadline, refers_to
from ctov_tui.kernel.records import evolve
from ctov_tui.kernel.squares import Square
from ctov_tui.kernel.stored import SIGNED

MAX_ENEMIES = 60


class Stance(GameEnum):
    """What a Soldier does when the enemy fires first."""

    ASK = "ask"
    DUCK = "duck"
    TRADE = "trade"


class Goal(GameEnum):
    COVER = "cover"
    FLANK = "flank"
    FORWARD = "forward"
    BACK = "back"
    SQUARE = "square"


class Fate(GameEnum):
    """Of an enemy who has lost their nerve."""

    FLED = "fled"
    SURRENDERED = "surrendered"


@frozen
class Move:
    """An order to move, which may take several rounds."""

    goal: Goal
    meters: int
    """Still to go."""
    exposed: bool = True
    group: str = ""
    """The id of the enemies whose flank it is going to."""
    begun: bool = False
    to: Square | None = None
    """On a map."""
    dragging: str = ""
    """A casualty, who is the one to end on that square."""


@frozen
class PlannedMove:
    """A move as the table is told of it."""

    goal: Goal
    meters: int
    group: str
    """The name of the enemies whose flank it is going to."""


@frozen
class Post:
    """A Soldier's place and orders in a fight."""

    position: int = field(default=0, metadata=SIGNED)
    """Meters forward of where the team began."""
    cover: bool = True
    target: str = ""
    holding: bool = False
    """They have been told to keep down, and not to fire."""
    stance: Stance = Stance.ASK
    move: Move | None = None
    flanking: str = ""
    """The group of enemies whose flank this Soldier has reached."""
    sheltered: bool = False
    """Out of the line of fire altogether."""
    chosen: str = ""
    """On a map: the enemy that they were told to fire at. Otherwise the best is picked."""
    covering: Square | None = None
    """Where they are to put covering fire this round."""
    smoke: Square | None = None
    """Where they are to throw smoke this round."""


_IN_COVER, _IN_THE_OPEN = Post(cover=True), Post(cover=False)


@frozen
class Enemy:
    """Allies have the same numbers, so they are of this class too."""

    id: str
    name: str
    group: str
    """The id that it shares with those it arrived with."""
    group_name: str
    toughness: int
    """The Damage that takes it out."""
    position: int = field(metadata=SIGNED)
    flank_distance: int
    """The meters between its front and its flank, for either side."""
    tactic: Tactic = Tactic.HOLD
    damage: int = 0
    moved: int = 0
    """Meters covered on the way to a flank."""
    flanks: str = ""
    """The Soldier whose flank it has."""

    leader: bool = False
    weapon: Weapon | None = None
    fate: Fate | None = None

    @property
    def up(self) -> bool:
        return self.damage < self.toughness and self.fate is None

    @property
    def takes_a_square(self) -> bool:
        return self.up or self.fate is Fate.SURRENDERED

    @property
    def left(self) -> int:
        """The Damage that it can still take."""
        return self.toughness - self.damage

    def reaches(self, meters: int) -> bool:
        return self.weapon is None or not 0 < self.weapon.reach < meters

    def hit_for(self, damage: int) -> "Enemy":
        return evolve(self, damage=min(self.toughness, self.damage + damage))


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
    """The round after which they join. At 0 they wait until no other enemy is standing."""
    entry: str = field(default="", metadata=refers_to("enemies"))
    """Its entry on the Hub, which its arrival reveals."""
    leader: bool = False
    weapon: Weapon | None = None


@frozen
class Fight:
    enemies: tuple[Enemy, ...] = ()
    reserves: tuple[Reserve, ...] = ()
    posts: dict[str, Post] = Factory(dict)
    to_cover: int = 0
    """Meters from the open to the nearest cover. At 0, the team begins in cover."""
    risk: Risk = Risk.HIGH
    """Of reacting, and of moving under fire."""
    broken_off: bool = False
    setting: Setting = Setting.OUTDOORS
    board: Board | None = None
    """None if the fight has no map."""
    allies: tuple[Enemy, ...] = ()
    exchanged: tuple[str, ...] = ()
    """Soldiers who have had this round's exchange."""
    held_down: bool = False
    """The team has tried to break contact this round, and failed."""
    pushed_through: bool = False
    deadline: Deadline | None = None

    @cached_property
    def standing(self) -> tuple[Enemy, ...]:
        return tuple([e for e in self.enemies if e.damage < e.toughness and e.fate is None])

    def left_behind(self) -> "Fight":
        """With the enemy left in the field."""
        board = self.board and evolve(
            self.board,
            figures={},
            driver="",
            driving_to=None,
            spotted={},
            ducked={},
            quiet_rounds=0,
        )
        return evolve(
            self, enemies=(), reserves=(), allies=(), board=board, broken_off=True, deadline=None
        )

    def enemy(self, id: str) -> Enemy:
        for enemy in self.enemies:
            if enemy.id == id:
                return enemy
        raise LookupError(id)

    def public_id(self, enemy: Enemy) -> str:
        """On a map it is the letter, since a gap in the ids would give unseen enemies away."""
        return self.board.figures[enemy.id].letter if self.board else enemy.id

    def known_as(self, public_id: str) -> Enemy:
        return next(each for each in self.enemies if self.public_id(each) == public_id)

    def group_label(self, group: str) -> str:
        """Its name or, if an earlier group has that name too, its first member's."""
        first = next((enemy for enemy in self.enemies if enemy.group == group), None)
        if first is None:
            return "the enemy"
        namesake = next(enemy for enemy in self.enemies if enemy.group_name == first.group_name)
        return first.group_name if namesake is first else f"{first.name}'s group"

    def post(self, soldier: str) -> Post:
        return self.posts.get(soldier) or (_IN_THE_OPEN if self.to_cover else _IN_COVER)

    def planned(self, move: Move) -> PlannedMove:
        return PlannedMove(move.goal, move.meters, move.group and self.group_label(move.group))


NO_FIGHT = Fight()
