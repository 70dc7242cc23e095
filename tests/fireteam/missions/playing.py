"""Plays one mission to its end with no screen, by the advisor or by chance."""

import random
from dataclasses import dataclass, field

from ctov_tui.advisor.fireteam import advise
from ctov_tui.fireteam.engine import Fireteam, new_campaign
from ctov_tui.fireteam.missions.runner import SceneInPlay
from ctov_tui.fireteam.model.campaign import Campaign
from ctov_tui.kernel.prompts import Command, Roll
from ctov_tui.kernel.seats import COMMANDER

MOST_PROMPTS = 3000
# The prompts that are a team's to answer, and the options on them that only a Commander has.
TEAM_PROMPTS = {"choice", "pool", "cost", "exchange"}
COMMANDER_OPTIONS = {"leave", "override", "cancel", "rule"}


@dataclass
class Run:
    success: bool = False
    prompts: list = field(default_factory=list)
    """The kind of each prompt that was answered, rolls aside."""
    events: list = field(default_factory=list)
    scenes: tuple = ()
    evacuations: int = 0
    afield: Campaign | None = None
    """The last state in which a scene was being played."""


def by_chance(prompt, rng):
    plain = [
        option
        for option in prompt.options
        if not option.choices and option.id not in COMMANDER_OPTIONS
    ]
    return rng.choice(plain)


def play(mission, seed, chance=(), state=None):
    """The advisor answers every prompt but those whose kind is in `chance`."""
    rng, engine, run = random.Random(seed), Fireteam(), Run()
    state = state or new_campaign(f"Run {seed}", mission=mission)
    for _ in range(MOST_PROMPTS):
        prompt = engine.prompts(state, COMMANDER)[0]
        if prompt.kind == "downtime":
            run.success, run.evacuations = state.history[-1].success, state.history[-1].evacuations
            return run
        if prompt.dice:
            faces = (tuple(rng.randint(1, 6) for _ in range(each.count)) for each in prompt.dice)
            command = Roll(prompt.id, tuple(faces))
        else:
            run.prompts.append(prompt.kind)
            if prompt.kind in chance:
                option = by_chance(prompt, rng)
            else:
                option = advise(engine.view(state, COMMANDER), prompt)
            command = Command(option.id, prompt.id)
        applied = engine.apply(state, COMMANDER, command)
        state = applied.state
        run.events += applied.events
        run.afield = state if state.frame(SceneInPlay) else run.afield
        run.scenes = state.progress.visited or run.scenes
    raise AssertionError(f"{mission.name}, seed {seed}: no end after {MOST_PROMPTS} prompts")
