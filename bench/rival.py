"""The theater's `hard` level against that of an earlier version, and tuning its weights.

    python -m bench.rival CHECKOUT [--games N] [--seed S] [--tune ROUNDS]

Both play today's rules and scenarios. CHECKOUT must have `ctov_tui/advisor/theater`.
"""

import argparse
import math
import random
import shutil
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from pathlib import Path
from statistics import pstdev
from unittest.mock import patch

from attrs import asdict

from ctov_tui.advisor.theater import decide
from ctov_tui.advisor.theater.weights import WEIGHTS
from ctov_tui.games.theater import selfplay, theaters
from ctov_tui.theater.model.scenario import new_theater
from ctov_tui.theater.model.sides import SIDES, Level
from ctov_tui.theater.rules.victory import city_count

RIVAL = "rival"
MATCHES = (
    *[("varda-crossing", RIVAL)] * 36,
    *[("millers-bridge", RIVAL)] * 30,
    *[("varda-crossing", Level.PASSIVE)] * 4,
    *[("road-to-uralinsk", RIVAL)] * 10,
    *[("kestrel-islands", RIVAL)] * 2,
    *[("kestrel-islands", Level.PASSIVE)] * 8,
)
SPREAD, STRIDE = 0.35, 0.35


def copy_rival(checkout, folder):
    copy = Path(shutil.copytree(Path(checkout) / "ctov_tui/advisor/theater", Path(folder) / RIVAL))
    for path in copy.glob("*.py"):
        path.write_text(path.read_text().replace("ctov_tui.advisor.theater", RIVAL))
    sys.path.append(folder)


def either_decides(view, prompt, level, seed):
    if level == RIVAL:
        return import_module(RIVAL).decide(view, prompt, Level.HARD, seed)
    return decide(view, prompt, level, seed)


def play(scenario, player, opponent, number, seed, weights):
    """Whether the player won, and a finer measure of how well it did."""
    for name, value in weights.items():
        setattr(WEIGHTS, name, value)
    side, start = SIDES[number % 2], new_theater(theaters.packaged(scenario), theaters.tables())
    with patch.object(selfplay, "decide", either_decides):
        *_, end = selfplay.play_out(start, {side: player, side.enemy: opponent}, f"{seed}/{number}")
    score, won = city_count(end), end.winner is side
    steps = [sum(block.steps for block in end.forces[each].blocks) for each in (side, side.enemy)]
    lead = (score.held[side] - score.held[side.enemy]) / score.total
    early = won * (1 - end.turn / end.terms.turns)
    return won, 0.3 * won + lead + early + 0.5 * (steps[0] - steps[1]) / sum(steps)


def tune(pool, rounds, seed):
    """Each game is played twice, with the weights nudged opposite ways, and the better way wins."""
    chance, weights = random.Random(seed), asdict(WEIGHTS)
    for round in range(rounds):
        pairs = []
        for number, (scenario, opponent) in enumerate(MATCHES):
            nudge = {name: chance.choice((-1, 1)) for name in weights}
            ways = (
                {n: w * math.exp(s * SPREAD * nudge[n]) for n, w in weights.items()}
                for s in (1, -1)
            )
            match = (scenario, Level.HARD, opponent, number, f"{seed}/{round}")
            pairs.append((nudge, [pool.submit(play, *match, way) for way in ways]))
        results = [[game.result() for game in games] for _, games in pairs]
        gains = [up[1] - down[1] for up, down in results]
        for name in weights:
            slope = sum(gain * nudge[name] for gain, (nudge, _) in zip(gains, pairs, strict=True))
            weights[name] *= math.exp(STRIDE * slope / len(gains) / pstdev(gains))
        print(
            round, sum(won for pair in results for won, _ in pair), "of", 2 * len(gains), flush=True
        )
    print({name: float(f"{weight:.2g}") for name, weight in weights.items()})


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seed", default="2032")
    parser.add_argument("--tune", type=int, default=0)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        copy_rival(arguments.checkout, folder)
        with ProcessPoolExecutor(initializer=sys.path.append, initargs=(folder,)) as pool:
            if arguments.tune:
                tune(pool, arguments.tune, arguments.seed)
                return
            for scenario in theaters.SCENARIOS:
                match = (scenario, Level.HARD, RIVAL)
                games = [
                    pool.submit(play, *match, number, arguments.seed, {})
                    for number in range(arguments.games)
                ]
                print(f"{scenario}: {sum(each.result()[0] for each in games)} wins", flush=True)


if __name__ == "__main__":
    main()
