"""The rulebook's equipment, MOSs and backgrounds, in the same form as homebrew.

Saves refer to these by name, so a name here never changes.
"""

from ctov_tui.fireteam.model.catalog import Background, Catalog, EnemyKind, Firearm, Item, Mos
from ctov_tui.fireteam.model.enums import Setting, Skill

MAGAZINE = Item(name="M4 Magazine", aliases=("magazine", "M4 magazine clip"), uses=1, bullets=15)
RATION = Item(name="Food Ration", aliases=("ration",), uses=1, heals=1, food=True)
SMOKE = Item(
    name="Smoke Grenade",
    aliases=("smoke",),
    uses=1,
    lowers_any_risk=True,
    in_combat=True,
    smoke=True,
)
IFAK = Item(
    name="IFAK",
    aliases=("first aid kit",),
    uses=1,
    heals=5,
    adds_die=(Skill.FIRST_AID,),
    lead_only=True,
)
MULTI_TOOL = Item(name="Multi-Tool", uses=3, adds_die=(Skill.ENGINEERING, Skill.MECHANICS))
BINOCULARS = Item(name="Binoculars", adds_die=(Skill.SECURITY,), setting=Setting.OUTDOORS)
FLASHLIGHT = Item(
    name="Flashlight",
    aliases=("tactical flashlight",),
    lowers_any_risk=True,
    setting=Setting.ROOM_CLEARING,
)
DRUM = Item(name="M240B Drum", aliases=("drum",), slots=2, uses=1, bullets=50)
FIELD_GEAR = Item(name="Field Gear", slots=2, lowers_risk=(Skill.FIELDCRAFT,))

M4 = Firearm(name="M4", ammunition=MAGAZINE)
M240B = Firearm(name="M240B", ammunition=DRUM, machine_gun=True)

SERVICE = Background(
    name="Service to Country",
    text="Joined out of duty, or as the family always has",
    bonus=(Skill.HEROICS,),
)
OCCUPATION = Background(name="Occupation", text="Joined to learn a trade", bonus_in_specialty=True)
LEADERSHIP = Background(
    name="Leadership", text="Joined to learn to lead", bonus=(Skill.DISCIPLINE,)
)
DIVERSITY = Background(name="Diversity", text="Joined to see the world", rerolls_pairs=True)
INCOME = Background(name="Income", text="Joined for the pay", extra_slots=1)
EDUCATION = Background(
    name="Education",
    text="Joined to pay for college",
    bonus=(Skill.COMMUNICATIONS, Skill.ENGINEERING, Skill.MECHANICS),
)
RESPECT = Background(
    name="Respect", text="Joined for a career to be proud of", bonus=(Skill.DIPLOMACY,)
)

TEAM_LEADER = Mos(
    name="Team Leader",
    leader=True,
    background=LEADERSHIP,
    loadout=(MAGAZINE, SMOKE, BINOCULARS, IFAK),
    packed=(MAGAZINE, RATION),
)
GUNNER = Mos(
    name="Gunner",
    specialty=Skill.MARKSMANSHIP,
    weapon=M240B,
    background=SERVICE,
    loadout=(DRUM, SMOKE, FLASHLIGHT),
    packed=(DRUM,),
)
MEDIC = Mos(
    name="Medic",
    specialty=Skill.FIRST_AID,
    background=INCOME,
    loadout=(IFAK, IFAK, IFAK, MAGAZINE, RATION),
    packed=(IFAK, MAGAZINE),
)
COMMO = Mos(
    name="Commo",
    specialty=Skill.COMMUNICATIONS,
    background=DIVERSITY,
    loadout=(MAGAZINE, MAGAZINE, MULTI_TOOL, SMOKE),
    packed=(FIELD_GEAR,),
)
LINGUIST = Mos(
    name="Linguist",
    specialty=Skill.DIPLOMACY,
    background=RESPECT,
    loadout=(MAGAZINE, RATION, RATION, IFAK),
    packed=(RATION, MAGAZINE),
)
DRIVER = Mos(
    name="Driver",
    specialty=Skill.MECHANICS,
    background=OCCUPATION,
    loadout=(MAGAZINE, MULTI_TOOL, FIELD_GEAR),
    packed=(MAGAZINE, SMOKE),
)

BOOK = Catalog(
    items=(MAGAZINE, RATION, SMOKE, IFAK, MULTI_TOOL, BINOCULARS, FLASHLIGHT, DRUM, FIELD_GEAR),
    weapons=(M4, M240B),
    backgrounds=(SERVICE, OCCUPATION, LEADERSHIP, DIVERSITY, INCOME, EDUCATION, RESPECT),
    mos=(TEAM_LEADER, GUNNER, MEDIC, COMMO, LINGUIST, DRIVER),
    # Ruling 20.
    enemies=(
        EnemyKind(name="Green", toughness=1),
        EnemyKind(name="Regular", toughness=2),
        EnemyKind(name="Hardened", toughness=4),
    ),
)
