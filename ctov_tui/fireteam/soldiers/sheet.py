"""Soldier Creation: a Soldier's sheet as text, and what each MOS and background gives."""

from collections.abc import Sequence

from ctov_tui.fireteam.model.enums import Background, Item, Mos, Skill
from ctov_tui.fireteam.model.gear import ITEMS, ROUNDS, inventory, slots
from ctov_tui.fireteam.model.soldier import SPECIALTY, Soldier
from ctov_tui.kernel.words import count

SHEET_WIDTH = 36
SKILL_USES = {
    Skill.MARKSMANSHIP: "Shooting, and keeping the enemy's heads down.",
    Skill.COMMUNICATIONS: "Working the radio, which is what brings the Med Evac helicopter.",
    Skill.DIPLOMACY: "Talking to locals, and winning a village's trust.",
    Skill.SECURITY: "Keeping watch, and spotting an ambush in time.",
    Skill.FIRST_AID: "Keeping a wounded Buddy alive until the helicopter comes.",
    Skill.HEROICS: "Diving for cover, crossing open ground and carrying the wounded.",
    Skill.ENGINEERING: "Building things, clearing obstacles and handling explosives.",
    Skill.MECHANICS: "Driving the vehicle, and keeping it running.",
    Skill.SIGNALING: "Hand signals and flares, and guiding the helicopter down.",
    Skill.DISCIPLINE: "Keeping your nerve, and holding on when badly wounded.",
    Skill.FIELDCRAFT: "Finding the way, and living in rough country.",
}
MOS_EFFECTS = {
    **{
        mos: f"Rolls 2 dice in {skill.label}, where others roll 1. {SKILL_USES[skill]}"
        for mos, skill in SPECIALTY.items()
    },
    Mos.TEAM_LEADER: (
        "Has 12 Morale, where others have 8, and can give it to Buddies. "
        "Recovers some on a Critical Victory."
    ),
    Mos.GUNNER: (
        "Rolls 2 dice in Marksmanship, where others roll 1, "
        "and carries the M240B machine gun with 50 bullets."
    ),
}
BACKGROUND_EFFECTS = {
    Background.SERVICE: "Joined out of duty, or as the family always has: +1 Heroics.",
    Background.OCCUPATION: "Joined to learn a trade: +1 in their MOS's skill (a leader picks one).",
    Background.LEADERSHIP: "Joined to learn to lead: +1 Discipline.",
    Background.DIVERSITY: "Joined to see the world: may reroll two matching dice when leading.",
    Background.INCOME: "Joined for the pay: a fifth equipment slot.",
    Background.EDUCATION: "Joined to pay for college: +1 Communications, Engineering or Mechanics.",
    Background.RESPECT: "Joined for a career to be proud of: +1 Diplomacy.",
}


def skill_rating(soldier: Soldier, skill: Skill) -> str:
    """As in "2 dice +1"."""
    dice, pips = count(soldier.dice(skill), "die", "dice"), soldier.pips(skill)
    return f"{dice} {pips:+}" if pips else dice


def _notable_skills(soldier: Soldier) -> list[Skill]:
    return [skill for skill in Skill if soldier.dice(skill) > 1 or soldier.pips(skill)]


def sheet(soldier: Soldier, vehicle_slots: int = 0) -> list[str]:
    """The sheet at the start of a mission, narrow enough to fit beside a form at 80 columns."""
    notable = _notable_skills(soldier)
    lines = [
        f"{soldier.title}, {soldier.age}, {soldier.mos.label}",
        f"Morale {soldier.max_morale}   Damage Threshold {soldier.threshold}",
        f"{soldier.weapon}, {ROUNDS[soldier.refill]} bullets   Moves {soldier.movement} m",
        "",
        *(f"{skill.label:<16}{skill_rating(soldier, skill)}" for skill in notable),
        f"{'Other skills' if notable else 'Every skill':<16}1 die",
    ]
    if soldier.background is Background.DIVERSITY:
        lines.append("Rerolls a pair when leading")
    lines += ["", *_slot_rows("Carries", soldier.loadout, soldier.capacity)]
    if room := max(vehicle_slots, slots(soldier.packed)):
        lines += _slot_rows("In the vehicle", soldier.packed, room)
    return lines


def _slot_rows(where: str, items: Sequence[Item], room: int) -> list[str]:
    """A box for each slot, two to a row. An item that takes two slots has a box twice as wide."""
    size = SHEET_WIDTH // 2
    largest_first = sorted(items, key=lambda item: -ITEMS[item].slots)
    boxes = "".join(f"[{each.label:<{size * ITEMS[each].slots - 2}}]" for each in largest_first)
    boxes += f"[{'':<{size - 2}}]" * (room - slots(items))
    rows = [boxes[start : start + SHEET_WIDTH] for start in range(0, len(boxes), SHEET_WIDTH)]
    return [f"{where}: {slots(items)} of {count(room, 'slot')}", *rows]


def profile(soldier: Soldier) -> list[str]:
    """The sheet as it is now, with Damage, ammunition and injuries, for the team's page."""
    notable = _notable_skills(soldier)
    skills = ", ".join(f"{skill.label} {skill_rating(soldier, skill)}" for skill in notable)
    lines = [
        f"{soldier.mos.label}, age {soldier.age}. {BACKGROUND_EFFECTS[soldier.background]}",
        f"Damage {soldier.damage} of {soldier.threshold}. Morale {soldier.morale} of "
        f"{soldier.max_morale}. {soldier.weapon}, {count(soldier.ammo, 'bullet')}. "
        f"Moves {soldier.movement} m.",
        f"Skills: {skills}; the rest 1 die." if skills else "Skills: 1 die in each.",
        f"Gear ({slots(soldier.gear)} of {soldier.capacity} slots): {inventory(soldier.gear)}.",
    ]
    if soldier.injuries:
        lines.append(f"Injuries: {', '.join(injury.label for injury in soldier.injuries)}.")
    if soldier.points or soldier.boosts.abilities:
        abilities = "".join(f" Ability: {ability}." for ability in soldier.boosts.abilities)
        lines.append(f"Promotion Points: {soldier.points}.{abilities}")
    if soldier.story:
        lines.append(soldier.story)
    return lines
