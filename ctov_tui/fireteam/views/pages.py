"""The Hub and the roster as pages, built from what one seat may see."""

from collections.abc import Iterator

from ctov_tui.fireteam.campaign import after_action
from ctov_tui.fireteam.commander.edit_hub import NEW
from ctov_tui.fireteam.missions.errors import mission_errors
from ctov_tui.fireteam.model import mission as hub
from ctov_tui.fireteam.model.campaign import Campaign
from ctov_tui.fireteam.model.enums import Size, Status
from ctov_tui.fireteam.model.gear import inventory, slots
from ctov_tui.fireteam.model.scenes import Scene
from ctov_tui.fireteam.model.soldier import Soldier
from ctov_tui.fireteam.soldiers.sheet import profile
from ctov_tui.fireteam.views.route_map import LEGEND, route_map
from ctov_tui.fireteam.views.view import known_mission
from ctov_tui.kernel.pages import PageItem, Section
from ctov_tui.kernel.prompts import Command
from ctov_tui.kernel.seats import Seat
from ctov_tui.kernel.words import alike, listing, slug


def team_page(state: Campaign, seat: Seat) -> tuple[Section, ...]:
    def item(soldier: Soldier) -> PageItem:
        status = f" ({soldier.status.label})" if soldier.status is not Status.ACTIVE else ""
        mine = soldier.present and seat.speaks_for(soldier.seat)
        edit = Command("edit", values={"who": soldier.id}) if mine else None
        return PageItem(soldier.title + status, tuple(profile(soldier)), edit=edit)

    record = [
        PageItem(
            f"{each.name}: {'not ' if not each.success else ''}accomplished, reward {each.reward}"
        )
        for each in reversed(state.history)
    ]
    sections = (
        Section("Fire team", tuple(map(item, state.team))),
        Section("Off the team", tuple(map(item, state.bench))),
        Section("Kept out of this game", tuple(map(PageItem, state.boundaries))),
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
    setup = (
        f"{after_action.reward_line(mission, state.progress)} "
        f"An evacuation costs {rates.evacuation}, a "
        f"loss {rates.loss}, a missed objective {rates.objective}, a civilian {rates.civilian}."
    )
    heading = ", ".join(filter(None, (mission.type.label, mission.region)))
    lines = tuple(filter(None, (mission.briefing, setup)))
    sections = [
        Section(
            mission.name,
            (PageItem(heading, lines, secrets(mission.notes), command("hub-mission")),),
        )
    ]
    if drawing := route_map(mission, secrets=seat.commands):
        legend = LEGEND + ("; (?) is hidden from the players" if seat.commands else "")
        sections.append(Section("Map", (PageItem(legend, drawing=tuple(drawing)),)))
    for section in hub.SECTIONS:
        items = tuple(
            PageItem(
                _heading(entry),
                (entry.text,) if entry.text else (),
                secrets(
                    "Hidden from the players." if entry.hidden else "", _truth(entry), entry.notes
                ),
                command(f"hub-{section}", which=entry.id),
            )
            for entry in mission.entries(section)
            if seat.commands or not entry.hidden
        )
        if items or seat.commands:
            sections.append(Section(section.title(), items, command(f"hub-{section}", which=NEW)))
    where = "the team is at it" if vehicle.near else "the team is away from it"
    cargo = (
        vehicle.cargo
        if state.progress.begun
        else [i for each in state.present for i in each.packed]
    )
    load = f"{slots(cargo)} of {state.vehicle_capacity} slots: {inventory(cargo)}."
    item = PageItem(f"{vehicle.condition.label}; {where}", (load,), edit=command("hub-vehicle"))
    sections.append(Section("Vehicle", (item,)))
    return (*sections, *(_script(mission, state.progress.bookmark) if seat.commands else ()))


def _script(mission: hub.Mission, bookmark: str) -> Iterator[Section]:
    def item(scene: Scene) -> PageItem:
        onward = [mission.after(scene, branch) for branch in scene.ways_out]
        onward += [detour.next for detour in scene.detours]
        here = ", the team is here" if alike(scene.id, bookmark) else ""
        leads = listing(dict.fromkeys(onward), "or")
        heading = f"{scene.label} ({scene.tag}{here}): {scene.id} -> {leads}"
        return PageItem(heading, edit=Command("hub-scenes", values={"which": slug(scene.id)}))

    scenes = tuple(map(item, mission.scenes))
    yield Section("Scenes (secret)", scenes, Command("hub-scenes", values={"which": NEW}))
    if findings := mission_errors(mission):
        yield Section("To mend (secret)", tuple(PageItem(str(each)) for each in findings))


def _heading(entry: hub.HubEntry) -> str:
    if isinstance(entry, hub.Objective):
        return f"{entry.name} ({entry.progress}{', optional' if entry.optional else ''})"
    if isinstance(entry, hub.Location) and entry.size is not Size.SITE:
        return f"{entry.name}, a {entry.size}: briefed as {entry.briefed.label}"
    if isinstance(entry, hub.Person) and entry.demeanor:
        return f"{entry.name}: {entry.demeanor}"
    if isinstance(entry, hub.Hazard):
        return f"{entry.name}: {entry.risk.label} risk"
    return entry.name


def _truth(entry: hub.HubEntry) -> str:
    if isinstance(entry, hub.Location) and entry.size is not Size.SITE:
        return f"Truly {entry.standing.label}."
    if isinstance(entry, hub.EnemyGroup):
        late = f", after round {entry.arrives}" if entry.arrives else ""
        numbers = f"{entry.count} of toughness {entry.toughness}, at {entry.distance} m"
        return f"{numbers}{late}; they {entry.tactic}."
    return ""
