"""Mission Details: the scenes of a mission, and the branches between them."""

from collections.abc import Iterator
from typing import ClassVar

from attrs import Factory, field, frozen

from ctov_tui.fireteam.model.enums import (
    Condition,
    Injury,
    Item,
    Mos,
    Risk,
    Setting,
    Skill,
    Stake,
    Standing,
)
from ctov_tui.kernel.stored import within

END = "end"
"""The scene id that means: back to base, for the After Action Review."""

MAX_METERS = 999
REFERS_TO = "refers to"


def refers_to(*sections: str) -> dict[str, tuple[str, ...]]:
    """Metadata for a field that points at entries in these sections of the Hub, or else in any."""
    return {REFERS_TO: sections}


@frozen(kw_only=True)
class Branch:
    """What follows from a scene or a choice: words, effects, and where to go next."""

    text: str = ""
    next: str = ""
    meet: tuple[str, ...] = field(default=(), metadata=refers_to("objectives"))
    miss: tuple[str, ...] = field(default=(), metadata=refers_to("objectives"))
    reveal: tuple[str, ...] = field(default=(), metadata=refers_to())
    set: tuple[str, ...] = ()
    reputation: dict[str, int] = field(factory=dict, metadata=refers_to("locations"))
    comradery: int = field(default=0, metadata=within(0, 9))
    civilians: int = field(default=0, metadata=within(0, 99))
    strain: int = field(default=0, metadata=within(0, 9))
    """Morale that every Soldier loses."""
    delay: int = field(default=0, metadata=within(-99, 99))
    give: tuple[Item, ...] = ()
    vehicle: Condition | None = None
    at_vehicle: bool | None = None
    injury: Injury | None = None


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


@frozen(kw_only=True)
class SceneChoice(Branch):
    """One option of a choice."""

    label: str
    detail: str = ""
    when: When | None = None
    spend: Item | None = None


@frozen(kw_only=True)
class Detour:
    """Go to another scene in place of this one."""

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
        """Each by its name in the file."""
        raise NotImplementedError

    @property
    def ways_out(self) -> list[Branch]:
        return list(self.branches.values())

    def conditions(self) -> Iterator[tuple[str, When]]:
        for number, detour in enumerate(self.detours, 1):
            yield f"detours[{number}].when", detour.when
        for name in ("when", "foreseen"):
            if when := getattr(self, name, None):
                yield name, when
        for place, branch in self.branches.items():
            if isinstance(branch, SceneChoice) and branch.when:
                yield f"{place}.when", branch.when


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
        return {f"choices[{number}]": way for number, way in enumerate(self.choices, 1)}


@frozen(kw_only=True)
class SceneWithOutcome(Scene):
    """A scene that can go either way."""

    success: Branch = Branch()
    defeat: Branch = Branch()

    @property
    def branches(self) -> dict[str, Branch]:
        return {"success": self.success, "defeat": self.defeat}


@frozen(kw_only=True)
class SceneWithSkills(SceneWithOutcome):
    """A contest settled by Risk Assessments. `skills` says how each one that fits is used."""

    risk: Risk = Risk.HIGH
    skills: dict[Skill, str] = Factory(dict)
    setting: Setting = Setting.OUTDOORS


@frozen(kw_only=True)
class SceneWithCost(SceneWithSkills):
    """A trial that Morale can buy. `paid` follows as well as `success`, when it was bought."""

    paid: Branch = Branch()

    @property
    def branches(self) -> dict[str, Branch]:
        return {**super().branches, "paid": self.paid}

    @property
    def ways_out(self) -> list[Branch]:
        return [self.success, self.defeat, *([self.paid] if self.paid.next else [])]


@frozen(kw_only=True)
class CheckScene(SceneWithCost):
    tag = "check"
    stake: Stake = Stake.OUTCOME
    lead: tuple[Skill, ...] = ()
    """The skills that may lead; the rest only assist. Empty allows all."""
    consequence: str = ""


@frozen(kw_only=True)
class Reception(Branch):
    """How locals of one standing receive the team. With `next`, there is no talking to them."""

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
    """Everyone threatened reacts, with Damage at stake. Any defeat makes it the team's."""

    tag = "hazard"
    threatens: int = field(default=0, metadata=within(0, 8))
    """How many Soldiers, most at risk first; 0 is all."""
    first: Mos | None = None
    attack: bool = True
    """Somebody is doing it, so it counts as combat."""


@frozen(kw_only=True)
class CombatScene(SceneWithSkills):
    """Success is no enemy left; defeat is breaking contact."""

    tag = "combat"
    enemies: tuple[str, ...] = field(metadata=refers_to("enemies"))
    threatens: int = field(default=0, metadata=within(0, 8))
    foreseen: When | None = None
    cover: int = field(default=0, metadata=within(0, MAX_METERS))
    """Meters to the nearest cover; 0 starts the team in it."""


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
