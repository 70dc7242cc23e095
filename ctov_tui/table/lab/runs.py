"""One run. Its result depends on the seed and its number alone, never on who computes it."""

import random
from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from attrs import evolve, frozen

from ctov_tui.advisor.initiative import play_for
from ctov_tui.fireteam import review, solo
from ctov_tui.fireteam.engine import Fireteam, new_campaign
from ctov_tui.fireteam.evening import Base, take_mission
from ctov_tui.fireteam.mission import MAX_GROUP, Mission
from ctov_tui.fireteam.outline import with_scenes
from ctov_tui.fireteam.play import Play
from ctov_tui.fireteam.recruit import enlist, ready_soldier, rested
from ctov_tui.fireteam.rulings import Rulings
from ctov_tui.fireteam.soldier import Soldier
from ctov_tui.fireteam.state import Campaign, Stance
from ctov_tui.fireteam.terms import Counted, MissionType, Mos, Status
from ctov_tui.kernel.events import Event
from ctov_tui.kernel.prompts import Command, Roll
from ctov_tui.kernel.refusal import Refusal
from ctov_tui.kernel.seats import COMMANDER

MOST_STEPS = 20_000
_D6 = range(1, 7)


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


@frozen
class Trial:
    """Where each run starts."""

    name: str
    label: str
    state: Campaign
    at_random: bool = False
    until_a_fall: bool = False


def mission_trial(
    mission: Mission,
    rulings: Rulings,
    label: str,
    campaign: Campaign | None = None,
    *,
    at_random: bool = False,
) -> Trial:
    """With the campaign's team, rested, and its standings; or else with a ready team."""
    if campaign is None or not campaign.present:
        campaign = new_campaign("Lab", rulings, team=True)
    seat = solo.PLAYER.id if at_random else COMMANDER.id
    team = tuple(
        evolve(rested(each), status=Status.ACTIVE, seat=seat, introduced=True, stands_in_for="")
        for each in campaign.present
    )
    play = Play(Campaign("Lab", rulings, team=team, stack=(Base(),), standings=campaign.standings))
    take_mission(play, evolve(with_scenes(mission), tips={}))
    play.pop()
    state = _apply(play.state, Command("comradery", values={"total": str(campaign.comradery)}))
    return Trial(mission.name, label, evolve(_answer(state, "go"), solo=at_random), at_random)


def lone_trial(stance: Stance, rulings: Rulings) -> Trial:
    """One M4 with 15 rounds, in cover, against more enemies than it can ever get through."""
    play = Play(Campaign("Lab", rulings, stack=(Base(),)))
    soldier: Soldier = ready_soldier(play.state, Mos.DRIVER)
    enlist(play, evolve(soldier, gear=(), loadout=(), packed=(), introduced=True))
    take_mission(play, Mission(name="A lone M4", type=MissionType.RECONNAISSANCE))
    play.pop()
    state = _answer(_answer(play.state, "brief"), "go")
    state = _apply(state, Command("fight", values={"count": str(MAX_GROUP), "arrival": "quiet"}))
    state = _answer(state, "stance", **{soldier.id: stance})
    return Trial("A lone M4", f"always {stance}", state, until_a_fall=True)


def _apply(state: Campaign, command: Command) -> Campaign:
    return Fireteam().apply(state, COMMANDER, command).state


def _answer(state: Campaign, option: str, **values: str) -> Campaign:
    return _apply(state, Command(option, Fireteam().prompts(state, COMMANDER)[0].id, values))


def play_run(trial: Trial, seed: int, number: int) -> Run:
    rng, engine, state = random.Random(f"{seed}/{number}"), Fireteam(), trial.state
    totals: Counter[str] = Counter()
    taken_out: Counter[str] = Counter()
    fallen: dict[str, int] = {}

    def count(events: Iterable[Event]) -> None:
        for event in events:
            for tally in event.tallies:
                totals[tally.what] += tally.amount
                if tally.what == Counted.TAKEDOWN:
                    taken_out[tally.who] += tally.amount
                elif tally.what in (Counted.INJURY, Counted.EMPTIED):
                    fallen.setdefault(tally.who, taken_out[tally.who])

    unfinished = True
    for _ in range(MOST_STEPS):
        if isinstance(state.stack[-1], review.Review) or (trial.until_a_fall and fallen):
            unfinished = False
            break
        ask, seat = engine.asks(state, COMMANDER)[0], COMMANDER
        command: Command | Roll | None
        if ask.dice:
            faces = tuple([tuple(rng.choices(_D6, k=dice.count)) for dice in ask.dice])
            command = Roll(ask.id(state.step), faces)
        elif trial.until_a_fall:
            command = Command("roll", ask.id(state.step))
        else:
            command = play_for(engine.view(state, seat), seat, engine.prompts(state, seat))
        if command is None:
            seat, command = solo.PLAYER, _any_answer(engine, state, rng.choice)
        try:
            applied = engine.apply(state, seat, command)
        except Refusal:
            if seat is COMMANDER:
                raise
            continue  # A form whose defaults will not do: choose again.
        state = applied.state
        count(applied.events)
    assert state.mission is not None
    return Run(
        int(not unfinished and not trial.until_a_fall and review.succeeded(state.mission)),
        totals[Counted.INJURY],
        state.sortie.evacuations,
        state.sortie.losses,
        totals[Counted.AMMUNITION],
        totals[Counted.MORALE],
        totals[Counted.TAKEDOWN],
        tuple(fallen.values()),
        int(unfinished),
    )


def _any_answer(engine: Fireteam, state: Campaign, choose: Callable[..., Any]) -> Command:
    prompt = engine.prompts(state, solo.PLAYER)[0]
    option = choose(prompt.options)
    values = {"value": choose(option.choices).value} if option.choices else {}
    return Command(option.id, prompt.id, values)
