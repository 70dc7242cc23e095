"""A slow line: how long the OpenSSH client takes to join, and to catch up after a burst of keys."""

import shutil
import time

from bench.ssh import at_the_start, over_ssh, wait
from tests.playing import demo_at

BITS = 9600
ROUND_TRIPS = (0.3, 0.6)


def after_a_mission(home):
    demo_at(home, "review")[0].close()


LOG = ["l", *["pageup"] * 9]
BURSTS = {
    "10 pages of log in 1 s": (after_a_mission, LOG, 1),
    "10 pages of log in 3 s": (after_a_mission, LOG, 3),
    "30 Enters in 4 s": (at_the_start, ["enter"] * 30, 4),
    "30 Enters in 9 s": (at_the_start, ["enter"] * 30, 9),
    "30 keys in 1 s": (after_a_mission, [*LOG, *["down"] * 20], 1),
}
QUIET_SECONDS = 2.5


def burst(terminal, line, keys, seconds):
    """From the last key: to its arrival at the server, and to the last change on the screen."""
    start = time.monotonic()
    for number, key in enumerate(keys):
        wait(terminal, start + number * seconds / len(keys) - time.monotonic())
        terminal.send_keys(key)
    last_key = time.monotonic()
    wait(terminal, 0.03)
    arrived = line.up.free_at + line.round_trip / 2
    terminal.settle(QUIET_SECONDS, QUIET_SECONDS)
    behind, shown = terminal.last_output - last_key, terminal.screen.rows()
    line.bits = 0
    terminal.press("ctrl+l", quiet=1)
    assert terminal.screen.rows() == shown, "the screen had stopped short of the last frame"
    return arrived - last_key, behind


def run(home):
    for round_trip in ROUND_TRIPS:
        joins = []
        for name, (prepare, keys, seconds) in BURSTS.items():
            shutil.rmtree(home.saves, ignore_errors=True)
            prepare(home)
            with over_ssh(home, bits=BITS, round_trip=round_trip) as (terminal, line):
                start = time.monotonic()
                terminal.wait_for("Quit")
                joins.append(time.monotonic() - start)
                wait(terminal, 1.5)
                figures = " / ".join(f"{s:.2f}" for s in burst(terminal, line, keys, seconds))
            yield f"{round_trip} s round trip, {name}: s for the key / the screen", figures
        yield f"{round_trip} s round trip: s to join", f"{min(joins):.2f} to {max(joins):.2f}"
