"""How hard each written mission is, for the advisor's team and for one that answers at random."""

from bench.lab import simulate
from ctov_tui.fireteam.model.enums import MissionType

RUNS, RANDOM_RUNS = 1000, 100


def run(home):
    advised, chanced = [], []
    for kind in MissionType:
        report, seconds = simulate(home, kind, "--runs", RUNS)
        advised.append(report["success_rate"])
        chanced.append(
            simulate(home, kind, "--runs", RANDOM_RUNS, "--team", "random")[0]["success_rate"]
        )
        figures = f"{advised[-1]:.0%} / {chanced[-1]:.0%} / {seconds:.1f}"
        yield f"{kind}: advisor / at random / s for 1,000", figures
    means = [sum(rates) / len(rates) for rates in (advised, chanced)]
    yield "all twelve: advisor / at random", f"{means[0]:.1%} / {means[1]:.1%}"
