"""Building a pool: who may add what to a Risk Assessment, and what it comes to."""

from collections.abc import Sequence

from attrs import Factory, evolve, field, frozen

from ctov_tui.fireteam.dice import CAP_OVER_COMMANDER
from ctov_tui.fireteam.gear import ITEMS
from ctov_tui.fireteam.odds import Odds, odds
from ctov_tui.fireteam.rulings import Assists
from ctov_tui.fireteam.scenes import refers_to
from ctov_tui.fireteam.soldier import Soldier
from ctov_tui.fireteam.state import Campaign, Help, Pool, Use
from ctov_tui.fireteam.terms import Item, Risk, Setting, Skill, Stake
from ctov_tui.kernel.limits import SIGNED

LOWERING_PRICE = 2
STAKES = {Stake.OUTCOME: "the outcome at stake", Stake.DAMAGE: "Damage at stake"}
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
    location: str = field(default="", metadata=refers_to("locations"))
    """The locals being dealt with, whose standing may move."""
    consequence: str = ""
    at_risk: str = ""
    """What the mission stands to lose by a defeat, as the Commander announces it."""
    if_paid: str = ""
    """The same, for a success that had to be bought."""
    mortal: bool = False
    """Defeat puts the lead's life in the Commander's hands, which is consequence enough."""
    on_foot: bool = False
    """Helping takes moving, which nobody Bleeding Out can do."""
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
    heals: bool

    @property
    def cap(self) -> int:
        return self.risk.dice + CAP_OVER_COMMANDER

    @property
    def dice(self) -> int:
        return min(self.offered, self.cap)

    def odds(self, state: Campaign) -> Odds:
        return odds(self.dice, self.risk.dice, self.pips, state.rulings.pairing)

    def gear_used(self, pool: Pool) -> list[Use]:
        """A die that the cap leaves out wears nothing down. An IFAK still heals a Soldier."""
        idle = {part.source for part in self.parts if not part.dice}
        return [u for u in pool.gear if u.item not in idle or (u.item is Item.IFAK and self.heals)]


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
    offered = sum(part.dice for part in sources)
    return Tally(
        risk, tuple(parts), offered, lead_pips(lead, pool.skill, terms), bool(terms.patient)
    )


def lead_pips(lead: Soldier, skill: Skill, terms: Terms) -> int:
    return lead.pips(skill) - lead.shaken + terms.modifier


def announcement(terms: Terms, pool: Pool) -> str:
    risk = Risk.of(_after_gear(terms, pool) - pool.lowered)
    lowered = f" (from {terms.risk.label})" if risk is not terms.risk else ""
    return f"{terms.title}: {risk.label} risk{lowered}, {STAKES[terms.stake]}"


def pool_odds(state: Campaign, terms: Terms, pool: Pool) -> Odds:
    return tally(state, terms, pool).odds(state)


def _after_gear(terms: Terms, pool: Pool) -> int:
    return max(1, terms.risk.dice - sum(use.item in LOWERS_RISK for use in pool.gear))


def most_lowering(state: Campaign, terms: Terms, pool: Pool) -> int:
    """Gear counts first, as in the book's table; Comradery then stops at Moderate."""
    levels = _after_gear(terms, pool) - Risk.MODERATE.dice
    return max(0, min(levels, state.comradery // LOWERING_PRICE))


def applies(item: Item, terms: Terms, skills: Sequence[Skill]) -> bool:
    """`skills` are those in the pool, the lead's first."""
    match item:
        case Item.SMOKE:
            return terms.combat and terms.risk is not Risk.LOW
        case Item.FLASHLIGHT:
            return terms.setting is Setting.ROOM_CLEARING and terms.risk is not Risk.LOW
        case Item.FIELD_GEAR:
            return skills[0] is Skill.FIELDCRAFT and terms.risk is not Risk.LOW
        case Item.BINOCULARS:
            return terms.setting is Setting.OUTDOORS and Skill.SECURITY in skills
        case Item.MULTI_TOOL:
            return Skill.MECHANICS in skills or Skill.ENGINEERING in skills
        case Item.IFAK:
            return skills[0] is Skill.FIRST_AID
        case _:
            return False


def usable_gear(state: Campaign, terms: Terms, pool: Pool) -> list[Use]:
    """Only the gear of those in the check counts (ruling 35)."""
    fitting = [item for item in (*LOWERS_RISK, *ADDS_A_DIE) if applies(item, terms, pool.skills)]
    members = [state.soldier(id) for id in pool.members]
    return [Use(each.id, item) for item in fitting for each in members if each.has(item)]


def buddies(state: Campaign, terms: Terms, lead: str) -> list[Soldier]:
    """Those who could assist."""
    limited = terms.combat and state.rulings.assists is Assists.ONCE_PER_ROUND
    return [
        soldier
        for soldier in state.present
        if soldier.id != lead
        and not (limited and soldier.id in state.assisted)
        and not (terms.on_foot and soldier.bleeding)
    ]


def possible_leads(state: Campaign, terms: Terms) -> list[Soldier]:
    return [
        soldier
        for soldier in state.present
        if terms.lead in ("", soldier.id) and (not terms.required or lead_skills(soldier, terms))
    ]


def lead_skills(soldier: Soldier, terms: Terms) -> list[Skill]:
    """What may be proposed, fitting skills first. The rest need the Commander's approval."""
    fitting = terms.leads or tuple(terms.fits)
    proposable = fitting if terms.required else dict.fromkeys((*fitting, *Skill))
    return [skill for skill in proposable if soldier.usable_dice(skill)]


def help_skills(soldier: Soldier, terms: Terms, pool: Pool) -> list[Skill]:
    taken = {pool.skill, *(each.skill for each in pool.helpers if each.soldier != soldier.id)}
    # Of those that are not listed, the one that spends ammunition comes last.
    unlisted = sorted(Skill, key=lambda skill: skill is Skill.MARKSMANSHIP)
    proposable = dict.fromkeys((*terms.fits, *unlisted))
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
    if pool.gear:
        usable = usable_gear(state, terms, pool)
        gear = {use.item: use for use in pool.gear if use in usable}
        pool = evolve(pool, gear=tuple(gear.values()))
    return within_means(state, terms, pool)


def within_means(state: Campaign, terms: Terms, pool: Pool) -> Pool:
    """The pool with no more lowering than can be bought."""
    most = most_lowering(state, terms, pool)
    return pool if pool.lowered <= most else evolve(pool, lowered=most)


def lasting_only(pool: Pool) -> Pool:
    """The same pool, without what would be used up."""
    gear = tuple(use for use in pool.gear if ITEMS[use.item].uses is None)
    return evolve(pool, gear=gear, lowered=0)
