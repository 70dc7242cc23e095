"""What can be wrong with a definition. Unknown keys and ranges are caught while reading."""

from collections.abc import Iterator

from ctov_tui.fireteam.homebrew.describing import NOUNS
from ctov_tui.fireteam.homebrew.in_use import homebrew_in
from ctov_tui.fireteam.model.book import BOOK
from ctov_tui.fireteam.model.catalog import (
    Background,
    Catalog,
    Condition,
    Definition,
    Firearm,
    Item,
    Mos,
)
from ctov_tui.fireteam.model.gear import CARRIED_SLOTS, VEHICLE_SLOTS, slots
from ctov_tui.kernel.problems import Problem, Problems

LONGEST_NAME = 30
LONGEST_TEXT = 400


def definition_problems(definition: Definition) -> Iterator[Problem]:
    if not definition.id or len(definition.name) > LONGEST_NAME:
        yield Problem("name", f"must be 1 to {LONGEST_NAME} characters, with a letter or digit.")
    if len(definition.text) > LONGEST_TEXT:
        yield Problem("text", f"is longer than {LONGEST_TEXT} characters. Shorten it.")
    for name in (definition.name, *definition.aliases):
        if (taken := BOOK.find(type(definition), name)) and taken != definition:
            fault = f'"{name}" already means the built-in {taken.name}. Choose another.'
            yield Problem("name" if name == definition.name else "aliases", fault)
    if isinstance(definition, Item):
        yield from _item_problems(definition)
    elif isinstance(definition, Firearm) and not definition.ammunition.bullets:
        yield Problem("ammunition", f'{definition.ammunition.name} holds no "bullets".')
    elif isinstance(definition, Background) and definition.bonus and definition.bonus_in_specialty:
        yield Problem("bonus", 'does not go with "bonus_in_specialty". Remove one.')
    elif isinstance(definition, Mos):
        yield from _kit_problems(definition)
    elif isinstance(definition, Condition) and definition.skills and not definition.modifier:
        yield Problem("skills", 'has no effect without a "modifier". Add one, or remove this.')


def _item_problems(item: Item) -> Iterator[Problem]:
    if item.plot and (item.helps_checks or item.is_used_by_itself or item.uses or item.slots > 1):
        yield Problem("plot", "is for an object with no rules, uses or slots. Remove it, or those.")
    if item.adds_die and item.lowers:
        yield Problem("adds_die", "does not go with lowering a risk. An item does one of them.")
    if item.is_used_by_itself and item.uses is None:
        yield Problem("uses", "is missing. Ammunition, food, smoke and what heals all run out.")
    if item.lead_only and not item.adds_die:
        yield Problem("lead_only", 'has no effect without "adds_die". Add that, or remove this.')
    if (item.setting or item.in_combat) and not item.helps_checks:
        key = "setting" if item.setting else "in_combat"
        yield Problem(key, "has no effect on an item that helps no check. Remove it.")


def _kit_problems(mos: Mos) -> Iterator[Problem]:
    carried = CARRIED_SLOTS + (mos.background.extra_slots if mos.background else 0)
    for key, items, room in (
        ("loadout", mos.loadout, carried),
        ("packed", mos.packed, VEHICLE_SLOTS),
    ):
        if slots(items) > room:
            yield Problem(key, f"takes {slots(items)} slots of {room}. Take something out.")
        if not all(item.size for item in items):
            yield Problem(key, "may list only items that take a slot.")


def problems_within(value: object) -> Iterator[Problem]:
    """Of every definition in a mission, a Soldier or a catalog, however deep."""
    known = Catalog()
    for place, definition in homebrew_in(value):
        if (first := known.version_of(definition)) is None:
            known = known.plus([definition])
            yield from Problems(definition_problems(definition)).inside(place)
        elif first != definition:
            fault = f'another {NOUNS[type(first)]} is called "{first.name}". Rename one.'
            yield Problem(f"{place}.name", fault)
