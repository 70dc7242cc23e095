"""Whether any of the story's choices is the best one for every team.

Each choice of each written mission is forced in turn, for two teams, with the rest made sensibly.
"""

from ctov_tui import content
from ctov_tui.fireteam.model.book import BOOK
from ctov_tui.fireteam.model.catalog import Mos
from ctov_tui.fireteam.model.enums import MissionType
from ctov_tui.fireteam.model.scenes import ChoiceScene
from ctov_tui.fireteam.rulings import TUNED
from ctov_tui.games.fireteam.files import load_mission
from ctov_tui.games.fireteam.lab.experiment import Experiment
from ctov_tui.games.fireteam.lab.runs import mission_trial, team_of
from ctov_tui.games.fireteam.lab.story import StoryPolicy

RUNS, SEED = 40, 2029
CLEARLY = 0.15
TEAMS = ("team-leader gunner medic commo", "team-leader medic linguist driver")


def successes(mission, scene, jobs):
    """By the number of each choice that does not give up an objective."""
    team = team_of([BOOK.find(Mos, job) for job in jobs.split()], TUNED)
    required = {each.name for each in mission.objectives if not each.optional}
    numbers = [n for n, each in enumerate(scene.choices, 1) if required.isdisjoint(each.miss)]
    policies = [StoryPolicy(forced={scene.id: number}) for number in numbers]
    trials = [mission_trial(mission, TUNED, "", team, story=each) for each in policies]
    experiment = Experiment(trials, RUNS, SEED, join_in=True)
    experiment.wait()
    return dict(zip(numbers, (each.success.mean for each in experiment.summaries()), strict=True))


def clear_best(rates):
    ranked = sorted(rates, key=rates.get, reverse=True)
    return ranked[0] if len(ranked) > 1 and rates[ranked[0]] >= rates[ranked[1]] + CLEARLY else None


def run(home):
    forks = dominated = 0
    for kind in MissionType:
        mission = load_mission(content.MISSIONS / f"{kind}.toml")
        for scene in (each for each in mission.scenes if isinstance(each, ChoiceScene)):
            rates = [successes(mission, scene, jobs) for jobs in TEAMS]
            forks += 1
            if (best := clear_best(rates[0])) and best == clear_best(rates[1]):
                dominated += 1
                shown = " / ".join(" ".join(f"{r:.0%}" for r in each.values()) for each in rates)
                yield f"  {kind}, {scene.id}: choice {best}", shown
    yield "forks / with one choice clearly best for both teams", f"{forks} / {dominated}"
