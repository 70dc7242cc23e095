"""Mission Details: making scenes from a Hub, for solo play and the balance lab.

Both have the computer as Commander, and it can follow scenes but cannot improvise.
"""

from zlib import crc32

from ctov_tui.fireteam.checks.pool import natural_fits
from ctov_tui.fireteam.maps.generators import MapKind, generate_map
from ctov_tui.fireteam.missions.battle_maps import reference_to, with_map
from ctov_tui.fireteam.model import scenes as script
from ctov_tui.fireteam.model.enums import MissionType, Size, Skill
from ctov_tui.fireteam.model.mission import MOST_MAPS, Mission, Objective
from ctov_tui.fireteam.model.references import new_id, with_entry_ids
from ctov_tui.fireteam.model.scenes import END, Branch, CombatScene, Scene
from ctov_tui.kernel.records import evolve

_DECIDING_SKILL = {
    MissionType.EXTRACTION: Skill.HEROICS,
    MissionType.ASSASSINATION: Skill.SECURITY,
    MissionType.RECONNAISSANCE: Skill.SECURITY,
    MissionType.SEARCH_AND_DESTROY: Skill.ENGINEERING,
    MissionType.CIVILIAN_PROTECTION: Skill.DISCIPLINE,
    MissionType.ESCORT: Skill.MECHANICS,
    MissionType.SABOTAGE: Skill.ENGINEERING,
    MissionType.SEARCH_AND_RESCUE: Skill.FIELDCRAFT,
    MissionType.INTERDICTION: Skill.COMMUNICATIONS,
    MissionType.COUNTERINSURGENCY: Skill.DIPLOMACY,
    MissionType.SPECIAL_RECONNAISSANCE: Skill.SIGNALING,
    MissionType.GUERRILLA_WARFARE_SUPPORT: Skill.DIPLOMACY,
}
_LIKELY_GROUND = {
    MissionType.EXTRACTION: (MapKind.VILLAGE, MapKind.BUILDING, MapKind.ROAD),
    MissionType.ASSASSINATION: (MapKind.COMPOUND, MapKind.BUILDING, MapKind.ROAD),
    MissionType.RECONNAISSANCE: (MapKind.HILLSIDE, MapKind.FOREST, MapKind.RIVER_CROSSING),
    MissionType.SEARCH_AND_DESTROY: (MapKind.FOREST, MapKind.COMPOUND, MapKind.BUILDING),
    MissionType.CIVILIAN_PROTECTION: (MapKind.VILLAGE, MapKind.ROAD, MapKind.BUILDING),
    MissionType.ESCORT: (MapKind.ROAD, MapKind.RIVER_CROSSING, MapKind.VILLAGE),
    MissionType.SABOTAGE: (MapKind.COMPOUND, MapKind.BUILDING, MapKind.ROAD),
    MissionType.SEARCH_AND_RESCUE: (MapKind.FOREST, MapKind.HILLSIDE, MapKind.RIVER_CROSSING),
    MissionType.INTERDICTION: (MapKind.RIVER_CROSSING, MapKind.ROAD, MapKind.HILLSIDE),
    MissionType.COUNTERINSURGENCY: (MapKind.VILLAGE, MapKind.HILLSIDE, MapKind.COMPOUND),
    MissionType.SPECIAL_RECONNAISSANCE: (MapKind.FOREST, MapKind.HILLSIDE, MapKind.COMPOUND),
    MissionType.GUERRILLA_WARFARE_SUPPORT: (MapKind.HILLSIDE, MapKind.FOREST, MapKind.VILLAGE),
}
"""For a mission's first three fights. Later ones use the same maps again."""


def with_scenes(mission: Mission) -> Mission:
    """If the mission has no scenes, add one for each settlement, hazard, enemy and objective."""
    mission = with_entry_ids(mission)
    if mission.scenes:
        return mission
    scenes: list[Scene] = [
        script.MeetingScene(id=f"meeting-{n}", title=each.name, text=each.text, location=each.id)
        for n, each in enumerate(mission.locations)
        if each.size is not Size.SITE and not each.hidden
    ]
    scenes += [
        script.HazardScene(id=f"hazard-{n}", title=each.name, text=each.text, risk=each.risk)
        for n, each in enumerate(mission.hazards)
    ]
    mission, maps = _with_a_map_for_each_enemy(mission)
    contact = CombatScene(id="", title="Contact", enemies=(), defeat=Branch(next=END))
    scenes += [
        evolve(contact, id=f"combat-{n}", enemies=(each.id,), map=maps[n])
        for n, each in enumerate(mission.enemies)
    ]
    scenes += [
        script.CheckScene(
            id=f"objective-{n}",
            title="The objective",
            text=f"{each.name}. {each.text}".strip(),
            skills=natural_fits(_DECIDING_SKILL[mission.type]),
            success=Branch(meet=(each.id,)),
            defeat=Branch(miss=(each.id,)),
        )
        for n, each in enumerate(mission.objectives)
        if not each.hidden
    ]
    # Each group has a fight to itself, so none may arrive late.
    enemies = tuple(evolve(group, arrives=0) for group in mission.enemies)
    ending = script.NarrationScene(id="home", text="There is nothing more to do here.")
    return evolve(mission, enemies=enemies, scenes=(*scenes, ending))


def _with_a_map_for_each_enemy(mission: Mission) -> tuple[Mission, list[str]]:
    """A group fights on the map that has squares for it, or else on a generated one."""
    drawn = {place.group: each for each in reversed(mission.maps) for place in each.enemies}
    kinds, generated, chosen = _LIKELY_GROUND[mission.type], dict[MapKind, str](), []
    for number, group in enumerate(mission.enemies):
        kind = kinds[number % len(kinds)]
        if group.id not in drawn and kind not in generated and len(mission.maps) < MOST_MAPS:
            mission = with_map(mission, generate_map(kind, crc32(mission.name.encode())))
            generated[kind] = reference_to(mission.maps[-1])
        own = drawn.get(group.id)
        chosen.append(reference_to(own) if own else generated.get(kind, ""))
    return mission, chosen


def planned_fights(mission: Mission) -> list[CombatScene]:
    return [scene for scene in with_scenes(mission).scenes if isinstance(scene, CombatScene)]


def only_the_fight(mission: Mission, scene: CombatScene) -> Mission:
    """The mission cut down to one combat scene, with winning it as the only objective."""
    mission = with_scenes(mission)
    goal = Objective(name="Win the fight", id=new_id("win", {each.id for each in mission.hub}))
    won = Branch(meet=(goal.id,))
    alone = evolve(scene, detours=(), next=END, success=won, defeat=Branch(), through=None)
    name = f"{mission.name}: {', '.join(mission.names(scene.enemies))}"
    return evolve(mission, name=name, objectives=(goal,), scenes=(alone,))
