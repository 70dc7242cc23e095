"""Track the terminal's cursor and pen, and collect the sequences that change them."""

from ctov_tui.wire import sequences
from ctov_tui.wire.abilities import Abilities
from ctov_tui.wire.cells import PLAIN, SHOWN_ON_BLANKS, Cell, Pen, Row, is_blank

_LONGEST_RETYPING = 4


class Plotter:
    """`x` and `y` are None where terminals may disagree about the cursor's place."""

    def __init__(self, abilities: Abilities) -> None:
        self._abilities = abilities
        self._output: list[str] = []
        self.x: int | None = None
        self.y: int | None = None
        self.pen = PLAIN

    def take_output(self) -> str:
        output = "".join(self._output)
        self._output.clear()
        return output

    def send(self, sequence: str) -> None:
        self._output.append(sequence)

    def clear(self) -> None:
        self.send(sequences.CLEAR)
        self.x, self.y, self.pen = 0, 0, PLAIN

    def move(self, x: int, y: int, row: Row | None = None) -> None:
        """Move the cursor in the fewest bytes. Given the `row`, that may be by retyping cells."""
        if x == self.x and y == self.y:
            return
        ways = [sequences.absolute_move(x, y)]
        if self.y is not None:
            vertical = sequences.vertical_move(self.y, y, self._abilities)
            ways.append(sequences.horizontal_move(self.x, x, self._abilities) + vertical)
            if row is not None:
                if self.x is not None and (text := self._retype(row, self.x, x)):
                    ways.append(vertical + text)
                if text := self._retype(row, 0, x):
                    ways.append("\r" + vertical + text)
        self.send(min(ways, key=len))
        self.x, self.y = x, y

    def set_pen_for(self, cell: Cell) -> None:
        if not self._pen_suits(cell):
            self.set_pen(cell[1])

    def set_pen(self, pen: Pen) -> None:
        if pen != self.pen:
            self.send(sequences.pen_change(self.pen, pen, self._abilities.attributes_off))
            self.pen = pen

    def _pen_suits(self, cell: Cell) -> bool:
        """Whether the current pen would draw the cell correctly."""
        pen = self.pen
        return cell[1] == pen or (
            is_blank(cell)
            and cell[1].background == pen.background
            and not pen.attributes & SHOWN_ON_BLANKS
        )

    def _retype(self, row: Row, start: int, stop: int) -> str:
        if not 0 < stop - start <= _LONGEST_RETYPING:
            return ""
        passed = row[start:stop]
        if all(cell[0] and cell[0].isascii() and self._pen_suits(cell) for cell in passed):
            return "".join(cell[0] for cell in passed)
        return ""
