"""Encodes each frame as the fewest bytes that turn the previous frame into it."""

from collections import deque
from collections.abc import Sequence

from ctov_tui.wire import sequences
from ctov_tui.wire.abilities import Abilities
from ctov_tui.wire.cells import BLANK, DEFAULT, SHOWN_ON_BLANKS, UNKNOWN, Cell, Pen, Row
from ctov_tui.wire.glyphs import has_doubtful_width
from ctov_tui.wire.plotter import Plotter
from ctov_tui.wire.sequences import CSI, counted
from ctov_tui.wire.shifts import (
    Scroll,
    Target,
    best_scroll,
    differences,
    gaps_to_erase,
    likely_slides,
    make_target,
    repaint_cost,
)

_MOST_SCROLLS = 4
_FEWEST_CHANGES_TO_REPEAT = 8

_State = tuple[list[Row], bool | None, int | None, int | None, Pen]
"""All that is known of a terminal: its rows, whether its cursor shows, where it is, and its pen."""
_latest_changes: deque[tuple[object, bytes, _State]] = deque(maxlen=8)
"""Seats that see the same picture, as spectators do, go through the same change one after another.

Only the first works out its bytes. The others take them, and the state that they lead to.
"""


class Encoder:
    """Remembers what one terminal shows. It expects `sequences.setup` to have been sent."""

    def __init__(self, abilities: Abilities) -> None:
        self._abilities = abilities
        self._plotter = Plotter(abilities)
        self._shown: list[Row] = []
        self._targets: list[Target] = []
        self._cursor_shown: bool | None = None

    def forget(self) -> None:
        """Assume nothing about the terminal: the next frame is sent whole."""
        self._shown = []
        self._cursor_shown = None

    def encode(self, frame: Sequence[Row], cursor: tuple[int, int] | None = None) -> bytes:
        """The bytes that turn the last frame into this one, with the cursor at (x, y) or hidden."""
        plotter = self._plotter
        change = (self._abilities, cursor, self._state(), [*frame])
        for known, output, state in _latest_changes:
            if known == change:
                shown, self._cursor_shown, plotter.x, plotter.y, plotter.pen = state
                self._shown = [*shown]
                return output
        output = self._work_out(frame, cursor)
        _latest_changes.appendleft((change, output, self._state()))
        return output

    def _state(self) -> _State:
        plotter = self._plotter
        return [*self._shown], self._cursor_shown, plotter.x, plotter.y, plotter.pen

    def _work_out(self, frame: Sequence[Row], cursor: tuple[int, int] | None) -> bytes:
        width, height = len(frame[0]), len(frame)
        if cursor is not None and not (0 <= cursor[0] < width and 0 <= cursor[1] < height):
            cursor = None
        if cursor is None:
            self._show_cursor(False)
        if len(self._shown) != height or len(self._shown[0]) != width:
            self._plotter.clear()
            self._shown = [(BLANK,) * width] * height
        if len(self._targets) != height:
            self._targets = [Target((), 0)] * height
        self._targets = [
            last if last.row is row else make_target(row, self._abilities)
            for last, row in zip(self._targets, frame, strict=True)
        ]
        self._scroll_moved_rows()
        erase_from = self._best_row_to_erase_from()
        for y, target in enumerate(self._targets):
            if y == erase_from:
                self._erase_below(y)
            if self._shown[y] != target.row:
                self._paint_row(y, target)
            self._shown[y] = target.row
        if cursor is not None:
            self._plotter.move(*cursor, frame[cursor[1]])
            self._show_cursor(True)
        return self._plotter.take_output().encode(self._abilities.encoding)

    def _show_cursor(self, shown: bool) -> None:
        if self._abilities.hide_cursor and shown != self._cursor_shown:
            self._plotter.send(sequences.SHOW_CURSOR if shown else sequences.HIDE_CURSOR)
            self._cursor_shown = shown

    def _vacated_cell(self) -> Cell:
        """The cell that a scroll or slide leaves. Terminals differ unless the pen is plain."""
        pen = self._plotter.pen
        plain = pen.background == DEFAULT and not pen.attributes & SHOWN_ON_BLANKS
        return BLANK if plain else UNKNOWN

    def _scroll_moved_rows(self) -> None:
        abilities = self._abilities
        if not (abilities.edit_lines or abilities.scroll_region):
            return
        price = 12 if abilities.edit_lines else 20
        for _ in range(_MOST_SCROLLS):
            scroll = best_scroll(self._shown, self._targets, price)
            if scroll is None:
                return
            top, bottom, distance = scroll
            if self._plotter.pen.background == DEFAULT:
                self._plotter.set_pen_for(BLANK)
            if abilities.edit_lines:
                self._delete_and_insert_lines(scroll)
            else:
                self._scroll_region(scroll)
            band = self._shown[top : bottom + 1]
            vacant = [(self._vacated_cell(),) * len(band[0])] * abs(distance)
            self._shown[top : bottom + 1] = (
                band[-distance:] + vacant if distance < 0 else vacant + band[:-distance]
            )

    def _delete_and_insert_lines(self, scroll: Scroll) -> None:
        count = abs(scroll.distance)
        lower = scroll.bottom - count + 1
        deleted, inserted = (scroll.top, lower) if scroll.distance < 0 else (lower, scroll.top)
        for y, final in ((deleted, "M"), (inserted, "L")):
            # At the foot of the screen, nothing lies below the band to be put back.
            if y == scroll.top or scroll.bottom < len(self._shown) - 1:
                self._plotter.move(0, y)
                self._plotter.send(counted(count, final))

    def _scroll_region(self, scroll: Scroll) -> None:
        top, bottom, distance = scroll
        edge, step = (bottom, "\n") if distance < 0 else (top, sequences.REVERSE_INDEX)
        self._plotter.send(
            f"{CSI}{top + 1};{bottom + 1}r{sequences.absolute_move(0, edge)}"
            f"{step * abs(distance)}{CSI}r"
        )
        self._plotter.x = self._plotter.y = None

    def _best_row_to_erase_from(self) -> int | None:
        """The row from which erasing the screen (ED) and redrawing is cheapest, if there is one."""
        shown, targets = self._shown, self._targets
        changed = [y for y, target in enumerate(targets) if shown[y] != target.row]
        if len(changed) < 2 or self._abilities.compressed:
            return None
        blank = (BLANK,) * len(shown[0])
        best, best_saving, saving = None, 5, 0
        for y in range(len(shown) - 1, changed[0] - 1, -1):
            saving += repaint_cost(shown[y], targets[y]) - repaint_cost(blank, targets[y])
            if saving > best_saving:
                best, best_saving = y, saving
        return best

    def _erase_below(self, y: int) -> None:
        self._plotter.move(0, y)
        self._plotter.set_pen_for(BLANK)
        self._plotter.send(CSI + "J")
        self._shown[y:] = [(BLANK,) * len(self._shown[0])] * (len(self._shown) - y)

    def _paint_row(self, y: int, target: Target) -> None:
        row, end = target.row, target.end
        plotter = self._plotter
        if self._abilities.compressed:
            changed = _cells_to_repeat(self._shown[y], target)
        else:
            changed = bytearray(differences(self._prepare_row(y, target), row))
        x = changed.find(1)
        gaps = dict(gaps_to_erase(target, changed))
        while 0 <= x < end:
            if stop := gaps.get(x):
                plotter.move(x, y, row)
                plotter.set_pen_for(row[x])
                plotter.send(counted(stop - x, "X"))
            x = changed.find(1, stop or self._paint_from(x, y, row, changed))
        if x < 0:
            return
        if changed.rfind(1) - x < 2:
            while x >= 0:
                x = changed.find(1, self._paint_from(x, y, row, changed))
            return
        # Any column from `end` to `x` will do, so a move can often be saved.
        start = plotter.x if plotter.x is not None and end <= plotter.x <= x else end
        plotter.move(start, y, row)
        plotter.set_pen_for(row[-1])
        plotter.send(CSI + "K")

    def _prepare_row(self, y: int, target: Target) -> Row:
        """Erase or slide the row from its first change if that saves bytes. Returns the result."""
        old, row = self._shown[y], target.row
        best_cost = repaint_cost(old, target)
        x = differences(old, row).find(1)
        if best_cost < 12 or x >= target.end:
            return old
        best, best_sequence = old, ""
        for sequence, result in self._row_edits(old, target, x):
            cost = len(sequence) + repaint_cost(result, target)
            if cost < best_cost:
                best, best_sequence, best_cost = result, sequence, cost
        if best_sequence:
            self._plotter.move(x, y, row)
            if best_sequence == CSI + "K":
                self._plotter.set_pen_for(row[-1])
            self._plotter.send(best_sequence)
        return best

    def _row_edits(self, old: Row, target: Target, x: int) -> list[tuple[str, Row]]:
        """Each erasure or slide from column `x` that might help, with the row that it leaves."""
        width = len(old)
        edits = []
        if target.end < width:
            edits.append((CSI + "K", old[:x] + target.row[-1:] * (width - x)))
        for distance in likely_slides(old, target, x):
            if any(len(glyph) != 1 or glyph >= "\u2e80" for glyph, _ in old[x:]):
                break  # Terminals differ on sliding characters of other widths than one.
            count = abs(distance)
            vacant = (self._vacated_cell(),) * count
            if distance < 0 and self._abilities.delete_characters:
                edits.append((counted(count, "P"), old[:x] + old[x + count :] + vacant))
            # Some emulators keep what is pushed over the edge, and a later DCH brings it back.
            elif distance > 0 and self._abilities.insert_characters and old[-count][0] == " ":
                edits.append((counted(count, "@"), old[:x] + vacant + old[x:-count]))
        return edits

    def _paint_from(self, x: int, y: int, row: Row, changed: bytearray) -> int:
        """Paint at least the cell at `x`, and return the column after the last one painted."""
        plotter = self._plotter
        cell = glyph, pen = row[x]
        plotter.move(x, y, row)
        plotter.set_pen_for(cell)
        width = len(row)
        stop = x + 1
        wide = stop < width and row[stop][0] == ""
        if has_doubtful_width(glyph, wide):
            return self._paint_doubtful(x, y, row, changed)
        if wide:
            stop += 1
        elif glyph != " ":
            stop = _end_of_word(row, stop, changed, pen)
            glyph = "".join([cell[0] for cell in row[x:stop]])
        plotter.send(glyph)
        plotter.x = stop if stop < width else None
        return stop

    def _paint_doubtful(self, x: int, y: int, row: Row, changed: bytearray) -> int:
        """Paint a glyph whose width terminals disagree on, without shifting the rest of the row."""
        plotter = self._plotter
        stop = x + 1
        if stop < len(row) and row[stop][0] == "":
            stop += 1
            plotter.send("  ")
            plotter.x = stop if stop < len(row) else None
            plotter.move(x, y)
        plotter.send(row[x][0])
        plotter.x = None
        if stop < len(row):
            changed[stop] = 1
        return stop


def _cells_to_repeat(old: Row, target: Target) -> bytearray:
    """For a link that compresses: the changed cells, or all of them if the row is mostly new.

    Skipping the letters that happen to match would cut up words and rows that zlib knows whole.
    """
    changed = bytearray(differences(old, target.row))
    letters = sum(glyph != " " for glyph, _ in target.row[: target.end])
    if changed.count(1, 0, target.end) >= max(_FEWEST_CHANGES_TO_REPEAT, letters / 2):
        return bytearray(b"\1" * len(changed))
    return changed


def _end_of_word(row: Row, x: int, changed: bytearray, pen: Pen) -> int:
    """The end of a run of changed cells that have this pen, are one column wide and not blank."""
    width = len(row)
    while x < width and changed[x]:
        glyph, cell_pen = row[x]
        if cell_pen != pen or len(glyph) != 1 or not ("!" <= glyph < "\u0300" or glyph in "─━═"):
            break
        x += 1
    return x
