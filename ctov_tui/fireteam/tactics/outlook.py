"""What a square would give a Soldier, as far as the team knows, and what that is worth."""

from collections.abc import Mapping
from typing import NamedTuple

from ctov_tui.fireteam.battlefield.grid import Grid, Placed
from ctov_tui.fireteam.maps.paths import walking
from ctov_tui.fireteam.model.battle_map import turret_square
from ctov_tui.fireteam.model.enums import Item, Mos
from ctov_tui.fireteam.model.soldier import Soldier
from ctov_tui.kernel.squares import Square

# What a square is worth for the rest of a fight, in about the Damage that it deals or saves.
_A_SHOT, _A_FLANK, _BESIDE_THE_HURT = 2.0, 1.9, 1.2
_EXPOSED, _EACH_CLEAR_SHOT, _EACH_IN_SIGHT, _A_METER_NEARER = -1.0, -0.5, -0.08, 0.06
BADLY_HURT = 2
"""Damage short of the Threshold."""


class Outlook(NamedTuple):
    covered_from: list[Placed]
    open_to: list[Placed]
    flanks: list[Placed]
    """Enemies with no cover from here, whom a Buddy can fire at too."""


def planned_squares(grid: Grid) -> dict[str, Square]:
    """Where each Soldier is going, or else is."""
    moves = {id: grid.fight.post(id).move for id in grid.soldiers}
    going = {move.dragging or id: move.to for id, move in moves.items() if move and move.to}
    return grid.soldiers | going


def outlook(grid: Grid, soldier: str, square: Square) -> Outlook:
    has_cover, visible = grid.ground.has_cover, grid.in_sight_of(square)
    buddies = [at for id, at in planned_squares(grid).items() if id != soldier]
    open_to = grid.with_a_clear_shot_at(square)
    flanks = [
        each
        for each in visible
        if not has_cover(each.square, square)
        and any(grid.sight.sees(each.square, at) for at in buddies)
    ]
    return Outlook([each for each in visible if each not in open_to], open_to, flanks)


class Appraiser:
    """Puts a worth on squares for one Soldier, given where the others will be."""

    def __init__(
        self, grid: Grid, soldier: Soldier, squares: Mapping[str, Square], *, flanks: bool = True
    ) -> None:
        self._grid, self._soldier = grid, soldier
        ground, buddies = grid.ground, [at for id, at in squares.items() if id != soldier.id]
        self._foes = [each.square for each in grid.enemies] or last_seen_squares(grid)
        self._views = [
            (
                foe,
                ground.sight.seen_from(foe),
                ground.open_to(foe),
                _can_be_flanked(grid, foe, buddies),
            )
            for foe in self._foes
        ]
        self._armed = soldier.ammo > 0 or soldier.has(soldier.refill)
        self._flank = _A_FLANK if flanks and self._armed and grid.enemies else 0.0
        self._caution = 1.5 if _is_badly_hurt(soldier) else 1.0
        hurt = [each for each in grid.state.present if each is not soldier and _is_badly_hurt(each)]
        self._patients = [squares[each.id] for each in hurt] if soldier.has(Item.IFAK) else []
        self._claimed = set(buddies)

    def worth(self, square: Square) -> float:
        ground = self._grid.ground
        bit, in_sight, clear_shots, flank = ground.sight.bit(square), 0, 0, False
        for foe, seen, open_to_foe, flankable in self._views:
            if seen & bit:
                in_sight += 1
                clear_shots += bool(open_to_foe & bit)
                flank = flank or (flankable and not ground.has_cover(foe, square))
        total = self._flank * flank + _EACH_IN_SIGHT * in_sight
        if clear_shots:
            total += self._caution * (_EXPOSED + _EACH_CLEAR_SHOT * clear_shots)
        if self._armed and in_sight:
            total += _A_SHOT
        elif self._armed and self._foes:
            total -= _A_METER_NEARER * min(map(square.distance, self._foes))
        if self._patients and any(map(square.touches, self._patients)):
            total += _BESIDE_THE_HURT
        return total

    def candidates(self, meters: float) -> list[tuple[float, float, Square]]:
        """The free squares in cover that are so near, each with its worth and its distance."""
        grid = self._grid
        cover, taken = grid.terrain.cover, grid.taken | self._claimed
        vehicle = grid.board.vehicle
        turret = turret_square(vehicle) if vehicle and self._soldier.mos is Mos.GUNNER else None
        return [
            (self.worth(square), far, square)
            for square, far in walking(grid.terrain, grid.square_of(self._soldier.id)).within(
                meters
            )
            if (square in cover or square == turret) and square not in taken
        ]


def _is_badly_hurt(soldier: Soldier) -> bool:
    return soldier.damage > 0 and soldier.damage + BADLY_HURT >= soldier.threshold


def _can_be_flanked(grid: Grid, foe: Square, buddies: list[Square]) -> bool:
    """It hides from every Buddy who sees it, and there is one."""
    facing = [at for at in buddies if grid.sight.sees(foe, at)]
    return bool(facing) and all(grid.ground.has_cover(foe, at) for at in facing)


def last_seen_squares(grid: Grid) -> list[Square]:
    """Of enemies who have gone out of sight."""
    figures = [grid.board.figures[enemy.id] for enemy in grid.fight.enemies]
    return sorted(each.last_seen for each in figures if each.last_seen and not each.seen)
