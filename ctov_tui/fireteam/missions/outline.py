"""Scenes for a mission that has only a Hub, or for one fight, so that the advisor can run it."""

from attrs import evolve

from ctov_tui.fireteam.checks.pool import natural_fits
from ctov_tui.fireteam.model import scenes as script
from ctov_tui.fireteam.model.enums import MissionType, Size, Skill
from ctov_tui.fireteam.model.mission import Mission, Objective
from ctov_tui.fireteam.model.references import identified, new_id
from ctov_tui.fireteam.model.scenes import END, Branch, CombatScene, Scene

_M = MissionType
_DECIDING_SKILL = {
    _M.EXTRACTION: Skill.HEROICS,
    _M.ASSASSINATION: Skill.SECURITY,
    _M.RECONNAISSANCE: Skill.SECURITY,
    _M.SEARCH_AND_DESTROY: Skill.ENGINEERING,
    _M.CIVILIAN_PROTECTION: Skill.DISCIPLINE,
    _M.ESCORT: Skill.MECHANICS,
    _M.SABOTAGE: Skill.ENGINEERING,
    _M.SEARCH_AND_RESCUE: Skill.FIELDCRAFT,
    _M.INTERDICTION: Skill.COMMUNICATIONS,
    _M.COUNTERINSURGENCY: Skill.DIPLOMACY,
    _M.SPECIAL_RECONNAISSANCE: Skill.SIGNALING,
    _M.GUERRILLA_WARFARE_SUPPORT: Skill.DIPLOMACY,
}


def with_scenes(mission: Mission) -> Mission:
    """Villages, then hazards, then enemies, then a check for each objective."""
    mission = identified(mission)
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
    forces = tuple(evolve(force, arrives=0) for force in mission.enemies)
    ending = script.NarrationScene(id="home", text="There is nothing more to do here.")
    return evolve(mission, enemies=forces, scenes=(*scenes, ending))


def planned_fights(mission: Mission) -> list[CombatScene]:
    return [scene for scene in with_scenes(mission).scenes if isinstance(scene, CombatScene)]


def only_the_fight(mission: Mission, scene: CombatScene) -> Mission:
    """Success is no enemy left standing."""
    mission = with_scenes(mission)
    goal = Objective(name="Win the fight", id=new_id("win", {each.id for each in mission.hub}))
    alone = evolve(scene, detours=(), next=END, success=Branch(meet=(goal.id,)), defeat=Branch())
    name = f"{mission.name}: {', '.join(mission.names(scene.enemies))}"
    return evolve(mission, name=name, objectives=(goal,), scenes=(alone,))
