"""Soldier Creation: a Soldier's sheet, and everything that follows from it."""

from attrs import field, frozen

from ctov_tui.fireteam.model.enums import Background, Injury, Item, Mos, Skill, Status
from ctov_tui.fireteam.model.gear import CARRIED_SLOTS, Gear, slots
from ctov_tui.kernel.seats import COMMANDER
from ctov_tui.kernel.stored import SIGNED, within

THRESHOLD = 6
MORALE = 8
LEADER_MORALE = 12
MOVEMENT = 6
INJURY_PENALTY = 2
MOST_OF_A_KIND = 2
RANK = "PVT"
BLEEDING_OUT = Status.BLEEDING_OUT  # Looking it up on its Enum is slow, and is done at every step.
LOST = Status.LOST
PRESENT = (Status.ACTIVE, BLEEDING_OUT)

SPECIALTY = {
    Mos.LINGUIST: Skill.DIPLOMACY,
    Mos.GUNNER: Skill.MARKSMANSHIP,
    Mos.DRIVER: Skill.MECHANICS,
    Mos.MEDIC: Skill.FIRST_AID,
    Mos.COMMO: Skill.COMMUNICATIONS,
}
_MOST_BULLETS_IN_AN_EXCHANGE = dict.fromkeys(Mos, 6) | {Mos.GUNNER: 12}
_FIXED_BONUS = {
    Background.SERVICE: Skill.HEROICS,
    Background.LEADERSHIP: Skill.DISCIPLINE,
    Background.RESPECT: Skill.DIPLOMACY,
}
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
    if background is Background.EDUCATION:
        return (Skill.COMMUNICATIONS, Skill.ENGINEERING, Skill.MECHANICS)
    if background is Background.OCCUPATION:
        return (SPECIALTY[mos],) if mos in SPECIALTY else tuple(Skill)
    return (_FIXED_BONUS[background],) if background in _FIXED_BONUS else ()


@frozen
class Boosts:
    """What Promotion Points have bought. Each entry of `skills` is one pip."""

    skills: tuple[Skill, ...] = ()
    morale: int = field(default=0, metadata=SIGNED)
    threshold: int = field(default=0, metadata=SIGNED)
    abilities: tuple[str, ...] = ()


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

    @property
    def title(self) -> str:
        return f"{RANK} {self.name}"

    @property
    def present(self) -> bool:
        return self.status in PRESENT

    @property
    def bleeding(self) -> bool:
        return self.status is BLEEDING_OUT

    @property
    def max_morale(self) -> int:
        return max(1, self.unboosted_morale + self.boosts.morale)

    @property
    def unboosted_morale(self) -> int:
        return LEADER_MORALE if self.mos is Mos.TEAM_LEADER else MORALE

    @property
    def threshold(self) -> int:
        threshold = self.unboosted_threshold + self.boosts.threshold
        return threshold if threshold > 1 else 1

    @property
    def unboosted_threshold(self) -> int:
        if not self.injuries:
            return THRESHOLD
        return THRESHOLD - INJURY_PENALTY * self.injuries.count(Injury.INTERNAL)

    @property
    def movement(self) -> int:
        if self.bleeding:
            return 0
        return max(0, MOVEMENT - INJURY_PENALTY * self.injuries.count(Injury.LEG))

    def can_bear(self, injury: Injury) -> bool:
        """Whether they could take this injury and not be Bleeding Out (ruling 27)."""
        already = self.injuries.count(injury)
        if injury is Injury.LEG:
            return INJURY_PENALTY * already < MOVEMENT
        return injury is not Injury.GRIEVOUS and already < MOST_OF_A_KIND

    @property
    def capacity(self) -> int:
        return CARRIED_SLOTS + (self.background is Background.INCOME)

    @property
    def free_slots(self) -> int:
        return self.capacity - slots(self.gear)

    @property
    def weapon(self) -> str:
        return "M240B" if self.mos is Mos.GUNNER else "M4"

    @property
    def refill(self) -> Item:
        """What reloads their weapon."""
        return Item.DRUM if self.mos is Mos.GUNNER else Item.MAGAZINE

    @property
    def low_on_ammo(self) -> bool:
        """The next exchange could ask for more bullets than are left."""
        return self.ammo < _MOST_BULLETS_IN_AN_EXCHANGE[self.mos]

    def has(self, item: Item) -> bool:
        for piece in self.gear:  # noqa: SIM110 (quicker than `any`, and asked constantly)
            if piece.item is item:
                return True
        return False

    def dice(self, skill: Skill) -> int:
        return 2 if SPECIALTY.get(self.mos) is skill else 1

    def usable_dice(self, skill: Skill) -> int:
        """Each Marksmanship die takes a bullet (ruling 24)."""
        dice = self.dice(skill)
        return self.ammo if self.ammo < dice and skill is Skill.MARKSMANSHIP else dice

    def pips(self, skill: Skill) -> int:
        """Background and boosts, less injuries."""
        earned = (self.bonus_skill is skill) + self.boosts.skills.count(skill)
        return earned - INJURY_PENALTY * self.injuries.count(_HINDERED_BY.get(skill))
