"""Mission Details: the scenes of a mission, and the branches between them."""

from collections.abc import Iterator
from typing import ClassVar

from attrs import Factory, field, frozen

from ctov_tui.fireteam.model.catalog import MAX_METERS, Condition, Item, Mos
from ctov_tui.fireteam.model.enums import (
    Injury,
    Risk,
    Setting,
    Skill,
    Stake,
    Standing,
    VehicleState,
)
from ctov_tui.kernel.squares import Square
from ctov_tui.kernel.stored import within

END = "end"
"""The scene id that means: back to base, for the After Action Review."""

MOST_ALLIES = 9
MOST_ROUNDS = 99
REFERS_TO = "refers to"
REMEMBERED = ("people", "locations", "enemies")
"""The sections of a Hub whose entries go into the campaign journal."""


def refers_to(*sections: str) -> dict[str, tuple[str, ...]]:
    """Metadata for a field that refers to Hub entries in these sections. No sections means any."""
    return {REFERS_TO: sections}


@frozen(kw_only=True)
class Branch:
    """One outcome of a scene: text to read out, effects, and the scene to go to next."""

    text: str = ""
    next: str = ""
    meet: tuple[str, ...] = field(default=(), metadata=refers_to("objectives"))
    miss: tuple[str, ...] = field(default=(), metadata=refers_to("objectives"))
    reveal: tuple[str, ...] = field(default=(), metadata=refers_to())
    set: tuple[str, ...] = ()
    """Flags to raise. A flag is a name that a later condition can test."""
    reputation: dict[str, int] = field(factory=dict, metadata=refers_to("locations"))
    """Steps by which to move the standing of each place."""
    comradery: int = field(default=0, metadata=within(0, 9))
    civilians: int = field(default=0, metadata=within(0, 99))
    strain: int = field(default=0, metadata=within(0, 9))
    """Morale that every Soldier loses."""
    rest: int = field(default=0, metadata=within(0, 9))
    """Morale that every Soldier gets back."""
    bullets: int = field(default=0, metadata=within(0, 50))
    """That every Soldier fires."""
    delay: int = field(default=0, metadata=within(-99, 99))
    give: tuple[Item, ...] = ()
    vehicle: VehicleState | None = None
    at_vehicle: bool | None = None
    injury: Injury | None = None
    condition: Condition | None = None
    """Every Soldier who is there gets it."""
    remember: dict[str, str] = field(factory=dict, metadata=refers_to(*REMEMBERED))
    """A line for each one's history in the campaign journal."""
    open_thread: str = ""
    close_thread: str = ""


@frozen(kw_only=True)
class When:
    """A condition; every part that is given must hold."""

    flag: str = ""
    unless: str = ""
    delay: int = field(default=0, metadata=within(0, 99))
    location: str = field(default="", metadata=refers_to("locations"))
    standing: tuple[Standing, ...] = ()
    mos: Mos | None = None
    item: Item | None = None
    met: str = field(default="", metadata=refers_to(*REMEMBERED))
    """The players knew of this entry before the mission, from the campaign journal."""
    morale: int = field(default=0, metadata=within(0, 99))
    """The least that the Soldiers have, on average."""


@frozen(kw_only=True)
class SceneChoice(Branch):
    """One option of a `ChoiceScene`. It is offered if `when` holds and `spend` is carried."""

    label: str
    detail: str = ""
    when: When | None = None
    spend: Item | None = None
    sensible: bool = False
    """For the lab alone: a careful player would take it, if no other's `sensible_when` holds."""
    sensible_when: When | None = None


@frozen(kw_only=True)
class Detour:
    """If `when` holds as a scene is about to begin, the scene `next` is played instead."""

    when: When
    next: str


@frozen(kw_only=True)
class Scene:
    tag: ClassVar[str] = ""
    id: str
    title: str = ""
    text: str = ""
    notes: str = ""
    tip: str = ""
    location: str = field(default="", metadata=refers_to("locations"))
    next: str = ""
    detours: tuple[Detour, ...] = ()

    @property
    def label(self) -> str:
        return self.title or self.id.replace("-", " ").capitalize()

    @property
    def branches(self) -> dict[str, Branch]:
        """Every branch of the scene, by its key in a mission file."""
        raise NotImplementedError

    @property
    def ways_out(self) -> list[Branch]:
        """The branches that can decide which scene comes next."""
        return list(self.branches.values())

    def conditions(self) -> Iterator[tuple[str, When]]:
        """Every condition in the scene, with its key in a mission file."""
        for number, detour in enumerate(self.detours, 1):
            yield f"detours[{number}].when", detour.when
        if isinstance(self, ObjectiveScene) and self.when:
            yield "when", self.when
        if isinstance(self, CombatScene) and self.foreseen:
            yield "foreseen", self.foreseen
        if isinstance(self, CombatScene) and self.scouted:
            yield "scouted", self.scouted
        if isinstance(self, CombatScene) and self.start:
            yield "start.when", self.start.when
        for number, group in enumerate(self.allies if isinstance(self, CombatScene) else (), 1):
            if group.when:
                yield f"allies[{number}].when", group.when
        for place, branch in self.branches.items():
            if isinstance(branch, SceneChoice) and branch.when:
                yield f"{place}.when", branch.when
            if isinstance(branch, SceneChoice) and branch.sensible_when:
                yield f"{place}.sensible_when", branch.sensible_when


@frozen(kw_only=True)
class NarrationScene(Scene):
    tag = "narration"
    then: Branch = Branch()

    @property
    def branches(self) -> dict[str, Branch]:
        return {"then": self.then}


@frozen(kw_only=True)
class ChoiceScene(Scene):
    tag = "choice"
    choices: tuple[SceneChoice, ...]

    @property
    def branches(self) -> dict[str, Branch]:
        return {f"choices[{number}]": each for number, each in enumerate(self.choices, 1)}


@frozen(kw_only=True)
class SceneWithOutcome(Scene):
    """A scene that ends in success or defeat."""

    success: Branch = Branch()
    defeat: Branch = Branch()

    @property
    def branches(self) -> dict[str, Branch]:
        return {"success": self.success, "defeat": self.defeat}


@frozen(kw_only=True)
class SceneWithSkills(SceneWithOutcome):
    """A scene with Risk Assessments. `skills` says how each one that fits is used."""

    risk: Risk = Risk.HIGH
    skills: dict[Skill, str] = Factory(dict)
    setting: Setting = Setting.OUTDOORS


@frozen(kw_only=True)
class SceneWithCost(SceneWithSkills):
    """A scene that can be won by paying a Cost. `paid` is then applied after `success`."""

    paid: Branch = Branch()

    @property
    def branches(self) -> dict[str, Branch]:
        return {**super().branches, "paid": self.paid}

    @property
    def ways_out(self) -> list[Branch]:
        if self.paid.next:
            return [self.success, self.defeat, self.paid]
        return [self.success, self.defeat]


@frozen(kw_only=True)
class CheckScene(SceneWithCost):
    tag = "check"
    stake: Stake = Stake.OUTCOME
    lead: tuple[Skill, ...] = ()
    """The skills that may lead; the rest only assist. Empty allows all."""
    consequence: str = ""
    """Text that the Commander is offered for a defeat at Cost 3 or 4."""


@frozen(kw_only=True)
class Reception(Branch):
    """How locals of one standing receive the team. If it has a `next`, no check is made."""

    risk: Risk | None = None


@frozen(kw_only=True)
class MeetingScene(CheckScene):
    tag = "meeting"
    standings: dict[Standing, Reception] = Factory(dict)

    @property
    def branches(self) -> dict[str, Branch]:
        receptions = {f"standings.{name}": each for name, each in self.standings.items()}
        return {**super().branches, **receptions}

    @property
    def ways_out(self) -> list[Branch]:
        return [*super().ways_out, *(each for each in self.standings.values() if each.next)]


@frozen(kw_only=True)
class HazardScene(SceneWithCost):
    """Everyone threatened reacts, with Damage at stake. If any of them fails, it is a defeat."""

    tag = "hazard"
    threatens: int = field(default=0, metadata=within(0, 8))
    """How many Soldiers, most at risk first; 0 is all."""
    first: Mos | None = None
    """The MOS that counts as most at risk."""
    attack: bool = True
    """An enemy is behind it, so it counts as combat. False for a flood or a rock fall."""


@frozen(kw_only=True)
class AllyGroup:
    """People who fight beside the team, on a map (ruling 49)."""

    name: str
    count: int = field(default=1, metadata=within(1, MOST_ALLIES))
    toughness: int = field(default=2, metadata=within(1, 20))
    when: When | None = None
    """They come only if this holds."""


@frozen(kw_only=True)
class Deadline:
    """A fight that is not won in so many rounds is lost. The players are told."""

    rounds: int = field(metadata=within(1, MOST_ROUNDS))
    then: str = "the enemy has the upper hand"
    """What happens when they run out, as in "the courier gets away"."""


@frozen(kw_only=True)
class Start:
    """Where the team begins a fight on a map, if `when` holds, in place of the map's squares."""

    when: When
    team: tuple[Square, ...]
    text: str = ""


@frozen(kw_only=True)
class CombatScene(SceneWithSkills):
    """Success is no enemy left; defeat is breaking contact, or missing the deadline."""

    tag = "combat"
    enemies: tuple[str, ...] = field(metadata=refers_to("enemies"))
    threatens: int = field(default=0, metadata=within(0, 8))
    foreseen: When | None = None
    """If this holds, the team has a Fire Fight round before the Reaction phase."""
    cover: int = field(default=0, metadata=within(0, MAX_METERS))
    """With no map: meters to the nearest cover; 0 starts the team in it."""
    map: str = ""
    """One of the mission's maps. Without one, the fight is played in the mind."""
    scouted: When | None = None
    """If this holds, the team knows where each enemy begins, and who is still to come."""
    start: Start | None = None
    allies: tuple[AllyGroup, ...] = ()
    deadline: Deadline | None = None
    through: Branch | None = None
    """If the team drives off the far edge of the map. Without it, that is a `defeat`."""

    @property
    def branches(self) -> dict[str, Branch]:
        through = {"through": self.through} if self.through else {}
        return {**super().branches, **through}


@frozen(kw_only=True)
class ObjectiveScene(SceneWithOutcome):
    """Settles an objective: met, unless `when` is given and does not hold."""

    tag = "objective"
    objective: str = field(metadata=refers_to("objectives"))
    when: When | None = None

    @property
    def ways_out(self) -> list[Branch]:
        return [self.success, self.defeat] if self.when else [self.success]


SCENE_KINDS = (
    NarrationScene,
    ChoiceScene,
    CheckScene,
    MeetingScene,
    HazardScene,
    CombatScene,
    ObjectiveScene,
)
