"""Counting from outside: what a program on a pseudo-terminal sends, key by key."""

import os
import statistics
import time
from collections import namedtuple
from pathlib import Path

from tests.playing import CTOV
from tests.screens import NAMED_KEYS
from tests.terminal import Terminal

Stroke = namedtuple("Stroke", "key bytes cells seconds")


def ctov(home, *arguments, **terminal):
    return Terminal([*CTOV, *arguments], env={"CTOV_HOME": home.root}, **terminal)


def keys_of(script):
    """Named keys stand for themselves; any other word is typed, with _ for a space."""
    words = script.split()
    return [k for w in words for k in ([w] if w in NAMED_KEYS else w.replace("_", " "))]


def changed_cells(before, after):
    return sum(a != b for a, b in zip(before, after, strict=True))


def without_double_taps(keys):
    """F12 does nothing, but keeps a script's quick presses from counting as double taps."""
    return [each for key in keys for each in (key, "f12")]


def stroke(terminal, key, quiet=0.04):
    terminal.send_keys("f12")
    terminal.settle(0.01, 0.01)
    before, start = terminal.cells(), len(terminal.output)
    sent = time.monotonic()
    terminal.send_keys(key)
    terminal.settle(quiet, patience=0.7)
    size = len(terminal.output) - start
    return Stroke(key, size, changed_cells(before, terminal.cells()), terminal.last_output - sent)


def percentile(values, fraction=0.95):
    ranked = sorted(values)
    return ranked[min(len(ranked) - 1, int(fraction * len(ranked)))]


def median_bytes(strokes):
    return statistics.median(each.bytes for each in strokes)


def total(strokes):
    return sum(each.bytes for each in strokes)


def per_cell(strokes):
    return f"{total(strokes) / sum(each.cells for each in strokes):.2f}"


def resident_megabytes(pid):
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE") / 1e6


def cpu_seconds(pid):
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
