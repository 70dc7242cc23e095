"""Plays the balance lab's runs in the background, with one worker process for each core."""

import json
import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import ctov_tui
from ctov_tui.games.fireteam.lab import report
from ctov_tui.games.fireteam.lab.runs import Run, StartingPoint
from ctov_tui.games.fireteam.lab.worker import work

PROGRESS_SECONDS = 0.5
BAR_WIDTH = 40


class Experiment:
    """Starts its workers as soon as it is created.

    They are plain subprocesses. `multiprocessing` would either fork this threaded process or
    interfere with the terminal that it is drawing on.

    With `join_in`, this process does the work of one of them, which saves starting it. That is
    for a caller that has no screen to keep responsive.
    """

    def __init__(
        self,
        trials: Sequence[StartingPoint],
        runs: int,
        seed: int,
        cores: int | None = None,
        *,
        join_in: bool = False,
    ) -> None:
        self.trials = trials
        self.runs = runs
        self.seed = seed
        self.failure = ""
        self.on_progress: Callable[[], None] = lambda: None
        self._results: list[dict[int, Run]] = [{} for _ in trials]
        self._cancelled = False
        self._last_progress = time.monotonic()
        self._lock = threading.Lock()
        cores = min(runs, cores or _cores())
        self._running = cores
        self._workers = [_start_worker() for _ in range(cores - 1 if join_in else cores)]
        jobs: list[Callable[[range], None]] = [partial(self._collect, w) for w in self._workers]
        if join_in:
            jobs.append(self._play)
        self._threads = [
            threading.Thread(target=job, args=(range(first, runs, cores),), daemon=True)
            for first, job in enumerate(jobs)
        ]
        for thread in self._threads:
            thread.start()

    @property
    def done(self) -> bool:
        return not self._running

    @property
    def progress(self) -> float:
        return sum(map(len, self._results)) / (self.runs * len(self.trials))

    def wait(self, seconds: float | None = None) -> bool:
        for thread in self._threads:
            thread.join(seconds)
        return self.done

    def cancel(self) -> None:
        self._cancelled = not self.done
        for worker in self._workers:
            worker.kill()

    def summaries(self) -> list[report.Summary]:
        in_order = ([runs[number] for number in sorted(runs)] for runs in self._results)
        return [
            report.summarize(trial, runs) for trial, runs in zip(self.trials, in_order, strict=True)
        ]

    def lines(self) -> list[str]:
        """What to show now: a progress bar, or the report, or why there is none."""
        if not self.done:
            return [f"[{'#' * int(BAR_WIDTH * self.progress):<{BAR_WIDTH}}] {self.progress:.0%}"]
        if self._cancelled or self.failure:
            return [self.failure or "Cancelled."]
        return report.lines(self.summaries(), self.seed)

    def _play(self, numbers: range) -> None:
        """Play these runs in this process. It runs in a thread."""
        try:
            for index, number, run in work(self.trials, self.seed, numbers):
                if self._cancelled:
                    break
                self._store(index, number, run)
        except Exception as error:
            self.failure = f"A run failed: {type(error).__name__}: {error}"
        self._finish_a_job()

    def _collect(self, worker: "subprocess.Popen[bytes]", numbers: range) -> None:
        """Send a worker the numbers of its runs, and store its results. It runs in a thread."""
        assert worker.stdin and worker.stdout and worker.stderr
        try:
            with worker:
                worker.stdin.write(pickle.dumps((self.trials, self.seed, numbers)))
                worker.stdin.close()
                for line in worker.stdout:
                    index, number, run = json.loads(line)
                    self._store(index, number, Run(*run))
                last_error = worker.stderr.read().decode(errors="replace").strip().split("\n")[-1]
        except (OSError, ValueError) as error:
            last_error = str(error)
        if worker.returncode and not self._cancelled:
            self.failure = f"A run failed: {last_error or 'its process was killed'}"
        self._finish_a_job()

    def _store(self, index: int, number: int, run: Run) -> None:
        self._results[index][number] = run
        if time.monotonic() - self._last_progress > PROGRESS_SECONDS:
            self._last_progress = time.monotonic()
            self.on_progress()

    def _finish_a_job(self) -> None:
        with self._lock:
            self._running -= 1
        self.on_progress()


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _start_worker() -> "subprocess.Popen[bytes]":
    return subprocess.Popen(
        [sys.executable, "-m", "ctov_tui.games.fireteam.lab.worker"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        cwd=Path(ctov_tui.__file__).parent.parent,
    )
