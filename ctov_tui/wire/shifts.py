"""Find text that has moved between two frames, where moving it is cheaper than resending it."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import accumulate
from operator import ne
from typing import NamedTuple

from ctov_tui.wire.cells import BLANK, DEFAULT, Cell, Row, is_blank

_MOVE_COST = 4
_ERASE_COST = 3
_SKIPPED_RUN = re.compile(rb"\0{5,}")
_DISTANCES_TRIED = 3
_LONGEST_SLIDE = 12


class Target(NamedTuple):
    """A row to be painted."""

    row: Row
    end: int
    """From this column on, one erasure paints the row."""


class Scroll(NamedTuple):
    """Rows `top` to `bottom`, inclusive, move down by `distance`, or up if it is negative."""

    top: int
    bottom: int
    distance: int


def make_target(row: Row, erases_in_color: bool) -> Target:
    last = row[-1]
    if not is_erasable(last, erases_in_color):
        return Target(row, len(row))
    return Target(row, bytes(map(last.__ne__, row)).rfind(1) + 1)


def is_erasable(cell: Cell, erases_in_color: bool) -> bool:
    return is_blank(cell) and (erases_in_color or cell[1].background == DEFAULT)


def differences(old: Row, new: Row) -> bytes:
    """1 for each column that differs, else 0."""
    return bytes(map(ne, old, new))


def repaint_cost(old: Row, target: Target) -> int:
    """Roughly how many bytes turn `old` into the target."""
    if old == target.row:
        return 0
    changed = differences(old, target.row)
    text = _SKIPPED_RUN.sub(bytes(_MOVE_COST), changed[: target.end].strip(b"\0"))
    return _MOVE_COST + len(text) + min(_ERASE_COST, changed.count(1, target.end))


def best_scroll(shown: Sequence[Row], targets: Sequence[Target], price: int) -> Scroll | None:
    """The scroll that saves most, if it saves more than `price` bytes."""
    distances = _likely_distances(shown, targets)
    if not distances:
        return None
    height = len(shown)
    blank = (BLANK,) * len(shown[0])
    costs = [repaint_cost(old, target) for old, target in zip(shown, targets, strict=True)]
    blanking = [
        cost - repaint_cost(blank, target) for cost, target in zip(costs, targets, strict=True)
    ]
    blanking_before = [0, *accumulate(blanking)]
    best, best_saving = None, price
    for distance in distances:
        count = abs(distance)
        # Walk towards the rows left vacant, keeping the best run of moved rows that ends here.
        rows = range(height - count) if distance < 0 else range(height - 1, count - 1, -1)
        run_start, run_saving = rows[0], 0
        for y in rows:
            if run_saving <= 0:
                run_start, run_saving = y, 0
            run_saving += costs[y] - repaint_cost(shown[y - distance], targets[y])
            vacant = y + 1 if distance < 0 else y - count
            saving = run_saving + blanking_before[vacant + count] - blanking_before[vacant]
            if saving > best_saving:
                top, bottom = sorted((run_start, y - distance))
                best, best_saving = Scroll(top, bottom, distance), saving
    return best


def _likely_distances(shown: Sequence[Row], targets: Sequence[Target]) -> list[int]:
    changed = [y for y, target in enumerate(targets) if shown[y] != target.row]
    if len(changed) < 2:
        return []
    places: defaultdict[Row, list[int]] = defaultdict(list)
    for y in changed:
        places[shown[y]].append(y)
    votes: Counter[int] = Counter()
    for y in changed:
        if targets[y].end:
            for source in places.get(targets[y].row, ()):
                votes[y - source] += targets[y].end
    return [distance for distance, _ in votes.most_common(_DISTANCES_TRIED)]


def likely_slides(old: Row, target: Target, x: int) -> list[int]:
    """Distances, rightwards if positive, by which the text from column `x` on may have slid."""
    new = target.row
    slides = []
    for count in range(1, min(_LONGEST_SLIDE, target.end - x - 5) + 1):
        # Blanks would match at any distance, so the sample is the end of the text.
        stop = target.end
        start = max(x + count, stop - 6)
        if old[start - count : stop - count] == new[start:stop]:
            slides.append(count)
        stop = min(stop, len(new) - count)
        start = max(x, stop - 6)
        if start < stop and old[start + count : stop + count] == new[start:stop]:
            slides.append(-count)
    return slides[:_DISTANCES_TRIED]
