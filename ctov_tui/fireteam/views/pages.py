"""The Mission Hub and the Soldiers' sheets as pages, holding only what one seat may see."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from ctov_tui.fireteam.battlefield import battlefield
from ctov_tui.fireteam.campaign import after_action
from ctov_tui.fireteam.commander.form_fields import NEW
from ctov_tui.fireteam.homebrew.describing import enemy_weapon
from ctov_tui.fireteam.journal.memory import Memory, verdict
from ctov_tui.fireteam.missions.errors import mission_errors
from ctov_tui.fireteam.model import mission as hub
from ctov_tui.fireteam.model.campaign import DRAFT_PREFIX, Campaign
from ctov_tui.fireteam.model.enums import Size, Status
from ctov_tui.fireteam.model.gear import inventory, slots
from ctov_tui.fireteam.model.scenes import Scene
from ctov_tui.fireteam.model.soldier import Soldier
from ctov_tui.fireteam.soldiers.sheet import profile
from ctov_tui.fireteam.tour.buddies import ties
from ctov_tui.fireteam.views.combat import Facing, facings
from ctov_tui.fireteam.views.route_map import LEGEND, route_map
from ctov_tui.fireteam.views.subjects import as_known, remark_words
from ctov_tui.fireteam.views.view import known_mission
from ctov_tui.kernel.pages import PageItem, Section
from ctov_tui.kernel.prompts import Command
from ctov_tui.kernel.records import evolve
from ctov_tui.kernel.seats import Seat
from ctov_tui.kernel.words import alike, listing, slug

REMARKS_ON_A_HUB = 3
"""The latest lines of an entry's history in the campaign journal."""


def team_page(state: Campaign, seat: Seat) -> tuple[Section, ...]:
    in_the_fight = {each.soldier: _fight_lines(state, each) for each in facings(state)}

    def item(soldier: Soldier) -> PageItem:
        status = f" ({soldier.status.label})" if soldier.status is not Status.ACTIVE else ""
        status = f" (elsewhere: {soldier.apart})" if soldier.apart else status
        mine = soldier.present and seat.speaks_for(soldier.seat)
        edit = Command("edit", values={"who": soldier.id}) if mine else None
        lines = (*in_the_fight.get(soldier.id, ()), *profile(soldier), *ties(state, soldier))
        return PageItem(soldier.title + status, lines, edit=edit, id=soldier.id)

    missions = []
    for record in reversed(state.history):
        outcome = verdict(record.success)
        missions.append(PageItem(f"{record.name}: {outcome}, reward {record.reward}"))
    sections = (
        Section("Fire team", tuple(map(item, state.team))),
        Section("Off the team", tuple(map(item, state.bench))),
        Section("Kept out of this game", tuple(map(PageItem, state.boundaries))),
        Section("Missions", tuple(missions)),
    )
    return tuple(section for section in sections if section.items)


def _fight_lines(state: Campaign, facing: Facing) -> tuple[str, ...]:
    if state.fight is None or not facing.target:
        return ()
    if facing.flanker:
        cover = f"FLANKED by {state.fight.known_as(facing.flanker).name}"
    else:
        cover = "In cover" if battlefield(state).has_cover(facing.soldier) else "EXPOSED"
    return (f"{cover}. Faces {state.fight.known_as(facing.target).name} at {facing.meters} m.",)


def hub_page(state: Campaign, seat: Seat, memory: Memory | None = None) -> tuple[Section, ...]:
    if (mission := known_mission(state, seat)) is None:
        return ()
    sections = [
        _briefing_section(mission, seat, [_reward(state, mission)]),
        *_map_section(mission, seat),
        *_entry_sections(mission, seat, memory),
        _vehicle_section(state, seat),
    ]
    if seat.commands:
        sections += _scene_sections(mission, state.progress.bookmark)
    return tuple(sections)


def finished_hub(mission: hub.Mission, seat: Seat, facts: Sequence[str]) -> list[Section]:
    """A past mission's Hub, which cannot be edited. `facts` go under its briefing."""
    sections = [
        _briefing_section(mission, seat, facts),
        *_map_section(mission, seat),
        *_entry_sections(mission, seat, None),
    ]
    return [_with_commands(each, lambda _: None) for each in sections if each.items]


def draft_page(state: Campaign, seat: Seat, memory: Memory) -> tuple[Section, ...]:
    """The Hub of the mission that the Commander is preparing."""
    if not (seat.commands and state.drafts):
        return ()
    return tuple(
        _with_commands(section, lambda each: evolve(each, target=DRAFT_PREFIX + each.target))
        for section in hub_page(state.workbench(), seat, memory)
        if section.id != "vehicle"
    )


def _with_commands(section: Section, change: Callable[[Command], Command | None]) -> Section:
    items = (evolve(each, edit=each.edit and change(each.edit)) for each in section.items)
    return evolve(section, items=tuple(items), add=section.add and change(section.add))


def _visible(entries: Iterable[hub.HubEntry], seat: Seat) -> list[hub.HubEntry]:
    return [each for each in entries if seat.commands or not each.hidden]


def known_texts(mission: hub.Mission, seat: Seat) -> Iterator[str]:
    """The words on a Hub that this seat may read, to search in."""
    yield " ".join((f"{mission.name}.", mission.briefing, *_secrets(seat, mission.notes)))
    for entry in _visible(mission.hub, seat):
        yield " ".join((f"{entry.name}.", entry.text, *_secrets(seat, entry.notes)))


def _map_section(mission: hub.Mission, seat: Seat) -> Iterator[Section]:
    if drawing := route_map(mission, secrets=seat.commands):
        legend = f"{LEGEND}; (?) is hidden from the players" if seat.commands else LEGEND
        yield Section("Map", (PageItem(legend, drawing=tuple(drawing)),), id="map")


def _commanders_action(seat: Seat, action: str, **values: str) -> Command | None:
    return Command(action, values=values) if seat.commands else None


def _secrets(seat: Seat, *lines: str) -> tuple[str, ...]:
    return tuple(filter(None, lines)) if seat.commands else ()


def _reward(state: Campaign, mission: hub.Mission) -> str:
    rates = mission.deductions
    return (
        f"{after_action.reward_line(mission, state.progress)} "
        f"An evacuation costs {rates.evacuation}, a loss {rates.loss}, "
        f"a missed objective {rates.objective}, a civilian {rates.civilian}."
    )


def _briefing_section(mission: hub.Mission, seat: Seat, facts: Sequence[str]) -> Section:
    heading = ", ".join(filter(None, (mission.type.label, mission.region)))
    lines = tuple(filter(None, (mission.briefing, *facts)))
    edit = _commanders_action(seat, "hub-mission")
    item = PageItem(heading, lines, _secrets(seat, mission.notes), edit, id="briefing")
    return Section(mission.name, (item,), id="briefing")


def _entry_sections(mission: hub.Mission, seat: Seat, memory: Memory | None) -> Iterator[Section]:
    def item(entry: hub.HubEntry, action: str) -> PageItem:
        hidden = "Hidden from the players." if entry.hidden else ""
        subject = as_known(memory.about(entry), seat) if memory else None
        history = subject.history if subject else ()
        told = [remark_words(each) for each in history if not each.secret][-REMARKS_ON_A_HUB:]
        untold = [remark_words(each) for each in history if each.secret][-REMARKS_ON_A_HUB:]
        return PageItem(
            _heading(entry),
            tuple(filter(None, (entry.text, *told))),
            _secrets(seat, hidden, _secret_facts(entry), entry.notes, *untold),
            _commanders_action(seat, action, which=entry.id),
            id=entry.id,
        )

    for section in hub.SECTIONS:
        action = f"hub-{section}"
        visible = _visible(mission.entries(section), seat)
        if visible or seat.commands:
            items = tuple(item(entry, action) for entry in visible)
            add = _commanders_action(seat, action, which=NEW)
            yield Section(section.title(), items, add, section)


def _vehicle_section(state: Campaign, seat: Seat) -> Section:
    vehicle = state.vehicle
    where = "the team is at it" if vehicle.near else "the team is away from it"
    # The vehicle is loaded only when the team sets out.
    packed = [item for soldier in state.present for item in soldier.packed]
    cargo = vehicle.cargo if state.progress.begun else packed
    load = f"{slots(cargo)} of {state.vehicle_capacity} slots: {inventory(cargo)}."
    edit = _commanders_action(seat, "hub-vehicle")
    item = PageItem(f"{vehicle.condition.label}; {where}", (load,), edit=edit, id="vehicle")
    return Section("Vehicle", (item,), id="vehicle")


def _scene_sections(mission: hub.Mission, bookmark: str) -> Iterator[Section]:
    def item(scene: Scene) -> PageItem:
        onward = [mission.after(scene, branch) for branch in scene.ways_out]
        onward += [detour.next for detour in scene.detours]
        here = ", the team is here" if alike(scene.id, bookmark) else ""
        leads = listing(dict.fromkeys(onward), "or")
        heading = f"{scene.label} ({scene.tag}{here}): {scene.id} -> {leads}"
        id = slug(scene.id)
        return PageItem(heading, edit=Command("hub-scenes", values={"which": id}), id=id)

    add = Command("hub-scenes", values={"which": NEW})
    yield Section("Scenes (secret)", tuple(map(item, mission.scenes)), add, "scenes")
    maps = (
        PageItem(each.name, edit=Command(f"draw-{number}"), id=str(number))
        for number, each in enumerate(mission.maps, 1)
    )
    yield Section(
        "Battle maps (secret)", tuple(maps), Command("hub-maps", values={"which": NEW}), "maps"
    )
    if errors := mission_errors(mission):
        faults = tuple(PageItem(str(each)) for each in errors)
        yield Section("To mend (secret)", faults, id="errors")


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


def _secret_facts(entry: hub.HubEntry) -> str:
    if isinstance(entry, hub.Location) and entry.size is not Size.SITE:
        return f"Truly {entry.standing.label}."
    if isinstance(entry, hub.EnemyGroup):
        late = f", after round {entry.arrives}" if entry.arrives else ""
        numbers = f"{entry.count} of toughness {entry.toughness}, at {entry.distance} m"
        facts = [f"{numbers}{late}; they {entry.tactic}."]
        if entry.leader:
            facts.append("The first is the leader.")
        if entry.weapon:
            facts.append(enemy_weapon(entry.weapon))
        if entry.kind:
            facts.append(f"Kind: {entry.kind.name}.")
        return " ".join(facts)
    return ""
