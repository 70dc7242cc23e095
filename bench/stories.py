"""Whether the story's choices matter: the same tactics, with sensible choices and random ones.

The missions were written and tuned with other seeds than the one that measures them here.
"""

from statistics import fmean

from bench.lab import simulate
from ctov_tui import content
from ctov_tui.fireteam.model.enums import MissionType

RUNS, SEED = 200, 2029


def success(home, mission, *flags):
    usual = ("--runs", RUNS, "--seed", SEED, "--rulings", "tuned")
    return simulate(home, mission, *usual, *flags)[0]["success_rate"]


def run(home):
    yield "", "sensible / random"
    rates = []
    for mission in (*MissionType, content.TOUR / "finale.toml"):
        pair = success(home, mission), success(home, mission, "--choices", "random")
        yield f"  {getattr(mission, 'stem', mission)}", "{:.1%} / {:.1%}".format(*pair)
        rates += [pair] if isinstance(mission, MissionType) else []
    yield "all twelve", "{:.1%} / {:.1%}".format(*map(fmean, zip(*rates, strict=True)))
