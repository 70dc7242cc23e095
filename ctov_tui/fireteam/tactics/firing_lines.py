"""Which enemies bear on a square. A set of enemies is an integer with one bit for each."""

from typing import NamedTuple

from ctov_tui.fireteam.battlefield.grid import Grid, Placed
from ctov_tui.kernel.records import evolve
from ctov_tui.kernel.squares import Square

ROUNDS_REMEMBERED = 2
"""For so long, an enemy who has gone out of sight is taken to be where it was last seen."""
SUPPOSED_TOUGHNESS = 3
"""Its real numbers may have changed out of sight, and a suggestion must not give that away."""


class Bearing(NamedTuple):
    in_sight: int
    in_reach: int
    """Those in sight whose weapons carry so far."""
    clear_shots: int
    """Those in reach from whom the square has no cover."""
    flanks: int
    """Those in sight who have no cover from the square."""


OUT_OF_SIGHT = Bearing(0, 0, 0, 0)


def with_the_remembered(grid: Grid) -> Grid:
    """With the enemies who may still be where they were last seen, even if they have run."""
    figures, earliest = grid.board.figures, grid.state.round - ROUNDS_REMEMBERED
    remembered = [
        Placed(evolve(enemy, toughness=SUPPOSED_TOUGHNESS, damage=0), figure.last_seen, False)
        for enemy in grid.fight.enemies
        if not (figure := figures[enemy.id]).seen and figure.last_seen
        if figure.seen_in >= earliest and not grid.team_sight & grid.sight.bit(figure.last_seen)
    ]
    remembered.sort(key=lambda each: figures[each.who.id].letter)
    return grid.supposing(grid.enemies + remembered) if remembered else grid


class FiringLines:
    """The weakest enemy has the lowest bit, since the team fires at that one first."""

    def __init__(self, grid: Grid) -> None:
        self.grid, ground = grid, grid.ground
        self.foes = sorted(grid.enemies, key=lambda each: each.who.left)
        self._watched = ground.seen_from_any([each.square for each in self.foes])
        self._views = [
            (
                1 << number,
                ground.sight.seen_from(foe.square),
                ground.within(foe.square, foe.reach),
                ground.open_to(foe.square),
                ground.covers_against(foe.square),
            )
            for number, foe in enumerate(self.foes)
        ]
        self._bearings: dict[Square, Bearing] = {}

    def at(self, square: Square) -> Bearing:
        bearing = self._bearings.get(square)
        if bearing is None:
            bearing = self._bearings[square] = self._work_out(self.grid.sight.bit(square))
        return bearing

    def _work_out(self, bit: int) -> Bearing:
        if not self._watched & bit:
            return OUT_OF_SIGHT
        in_sight = in_reach = clear_shots = flanks = 0
        for foe, seen, near, open_to_foe, covered in self._views:
            if seen & bit:
                in_sight |= foe
                if not covered & bit:
                    flanks |= foe
                if near & bit:
                    in_reach |= foe
                    if open_to_foe & bit:
                        clear_shots |= foe
        return Bearing(in_sight, in_reach, clear_shots, flanks)
