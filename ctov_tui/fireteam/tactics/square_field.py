"""Asking for a square in a form: by a name, as the plain mode does, or by its column and row."""

from collections.abc import Mapping

from ctov_tui.fireteam.maps.terrain import Terrain
from ctov_tui.kernel.forms import ANY_SQUARE, SQUARE_CHOICE, Questions, Spot
from ctov_tui.kernel.squares import Square, parse_square


def ask_square(
    questions: Questions,
    label: str,
    terrain: Terrain,
    named: Mapping[Square, str],
    *,
    map: str = "",
    repeats: bool = False,
) -> Square:
    """The first that is `named` is the default."""
    choices = {str(square): name for square, name in named.items()}
    choices[ANY_SQUARE] = "another square, by column and row"
    typed = questions.pick(SQUARE_CHOICE, label, choices)
    default = next(iter(named), Square(0, 0))
    if typed == ANY_SQUARE:
        hint = "Counted from 0 at the top left, as in 12,3."
        typed = questions.text(ANY_SQUARE, "Column,row", str(default), hint=hint)
    square = parse_square(typed)
    if square is None or not terrain.holds(square):
        corner = Square(terrain.width - 1, terrain.height - 1)
        questions.problem(f'"{typed}" is not a square of this map. They run from 0,0 to {corner}.')
        square = default
    questions.point_at(Spot(square, map, repeats))
    return square


def bearing(start: Square, square: Square, meters: float | None = None) -> str:
    """As in "9 m north-east"."""
    return f"{round(meters or start.distance(square))} m {start.direction(square)}"
