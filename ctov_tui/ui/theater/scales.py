"""The map's two scales that outline each hex."""

from ctov_tui.theater.model.map import Hex
from ctov_tui.theater.model.tables import Terrain
from ctov_tui.ui.text import Ink
from ctov_tui.ui.theater.chart import GROUND, ROAD, Backs, Cells, Chart, place_label, write


class Overview(Chart):
    r"""A hex is two rows: what stands there, over its name and its south side.

        / IN4+2\      / &&&& \
        \ALD3)-/----  ~______/
    """

    pitch, height, slant = 7, 2, 1
    _LANE = 5
    """Where the roads from north to south run, clear of the name."""

    def draw_hex(self, x: int, y: int, place: Hex) -> None:
        if place.land is None:
            write(
                self.ground, x + 3, y, "xx" if place.water is Terrain.SHOAL else "~", Ink.WAR_WATER
            )
            return
        for dx, dy, text in ((1, -1, "______"), (0, 0, "/"), (7, 0, "\\"), (0, 1, "\\______/")):
            write(self.ground, x + dx, y + dy, text, Ink.GRID)
        write(self.ground, x + 2, y, GROUND.get(place.land, "") * 4, Ink.WAR_TERRAIN)

    def draw_hexsides(self) -> None:
        ground, lane = self.ground, self._LANE
        southern = [(x, y, side) for (x, y), (east, _), side in self.hexsides() if x == east]
        for x, y, hexside in southern:
            # Only a side that armies cannot cross is ruled, so that roads and blocks stand out.
            write(ground, x + 1, y + 1, " " * 6 if hexside.land else "")
            write(ground, x + 1, y + 1, "~" * 6 if hexside.river else "", Ink.WAR_WATER)
        bare = dict(ground)
        self._gates: Cells = {}
        for (x, y), (east, other_y), hexside in self.hexsides():
            if x != east:
                row = max(y, other_y)
                write(ground, x + lane, row, ROAD[0] * self.pitch if hexside.road else "", Ink.ROAD)
                if hexside.river:
                    ground[east, row] = ("#", Ink.ROAD) if hexside.road else ("~", Ink.WAR_WATER)
                elif hexside.road:
                    self._gates[east, row] = bare.get((east, row), ROAD)
        for x, y, hexside in southern:
            if hexside.road:
                write(ground, x + lane, y + 1, "#" if hexside.river else "|", Ink.ROAD)
                write(ground, x + lane, y + 2, "|", Ink.ROAD)
        for x, y in map(self.corner, self.map.hexes):
            # A road may have paved over the ground's sign.
            ground |= {at: bare[at] for at in ((x + 2, y), (x + 3, y)) if at in bare}

    def draw_name(self, cells: Cells, hex: str, name: str, value: str, ink: Ink) -> None:
        x, y = self.corner(hex)
        write(cells, x + 1, y + 1, place_label(name, value, ink, 5), ink)

    def draw_stack(self, cells: Cells, hex: str, faces: list[str], backs: list[Backs]) -> None:
        (x, y), place = self.corner(hex), self.map.hexes[hex]
        if place.land and not place.settlement:
            write(cells, x + 2, y + 1, GROUND.get(place.land, "") * 2, Ink.WAR_TERRAIN)
        counts = [*([len(faces)] if faces else []), *(each.count for each in backs)]
        if len(counts) > 1:
            text, ink = "v".join(map(str, counts)), Ink.ENEMY
        elif faces:
            text, ink = (
                faces[0] + (f"+{min(9, len(faces) - 1)}" if len(faces) > 1 else ""),
                Ink.FRIEND,
            )
        else:
            text, ink = backs[0].text(6), backs[0].ink
        write(cells, x + 1, y, f"{text:<5}".rjust(6), ink)

    def touch_up(self, cells: Cells) -> None:
        """The outline shows through a road, where the road can be seen on both sides of it."""
        for (x, y), side in self._gates.items():
            if (x - 1, y) not in cells and (x + 1, y) not in cells:
                cells[x, y] = side


class CloseUp(Chart):
    r"""A hex is four rows, with room for its name and for four blocks.

          /ALDMAR3)\
         / IN4 AR3  \
         \  DB3    ===
          \___||___/
    """

    pitch, height, slant, widest = 10, 4, 2, 1
    _OUTLINE = (
        (2, -1, "________"), (1, 0, "/"), (10, 0, "\\"), (0, 1, "/"), (11, 1, "\\"),
        (0, 2, "\\"), (11, 2, "/"), (1, 3, "\\________/"),
    )  # fmt: skip

    def draw_hex(self, x: int, y: int, place: Hex) -> None:
        if place.land is None:
            waves = "x  x" if place.water is Terrain.SHOAL else "~  ~"
            write(self.ground, x + 4, y + 1, waves, Ink.WAR_WATER)
            return
        for dx, dy, text in self._OUTLINE:
            write(self.ground, x + dx, y + dy, text, Ink.GRID)
        if sign := GROUND.get(place.land):
            write(self.ground, x + 3, y, sign * 6, Ink.WAR_TERRAIN)
            write(self.ground, x + 1, y + 2, sign * 2, Ink.WAR_TERRAIN)

    def draw_hexsides(self) -> None:
        """A road shows only where it crosses a side, which keeps every outline whole."""
        ground = self.ground
        for (x, y), (east, other_y), hexside in self.hexsides():
            if x == east:
                write(ground, x + 2, y + 3, "~" * 8 if hexside.river else "", Ink.WAR_WATER)
                write(
                    ground,
                    x + 5,
                    y + 3,
                    ("##" if hexside.river else "||") if hexside.road else "",
                    Ink.ROAD,
                )
                continue
            # A slanting side is two cells, of which the eastern is in the widest part of this hex.
            row, other_row = (y + 2, y + 3) if other_y > y else (y + 1, y)
            if hexside.river:
                ground[east + 1, row] = ground[east, other_row] = ("~", Ink.WAR_WATER)
            write(
                ground,
                east,
                row,
                ("=#=" if hexside.river else "===") if hexside.road else "",
                Ink.ROAD,
            )

    def draw_name(self, cells: Cells, hex: str, name: str, value: str, ink: Ink) -> None:
        x, y = self.corner(hex)
        write(cells, x + 2, y, place_label(name, value, ink, 8), ink)

    def draw_stack(self, cells: Cells, hex: str, faces: list[str], backs: list[Backs]) -> None:
        (x, y), room = self.corner(hex), 2 * (2 - len(backs))
        if len(faces) > room:
            faces = [*faces[: room - 1], f"+{len(faces) - room + 1}"]
        rows = [(" ".join(faces[n : n + 2]), Ink.FRIEND) for n in range(0, len(faces), 2)]
        rows += [(each.text(9), each.ink) for each in backs]
        for dy, (text, ink) in enumerate(rows, 1):
            write(cells, x + 3 - (len(text) > 8), y + dy, text, ink)
