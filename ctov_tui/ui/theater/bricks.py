"""The map's least scale, at which 16 by 11 hexes fit beside a panel at 80 by 24."""

from ctov_tui.theater.model.hexes import hex_name
from ctov_tui.theater.model.map import Hex, Map
from ctov_tui.theater.model.tables import Terrain
from ctov_tui.ui.text import Ink, Span
from ctov_tui.ui.theater.chart import GROUND, ROAD, Backs, Cells, Chart, place_label, write

PITCHES = range(6, 2, -1)


class Bricks(Chart):
    """A hex is two rows with no outline: its blocks, over its name.

    Its left, middle and right, in each row, stand for its six sides, and take roads and rivers.
    """

    height, slant = 2, 0

    def __init__(self, map: Map, pitch: int, *, tight: bool = False) -> None:
        """If `tight`, the columns' letters go in the half hexes that the map leaves free."""
        self.pitch, self.letter_rows = pitch, 0 if tight else 1
        super().__init__(map)
        columns, rows = map.size
        for column in range(columns if tight else 0):
            x, y = pitch * column + (pitch - 1) // 2, 0 if column % 2 else 2 * rows
            write(self.ground, x, y, hex_name(column, 0)[0], Ink.FAINT)

    @property
    def cursor_width(self) -> int:
        return self.pitch

    def draw_hex(self, x: int, y: int, place: Hex) -> None:
        middle = x + (self.pitch - 1) // 2
        if place.land is None:
            waves = "xx" if place.water is Terrain.SHOAL else "~~"
            write(self.ground, middle, y, waves, Ink.WAR_WATER)
        elif sign := GROUND.get(place.land):
            write(self.ground, middle - 1, y, sign * 2, Ink.WAR_TERRAIN)
            write(self.ground, middle - 1, y + 1, sign, Ink.WAR_TERRAIN)
        else:
            write(self.ground, middle, y, ".")

    def draw_hexsides(self) -> None:
        ground, middle = self.ground, (self.pitch - 1) // 2
        sides = list(self.hexsides())
        for (x, y), (east, other_y), hexside in sides:
            if hexside.road and x != east:
                write(ground, x + middle, max(y, other_y), ROAD[0] * (self.pitch + 1), Ink.ROAD)
        for (x, y), (east, other_y), hexside in sides:
            if x == east and hexside.river:
                write(ground, x, y + 1, "~" * self.pitch, Ink.WAR_WATER)
            elif hexside.river:
                ground[east, max(y, other_y)] = ("~", Ink.WAR_WATER)
        for (x, y), (east, other_y), hexside in sides:
            if hexside.road and x == east:
                write(ground, x + middle, y + 1, "#" if hexside.river else "|", Ink.ROAD)
                write(ground, x + middle, y + 2, "|", Ink.ROAD)
            elif hexside.road and hexside.river:
                ground[east, max(y, other_y)] = ("#", Ink.ROAD)

    def draw_name(self, cells: Cells, hex: str, name: str, value: str, ink: Ink) -> None:
        x, y = self.corner(hex)
        width = max(3, self.pitch - 1)
        write(cells, x + self.pitch - width, y + 1, place_label(name, value, ink, width), ink)

    def draw_stack(self, cells: Cells, hex: str, faces: list[str], backs: list[Backs]) -> None:
        x, y = self.corner(hex)
        counts = [*([len(faces)] if faces else []), *(each.count for each in backs)]
        if len(counts) > 1:
            text, ink = "v".join(str(min(9, each)) for each in counts), Ink.ENEMY
        elif backs:
            text, ink = backs[0].text(self.pitch), backs[0].ink
        elif len(faces) == 1:
            text, ink = faces[0], Ink.FRIEND
        else:
            more = f"{faces[0]}+{min(9, len(faces) - 1)}"
            text, ink = more if self.pitch > 4 else f"({min(9, len(faces))})", Ink.FRIEND
        write(cells, x + (self.pitch - len(text) + 1) // 2, y, text, ink)

    def draw_sign(self, cells: Cells, hex: str, sign: Span) -> None:
        x, y = self.corner(hex)
        named = hex in self.map.settlements
        cells[x + (0 if named else (self.pitch - 1) // 2), y + 1] = sign
