"""Mission rewards: the After Action Review."""

from collections.abc import Iterator
from functools import partial

from attrs import evolve, frozen

from ctov_tui.fireteam.branches import settle_objective
from ctov_tui.fireteam.downtime import Downtime
from ctov_tui.fireteam.mission import MAX_POINTS, Mission
from ctov_tui.fireteam.play import Ask, Dial, Effect, Offer, Play
from ctov_tui.fireteam.promotions import boost
from ctov_tui.fireteam.recruit import bench, rested
from ctov_tui.fireteam.reputation import Proposal
from ctov_tui.fireteam.state import Campaign, Frame, Record, Sortie, Vehicle
from ctov_tui.fireteam.terms import Progress, Size, Status
from ctov_tui.kernel.events import Tone
from ctov_tui.kernel.forms import Questions
from ctov_tui.kernel.seats import COMMANDER, Seat
from ctov_tui.kernel.words import count, same_name


def deductions(mission: Mission, sortie: Sortie) -> list[tuple[str, int]]:
    """What has come off the reward so far, and why."""
    missed = sum(
        each.progress is Progress.MISSED and not each.optional and not each.hidden
        for each in mission.objectives
    )
    rates = mission.deductions
    causes = [
        (count(sortie.evacuations, "evacuation"), sortie.evacuations * rates.evacuation),
        (count(sortie.losses, "Soldier") + " lost", sortie.losses * rates.loss),
        (count(missed, "objective") + " missed", missed * rates.objective),
        (count(sortie.civilians, "civilian") + " harmed", sortie.civilians * rates.civilian),
        ("the Commander's judgment", -sortie.adjustment),
    ]
    return [(cause, points) for cause, points in causes if points]


def reward(mission: Mission, sortie: Sortie) -> int:
    return max(0, mission.reward - sum(points for _, points in deductions(mission, sortie)))


def reward_line(mission: Mission, sortie: Sortie) -> str:
    taken = "".join(f", {-points:+} for {cause}" for cause, points in deductions(mission, sortie))
    return f"Reward {mission.reward}{taken}{f': {reward(mission, sortie)}' if taken else ''}."


def succeeded(mission: Mission) -> bool:
    counted = [each for each in mission.objectives if not each.optional and not each.hidden]
    return all(each.progress is Progress.MET for each in counted)


@frozen
class Homecoming(Frame):
    """Leaves the field, whatever was going on there."""

    tag = "homecoming"

    def advance(self, play: Play) -> bool:
        play.set(stack=(play.state.stack[0], Review()), fight=None, evac=None, requests=())
        play.set(round=0, acted=(), assisted=(), ready=())
        play.log("ReviewBegan", "After Action Review", Tone.HEADING)
        for casualty in play.state.casualties:
            play.update(casualty.id, status=Status.EVACUATED)
            play.update_sortie(evacuations=play.state.sortie.evacuations + 1)
            play.log("Evacuated", f"{casualty.name} is evacuated on the way home.")
        for objective in play.mission.objectives:
            if objective.progress is Progress.OPEN and not objective.hidden:
                settle_objective(play, objective.id, Progress.MISSED)
        return True


@frozen
class Review(Frame):
    tag = "review"

    def phase(self, state: Campaign) -> str:
        return "After Action Review"

    def asks(self, state: Campaign, seat: Seat) -> Iterator[Ask]:
        mission = state.mission
        assert mission is not None
        title = f"{mission.name}: {'accomplished' if succeeded(mission) else 'not accomplished'}"
        if state.sortie.awarded:
            points = ", ".join(f"{each.name} {each.points}" for each in state.team)
            offers = [Offer("close", "Close the review", _go_home, "points keep; everything heals")]
            lines = [f"Promotion Points: {points}."] * bool(points)
            yield Ask("boosts", COMMANDER.id, title, [*offers, *boost(state)], lines, "promotions")
            return
        label = f"Award {count(reward(mission, state.sortie), 'Promotion Point')}"
        offers = [Offer("award", label, self._award, "to each Soldier", "a")]
        for objective in mission.objectives:
            if not objective.hidden:
                verdicts = {str(each): each.value for each in Progress}
                dial = Dial(verdicts, objective.progress, partial(_judge, objective.id))
                offers.append(
                    Offer(
                        f"objective-{objective.id}", "Objective", detail=objective.name, dial=dial
                    )
                )
        offers.append(Offer("adjust", "Adjust the reward", key="o", form=partial(ask_tally, state)))
        yield Ask(
            "review", COMMANDER.id, title, offers, [reward_line(mission, state.sortie)], "rewards"
        )

    def _award(self, play: Play) -> None:
        mission, sortie = play.mission, play.state.sortie
        points = reward(mission, sortie)
        play.become(Review())  # A new question, so a second "award" is stale.
        play.update_sortie(awarded=True)
        for soldier in play.state.team:
            if soldier.status is Status.LOST:
                bench(play, soldier.id, Status.LOST)
            else:
                play.update(soldier.id, points=soldier.points + points)
        text = (
            f"{reward_line(mission, sortie)} Each Soldier earns {count(points, 'Promotion Point')}."
        )
        play.log("PointsAwarded", text, Tone.GOOD)
        record = Record(
            mission.name,
            mission.type,
            succeeded(mission),
            points,
            sortie.evacuations,
            sortie.losses,
            mission.after_success if succeeded(mission) else mission.after_failure,
            sortie.front,
        )
        play.set(history=(*play.state.history, record))
        for location in reversed(mission.locations):
            if location.size is Size.CITY and not location.hidden:
                steps, reason = (
                    (1, "the mission helped") if record.success else (-1, "the mission failed")
                )
                play.push(Proposal(location.id, steps, reason))


def _judge(id: str, play: Play, verdict: str) -> None:
    settle_objective(play, id, Progress(verdict))


def ask_tally(state: Campaign, questions: Questions) -> Effect:
    sortie = evolve(
        state.sortie,
        evacuations=questions.number("evacuations", "Evacuations", state.sortie.evacuations, 0, 99),
        losses=questions.number("losses", "Soldiers lost", state.sortie.losses, 0, 99),
        civilians=questions.number(
            "civilians", "Civilian casualties", state.sortie.civilians, 0, 99
        ),
        adjustment=questions.number(
            "adjustment", "Points more or less", state.sortie.adjustment, -MAX_POINTS, MAX_POINTS
        ),
    )
    assert state.mission is not None
    questions.note(line := reward_line(state.mission, sortie))

    def adjust(play: Play) -> None:
        play.set(sortie=sortie)
        play.log("Overridden", f"The Commander sets the tally. {line}", Tone.ASIDE)

    return adjust


def _go_home(play: Play) -> None:
    """Everything heals; evacuees come back, and those who stood in for them join the reserve."""
    for soldier in play.state.team:
        if soldier.stands_in_for:
            bench(play, soldier.id, Status.RESERVE)
            play.log("SoldierBenched", f"{soldier.name} joins the reserve.")
        elif soldier.status is Status.EVACUATED:
            play.log("SoldierReturned", f"{soldier.name} is back from the hospital.", Tone.GOOD)
    standings = dict(play.state.standings)
    for place in play.mission.locations:
        if place.size is not Size.SITE:
            name = next((known for known in standings if same_name(known, place.name)), place.name)
            standings[name] = place.standing
    tip = play.mission.tips.get("downtime", "")
    play.set(
        team=tuple(evolve(rested(each), status=Status.ACTIVE) for each in play.state.team),
        standings=standings,
        mission=None,
        sortie=Sortie(),
        vehicle=Vehicle(),
    )
    play.become(Downtime(tip))
    play.log("DowntimeBegan", "Downtime", Tone.HEADING)
    play.log("Healed", "Wounds heal, Morale returns and kit is made good.")
