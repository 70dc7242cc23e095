"""Building a pool: who may add what to a Risk Assessment, and what it comes to."""

from collections.abc import Sequence

from attrs import define

from ctov_tui.fireteam.battlefield import battlefield
from ctov_tui.fireteam.checks.dice import CAP_OVER_COMMANDER
from ctov_tui.fireteam.checks.odds import Odds, odds
from ctov_tui.fireteam.model.campaign import Campaign
from ctov_tui.fireteam.model.catalog import Item
from ctov_tui.fireteam.model.enums import Risk, Skill, Stake
from ctov_tui.fireteam.model.pool import CheckSetup, Help, Pool, Use
from ctov_tui.fireteam.model.soldier import Soldier
from ctov_tui.fireteam.rulings import Assists
from ctov_tui.kernel.records import evolve

LOWERING_PRICE = 2
STAKES = {Stake.OUTCOME: "the outcome at stake", Stake.DAMAGE: "Damage at stake"}
_SKILLS = tuple(Skill)
_MARKSMANSHIP_LAST = sorted(Skill, key=lambda skill: skill is Skill.MARKSMANSHIP)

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


@define
class DiceSource:
    """One source of dice: a Soldier's skill, an item, or (neither) body armor."""

    soldier: str
    source: Skill | Item | None
    dice: int
    """How many of its dice fit under the cap."""


@define
class PoolTotal:
    risk: Risk
    parts: tuple[DiceSource, ...]
    offered: int
    pips: int
    heals: bool
    cap: int

    @property
    def dice(self) -> int:
        return min(self.offered, self.cap)

    @property
    def short_of_bullets(self) -> bool:
        return self.cap < self.risk.dice + CAP_OVER_COMMANDER

    def odds(self, state: Campaign) -> Odds:
        return odds(self.dice, self.risk.dice, self.pips, state.rulings.pairing)

    def bullets(self) -> list[tuple[str, int]]:
        """Who fires how many: a lead one for every die rolled, a Buddy one for each they lend."""
        firing, lead = Skill.MARKSMANSHIP, self.parts[0]
        if lead.source is firing:
            return [(lead.soldier, self.dice)]
        return [(p.soldier, p.dice) for p in self.parts if p.source is firing and p.dice]

    def gear_used(self, pool: Pool) -> list[Use]:
        """A die that the cap leaves out wears nothing down. An IFAK still heals a Soldier."""
        if not pool.gear:
            return []
        idle = {part.source for part in self.parts if not part.dice}
        return [u for u in pool.gear if u.item not in idle or (u.item.is_medical and self.heals)]


def add_up(state: Campaign, setup: CheckSetup, pool: Pool) -> PoolTotal:
    lead = state.soldier(pool.lead)
    risk = Risk.of(_after_gear(setup, pool) - pool.lowered)
    sources: list[tuple[str, Skill | Item | None, int]]
    sources = [(lead.id, pool.skill, lead.usable_dice(pool.skill))]
    if setup.stake is Stake.DAMAGE:
        sources.append((lead.id, None, 1))
    for each in pool.helpers:
        sources.append(
            (each.soldier, each.skill, state.soldier(each.soldier).usable_dice(each.skill))
        )
    for use in pool.gear:
        if use.item.adds_die:
            sources.append((use.soldier, use.item, 1))
    parts, offered, cap = [], 0, most_dice(risk.dice, pool.skill, lead.ammo)
    for id, source, dice in sources:
        parts.append(DiceSource(id, source, max(0, min(dice, cap - offered))))
        offered += dice
    pips = lead_pips(lead, pool.skill, setup)
    return PoolTotal(risk, tuple(parts), offered, pips, bool(setup.patient), cap)


def most_dice(commander_dice: int, skill: Skill, ammo: int) -> int:
    """A lead who uses Marksmanship needs a bullet for every die in the pool (ruling 24)."""
    cap = commander_dice + CAP_OVER_COMMANDER
    return ammo if ammo < cap and skill is Skill.MARKSMANSHIP else cap


def lead_pips(lead: Soldier, skill: Skill, setup: CheckSetup) -> int:
    return lead.pips(skill) - lead.shaken + setup.modifier


def announcement(setup: CheckSetup, pool: Pool) -> str:
    risk = Risk.of(_after_gear(setup, pool) - pool.lowered)
    lowered = f" (lowered from {setup.risk.label})" if risk is not setup.risk else ""
    return f"{setup.title}: {risk.label} risk{lowered}, {STAKES[setup.stake]}"


def pool_odds(state: Campaign, setup: CheckSetup, pool: Pool) -> Odds:
    return add_up(state, setup, pool).odds(state)


def _after_gear(setup: CheckSetup, pool: Pool) -> int:
    """The Commander's dice, once gear has lowered the risk."""
    return max(1, setup.risk.dice - len([use for use in pool.gear if use.item.lowers]))


def most_lowering(state: Campaign, setup: CheckSetup, pool: Pool) -> int:
    """Gear counts first, as in the book's table; Comradery then stops at Moderate."""
    levels = _after_gear(setup, pool) - Risk.MODERATE.dice
    return max(0, min(levels, state.comradery // LOWERING_PRICE))


def applies(item: Item, setup: CheckSetup, skills: Sequence[Skill]) -> bool:
    """Whether it can go into a check. `skills` are those in the pool, the lead's first."""
    if (item.in_combat and not setup.combat) or item.setting not in (None, setup.setting):
        return False
    if item.adds_die:
        return any(skill in item.adds_die for skill in skills[: 1 if item.lead_only else None])
    if setup.risk is Risk.LOW or (item.smoke and setup.screened):
        return False
    return item.lowers_any_risk or skills[0] in item.lowers_risk


def is_lasting(item: Item) -> bool:
    """It helps a check and never wears out, so it costs nothing to suggest it."""
    return item.uses is None and item.helps_checks


def usable_gear(state: Campaign, setup: CheckSetup, pool: Pool) -> list[Use]:
    """Only the gear of those in the check counts (ruling 35). What lowers the risk comes first."""
    skills, members = pool.skills, [state.soldier(id) for id in pool.members]
    carried = {piece.item.name: piece.item for each in members for piece in each.gear}
    fitting = [item for item in carried.values() if applies(item, setup, skills)]
    fitting.sort(key=lambda item: (not item.lowers, item.name))
    uses = [Use(each.id, item) for item in fitting for each in members if each.has(item)]
    if setup.patient:
        # An IFAK is used from beside the patient (ruling 28).
        far = {s.id for s in members if battlefield(state).meters_between(s.id, setup.patient)}
        return [use for use in uses if not use.item.is_medical or use.soldier not in far]
    return uses


def helps_once(state: Campaign, setup: CheckSetup) -> bool:
    """Whether helping with this check is a Buddy's only help of the round."""
    return setup.combat and state.rulings.assists is Assists.ONCE_PER_ROUND


def buddies(state: Campaign, setup: CheckSetup, lead: str) -> list[Soldier]:
    """Those who could assist."""
    if setup.alone:
        return []
    limited = helps_once(state, setup)
    return [
        soldier
        for soldier in state.present
        if soldier.id != lead
        and not (limited and soldier.id in state.assisted)
        and not (setup.on_foot and not soldier.movement)
    ]


def possible_leads(state: Campaign, setup: CheckSetup) -> list[Soldier]:
    return [
        soldier
        for soldier in state.present
        if setup.lead in ("", soldier.id) and (not setup.required or lead_skills(soldier, setup))
    ]


def lead_skills(soldier: Soldier, setup: CheckSetup) -> list[Skill]:
    """What may be proposed, fitting skills first. The rest need the Commander's approval."""
    fitting = setup.leads or tuple(setup.fits)
    proposable = fitting if setup.required else dict.fromkeys((*fitting, *_SKILLS))
    return [skill for skill in proposable if soldier.usable_dice(skill)]


def help_skills(soldier: Soldier, setup: CheckSetup, pool: Pool) -> list[Skill]:
    taken = {pool.skill, *(each.skill for each in pool.helpers if each.soldier != soldier.id)}
    # Of those that are not listed, the one that spends ammunition comes last.
    proposable = dict.fromkeys((*setup.fits, *_MARKSMANSHIP_LAST))
    return [skill for skill in proposable if skill not in taken and soldier.usable_dice(skill)]


def unapproved(setup: CheckSetup, pool: Pool) -> list[Help]:
    lead = [] if pool.skill in (setup.leads or setup.fits) else [Help(pool.lead, pool.skill)]
    return lead + [each for each in pool.helpers if each.skill not in setup.fits]


def made_legal(state: Campaign, setup: CheckSetup, pool: Pool) -> Pool | None:
    """The pool without whatever has stopped being legal; None if that includes its lead."""
    lead = next((each for each in possible_leads(state, setup) if each.id == pool.lead), None)
    unfitting = setup.required and pool.skill not in (setup.leads or setup.fits)
    if lead is None or unfitting or not lead.usable_dice(pool.skill):
        return None
    able = {soldier.id: soldier for soldier in buddies(state, setup, lead.id)}
    helpers: dict[Skill, Help] = {}
    for each in pool.helpers:
        buddy = able.pop(each.soldier, None)
        if buddy and each.skill is not pool.skill and buddy.usable_dice(each.skill):
            helpers.setdefault(each.skill, each)
    pool = evolve(pool, helpers=tuple(helpers.values()))
    if pool.gear:
        usable = usable_gear(state, setup, pool)
        gear = {use.item: use for use in pool.gear if use in usable}
        pool = evolve(pool, gear=tuple(gear.values()))
    return affordable(state, setup, pool)


def affordable(state: Campaign, setup: CheckSetup, pool: Pool) -> Pool:
    """The pool with no more lowering than can be bought."""
    if not pool.lowered:
        return pool
    most = most_lowering(state, setup, pool)
    return pool if pool.lowered <= most else evolve(pool, lowered=most)


def lasting_only(pool: Pool) -> Pool:
    """The same pool, without what would be used up."""
    gear = tuple(use for use in pool.gear if use.item.uses is None)
    return evolve(pool, gear=gear, lowered=0)
