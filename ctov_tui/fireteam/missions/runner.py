"""Missions as data: stepping through scenes."""

from collections.abc import Iterator
from functools import partial
from typing import TypeGuard

from attrs import evolve, field, frozen

from ctov_tui.fireteam.campaign.after_action import ReturnToBase
from ctov_tui.fireteam.checks.pool import STAKES, natural_fits
from ctov_tui.fireteam.checks.risk_assessment import RiskAssessment
from ctov_tui.fireteam.combat.enemies import reserve
from ctov_tui.fireteam.combat.reaction import ReactionPhase, most_at_risk, threat
from ctov_tui.fireteam.combat.rounds import open_fight
from ctov_tui.fireteam.missions.branches import follow, holds, settle_objective
from ctov_tui.fireteam.missions.reveal import reveal
from ctov_tui.fireteam.model import scenes as script
from ctov_tui.fireteam.model.campaign import Campaign
from ctov_tui.fireteam.model.enums import GameEnum, Progress, Skill
from ctov_tui.fireteam.model.fight import Fight, Reserve
from ctov_tui.fireteam.model.frame import Frame, Result
from ctov_tui.fireteam.model.gear import after_use
from ctov_tui.fireteam.model.pool import CheckSetup
from ctov_tui.fireteam.model.scenes import END, Branch, Scene
from ctov_tui.fireteam.transition import Ask, Offer, Transition
from ctov_tui.kernel.events import Tone
from ctov_tui.kernel.seats import COMMANDER, Seat
from ctov_tui.kernel.stored import stored_as
from ctov_tui.kernel.words import alike, listing

SHORT_ENDING = 160


class SceneStage(GameEnum):
    ENTERING = "entering"
    OPEN = "open"
    WON = "won"
    BOUGHT = "bought"
    LOST = "lost"
    OVER = "over"
    """A pause, to read how the scene ended before the next one pushes it off the screen."""
    LEAVING = "leaving"


@frozen
class SceneInPlay(Frame):
    """The scene being played."""

    tag = "scene"
    interruptible = True
    id: str
    stage: SceneStage = field(default=SceneStage.ENTERING, metadata=stored_as("beat"))
    next: str = ""
    detoured: tuple[str, ...] = ()

    def scene(self, state: Campaign) -> Scene | None:
        return state.mission.scene(self.id) if state.mission else None

    def phase(self, state: Campaign) -> str:
        scene = self.scene(state)
        return scene.label if scene else ""

    def advance(self, game: Transition) -> bool:
        scene = self.scene(game.state)
        if scene is None:
            game.progress = evolve(game.progress, bookmark="")
            game.become(*([ReturnToBase()] if alike(self.id, END) else []))
        elif self.stage is SceneStage.ENTERING:
            self._enter(game, scene)
        elif self.stage is SceneStage.BOUGHT and isinstance(scene, script.SceneWithCost):
            self._take(
                scene, evolve(scene.success, next=scene.paid.next or scene.success.next), game
            )
            follow(game, scene.paid)
        elif self.stage in (SceneStage.WON, SceneStage.LOST) and isinstance(
            scene, script.SceneWithOutcome
        ):
            self._take(scene, scene.success if self.stage is SceneStage.WON else scene.defeat, game)
        elif self.stage is SceneStage.LEAVING:
            game.become(SceneInPlay(self.next))
        elif self.stage is SceneStage.OPEN and game.state.solo and _is_bookkeeping(scene):
            _settle(scene, holds(game.state, scene.when), game)
        else:
            return False
        return True

    def resume(self, game: Transition, result: Result) -> None:
        won = SceneStage.BOUGHT if result.paid else SceneStage.WON
        game.become(evolve(self, stage=won if result.success else SceneStage.LOST))

    def _enter(self, game: Transition, scene: Scene) -> None:
        state = game.state
        for detour in scene.detours:
            if scene.id not in self.detoured and holds(state, detour.when):
                game.become(SceneInPlay(detour.next, detoured=(*self.detoured, scene.id)))
                return
        game.become(evolve(self, stage=SceneStage.OPEN, detoured=()))
        game.revealed = True
        visited = tuple(dict.fromkeys((*state.progress.visited, scene.id)))
        game.progress = evolve(
            game.progress, bookmark=scene.id, location=scene.location, visited=visited
        )
        game.log("SceneBegan", scene.title, Tone.HEADING)
        game.log("Narrated", scene.text)
        game.log("NoteRead", scene.notes, Tone.ASIDE, secret=True)
        if scene.location:
            reveal(game, scene.location)
        if reception := _reception(state, scene):
            game.log("Narrated", reception.text)

    def _take(self, scene: Scene, branch: Branch, game: Transition) -> None:
        after = game.mission.after(scene, branch)
        game.become(
            evolve(
                self,
                stage=SceneStage.OVER if len(branch.text) > SHORT_ENDING else SceneStage.LEAVING,
                next=after,
            )
        )
        game.progress = evolve(game.progress, bookmark=after)
        follow(game, branch)

    def asks(self, state: Campaign, seat: Seat) -> Iterator[Ask]:
        scene = self.scene(state)
        assert scene is not None
        leave = Offer(
            "leave", "Leave the script", self._leave, "improvise; come back any time", "x"
        )
        extra = [leave] if seat.commands else []
        if self.stage is not SceneStage.OPEN:
            after = self.next or END
            go_on = Offer("go", "Go on", lambda game: game.become(SceneInPlay(after)))
            yield Ask("scene", COMMANDER.id, scene.label, [go_on, *extra], rule="scenes")
            return
        if isinstance(scene, script.ChoiceScene):
            ways = [
                Offer(
                    f"way-{number}", way.label, partial(self._choose, scene, way, seat), way.detail
                )
                for number, way in enumerate(scene.choices, 1)
                if holds(state, way.when)
                and (not way.spend or any(s.has(way.spend) for s in state.run_by(seat)))
            ]
            who = state.team_seat if ways else COMMANDER.id
            yield Ask(
                "choice",
                who,
                "What does the team do?",
                [*ways, *extra],
                rule="scenes",
                tip=scene.tip,
            )
        else:
            offers = [self._play_it(state, scene), *extra]
            yield Ask(
                "scene", COMMANDER.id, scene.label, offers, rule=_RULES[scene.tag], tip=scene.tip
            )

    def _play_it(self, state: Campaign, scene: Scene) -> Offer:
        reception = _reception(state, scene)
        if reception and reception.next:
            return Offer("go", "Go on", partial(self._take, scene, evolve(reception, text="")))
        if isinstance(scene, script.CheckScene):
            setup = _setup(scene, reception)
            detail = f"{setup.risk.label} risk, {STAKES[setup.stake]}"
            return Offer("go", "Make the check", partial(_try, setup, reception), detail)
        if isinstance(scene, script.HazardScene):
            return Offer("go", "React", partial(_spring, scene), f"{scene.risk.label} risk")
        # With no Commander it is a player who reads these, so they give nothing away.
        assert state.mission is not None
        if isinstance(scene, script.CombatScene):
            detail = "" if state.solo else listing(state.mission.names(scene.enemies))
            return Offer("go", "Start the fight", partial(_attack, scene), detail)
        if isinstance(scene, script.ObjectiveScene):
            met = holds(state, scene.when)
            if state.solo:
                return Offer("go", "Go on", partial(_settle, scene, met))
            (objective,) = state.mission.names([scene.objective])
            detail = f"{'met' if met else 'missed'}: {objective}"
            return Offer("go", "Settle the objective", partial(_settle, scene, met), detail)
        assert isinstance(scene, script.NarrationScene)
        return Offer("go", "Go on", partial(self._take, scene, scene.then))

    def _choose(self, scene: Scene, way: script.SceneChoice, seat: Seat, game: Transition) -> None:
        game.log("ChoiceMade", f"The team's choice: {way.label}")
        if way.spend:
            giver = next(each for each in game.state.run_by(seat) if each.has(way.spend))
            game.put_soldier(evolve(game.soldier(giver.id), gear=after_use(giver.gear, way.spend)))
            game.log("GearUsed", f"{giver.name} uses their {way.spend.label}.")
        self._take(scene, way, game)

    def _leave(self, game: Transition) -> None:
        game.pop()
        game.log("ScriptLeft", "The Commander leaves the script.", Tone.ASIDE, secret=True)


_RULES = {
    "narration": "scenes",
    "check": "risk-assessment",
    "meeting": "reputation",
    "hazard": "reaction",
    "combat": "combat",
    "objective": "rewards",
}


def _is_bookkeeping(scene: Scene) -> TypeGuard[script.ObjectiveScene]:
    return isinstance(scene, script.ObjectiveScene) and not scene.text


def _reception(state: Campaign, scene: Scene) -> script.Reception | None:
    location = state.location(scene.location)
    if location and isinstance(scene, script.MeetingScene):
        return scene.standings.get(location.standing)
    return None


def _setup(scene: script.CheckScene, reception: script.Reception | None) -> CheckSetup:
    return CheckSetup(
        title=scene.label,
        risk=(reception and reception.risk) or scene.risk,
        stake=scene.stake,
        fits=scene.skills or natural_fits(Skill.DIPLOMACY),
        leads=scene.lead,
        setting=scene.setting,
        location=scene.location if isinstance(scene, script.MeetingScene) else "",
        consequence=scene.consequence,
        at_risk=_loss(scene.success, scene.defeat),
        if_paid=_loss(Branch(), scene.paid),
    )


def _loss(won: Branch, lost: Branch) -> str:
    """The kind of loss, without telling what comes next."""
    losses = {
        "an objective": lost.miss or set(won.meet) - set(lost.meet),
        "civilians": lost.civilians > won.civilians,
        "Morale": lost.strain > won.strain,
        "standing": sum(lost.reputation.values()) < sum(won.reputation.values()),
        "the vehicle": lost.vehicle != won.vehicle,
    }
    named = listing(loss for loss, at_stake in losses.items() if at_stake)
    said = ([f"it costs {named}"] if named else []) + (
        ["the clock moves"] if lost.delay > won.delay else []
    )
    if said:
        return "; ".join(said)
    return (
        "the story turns"
        if (lost.next, lost.set, lost.injury) != (won.next, won.set, won.injury)
        else ""
    )


def _try(setup: CheckSetup, reception: script.Reception | None, game: Transition) -> None:
    game.push(RiskAssessment(setup))
    if reception:
        follow(game, evolve(reception, text=""))


def _spring(scene: script.HazardScene, game: Transition) -> None:
    queue = most_at_risk(game.state, scene.first)[: scene.threatens or None]
    setup = threat(scene.label, scene.risk, scene.skills, scene.setting, attack=scene.attack)
    at_risk, if_paid = _loss(scene.success, scene.defeat), _loss(Branch(), scene.paid)
    game.push(ReactionPhase(evolve(setup, at_risk=at_risk, if_paid=if_paid), queue, reports=True))


def _attack(scene: script.CombatScene, game: Transition) -> None:
    groups: list[Reserve] = []
    for id in scene.enemies:
        groups += [reserve(force, groups) for force in game.mission.enemies if force.id == id]
    later = tuple(group for group in groups if group.arrives)
    game.state = evolve(
        game.state,
        fight=Fight((), later, to_cover=scene.cover, risk=scene.risk, setting=scene.setting),
    )
    everyone = most_at_risk(game.state)
    setup = threat(scene.label, scene.risk, scene.skills, scene.setting)
    foreseen = everyone if scene.foreseen and holds(game.state, scene.foreseen) else ()
    reaction = ReactionPhase(setup, everyone[: scene.threatens or None])
    open_fight(
        game, [g for g in groups if not g.arrives], reaction, foreseen=foreseen, reports=True
    )


def _settle(scene: script.ObjectiveScene, met: bool, game: Transition) -> None:
    settle_objective(game, scene.objective, Progress.MET if met else Progress.MISSED)
    game.become(evolve(game.top(SceneInPlay), stage=SceneStage.WON if met else SceneStage.LOST))
