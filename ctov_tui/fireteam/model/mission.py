"""The Mission Hub: a mission's briefing, its six sections of entries, and its scenes."""

from collections.abc import Iterable
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from attrs import Factory, field, frozen

from ctov_tui.fireteam.model.battle_map import BattleMap
from ctov_tui.fireteam.model.catalog import MAX_METERS, MAX_TOUGHNESS, EnemyKind, Weapon
from ctov_tui.fireteam.model.enums import (
    Difficulty,
    MissionType,
    Progress,
    Risk,
    Size,
    Standing,
    Tactic,
)
from ctov_tui.fireteam.model.scenes import END, Branch, Scene, refers_to
from ctov_tui.kernel.records import evolve
from ctov_tui.kernel.stored import default_from, within
from ctov_tui.kernel.words import alike, slug

MAX_GROUP = 30
MAX_POINTS = 99
MAX_STANDING_STEPS = len(Standing) - 1
LATEST_ARRIVAL = 99
MAX_DELAY = 99
MOST_SCENES = 500
MOST_MAPS = 100


class TypeDescription(NamedTuple):
    example_name: str
    purpose: str


_DESCRIPTIONS = {
    MissionType.EXTRACTION: ("Safe Passage", "Bring one person out of a dangerous place."),
    MissionType.ASSASSINATION: ("Silent Strike", "Take out a High-Value Target."),
    MissionType.RECONNAISSANCE: ("Shadow Scout", "Learn where the enemy is, or a target."),
    MissionType.SEARCH_AND_DESTROY: ("Thunder Sweep", "Find an area's enemy assets; wreck them."),
    MissionType.CIVILIAN_PROTECTION: ("Guardian Shield", "Keep an attack off the locals."),
    MissionType.ESCORT: ("Iron Convoy", "See supplies safely to where they are needed."),
    MissionType.SABOTAGE: ("Blackout", "Get inside an enemy facility and cripple it."),
    MissionType.SEARCH_AND_RESCUE: ("Lifeline", "Find a missing ally and bring them to safety."),
    MissionType.INTERDICTION: ("Roadblock", "Cut the enemy's supplies, signals or roads."),
    MissionType.COUNTERINSURGENCY: ("Hearts and Minds", "Rid a friendly village of insurgents."),
    MissionType.SPECIAL_RECONNAISSANCE: ("Ghostwalk", "Scout where the danger is greatest."),
    MissionType.GUERRILLA_WARFARE_SUPPORT: ("Shadow Alliance", "Help local fighters to resist."),
}
MISSION_TYPES = {kind: TypeDescription(*words) for kind, words in _DESCRIPTIONS.items()}


@frozen
class Deductions:
    """The Promotion Points taken off the reward each time one of these happens (ruling 39)."""

    evacuation: int = field(default=2, metadata=within(0, MAX_POINTS))
    loss: int = field(default=5, metadata=within(0, MAX_POINTS))
    objective: int = field(default=3, metadata=within(0, MAX_POINTS))
    civilian: int = field(default=3, metadata=within(0, MAX_POINTS))
    crash: int = field(default=2, metadata=within(0, MAX_POINTS))
    optional: int = field(default=2, metadata=within(0, MAX_POINTS))
    """These are added, for each optional objective that is met."""


@frozen(kw_only=True)
class HubEntry:
    """An entry on the Hub. Players never see its `notes`, and see none of it while `hidden`."""

    name: str
    id: str = ""
    """How the rest of a campaign refers to it. A mission file may leave it out."""
    text: str = ""
    notes: str = ""
    hidden: bool = False
    revealed: bool = False
    """It was hidden, and has been revealed in play. Saving the mission as a file hides it again."""


@frozen(kw_only=True)
class Objective(HubEntry):
    progress: Progress = Progress.OPEN
    optional: bool = False


@frozen(kw_only=True)
class Location(HubEntry):
    size: Size = Size.VILLAGE
    briefed: Standing = Standing.INDIFFERENT
    actual: Standing | None = None
    """The true standing, where it differs from the briefing."""

    @property
    def standing(self) -> Standing:
        return self.actual or self.briefed


@frozen(kw_only=True)
class Person(HubEntry):
    demeanor: str = ""


@frozen(kw_only=True)
class EnemyGroup(HubEntry):
    """Enemies who share a name and the same numbers."""

    kind: EnemyKind | None = None
    count: int = field(default=1, metadata=within(1, MAX_GROUP))
    toughness: int = field(default=2, metadata=within(1, MAX_TOUGHNESS) | default_from("kind"))
    distance: int = field(default=30, metadata=within(0, MAX_METERS))
    flank_distance: int = field(default=12, metadata=within(1, MAX_METERS))
    tactic: Tactic = field(default=Tactic.HOLD, metadata=default_from("kind"))
    arrives: int = field(default=0, metadata=within(0, LATEST_ARRIVAL))
    """The round after which it joins a fight; 0 is from the start."""
    leader: bool = False
    """Its first member leads the enemy. On a map, their fall tests the others' nerve."""
    weapon: Weapon | None = field(default=None, metadata=default_from("kind"))


@frozen(kw_only=True)
class Route(HubEntry):
    """`start`, `via` and `end` refer to locations. They are used only to draw the map."""

    start: str = field(default="", metadata=refers_to("locations"))
    via: tuple[str, ...] = field(default=(), metadata=refers_to("locations"))
    end: str = field(default="", metadata=refers_to("locations"))


@frozen(kw_only=True)
class Hazard(HubEntry):
    risk: Risk = Risk.HIGH
    on: str = field(default="", metadata=refers_to("routes", "locations"))
    """The route or the location where the map shows it."""


@frozen(kw_only=True)
class Mission:
    name: str
    type: MissionType
    region: str = ""
    difficulty: Difficulty | None = None
    after_success: tuple[str, ...] = ()
    """Missions that the war room offers first when this one went well, by name."""
    after_failure: tuple[str, ...] = ()
    synopsis: str = ""
    """A line for the war room, which gives nothing away."""
    briefing: str = ""
    notes: str = ""
    reward: int = field(default=10, metadata=within(0, MAX_POINTS))
    clock: str = ""
    """The unit in which delay is counted, such as "hour". If it is empty, the count is secret."""
    time_limit: int = field(default=0, metadata=within(0, MAX_DELAY))
    """The delay at which the team is too late, as the players are told it. 0 tells them none."""
    deductions: Deductions = Deductions()
    objectives: tuple[Objective, ...] = ()
    locations: tuple[Location, ...] = ()
    people: tuple[Person, ...] = ()
    enemies: tuple[EnemyGroup, ...] = ()
    routes: tuple[Route, ...] = ()
    hazards: tuple[Hazard, ...] = ()
    tips: dict[str, str] = Factory(dict)
    """For a guided mission: a line shown with the first prompt of each kind."""
    secrets: dict[str, tuple[str, ...]] = Factory(dict)
    """For each, the flags of which one is raised as the team sets out."""
    scenes: tuple[Scene, ...] = ()
    maps: tuple[BattleMap, ...] = ()

    def map(self, reference: str) -> BattleMap | None:
        """By its id or else its name, in any letter case or spacing."""
        by_id = (each for each in self.maps if each.id and alike(each.id, reference))
        by_name = (each for each in self.maps if alike(each.name, reference))
        return next(by_id, None) or next(by_name, None)

    def scene(self, id: str) -> Scene | None:
        """By its id, in any letter case or spacing."""
        return self._scenes_by_id.get(slug(id) or id)

    @cached_property
    def _scenes_by_id(self) -> dict[str, Scene]:
        # Reversed, so that of two scenes with one id it is the first that is found.
        return {slug(scene.id) or scene.id: scene for scene in reversed(self.scenes)}

    def location(self, id: str) -> Location | None:
        return next((each for each in self.locations if each.id == id), None)

    def entry(self, id: str) -> HubEntry | None:
        return next((each for each in self.hub if each.id == id), None)

    def names(self, ids: Iterable[str]) -> list[str]:
        """The name of each entry, or the id itself where no entry has it."""
        return [entry.name if (entry := self.entry(id)) else id for id in ids]

    @property
    def hub(self) -> list[HubEntry]:
        """Every entry, section by section."""
        return [entry for section in SECTIONS for entry in self.entries(section)]

    def labels(self, *sections: str) -> dict[str, str]:
        """Entries' names by id. If several sections are asked for, each label names its section."""
        return {
            entry.id: f"{entry.name} ({SINGULAR[section]})" if len(sections) > 1 else entry.name
            for section in sections
            for entry in self.entries(section)
        }

    def with_hub(self, entries: Iterable[HubEntry]) -> "Mission":
        """A copy whose Hub holds exactly these entries, each in the section for its kind."""
        hub = list(entries)
        return evolve(
            self,
            objectives=tuple(each for each in hub if isinstance(each, Objective)),
            locations=tuple(each for each in hub if isinstance(each, Location)),
            people=tuple(each for each in hub if isinstance(each, Person)),
            enemies=tuple(each for each in hub if isinstance(each, EnemyGroup)),
            routes=tuple(each for each in hub if isinstance(each, Route)),
            hazards=tuple(each for each in hub if isinstance(each, Hazard)),
        )

    def entries(self, section: str) -> tuple[HubEntry, ...]:
        entries: tuple[HubEntry, ...] = getattr(self, section)
        return entries

    def unplayed(self) -> "Mission":
        """A copy with its objectives open, and whatever play has revealed hidden again."""

        def reset(entry: HubEntry) -> HubEntry:
            entry = evolve(entry, hidden=entry.hidden or entry.revealed, revealed=False)
            return evolve(entry, progress=Progress.OPEN) if isinstance(entry, Objective) else entry

        return self.with_hub(map(reset, self.hub))

    def after(self, scene: Scene, branch: Branch) -> str:
        """The id that `branch` leads to: its own `next`, the scene's, or the following scene."""
        if named := branch.next or scene.next:
            return named
        return self._following[scene.id]

    @cached_property
    def _following(self) -> dict[str, str]:
        ids = [scene.id for scene in self.scenes]
        return dict(reversed(list(pairwise([*ids, END]))))


SECTIONS: dict[str, type[HubEntry]] = {
    "objectives": Objective,
    "locations": Location,
    "people": Person,
    "enemies": EnemyGroup,
    "routes": Route,
    "hazards": Hazard,
}
"""The kind of entry in each section of the Hub. The keys are fields of `Mission`."""
SINGULAR = {
    "objectives": "objective",
    "locations": "location",
    "people": "person",
    "enemies": "enemy",
    "routes": "route",
    "hazards": "hazard",
}
