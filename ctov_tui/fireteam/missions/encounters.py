"""Mission Details: turning a written scene into a check, a hazard or a fight."""

from collections.abc import Sequence

from ctov_tui.fireteam.battlefield.grid import Grid
from ctov_tui.fireteam.battlefield.sighting import look
from ctov_tui.fireteam.checks.pool import natural_fits, pool_odds
from ctov_tui.fireteam.checks.reaction_plan import suggested_pool
from ctov_tui.fireteam.checks.risk_assessment import RiskAssessment
from ctov_tui.fireteam.combat.enemies import reserve
from ctov_tui.fireteam.combat.phases import open_fight
from ctov_tui.fireteam.combat.reaction import ReactionPhase, most_at_risk, threat
from ctov_tui.fireteam.events.combat import DeadlineSet
from ctov_tui.fireteam.missions.branches import follow, holds
from ctov_tui.fireteam.missions.oracle import GOT_THE_DROP
from ctov_tui.fireteam.model import scenes as script
from ctov_tui.fireteam.model.campaign import Campaign
from ctov_tui.fireteam.model.enums import Skill, VehicleState
from ctov_tui.fireteam.model.fight import Fight, Reserve
from ctov_tui.fireteam.model.pool import CheckSetup
from ctov_tui.fireteam.model.scenes import Branch, Scene
from ctov_tui.fireteam.tactics import allies
from ctov_tui.fireteam.transition import Transition
from ctov_tui.kernel.events import Tone
from ctov_tui.kernel.records import evolve
from ctov_tui.kernel.words import counts_time, listing, measured

_NOTHING_HAPPENS = Branch()
_VEHICLE_ENDS = {
    None: "stays as it is",
    VehicleState.SOUND: "is sound",
    VehicleState.DAMAGED: "is damaged",
    VehicleState.BROKEN_DOWN: "breaks down",
}


def reception_in(state: Campaign, scene: Scene) -> script.Reception | None:
    """How a meeting's locals receive the team, if the scene says for their standing."""
    if isinstance(scene, script.MeetingScene) and (location := state.location(scene.location)):
        return scene.standings.get(location.standing)
    return None


def check_setup(
    scene: script.CheckScene, reception: script.Reception | None, clock: str
) -> CheckSetup:
    return CheckSetup(
        title=scene.label,
        risk=(reception and reception.risk) or scene.risk,
        stake=scene.stake,
        fits=scene.skills or natural_fits(Skill.DIPLOMACY),
        leads=scene.lead,
        setting=scene.setting,
        location=scene.location if isinstance(scene, script.MeetingScene) else "",
        consequence=scene.consequence,
        at_risk=_loss(scene.success, scene.defeat, clock),
        if_paid=_loss(_NOTHING_HAPPENS, scene.paid, clock),
    )


def odds_ahead(state: Campaign, scene: Scene, way: Branch) -> str:
    """The odds in the check that a choice leads straight to, if no secret affects them."""
    assert state.mission is not None
    ahead = state.mission.scene(state.mission.after(scene, way))
    if type(ahead) is not script.CheckScene or ahead.detours:
        return ""
    setup = check_setup(ahead, None, state.mission.clock)
    if (pool := suggested_pool(state, setup, None)) is None:
        return ""
    chance = f"{pool_odds(state, setup, pool).free:.0%} to pay nothing"
    return (
        f"A check follows: {state.soldier(pool.lead).name} leads with {pool.skill.label}, {chance}."
    )


def _loss(won: Branch, lost: Branch, clock: str) -> str:
    """What the team would lose by `lost`, in general words that do not tell what comes next."""
    delay = lost.delay - won.delay
    losses = {
        "an objective": lost.miss or set(won.meet) - set(lost.meet),
        "Morale": lost.strain > won.strain,
        "reputation": sum(lost.reputation.values()) < sum(won.reputation.values()),
        "time" if counts_time(clock) else measured(delay, clock): delay > 0,
    }
    named = listing(loss for loss, at_stake in losses.items() if at_stake)
    said = [f"it costs {named}"] if named else []
    if lost.civilians > won.civilians:
        said.append("civilians are harmed")
    if lost.injury and lost.injury != won.injury:
        said.append("a Soldier is injured")
    if lost.vehicle != won.vehicle:
        said.append(f"the vehicle {_VEHICLE_ENDS[lost.vehicle]}")
    if not said and (lost.next, lost.set, lost.injury) != (won.next, won.set, won.injury):
        said.append("the story goes another way")
    return "; ".join(said)


def start_check(setup: CheckSetup, reception: script.Reception | None, game: Transition) -> None:
    game.push(RiskAssessment(setup))
    if reception:
        follow(game, evolve(reception, text=""))


def spring_hazard(scene: script.HazardScene, game: Transition) -> None:
    queue = most_at_risk(game.state, scene.first)[: scene.threatens or None]
    setup = threat(scene.label, scene.risk, scene.skills, scene.setting, attack=scene.attack)
    at_risk = _loss(scene.success, scene.defeat, game.mission.clock)
    if_paid = _loss(_NOTHING_HAPPENS, scene.paid, game.mission.clock)
    game.push(ReactionPhase(evolve(setup, at_risk=at_risk, if_paid=if_paid), queue, reports=True))


def start_fight(scene: script.CombatScene, game: Transition) -> None:
    groups: list[Reserve] = []
    for id in scene.enemies:
        groups += [reserve(force, groups) for force in game.mission.enemies if force.id == id]
    later = tuple(group for group in groups if group.arrives)
    game.fight = Fight((), later, to_cover=scene.cover, risk=scene.risk, setting=scene.setting)
    if scene.deadline:
        game.fight = evolve(game.fight, deadline=scene.deadline)
        game.emit(DeadlineSet(scene.deadline))
    if scene.map and (battle_map := game.mission.map(scene.map)):
        if scene.start and holds(game.state, scene.start.when):
            battle_map = evolve(battle_map, team=scene.start.team)
            game.log("Narrated", scene.start.text)
        due = [each for each in scene.allies if holds(game.state, each.when)]
        groups += allies.set_the_scene(game, battle_map, due, groups)
    everyone = most_at_risk(game.state)
    setup = threat(scene.label, scene.risk, scene.skills, scene.setting)
    edge = GOT_THE_DROP in game.progress.flags
    foreseen = everyone if edge or (scene.foreseen and holds(game.state, scene.foreseen)) else ()
    if edge:
        flags = tuple(each for each in game.progress.flags if each != GOT_THE_DROP)
        game.progress = evolve(game.progress, flags=flags)
    reaction = ReactionPhase(setup, everyone[: scene.threatens or None])
    at_once = [group for group in groups if not group.arrives]
    open_fight(game, at_once, reaction, foreseen=foreseen, reports=True)
    if edge or (scene.scouted and holds(game.state, scene.scouted)):
        _report_the_scouting(game, later)


def _report_the_scouting(game: Transition, later: Sequence[Reserve]) -> None:
    if game.fight.board:
        game.log("Scouted", "The team knows where each enemy was a moment ago.", Tone.GOOD)
        look(game, firing=Grid(game.state).enemies)
    for group in later:
        text = f"More enemies are due after round {group.arrives}: {group.count} ({group.name})."
        game.log("Scouted", text)
