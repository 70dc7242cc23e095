"""Soldier Creation: a Soldier's sheet, and everything that follows from it."""

from attrs import field, frozen

from ctov_tui.fireteam.model.book import M4
from ctov_tui.fireteam.model.catalog import Background, Condition, Firearm, Item, Mos
from ctov_tui.fireteam.model.enums import Injury, Skill, Status
from ctov_tui.fireteam.model.gear import CARRIED_SLOTS, Gear, slots
from ctov_tui.fireteam.model.tour import Bond
from ctov_tui.kernel.seats import COMMANDER
from ctov_tui.kernel.stored import SIGNED, within

THRESHOLD = 6
MORALE = 8
LEADER_MORALE = 12
MOVEMENT = 6
INJURY_PENALTY = 2
MOST_OF_A_KIND = 2
RANKS = ("PVT", "PV2", "PFC", "SPC", "SGT")
MOST_EXTRA = 2
"""Slots, meters or specialties that a Soldier can buy."""
BLEEDING_OUT = Status.BLEEDING_OUT  # Looking it up on its Enum is slow, and is done at every step.
LOST = Status.LOST
PRESENT = (Status.ACTIVE, BLEEDING_OUT)

_HINDERED_BY = {
    Skill.MARKSMANSHIP: Injury.ARM,
    Skill.MECHANICS: Injury.ARM,
    Skill.SIGNALING: Injury.ARM,
    Skill.HEROICS: Injury.TORSO,
    Skill.DISCIPLINE: Injury.HEAD,
    Skill.COMMUNICATIONS: Injury.HEAD,
}


def bonus_choices(mos: Mos, background: Background) -> tuple[Skill, ...]:
    """The skills in which this background may put its +1."""
    if background.bonus_in_specialty:
        return (mos.specialty,) if mos.specialty else tuple(Skill)
    return background.bonus


def morale_of(mos: Mos) -> int:
    return (LEADER_MORALE if mos.leader else MORALE) + mos.extra_morale


@frozen
class HeldCondition:
    condition: Condition
    left: int
    """Rounds, scenes or missions, counting the one in progress."""


@frozen
class Boosts:
    """What Promotion Points have bought. Each entry of `skills` is one pip."""

    skills: tuple[Skill, ...] = ()
    morale: int = field(default=0, metadata=SIGNED)
    threshold: int = field(default=0, metadata=SIGNED)
    abilities: tuple[str, ...] = ()
    slots: int = field(default=0, metadata=within(0, MOST_EXTRA))
    movement: int = field(default=0, metadata=within(0, MOST_EXTRA))
    specialties: tuple[Skill, ...] = ()
    """More skills that are rolled with two dice."""


@frozen
class Soldier:
    id: str
    name: str
    mos: Mos
    background: Background
    bonus_skill: Skill | None = None
    age: int = 20
    story: str = ""
    seat: str = COMMANDER.id
    status: Status = Status.ACTIVE
    damage: int = field(default=0, metadata=within(0, 9999))
    morale: int = field(default=MORALE, metadata=within(0, 9999))
    ammo: int = 0
    shaken: int = 0
    """Pips off the next check that this Soldier leads."""
    injuries: tuple[Injury, ...] = ()
    gear: tuple[Gear, ...] = ()
    loadout: tuple[Item, ...] = ()
    """What they are issued to carry at the start of each mission."""
    packed: tuple[Item, ...] = ()
    """What they put in the vehicle at the start of each mission."""
    points: int = 0
    boosts: Boosts = Boosts()
    stands_in_for: str = ""
    """The evacuated Soldier whose place they hold until the mission ends."""
    introduced: bool = False
    issued: Firearm | None = None
    """Their weapon, if it is not the one that goes with their MOS."""
    conditions: tuple[HeldCondition, ...] = ()
    apart: str = ""
    """Where they are, while the team is split and the story is with the others."""

    earned: int = 0
    """Promotion Points, spent or not."""
    rank: int = field(default=0, metadata=within(0, len(RANKS) - 1))
    boosts_due: int = field(default=0, metadata=within(0, len(RANKS) - 1))
    """That promotions have brought, and that are yet to be chosen."""
    bonds: tuple[Bond, ...] = ()
    scars: tuple[str, ...] = ()
    confided: int = 0
    """How many things they have told someone who sat up with them."""

    @property
    def title(self) -> str:
        return f"{RANKS[self.rank]} {self.name}"

    def bond_with(self, id: str) -> int:
        return next((each.strength for each in self.bonds if each.soldier == id), 0)

    @property
    def present(self) -> bool:
        return self.status in PRESENT and not self.apart

    @property
    def bleeding(self) -> bool:
        return self.status is BLEEDING_OUT

    @property
    def max_morale(self) -> int:
        return max(1, self.unboosted_morale + self.boosts.morale)

    @property
    def unboosted_morale(self) -> int:
        return morale_of(self.mos)

    @property
    def threshold(self) -> int:
        threshold = self.unboosted_threshold + self.boosts.threshold
        return threshold if threshold > 1 else 1

    @property
    def unboosted_threshold(self) -> int:
        unhurt = THRESHOLD + self.mos.extra_threshold
        if not self.injuries:
            return unhurt
        return unhurt - INJURY_PENALTY * self.injuries.count(Injury.INTERNAL)

    @property
    def movement(self) -> int:
        if self.bleeding:
            return 0
        unhurt = MOVEMENT + self.boosts.movement
        return max(0, unhurt - INJURY_PENALTY * self.injuries.count(Injury.LEG))

    def can_bear(self, injury: Injury) -> bool:
        """Whether they could take this injury and not be Bleeding Out (ruling 27)."""
        already = self.injuries.count(injury)
        if injury is Injury.LEG:
            return INJURY_PENALTY * already < MOVEMENT
        return injury is not Injury.GRIEVOUS and already < MOST_OF_A_KIND

    @property
    def capacity(self) -> int:
        return CARRIED_SLOTS + self.background.extra_slots + self.boosts.slots

    @property
    def free_slots(self) -> int:
        return self.capacity - slots(self.gear)

    @property
    def weapon(self) -> Firearm:
        return self.issued or self.mos.weapon or M4

    @property
    def refill(self) -> Item:
        """What reloads their weapon."""
        return self.weapon.ammunition

    @property
    def low_on_ammo(self) -> bool:
        """The next exchange could ask for more bullets than are left."""
        return self.ammo < 6 * self.weapon.dice

    def has(self, item: Item) -> bool:
        for piece in self.gear:  # noqa: SIM110 (quicker than `any`, and asked constantly)
            if piece.item.name == item.name:
                return True
        return False

    @property
    def smoke(self) -> Item | None:
        """What they would throw to make some."""
        return next((piece.item for piece in self.gear if piece.item.smoke), None)

    @property
    def medical_kit(self) -> Item | None:
        """What they would heal someone with, such as an IFAK."""
        return next((piece.item for piece in self.gear if piece.item.is_medical), None)

    def dice(self, skill: Skill) -> int:
        return 2 if self.mos.specialty is skill or skill in self.boosts.specialties else 1

    def usable_dice(self, skill: Skill) -> int:
        """Each Marksmanship die takes a bullet (ruling 24)."""
        dice = self.dice(skill)
        return self.ammo if self.ammo < dice and skill is Skill.MARKSMANSHIP else dice

    def pips(self, skill: Skill) -> int:
        """Background, boosts and conditions, less injuries."""
        earned = (self.bonus_skill is skill) + self.boosts.skills.count(skill)
        for held in self.conditions:
            if not held.condition.skills or skill in held.condition.skills:
                earned += held.condition.modifier
        return earned - INJURY_PENALTY * self.injuries.count(_HINDERED_BY.get(skill))
