"""Building a pool: who may add what to a Risk Assessment, and which pool is best."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from attrs import Factory, evolve, field, frozen

from ctov_tui.fireteam.dice import CAP_OVER_COMMANDER
from ctov_tui.fireteam.gear import ITEMS
from ctov_tui.fireteam.odds import Odds, odds
from ctov_tui.fireteam.rulings import Assists
from ctov_tui.fireteam.soldier import Soldier
from ctov_tui.fireteam.state import Campaign, Help, Pool, Use
from ctov_tui.fireteam.terms import Item, Risk, Setting, Skill, Stake
from ctov_tui.kernel.limits import SIGNED

LOWERING_PRICE = 2
LOWERS_RISK = (Item.SMOKE, Item.FLASHLIGHT, Item.FIELD_GEAR)
ADDS_A_DIE = (Item.BINOCULARS, Item.MULTI_TOOL, Item.IFAK)

_S = Skill
NATURAL_SUPPORT = {
    _S.MARKSMANSHIP: (_S.SECURITY, _S.SIGNALING, _S.DISCIPLINE),
    _S.COMMUNICATIONS: (_S.SIGNALING, _S.ENGINEERING, _S.DISCIPLINE),
    _S.DIPLOMACY: (_S.DISCIPLINE, _S.SECURITY, _S.FIRST_AID),
    _S.SECURITY: (_S.FIELDCRAFT, _S.SIGNALING, _S.DISCIPLINE),
    _S.FIRST_AID: (_S.DISCIPLINE, _S.HEROICS, _S.FIELDCRAFT),
    _S.HEROICS: (_S.MARKSMANSHIP, _S.SECURITY, _S.SIGNALING),
    _S.ENGINEERING: (_S.MECHANICS, _S.DISCIPLINE, _S.SECURITY),
    _S.MECHANICS: (_S.ENGINEERING, _S.SIGNALING, _S.SECURITY),
    _S.SIGNALING: (_S.COMMUNICATIONS, _S.FIELDCRAFT, _S.SECURITY),
    _S.DISCIPLINE: (_S.DIPLOMACY, _S.FIRST_AID, _S.FIELDCRAFT),
    _S.FIELDCRAFT: (_S.SECURITY, _S.SIGNALING, _S.DISCIPLINE),
}
"""Where the Commander's judgment starts, when no scene says which skills fit."""


def natural_fits(skill: Skill) -> dict[Skill, str]:
    return dict.fromkeys((skill, *NATURAL_SUPPORT[skill]), "")


@frozen(kw_only=True)
class Terms:
    """What the Commander announces before a pool is built."""

    title: str
    risk: Risk = Risk.HIGH
    stake: Stake = Stake.OUTCOME
    fits: dict[Skill, str] = Factory(dict)
    """The skills that the Commander accepts, and how each is used."""
    leads: tuple[Skill, ...] = ()
    """Those of them that may lead; empty allows all."""
    lead: str = ""
    """The Soldier who must lead, if the situation names one."""
    required: bool = False
    """The rules name the lead's skill."""
    setting: Setting = Setting.OUTDOORS
    combat: bool = False
    patient: str = ""
    location: str = ""
    """The locals being dealt with, whose standing may move."""
    consequence: str = ""
    mortal: bool = False
    """Defeat puts the lead's life in the Commander's hands, which is consequence enough."""
    takes_action: bool = False
    """An improvised check that stands in for the lead's exchange this round."""
    modifier: int = field(default=0, metadata=SIGNED)
    rule: str = "risk-assessment"


@frozen
class Part:
    """One source of dice: a Soldier's skill, an item, or (neither) body armor."""

    soldier: str
    source: Skill | Item | None
    dice: int
    """How many of its dice fit under the cap."""


@frozen
class Tally:
    risk: Risk
    parts: tuple[Part, ...]
    offered: int
    pips: int

    @property
    def cap(self) -> int:
        return self.risk.dice + CAP_OVER_COMMANDER

    @property
    def dice(self) -> int:
        return min(self.offered, self.cap)


def tally(state: Campaign, terms: Terms, pool: Pool) -> Tally:
    lead = state.soldier(pool.lead)
    risk = Risk.of(_after_gear(terms, pool) - pool.lowered)
    sources = [Part(lead.id, pool.skill, lead.usable_dice(pool.skill))]
    if terms.stake is Stake.DAMAGE:
        sources.append(Part(lead.id, None, 1))
    for each in pool.helpers:
        dice = state.soldier(each.soldier).usable_dice(each.skill)
        sources.append(Part(each.soldier, each.skill, dice))
    sources += [Part(use.soldier, use.item, 1) for use in pool.gear if use.item in ADDS_A_DIE]
    parts, room = [], risk.dice + CAP_OVER_COMMANDER
    for part in sources:
        parts.append(part if part.dice <= room else evolve(part, dice=room))
        room -= parts[-1].dice
    pips = lead.pips(pool.skill) - lead.shaken + terms.modifier
    return Tally(risk, tuple(parts), sum(part.dice for part in sources), pips)


def pool_odds(state: Campaign, terms: Terms, pool: Pool) -> Odds:
    counted = tally(state, terms, pool)
    return odds(counted.dice, counted.risk.dice, counted.pips, state.rulings.pairing)


def _after_gear(terms: Terms, pool: Pool) -> int:
    return max(1, terms.risk.dice - sum(use.item in LOWERS_RISK for use in pool.gear))


def most_lowering(state: Campaign, terms: Terms, pool: Pool) -> int:
    """Gear counts first, as in the book's table; Comradery then stops at Moderate."""
    levels = _after_gear(terms, pool) - Risk.MODERATE.dice
    return max(0, min(levels, state.comradery // LOWERING_PRICE))


def applies(item: Item, terms: Terms, pool: Pool) -> bool:
    match item:
        case Item.SMOKE:
            return terms.combat and terms.risk is not Risk.LOW
        case Item.FLASHLIGHT:
            return terms.setting is Setting.ROOM_CLEARING and terms.risk is not Risk.LOW
        case Item.FIELD_GEAR:
            return pool.skill is Skill.FIELDCRAFT and terms.risk is not Risk.LOW
        case Item.BINOCULARS:
            return terms.setting is Setting.OUTDOORS and Skill.SECURITY in pool.skills
        case Item.MULTI_TOOL:
            return Skill.MECHANICS in pool.skills or Skill.ENGINEERING in pool.skills
        case Item.IFAK:
            return bool(terms.patient) and pool.skill is Skill.FIRST_AID
        case _:
            return False


def usable_gear(state: Campaign, terms: Terms, pool: Pool) -> list[Use]:
    """Only the gear of those in the check counts (ruling 35)."""
    uses = (Use(id, piece.item) for id in pool.members for piece in state.soldier(id).gear)
    return list(dict.fromkeys(use for use in uses if applies(use.item, terms, pool)))


def buddies(state: Campaign, terms: Terms, lead: str) -> list[Soldier]:
    """Those who could assist."""
    limited = terms.combat and state.rulings.assists is Assists.ONCE_PER_ROUND
    return [
        soldier
        for soldier in state.present
        if soldier.id != lead and not (limited and soldier.id in state.assisted)
    ]


def possible_leads(state: Campaign, terms: Terms) -> list[Soldier]:
    return [
        soldier
        for soldier in state.present
        if terms.lead in ("", soldier.id) and lead_skills(soldier, terms)
    ]


def lead_skills(soldier: Soldier, terms: Terms) -> list[Skill]:
    """What may be proposed, fitting skills first. The rest need the Commander's approval."""
    fitting = terms.leads or tuple(terms.fits)
    proposable = fitting if terms.required else dict.fromkeys((*fitting, *Skill))
    return [skill for skill in proposable if soldier.usable_dice(skill)]


def help_skills(soldier: Soldier, terms: Terms, pool: Pool) -> list[Skill]:
    taken = {pool.skill, *(each.skill for each in pool.helpers if each.soldier != soldier.id)}
    proposable = dict.fromkeys((*terms.fits, *Skill))
    return [skill for skill in proposable if skill not in taken and soldier.usable_dice(skill)]


def unapproved(terms: Terms, pool: Pool) -> list[Help]:
    lead = [] if pool.skill in (terms.leads or terms.fits) else [Help(pool.lead, pool.skill)]
    return lead + [each for each in pool.helpers if each.skill not in terms.fits]


def mended(state: Campaign, terms: Terms, pool: Pool) -> Pool | None:
    """The pool without whatever has stopped being legal; None if that includes its lead."""
    lead = next((each for each in possible_leads(state, terms) if each.id == pool.lead), None)
    if lead is None or pool.skill not in lead_skills(lead, terms):
        return None
    able = {soldier.id: soldier for soldier in buddies(state, terms, lead.id)}
    helpers: dict[Skill, Help] = {}
    for each in pool.helpers:
        buddy = able.pop(each.soldier, None)
        if buddy and each.skill is not pool.skill and buddy.usable_dice(each.skill):
            helpers.setdefault(each.skill, each)
    pool = evolve(pool, helpers=tuple(helpers.values()))
    usable = usable_gear(state, terms, pool)
    pool = evolve(pool, gear=tuple({use.item: use for use in pool.gear if use in usable}.values()))
    return evolve(pool, lowered=min(pool.lowered, most_lowering(state, terms, pool)))


def best_pool(state: Campaign, terms: Terms, seats: Iterable[str] | None = None) -> Pool | None:
    """The pool that costs least Morale on average, without using up gear or Comradery.

    Only Soldiers of the lead's own seat and of `seats` are drawn in; None draws in everyone.
    """
    best, best_rank = None, None
    for lead in possible_leads(state, terms):
        allowed = None if seats is None else {lead.seat, *seats}
        able = [b for b in buddies(state, terms, lead.id) if allowed is None or b.seat in allowed]
        skills = lead_skills(lead, terms)
        fitting = [skill for skill in skills if skill in (terms.leads or terms.fits)]
        for skill in fitting or [each for each in skills if each is not Skill.MARKSMANSHIP][:1]:
            for pool in _candidates(state, terms, lead, skill, able):
                rank = _rank(state, terms, pool)
                if best_rank is None or rank < best_rank:
                    best, best_rank = pool, rank
    return best


def _rank(state: Campaign, terms: Terms, pool: Pool) -> tuple[float, ...]:
    counted = tally(state, terms, pool)
    chances = odds(counted.dice, counted.risk.dice, counted.pips, state.rulings.pairing)
    rounds = sum(part.dice for part in counted.parts if part.source is Skill.MARKSMANSHIP)
    return (chances.mean_price, rounds, len(pool.helpers), -state.soldier(pool.lead).morale)


def _candidates(
    state: Campaign, terms: Terms, lead: Soldier, skill: Skill, able: Sequence[Soldier]
) -> Iterator[Pool]:
    """Pools filled to the cap, with each choice of the gear that never wears out."""
    anything = Pool(lead.id, skill, (Help(lead.id, Skill.SECURITY),))
    lasting = [
        Use(soldier.id, item)
        for item in (Item.BINOCULARS, Item.FLASHLIGHT, Item.FIELD_GEAR)
        if applies(item, terms, anything)
        for soldier in (lead, *able)
        if soldier.has(item)
    ]
    for size in range(min(3, len(lasting)) + 1):
        for gear in combinations(lasting, size):
            if len({use.item for use in gear}) == size:
                yield from _filled(state, terms, Pool(lead.id, skill, gear=gear), able)


def _filled(state: Campaign, terms: Terms, pool: Pool, able: Sequence[Soldier]) -> Iterator[Pool]:
    """Give Buddies skills, specialists first, then drop any who add nothing under the cap."""
    owners = {use.soldier for use in pool.gear}
    spotter = any(use.item is Item.BINOCULARS for use in pool.gear)
    # Marksmanship spends ammunition, so it is handed out last.
    free = sorted(
        (skill for skill in terms.fits if skill is not pool.skill),
        key=lambda skill: (not (spotter and skill is Skill.SECURITY), skill is Skill.MARKSMANSHIP),
    )
    specialists = [
        Help(soldier.id, skill)
        for soldier in sorted(able, key=lambda soldier: soldier.id not in owners)
        for skill in free
        if soldier.usable_dice(skill) > 1
    ]
    by_need = sorted(able, key=lambda each: (each.id not in owners, each.ammo > 0, -each.morale))
    anyone = [Help(each.id, skill) for skill in free for each in by_need if each.usable_dice(skill)]
    for offers in (specialists + anyone, anyone) if specialists else (anyone,):
        helpers: list[Help] = []
        for offer in offers:
            if all(offer.soldier != h.soldier and offer.skill is not h.skill for h in helpers):
                helpers.append(offer)
        filled = evolve(pool, helpers=tuple(helpers))
        if not _gear_counts(terms, filled):
            continue
        spare = tally(state, terms, filled)
        surplus = spare.offered - spare.cap
        helpers.reverse()
        for each in sorted(helpers, key=lambda h: h.skill is not Skill.MARKSMANSHIP):
            dice = state.soldier(each.soldier).usable_dice(each.skill)
            if dice <= surplus:
                fewer = evolve(filled, helpers=tuple(h for h in filled.helpers if h != each))
                if _gear_counts(terms, fewer):
                    filled, surplus = fewer, surplus - dice
        yield filled


def _gear_counts(terms: Terms, pool: Pool) -> bool:
    return all(use.soldier in pool.members and applies(use.item, terms, pool) for use in pool.gear)


def lasting_only(pool: Pool) -> Pool:
    """The same pool, without what would be used up."""
    gear = tuple(use for use in pool.gear if ITEMS[use.item].uses is None)
    return evolve(pool, gear=gear, lowered=0)
