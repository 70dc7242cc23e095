"""A fight: the enemies, and each Soldier's place and orders."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from attrs import Factory, field, frozen

from ctov_tui.fireteam.model.enums import (
    GameEnum,
    Risk,
    Setting,
    Tactic,
)
from ctov_tui.fireteam.model.scenes import refers_to
from ctov_tui.kernel.stored import SIGNED

if TYPE_CHECKING:
    pass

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


NO_FIGHT = Fight()
