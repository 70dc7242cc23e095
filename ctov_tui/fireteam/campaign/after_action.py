"""Mission rewards: working out the reward, and giving it at the After Action Review."""

from collections.abc import Iterator
from functools import partial

from attrs import frozen

from ctov_tui.fireteam.campaign.downtime import Downtime
from ctov_tui.fireteam.campaign.places import remember_places
from ctov_tui.fireteam.checks.comradery import carry_over
from ctov_tui.fireteam.journal.keeping import bare_hub, note_service
from ctov_tui.fireteam.journal.memory import verdict
from ctov_tui.fireteam.missions.branches import settle_objective
from ctov_tui.fireteam.missions.reputation import ReputationChange
from ctov_tui.fireteam.model.campaign import Campaign, MissionProgress, MissionRecord, Vehicle
from ctov_tui.fireteam.model.catalog import Span
from ctov_tui.fireteam.model.enums import Progress, Size, Status
from ctov_tui.fireteam.model.frame import Frame
from ctov_tui.fireteam.model.memory import MissionKept
from ctov_tui.fireteam.model.mission import MAX_POINTS, Mission, Objective
from ctov_tui.fireteam.soldiers.conditions import wear_off
from ctov_tui.fireteam.soldiers.creation import bench, keep_plot_objects, rested
from ctov_tui.fireteam.soldiers.promotions import boost_offers, buddies_spend, buyers, give_points
from ctov_tui.fireteam.soldiers.split_team import reunite
from ctov_tui.fireteam.tour.at_base import tell_of_one_soldier
from ctov_tui.fireteam.tour.buddies import leave_scars
from ctov_tui.fireteam.tour.record import count_the_mission, tell_the_news
from ctov_tui.fireteam.transition import Ask, Dial, Effect, Offer, Transition
from ctov_tui.kernel.events import Tone
from ctov_tui.kernel.forms import Questions
from ctov_tui.kernel.records import evolve
from ctov_tui.kernel.seats import COMMANDER, Seat
from ctov_tui.kernel.words import count


def deductions(mission: Mission, progress: MissionProgress) -> list[tuple[str, int]]:
    """Each reason why the reward has changed so far, with the points that it takes off."""
    missed = sum(
        each.progress is Progress.MISSED and not each.optional and not each.hidden
        for each in mission.objectives
    )
    extras = sum(each.progress is Progress.MET and each.optional for each in mission.objectives)
    rates = mission.deductions
    causes = [
        (count(progress.evacuations, "evacuation"), progress.evacuations * rates.evacuation),
        (count(progress.losses, "Soldier") + " lost", progress.losses * rates.loss),
        (count(missed, "objective") + " missed", missed * rates.objective),
        (count(progress.civilians, "civilian") + " harmed", progress.civilians * rates.civilian),
        (count(progress.crashes, "crash", "crashes"), progress.crashes * rates.crash),
        (count(extras, "optional objective"), -extras * rates.optional),
    ]
    if missed or progress.team_lost:
        left = mission.reward - sum(points for _, points in causes)
        causes.append(("failing the mission", max(0, left - mission.reward // 2)))
    causes.append(("the Commander's judgment", -progress.adjustment))
    return [(cause, points) for cause, points in causes if points]


def reward(mission: Mission, progress: MissionProgress) -> int:
    return max(0, mission.reward - sum(points for _, points in deductions(mission, progress)))


def reward_line(mission: Mission, progress: MissionProgress) -> str:
    """As in "The reward is 10, less 2 for 1 evacuation, which leaves 8."."""
    taken = "".join(
        f", {'less' if points > 0 else 'plus'} {abs(points)} for {cause}"
        for cause, points in deductions(mission, progress)
    )
    total = f", which leaves {reward(mission, progress)}" if taken else ""
    return f"The reward is {mission.reward}{taken}{total}."


def succeeded(mission: Mission, progress: MissionProgress) -> bool:
    counted = [each for each in mission.objectives if not each.optional and not each.hidden]
    return not progress.team_lost and all(each.progress is Progress.MET for each in counted)


@frozen
class ReturnToBase(Frame):
    """Ends the mission at once, dropping any scene, fight or Med Evac, and begins the review."""

    tag = "homecoming"

    def advance(self, game: Transition) -> bool:
        game.state = evolve(
            game.state,
            stack=(game.state.stack[0], AfterActionReview()),
            fight=None,
            evac=None,
            requests=(),
            round=0,
            acted=(),
            assisted=(),
            ready=(),
        )
        reunite(game)
        game.log("ReviewBegan", "After Action Review", Tone.HEADING)
        for casualty in game.state.casualties:
            game.put_soldier(evolve(casualty, status=Status.EVACUATED))
            game.progress = evolve(game.progress, evacuations=game.progress.evacuations + 1)
            game.log("Evacuated", f"{casualty.name} is evacuated on the way home.")
            note_service(game, casualty.id, "Evacuated on the way home.")
        for objective in game.mission.objectives:
            if objective.progress is Progress.OPEN and not objective.hidden:
                settle_objective(game, objective.id, Progress.MISSED)
        return True


@frozen
class AfterActionReview(Frame):
    """First the Commander settles the reward and awards it; then Soldiers may buy boosts."""

    tag = "review"

    def phase(self, state: Campaign) -> str:
        return "After Action Review"

    def advance(self, game: Transition) -> bool:
        state = game.state
        if not (state.brisk and state.progress.awarded) or buyers(state):
            return False
        _close_review(game)
        return True

    def asks(self, state: Campaign, seat: Seat) -> Iterator[Ask]:
        mission = state.mission
        assert mission is not None
        title = f"{mission.name}: {verdict(succeeded(mission, state.progress))}"
        if state.progress.awarded:
            points = ", ".join(f"{each.name} {each.points}" for each in state.team)
            detail = "unspent points are kept, and every Soldier heals"
            offers = [Offer("close", "Close the review", _close_review, detail)]
            offers += boost_offers(state)
            lines = [f"Promotion Points: {points}."] if points else []
            yield Ask("boosts", COMMANDER.id, title, offers, lines, "promotions")
            return
        label = f"Award {count(reward(mission, state.progress), 'Promotion Point')}"
        offers = [Offer("award", label, _award, "to each Soldier", "a")]
        offers += [_objective_dial(each) for each in mission.objectives if not each.hidden]
        adjust = partial(ask_reward_adjustment, state)
        offers.append(Offer("adjust", "Adjust the reward", key="o", form=adjust))
        lines = [reward_line(mission, state.progress)]
        yield Ask("review", COMMANDER.id, title, offers, lines, "rewards")


def _award(game: Transition) -> None:
    mission, progress = game.mission, game.progress
    points, success = reward(mission, progress), succeeded(mission, progress)
    # Replacing the frame tells the engine that a new question follows.
    game.become(AfterActionReview())
    game.progress = evolve(progress, awarded=True)
    earned = count(points, "Promotion Point")
    text = f"{reward_line(mission, progress)} Each Soldier earns {earned}."
    game.log("PointsAwarded", text, Tone.GOOD)
    for soldier in game.state.team:
        if soldier.status is Status.LOST:
            bench(game, soldier.id, Status.LOST)
        else:
            give_points(game, soldier.id, points)
    count_the_mission(game, success=success)
    # A campaign's first mission may have been taken before it had a theater.
    posting = game.front().post(mission, progress.front)
    record = MissionRecord(
        name=mission.name,
        type=mission.type,
        success=success,
        reward=points,
        evacuations=progress.evacuations,
        losses=progress.losses,
        sequels=mission.after_success if success else mission.after_failure,
        front=posting.hex if posting else progress.front,
    )
    game.state = evolve(game.state, history=(*game.state.history, record))
    steps, reason = (1, "the mission helped") if success else (-1, "the mission failed")
    cities = [each for each in mission.locations if each.size is Size.CITY and not each.hidden]
    game.push(*(ReputationChange(city.id, steps, reason) for city in cities))


def _objective_dial(objective: Objective) -> Offer:
    choices = {str(each): each.value for each in Progress}
    dial = Dial(choices, objective.progress, partial(_set_progress, objective.id))
    return Offer(f"objective-{objective.id}", "Objective", detail=objective.name, dial=dial)


def _set_progress(id: str, game: Transition, verdict: str) -> None:
    settle_objective(game, id, Progress(verdict))


def ask_reward_adjustment(state: Campaign, questions: Questions) -> Effect:
    old = state.progress
    progress = evolve(
        old,
        evacuations=questions.number("evacuations", "Evacuations", old.evacuations, 0, 99),
        losses=questions.number("losses", "Soldiers lost", old.losses, 0, 99),
        civilians=questions.number("civilians", "Civilian casualties", old.civilians, 0, 99),
        adjustment=questions.number(
            "adjustment", "Points more or less", old.adjustment, -MAX_POINTS, MAX_POINTS
        ),
    )
    if old.team_lost:
        hint = "No Soldier was left. Answer no to let the objectives decide."
        failed = questions.yes_no("failed", "The mission failed", True, hint=hint)
        progress = evolve(progress, team_lost=failed)
    assert state.mission is not None
    questions.note(line := reward_line(state.mission, progress))

    def adjust(game: Transition) -> None:
        game.progress = progress
        game.log("Overridden", f"The Commander adjusts the reward. {line}", Tone.ASIDE)

    return adjust


def _close_review(game: Transition) -> None:
    """Everything heals; evacuees come back, and those who stood in for them join the reserve."""
    went = tuple(soldier.id for soldier in game.state.team)
    fallen = [each for each in game.state.bench if each.status is Status.LOST]
    lost = fallen[max(0, len(fallen) - game.progress.losses) :]
    if game.state.solo:
        buddies_spend(game)
    scarred = leave_scars(game)
    for soldier in game.state.team:
        if soldier.stands_in_for:
            bench(game, soldier.id, Status.RESERVE)
            game.log("SoldierBenched", f"{soldier.name} joins the reserve.")
        elif soldier.status is Status.EVACUATED:
            game.log("SoldierReturned", f"{soldier.name} is back from the hospital.", Tone.GOOD)
    wear_off(game, Span.MISSION)
    kept = MissionKept(
        hub=bare_hub(game.mission),
        success=succeeded(game.mission, game.progress),
        reward=reward_line(game.mission, game.progress),
        team=went,
    )
    keep_plot_objects(game, game.vehicle.cargo)
    remember_places(game)
    carry_over(game)
    tip = game.mission.tips.get("downtime", "")
    game.state = evolve(
        game.state,
        team=tuple(evolve(rested(each), status=Status.ACTIVE) for each in game.state.team),
        mission=None,
        progress=MissionProgress(),
        vehicle=Vehicle(),
    )
    game.become(Downtime(tip))
    game.log("DowntimeBegan", "Downtime", Tone.HEADING)
    game.keep(kept)
    game.log("Healed", "Wounds heal, Morale returns and used gear is replaced.")
    tour = game.state.tour
    if tour and not tour.left and not tour.under_way and tour.told < tour.played:
        game.become(Downtime(tip, tour_ended=True))
    tell_the_news(game, lost)
    if game.state.tour and game.state.tour.under_way:
        game.become(Downtime(tip, tell_of_one_soldier(game, lost, scarred)))
