"""Mission Details: making scenes from a Hub, for solo play and the balance lab.

Both have the computer as Commander, and it can follow scenes but cannot improvise.
"""

from ctov_tui.fireteam.checks.pool import natural_fits
from ctov_tui.fireteam.model import scenes as script
from ctov_tui.fireteam.model.enums import MissionType, Size, Skill
from ctov_tui.fireteam.model.mission import Mission, Objective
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
    scenes += [
        CombatScene(id=f"combat-{n}", title="Contact", enemies=(each.id,), defeat=Branch(next=END))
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


def planned_fights(mission: Mission) -> list[CombatScene]:
    return [scene for scene in with_scenes(mission).scenes if isinstance(scene, CombatScene)]


def only_the_fight(mission: Mission, scene: CombatScene) -> Mission:
    """The mission cut down to one combat scene, with winning it as the only objective."""
    mission = with_scenes(mission)
    goal = Objective(name="Win the fight", id=new_id("win", {each.id for each in mission.hub}))
    alone = evolve(scene, detours=(), next=END, success=Branch(meet=(goal.id,)), defeat=Branch())
    name = f"{mission.name}: {', '.join(mission.names(scene.enemies))}"
    return evolve(mission, name=name, objectives=(goal,), scenes=(alone,))
