"""A worker process. It reads a pickled job from stdin, and prints a line of JSON for each run."""

import contextlib
import gc
import json
import os
import pickle
import sys

from ctov_tui.games.fireteam.lab.runs import play_runs


def main() -> None:
    trials, seed, numbers = pickle.load(sys.stdin.buffer)
    with contextlib.suppress(AttributeError, OSError):
        os.nice(5)  # A low priority keeps the game responsive.
    # Runs make millions of short-lived objects and few cycles, so collect garbage less often.
    gc.freeze()
    gc.set_threshold(50_000)
    for result in play_runs(trials, seed, numbers):
        print(json.dumps(result), flush=True)


if __name__ == "__main__":
    main()
