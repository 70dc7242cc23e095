"""What a square would give a Soldier, as far as the team knows, and what that is worth."""

from collections.abc import Mapping
from typing import NamedTuple

from ctov_tui.fireteam.battlefield.grid import Grid, Placed
from ctov_tui.fireteam.maps.paths import cover_within, walking
from ctov_tui.fireteam.model.battle_map import turret_square
from ctov_tui.fireteam.model.soldier import Soldier
from ctov_tui.fireteam.tactics.firing_lines import FiringLines, with_the_remembered
from ctov_tui.kernel.squares import Square

# What a square is worth for the rest of a fight, in about the Damage that it deals or saves.
_A_SHOT, _A_FLANK, _BESIDE_THE_HURT = 2.0, 1.9, 1.2
_EXPOSED, _EACH_CLEAR_SHOT, _EACH_IN_SIGHT, _A_METER_NEARER = -1.0, -0.5, -0.08, 0.06
_WHEN_HURT = 1.5
DAMAGE_AN_EXCHANGE, NEARLY_OUT = 0.5, 2
BADLY_HURT = 3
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
    """Puts a rough worth on squares for one Soldier, given where the others will be."""

    def __init__(
        self,
        grid: Grid,
        soldier: Soldier,
        squares: Mapping[str, Square],
        lines: FiringLines | None = None,
        *,
        flanks: bool = True,
    ) -> None:
        self._grid, self._soldier = grid, soldier
        self._lines = lines or FiringLines(with_the_remembered(grid))
        self._claimed = {at for id, at in squares.items() if id != soldier.id}
        self._armed = grid.is_armed(soldier)
        fronts = 0
        for buddy in map(self._lines.at, self._claimed):
            fronts |= buddy.in_sight & ~buddy.flanks
        self._flankable = fronts if flanks and self._armed else 0
        self._caution = _WHEN_HURT if needs_aid(soldier) else 1.0
        self._aid = aid_squares(grid, soldier, squares)
        self._foes = [each.square for each in self._lines.foes] or last_seen_squares(grid)

    def worth(self, square: Square) -> float:
        in_sight, _, clear_shots, flanks = self._lines.at(square)
        total = _BESIDE_THE_HURT if square in self._aid else 0.0
        if not in_sight:
            near = min(map(square.distance, self._foes), default=0) if self._armed else 0
            return total - _A_METER_NEARER * near
        total += _A_SHOT * self._armed + _EACH_IN_SIGHT * in_sight.bit_count()
        if clear_shots:
            total += self._caution * (_EXPOSED + _EACH_CLEAR_SHOT * clear_shots.bit_count())
        return total + _A_FLANK if flanks & self._flankable else total

    def candidates(self, meters: float) -> list[tuple[float, float, Square]]:
        """The free squares so near that have cover or a patient, with their worth and distance."""
        grid = self._grid
        start, taken = grid.square_of(self._soldier.id), grid.taken | self._claimed
        found = list(cover_within(grid.terrain, start, meters))
        others = [each for each in self._aid if each not in grid.terrain.cover]
        if grid.board.vehicle and self._soldier.weapon.machine_gun:
            others.append(turret_square(grid.board.vehicle))
        for square in others:
            near = start.distance(square) <= meters
            if near and (far := walking(grid.terrain, start).meters_to(square)) <= meters:
                found.append((square, far))
        return [(self.worth(square), far, square) for square, far in found if square not in taken]


def is_short_of_time(grid: Grid) -> bool:
    """At the pace of a team that ducks, the enemies on this grid would outlast the deadline."""
    if grid.fight.deadline is None:
        return False
    exchanges = (grid.fight.deadline.rounds - grid.state.round) * len(grid.soldiers)
    return DAMAGE_AN_EXCHANGE * exchanges < sum(each.who.left for each in grid.enemies)


def chance_of_a_nerve_test(grid: Grid) -> float:
    """At the end of this round, going by what the team has seen."""
    figures, standing = grid.board.figures, [each.who for each in grid.enemies]
    down = [each for each in grid.fight.enemies if figures[each.id].seen and not each.up]
    if any(each.leader for each in down) or len(down) >= len(standing):
        return 1.0
    weak = [each for each in standing if each.left <= NEARLY_OUT]
    may_tip = any(each.leader for each in weak) or len(down) + 2 * len(weak[:2]) >= len(standing)
    return 0.6 if may_tip else 0.0


def needs_aid(soldier: Soldier) -> bool:
    return soldier.damage > 0 and soldier.damage + BADLY_HURT >= soldier.threshold


def aid_squares(grid: Grid, soldier: Soldier, squares: Mapping[str, Square]) -> set[Square]:
    """Where the Soldier could give an IFAK to a Buddy who has none, or be given one."""
    kit = bool(soldier.medical_kit)
    return {
        square
        for buddy in grid.state.present
        if needs_aid(buddy if kit else soldier) and bool(buddy.medical_kit) != kit
        for square, _ in grid.terrain.steps(squares[buddy.id])
        if grid.terrain.can_stand(square)
    }


def last_seen_squares(grid: Grid) -> list[Square]:
    """Of enemies who have gone out of sight."""
    figures = [grid.board.figures[enemy.id] for enemy in grid.fight.enemies]
    return sorted(each.last_seen for each in figures if each.last_seen and not each.seen)
