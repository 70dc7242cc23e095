"""A worker process. It reads a pickled job from stdin, and prints a line of JSON for each run."""

import contextlib
import gc
import json
import os
import pickle
import sys
from collections.abc import Iterator, Sequence

from ctov_tui.games.fireteam.lab.runs import Run, StartingPoint, after_the_opening, play_run


def work(
    trials: Sequence[StartingPoint], seed: int, numbers: range
) -> Iterator[tuple[int, int, Run]]:
    """Each run of each trial, with the trial's index and the run's number."""
    with contextlib.suppress(AttributeError, OSError):
        os.nice(5)  # A low priority keeps the game responsive.
    # Runs make millions of short-lived objects and few cycles, so collect garbage less often.
    gc.freeze()
    gc.set_threshold(50_000)
    opened = [after_the_opening(trial) for trial in trials]
    for number in numbers:
        for index, trial in enumerate(opened):
            yield index, number, play_run(trial, seed, number)


if __name__ == "__main__":
    for result in work(*pickle.load(sys.stdin.buffer)):
        print(json.dumps(result), flush=True)
