"""Soldier Creation: ready Soldiers, and the form that makes or edits one."""

from collections.abc import Sequence
from zlib import crc32

from attrs import evolve

from ctov_tui.fireteam.model.campaign import NOBODY, Campaign
from ctov_tui.fireteam.model.enums import Background, Item, Mos, Status
from ctov_tui.fireteam.model.gear import ITEMS, ROUNDS, VEHICLE_SLOTS, describe_item, issue, slots
from ctov_tui.fireteam.model.soldier import Soldier, bonus_choices
from ctov_tui.fireteam.rulings import VehicleSlots
from ctov_tui.fireteam.soldiers.sheet import BACKGROUND_EFFECTS, MOS_EFFECTS, sheet
from ctov_tui.fireteam.transition import Transition
from ctov_tui.kernel.forms import LINE_LENGTH, Questions
from ctov_tui.kernel.seats import COMMANDER
from ctov_tui.kernel.words import name_key, same_name, slug, unused

FIRE_TEAM = 4
SURNAME_LENGTH = 24
STORY_LENGTH = 2 * LINE_LENGTH
AGES = (17, 99)

_SURNAMES = (
    "Okafor", "Reyes", "Lind", "Cho", "Haddad", "Novak", "Baptiste", "Whitaker", "Tanaka",
    "Moreno", "Kowalski", "Singh", "Dunn", "Adeyemi", "Ferris", "Nguyen", "Brandt", "Castillo",
    "Yazzie", "Petrov", "Malone", "Osei", "Vance", "Ibarra", "Sato", "Keller", "Amari", "Doyle",
    "Quinn", "Rahman", "Tolliver", "Ueda", "Walsh", "Zamora", "Ellis", "Gupta", "Jansen", "Park",
    "Ortiz", "Hale",
)  # fmt: skip
_I = Item
_READY = {
    Mos.TEAM_LEADER: (
        Background.LEADERSHIP,
        (_I.MAGAZINE, _I.SMOKE, _I.BINOCULARS, _I.IFAK),
        (_I.MAGAZINE, _I.RATION),
    ),
    Mos.GUNNER: (Background.SERVICE, (_I.DRUM, _I.SMOKE, _I.FLASHLIGHT), (_I.DRUM,)),
    Mos.MEDIC: (
        Background.INCOME,
        (_I.IFAK, _I.IFAK, _I.IFAK, _I.MAGAZINE, _I.RATION),
        (_I.IFAK, _I.MAGAZINE),
    ),
    Mos.COMMO: (
        Background.DIVERSITY,
        (_I.MAGAZINE, _I.MAGAZINE, _I.MULTI_TOOL, _I.SMOKE),
        (_I.FIELD_GEAR,),
    ),
    Mos.LINGUIST: (
        Background.RESPECT,
        (_I.MAGAZINE, _I.RATION, _I.RATION, _I.IFAK),
        (_I.RATION, _I.MAGAZINE),
    ),
    Mos.DRIVER: (
        Background.OCCUPATION,
        (_I.MAGAZINE, _I.MULTI_TOOL, _I.FIELD_GEAR),
        (_I.MAGAZINE, _I.SMOKE),
    ),
}
_STORIES = (
    "Grew up over a hardware store, and can fix most things but a bad mood.",
    "The eldest of six. Counts heads without noticing.",
    "Writes home every Sunday, and leaves out the interesting parts.",
    "Was a lifeguard for three summers and never once had to swim.",
    "Carries a paperback with the last chapter torn out, to make it last.",
    "Enlisted on a dare, and stayed for the people.",
    "Knows every verse of every marching song, and the tune of none.",
)


def rested(soldier: Soldier) -> Soldier:
    """Healed of everything and issued their kit, as between missions."""
    return evolve(
        soldier,
        damage=0,
        morale=soldier.max_morale,
        ammo=ROUNDS[soldier.refill],
        shaken=0,
        injuries=(),
        gear=issue(soldier.loadout),
    )


def ready_soldier(state: Campaign, mos: Mos | None = None, seat: str = COMMANDER.id) -> Soldier:
    """The next Soldier off the bus: by default, the MOS that the team has least of."""
    everyone = (*state.team, *state.bench)
    held = [soldier.mos for soldier in state.present]
    mos = mos or min(Mos, key=held.count)
    # Teams differ between campaigns without the engine needing chance.
    start = crc32(state.name.encode())
    taken = {name_key(soldier.name) for soldier in everyone}
    order = [_SURNAMES[(start + n) % len(_SURNAMES)] for n in range(len(_SURNAMES))]
    surname = min(order, key=lambda name: name_key(name) in taken)
    name = unused(name_key(surname), taken, " ").title()
    background, loadout, packed = _READY[mos]
    while slots(packed) > packing_room(state, ""):
        packed = packed[:-1]
    return rested(
        Soldier(
            id=_new_id(state, name),
            name=name,
            mos=mos,
            background=background,
            bonus_skill=next(iter(bonus_choices(mos, background)), None),
            age=19 + crc32(name.encode()) % 9,
            story=_STORIES[(start + len(everyone)) % len(_STORIES)],
            seat=seat,
            loadout=loadout,
            packed=packed,
        )
    )


def namesake(state: Campaign, soldier: Soldier) -> Soldier | None:
    """No two on the team have one name, since the log and the screens know them by nothing else."""
    others = (each for each in state.team if each.id != soldier.id)
    return next((each for each in others if same_name(each.name, soldier.name)), None)


def reserve_soldiers(state: Campaign) -> list[Soldier]:
    """Those in reserve who could join the team now."""
    return [s for s in state.bench if s.status is Status.RESERVE and not namesake(state, s)]


def _new_id(state: Campaign, name: str) -> str:
    return unused(slug(name) or "soldier", (each.id for each in (*state.team, *state.bench)))


def packing_room(state: Campaign, id: str) -> int:
    if state.rulings.vehicle_slots is VehicleSlots.PER_SOLDIER:
        return VEHICLE_SLOTS
    return max(0, VEHICLE_SLOTS - sum(slots(s.packed) for s in state.present if s.id != id))


def enlist(game: Transition, soldier: Soldier, in_place_of: str = "") -> None:
    state = game.state
    team = list(state.team)
    place = next((n + 1 for n, each in enumerate(team) if each.id == in_place_of), len(team))
    team.insert(place, evolve(soldier, status=Status.ACTIVE))
    game.state = evolve(
        game.state, team=tuple(team), bench=tuple(s for s in state.bench if s.id != soldier.id)
    )
    game.log("SoldierJoined", f"{soldier.title} ({soldier.mos.label}) joins the team.")


def bench(game: Transition, id: str, status: Status) -> None:
    soldier = evolve(game.soldier(id), status=status, stands_in_for="")
    team = tuple(each for each in game.state.team if each.id != id)
    game.state = evolve(game.state, team=team, bench=(*game.state.bench, soldier))


def ask_soldier(questions: Questions, state: Campaign, base: Soldier, *, new: bool) -> Soldier:
    """`base` as the form changes it. A new Soldier's kit follows their MOS until it is touched."""
    name = questions.text(
        "name", "Last name", "" if new else base.name, limit=SURNAME_LENGTH, required=not new,
        hint=f"Leave it empty for {base.name}." if new else "",
    ) or base.name  # fmt: skip
    if namesake(state, evolve(base, name=name)):
        questions.problem(f"The team already has a {name}. Add an initial to tell them apart.")
    age = questions.number("age", "Age", base.age, *AGES)
    mos = questions.pick("mos", "MOS", Mos.labels(), base.mos, hint=MOS_EFFECTS)
    usual = ready_soldier(state, mos) if new else base
    background = questions.pick(
        "background", "Joined for", Background.labels(), usual.background, hint=BACKGROUND_EFFECTS
    )
    choices = bonus_choices(mos, background)
    bonus = next(iter(choices), None)
    if len(choices) > 1:
        labels = {skill: skill.label for skill in choices}
        bonus = questions.pick("bonus", "+1 in", labels, base.bonus_skill)
    story = questions.text(
        "story", "About", "" if new else base.story, limit=STORY_LENGTH,
        hint="Anything that the others should know; it is read out at introductions.",
    )  # fmt: skip
    soldier = evolve(
        base, name=name, age=age, mos=mos, background=background, bonus_skill=bonus, story=story
    )
    soldier = ask_kit(questions, state, soldier, usual)
    questions.sheet(sheet(soldier))
    return rested(evolve(soldier, id=_new_id(state, name))) if new else soldier


def ask_kit(questions: Questions, state: Campaign, soldier: Soldier, usual: Soldier) -> Soldier:
    room = packing_room(state, soldier.id)
    return evolve(
        soldier,
        loadout=_ask_items(questions, "carry", "Carries", usual.loadout, soldier.capacity),
        packed=_ask_items(questions, "pack", "In vehicle", usual.packed, room),
    )


def _ask_items(
    questions: Questions, id: str, label: str, usual: Sequence[Item], room: int
) -> tuple[Item, ...]:
    """One field for each slot, until the room is used; a medium item takes two."""
    hints = {NOBODY: "An empty slot.", **{str(item): describe_item(item) for item in Item}}
    items: list[Item] = []
    number = 0
    while room > 0:
        fitting = {str(item): item.label for item in Item if ITEMS[item].slots <= room}
        default = usual[number] if number < len(usual) else NOBODY
        number += 1
        choices = {NOBODY: "-", **fitting}
        picked = questions.pick(f"{id}-{number}", f"{label} {number}", choices, default, hint=hints)
        room -= 1 if picked == NOBODY else ITEMS[Item(picked)].slots
        items += [] if picked == NOBODY else [Item(picked)]
    return tuple(items)
