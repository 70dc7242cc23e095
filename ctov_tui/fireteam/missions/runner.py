"""Playing a written mission, one scene after another."""

from collections.abc import Iterator
from functools import partial
from typing import TypeGuard

from attrs import field, frozen

from ctov_tui.fireteam.campaign.after_action import ReturnToBase
from ctov_tui.fireteam.casualties.damage import use_item
from ctov_tui.fireteam.checks.comradery import start_afresh
from ctov_tui.fireteam.checks.pool import STAKES
from ctov_tui.fireteam.checks.risk_assessment import RiskAssessment
from ctov_tui.fireteam.missions import oracle
from ctov_tui.fireteam.missions.branches import follow, holds, settle_objective
from ctov_tui.fireteam.missions.encounters import (
    check_setup,
    odds_ahead,
    reception_in,
    spring_hazard,
    start_check,
    start_fight,
)
from ctov_tui.fireteam.missions.lots import lot
from ctov_tui.fireteam.missions.reputation import note_ration, without_rises
from ctov_tui.fireteam.missions.reveal import reveal
from ctov_tui.fireteam.model import scenes as script
from ctov_tui.fireteam.model.campaign import Campaign
from ctov_tui.fireteam.model.enums import GameEnum, Progress, Stake
from ctov_tui.fireteam.model.frame import Frame, Result
from ctov_tui.fireteam.model.scenes import END, Branch, Scene
from ctov_tui.fireteam.soldiers.conditions import end_scene
from ctov_tui.fireteam.transition import Ask, Effect, Offer, Transition
from ctov_tui.kernel.events import Tone
from ctov_tui.kernel.forms import Questions
from ctov_tui.kernel.records import evolve
from ctov_tui.kernel.seats import COMMANDER, Seat
from ctov_tui.kernel.stored import stored_as
from ctov_tui.kernel.words import alike, listing

SHORT_ENDING = 160
"""Characters. After a longer ending, the game waits for a key before the next scene."""


class SceneStage(GameEnum):
    ENTERING = "entering"
    OPEN = "open"
    WON = "won"
    BOUGHT = "bought"
    """Won by paying a Cost."""
    LOST = "lost"
    DRIVEN_THROUGH = "driven-through"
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
    """The scenes whose detours led here. Coming back to one plays it, so detours cannot loop."""

    hoping: str = ""
    """What the check that is under way is for, if the team is trying something of its own."""

    def scene(self, state: Campaign) -> Scene | None:
        return state.mission.scene(self.id) if state.mission else None

    def phase(self, state: Campaign) -> str:
        scene = self.scene(state)
        return scene.label if scene else ""

    def advance(self, game: Transition) -> bool:
        scene, stage = self.scene(game.state), self.stage
        if scene is None:
            game.progress = evolve(game.progress, bookmark="")
            game.pop()
            if alike(self.id, END):
                game.push(ReturnToBase())
        elif stage in (SceneStage.OPEN, SceneStage.OVER) and game.state.brisk:
            return self._go_unasked(game, scene)
        elif stage is SceneStage.OPEN:
            # With no Commander, an objective with nothing to read needs nobody to settle it.
            if not (game.state.solo and _is_bookkeeping(scene)):
                return False
            _settle(scene, holds(game.state, scene.when), game)
        elif stage is SceneStage.ENTERING:
            self._enter(game, scene)
        elif stage is SceneStage.LEAVING:
            game.become(SceneInPlay(self.next))
        elif stage is SceneStage.BOUGHT and isinstance(scene, script.SceneWithCost):
            success = evolve(scene.success, next=scene.paid.next or scene.success.next)
            self._take(scene, without_rises(success), game)
            follow(game, without_rises(scene.paid))
        elif stage is SceneStage.WON and isinstance(scene, script.SceneWithOutcome):
            self._take(scene, scene.success, game)
        elif stage is SceneStage.LOST and isinstance(scene, script.SceneWithOutcome):
            self._take(scene, scene.defeat, game)
        elif stage is SceneStage.DRIVEN_THROUGH and isinstance(scene, script.CombatScene):
            self._take(scene, scene.through or scene.defeat, game)
        else:
            return False
        return True

    def _go_unasked(self, game: Transition, scene: Scene) -> bool:
        """Take the only way on. The screens hold back a question until its story has been read."""
        if self.stage is SceneStage.OVER:
            game.become(SceneInPlay(self.next or END))
            return True
        if isinstance(scene, script.ChoiceScene):
            offers = list(self._choices(game.state, COMMANDER, scene))
        else:
            offers = [self._play_it(game.state, scene)]
        if len(offers) != 1:
            return False
        game.log("Tip", scene.tip and f"Tip: {scene.tip}", Tone.ASIDE)
        offers[0].take(game, {})
        return True

    def resume(self, game: Transition, result: Result) -> None:
        if self.hoping and isinstance(scene := self.scene(game.state), script.ChoiceScene):
            resumed = evolve(self, hoping="")
            game.become(resumed)
            if way := oracle.settle(game, self.hoping, _open_ways(game.state, scene), result):
                resumed._take(scene, way, game)
            return
        won = SceneStage.BOUGHT if result.paid else SceneStage.WON
        lost = SceneStage.DRIVEN_THROUGH if result.pushed_through else SceneStage.LOST
        game.become(evolve(self, stage=won if result.success else lost))

    def _enter(self, game: Transition, scene: Scene) -> None:
        state = game.state
        for detour in scene.detours:
            if scene.id not in self.detoured and holds(state, detour.when):
                game.become(SceneInPlay(detour.next, detoured=(*self.detoured, scene.id)))
                return
        game.become(evolve(self, stage=SceneStage.OPEN, detoured=()))
        game.revealed = True
        start_afresh(game)
        visited = tuple(dict.fromkeys((*state.progress.visited, scene.id)))
        game.progress = evolve(
            game.progress, bookmark=scene.id, location=scene.location, visited=visited
        )
        game.log("SceneBegan", scene.title, Tone.HEADING)
        game.log("Narrated", scene.text)
        game.log("NoteRead", scene.notes, Tone.ASIDE, secret=True)
        if scene.location:
            reveal(game, scene.location)
        if reception := reception_in(state, scene):
            game.log("Narrated", reception.text)

    def _take(self, scene: Scene, branch: Branch, game: Transition) -> None:
        end_scene(game)
        after = game.mission.after(scene, branch)
        stage = SceneStage.OVER if len(branch.text) > SHORT_ENDING else SceneStage.LEAVING
        game.become(evolve(self, stage=stage, next=after))
        game.progress = evolve(game.progress, bookmark=after)
        follow(game, branch)

    def asks(self, state: Campaign, seat: Seat) -> Iterator[Ask]:
        scene = self.scene(state)
        assert scene is not None
        who, kind, title, rule, tip = COMMANDER.id, "scene", scene.label, "scenes", scene.tip
        if self.stage is not SceneStage.OPEN:
            following = SceneInPlay(self.next or END)
            offers, tip = [Offer("go", "Go on", lambda game: game.become(following))], ""
        elif isinstance(scene, script.ChoiceScene):
            kind, title = "choice", "What does the team do?"
            if offers := list(self._choices(state, seat, scene)):
                who = state.team_seat
            if state.solo:
                offers = self._for_solo(state, scene, offers)
        else:
            offers, rule = [self._play_it(state, scene)], _RULES[scene.tag]
        if seat.commands:
            offers.append(_LEAVE)
        yield Ask(kind, who, title, offers, rule=rule, tip=tip)

    def _for_solo(
        self, state: Campaign, scene: script.ChoiceScene, offers: list[Offer]
    ) -> list[Offer]:
        """In an order that tells nothing, and with room for an idea of the player's own."""
        if state.mission and not state.mission.tips:
            offers.sort(key=lambda each: lot(state, "order", scene.id, each.id))
        ways = _open_ways(state, scene)
        offers = [evolve(each, about=odds_ahead(state, scene, ways[each.id])) for each in offers]
        if not oracle.has_hopes(state, ways):
            return offers

        def ask(questions: Questions) -> Effect:
            hope, setup = oracle.ask_attempt(state, scene, ways, questions)
            return lambda game: game.become(RiskAssessment(setup), evolve(self, hoping=hope))

        detail = "the oracle sets the risk"
        return [*offers, Offer("try", "Try something else", None, detail, "o", ask, rule="oracle")]

    def _choices(self, state: Campaign, seat: Seat, scene: script.ChoiceScene) -> Iterator[Offer]:
        for id, choice in _open_ways(state, scene).items():
            item = choice.spend
            affordable = not item or any(soldier.has(item) for soldier in state.run_by(seat))
            if affordable:
                choose = partial(self._choose, scene, choice, seat)
                detail = choice.detail or (f"uses your {item.label}" if item else "")
                yield Offer(id, choice.label, choose, detail)

    def _play_it(self, state: Campaign, scene: Scene) -> Offer:
        reception = reception_in(state, scene)
        if reception and reception.next:
            return Offer("go", "Go on", partial(self._take, scene, evolve(reception, text="")))
        if isinstance(scene, script.CheckScene):
            setup = check_setup(scene, reception, state.mission.clock if state.mission else "")
            setup = evolve(setup, goodwill=without_rises(scene.success) != scene.success)
            detail = f"{setup.risk.label} risk, {STAKES[setup.stake]}"
            return Offer("go", "Make the check", partial(start_check, setup, reception), detail)
        if isinstance(scene, script.HazardScene):
            detail = f"{scene.risk.label} risk, {STAKES[Stake.DAMAGE]}"
            return Offer("go", "React", partial(spring_hazard, scene), detail)
        # With no Commander it is a player who reads these, so they give nothing away.
        assert state.mission is not None
        if isinstance(scene, script.CombatScene):
            detail = "" if state.solo else listing(state.mission.names(scene.enemies))
            return Offer("go", "Start the fight", partial(start_fight, scene), detail)
        if isinstance(scene, script.ObjectiveScene):
            met = holds(state, scene.when)
            if state.solo:
                return Offer("go", "Go on", partial(_settle, scene, met))
            (objective,) = state.mission.names([scene.objective])
            detail = f"it is {'met' if met else 'missed'}: {objective}"
            return Offer("go", "Settle the objective", partial(_settle, scene, met), detail)
        assert isinstance(scene, script.NarrationScene)
        return Offer("go", "Go on", partial(self._take, scene, scene.then))

    def _choose(
        self, scene: Scene, choice: script.SceneChoice, seat: Seat, game: Transition
    ) -> None:
        game.log("ChoiceMade", f"The team's choice: {choice.label}")
        if choice.spend:
            giver = next(each for each in game.state.run_by(seat) if each.has(choice.spend))
            use_item(game, giver.id, choice.spend)
            game.log("GearUsed", f"{giver.name} uses their {choice.spend.label}.")
        branch: Branch = choice
        if choice.spend and choice.spend.food:
            branch = without_rises(choice, game.progress.fed)
            note_ration(game, (id for id, steps in choice.reputation.items() if steps > 0))
        self._take(scene, branch, game)


def _open_ways(state: Campaign, scene: script.ChoiceScene) -> dict[str, script.SceneChoice]:
    numbered = enumerate(scene.choices, 1)
    return {f"way-{number}": each for number, each in numbered if holds(state, each.when)}


def _leave(game: Transition) -> None:
    game.pop()
    game.log("ScriptLeft", "The Commander leaves the script.", Tone.ASIDE, secret=True)


_LEAVE = Offer("leave", "Leave the script", _leave, "improvise; come back any time", "x")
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


def _settle(scene: script.ObjectiveScene, met: bool, game: Transition) -> None:
    settle_objective(game, scene.objective, Progress.MET if met else Progress.MISSED)
    game.become(evolve(game.top(SceneInPlay), stage=SceneStage.WON if met else SceneStage.LOST))
