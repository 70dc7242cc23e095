"""The Mission Hub: a mission, and all that is known about it."""

from collections.abc import Iterable
from typing import Any

from attrs import Factory, evolve, field, frozen

from ctov_tui.fireteam.model.enums import (
    Difficulty,
    MissionType,
    Progress,
    Risk,
    Size,
    Standing,
    Tactic,
)
from ctov_tui.fireteam.model.scenes import END, MAX_METERS, Branch, Scene, refers_to
from ctov_tui.kernel.stored import within
from ctov_tui.kernel.words import alike

MISSION_FORMAT = 1
MAX_GROUP = 30
MAX_TOUGHNESS = 20
MAX_POINTS = 99
MAX_STEPS = len(Standing) - 1
MOST_SCENES = 500

MISSION_TYPES = {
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
"""Each type's example name, and what it asks of the team."""


@frozen
class Deductions:
    evacuation: int = field(default=2, metadata=within(0, MAX_POINTS))
    loss: int = field(default=2, metadata=within(0, MAX_POINTS))
    objective: int = field(default=3, metadata=within(0, MAX_POINTS))
    civilian: int = field(default=3, metadata=within(0, MAX_POINTS))


@frozen(kw_only=True)
class HubEntry:
    """Something on the Hub. Only the Commander sees its notes, or a hidden entry at all."""

    name: str
    id: str = ""
    """What everything in play knows it by. A file may leave it out."""
    text: str = ""
    notes: str = ""
    hidden: bool = False
    revealed: bool = False
    """It was hidden until play brought it out, and is hidden again in a saved mission."""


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
    """A group of like enemies."""

    count: int = field(default=1, metadata=within(1, MAX_GROUP))
    toughness: int = field(default=2, metadata=within(1, MAX_TOUGHNESS))
    distance: int = field(default=30, metadata=within(0, MAX_METERS))
    flank_distance: int = field(default=12, metadata=within(1, MAX_METERS))
    tactic: Tactic = Tactic.HOLD
    arrives: int = field(default=0, metadata=within(0, 99))
    """The round after which it joins a fight; 0 is from the start."""


@frozen(kw_only=True)
class Route(HubEntry):
    """`start`, `via` and `end` name locations, and only put it on the map."""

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
    briefing: str = ""
    notes: str = ""
    reward: int = field(default=10, metadata=within(0, MAX_POINTS))
    clock: str = ""
    """What a point of delay is, such as "hour". If given, players see the count."""
    deductions: Deductions = Deductions()
    objectives: tuple[Objective, ...] = ()
    locations: tuple[Location, ...] = ()
    people: tuple[Person, ...] = ()
    enemies: tuple[EnemyGroup, ...] = ()
    routes: tuple[Route, ...] = ()
    hazards: tuple[Hazard, ...] = ()
    tips: dict[str, str] = Factory(dict)
    """For a guided mission: a line shown with the first prompt of each kind."""
    scenes: tuple[Scene, ...] = ()

    def scene(self, id: str) -> Scene | None:
        return next((scene for scene in self.scenes if alike(scene.id, id)), None)

    def location(self, id: str) -> Location | None:
        return next((each for each in self.locations if each.id == id), None)

    def entry(self, id: str) -> HubEntry | None:
        return next((each for each in self.hub if each.id == id), None)

    def names(self, ids: Iterable[str]) -> list[str]:
        return [entry.name if (entry := self.entry(id)) else id for id in ids]

    @property
    def hub(self) -> list[HubEntry]:
        return [entry for section in SECTIONS for entry in self.entries(section)]

    def labels(self, *sections: str) -> dict[str, str]:
        """Names by id, for a list. Those of several sections say which they are from."""
        return {
            entry.id: f"{entry.name} ({SINGULAR[section]})" if len(sections) > 1 else entry.name
            for section in sections
            for entry in self.entries(section)
        }

    def with_entries(self, section: str, entries: Iterable[HubEntry]) -> "Mission":
        """With these in place of one section of the Hub. They must be of that section's kind."""
        assert section in SECTIONS
        changed: dict[str, Any] = {section: tuple(entries)}
        return evolve(self, **changed)

    def entries(self, section: str) -> tuple[HubEntry, ...]:
        entries: tuple[HubEntry, ...] = getattr(self, section)
        return entries

    def unplayed(self) -> "Mission":
        """With its objectives open, and whatever play has revealed hidden again."""

        def reset(entry: HubEntry) -> HubEntry:
            entry = evolve(entry, hidden=entry.hidden or entry.revealed, revealed=False)
            return evolve(entry, progress=Progress.OPEN) if isinstance(entry, Objective) else entry

        hub: dict[str, Any] = {key: tuple(map(reset, self.entries(key))) for key in SECTIONS}
        return evolve(self, **hub)

    def after(self, scene: Scene, branch: Branch) -> str:
        """Where a branch leads: where it says, or the scene says, or on to the next one down."""
        if named := branch.next or scene.next:
            return named
        later = self.scenes[[each.id for each in self.scenes].index(scene.id) + 1 :]
        return later[0].id if later else END


SECTIONS: dict[str, type[HubEntry]] = {
    "objectives": Objective,
    "locations": Location,
    "people": Person,
    "enemies": EnemyGroup,
    "routes": Route,
    "hazards": Hazard,
}
SINGULAR = {
    "objectives": "objective",
    "locations": "location",
    "people": "person",
    "enemies": "enemy",
    "routes": "route",
    "hazards": "hazard",
}
