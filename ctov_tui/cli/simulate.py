"""`ctov simulate`: plays a mission many times, and reports on its balance."""

import json
import sys
from argparse import Namespace
from collections.abc import Sequence
from typing import Any

from attrs import asdict

from ctov_tui.advisor.handicaps import Handicap
from ctov_tui.cli import Failure
from ctov_tui.cli.mission_names import find_mission
from ctov_tui.cli.output import say, write
from ctov_tui.fireteam.missions.outline import only_the_fight, planned_fights
from ctov_tui.fireteam.model.book import BOOK
from ctov_tui.fireteam.model.campaign import MAX_TEAM
from ctov_tui.fireteam.model.catalog import Mos
from ctov_tui.fireteam.model.fight import Stance
from ctov_tui.fireteam.model.mission import Mission
from ctov_tui.fireteam.model.scenes import ChoiceScene
from ctov_tui.fireteam.rulings import BY_THE_BOOK, TUNED, Rulings
from ctov_tui.games.fireteam.codecs import CODEC
from ctov_tui.games.fireteam.files import SCHEMA
from ctov_tui.games.fireteam.homebrew_files import HomebrewFolder
from ctov_tui.games.fireteam.lab.experiment import Experiment
from ctov_tui.games.fireteam.lab.report import Summary
from ctov_tui.games.fireteam.lab.runs import StartingPoint, lone_trial, mission_trial, team_of
from ctov_tui.games.fireteam.lab.story import Choosing, StoryPolicy
from ctov_tui.kernel.problems import Problems
from ctov_tui.kernel.words import did_you_mean, slug
from ctov_tui.storage.folders import SAVE_FILE, find_campaign
from ctov_tui.storage.home import Home

LONE_SOLDIER = "lone-soldier"
_PRESETS = {"book": BY_THE_BOOK, "by-the-book": BY_THE_BOOK, "tuned": TUNED}


def run(arguments: Namespace) -> None:
    trials = _starting_points(arguments)
    experiment = Experiment(trials, arguments.runs, arguments.seed, arguments.cores, join_in=True)
    try:
        while not experiment.wait(0.2):
            if sys.stderr.isatty():
                write(f"\r{experiment.progress:.0%} (Ctrl+C cancels)", sys.stderr)
    finally:
        experiment.cancel()
        if sys.stderr.isatty():
            write(f"\r{'':24}\r", sys.stderr)
    if experiment.failure:
        raise Failure(experiment.failure)
    if not arguments.json:
        say(*experiment.lines())
        return
    first, *others = map(_as_json, experiment.summaries())
    say(json.dumps({**first, "seed": arguments.seed, "beside": others[0] if others else None}))


def _as_json(summary: Summary) -> dict[str, Any]:
    success = summary.success
    return {
        "mission": summary.name,
        "label": summary.label,
        "runs": summary.runs,
        "unfinished": summary.unfinished,
        "success_rate": success and success.mean,
        "success_interval": success and [success.low, success.high],
        **{name: each and asdict(each) for name, each in summary.measures.items()},
    }


def _starting_points(arguments: Namespace) -> list[StartingPoint]:
    home, campaign = Home.find(), None
    if arguments.campaign:
        campaign = SCHEMA.load(find_campaign(home, arguments.campaign) / SAVE_FILE).state
    default = campaign.rulings if campaign else BY_THE_BOOK
    sets = [(text, _rulings(text, default)) for text in arguments.rulings or ()]
    if len(sets) > 2:
        raise Failure("Give --rulings at most twice: two sets fit side by side.")
    sets = sets or [("this table" if campaign else "by the book", default)]
    if arguments.mission == LONE_SOLDIER:
        if len(sets) > 1 or arguments.fight or arguments.team != "advisor" or arguments.without:
            raise Failure(
                f"{LONE_SOLDIER} takes one --rulings at most, and no --fight, --team or --without."
            )
        return [lone_trial(stance, sets[0][1]) for stance in (Stance.TRADE, Stance.DUCK)]
    mission = find_mission(home, arguments.mission, [LONE_SOLDIER])
    if arguments.fight:
        fights = {slug(scene.id): scene for scene in planned_fights(mission)}
        if slug(arguments.fight) not in fights:
            raise Failure(
                f'There is no fight "{arguments.fight}". {did_you_mean(arguments.fight, fights)}'
            )
        mission = only_the_fight(mission, fights[slug(arguments.fight)])
    at_random = arguments.team == "random"
    without = tuple(map(Handicap, arguments.without or ()))
    if at_random and without:
        raise Failure("--without does not go with --team random, which has no tactics to give up.")
    if arguments.team == "passive":
        without += (Handicap.MOVES,)
    if arguments.mos:
        if campaign:
            raise Failure("--mos does not go with --campaign, which has a team of its own.")
        campaign = team_of(_jobs(home, arguments.mos), default)
    story = StoryPolicy(Choosing(arguments.choices), _forced(mission, arguments.choose or ()))
    if at_random and story != StoryPolicy():
        raise Failure("--choices and --choose do not go with --team random.")
    return [
        mission_trial(
            mission, rulings, label, campaign, at_random=at_random, without=without, story=story
        )
        for label, rulings in sets
    ]


def _jobs(home: Home, text: str) -> list[Mos]:
    catalog, jobs = BOOK.plus(HomebrewFolder(home)()), []
    for name in text.split(","):
        if not (mos := catalog.find(Mos, name)):
            known = (each.id for each in catalog.mos)
            raise Failure(f'--mos: there is no job "{name}". {did_you_mean(name, known)}')
        jobs.append(mos)
    if len(jobs) > MAX_TEAM:
        raise Failure(f"--mos: a team holds at most {MAX_TEAM}.")
    return jobs


def _forced(mission: Mission, texts: Sequence[str]) -> dict[str, int]:
    forks, forced = [each.id for each in mission.scenes if isinstance(each, ChoiceScene)], {}
    for text in texts:
        id, _, number = text.partition("=")
        if not isinstance(scene := mission.scene(id), ChoiceScene):
            raise Failure(f'--choose: there is no choice scene "{id}". {did_you_mean(id, forks)}')
        if number not in map(str, range(1, len(scene.choices) + 1)):
            raise Failure(f"--choose: write {id}=N, where N is 1 to {len(scene.choices)}.")
        forced[scene.id] = int(number)
    return forced


def _rulings(text: str, default: Rulings) -> Rulings:
    data = CODEC.write(default)
    for part in text.split(","):
        name, equals, value = part.partition("=")
        if equals:
            data[slug(name).replace("-", "_")] = value
        elif slug(name) in _PRESETS:
            data = CODEC.write(_PRESETS[slug(name)])
        else:
            raise Failure(f'--rulings: "{name}" is not book, tuned or a change like ties=both.')
    try:
        return CODEC.read(data, Rulings)
    except Problems as error:
        raise Failure(f"--rulings: {error}") from None
