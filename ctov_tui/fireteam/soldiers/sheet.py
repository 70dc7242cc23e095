"""Soldier Creation: a Soldier's sheet as text, and what each MOS and background gives."""

from ctov_tui.fireteam.model.enums import Background, Mos, Skill
from ctov_tui.fireteam.model.gear import ROUNDS, inventory, slots
from ctov_tui.fireteam.model.soldier import SPECIALTY, Soldier
from ctov_tui.kernel.words import count

MOS_EFFECTS = {
    **{mos: f"{mos.label}: 2d6 in {skill.label}." for mos, skill in SPECIALTY.items()},
    Mos.TEAM_LEADER: "Team Leader: 12 Morale to share out; recovers on a Critical Victory.",
    Mos.GUNNER: "Gunner: 2d6 in Marksmanship, and the M240B with 50 rounds.",
}
BACKGROUND_EFFECTS = {
    Background.SERVICE: "Joined out of duty, or as the family always has: +1 Heroics.",
    Background.OCCUPATION: "Joined to learn a trade: +1 in the 2d6 skill (a leader picks one).",
    Background.LEADERSHIP: "Joined to learn to lead: +1 Discipline.",
    Background.DIVERSITY: "Joined to see the world: rerolls one pair in each check that they lead.",
    Background.INCOME: "Joined for the pay: a fifth equipment slot.",
    Background.EDUCATION: "Joined to pay for college: +1 Communications, Engineering or Mechanics.",
    Background.RESPECT: "Joined for a career to be proud of: +1 Diplomacy.",
}


def skill_rating(soldier: Soldier, skill: Skill) -> str:
    """Dice and pips, as in "2d6+1"."""
    dice, pips = soldier.dice(skill), soldier.pips(skill)
    return f"{dice}d6{pips:+}" if pips else f"{dice}d6"


def sheet(soldier: Soldier) -> list[str]:
    """The sheet at the start of a mission, narrow enough to fit beside a form at 80 columns."""
    skills = [f"{skill.label:<15}{skill_rating(soldier, skill)}" for skill in Skill]
    lines = [
        f"{soldier.title}, {soldier.age}, {soldier.mos.label}",
        f"Threshold {soldier.threshold}  Morale {soldier.max_morale}  Move {soldier.movement} m",
        f"{soldier.weapon}, {ROUNDS[soldier.refill]} rounds; armor; radio",
        *skills,
        f"Carries {slots(soldier.loadout)} of {soldier.capacity} slots",
    ]
    if soldier.background is Background.DIVERSITY:
        lines.append("Rerolls a pair when leading")
    return lines


def profile(soldier: Soldier) -> list[str]:
    """The sheet as it is now, with Damage, ammunition and injuries, for the team's page."""
    notable = [skill for skill in Skill if soldier.dice(skill) > 1 or soldier.pips(skill)]
    skills = ", ".join(f"{skill.label} {skill_rating(soldier, skill)}" for skill in notable)
    lines = [
        f"{soldier.mos.label}, age {soldier.age}. {BACKGROUND_EFFECTS[soldier.background]}",
        f"Damage {soldier.damage} of {soldier.threshold}. Morale {soldier.morale} of "
        f"{soldier.max_morale}. {soldier.weapon}, {count(soldier.ammo, 'round')}. "
        f"Moves {soldier.movement} m.",
        f"Skills: {skills}; the rest 1d6." if skills else "Skills: all 1d6.",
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
