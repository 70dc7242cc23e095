"""The pool to suggest: the one that costs least Morale on average, and uses no gear up."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple, Self

from ctov_tui.fireteam.checks import pool as pools
from ctov_tui.fireteam.checks.dice import CAP_OVER_COMMANDER
from ctov_tui.fireteam.checks.odds import Odds, odds
from ctov_tui.fireteam.model.campaign import Campaign
from ctov_tui.fireteam.model.catalog import Item
from ctov_tui.fireteam.model.enums import Risk, Skill, Stake
from ctov_tui.fireteam.model.pool import CheckSetup, Help, Pool, Use
from ctov_tui.fireteam.model.soldier import Soldier
from ctov_tui.fireteam.rulings import Pairing

_LARGEST_POOL = Risk.HIGH.dice + CAP_OVER_COMMANDER
MOST_GEAR_TRIED = 4
"""Every combination is tried, so the work doubles with each kind of item."""

Crew = dict[Skill, tuple[str, int]]
"""For each helping skill, who lends it and with how many dice."""
_HelpfulGear = tuple[tuple[Item, tuple[Skill, ...]], ...]
"""Each item that could help, with the skills of which one must be in the pool for it to count."""


class _Member(NamedTuple):
    """All that the search needs to know of a Soldier who might lead or help."""

    id: str
    specialty: Skill | None
    bullets: int
    """No more than a pool could use, so that most Soldiers look alike to the cache."""
    lasting_gear: tuple[Item, ...]

    def dice(self, skill: Skill) -> int:
        dice = 2 if skill is self.specialty else 1
        return min(dice, self.bullets) if skill is Skill.MARKSMANSHIP else dice


class Opening(NamedTuple):
    """A lead and their skill, and what could be added to them."""

    lead: _Member
    skill: Skill
    pips: int
    buddies: tuple[_Member, ...]
    """The most willing first."""
    helpful_gear: _HelpfulGear


class Candidate(NamedTuple):
    rank: tuple[float, int, int]
    """Lower is better: the Morale to pay, then the bullets, then the Buddies taken up."""
    pool: Pool
    odds: Odds


class Terms(NamedTuple):
    """All that the search needs to know of the check."""

    fits: tuple[Skill, ...]
    risk_dice: int
    armor: bool
    pairing: Pairing

    @classmethod
    def of(cls, state: Campaign, setup: CheckSetup) -> Self:
        armor = setup.stake is Stake.DAMAGE
        return cls(tuple(setup.fits), setup.risk.dice, armor, state.rulings.pairing)


def best_pool(
    state: Campaign, setup: CheckSetup, seats: Iterable[str] | None = None
) -> Pool | None:
    """Only Soldiers of the lead's own seat and of `seats` are drawn in; None draws in everyone.

    Between pools that are equally good, the lead with the most Morale is chosen.
    """
    terms, leads = Terms.of(state, setup), pools.possible_leads(state, setup)
    morale = {lead.id: lead.morale for lead in leads}
    found = [best_from(each, terms) for each in openings(state, setup, leads, seats)]
    best = min(found, key=lambda each: (each.rank, -morale[each.pool.lead]), default=None)
    return best.pool if best else None


def openings(
    state: Campaign, setup: CheckSetup, leads: Sequence[Soldier], seats: Iterable[str] | None
) -> Iterator[Opening]:
    """Each of the `leads`, with each skill that they could lead with."""
    members = {soldier.id: _member(soldier) for soldier in state.present}
    willing = pools.buddies(state, setup, "")
    willing.sort(key=lambda each: (each.ammo > 0, -each.morale))
    carried = frozenset([item for each in members.values() for item in each.lasting_gear])
    gear = _helpful_gear(setup, tuple(setup.fits), carried)
    for lead, skills in _with_skills(leads, setup):
        allowed = (
            willing if seats is None else [s for s in willing if s.seat in (lead.seat, *seats)]
        )
        buddies = tuple([members[each.id] for each in allowed if each is not lead])
        for skill in skills:
            pips = pools.lead_pips(lead, skill, setup)
            yield Opening(members[lead.id], skill, pips, buddies, gear[skill])


@lru_cache(maxsize=512)
def _helpful_gear(
    setup: CheckSetup, fits: tuple[Skill, ...], carried: frozenset[Item]
) -> Mapping[Skill, _HelpfulGear]:
    """For each skill that could lead. `fits` keeps apart setups that differ only in its order."""
    return {
        skill: tuple(
            (item, _skills_for(item, setup, skill))
            for item in sorted(carried, key=lambda item: (not item.lowers, item.name))
            if pools.applies(item, setup, (skill, *fits))
        )[:MOST_GEAR_TRIED]
        for skill in (*setup.leads, *fits, Skill.HEROICS)
    }


def _skills_for(item: Item, setup: CheckSetup, lead_skill: Skill) -> tuple[Skill, ...]:
    """The lead's skill if that is enough for the item, or else those that a Buddy could lend."""
    if pools.applies(item, setup, (lead_skill,)):
        return (lead_skill,)
    return tuple([each for each in setup.fits if pools.applies(item, setup, (lead_skill, each))])


def _member(soldier: Soldier) -> _Member:
    gear = tuple([piece.item for piece in soldier.gear if pools.is_lasting(piece.item)])
    return _Member(soldier.id, soldier.mos.specialty, min(soldier.ammo, _LARGEST_POOL), gear)


def _with_skills(
    soldiers: Sequence[Soldier], setup: CheckSetup
) -> list[tuple[Soldier, list[Skill]]]:
    """Each with the fitting skills that they can use. If nobody has one, each proposes Heroics."""
    fitting = setup.leads or setup.fits
    leads = [(lead, [skill for skill in fitting if lead.usable_dice(skill)]) for lead in soldiers]
    if any(skills for _, skills in leads):
        return leads
    return [(lead, [Skill.HEROICS]) for lead, _ in leads]


@lru_cache(maxsize=4096)
def best_from(opening: Opening, terms: Terms) -> Candidate:
    """The same few cases come up again and again, so they are remembered."""
    return min(_candidates(opening, terms), key=lambda candidate: candidate.rank)


def _candidates(opening: Opening, terms: Terms) -> Iterator[Candidate]:
    """The best pool for each choice of gear."""
    fits, risk_dice, armor, pairing = terms
    lead, skill = opening.lead, opening.skill
    own_dice = lead.dice(skill)
    helping_skills = [each for each in fits if each is not skill]
    for gear in _gear_choices(opening):
        gear_dice = sum(bool(item.adds_die) for item in gear)
        risk = max(1, risk_dice - sum(item.lowers for item in gear))
        cap = pools.most_dice(risk, skill, lead.bullets)
        room = cap - own_dice - int(armor) - gear_dice
        owners = {id for id, _ in gear.values()} - {lead.id}
        needed = {each for _, each in gear.values()} - {skill}
        crew = _crew(opening.buddies, helping_skills, owners, needed, room)
        if crew is None:
            continue
        unfilled = max(0, room - sum(dice for _, dice in crew.values()))
        chances = odds(cap - unfilled, risk, opening.pips, pairing)
        _, bullets = {**crew, skill: (lead.id, cap - unfilled)}.get(Skill.MARKSMANSHIP, ("", 0))
        helpers = tuple(Help(id, each) for each, (id, _) in crew.items())
        uses = tuple(Use(id, item) for item, (id, _) in gear.items())
        rank = (chances.mean_price, bullets, len(crew))
        yield Candidate(rank, Pool(lead.id, skill, helpers, uses), chances)


def _gear_choices(opening: Opening) -> Iterator[dict[Item, tuple[str, Skill]]]:
    """Each choice of lasting gear, with whose it is and the skill it needs. The first is none."""
    members, choices = (opening.lead, *opening.buddies), []
    for item, skills in opening.helpful_gear:
        owners = [each.id for each in members if item in each.lasting_gear]
        choices.append([None, *((item, use) for use in product(owners, skills))])
    for chosen in product(*choices):
        yield dict(each for each in chosen if each)


def _crew(
    buddies: Sequence[_Member], skills: list[Skill], owners: set[str], needed: set[Skill], room: int
) -> Crew | None:
    """As few Buddies as fill `room`, with all the `owners` of gear and the `needed` skills."""
    crew: Crew = {}
    placed = set()
    for buddy, skill in _pairings(buddies, skills, owners, needed):
        if skill not in crew and buddy.id not in placed and (dice := buddy.dice(skill)):
            crew[skill] = (buddy.id, dice)
            placed.add(buddy.id)
    if not owners <= placed or not needed <= crew.keys():
        return None
    surplus = sum(dice for _, dice in crew.values()) - room
    # Whoever would use bullets is let go first, and then whoever joined last.
    latest_first = reversed(crew)
    for skill in sorted(latest_first, key=lambda skill: skill is not Skill.MARKSMANSHIP):
        id, dice = crew[skill]
        if dice <= surplus and id not in owners and skill not in needed:
            del crew[skill]
            surplus -= dice
    return crew


def _pairings(
    buddies: Sequence[_Member], skills: list[Skill], owners: set[str], needed: set[Skill]
) -> list[tuple[_Member, Skill]]:
    """Each Buddy with each skill, in order of preference: owners of gear, then specialists."""
    specialists = [(each, skill) for each in buddies for skill in skills if skill is each.specialty]
    specialties = [skill for _, skill in specialists]
    # Marksmanship uses bullets, so it is handed out last.
    skills = sorted(skills, key=lambda each: (each not in needed, each is Skill.MARKSMANSHIP))
    unclaimed_first = sorted(skills, key=lambda skill: skill in specialties)
    return [
        *((each, skill) for each, skill in specialists if each.id in owners),
        *((each, skill) for each in buddies if each.id in owners for skill in unclaimed_first),
        *specialists,
        *((each, skill) for skill in skills for each in buddies),
    ]
