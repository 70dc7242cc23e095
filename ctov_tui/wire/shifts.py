"""Find text that has moved between two frames, where moving it is cheaper than resending it.

A scroll moves rows up or down; a slide moves the rest of a row left or right. ECH is the escape
sequence that erases characters. Costs are in bytes.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import accumulate
from operator import ne
from typing import NamedTuple

from ctov_tui.wire.abilities import Abilities
from ctov_tui.wire.cells import BLANK, DEFAULT, Cell, Row, is_blank

_MOVE_COST = 4
_ERASE_COST = 3
_GAP_COST = 5
_LONG_RUN = re.compile(rb"\0{9,}")
_SKIPPED_RUN = re.compile(rb"\0{5,}")
_DISTANCES_TRIED = 3
_LONGEST_SLIDE = 12


class Target(NamedTuple):
    """A row to be painted."""

    row: Row
    end: int
    """From this column on the row is blank, so one erase-to-end-of-line paints it."""
    gaps: tuple[tuple[int, int], ...] = ()
    """The start and stop of each earlier run of blanks long enough for ECH to save bytes."""


class Scroll(NamedTuple):
    """Rows `top` to `bottom`, inclusive, move down by `distance`, or up if it is negative."""

    top: int
    bottom: int
    distance: int


def make_target(row: Row, abilities: Abilities) -> Target:
    end, gaps = len(row), []
    # A run of equal cells shows as zeros when the row is compared with itself, one column on.
    edges = differences(row[1:], row)
    if _is_erasable(row[-1], abilities):
        end = edges.rfind(1) + 1
    if abilities.erase_characters and not abilities.compressed:
        runs = _LONG_RUN.finditer(edges, 0, end)
        gaps = [(run.start(), run.end() + 1) for run in runs]
    return Target(row, end, tuple(gap for gap in gaps if _is_erasable(row[gap[0]], abilities)))


def _is_erasable(cell: Cell, abilities: Abilities) -> bool:
    return is_blank(cell) and (abilities.erases_in_color or cell[1].background == DEFAULT)


def gaps_to_erase(target: Target, changed: bytes | bytearray) -> list[tuple[int, int]]:
    """The changed part of each gap, where ECH and the move past it cost less than spaces."""
    return [
        (changed.find(1, start, stop), changed.rfind(1, start, stop) + 1)
        for start, stop in target.gaps
        if changed.count(1, start, stop) > _GAP_COST + _MOVE_COST
    ]


def differences(old: Row, new: Row) -> bytes:
    """1 for each column that differs, else 0."""
    return bytes(map(ne, old, new))


def repaint_cost(old: Row, target: Target) -> int:
    """Roughly how many bytes turn `old` into the target."""
    if old == target.row:
        return 0
    changed = differences(old, target.row)
    gaps = gaps_to_erase(target, changed) if target.gaps else []
    for start, stop in gaps:
        changed = changed[:start] + b"\1" + bytes(stop - start - 1) + changed[stop:]
    text = _SKIPPED_RUN.sub(bytes(_MOVE_COST), changed[: target.end].strip(b"\0"))
    return (
        _MOVE_COST
        + len(text)
        + _GAP_COST * len(gaps)
        + min(_ERASE_COST, changed.count(1, target.end))
    )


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
