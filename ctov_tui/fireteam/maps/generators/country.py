"""The scenery of open country: a road, a forest, a river crossing and a hillside."""

from ctov_tui.fireteam.maps.generators.cover import add_piece
from ctov_tui.fireteam.maps.generators.sketch import COLUMNS, ROWS, Sketch, block
from ctov_tui.fireteam.model.battle_map import BRUSH, GROUND, ROAD, WALL, WATER
from ctov_tui.kernel.squares import Square


def road(sketch: Sketch) -> None:
    """Between a hedge and a flooded ditch."""
    rng = sketch.rng
    tops = sketch.road(
        rng.randint(5, 6), 3, (sketch.team_x + rng.randint(4, 9), rng.randint(35, 39))
    )
    sketch.clearing()
    row = rng.randint(1, 2)
    sketch.screen(row, BRUSH)
    for left in (rng.randint(0, 4), sketch.team_x + 3, sketch.enemy_x + rng.randint(7, 9)):
        ditch = range(left, min(left + rng.randint(5, 9), COLUMNS))
        sketch.scatter((Square(x, tops[x] + 3) for x in ditch), WATER)
    sketch.scatter(block(0, row, sketch.team_x - 2, row), BRUSH, 0.85)
    sketch.scatter(block(sketch.enemy_x + 3, row, COLUMNS, row), BRUSH, 0.85)
    sketch.clumps(block(0, ROWS - 1, COLUMNS, ROWS - 1), 4, 5, BRUSH)
    sketch.clumps(sketch.margins(), 3, 2, WALL)


def forest(sketch: Sketch) -> None:
    """A glade with fallen trunks, in thick undergrowth."""
    rng = sketch.rng
    sketch.clearing()
    sketch.screen(rng.randint(1, 2), BRUSH)
    sketch.bottom = rng.randint(9, 10)
    glade = block(sketch.team_x + 3, sketch.top + 1, sketch.enemy_x - 4, sketch.bottom)
    sketch.clump(rng.choice(glade), rng.randint(3, 7), WATER)
    sketch.scatter(sketch.margins(), WALL, 0.06)
    sketch.clumps(sketch.margins(), 30, 9, BRUSH)
    sketch.scatter(rng.sample(glade, 2), WALL)
    sketch.scatter(rng.sample(glade, 2), BRUSH)


def river_crossing(sketch: Sketch) -> None:
    """A bridge in the open, and a ford behind the reeds."""
    rng = sketch.rng
    tops = sketch.road(rng.randint(5, 7), 2, (rng.randint(34, 39),))
    sketch.clearing()
    sketch.screen(2, BRUSH)
    bank = sketch.team_x + rng.randint(4, 5)
    for y in range(ROWS):
        bank = min(max(bank + rng.choice((-1, 0, 1)), sketch.team_x + 3), sketch.team_x + 6)
        far_bank = bank + rng.randint(4, 5)
        sketch.paint(block(bank, y, far_bank, y), WATER)
        if y == sketch.top - 2:  # The ford: a bar of sand, with one step through the water.
            sketch.terrain[Square(bank + 2, y)] = WATER
        if y in (0, ROWS - 1):
            sketch.scatter(block(bank - 3, y, far_bank + 3, y), BRUSH, 0.7)
    for y in (tops[bank] - 1, tops[bank] + 2):  # The bridge's parapets.
        for left in (sketch.team_x + 4, sketch.team_x + 9):
            add_piece(sketch, block(left, y, left + 1, y), over=GROUND + WATER + ROAD)
    sketch.clumps(sketch.margins(), 8, 6, BRUSH)
    sketch.clumps(sketch.margins(), 2, 2, WALL)


def hillside(sketch: Sketch) -> None:
    """Broken ledges of rock that slant across the slope, closer together toward the top."""
    rng = sketch.rng
    sketch.clearing()
    row = rng.randint(1, 2)
    sketch.screen(row, WALL)
    sketch.scatter(block(sketch.team_x + 5, row + 1, sketch.team_x + 8, row + 1), WALL, 0.6)
    margins, slant = set(sketch.margins()), rng.choice((-1, 1))
    for foot in (sketch.team_x - 6, sketch.enemy_x + 8, sketch.enemy_x + 13, sketch.enemy_x + 17):
        gap = rng.randrange(4)
        for y in range(ROWS):
            x = foot + slant * (y - ROWS // 2) // 2
            if (y + gap) % 5 > 1:
                ledge = block(x, y, x + rng.randint(1, 2), y)
                sketch.scatter((each for each in ledge if each in margins), WALL)
    sketch.clumps(block(sketch.team_x + 3, ROWS - 1, sketch.enemy_x, ROWS - 1), 2, 5, WALL)
    slope = block(sketch.team_x + 4, sketch.top + 2, sketch.enemy_x - 4, ROWS - 2)
    sketch.scatter(rng.sample(slope, 2), WALL)
    sketch.clumps(sketch.margins(), 8, 2, BRUSH)
