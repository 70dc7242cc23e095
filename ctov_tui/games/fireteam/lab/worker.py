"""A process that plays its share of the runs: a pickled order in, a line of JSON a run out."""

import contextlib
import gc
import json
import os
import pickle
import sys

from ctov_tui.games.fireteam.lab.runs import play_run


def main() -> None:
    trials, seed, numbers = pickle.load(sys.stdin.buffer)
    with contextlib.suppress(AttributeError, OSError):
        os.nice(5)  # Whoever is playing comes first.
    # Runs make short-lived objects by the million, and few cycles.
    gc.freeze()
    gc.set_threshold(50_000)
    for number in numbers:
        for index, trial in enumerate(trials):
            print(json.dumps([index, number, play_run(trial, seed, number)]), flush=True)


if __name__ == "__main__":
    main()
