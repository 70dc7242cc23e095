"""The Hub and the roster as pages, built from what one seat may see."""

from collections.abc import Iterator

from ctov_tui.fireteam import mission as hub
from ctov_tui.fireteam import review
from ctov_tui.fireteam.gear import inventory, slots
from ctov_tui.fireteam.hub import NEW
from ctov_tui.fireteam.proofread import proofread
from ctov_tui.fireteam.scenes import Scene
from ctov_tui.fireteam.sheet import profile
from ctov_tui.fireteam.sketch import LEGEND, sketch
from ctov_tui.fireteam.soldier import Soldier
from ctov_tui.fireteam.state import Campaign
from ctov_tui.fireteam.terms import Size, Status
from ctov_tui.fireteam.view import known_mission
from ctov_tui.kernel.pages import Item, Section
from ctov_tui.kernel.prompts import Command
from ctov_tui.kernel.seats import Seat
from ctov_tui.kernel.words import alike, listing, slug


def team_page(state: Campaign, seat: Seat) -> tuple[Section, ...]:
    def item(soldier: Soldier) -> Item:
        status = f" ({soldier.status.label})" * (soldier.status is not Status.ACTIVE)
        mine = soldier.present and seat.speaks_for(soldier.seat)
        edit = Command("edit", values={"who": soldier.id}) if mine else None
        return Item(soldier.title + status, tuple(profile(soldier)), edit=edit)

    record = [
        Item(f"{each.name}: {'not ' * (not each.success)}accomplished, reward {each.reward}")
        for each in reversed(state.history)
    ]
    sections = (
        Section("Fire team", tuple(map(item, state.team))),
        Section("Off the team", tuple(map(item, state.bench))),
        Section("Kept out of this game", tuple(map(Item, state.boundaries))),
        Section("Missions", tuple(record)),
    )
    return tuple(section for section in sections if section.items)


def hub_page(state: Campaign, seat: Seat) -> tuple[Section, ...]:
    if (mission := known_mission(state, seat)) is None:
        return ()

    def command(target: str, **values: str) -> Command | None:
        return Command(target, values=values) if seat.commands else None

    def secrets(*lines: str) -> tuple[str, ...]:
        return tuple(filter(None, lines)) if seat.commands else ()

    rates, vehicle = mission.deductions, state.vehicle
    terms = (
        f"{review.reward_line(mission, state.sortie)} An evacuation costs {rates.evacuation}, a "
        f"loss {rates.loss}, a missed objective {rates.objective}, a civilian {rates.civilian}."
    )
    heading = ", ".join(filter(None, (mission.type.label, mission.region)))
    lines = tuple(filter(None, (mission.briefing, terms)))
    sections = [
        Section(
            mission.name, (Item(heading, lines, secrets(mission.notes), command("hub-mission")),)
        )
    ]
    if drawing := sketch(mission, secrets=seat.commands):
        legend = LEGEND + "; (?) is hidden from the players" * seat.commands
        sections.append(Section("Map", (Item(legend, drawing=tuple(drawing)),)))
    for section in hub.SECTIONS:
        items = tuple(
            Item(
                _heading(entry),
                (entry.text,) if entry.text else (),
                secrets("Hidden from the players." * entry.hidden, _truth(entry), entry.notes),
                command(f"hub-{section}", which=entry.id),
            )
            for entry in mission.entries(section)
            if seat.commands or not entry.hidden
        )
        if items or seat.commands:
            sections.append(Section(section.title(), items, command(f"hub-{section}", which=NEW)))
    where = "the team is at it" if vehicle.near else "the team is away from it"
    cargo = (
        vehicle.cargo if state.sortie.begun else [i for each in state.present for i in each.packed]
    )
    load = f"{slots(cargo)} of {state.vehicle_capacity} slots: {inventory(cargo)}."
    item = Item(f"{vehicle.condition.label}; {where}", (load,), edit=command("hub-vehicle"))
    sections.append(Section("Vehicle", (item,)))
    return (*sections, *(_script(mission, state.sortie.bookmark) if seat.commands else ()))


def _script(mission: hub.Mission, bookmark: str) -> Iterator[Section]:
    def item(scene: Scene) -> Item:
        onward = [mission.after(scene, branch) for branch in scene.ways_out]
        onward += [detour.next for detour in scene.detours]
        here = ", the team is here" * alike(scene.id, bookmark)
        leads = listing(dict.fromkeys(onward), "or")
        heading = f"{scene.label} ({scene.tag}{here}): {scene.id} -> {leads}"
        return Item(heading, edit=Command("hub-scenes", values={"which": slug(scene.id)}))

    scenes = tuple(map(item, mission.scenes))
    yield Section("Scenes (secret)", scenes, Command("hub-scenes", values={"which": NEW}))
    if findings := proofread(mission):
        yield Section("To mend (secret)", tuple(Item(str(each)) for each in findings))


def _heading(entry: hub.Entry) -> str:
    if isinstance(entry, hub.Objective):
        return f"{entry.name} ({entry.progress}{', optional' * entry.optional})"
    if isinstance(entry, hub.Location) and entry.size is not Size.SITE:
        return f"{entry.name}, a {entry.size}: briefed as {entry.briefed.label}"
    if isinstance(entry, hub.Person) and entry.demeanor:
        return f"{entry.name}: {entry.demeanor}"
    if isinstance(entry, hub.Hazard):
        return f"{entry.name}: {entry.risk.label} risk"
    return entry.name


def _truth(entry: hub.Entry) -> str:
    if isinstance(entry, hub.Location) and entry.size is not Size.SITE:
        return f"Truly {entry.standing.label}."
    if isinstance(entry, hub.Force):
        late = f", after round {entry.arrives}" * bool(entry.arrives)
        numbers = f"{entry.count} of toughness {entry.toughness}, at {entry.distance} m"
        return f"{numbers}{late}; they {entry.tactic}."
    return ""
