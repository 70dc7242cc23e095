"""A worker process. It reads a pickled job from stdin, and prints a line of JSON for each run."""

import contextlib
import gc
import json
import os
import pickle
import sys

from ctov_tui.games.fireteam.lab.runs import after_the_opening, play_run

RUNS_IN_A_BATCH = 10
"""Each write wakes the parent process, which takes time from the runs."""


def main() -> None:
    trials, seed, numbers = pickle.load(sys.stdin.buffer)
    with contextlib.suppress(AttributeError, OSError):
        os.nice(5)  # A low priority keeps the game responsive.
    # Runs make millions of short-lived objects and few cycles, so collect garbage less often.
    gc.freeze()
    gc.set_threshold(50_000)
    trials = [after_the_opening(trial) for trial in trials]
    for first in range(0, len(numbers), RUNS_IN_A_BATCH):
        lines = [
            json.dumps([index, number, play_run(trial, seed, number)])
            for number in numbers[first : first + RUNS_IN_A_BATCH]
            for index, trial in enumerate(trials)
        ]
        print("\n".join(lines), flush=True)


if __name__ == "__main__":
    main()
