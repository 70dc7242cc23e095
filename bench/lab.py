"""The balance lab's speed, as `ctov simulate` from start to exit."""

import json
import subprocess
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
