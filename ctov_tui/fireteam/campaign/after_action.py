"""Mission rewards: the After Action Review."""

from collections.abc import Iterator
from functools import partial

from attrs import evolve, frozen

from ctov_tui.fireteam.campaign.downtime import Downtime
from ctov_tui.fireteam.missions.branches import settle_objective
from ctov_tui.fireteam.missions.reputation import ReputationChange
from ctov_tui.fireteam.model.campaign import Campaign, MissionProgress, MissionRecord, Vehicle
from ctov_tui.fireteam.model.enums import Progress, Size, Status
from ctov_tui.fireteam.model.frame import Frame
from ctov_tui.fireteam.model.mission import MAX_POINTS, Mission
from ctov_tui.fireteam.soldiers.creation import bench, rested
from ctov_tui.fireteam.soldiers.promotions import boost
from ctov_tui.fireteam.transition import Ask, Dial, Effect, Offer, Transition
from ctov_tui.kernel.events import Tone
from ctov_tui.kernel.forms import Questions
from ctov_tui.kernel.seats import COMMANDER, Seat
from ctov_tui.kernel.words import count, same_name


def deductions(mission: Mission, progress: MissionProgress) -> list[tuple[str, int]]:
    """What has come off the reward so far, and why."""
    missed = sum(
        each.progress is Progress.MISSED and not each.optional and not each.hidden
        for each in mission.objectives
    )
    rates = mission.deductions
    causes = [
        (count(progress.evacuations, "evacuation"), progress.evacuations * rates.evacuation),
        (count(progress.losses, "Soldier") + " lost", progress.losses * rates.loss),
        (count(missed, "objective") + " missed", missed * rates.objective),
        (count(progress.civilians, "civilian") + " harmed", progress.civilians * rates.civilian),
        ("the Commander's judgment", -progress.adjustment),
    ]
    return [(cause, points) for cause, points in causes if points]


def reward(mission: Mission, progress: MissionProgress) -> int:
    return max(0, mission.reward - sum(points for _, points in deductions(mission, progress)))


def reward_line(mission: Mission, progress: MissionProgress) -> str:
    taken = "".join(f", {-points:+} for {cause}" for cause, points in deductions(mission, progress))
    return f"Reward {mission.reward}{taken}{f': {reward(mission, progress)}' if taken else ''}."


def succeeded(mission: Mission) -> bool:
    counted = [each for each in mission.objectives if not each.optional and not each.hidden]
    return all(each.progress is Progress.MET for each in counted)


@frozen
class ReturnToBase(Frame):
    """Leaves the field, whatever was going on there."""

    tag = "homecoming"

    def advance(self, game: Transition) -> bool:
        game.state = evolve(
            game.state,
            stack=(game.state.stack[0], AfterActionReview()),
            fight=None,
            evac=None,
            requests=(),
        )
        game.state = evolve(game.state, round=0, acted=(), assisted=(), ready=())
        game.log("ReviewBegan", "After Action Review", Tone.HEADING)
        for casualty in game.state.casualties:
            game.put_soldier(evolve(game.soldier(casualty.id), status=Status.EVACUATED))
            game.progress = evolve(game.progress, evacuations=game.state.progress.evacuations + 1)
            game.log("Evacuated", f"{casualty.name} is evacuated on the way home.")
        for objective in game.mission.objectives:
            if objective.progress is Progress.OPEN and not objective.hidden:
                settle_objective(game, objective.id, Progress.MISSED)
        return True


@frozen
class AfterActionReview(Frame):
    tag = "review"

    def phase(self, state: Campaign) -> str:
        return "After Action Review"

    def asks(self, state: Campaign, seat: Seat) -> Iterator[Ask]:
        mission = state.mission
        assert mission is not None
        title = f"{mission.name}: {'accomplished' if succeeded(mission) else 'not accomplished'}"
        if state.progress.awarded:
            points = ", ".join(f"{each.name} {each.points}" for each in state.team)
            offers = [Offer("close", "Close the review", _go_home, "points keep; everything heals")]
            lines = [f"Promotion Points: {points}."] if points else []
            yield Ask("boosts", COMMANDER.id, title, [*offers, *boost(state)], lines, "promotions")
            return
        label = f"Award {count(reward(mission, state.progress), 'Promotion Point')}"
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
            "review", COMMANDER.id, title, offers, [reward_line(mission, state.progress)], "rewards"
        )

    def _award(self, game: Transition) -> None:
        mission, progress = game.mission, game.state.progress
        points = reward(mission, progress)
        game.become(AfterActionReview())  # A new question, so a second "award" is stale.
        game.progress = evolve(game.progress, awarded=True)
        for soldier in game.state.team:
            if soldier.status is Status.LOST:
                bench(game, soldier.id, Status.LOST)
            else:
                game.put_soldier(evolve(game.soldier(soldier.id), points=soldier.points + points))
        earned = count(points, "Promotion Point")
        text = f"{reward_line(mission, progress)} Each Soldier earns {earned}."
        game.log("PointsAwarded", text, Tone.GOOD)
        record = MissionRecord(
            mission.name,
            mission.type,
            succeeded(mission),
            points,
            progress.evacuations,
            progress.losses,
            mission.after_success if succeeded(mission) else mission.after_failure,
            progress.front,
        )
        game.state = evolve(game.state, history=(*game.state.history, record))
        for location in reversed(mission.locations):
            if location.size is Size.CITY and not location.hidden:
                steps, reason = (
                    (1, "the mission helped") if record.success else (-1, "the mission failed")
                )
                game.push(ReputationChange(location.id, steps, reason))


def _judge(id: str, game: Transition, verdict: str) -> None:
    settle_objective(game, id, Progress(verdict))


def ask_tally(state: Campaign, questions: Questions) -> Effect:
    progress = evolve(
        state.progress,
        evacuations=questions.number(
            "evacuations", "Evacuations", state.progress.evacuations, 0, 99
        ),
        losses=questions.number("losses", "Soldiers lost", state.progress.losses, 0, 99),
        civilians=questions.number(
            "civilians", "Civilian casualties", state.progress.civilians, 0, 99
        ),
        adjustment=questions.number(
            "adjustment", "Points more or less", state.progress.adjustment, -MAX_POINTS, MAX_POINTS
        ),
    )
    assert state.mission is not None
    questions.note(line := reward_line(state.mission, progress))

    def adjust(game: Transition) -> None:
        game.state = evolve(game.state, progress=progress)
        game.log("Overridden", f"The Commander sets the tally. {line}", Tone.ASIDE)

    return adjust


def _go_home(game: Transition) -> None:
    """Everything heals; evacuees come back, and those who stood in for them join the reserve."""
    for soldier in game.state.team:
        if soldier.stands_in_for:
            bench(game, soldier.id, Status.RESERVE)
            game.log("SoldierBenched", f"{soldier.name} joins the reserve.")
        elif soldier.status is Status.EVACUATED:
            game.log("SoldierReturned", f"{soldier.name} is back from the hospital.", Tone.GOOD)
    standings = dict(game.state.standings)
    for place in game.mission.locations:
        if place.size is not Size.SITE:
            name = next((known for known in standings if same_name(known, place.name)), place.name)
            standings[name] = place.standing
    tip = game.mission.tips.get("downtime", "")
    game.state = evolve(
        game.state,
        team=tuple(evolve(rested(each), status=Status.ACTIVE) for each in game.state.team),
        standings=standings,
        mission=None,
        progress=MissionProgress(),
        vehicle=Vehicle(),
    )
    game.become(Downtime(tip))
    game.log("DowntimeBegan", "Downtime", Tone.HEADING)
    game.log("Healed", "Wounds heal, Morale returns and kit is made good.")
