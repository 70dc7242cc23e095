"""Soldier Creation: a Soldier's sheet as text."""

from collections.abc import Sequence

from ctov_tui.fireteam.homebrew.describing import describe
from ctov_tui.fireteam.model.book import BOOK
from ctov_tui.fireteam.model.catalog import Item
from ctov_tui.fireteam.model.enums import Skill
from ctov_tui.fireteam.model.gear import inventory, slots
from ctov_tui.fireteam.model.soldier import Soldier
from ctov_tui.fireteam.soldiers.conditions import held_words
from ctov_tui.kernel.words import count

SHEET_WIDTH = 36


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
        f"{soldier.weapon.name}, {soldier.refill.bullets} bullets   Moves {soldier.movement} m",
        "",
        *(f"{skill.label:<16}{skill_rating(soldier, skill)}" for skill in notable),
        f"{'Other skills' if notable else 'Every skill':<16}1 die",
    ]
    if soldier.background.rerolls_pairs:
        lines.append("Rerolls a pair when leading")
    lines += ["", *_slot_rows("Carries", soldier.loadout, soldier.capacity)]
    if room := max(vehicle_slots, slots(soldier.packed)):
        lines += _slot_rows("In the vehicle", soldier.packed, room)
    return lines


def _slot_rows(where: str, items: Sequence[Item], room: int) -> list[str]:
    """A box for each slot, two to a row. A larger item has a box twice as wide."""
    size = SHEET_WIDTH // 2
    boxes = ""
    for item in sorted(items, key=lambda item: -item.size):
        inside = size * min(2, item.size) - 2
        boxes += f"[{item.name:<{inside}.{inside}}]" if item.size else ""
    boxes += f"[{'':<{size - 2}}]" * (room - slots(items))
    rows = [boxes[start : start + SHEET_WIDTH] for start in range(0, len(boxes), SHEET_WIDTH)]
    return [f"{where}: {slots(items)} of {count(room, 'slot')}", *rows]


def profile(soldier: Soldier) -> list[str]:
    """The sheet as it is now, with Damage, ammunition and injuries, for the team's page."""
    notable = _notable_skills(soldier)
    skills = ", ".join(f"{skill.label} {skill_rating(soldier, skill)}" for skill in notable)
    lines = [
        f"{soldier.mos.label}, age {soldier.age}. {describe(soldier.background)}",
        f"Damage {soldier.damage} of {soldier.threshold}. Morale {soldier.morale} of "
        f"{soldier.max_morale}. {soldier.weapon.name}, {count(soldier.ammo, 'bullet')}. "
        f"Moves {soldier.movement} m.",
        f"Skills: {skills}; the rest 1 die." if skills else "Skills: 1 die in each.",
        f"Gear ({slots(soldier.gear)} of {soldier.capacity} slots): {inventory(soldier.gear)}.",
    ]
    carried = dict.fromkeys(piece.item for piece in soldier.gear)
    lines += [describe(item) for item in carried if item not in BOOK.items]
    if soldier.conditions:
        lines.append(f"Conditions: {', '.join(map(held_words, soldier.conditions))}.")
    if soldier.injuries:
        lines.append(f"Injuries: {', '.join(injury.label for injury in soldier.injuries)}.")
    if soldier.points or soldier.boosts.abilities:
        abilities = "".join(f" Ability: {ability}." for ability in soldier.boosts.abilities)
        lines.append(f"Promotion Points: {soldier.points}.{abilities}")
    if soldier.story:
        lines.append(soldier.story)
    return lines
