"""A battle map as it is drawn: its ground (ruling 41), and where everyone starts."""

from functools import lru_cache
from textwrap import dedent

from attrs import field, frozen

from ctov_tui.fireteam.model.scenes import refers_to
from ctov_tui.kernel.squares import Square

MOST_COLUMNS, MOST_ROWS = 120, 60
GROUND, ROAD, WALL, LOW_COVER, BRUSH, WATER, DOOR = '.:#="~+'
TERRAIN_NAMES = {
    GROUND: "ground",
    ROAD: "road",
    WALL: "wall or rock",
    LOW_COVER: "low cover",
    BRUSH: "brush",
    WATER: "water or mud",
    DOOR: "door",
}
VEHICLE_LENGTH, VEHICLE_WIDTH = 4, 2
LANDING_SIDE = 5


@frozen(kw_only=True)
class Placement:
    """Where the members of one group of enemies start. With no `group`, it is for any."""

    group: str = field(default="", metadata=refers_to("enemies"))
    at: tuple[Square, ...]


@frozen(kw_only=True)
class BattleMap:
    """Figures for whom it lists too few squares stand near the ones that it does list."""

    name: str
    id: str = ""
    """How scenes refer to it. A file may leave it out, and use the name."""
    grid: str
    team: tuple[Square, ...] = ()
    enemies: tuple[Placement, ...] = ()
    allies: tuple[Square, ...] = ()
    vehicle: Square | None = None
    """The top left of its squares. It is there only if the team has not left it behind."""
    landing: Square | None = None
    """The middle of the helicopter's landing zone. Without it, the nearest open ground is used."""

    @property
    def rows(self) -> tuple[str, ...]:
        return grid_rows(self.grid)


@lru_cache(maxsize=64)
def grid_rows(grid: str) -> tuple[str, ...]:
    """Rows of one length, without blank lines or indentation. A short row ends in ground."""
    lines = [line.rstrip() for line in grid.splitlines() if line.strip()]
    rows = dedent("\n".join(lines)).splitlines()
    # A first row that follows the opening quotes has no indentation, though the rest may.
    if (rest := dedent("\n".join(rows[1:])).splitlines()) and len(rest[0]) == len(rows[0]):
        rows[1:] = rest
    width = max(map(len, rows), default=0)
    return tuple(row.ljust(width, GROUND) for row in rows)


def painted(grid: str, squares: tuple[Square, ...], terrain: str) -> str:
    rows = [list(row) for row in grid_rows(grid)]
    for x, y in squares:
        rows[y][x] = terrain
    return "".join(f"{''.join(row)}\n" for row in rows)


def vehicle_squares(corner: Square) -> tuple[Square, ...]:
    return tuple(
        Square(corner.x + x, corner.y + y)
        for y in range(VEHICLE_WIDTH)
        for x in range(VEHICLE_LENGTH)
    )


def turret_square(corner: Square) -> Square:
    return Square(corner.x + 1, corner.y)


def landing_squares(middle: Square) -> tuple[Square, ...]:
    around = range(-(LANDING_SIDE // 2), LANDING_SIDE // 2 + 1)
    return tuple(Square(middle.x + x, middle.y + y) for y in around for x in around)
