"""The form fields for each kind of definition."""

from functools import partial

from attrs import fields

from ctov_tui.fireteam.commander.form_fields import NONE, ask_in_range, ask_optional, in_old_order
from ctov_tui.fireteam.commander.hub_forms import ask_enemy_weapon, ask_tactic, ask_toughness
from ctov_tui.fireteam.homebrew.errors import LONGEST_NAME, LONGEST_TEXT, definition_problems
from ctov_tui.fireteam.homebrew.picking import fill_slots, pick_one, pick_optional
from ctov_tui.fireteam.model.catalog import (
    Background,
    Catalog,
    Condition,
    Definition,
    EnemyKind,
    Firearm,
    Item,
    Kind,
    Mos,
    Span,
)
from ctov_tui.fireteam.model.enums import Setting, Skill
from ctov_tui.fireteam.model.gear import CARRIED_SLOTS, VEHICLE_SLOTS
from ctov_tui.kernel.forms import Questions
from ctov_tui.kernel.records import evolve

_ANY = "any"


def ask_name_and_text(questions: Questions, old: Kind) -> Kind:
    return evolve(
        old,
        name=questions.text("name", "Name", old.name, limit=LONGEST_NAME, required=True),
        text=questions.text("text", "What it is", old.text, limit=LONGEST_TEXT),
    )


def ask_definition(questions: Questions, catalog: Catalog, old: Definition) -> Definition:
    new = ask_name_and_text(questions, old)
    if isinstance(new, Item):
        return _ask_item(questions, new)
    if isinstance(new, Firearm):
        return _ask_firearm(questions, catalog, new)
    if isinstance(new, Mos):
        return _ask_mos(questions, catalog, new)
    if isinstance(new, Background):
        return _ask_background(questions, new)
    if isinstance(new, EnemyKind):
        return evolve(
            new,
            toughness=ask_toughness(questions, new.toughness),
            tactic=ask_tactic(questions, new.tactic),
            weapon=ask_enemy_weapon(questions, new.weapon),
        )
    assert isinstance(new, Condition)
    return ask_condition_rules(questions, new)


def insist_on_sound(
    questions: Questions, catalog: Catalog, new: Definition, old: Definition | None = None
) -> None:
    if (namesake := catalog.version_of(new)) and namesake != old:
        questions.problem(f'Name: "{namesake.name}" is taken. Choose another.')
    for problem in definition_problems(new):
        questions.problem(f"{problem.place.replace('_', ' ').capitalize()}: {problem.message}")


def ask_plot_object(questions: Questions, catalog: Catalog) -> Item:
    item = ask_name_and_text(questions, Item(name="", plot=True))
    insist_on_sound(questions, catalog, item)
    return item


def _ask_skills(
    questions: Questions, id: str, label: str, old: tuple[Skill, ...], hint: str = ""
) -> tuple[Skill, ...]:
    return in_old_order(questions.many(id, label, Skill.labels(), old, hint=hint), old)


def _ask_item(questions: Questions, old: Item) -> Item:
    item, field = Item(name=old.name, text=old.text, aliases=old.aliases), fields(Item)
    hint = "Such as a ledger or a key. It has no rules, takes no slot, and is kept."
    if questions.yes_no("plot", "A plot object", old.plot, hint=hint):
        return evolve(item, plot=True)
    item = evolve(
        item,
        slots=ask_in_range(questions, "slots", "Slots", old.slots, field.slots),
        uses=questions.number("uses", "Uses", old.uses or 0, 0, 99, hint="0 is no limit.") or None,
    )
    item = _ask_help_in_checks(questions, item, old)
    return evolve(
        item,
        heals=ask_in_range(questions, "heals", "Heals Damage", old.heals, field.heals),
        food=questions.yes_no("food", "Is food", old.food, hint="It can be given to a village."),
        smoke=questions.yes_no("smoke", "Makes smoke", old.smoke, hint="Thrown, on a battle map."),
        bullets=ask_in_range(questions, "bullets", "Holds bullets", old.bullets, field.bullets),
    )


def _ask_help_in_checks(questions: Questions, item: Item, old: Item) -> Item:
    ways = {
        NONE: "does nothing",
        "die": "adds a die",
        "risk": "lowers the risk of some skills",
        _ANY: "lowers any risk",
    }
    now = {"die": old.adds_die, _ANY: old.lowers_any_risk, "risk": old.lowers_risk, NONE: True}
    way = questions.pick("helps", "In a check it", ways, next(each for each in now if now[each]))
    if way == NONE:
        return item
    if way == _ANY:
        item = evolve(item, lowers_any_risk=True)
    elif not (skills := _ask_skills(questions, "skills", "  For", old.adds_die or old.lowers_risk)):
        questions.problem("  For: tick at least one skill.")
    elif way == "risk":
        item = evolve(item, lowers_risk=skills)
    else:
        hint = "Otherwise it also counts when a Buddy lends that skill."
        lead_only = questions.yes_no("lead-only", "  Only if it leads", old.lead_only, hint=hint)
        item = evolve(item, adds_die=skills, lead_only=lead_only)
    return evolve(
        item,
        setting=ask_optional(questions, "setting", "  Where", Setting, old.setting, "anywhere"),
        in_combat=questions.yes_no("in-combat", "  Only in combat", old.in_combat),
    )


def _ask_firearm(questions: Questions, catalog: Catalog, old: Firearm) -> Firearm:
    loads = [item for item in catalog.items if item.bullets]
    hint = "Two dice in an exchange, as for the Gunner; wider covering fire; the turret."
    return evolve(
        old,
        ammunition=pick_one(questions, "ammunition", "Loads with", loads, old.ammunition),
        machine_gun=questions.yes_no("machine-gun", "A machine gun", old.machine_gun, hint=hint),
        damage=ask_in_range(
            questions, "damage", "A hit's Damage", old.damage, fields(Firearm).damage
        ),
    )


def _ask_mos(questions: Questions, catalog: Catalog, old: Mos) -> Mos:
    field, hint = fields(Mos), "More Morale, which they can give away, as a Team Leader has."
    mos = evolve(
        old,
        specialty=ask_optional(questions, "skill", "Two dice in", Skill, old.specialty, "nothing"),
        leader=questions.yes_no("leader", "A leader", old.leader, hint=hint),
        extra_morale=ask_in_range(
            questions, "morale", "Extra Morale", old.extra_morale, field.extra_morale
        ),
        extra_threshold=ask_in_range(
            questions, "threshold", "Extra Threshold", old.extra_threshold, field.extra_threshold
        ),
        weapon=pick_optional(
            questions, "weapon", "Weapon", catalog.weapons, old.weapon, "the usual"
        ),
        background=pick_optional(
            questions, "background", "Usual background", catalog.backgrounds, old.background, "any"
        ),
    )
    room = CARRIED_SLOTS + (mos.background.extra_slots if mos.background else 0)
    ask = partial(fill_slots, questions, catalog.items, {})
    return evolve(
        mos,
        loadout=ask("carry", "Carries", old.loadout, room),
        packed=ask("pack", "In vehicle", old.packed, VEHICLE_SLOTS),
    )


def _ask_background(questions: Questions, old: Background) -> Background:
    in_specialty = questions.yes_no("specialty", "+1 in the MOS's skill", old.bonus_in_specialty)
    hint = "With several ticked, the player picks one."
    return evolve(
        old,
        bonus_in_specialty=in_specialty,
        bonus=() if in_specialty else _ask_skills(questions, "skills", "+1 in", old.bonus, hint),
        extra_slots=ask_in_range(
            questions, "slots", "Extra slots", old.extra_slots, fields(Background).extra_slots
        ),
        rerolls_pairs=questions.yes_no("rerolls", "Rerolls a pair", old.rerolls_pairs),
    )


def ask_condition_rules(questions: Questions, old: Condition) -> Condition:
    field, hint = fields(Condition), "Added to the roll of a check that they lead. It may be 0."
    modifier = ask_in_range(questions, "modifier", "Modifier", old.modifier, field.modifier, hint)
    hint = "None ticked means every skill."
    skills = _ask_skills(questions, "skills", "  For", old.skills, hint) if modifier else ()
    lasts = questions.pick("lasts", "Counted in", {each: f"{each}s" for each in Span}, old.lasts)
    number = ask_in_range(questions, "count", "How many", old.count, field.count)
    return evolve(old, modifier=modifier, skills=skills, lasts=lasts, count=number)
