"""A map while it is being drawn, and the strokes that every kind of map is drawn with."""

from collections.abc import Iterable
from random import Random

from ctov_tui.fireteam.model.battle_map import (
    BRUSH,
    DOOR,
    GROUND,
    LANDING_SIDE,
    ROAD,
    VEHICLE_WIDTH,
    WALL,
    BattleMap,
)
from ctov_tui.kernel.squares import Square

COLUMNS, ROWS = 44, 12
"""What an 80x24 screen shows without scrolling."""
FLANK_METERS = 11
"""How far the screen of brush or wall runs east from the team."""


def block(left: int, top: int, right: int, bottom: int) -> list[Square]:
    """Both corners are included. What lies off the map is left out."""
    columns = range(max(left, 0), min(right + 1, COLUMNS))
    return [Square(x, y) for y in range(max(top, 0), min(bottom + 1, ROWS)) for x in columns]


class Sketch:
    """It is drawn with the flanking route in the north, and may be turned over at the end."""

    def __init__(self, seed: str) -> None:
        self.rng = Random(seed)
        self.terrain = dict.fromkeys(block(0, 0, COLUMNS, ROWS), GROUND)
        self.kept = set[Square]()
        """Squares that must stay as they are."""
        self.team_x = self.rng.randint(10, 13)
        self.enemy_x = self.team_x + 15
        self.top, self.bottom = 2, ROWS - 1
        """The first and last rows of the field of fire between the two sides."""
        self.vehicle: Square | None = None

    def paint(self, squares: Iterable[Square], terrain: str, *, keep: bool = False) -> None:
        free = [each for each in squares if each in self.terrain and each not in self.kept]
        self.terrain.update(dict.fromkeys(free, terrain))
        if keep:
            self.kept.update(free)

    def scatter(self, squares: Iterable[Square], terrain: str, chance: float = 1) -> None:
        """Paint some of those that are bare ground."""
        bare = [each for each in squares if self.terrain.get(each) == GROUND]
        self.paint([each for each in bare if self.rng.random() < chance], terrain)

    def clump(self, middle: Square, size: int, terrain: str) -> None:
        """A ragged patch, wider than it is tall, since a character is taller than it is wide."""
        patch = [middle]
        for _ in range(size * 2):
            x, y = self.rng.choice(patch)
            across, down = self.rng.choice(((1, 0), (-1, 0), (1, 0), (-1, 0), (0, 1), (0, -1)))
            patch.append(Square(x + across, y + down))
        self.scatter(dict.fromkeys(patch), terrain)

    def clumps(self, area: list[Square], number: int, size: int, terrain: str) -> None:
        for middle in self.rng.sample(area, min(number, len(area))):
            self.clump(middle, self.rng.randint(size // 2, size), terrain)

    def margins(self) -> list[Square]:
        """Where tall things can stand without hiding the two sides from each other."""
        field = set(block(self.team_x - 2, self.top, self.enemy_x + 5, self.bottom))
        return [each for each in self.terrain if each not in field]

    def clearing(self) -> None:
        """Keep room behind the team for the helicopter. A road may cross it."""
        top = self.rng.randint(1, ROWS - LANDING_SIDE - 1)
        self.kept.update(block(0, top, LANDING_SIDE - 1, top + LANDING_SIDE - 1))

    def road(self, top: int, width: int, bends: Iterable[int] = ()) -> list[int]:
        """From west to east, with the vehicle on it. Returns its top row in each column."""
        tops, step = [top] * COLUMNS, self.rng.choice((-1, 1))
        for bend in bends:
            tops[bend:] = [tops[bend] + step] * (COLUMNS - bend)
            step = -step
        for x in range(COLUMNS):
            # At a bend it takes both lines for a vehicle's length, so that one can change over.
            near = tops[max(x - 2, 0) : x + 3]
            self.paint(block(x, min(near), x, max(near) + width - 1), ROAD)
            self.kept.update(block(x, min(near), x, max(near) + VEHICLE_WIDTH - 1))
        self.vehicle = Square(self.team_x - 5, tops[self.team_x - 4])
        return tops

    def screen(self, row: int, terrain: str) -> None:
        """The hedge or wall that hides the way to the enemy's flank, which runs north of it."""
        left, right = self.team_x + (3 if terrain == WALL else 2), self.team_x + FLANK_METERS - 1
        self.top = row + 1
        self.paint(block(left, row, right, row), terrain, keep=True)
        self.paint(block(left - 2, row - 1, right + 3, row - 1), GROUND, keep=True)
        self.paint(block(left - 2, row, right + 3, row), GROUND, keep=True)
        self.paint(block(right + 1, row + 1, right + 3, row + 2), GROUND)
        if terrain == BRUSH:
            self.scatter(block(left + 2, row + 1, right - 3, row + 1), BRUSH, 0.4)

    def room(self, left: int, top: int, right: int, bottom: int, *doors: Square) -> None:
        self.paint(block(left + 1, top + 1, right - 1, bottom - 1), GROUND, keep=True)
        self.paint(doors, DOOR, keep=True)
        self.paint(block(left, top, right, bottom), WALL, keep=True)
        for x, y in doors:  # Nothing may block a door.
            self.kept.update((*block(x, y - 1, x, y + 1), *block(x - 1, y, x + 1, y)))

    def finished(self, name: str) -> BattleMap:
        rows = ["".join(self.terrain[Square(x, y)] for x in range(COLUMNS)) for y in range(ROWS)]
        vehicle = self.vehicle
        if self.rng.random() < 0.5:
            rows.reverse()
            vehicle = vehicle and Square(vehicle.x, ROWS - VEHICLE_WIDTH - vehicle.y)
        return BattleMap(name=name, grid="".join(f"{row}\n" for row in rows), vehicle=vehicle)
