"""NetHack and dialog on the same meter, where they are installed."""

import os
import shutil

from bench import meter
from tests.terminal import Terminal

WALK = "space space " + "l l j j h h k k u n b y " * 3 + "i escape : escape"
GAMES = 3


def measure(command, keys, env, must_quit):
    with Terminal(command, env=env) as terminal:
        paint = len(terminal.first_paint())
        strokes = [meter.stroke(terminal, key, 0.1) for key in keys]
        if must_quit:
            # A game that is killed leaves a lock file, and the next one stops to ask about it.
            terminal.send("\x1b\x1b#quit\ryq" + " " * 8)
            terminal.wait_for_exit()
        return paint, strokes


def run(home):
    nethack = shutil.which("nethack", path=f"{os.environ['PATH']}:/usr/games")
    menu = [word for n in range(12) for word in (str(n), f"An entry of the menu, number {n}")]
    peers = {
        # Its dungeon is random, so it gets several games.
        "NetHack": (
            nethack and [nethack, "-u", "bench", "-p", "Valkyrie", "-@"],
            WALK.split(),
            GAMES,
        ),
        "dialog": (
            shutil.which("dialog") and ["dialog", "--menu", "Choose", "20", "60", "12", *menu],
            ["down"] * 10 + ["up"] * 10,
            1,
        ),
    }
    for name, (command, keys, games) in peers.items():
        if not command:
            yield name, "not installed"
            continue
        for _ in range(games):
            paint, strokes = measure(command, keys, {"HOME": home.root}, name == "NetHack")
            figures = f"{paint} / {meter.median_bytes(strokes)} / {meter.per_cell(strokes)}"
            yield f"{name}: first paint / median key / bytes a changed cell", figures
