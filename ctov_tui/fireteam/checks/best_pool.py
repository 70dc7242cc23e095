"""The pool to suggest: the one that costs least Morale on average, and uses nothing up."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product

from ctov_tui.fireteam.checks import pool as pools
from ctov_tui.fireteam.checks.dice import CAP_OVER_COMMANDER
from ctov_tui.fireteam.checks.odds import odds
from ctov_tui.fireteam.model.campaign import Campaign
from ctov_tui.fireteam.model.enums import Item, Skill, Stake
from ctov_tui.fireteam.model.pool import CheckSetup, Help, Pool, Use
from ctov_tui.fireteam.model.soldier import SPECIALTY, Soldier

_LASTING = (Item.BINOCULARS, Item.FLASHLIGHT, Item.FIELD_GEAR)

Crew = dict[Skill, tuple[str, int]]
"""For each helping skill, who lends it and with how many dice."""


def best_pool(
    state: Campaign, setup: CheckSetup, seats: Iterable[str] | None = None
) -> Pool | None:
    """Only Soldiers of the lead's own seat and of `seats` are drawn in; None draws in everyone.

    Between equal prices it saves ammunition, then Buddies' time, then the lead's Morale.
    """
    best, best_rank = None, (float("inf"), 0, 0, 0)
    for lead, skill in _openings(state, setup):
        allowed = None if seats is None else {lead.seat, *seats}
        buddies = pools.buddies(state, setup, lead.id)
        able = [each for each in buddies if allowed is None or each.seat in allowed]
        able.sort(key=lambda each: (each.ammo > 0, -each.morale))
        own = lead.usable_dice(skill)
        pips = pools.lead_pips(lead, skill, setup)
        for gear in _gear_choices(setup, skill, (lead, *able)):
            spotting = Item.BINOCULARS in gear
            risk = max(1, setup.risk.dice - len(gear) + spotting)
            cap = risk + CAP_OVER_COMMANDER
            if odds(cap, risk, pips, state.rulings.pairing).mean_price > best_rank[0]:
                continue
            room = cap - own - (setup.stake is Stake.DAMAGE) - spotting
            spotter = spotting and skill is not Skill.SECURITY
            free = [each for each in setup.fits if each is not skill]
            crew = _crew(able, free, set(gear.values()) - {lead.id}, spotter, room)
            if crew is None:
                continue
            dice = cap - max(0, room - sum(lent for _, lent in crew.values()))
            rounds = (
                own if skill is Skill.MARKSMANSHIP else crew.get(Skill.MARKSMANSHIP, ("", 0))[1]
            )
            price = odds(dice, risk, pips, state.rulings.pairing).mean_price
            if (rank := (price, rounds, len(crew), -lead.morale)) < best_rank:
                helpers = tuple(Help(id, each) for each, (id, _) in crew.items())
                uses = tuple(Use(id, item) for item, id in gear.items())
                best, best_rank = Pool(lead.id, skill, helpers, uses), rank
    return best


def _openings(state: Campaign, setup: CheckSetup) -> list[tuple[Soldier, Skill]]:
    """Each lead with each fitting skill or, if nobody has one, with a skill to propose."""
    leads = pools.possible_leads(state, setup)
    fitting = setup.leads or setup.fits
    openings = [(lead, skill) for lead in leads for skill in fitting if lead.usable_dice(skill)]
    return openings or [(lead, Skill.HEROICS) for lead in leads]


def _gear_choices(
    setup: CheckSetup, skill: Skill, soldiers: Sequence[Soldier]
) -> Iterator[dict[Item, str]]:
    """Each choice of the gear that never wears out, and of whose it is."""
    skills = (skill, *setup.fits)
    items = [item for item in _LASTING if pools.applies(item, setup, skills)]
    owners = [["", *(each.id for each in soldiers if each.has(item))] for item in items]
    for chosen in product(*owners):
        yield {item: id for item, id in zip(items, chosen, strict=True) if id}


def _crew(
    able: Sequence[Soldier], free: list[Skill], owners: set[str], spotter: bool, room: int
) -> Crew | None:
    """As few Buddies as fill `room`, among them the gear's `owners` and any `spotter` needed."""
    specialists = [(s, k) for s in able if (k := SPECIALTY.get(s.mos)) in free and k is not None]
    specialties = [skill for _, skill in specialists]
    # Marksmanship spends ammunition, so it is handed out last.
    free.sort(key=lambda k: (not (spotter and k is Skill.SECURITY), k is Skill.MARKSMANSHIP))
    wishes = specialists + [(soldier, skill) for skill in free for soldier in able]
    if owners:
        plain = sorted(free, key=lambda skill: skill in specialties)
        wishes[:0] = [(s, k) for s, k in specialists if s.id in owners] + [
            (soldier, skill) for soldier in able if soldier.id in owners for skill in plain
        ]
    crew: Crew = {}
    placed = set()
    for soldier, skill in wishes:
        if skill not in crew and soldier.id not in placed and (dice := soldier.usable_dice(skill)):
            crew[skill] = (soldier.id, dice)
            placed.add(soldier.id)
    if not owners <= placed or (spotter and Skill.SECURITY not in crew):
        return None
    surplus = sum(dice for _, dice in crew.values()) - room
    latest_first = reversed(crew)
    for skill in sorted(latest_first, key=lambda skill: skill is not Skill.MARKSMANSHIP):
        id, dice = crew[skill]
        if dice <= surplus and id not in owners and not (spotter and skill is Skill.SECURITY):
            del crew[skill]
            surplus -= dice
    return crew
