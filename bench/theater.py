"""Blocks of War: bytes on a real terminal for each scenario, and how long `hard` thinks."""

import time
from collections import Counter

from bench import meter
from ctov_tui.games.theater import theaters
from ctov_tui.games.theater.selfplay import play_out
from ctov_tui.theater.model.scenario import new_theater
from ctov_tui.theater.model.sides import SIDES, Level
from ctov_tui.theater.model.state import Phase

ARROWS = ("up", "down", "left", "right")
WALK = "right " * 14 + "down " * 4 + "left " * 14 + "up " * 7 + "right down " * 4
TOUR = f"""
    enter r {WALK} S right right S + right down down - L pagedown escape ? escape
    t escape h escape l escape : escape
"""
TURNS = 3
MOST_KEYS = 900
HARD_GAMES = 5


def _keys(terminal):
    """Every screen once; then each block marches east if it can, and Enter does all else."""
    yield from meter.keys_of(TOUR)
    for _ in range(MOST_KEYS):
        text = terminal.text()
        if f"Turn {TURNS + 1}/" in text or "The war is over" in text:
            return
        if "Leave it here" in text:
            yield from ("right", "right")
            for _ in range(2):
                if "Why not here?" in terminal.text():
                    yield "left"
        yield "enter"


def _bytes(home, scenario):
    with meter.ctov(home, "theater", scenario, "--seed", "1", "--opponent", "hard") as terminal:
        whole, strokes = [len(terminal.first_paint())], []
        for key in _keys(terminal):
            start, stroke = len(terminal.output), meter.stroke(terminal, key)
            # All that the computer's turn draws is charged to the key that began it.
            terminal.wait_until(lambda: "thinking" not in terminal.text())
            strokes.append(stroke._replace(bytes=len(terminal.output) - start))
            terminal.settle(0.02, patience=0.02)
            terminal.send_keys("ctrl+l")
            whole.append(len(terminal.settle(0.02)))
    moves = [each for each in strokes if each.key in ARROWS and each.bytes]
    yield f"{scenario}: keys", len(strokes)
    yield f"{scenario}: bytes a cursor move (median)", meter.median_bytes(moves)
    yield f"{scenario}: bytes a changed cell", meter.per_cell(strokes)
    yield f"{scenario}: largest screen, bytes", max(whole)
    for part, some in (("in all", strokes), ("in play", strokes[len(meter.keys_of(TOUR)) :])):
        most = meter.percentile(each.bytes for each in some)
        yield f"{scenario}: bytes a key {part} (95th percentile)", most
    slow = meter.percentile(each.seconds for each in strokes if each.bytes)
    yield f"{scenario}: key to last byte (95th percentile)", f"{1000 * slow:.0f} ms"


def _self_play(scenario):
    """A turn's time is all that the computer decides for both sides in it, with the rules' own."""
    spent, built = Counter(), Counter()
    for game in range(HARD_GAMES):
        state = new_theater(theaters.load_scenario(scenario), theaters.tables())
        started = time.perf_counter()
        for after in play_out(state, dict.fromkeys(SIDES, Level.HARD), str(game)):
            spent[game, state.turn, state.active] += time.perf_counter() - started
            for side in SIDES if state.phase is Phase.PRODUCTION else ():
                old = {block.id for block in state.forces[side].blocks}
                built.update(b.unit for b in after.forces[side].blocks if b.id not in old)
            state, started = after, time.perf_counter()
    yield f"{scenario}: slowest hard turn", f"{max(spent.values()):.2f} s of {len(spent)} turns"
    yield f"{scenario}: Infantry among blocks built", f"{built['infantry']} of {built.total()}"


def run(home):
    for scenario in theaters.SCENARIOS:
        yield from _bytes(home, scenario)
    for scenario in theaters.SCENARIOS:
        yield from _self_play(scenario)
