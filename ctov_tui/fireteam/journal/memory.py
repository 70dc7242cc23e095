"""What a campaign's records add up to. It holds secrets: `views/journal.py` filters them."""

from copy import copy

from attrs import frozen

from ctov_tui.fireteam.model.enums import Size
from ctov_tui.fireteam.model.memory import (
    HUB_SECTIONS,
    Described,
    MissionKept,
    Noted,
    Part,
    Record,
    Served,
)
from ctov_tui.fireteam.model.mission import SECTIONS, HubEntry, Location, Mission
from ctov_tui.kernel.records import evolve
from ctov_tui.kernel.words import name_key, same_name


@frozen
class Remark:
    mission: str
    text: str
    secret: bool = False
    automatic: bool = False
    """It only says how a mission ended."""


@frozen(kw_only=True)
class Subject:
    """A person, place, faction, enemy or thread. Missions find one by its name."""

    part: Part
    name: str
    text: str = ""
    notes: str = ""
    hidden: bool = True
    closed: bool = False
    history: tuple[Remark, ...] = ()
    entry: HubEntry | None = None
    """As it last stood on a Hub."""

    @property
    def id(self) -> str:
        return f"{self.part}/{name_key(self.name)}"


@frozen
class PastMission:
    kept: MissionKept
    service: tuple[Served, ...]
    moment: int
    """Where in the log it ended."""


class Memory:
    def __init__(self) -> None:
        self.missions: list[PastMission] = []
        self.hubs: list[Mission] = []
        self.service: list[Served] = []
        """Of the mission under way."""
        self._subjects: dict[tuple[Part, str], Subject] = {}
        self._renamed: dict[tuple[Part, str], tuple[Part, str]] = {}

    def subjects(self, part: Part) -> list[Subject]:
        """By name, so that the order cannot tell of secrets."""
        return [self._subjects[key] for key in sorted(self._subjects) if key[0] is part]

    def find(self, part: Part, name: str) -> Subject | None:
        return self._subjects.get(self._key(part, name))

    def about(self, entry: HubEntry) -> Subject | None:
        part = part_for(entry)
        return self.find(part, entry.name) if part else None

    def _key(self, part: Part, name: str) -> tuple[Part, str]:
        """A mission file may still use a name that the Commander has since changed."""
        key = (part, name_key(name))
        return key if key in self._subjects else self._renamed.get(key, key)

    def _put(self, subject: Subject) -> None:
        self._subjects[subject.part, name_key(subject.name)] = subject

    def add(self, record: Record, moment: int = 0) -> None:
        if isinstance(record, Served):
            self.service.append(record)
        elif isinstance(record, Described):
            self._describe(record)
        elif isinstance(record, Noted):
            self._note(record)
        elif isinstance(record, MissionKept):
            self.missions.append(PastMission(record, tuple(self.service), moment))
            self.hubs.append(record.hub)
            self.service = []
            for part, section in HUB_SECTIONS.items():
                for entry in record.hub.entries(section):
                    self._meet(part, entry, record)

    def _describe(self, record: Described) -> None:
        was, now = (record.part, name_key(record.was)), (record.part, name_key(record.name))
        old = self._subjects.pop(was, None) or Subject(part=record.part, name=record.name)
        if record.removed:
            return
        if record.was and was != now:
            earlier = [key for key, target in self._renamed.items() if target == was]
            self._renamed |= dict.fromkeys((*earlier, was), now)
        self._put(
            evolve(
                old,
                name=record.name,
                text=record.text,
                notes=record.notes,
                hidden=record.hidden,
                closed=record.closed,
            )
        )

    def _note(self, record: Noted) -> None:
        subject = self.find(record.part, record.name) or Subject(part=record.part, name=record.name)
        if record.reveals:
            subject = _come_to_light(subject, record.name)
        closed = subject.closed if record.closes is None else record.closes
        remark = Remark(record.mission, record.text, record.secret)
        self._put(evolve(subject, closed=closed, history=(*subject.history, remark)))

    def with_hub(self, mission: Mission | None) -> "Memory":
        """A copy that also has the people, places and enemies of a mission that has not ended."""
        if mission is None:
            return self
        other = copy(self)
        other.hubs, other._subjects = [*self.hubs, mission], dict(self._subjects)
        for entry in mission.hub:
            if part := part_for(entry):
                other._put(self._as_seen(part, entry))
        return other

    def _as_seen(self, part: Part, entry: HubEntry) -> Subject:
        """What the journal says already stays."""
        subject = self.find(part, entry.name) or Subject(part=part, name=entry.name)
        if not entry.hidden:
            subject = _come_to_light(subject, entry.name)
        if entry.hidden == subject.hidden:
            subject = evolve(subject, text=subject.text or entry.text, entry=entry)
        return evolve(subject, notes=subject.notes or entry.notes)

    def _meet(self, part: Part, entry: HubEntry, kept: MissionKept) -> None:
        """Whatever is new goes into the history."""
        subject = self._as_seen(part, entry)

        facts = [f"The mission was {verdict(kept.success)}."]
        if entry.hidden:
            facts = ["The team never learned of this."]
        elif isinstance(entry, Location) and entry.size is not Size.SITE:
            facts.append(f"As far as the team knew, it left the place {entry.briefed.label}.")
        if entry.text != subject.text:
            facts.append(entry.text)
        name = kept.hub.name
        remarks = [Remark(name, " ".join(facts).strip(), entry.hidden, automatic=True)]
        if entry.notes and entry.notes != subject.notes:
            remarks.append(Remark(name, entry.notes, secret=True))
        self._put(evolve(subject, history=(*subject.history, *remarks)))


def _come_to_light(subject: Subject, name: str) -> Subject:
    """The players have met it. What was written while it was hidden stays secret."""
    if not subject.hidden:
        return subject
    history = tuple(evolve(each, secret=True) for each in subject.history)
    notes = " ".join(filter(None, (subject.notes, subject.text)))
    shown = name if same_name(name, subject.name) else subject.name
    return evolve(
        subject, name=shown, hidden=False, text="", notes=notes, history=history, entry=None
    )


def part_for(entry: HubEntry) -> Part | None:
    kinds = {SECTIONS[section]: part for part, section in HUB_SECTIONS.items()}
    return kinds.get(type(entry))


def verdict(success: bool) -> str:
    return "accomplished" if success else "not accomplished"
