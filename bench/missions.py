"""How hard the written missions are, and what each tactic and the story's choices are worth.

Their numbers were chosen with other seeds than the one that measures them here.
"""

from collections import Counter
from statistics import fmean, quantiles

from bench.lab import simulate
from ctov_tui.fireteam.model.enums import MissionType

RUNS, SEED = 150, 2029
TUNED = ("--rulings", "tuned")
TEAMS = {
    "advisor": TUNED,
    "passive": (*TUNED, "--team", "passive"),
    "random choices": (*TUNED, "--choices", "random"),
    "no flanks": (*TUNED, "--without", "flanks"),
    "no covering fire": (*TUNED, "--without", "covering-fire"),
    "no smoke": (*TUNED, "--without", "smoke"),
    "no First Aid": (*TUNED, "--without", "first-aid"),
    "advisor, by the book": (),
    "passive, by the book": ("--team", "passive"),
}


def run(home):
    yield "", "success / injuries / Bleeding Out / someone lost / rounds, quartiles"
    for team, flags in TEAMS.items():
        reports = []
        for kind in MissionType:
            reports.append(simulate(home, kind, "--runs", RUNS, "--seed", SEED, *flags)[0])
            if team in ("advisor", "passive", "random choices"):
                yield f"  {kind}, {team}", figures(reports[-1:])
        yield f"all twelve, {team}", figures(reports)


def figures(reports):
    success = fmean(each["success_rate"] for each in reports)
    injuries = fmean(each["injuries"]["mean"] for each in reports)
    bled = fmean(each["bleeding_out"]["mean"] for each in reports)
    lost = fmean(1 - each["losses"]["histogram"].get("0", 0) / RUNS for each in reports)
    fights = sum((Counter(r["rounds"]["histogram"]) for r in reports if r["rounds"]), Counter())
    lengths = [int(each) for each in fights.elements()]
    rounds = " ".join(f"{each:.0f}" for each in quantiles(lengths)) if len(lengths) > 1 else "-"
    return f"{success:.1%} / {injuries:.2f} / {bled:.1%} / {lost:.1%} / {rounds}"
