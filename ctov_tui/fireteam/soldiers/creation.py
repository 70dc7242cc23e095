"""Soldier Creation: making a Soldier, ready-made or by form, and putting them on the team."""

from collections.abc import Iterable, Sequence
from functools import partial
from textwrap import wrap
from zlib import crc32

from ctov_tui.fireteam.homebrew.describing import SKILL_USES
from ctov_tui.fireteam.homebrew.picking import fill_slots, pick_one
from ctov_tui.fireteam.model.book import BOOK, M4, SERVICE
from ctov_tui.fireteam.model.campaign import Campaign
from ctov_tui.fireteam.model.catalog import Item, Mos
from ctov_tui.fireteam.model.enums import Status
from ctov_tui.fireteam.model.gear import VEHICLE_SLOTS, Gear, issue, plot_objects, slots
from ctov_tui.fireteam.model.soldier import Soldier, bonus_choices
from ctov_tui.fireteam.rulings import VehicleSlots
from ctov_tui.fireteam.soldiers.sheet import SHEET_WIDTH, sheet
from ctov_tui.fireteam.soldiers.templates import STORIES, SURNAMES
from ctov_tui.fireteam.transition import Transition
from ctov_tui.kernel.forms import LINE_LENGTH, REVIEW, Questions
from ctov_tui.kernel.records import evolve
from ctov_tui.kernel.seats import COMMANDER
from ctov_tui.kernel.words import listing, name_key, same_name, slug, the, unused

FIRE_TEAM = 4
"""The usual number of Soldiers on a team."""
SURNAME_LENGTH = 24
STORY_LENGTH = 2 * LINE_LENGTH
AGES = (17, 99)


def rested(soldier: Soldier) -> Soldier:
    """The Soldier fully healed, with a loaded weapon and a fresh issue of their kit."""
    return evolve(
        soldier,
        damage=0,
        morale=soldier.max_morale,
        ammo=soldier.refill.bullets,
        shaken=0,
        injuries=(),
        gear=issue(soldier.loadout) + plot_objects(soldier.gear),
    )


def ready_soldier(state: Campaign, mos: Mos | None = None, seat: str = COMMANDER.id) -> Soldier:
    """A ready-made Soldier. By default they have the MOS that the team has fewest of."""
    everyone = (*state.team, *state.bench)
    mos_on_team = [soldier.mos for soldier in state.present]
    mos = mos or min(BOOK.mos, key=mos_on_team.count)
    # The engine has no random numbers, so a hash of the campaign's name makes teams differ.
    offset = crc32(state.name.encode()) + (state.salt if state.solo else 0)
    name = _unused_surname(everyone, offset)
    background = mos.background or SERVICE
    soldier = Soldier(
        id=_new_id(state, name),
        name=name,
        mos=mos,
        background=background,
        bonus_skill=next(iter(bonus_choices(mos, background)), None),
        age=19 + crc32(name.encode()) % 9,
        story=STORIES[(offset + len(everyone)) % len(STORIES)],
        seat=seat,
        loadout=mos.loadout or ((mos.weapon or M4).ammunition,),
        packed=packed_to_fit(state, mos.packed),
    )
    return rested(soldier)


def _unused_surname(soldiers: Sequence[Soldier], offset: int) -> str:
    """The first free surname from `offset` on. If all are in use, a number is added to one."""
    taken = {name_key(soldier.name) for soldier in soldiers}
    first = offset % len(SURNAMES)
    surname = min(SURNAMES[first:] + SURNAMES[:first], key=lambda name: name_key(name) in taken)
    return unused(name_key(surname), taken, " ").title()


def namesake(state: Campaign, soldier: Soldier) -> Soldier | None:
    """Another on the team with this name. That is not allowed, as screens show only the name."""
    others = (each for each in state.team if each.id != soldier.id)
    return next((each for each in others if same_name(each.name, soldier.name)), None)


def reserve_soldiers(state: Campaign) -> list[Soldier]:
    """Those in reserve who could join the team now."""
    return [s for s in state.bench if s.status is Status.RESERVE and not namesake(state, s)]


def _new_id(state: Campaign, name: str) -> str:
    return unused(slug(name) or "soldier", (each.id for each in (*state.team, *state.bench)))


def packing_room(state: Campaign, id: str = "") -> int:
    """The vehicle slots that this Soldier may fill, or a new Soldier if no id is given."""
    if state.rulings.vehicle_slots is VehicleSlots.PER_SOLDIER:
        return VEHICLE_SLOTS
    return max(0, VEHICLE_SLOTS - sum(slots(s.packed) for s in state.present if s.id != id))


def packed_to_fit(state: Campaign, packed: tuple[Item, ...]) -> tuple[Item, ...]:
    """A new Soldier's items for the vehicle, less any at the end that there is no room for."""
    while slots(packed) > packing_room(state):
        packed = packed[:-1]
    return packed


def enlist(game: Transition, soldier: Soldier, in_place_of: str = "") -> None:
    """Put a Soldier on the team: just after the one whom they replace, or else last."""
    state = game.state
    team = list(state.team)
    place = next((n + 1 for n, each in enumerate(team) if each.id == in_place_of), len(team))
    team.insert(place, evolve(soldier, status=Status.ACTIVE))
    game.state = evolve(
        game.state, team=tuple(team), bench=tuple(s for s in state.bench if s.id != soldier.id)
    )
    game.log("SoldierJoined", f"{soldier.title} ({soldier.mos.label}) joins the team.")
    # Before the briefing, there is a moment for everyone's introductions.
    if state.progress.briefed and not soldier.introduced:
        introduce(game, game.soldier(soldier.id))


def introduce(game: Transition, soldier: Soldier) -> None:
    game.put_soldier(evolve(soldier, introduced=True))
    joined = f"joined for {soldier.background.label.lower()}"
    text = f"{soldier.title}, {soldier.age}, {soldier.mos.label}; {joined}. {soldier.story}"
    game.log("SoldierIntroduced", text.strip())


def bench(game: Transition, id: str, status: Status) -> None:
    """Take a Soldier off the team, keeping their sheet."""
    soldier = evolve(game.soldier(id), status=status, stands_in_for="")
    team = tuple(each for each in game.state.team if each.id != id)
    benched = evolve(soldier, conditions=())
    game.state = evolve(game.state, team=team, bench=(*game.state.bench, benched))
    if keep_plot_objects(game, soldier.gear):
        gear = tuple(piece for piece in soldier.gear if not piece.item.plot)
        game.put_soldier(evolve(benched, gear=gear))


def keep_plot_objects(game: Transition, gear: Iterable[Gear]) -> bool:
    """Those among `gear` pass to a Soldier who stays. True if any did."""
    objects = plot_objects(gear)
    keeper = next(iter([*game.state.present, *game.state.team]), None)
    if not objects or keeper is None:
        return False
    game.put_soldier(evolve(keeper, gear=keeper.gear + objects))
    game.log("GearHandedOver", f"{keeper.name} keeps {listing(the(e.label) for e in objects)}.")
    return True


def ask_soldier(questions: Questions, state: Campaign, base: Soldier, *, new: bool) -> Soldier:
    """Ask for changes to `base`. For a `new` Soldier, the defaults follow the chosen MOS."""
    questions.step("Name")
    if new:
        hint = f"Leave it empty for {base.name}."
        typed = questions.text("name", "Last name", limit=SURNAME_LENGTH, hint=hint)
    else:
        typed = questions.text("name", "Last name", base.name, limit=SURNAME_LENGTH, required=True)
    name = typed or base.name
    if namesake(state, evolve(base, name=name)):
        questions.problem(f"The team already has a {name}. Add an initial to tell them apart.")
    age = questions.number("age", "Age", base.age, *AGES)
    questions.step("MOS")
    buddies = [each for each in state.present if each.id != base.id]
    catalog = state.catalog.plus((base.mos, base.background, base.weapon))
    holders = {mos.id: _who_is(mos, buddies) for mos in catalog.mos}
    mos = pick_one(questions, "mos", "MOS (Army job)", catalog.mos, base.mos, remarks=holders)
    defaults = ready_soldier(state, mos) if new else base
    issued = None
    if catalog.weapons != BOOK.weapons:
        usual = mos.weapon or M4
        weapon = pick_one(questions, "weapon", "Weapon", catalog.weapons, base.issued or usual)
        issued = None if weapon == usual else weapon
    if new and issued:
        kit = [issued.ammunition if i == defaults.refill else i for i in defaults.loadout]
        defaults = evolve(defaults, loadout=tuple(kit))

    questions.step("Why you joined")
    background = pick_one(
        questions, "background", "Joined for", catalog.backgrounds, defaults.background
    )
    choices = bonus_choices(mos, background)
    bonus = next(iter(choices), None)
    if len(choices) > 1:
        labels = {skill: skill.label for skill in choices}
        bonus = questions.pick("bonus", "+1 in", labels, base.bonus_skill, hint=SKILL_USES)
    questions.step("Name")
    hint = "Anything that the others should know; it is read out at introductions."
    story = questions.text(
        "story", "About", "" if new else base.story, limit=STORY_LENGTH, hint=hint
    )
    soldier = evolve(
        base, name=name, age=age, mos=mos, background=background, bonus_skill=bonus, story=story
    )
    soldier = ask_kit(questions, state, evolve(soldier, issued=issued), defaults)
    return rested(evolve(soldier, id=_new_id(state, name))) if new else soldier


def _who_is(mos: Mos, buddies: Sequence[Soldier]) -> str:
    holders = [each.name for each in buddies if each.mos == mos]
    if len(holders) == 1:
        return f"{holders[0]} is one"
    return f"the team has {len(holders) or 'none'}" if buddies else ""


def ask_kit(questions: Questions, state: Campaign, soldier: Soldier, defaults: Soldier) -> Soldier:
    """The last steps of making a Soldier, and their sheet. Any later field is for the review."""
    buddies = [each for each in state.present if each.id != soldier.id]
    owned = {item for each in buddies for item in (*each.loadout, *each.packed)}
    stock = [
        item for item in state.catalog.plus(soldier.loadout + soldier.packed).items if item.size
    ]
    lacking = {item.id: "the team has none" for item in stock if buddies and item not in owned}
    ask = partial(fill_slots, questions, stock, lacking)
    room = packing_room(state, soldier.id)
    questions.step("Gear")
    loadout = ask("carry", "Carries", defaults.loadout, soldier.capacity)
    questions.step("Vehicle")
    packed = ask("pack", "In vehicle", defaults.packed, room)
    questions.step(REVIEW)
    soldier = evolve(soldier, loadout=loadout, packed=packed)
    missing = listing(_missing_jobs([*buddies, soldier]), "or")
    gaps = ["", *wrap(f"The team has no {missing}.", SHEET_WIDTH)] if missing else []
    questions.sheet([*sheet(soldier, room), *gaps])
    return soldier


def _missing_jobs(team: Sequence[Soldier]) -> list[str]:
    """Which of the MOSs in the usual fire team nobody has."""
    return [mos.label for mos in BOOK.mos[:FIRE_TEAM] if all(s.mos != mos for s in team)]
