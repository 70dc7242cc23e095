"""The balance lab's speed, as `ctov simulate` from start to exit.

`python -m bench.lab CHECKOUT MISSION...` compares it with the version in another checkout.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.playing import CTOV

FIGHT = Path(__file__).with_name("four-against-eight.toml")


def simulate(home, *arguments):
    start = time.monotonic()
    command = [*CTOV, "simulate", *map(str, arguments), "--json"]
    report = json.loads(subprocess.check_output(command, env={"CTOV_HOME": home.root}))
    return report, time.monotonic() - start


def run(home):
    yield "1,000 fights of four against eight, s", f"{simulate(home, FIGHT)[1]:.1f}"
    yield "1,000 whole missions (the demo), s", f"{simulate(home, 'demo')[1]:.1f}"
    report, _ = simulate(home, "lone-soldier", "--runs", 10_000)
    for each in (report, report["beside"]):
        figure = "{mean:.2f} ({low:.2f}-{high:.2f})".format(**each["before_falling"])
        yield f"a lone M4, {each['label']}: enemies, 10,000 runs", figure


def side_by_side(other_checkout, mission, runs=150):
    """The CPU seconds of both versions. They share one core at once, so noise hits both alike."""
    core = {max(os.sched_getaffinity(0))}
    with tempfile.TemporaryDirectory() as home:
        started = [
            subprocess.Popen(
                [sys.executable, "-m", "ctov_tui", "simulate", mission, "--runs", str(runs)],
                cwd=checkout,
                env={**os.environ, "CTOV_HOME": home, "PYTHONPATH": str(checkout)},
                stdout=subprocess.DEVNULL,
                preexec_fn=lambda: os.sched_setaffinity(0, core),
            )
            for checkout in (Path(other_checkout).resolve(), Path(__file__).resolve().parents[1])
        ]
        seconds = []
        for process in started:
            _, failed, usage = os.wait4(process.pid, 0)
            if failed:
                sys.exit(f"One of the two versions could not simulate {mission}.")
            seconds.append(usage.ru_utime + usage.ru_stime)
    return seconds


if __name__ == "__main__":
    for name in sys.argv[2:]:
        theirs, ours = side_by_side(sys.argv[1], name)
        print(f"{name}: {ours:.1f} s against {theirs:.1f} s, {ours / theirs:.2f} times as long")
