"""One run. Its result depends on the seed and its number alone, never on who computes it."""

import random
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from attrs import Factory, frozen

from ctov_tui.advisor.handicaps import Handicap, play_without
from ctov_tui.advisor.initiative import play_for
from ctov_tui.fireteam import solo
from ctov_tui.fireteam.campaign import after_action
from ctov_tui.fireteam.campaign.after_action import AfterActionReview
from ctov_tui.fireteam.engine import Fireteam, new_campaign
from ctov_tui.fireteam.missions.outline import with_scenes
from ctov_tui.fireteam.model.book import DRIVER
from ctov_tui.fireteam.model.campaign import Campaign
from ctov_tui.fireteam.model.catalog import Mos
from ctov_tui.fireteam.model.enums import Counted, MissionType, Status
from ctov_tui.fireteam.model.fight import Stance
from ctov_tui.fireteam.model.mission import MAX_GROUP, Mission
from ctov_tui.fireteam.model.soldier import Soldier
from ctov_tui.fireteam.phases import Base, take_mission
from ctov_tui.fireteam.rulings import Rulings
from ctov_tui.fireteam.soldiers.creation import enlist, ready_soldier, rested
from ctov_tui.fireteam.transition import Transition
from ctov_tui.games.fireteam.lab.story import StoryPolicy
from ctov_tui.kernel.events import Tally
from ctov_tui.kernel.prompts import Command, Roll
from ctov_tui.kernel.records import evolve
from ctov_tui.kernel.refusal import Refusal
from ctov_tui.kernel.seats import COMMANDER

MOST_STEPS = 20_000
MOST_OPENING_STEPS = 50


class Run(NamedTuple):
    success: int
    injuries: int
    evacuations: int
    losses: int
    ammunition: int
    morale: int
    takedowns: int
    before_falling: tuple[int, ...]
    """For each Soldier who was critically injured or ran dry: the enemies taken out until then."""
    unfinished: int
    bled: int = 0
    """1 if anyone was Bleeding Out."""
    rounds: tuple[int, ...] = ()
    """How long each fight lasted."""


@frozen
class StartingPoint:
    """Where each run starts."""

    name: str
    label: str
    state: Campaign
    at_random: bool = False
    until_a_fall: bool = False
    without: tuple[Handicap, ...] = ()
    story: StoryPolicy = Factory(StoryPolicy)


def mission_trial(
    mission: Mission,
    rulings: Rulings,
    label: str,
    campaign: Campaign | None = None,
    *,
    at_random: bool = False,
    without: tuple[Handicap, ...] = (),
    story: StoryPolicy | None = None,
) -> StartingPoint:
    """With the campaign's team, rested, and its standings; or else with a ready team."""
    if campaign is None or not campaign.present:
        campaign = new_campaign("Lab", rulings, team=True)
    seat = solo.PLAYER.id if at_random else COMMANDER.id
    team = tuple(
        evolve(
            rested(each),
            status=Status.ACTIVE,
            seat=seat,
            introduced=True,
            stands_in_for="",
            apart="",
        )
        for each in campaign.on_the_mission
    )
    game = Transition(Campaign("Lab", rulings, team=team, stack=(Base(),)))
    game.state = evolve(
        game.state,
        standings=campaign.standings,
        acquaintances=campaign.acquaintances,
        homebrew=campaign.homebrew,
    )
    take_mission(game, evolve(with_scenes(mission), tips={}))
    game.pop()
    state = _apply(game.state, Command("comradery", values={"total": str(campaign.comradery)}))
    if not mission.secrets:  # Otherwise each run draws its own as it sets out.
        state = _set_out(state, at_random)
    story = story or StoryPolicy()
    return StartingPoint(mission.name, label, state, at_random, without=without, story=story)


def _set_out(state: Campaign, at_random: bool) -> Campaign:
    return evolve(_answer(state, "go"), solo=at_random)


def team_of(jobs: Sequence[Mos], rulings: Rulings) -> Campaign:
    """A campaign with a ready-made Soldier for each job."""
    game = Transition(Campaign("Lab", rulings, stack=(Base(),)))
    for mos in jobs:
        enlist(game, ready_soldier(game.state, mos))
    return game.state


def lone_trial(stance: Stance, rulings: Rulings) -> StartingPoint:
    """One M4 with 15 bullets, in cover, against more enemies than it can ever get through."""
    game = Transition(Campaign("Lab", rulings, stack=(Base(),)))
    soldier: Soldier = ready_soldier(game.state, DRIVER)
    enlist(game, evolve(soldier, gear=(), loadout=(), packed=(), introduced=True))
    take_mission(game, Mission(name="A lone M4", type=MissionType.RECONNAISSANCE))
    game.pop()
    state = _answer(_answer(game.state, "brief"), "go")
    state = _apply(state, Command("fight", values={"count": str(MAX_GROUP), "arrival": "quiet"}))
    state = _answer(state, "stance", **{soldier.id: stance})
    return StartingPoint("A lone M4", f"always {stance}", state, until_a_fall=True)


def _apply(state: Campaign, command: Command) -> Campaign:
    return Fireteam().apply(state, COMMANDER, command).state


def _answer(state: Campaign, option: str, **values: str) -> Campaign:
    return _apply(state, Command(option, Fireteam().prompts(state, COMMANDER)[0].id, values))


def after_the_opening(trial: StartingPoint) -> StartingPoint:
    """Every run is the same until a die is rolled, so those steps need be played only once."""
    if trial.at_random or trial.until_a_fall or not trial.state.progress.begun:
        return trial
    engine, state = Fireteam(), trial.state
    for _ in range(MOST_OPENING_STEPS):
        if type(state.stack[-1]) is AfterActionReview or engine.pending_roll(state):
            break
        if engine.asks(state, COMMANDER)[0].kind == "choice":
            break
        command = _advice(engine, state, trial.without)
        if command is None:
            break
        applied = engine.apply(state, COMMANDER, command)
        if any(applied.tallies()):
            break  # Each run has to count these for itself.
        state = applied.state
    return evolve(trial, state=state)


def _advice(engine: Fireteam, state: Campaign, without: tuple[Handicap, ...]) -> Command | None:
    view, prompts = engine.view(state, COMMANDER), engine.prompts(state, COMMANDER)
    if without:
        return play_without(without, view, COMMANDER, prompts)
    return play_for(view, COMMANDER, prompts)


def play_run(trial: StartingPoint, seed: int, number: int) -> Run:
    rng, engine, state = random.Random(f"{seed}/{number}"), Fireteam(), trial.state
    chance = random.Random(f"story/{seed}/{number}")
    if not state.progress.begun:
        state = _set_out(evolve(state, salt=chance.getrandbits(32)), trial.at_random)
    totals: Counter[str] = Counter()
    taken_out: Counter[str] = Counter()
    fallen: dict[str, int] = {}

    def count(tally: Tally) -> None:
        totals[tally.what] += tally.amount
        if tally.what == Counted.TAKEDOWN:
            taken_out[tally.who] += tally.amount
        elif tally.what in (Counted.INJURY, Counted.EMPTIED):
            fallen.setdefault(tally.who, taken_out[tally.who])

    unfinished, bled, rounds = True, False, []
    for _ in range(MOST_STEPS):
        if type(state.stack[-1]) is AfterActionReview or (trial.until_a_fall and fallen):
            unfinished = False
            break
        ask, seat = engine.asks(state, COMMANDER)[0], COMMANDER
        command: Command | Roll | None
        if ask.dice:
            faces = [_roll(rng, each.count) for each in ask.dice]
            command = Roll(ask.id(state.step), tuple(faces))
        elif trial.until_a_fall:
            command = Command("roll", ask.id(state.step))
        else:
            command = _advice(engine, state, trial.without)
        if (
            isinstance(command, Command)
            and ask.kind == "choice"
            and command.target.startswith("way-")
        ):
            command = Command(trial.story.choose(state, ask, chance), command.prompt)
        if command is None:
            seat, command = solo.PLAYER, _any_answer(engine, state, rng.choice)
        try:
            applied = engine.apply(state, seat, command)
        except Refusal:
            if seat is COMMANDER:
                raise
            continue  # A form whose defaults will not do: choose again.
        if state.under_fire and not applied.state.under_fire:
            rounds.append(state.round + 1)
        state = applied.state
        bled = bled or state.evac is not None
        for tally in applied.tallies():
            count(tally)
    assert state.mission is not None
    return Run(
        int(
            not unfinished
            and not trial.until_a_fall
            and after_action.succeeded(state.mission, state.progress)
        ),
        totals[Counted.INJURY],
        state.progress.evacuations,
        state.progress.losses,
        totals[Counted.AMMUNITION],
        totals[Counted.MORALE],
        totals[Counted.TAKEDOWN],
        tuple(fallen.values()),
        int(unfinished),
        int(bled),
        tuple(rounds),
    )


def _roll(rng: random.Random, dice: int) -> tuple[int, ...]:
    return tuple([int(rng.random() * 6) + 1 for _ in range(dice)])


def _any_answer(engine: Fireteam, state: Campaign, choose: Callable[..., Any]) -> Command:
    prompt = engine.prompts(state, solo.PLAYER)[0]
    option = choose(prompt.options)
    values = {"value": choose(option.choices).value} if option.choices else {}
    return Command(option.id, prompt.id, values)
