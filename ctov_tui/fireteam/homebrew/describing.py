"""What a definition does, in words. The book's and homebrew are worded by the same code."""

from collections.abc import Callable, Iterable
from typing import Any

from ctov_tui.fireteam.model.book import BOOK
from ctov_tui.fireteam.model.catalog import (
    Background,
    Condition,
    Definition,
    EnemyKind,
    Firearm,
    Item,
    Mos,
    Weapon,
)
from ctov_tui.fireteam.model.enums import Setting, Skill
from ctov_tui.fireteam.model.soldier import MORALE, morale_of
from ctov_tui.kernel.words import count, dice_count, listing, sentence

NOUNS: dict[type[Definition], str] = {
    Item: "item",
    Firearm: "weapon",
    Mos: "MOS",
    Background: "background",
    EnemyKind: "enemy kind",
    Condition: "condition",
}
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
_SETTINGS = {
    None: "",
    Setting.OUTDOORS: ", outdoors",
    Setting.INDOORS: ", indoors",
    Setting.ROOM_CLEARING: ", in room clearing",
}


def _any_of(skills: Iterable[Skill]) -> str:
    return listing((skill.label for skill in skills), "or")


def _sentences(*parts: str) -> str:
    return " ".join(map(sentence, filter(None, parts)))


def item_effect(item: Item) -> str:
    effects = []
    if item.bullets:
        weapons = listing(each.name for each in BOOK.weapons if each.ammunition == item)
        effects.append(count(item.bullets, "bullet") + (f" for an {weapons}" if weapons else ""))
    if item.food:
        eaten = f"heals {item.heals} Damage, or " if item.heals else ""
        effects.append(f"{eaten}betters a village's standing")
    elif item.heals:
        effects.append(f"heals {item.heals} Damage")
    where = (" in combat" if item.in_combat else "") + _SETTINGS[item.setting]
    if item.adds_die:
        effects.append(f"adds a die to {_any_of(item.adds_die)}{where}")
    if item.lowers:
        which = "a risk" if item.lowers_any_risk else f"the risk of {_any_of(item.lowers_risk)}"
        effects.append(f"lowers {which} by one level{where}")
    elif item.smoke:
        effects.append("makes smoke on a map")
    return "; ".join(effects)


def _item(item: Item) -> str:
    if item.plot:
        return _sentences(f"{item.name}: a plot object", item.text)
    uses = {None: "unlimited", 1: "one use"}.get(item.uses, f"{item.uses} uses")
    effect = item_effect(item) or "no rules"
    return _sentences(f"{item.name} ({count(item.slots, 'slot')}; {uses}): {effect}", item.text)


def _firearm(weapon: Firearm) -> str:
    kind = "A machine gun" if weapon.machine_gun else "A weapon"
    loads = f"{count(weapon.ammunition.bullets, 'bullet')} from each {weapon.ammunition.name}"
    return _sentences(f"{kind} that hits for {weapon.damage} Damage, with {loads}", weapon.text)


def _mos(mos: Mos) -> str:
    parts = [mos.text]
    if mos.specialty:
        parts.append(f"Rolls 2 dice in {mos.specialty.label}, where others roll 1")
    if (morale := morale_of(mos)) != MORALE or mos.leader:
        gives = ", and can give it to Buddies" if mos.leader else ""
        parts.append(f"Has {morale} Morale, where others have {MORALE}{gives}")
    if mos.leader:
        parts.append("Recovers some on a Critical Victory")
    if mos.extra_threshold:
        parts.append(f"{mos.extra_threshold:+} to the Damage Threshold")
    if weapon := mos.weapon:
        kind = " machine gun" if weapon.machine_gun else ""
        parts.append(f"Carries the {weapon.name}{kind} with {weapon.ammunition.bullets} bullets")
    elif mos.specialty and not mos.text:
        parts.append(SKILL_USES[mos.specialty])
    return _sentences(*parts) or "No rules of its own."


def _background(background: Background) -> str:
    gains = []
    if background.bonus_in_specialty:
        gains.append("+1 in their MOS's skill (a leader picks one)")
    elif background.bonus:
        gains.append(f"+1 {_any_of(background.bonus)}")
    if background.rerolls_pairs:
        gains.append("may reroll two matching dice when leading")
    if background.extra_slots:
        gains.append(count(background.extra_slots, "more equipment slot"))
    said = ": ".join(filter(None, (background.text.rstrip("."), "; ".join(gains))))
    return _sentences(said) or "No rules of its own."


def enemy_weapon(weapon: Weapon) -> str:
    reach = f", up to {weapon.reach} m" if weapon.reach else ""
    return f"They roll {dice_count(weapon.dice)} for {weapon.damage} Damage{reach}."


def _enemy_kind(kind: EnemyKind) -> str:
    weapon = enemy_weapon(kind.weapon) if kind.weapon else ""
    return _sentences(f"Toughness {kind.toughness}; they {kind.tactic}", weapon, kind.text)


def condition_effect(condition: Condition) -> str:
    if not condition.modifier:
        return ""
    skills = listing(skill.label for skill in condition.skills) or "every skill"
    return f"{condition.modifier:+} to {skills}"


def _condition(condition: Condition) -> str:
    effect = condition_effect(condition) or "No modifier"
    return _sentences(f"{effect}, for {count(condition.count, condition.lasts)}", condition.text)


_DESCRIBERS: dict[type[Definition], Callable[[Any], str]] = {
    Item: _item,
    Firearm: _firearm,
    Mos: _mos,
    Background: _background,
    EnemyKind: _enemy_kind,
    Condition: _condition,
}


def describe(definition: Definition) -> str:
    return _DESCRIBERS[type(definition)](definition)


def named_description(definition: Definition) -> str:
    """An item's description has its name in it already."""
    said = describe(definition)
    return said if isinstance(definition, Item) else f"{definition.name}. {said}"


def descriptions(definitions: Iterable[Definition]) -> dict[str, str]:
    """The hints of a form's field."""
    return {each.id: describe(each) for each in definitions}
