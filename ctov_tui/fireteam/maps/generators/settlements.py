"""The scenery of built places: a village, a walled compound and the inside of a building."""

from ctov_tui.fireteam.maps.generators.sketch import COLUMNS, FLANK_METERS, ROWS, Sketch, block
from ctov_tui.fireteam.model.battle_map import BRUSH, DOOR, GROUND, ROAD, WALL
from ctov_tui.kernel.squares import Square

_LAST_COLUMN, _LAST_ROW = COLUMNS - 1, ROWS - 1


def village(sketch: Sketch) -> None:
    """A street of houses. The enemy holds the square, and a garden hedge leads to its side."""
    rng = sketch.rng
    sketch.road(6, 2)
    sketch.clearing()
    sketch.screen(3, rng.choice((BRUSH, BRUSH, WALL)))
    lane = sketch.enemy_x + rng.randint(6, 8)
    sketch.paint(block(lane, 0, lane + 1, ROWS), ROAD, keep=True)
    # The houses between the two sides run off the map, which leaves the street wide.
    _houses(sketch, sketch.team_x + 2, sketch.enemy_x - 2, -2, 1)
    _houses(sketch, sketch.enemy_x, lane - 2, 0, 2)
    _houses(sketch, 5, sketch.team_x - 1, 0, 3)
    _houses(sketch, 5, sketch.team_x - 3, 9, _LAST_ROW)
    _houses(sketch, lane + 3, _LAST_COLUMN, 0, rng.randint(2, 3))
    _houses(sketch, sketch.team_x + 3, sketch.enemy_x - 3, 10, _LAST_ROW + 2)
    _houses(sketch, lane + 3, _LAST_COLUMN, 9, _LAST_ROW)
    sketch.clumps(block(0, 0, sketch.team_x - 4, ROWS), 4, 4, BRUSH)


def _houses(sketch: Sketch, left: int, last: int, top: int, bottom: int) -> None:
    """As many as fit between two columns, each with its door toward the street."""
    rng = sketch.rng
    while last - left >= 4:
        right = min(left + rng.randint(4, 7), last)
        door = Square(rng.randint(left + 1, right - 1), top if top > 0 else bottom)
        sketch.room(left, top, right, bottom, door)
        left = right + rng.randint(2, 4)


def compound(sketch: Sketch) -> None:
    """Guard posts before the gate of a walled yard, with a road through it."""
    rng = sketch.rng
    road = rng.randint(5, 6)
    sketch.road(road, 2)
    sketch.clearing()
    sketch.screen(rng.randint(1, 2), BRUSH)
    front = sketch.enemy_x + 2
    for top, bottom in ((0, 3), (_LAST_ROW - 2, _LAST_ROW)):
        left = front + rng.randint(5, 7)
        right = min(left + rng.randint(5, 8), _LAST_COLUMN)
        sketch.room(
            left, top, right, bottom, Square(rng.randint(left + 1, right - 1), top or bottom)
        )
    sketch.paint(block(front, road - 1, front, road + 2), GROUND, keep=True)
    sketch.paint([Square(front, rng.choice((2, _LAST_ROW - 1)))], DOOR, keep=True)
    yard = set(block(front + 1, 1, _LAST_COLUMN - 1, _LAST_ROW - 1))
    walls = [each for each in block(front, 0, _LAST_COLUMN, _LAST_ROW) if each not in yard]
    sketch.paint(walls, WALL, keep=True)
    sketch.clumps(block(0, 0, sketch.team_x - 4, ROWS), 5, 5, BRUSH)
    sketch.clumps(block(sketch.team_x + 3, _LAST_ROW, sketch.enemy_x - 5, _LAST_ROW), 1, 5, BRUSH)


def building(sketch: Sketch) -> None:
    """A hall of crates and pillars, with rooms at both ends and a passage behind a partition."""
    rng = sketch.rng
    sketch.screen(2, WALL)
    sketch.bottom = _LAST_ROW - 1
    west, east = sketch.team_x - rng.randint(4, 5), sketch.enemy_x + rng.randint(7, 8)
    for outer, inner in ((0, west), (_LAST_COLUMN, east)):
        (left, right), split = sorted((outer, inner)), rng.randint(4, 7)
        doors = [
            Square(inner, rng.randint(1, split - 1)),
            Square(rng.randint(left + 1, right - 1), split),
        ]
        sketch.room(left, 0, right, split, *doors, Square(outer, rng.randint(1, split - 1)))
        sketch.room(left, split, right, _LAST_ROW, Square(inner, rng.randint(split + 1, 10)))
        sketch.kept.difference_update(block(left + 2, 1, right - 2, split - 2))
        sketch.kept.difference_update(block(left + 2, split + 2, right - 2, _LAST_ROW - 1))
    office = sketch.team_x + rng.randint(4, 5)
    sketch.room(office, 9, office + 4, _LAST_ROW, Square(office + rng.randint(1, 3), 9))
    sketch.paint(block(west, 0, east, 0) + block(west, _LAST_ROW, east, _LAST_ROW), WALL, keep=True)
    sketch.paint(block(sketch.team_x + FLANK_METERS + 4, 2, east - 3, 2), WALL, keep=True)
    row = rng.randint(5, 6)
    sketch.scatter((Square(x, row) for x in range(sketch.team_x + 6, east - 1, 12)), WALL)
