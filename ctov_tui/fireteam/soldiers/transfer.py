"""Soldier Creation: bringing a Soldier in from another campaign, which is our own addition.

A Soldier file is entered by filling in the same form that a Commander uses for a paper sheet, so
the engine never handles a file.
"""

from collections.abc import Iterator

from attrs import field, frozen

from ctov_tui.fireteam.homebrew.errors import problems_within
from ctov_tui.fireteam.homebrew.picking import pick_optional
from ctov_tui.fireteam.model.book import BOOK
from ctov_tui.fireteam.model.campaign import NOBODY, Campaign
from ctov_tui.fireteam.model.catalog import Background, Firearm, Item, Mos
from ctov_tui.fireteam.model.enums import Skill
from ctov_tui.fireteam.model.gear import VEHICLE_SLOTS, slots
from ctov_tui.fireteam.model.soldier import MOST_EXTRA, RANKS, Boosts, Soldier, bonus_choices
from ctov_tui.fireteam.soldiers.creation import (
    AGES,
    STORY_LENGTH,
    SURNAME_LENGTH,
    ask_soldier,
    enlist,
    packed_to_fit,
    packing_room,
    ready_soldier,
    rested,
)
from ctov_tui.fireteam.soldiers.sheet import sheet
from ctov_tui.fireteam.transition import Effect
from ctov_tui.kernel.forms import LINE_LENGTH, Questions
from ctov_tui.kernel.problems import Problem
from ctov_tui.kernel.records import evolve
from ctov_tui.kernel.stored import within
from ctov_tui.kernel.words import listing, name_key

MOST_POINTS = 99_999
MOST_BOOST = 99


@frozen(kw_only=True)
class SoldierFile:
    """The parts of a sheet that outlast a campaign: no wounds, player or place on a team."""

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
    weapon: Firearm | None = None
    """If it is not the one that goes with their MOS."""
    earned: int = field(default=0, metadata=within(0, MOST_POINTS))
    rank: int = field(default=0, metadata=within(0, len(RANKS) - 1))

    @classmethod
    def of(cls, soldier: Soldier) -> "SoldierFile":
        return cls(
            name=soldier.name,
            mos=soldier.mos,
            background=soldier.background,
            bonus_skill=soldier.bonus_skill,
            age=soldier.age,
            story=soldier.story,
            loadout=soldier.loadout,
            packed=soldier.packed,
            points=soldier.points,
            boosts=soldier.boosts,
            weapon=soldier.issued,
            earned=min(soldier.earned, MOST_POINTS),
            rank=soldier.rank,
        )

    def soldier(self) -> Soldier:
        """The Soldier that the file describes, rested and as yet without an id."""
        default_bonus = next(iter(bonus_choices(self.mos, self.background)), None)
        soldier = Soldier(
            id="",
            name=self.name,
            mos=self.mos,
            background=self.background,
            bonus_skill=self.bonus_skill or default_bonus,
            age=self.age,
            story=self.story,
            loadout=self.loadout,
            packed=self.packed,
            points=self.points,
            boosts=self.boosts,
            issued=self.weapon,
            earned=self.earned,
            rank=self.rank,
        )
        return rested(soldier)

    def problems(self) -> Iterator[Problem]:
        if not name_key(self.name) or len(self.name.strip()) > SURNAME_LENGTH:
            yield Problem("name", f"must be 1 to {SURNAME_LENGTH} characters long.")
        if len(self.story) > STORY_LENGTH:
            yield Problem("story", f"is longer than {STORY_LENGTH} characters. Shorten it.")
        choices = bonus_choices(self.mos, self.background)
        # It may be left out unless the background gives a choice.
        bonus_fits = self.bonus_skill in choices if self.bonus_skill else len(choices) <= 1
        if not bonus_fits:
            advice = f"Make it {listing(choices, 'or')}." if choices else "Remove it."
            yield Problem("bonus_skill", f"must fit the background, {self.background.id}. {advice}")
        for key, items, room in (
            ("loadout", self.loadout, self.soldier().capacity),
            ("packed", self.packed, VEHICLE_SLOTS),
        ):
            if slots(items) > room:
                yield Problem(key, f"takes {slots(items)} slots of {room}. Take something out.")
            if not all(item.size for item in items):
                yield Problem(key, "may list only items that take a slot.")
        yield from problems_within(self)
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
        """A copy with no more packed than this team's vehicle has room for."""
        return evolve(self, packed=packed_to_fit(state, self.packed))

    def answers(self, state: Campaign) -> dict[str, str]:
        """The values that make `ask_veteran` produce this Soldier. Call `fitted` first."""
        soldier, boosts = self.soldier(), self.boosts
        values: dict[str, object] = {
            "name": self.name,
            "age": self.age,
            "mos": self.mos.id,
            "background": self.background.id,
            "story": self.story,
            "points": self.points,
        }
        if self.weapon and state.catalog.weapons != BOOK.weapons:
            values["weapon"] = self.weapon.id
        if len(bonus_choices(self.mos, self.background)) > 1:
            values["bonus"] = soldier.bonus_skill
        for id, items, room in (
            (
                "carry",
                self.loadout[: len(self.loadout) - _in_extra_slots(soldier)],
                soldier.capacity - boosts.slots,
            ),
            ("pack", self.packed, packing_room(state)),
        ):
            empty_slots = [NOBODY] * (room - slots(items))
            filled = (*(item.id for item in items), *empty_slots)
            values |= {f"{id}-{number}": item for number, item in enumerate(filled, 1)}
        values |= {"morale": boosts.morale, "threshold": boosts.threshold}
        values |= {"earned": self.earned, "rank": self.rank, "slots": boosts.slots}
        values |= {"movement": boosts.movement, "specialties": ",".join(boosts.specialties)}
        extra = self.loadout[len(self.loadout) - _in_extra_slots(soldier) :]
        values |= {f"extra-{number}": item.id for number, item in enumerate(extra, 1)}
        values |= {"boosted": ",".join(dict.fromkeys(boosts.skills))}
        values |= {f"pips-{skill}": boosts.skills.count(skill) for skill in boosts.skills}
        values |= {f"ability-{n}": each for n, each in enumerate(boosts.abilities, 1)}
        return {id: str(value) for id, value in values.items()}


def _in_extra_slots(soldier: Soldier) -> int:
    """How many items, at the end of their loadout, fit only in slots that they bought."""
    usual = soldier.capacity - soldier.boosts.slots
    return sum(slots(soldier.loadout[: n + 1]) > usual for n in range(len(soldier.loadout)))


def ask_veteran(state: Campaign, questions: Questions) -> Effect:
    """Ask for a new Soldier who comes with Promotion Points and boosts."""
    soldier = ask_soldier(questions, state, ready_soldier(state), new=True)
    questions.step("Record")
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
    more_slots = questions.number("slots", "Extra slots", 0, 0, MOST_EXTRA)
    picked = (
        pick_optional(questions, f"extra-{n}", "  Holding", state.catalog.items, None, "nothing")
        for n in range(1, more_slots + 1)
    )
    loadout = (*soldier.loadout, *filter(None, picked))
    movement = questions.number("movement", "Extra meters", 0, 0, MOST_EXTRA)
    specialties = tuple(questions.many("specialties", "Two dice also in", Skill.labels()))
    boosts = Boosts(
        tuple(skills), morale, threshold, tuple(abilities), more_slots, movement, specialties
    )
    rank = int(questions.pick("rank", "Rank", {str(n): name for n, name in enumerate(RANKS)}))
    earned = questions.number("earned", "Points earned in all", 0, 0, MOST_POINTS)
    veteran = rested(
        evolve(soldier, points=points, boosts=boosts, loadout=loadout, rank=rank, earned=earned)
    )
    if veteran.free_slots < 0:
        questions.problem("Holding: that is more than their slots can take.")
    questions.sheet(sheet(veteran))
    return lambda game: enlist(game, veteran)
