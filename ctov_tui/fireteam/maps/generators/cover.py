"""Low cover for a sketch: where each side starts, and stepping stones between them."""

from ctov_tui.fireteam.maps.generators.sketch import COLUMNS, ROWS, Sketch, block
from ctov_tui.fireteam.model.battle_map import GROUND, LOW_COVER, ROAD, WALL, WATER
from ctov_tui.kernel.squares import Square

_APART = 3
"""A square with no low cover this near is given some."""


def add_cover(sketch: Sketch) -> None:
    _line(sketch, sketch.team_x + 1, behind=-1)
    _line(sketch, sketch.enemy_x - 1, behind=1)
    _line(sketch, sketch.enemy_x + 3, behind=1)
    _line(sketch, COLUMNS - 6, behind=1, gaps=(1, 3))
    _fill(sketch)


def add_piece(sketch: Sketch, piece: list[Square], over: str = GROUND + ROAD) -> bool:
    """Only if it touches no other: whoever is beside a longer piece can hardly be flanked."""
    if any(each in sketch.kept or sketch.terrain[each] not in over for each in piece):
        return False
    if not piece or _touches(sketch, piece, LOW_COVER):
        return False
    sketch.paint(piece, LOW_COVER, keep=True)
    return True


def _touches(sketch: Sketch, piece: list[Square], terrain: str) -> bool:
    first, last = piece[0], piece[-1]
    near = block(first.x - 1, first.y - 1, last.x + 1, last.y + 1)
    return any(sketch.terrain[each] == terrain for each in near)


def _line(sketch: Sketch, x: int, behind: int, gaps: tuple[int, int] = (1, 2)) -> None:
    """Pieces down the field of fire, some set back by a square, with room to stand behind."""
    rng, y = sketch.rng, sketch.top
    while y <= sketch.bottom:
        column = x + behind * rng.choice((0, 0, 1))
        piece = block(column, y, column, min(y + rng.choice((0, 1, 1)), sketch.bottom))
        if add_piece(sketch, piece) or add_piece(sketch, piece := piece[:1]):
            stands = [Square(column + behind, each.y) for each in piece]
            sketch.paint([s for s in stands if sketch.terrain[s] != ROAD], GROUND)
            sketch.kept.update(stands)
            y += len(piece) + rng.randint(*gaps)
        else:
            y += 1


def _fill(sketch: Sketch) -> None:
    spots = block(1, 1, COLUMNS - 2, ROWS - 2)
    sketch.rng.shuffle(spots)
    served = _around([s for s, terrain in sketch.terrain.items() if terrain == LOW_COVER])
    for x, y in spots:
        if (x, y) not in served and (x, y) not in sketch.kept:
            across, down = sketch.rng.choice(((0, 0), (0, 1), (1, 0)))
            piece = block(x, y, x + across, y + down)
            chokes_an_alley = _touches(sketch, piece, WALL)
            if not chokes_an_alley and add_piece(sketch, piece, over=GROUND + WATER):
                served |= _around(piece)


def _around(squares: list[Square]) -> set[tuple[int, int]]:
    span = range(-_APART, _APART + 1)
    return {(x + across, y + down) for x, y in squares for across in span for down in span}
