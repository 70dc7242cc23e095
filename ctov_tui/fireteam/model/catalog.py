"""Items, weapons, MOSs, backgrounds, enemy kinds and conditions, as data.

The rulebook's are in `book.py`, and a table's own are its homebrew. Whatever uses a definition
holds it whole, so no rule has to look one up. The field names are the keys of a homebrew file.
"""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any, TypeVar

from attrs import field, frozen

from ctov_tui.fireteam.model.enums import GameEnum, Setting, Skill, Tactic
from ctov_tui.kernel.records import evolve
from ctov_tui.kernel.stored import within
from ctov_tui.kernel.words import slug

MAX_METERS = 999
MAX_TOUGHNESS = 20
MOST_ENEMY_DICE = 3
MOST_OF_EACH = 200
"""Definitions of one kind, in a campaign or a file."""


@frozen(kw_only=True)
class Definition:
    name: str
    text: str = ""
    """What it is. What it does is worked out from the other fields."""
    aliases: tuple[str, ...] = ()
    """Other names by which a file may refer to it."""

    @cached_property
    def id(self) -> str:
        return slug(self.name)

    @property
    def label(self) -> str:
        return self.name


@frozen(kw_only=True)
class Item(Definition):
    slots: int = field(default=1, metadata=within(0, 4))
    uses: int | None = field(default=None, metadata=within(1, 99))
    """None for gear that never wears out."""
    adds_die: tuple[Skill, ...] = ()
    """To a pool that has one of these skills in it."""
    lead_only: bool = False
    """It adds its die only if that skill is the lead's."""
    lowers_risk: tuple[Skill, ...] = ()
    """By one level, in a check that one of these skills leads."""
    lowers_any_risk: bool = False
    setting: Setting | None = None
    """It helps a check only there."""
    in_combat: bool = False
    """It helps a check only in combat."""
    heals: int = field(default=0, metadata=within(0, 99))
    food: bool = False
    """It is eaten, or given to a village."""
    smoke: bool = False
    """On a map it makes a cloud."""
    bullets: int = field(default=0, metadata=within(0, 999))
    plot: bool = False
    """It belongs to the story: it has no rules, takes no slot, and is kept between missions."""

    @property
    def size(self) -> int:
        return 0 if self.plot else self.slots

    @property
    def lowers(self) -> bool:
        return self.lowers_any_risk or bool(self.lowers_risk)

    @property
    def helps_checks(self) -> bool:
        return self.lowers or bool(self.adds_die)

    @property
    def is_medical(self) -> bool:
        return self.heals > 0 and not self.food

    @property
    def is_used_by_itself(self) -> bool:
        return bool(self.heals or self.food or self.smoke or self.bullets)


@frozen(kw_only=True)
class Firearm(Definition):
    """A Soldier's weapon. It starts a mission with the bullets of one `ammunition`."""

    ammunition: Item
    machine_gun: bool = False
    """It follows the Gunner's rules: two dice in an exchange, wider covering fire, the turret."""
    damage: int = field(default=1, metadata=within(1, 9))
    """Of a hit. A roll of 1 does one more."""

    @property
    def dice(self) -> int:
        return 2 if self.machine_gun else 1


@frozen(kw_only=True)
class Background(Definition):
    bonus: tuple[Skill, ...] = ()
    """The Soldier has +1 in one of these."""
    bonus_in_specialty: bool = False
    """The +1 is in their MOS's skill or, if it has none, in any."""
    extra_slots: int = field(default=0, metadata=within(0, 4))
    rerolls_pairs: bool = False


@frozen(kw_only=True)
class Mos(Definition):
    specialty: Skill | None = None
    """Rolled with two dice."""
    leader: bool = False
    """It follows the Team Leader's rules."""
    extra_morale: int = field(default=0, metadata=within(-7, 9))
    extra_threshold: int = field(default=0, metadata=within(-5, 9))
    weapon: Firearm | None = None
    """None is the M4."""
    background: Background | None = None
    """This and the two lists are a ready-made Soldier's."""
    loadout: tuple[Item, ...] = ()
    packed: tuple[Item, ...] = ()


@frozen(kw_only=True)
class Weapon:
    """How an enemy's weapon differs from the book's, which is these defaults (ruling 44)."""

    reach: int = field(default=0, metadata=within(0, MAX_METERS))
    """Meters beyond which it cannot hit. 0 is no limit."""
    dice: int = field(default=1, metadata=within(1, MOST_ENEMY_DICE))
    """The lowest of them counts."""
    damage: int = field(default=1, metadata=within(1, 9))
    """Of a hit. A roll of 1 does one more."""


RIFLE = Weapon()


@frozen(kw_only=True)
class EnemyKind(Definition):
    """The numbers that a group of enemies starts from."""

    toughness: int = field(default=2, metadata=within(1, MAX_TOUGHNESS))
    tactic: Tactic = Tactic.HOLD
    weapon: Weapon | None = None


class Span(GameEnum):
    ROUND = "round"
    SCENE = "scene"
    MISSION = "mission"


@frozen(kw_only=True)
class Condition(Definition):
    """Something that a Soldier is for a while, such as "Exhausted"."""

    modifier: int = field(default=0, metadata=within(-9, 9))
    """Pips on the checks that they lead."""
    skills: tuple[Skill, ...] = ()
    """The skills that the modifier is for. Empty means all."""
    lasts: Span = Span.SCENE
    count: int = field(default=1, metadata=within(1, 99))
    """How many rounds, scenes or missions."""


Kind = TypeVar("Kind", bound=Definition)

CATALOG_KEYS: dict[type[Definition], str] = {
    Item: "items",
    Firearm: "weapons",
    Background: "backgrounds",
    Mos: "mos",
    EnemyKind: "enemies",
    Condition: "conditions",
}
"""The field of `Catalog` for each kind. A kind refers only to those above it."""


def _spelling(name: str) -> str:
    return slug(name).replace("-", "")


@frozen
class Catalog:
    items: tuple[Item, ...] = ()
    weapons: tuple[Firearm, ...] = ()
    backgrounds: tuple[Background, ...] = ()
    mos: tuple[Mos, ...] = ()
    enemies: tuple[EnemyKind, ...] = ()
    conditions: tuple[Condition, ...] = ()

    def __iter__(self) -> Iterator[Definition]:
        return (each for kind in CATALOG_KEYS for each in self.of(kind))

    def __bool__(self) -> bool:
        return bool(self._by_spelling)

    def of(self, kind: type[Kind]) -> tuple[Kind, ...]:
        definitions: tuple[Kind, ...] = getattr(self, CATALOG_KEYS[kind])
        return definitions

    def find(self, kind: type[Kind], name: str) -> Kind | None:
        """By its name or an alias, in any letter case or spacing."""
        found: Kind | None = self._by_spelling.get((kind, _spelling(name)))
        return found

    def version_of(self, definition: Kind) -> Kind | None:
        """The one here that goes by the same name."""
        return self.find(type(definition), definition.name)

    @cached_property
    def _by_spelling(self) -> dict[tuple[type, str], Any]:
        aliases = {(type(each), _spelling(name)): each for each in self for name in each.aliases}
        return aliases | {(type(each), _spelling(each.name)): each for each in self}

    def plus(self, others: Iterable[Definition]) -> "Catalog":
        """With those of `others` whose names are not taken."""
        added: dict[str, Any] = {}
        taken = set(self._by_spelling)
        for each in others:
            if (name := (type(each), _spelling(each.name))) not in taken:
                key = CATALOG_KEYS[type(each)]
                added[key] = (*added.get(key, self.of(type(each))), each)
                taken.add(name)
        return evolve(self, **added) if added else self

    def without(self, definition: Definition) -> "Catalog":
        return Catalog().plus(each for each in self if each != definition)


NO_HOMEBREW = Catalog()


def labels_of(definitions: Iterable[Definition]) -> dict[str, str]:
    """The choices of a form's field."""
    return {each.id: each.name for each in definitions}
