"""Soldier Creation: the names, stories and kit from which ready-made Soldiers are built."""

from typing import NamedTuple

from ctov_tui.fireteam.model.enums import Background, Item, Mos


class SoldierTemplate(NamedTuple):
    background: Background
    loadout: tuple[Item, ...]
    packed: tuple[Item, ...]


TEMPLATES = {
    Mos.TEAM_LEADER: SoldierTemplate(
        Background.LEADERSHIP,
        (Item.MAGAZINE, Item.SMOKE, Item.BINOCULARS, Item.IFAK),
        (Item.MAGAZINE, Item.RATION),
    ),
    Mos.GUNNER: SoldierTemplate(
        Background.SERVICE, (Item.DRUM, Item.SMOKE, Item.FLASHLIGHT), (Item.DRUM,)
    ),
    Mos.MEDIC: SoldierTemplate(
        Background.INCOME,
        (Item.IFAK, Item.IFAK, Item.IFAK, Item.MAGAZINE, Item.RATION),
        (Item.IFAK, Item.MAGAZINE),
    ),
    Mos.COMMO: SoldierTemplate(
        Background.DIVERSITY,
        (Item.MAGAZINE, Item.MAGAZINE, Item.MULTI_TOOL, Item.SMOKE),
        (Item.FIELD_GEAR,),
    ),
    Mos.LINGUIST: SoldierTemplate(
        Background.RESPECT,
        (Item.MAGAZINE, Item.RATION, Item.RATION, Item.IFAK),
        (Item.RATION, Item.MAGAZINE),
    ),
    Mos.DRIVER: SoldierTemplate(
        Background.OCCUPATION,
        (Item.MAGAZINE, Item.MULTI_TOOL, Item.FIELD_GEAR),
        (Item.MAGAZINE, Item.SMOKE),
    ),
}
SURNAMES = (
    "Okafor", "Reyes", "Lind", "Cho", "Haddad", "Novak", "Baptiste", "Whitaker", "Tanaka",
    "Moreno", "Kowalski", "Singh", "Dunn", "Adeyemi", "Ferris", "Nguyen", "Brandt", "Castillo",
    "Yazzie", "Petrov", "Malone", "Osei", "Vance", "Ibarra", "Sato", "Keller", "Amari", "Doyle",
    "Quinn", "Rahman", "Tolliver", "Ueda", "Walsh", "Zamora", "Ellis", "Gupta", "Jansen", "Park",
    "Ortiz", "Hale",
)  # fmt: skip
STORIES = (
    "Grew up over a hardware store, and can fix most things but a bad mood.",
    "The eldest of six. Counts heads without noticing.",
    "Writes home every Sunday, and leaves out the interesting parts.",
    "Was a lifeguard for three summers and never once had to swim.",
    "Carries a paperback with the last chapter torn out, to make it last.",
    "Enlisted on a dare, and stayed for the people.",
    "Knows every verse of every marching song, and the tune of none.",
)
