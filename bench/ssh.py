"""The real wire: the OpenSSH client with no flags, beside mosh, with every header counted.

It uses the `ssh` that is first on the PATH.
"""

import contextlib
import re
import shutil
import statistics
import subprocess
import time
from collections import namedtuple
from functools import partial

from bench import meter
from bench.mosh import under_mosh
from bench.sshd import behind_sshd
from ctov_tui.games.fireteam.campaigns import start_demo
from tests.hosting import Served
from tests.playing import CTOV, demo_at
from tests.slow_line import SlowLine

SENTENCE = "The road north is empty, and it is dusk."
LETTER_SECONDS, KEY_SECONDS, IDLE_SECONDS = 0.2, 0.5, 20
Cost = namedtuple("Cost", "key up down screen")


def at_the_start(home):
    start_demo(home, 1).close()


def in_a_fight(home):
    demo_at(home, "round")[0].close()


SCRIPT = [*["enter"] * 3, "n", *SENTENCE, "enter", *["enter"] * 30]
PAGES = meter.keys_of(
    "h right right down down right escape t down down down escape J down escape "
    "l pageup pageup escape ? pagedown escape : down down down escape"
)
BATTLE = ["enter", "m", *["right", "down", "tab", "left"] * 5, "escape", *["enter"] * 12]
SCRIPTS = {
    "the script": (at_the_start, SCRIPT, IDLE_SECONDS),
    "pages": (in_a_fight, PAGES, 0),
    "battle map": (in_a_fight, BATTLE, 0),
}


@contextlib.contextmanager
def over_ssh(home, *flags, **speed):
    with Served(home, "demo") as server, SlowLine(server.port, **speed) as line:
        invitation = server.invite("--seat", "commander")
        with server.join(invitation, *flags, port=line.port) as terminal:
            yield terminal, line


def wait(terminal, seconds):
    until = time.monotonic() + seconds
    while time.monotonic() < until:
        terminal.read(until - time.monotonic())


def play(opening, keys, idle):
    """The bytes of joining, each key's cost, and the bytes of the idle time."""
    with opening as (terminal, line):
        terminal.wait_for("Quit")
        wait(terminal, 1)
        joined, costs = line.size, []
        for key in keys:
            before = (line.up.size, line.down.size, len(terminal.output))
            terminal.send_keys(key)
            wait(terminal, LETTER_SECONDS if len(key) == 1 else KEY_SECONDS)
            after = (line.up.size, line.down.size, len(terminal.output))
            costs.append(Cost(key, *(a - b for a, b in zip(after, before, strict=True))))
        played = line.size
        wait(terminal, idle)
        return joined, costs, line.size - played


def ways():
    yield "ssh", over_ssh
    version = subprocess.run(["ssh", "-V"], capture_output=True, text=True).stderr
    if shutil.which("sshd") and tuple(map(int, re.search(r"(\d+)\.(\d+)", version).groups())) >= (
        9,
        5,
    ):
        yield "sshd", behind_sshd
        yield "sshd, no chaff", lambda home: behind_sshd(home, "-oObscureKeystrokeTiming=no")
    if shutil.which("mosh-server"):
        play_it = [*CTOV, "play", "demo"]
        yield "mosh, Textual's driver", partial(under_mosh, [*play_it, "--renderer", "textual"])
        yield "mosh, our driver", partial(under_mosh, play_it)


def run(home):
    yield "", subprocess.run(["ssh", "-V"], capture_output=True, text=True).stderr.strip()
    yield "", "joining / keys up / keys down / idle / all but joining"
    for script, (prepare, keys, idle) in SCRIPTS.items():
        for number, (way, opening) in enumerate(ways()):
            prepare(fresh := home.at(home.root / f"{script.split()[-1]}-{number}"))
            joined, costs, idled = play(opening(fresh), keys, idle)
            _, up, down, screen = (None, *map(sum, list(zip(*costs, strict=True))[1:]))
            yield f"{script}, {way}", f"{joined} / {up} / {down} / {idled} / {up + down + idled}"
            if way.startswith("ssh"):
                shares = f"{screen} / {down / screen:.2f} / {(up + down) / screen:.2f}"
                yield "  screen output / wire bytes for each: down / both ways", shares
            if letters := [each for each in costs if len(each.key) == 1 and keys is SCRIPT]:
                medians = (statistics.median(each[n] for each in letters) for n in (1, 2))
                yield "  a letter, median: up / down", " / ".join(f"{n:.0f}" for n in medians)
