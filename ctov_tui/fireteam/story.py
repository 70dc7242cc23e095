"""Missions as data: stepping through scenes."""

from collections.abc import Iterator
from functools import partial
from typing import TypeGuard

from attrs import evolve, frozen

from ctov_tui.fireteam import scenes as script
from ctov_tui.fireteam.branches import follow, holds, settle_objective
from ctov_tui.fireteam.check import Check
from ctov_tui.fireteam.enemies import reserve
from ctov_tui.fireteam.gear import after_use
from ctov_tui.fireteam.hub import reveal
from ctov_tui.fireteam.play import Ask, Offer, Play
from ctov_tui.fireteam.pool import STAKES, Terms, natural_fits
from ctov_tui.fireteam.reaction import Reaction, most_at_risk, threat
from ctov_tui.fireteam.review import Homecoming
from ctov_tui.fireteam.rounds import open_fight
from ctov_tui.fireteam.scenes import END, Branch, Scene
from ctov_tui.fireteam.state import Campaign, Fight, Frame, Reserve, Result
from ctov_tui.fireteam.terms import Progress, Skill, Term
from ctov_tui.kernel.events import Tone
from ctov_tui.kernel.seats import COMMANDER, Seat
from ctov_tui.kernel.words import alike, listing

SHORT_ENDING = 160


class Beat(Term):
    ENTERING = "entering"
    OPEN = "open"
    WON = "won"
    BOUGHT = "bought"
    LOST = "lost"
    OVER = "over"
    """A pause, to read how the scene ended before the next one pushes it off the screen."""
    LEAVING = "leaving"


@frozen
class Episode(Frame):
    """The scene being played."""

    tag = "scene"
    calm = True
    id: str
    beat: Beat = Beat.ENTERING
    next: str = ""
    detoured: tuple[str, ...] = ()

    def scene(self, state: Campaign) -> Scene | None:
        return state.mission.scene(self.id) if state.mission else None

    def phase(self, state: Campaign) -> str:
        scene = self.scene(state)
        return scene.label if scene else ""

    def advance(self, play: Play) -> bool:
        scene = self.scene(play.state)
        if scene is None:
            play.update_sortie(bookmark="")
            play.become(*[Homecoming()] * alike(self.id, END))
        elif self.beat is Beat.ENTERING:
            self._enter(play, scene)
        elif self.beat is Beat.BOUGHT and isinstance(scene, script.Ordeal):
            self._take(
                scene, evolve(scene.success, next=scene.paid.next or scene.success.next), play
            )
            follow(play, scene.paid)
        elif self.beat in (Beat.WON, Beat.LOST) and isinstance(scene, script.Contest):
            self._take(scene, scene.success if self.beat is Beat.WON else scene.defeat, play)
        elif self.beat is Beat.LEAVING:
            play.become(Episode(self.next))
        elif self.beat is Beat.OPEN and play.state.solo and _is_bookkeeping(scene):
            _settle(scene, holds(play.state, scene.when), play)
        else:
            return False
        return True

    def resume(self, play: Play, result: Result) -> None:
        won = Beat.BOUGHT if result.paid else Beat.WON
        play.revise(beat=won if result.success else Beat.LOST)

    def _enter(self, play: Play, scene: Scene) -> None:
        state = play.state
        for detour in scene.detours:
            if scene.id not in self.detoured and holds(state, detour.when):
                play.become(Episode(detour.next, detoured=(*self.detoured, scene.id)))
                return
        play.revise(beat=Beat.OPEN, detoured=())
        play.revealed = True
        visited = tuple(dict.fromkeys((*state.sortie.visited, scene.id)))
        play.update_sortie(bookmark=scene.id, location=scene.location, visited=visited)
        play.log("SceneBegan", scene.title, Tone.HEADING)
        play.log("Narrated", scene.text)
        play.log("NoteRead", scene.notes, Tone.ASIDE, secret=True)
        if scene.location:
            reveal(play, scene.location)
        if reception := _reception(state, scene):
            play.log("Narrated", reception.text)

    def _take(self, scene: Scene, branch: Branch, play: Play) -> None:
        after = play.mission.after(scene, branch)
        play.revise(beat=Beat.OVER if len(branch.text) > SHORT_ENDING else Beat.LEAVING, next=after)
        play.update_sortie(bookmark=after)
        follow(play, branch)

    def asks(self, state: Campaign, seat: Seat) -> Iterator[Ask]:
        scene = self.scene(state)
        assert scene is not None
        leave = Offer(
            "leave", "Leave the script", self._leave, "improvise; come back any time", "x"
        )
        extra = [leave] * seat.commands
        if self.beat is not Beat.OPEN:
            after = self.next or END
            go_on = Offer("go", "Go on", lambda play: play.become(Episode(after)))
            yield Ask("scene", COMMANDER.id, scene.label, [go_on, *extra], rule="scenes")
            return
        lines = [f"Tip: {scene.tip}"] * bool(scene.tip)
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
            yield Ask("choice", who, "What does the team do?", [*ways, *extra], lines, "scenes")
        else:
            offers = [self._play_it(state, scene), *extra]
            yield Ask("scene", COMMANDER.id, scene.label, offers, lines, _RULES[scene.tag])

    def _play_it(self, state: Campaign, scene: Scene) -> Offer:
        reception = _reception(state, scene)
        if reception and reception.next:
            return Offer("go", "Go on", partial(self._take, scene, evolve(reception, text="")))
        if isinstance(scene, script.CheckScene):
            terms = _terms(scene, reception)
            detail = f"{terms.risk.label} risk, {STAKES[terms.stake]}"
            return Offer("go", "Make the check", partial(_try, terms, reception), detail)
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

    def _choose(self, scene: Scene, way: script.Way, seat: Seat, play: Play) -> None:
        play.log("ChoiceMade", f"The team's choice: {way.label}")
        if way.spend:
            giver = next(each for each in play.state.run_by(seat) if each.has(way.spend))
            play.update(giver.id, gear=after_use(giver.gear, way.spend))
            play.log("GearUsed", f"{giver.name} uses their {way.spend.label}.")
        self._take(scene, way, play)

    def _leave(self, play: Play) -> None:
        play.pop()
        play.log("ScriptLeft", "The Commander leaves the script.", Tone.ASIDE, secret=True)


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


def _terms(scene: script.CheckScene, reception: script.Reception | None) -> Terms:
    return Terms(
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
    said = [f"it costs {named}"] * bool(named) + ["the clock moves"] * (lost.delay > won.delay)
    if said:
        return "; ".join(said)
    return "the story turns" * (
        (lost.next, lost.set, lost.injury) != (won.next, won.set, won.injury)
    )


def _try(terms: Terms, reception: script.Reception | None, play: Play) -> None:
    play.push(Check(terms))
    if reception:
        follow(play, evolve(reception, text=""))


def _spring(scene: script.HazardScene, play: Play) -> None:
    queue = most_at_risk(play.state, scene.first)[: scene.threatens or None]
    terms = threat(scene.label, scene.risk, scene.skills, scene.setting, attack=scene.attack)
    at_risk, if_paid = _loss(scene.success, scene.defeat), _loss(Branch(), scene.paid)
    play.push(Reaction(evolve(terms, at_risk=at_risk, if_paid=if_paid), queue, reports=True))


def _attack(scene: script.CombatScene, play: Play) -> None:
    groups: list[Reserve] = []
    for id in scene.enemies:
        groups += [reserve(force, groups) for force in play.mission.enemies if force.id == id]
    later = tuple(group for group in groups if group.arrives)
    play.set(fight=Fight((), later, to_cover=scene.cover, risk=scene.risk, setting=scene.setting))
    everyone = most_at_risk(play.state)
    terms = threat(scene.label, scene.risk, scene.skills, scene.setting)
    foreseen = everyone if scene.foreseen and holds(play.state, scene.foreseen) else ()
    reaction = Reaction(terms, everyone[: scene.threatens or None])
    open_fight(
        play, [g for g in groups if not g.arrives], reaction, foreseen=foreseen, reports=True
    )


def _settle(scene: script.ObjectiveScene, met: bool, play: Play) -> None:
    settle_objective(play, scene.objective, Progress.MET if met else Progress.MISSED)
    play.revise(beat=Beat.WON if met else Beat.LOST)
