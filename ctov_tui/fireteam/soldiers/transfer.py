"""What a Soldier takes from one campaign to another, and the form that brings them in."""

from collections.abc import Iterator

from attrs import evolve, field, fields, frozen

from ctov_tui.fireteam.model.campaign import NOBODY, Campaign
from ctov_tui.fireteam.model.enums import Background, Item, Mos, Skill
from ctov_tui.fireteam.model.gear import VEHICLE_SLOTS, slots
from ctov_tui.fireteam.model.soldier import Boosts, Soldier, bonus_choices
from ctov_tui.fireteam.soldiers.creation import (
    AGES,
    STORY_LENGTH,
    SURNAME_LENGTH,
    ask_soldier,
    enlist,
    packing_room,
    ready_soldier,
    rested,
)
from ctov_tui.fireteam.soldiers.sheet import sheet
from ctov_tui.fireteam.transition import Effect
from ctov_tui.kernel.forms import LINE_LENGTH, Questions
from ctov_tui.kernel.problems import Problem
from ctov_tui.kernel.stored import within
from ctov_tui.kernel.words import listing, name_key

SOLDIER_FORMAT = 1
MOST_POINTS = 99_999
MOST_BOOST = 99


@frozen(kw_only=True)
class SoldierFile:
    """A sheet without its wounds, its seat or its place in a team."""

    name: str
    mos: Mos
    background: Background
    bonus_skill: Skill | None = None
    age: int = field(default=20, metadata=within(*AGES))
    story: str = ""
    loadout: tuple[Item, ...] = ()
    packed: tuple[Item, ...] = ()
    points: int = field(default=0, metadata=within(0, MOST_POINTS))
    boosts: Boosts = field(factory=Boosts)

    @classmethod
    def of(cls, soldier: Soldier) -> "SoldierFile":
        return cls(**{each.name: getattr(soldier, each.name) for each in fields(cls)})

    def soldier(self) -> Soldier:
        kept = {each.name: getattr(self, each.name) for each in fields(SoldierFile)}
        bonus = self.bonus_skill or next(iter(bonus_choices(self.mos, self.background)), None)
        return rested(evolve(Soldier(id="", **kept), bonus_skill=bonus))

    def problems(self) -> Iterator[Problem]:
        if not name_key(self.name) or len(self.name.strip()) > SURNAME_LENGTH:
            yield Problem("name", f"must be 1 to {SURNAME_LENGTH} characters long.")
        if len(self.story) > STORY_LENGTH:
            yield Problem("story", f"is longer than {STORY_LENGTH} characters. Shorten it.")
        choices = bonus_choices(self.mos, self.background)
        if self.bonus_skill not in (*choices, *([None] if len(choices) < 2 else [])):
            mend = f"Make it {listing(choices, 'or')}." if choices else "Remove it."
            yield Problem("bonus_skill", f"must fit the background, {self.background}. {mend}")
        for key, room in (("loadout", self.soldier().capacity), ("packed", VEHICLE_SLOTS)):
            if (used := slots(getattr(self, key))) > room:
                yield Problem(key, f"takes {used} slots of {room}. Take something out.")
        boosts = self.boosts
        sizes = {
            "morale": abs(boosts.morale),
            "threshold": abs(boosts.threshold),
            "skills": max(map(boosts.skills.count, Skill)),
            "abilities": len(boosts.abilities),
        }
        for key in (key for key, size in sizes.items() if size > MOST_BOOST):
            yield Problem(f"boosts.{key}", f"is past the limit of {MOST_BOOST}. Lower it.")
        if not all(0 < len(each.strip()) <= LINE_LENGTH for each in boosts.abilities):
            yield Problem("boosts.abilities", f"must each be 1 to {LINE_LENGTH} characters long.")

    def fitted(self, state: Campaign) -> "SoldierFile":
        """With no more packed than this team's vehicle has room for."""
        packed = self.packed
        while slots(packed) > packing_room(state, ""):
            packed = packed[:-1]
        return evolve(self, packed=packed)

    def answers(self, state: Campaign) -> dict[str, str]:
        """What `ask_veteran` must be told to make this Soldier, once they are `fitted`."""
        soldier, boosts = self.soldier(), self.boosts
        values: dict[str, object] = {
            key: getattr(self, key)
            for key in ("name", "age", "mos", "background", "story", "points")
        }
        if len(bonus_choices(self.mos, self.background)) > 1:
            values["bonus"] = soldier.bonus_skill
        for id, items, room in (
            ("carry", self.loadout, soldier.capacity),
            ("pack", self.packed, packing_room(state, "")),
        ):
            filled = (*items, *[NOBODY] * (room - slots(items)))
            values |= {f"{id}-{number}": item for number, item in enumerate(filled, 1)}
        values |= {"morale": boosts.morale, "threshold": boosts.threshold}
        values |= {"boosted": ",".join(dict.fromkeys(boosts.skills))}
        values |= {f"pips-{skill}": boosts.skills.count(skill) for skill in boosts.skills}
        values |= {f"ability-{n}": each for n, each in enumerate(boosts.abilities, 1)}
        return {id: str(value) for id, value in values.items()}


def ask_veteran(state: Campaign, questions: Questions) -> Effect:
    """A new Soldier who comes with Promotion Points and boosts."""
    soldier = ask_soldier(questions, state, ready_soldier(state), new=True)
    points = questions.number("points", "Promotion Points", 0, 0, MOST_POINTS)
    morale = questions.number("morale", "Morale boost", 0, -MOST_BOOST, MOST_BOOST)
    threshold = questions.number("threshold", "Threshold boost", 0, -MOST_BOOST, MOST_BOOST)
    skills: list[Skill] = []
    for skill in questions.many("boosted", "Boosted skills", Skill.labels()):
        skills += [skill] * questions.number(f"pips-{skill}", f"  {skill.label}", 1, 1, MOST_BOOST)
    abilities: list[str] = []
    for number in range(1, MOST_BOOST + 1):
        if not (ability := questions.text(f"ability-{number}", f"Ability {number}")):
            break
        abilities.append(ability)
    boosts = Boosts(tuple(skills), morale, threshold, tuple(abilities))
    veteran = rested(evolve(soldier, points=points, boosts=boosts))
    questions.sheet(sheet(veteran))
    return lambda game: enlist(game, veteran)
