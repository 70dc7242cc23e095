"""Start-up, and a burst of keys on a slow line."""

import statistics
import sys
import time

from bench import meter
from ctov_tui.games.fireteam.campaigns import start_demo
from tests.playing import CTOV, demo_at
from tests.screens import Screen
from tests.terminal import Terminal

ONE_LABEL = """
from textual.app import App
from textual.widgets import Label
class One(App):
    def compose(self):
        yield Label("q Quit")
One().run()
"""
STARTS = 11
BAUD = 9600


def seconds_to_paint(command, home):
    start = time.monotonic()
    with Terminal(command, env={"CTOV_HOME": home.root}) as terminal:
        while b"Quit" not in terminal.output:
            assert terminal.read(20), terminal.text()
        return terminal.last_output - start


def burst(home, keys):
    """The line is modelled: each byte arrives ten bit-times after the one before it."""
    twin = Screen(home, start_demo(home.at(home.root / "twin"), 1)).press(*keys).rows
    with meter.ctov(home, "demo", "--seed", "1", "--baud", str(BAUD)) as terminal:
        terminal.first_paint()
        time.sleep(2)
        start = line_free = time.monotonic()
        pending = [(start + number / len(keys), key) for number, key in enumerate(keys)]
        last_key = start
        while pending or [row.rstrip() for row in terminal.screen.rows()] != twin:
            assert time.monotonic() < start + 30, terminal.text()
            if pending and time.monotonic() >= pending[0][0]:
                terminal.send_keys(pending.pop(0)[1])
                last_key = time.monotonic()
            if chunk := terminal.read(0.002):
                line_free = max(line_free, terminal.last_output) + len(chunk) * 10 / BAUD
        return line_free - last_key


def run(home):
    demo_at(home, "round")[0].save.close()
    commands = {
        "one label": [sys.executable, "-c", ONE_LABEL],
        "ctov": CTOV,
        "ctov play": [*CTOV, "play", "demo"],
        "ctov demo": [*CTOV, "demo"],
    }
    rounds = [[seconds_to_paint(each, home) for each in commands.values()] for _ in range(STARTS)]
    medians = list(map(statistics.median, zip(*rounds, strict=True)))
    for name, seconds in zip(commands, medians, strict=True):
        yield (
            f"start to first paint, {name}: ms / ratio",
            f"{1000 * seconds:.0f} / {seconds / medians[0]:.2f}",
        )
    bursts = {
        "30 Enters, each a new screenful": ["enter"] * 30,
        "30 mixed keys": meter.keys_of(
            "enter " * 6 + "down down right left up up " * 2 + "n Keep_left. enter"
        ),
    }
    for name, keys in bursts.items():
        yield f"{name}, at {BAUD} bit/s: s until right", f"{burst(home, keys):.2f}"
