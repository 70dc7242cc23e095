"""The best moves for one round, by the forecast of its exchanges and the price of getting there."""

from collections.abc import Iterator
from typing import NamedTuple

from ctov_tui.fireteam.battlefield import routes
from ctov_tui.fireteam.battlefield.grid import Grid
from ctov_tui.fireteam.battlefield.routes import Route
from ctov_tui.fireteam.maps.paths import nearest_free
from ctov_tui.fireteam.model.enums import Risk
from ctov_tui.fireteam.model.soldier import Soldier
from ctov_tui.fireteam.planner.forecast import Forecast
from ctov_tui.fireteam.tactics.firing_lines import FiringLines
from ctov_tui.fireteam.tactics.outlook import Appraiser, aid_squares, last_seen_squares
from ctov_tui.kernel.squares import Square

# In the forecast's unit, which is one Damage dealt.
_PRICE_OF_DICE = (0.0, 0.15, 0.3, 0.6, 1.1)
"""Of a Heroics check, by the Commander's dice."""
_FOR_EACH_EARLIER_CHECK = 0.8
"""The share by which the price rises, since the helpers are used up."""
_A_METER, _WORTH_MOVING, _AN_IFAK, _A_SEARCH = 0.01, 0.2, 1.5, 0.5
_LATER = 0.7
"""What the next round counts for, given that the enemy moves before it."""
_A_ROUND_ON_THE_WAY, _NO_WORSE = 0.9, 0.2
"""In the worth of a square."""
ROUNDS_AHEAD = 2
SQUARES_TRIED = 4


class Step(NamedTuple):
    """One Soldier's move."""

    soldier: Soldier
    route: Route
    legs: tuple[int, ...]
    """The squares crossed in each round, as bits."""
    bonus: float
    """For what the forecast does not see."""

    @property
    def end(self) -> Square:
        return self.route.legs[-1][-1]


class Plan(NamedTuple):
    value: float
    steps: list[Step]
    squares: dict[str, Square]
    """Where everyone would be for this round's exchanges."""


def possible_steps(
    lines: FiringLines, soldier: Soldier, squares: dict[str, Square], *, flanks: bool
) -> list[Step]:
    """To a few squares that look good, no two of which face the same enemies in the same way."""
    grid, start, pace = lines.grid, squares[soldier.id], soldier.movement
    appraiser = Appraiser(grid, soldier, squares, lines, flanks=flanks)
    sheltered, aid = grid.fight.post(soldier.id).sheltered, aid_squares(grid, soldier, squares)
    least = (0.0 if sheltered else appraiser.worth(start)) - _NO_WORSE
    blind = not lines.at(start).in_sight
    ranked = sorted(
        (_A_ROUND_ON_THE_WAY * ((meters - 0.1) // pace) + _A_METER * meters - worth, square)
        for worth, meters, square in appraiser.candidates(pace * (ROUNDS_AHEAD + blind))
        if worth > least
    )
    steps: list[Step] = []
    tried = set() if sheltered else {(lines.at(start), start in aid)}
    for _, square in ranked:
        if len(steps) < SQUARES_TRIED and (kind := (lines.at(square), square in aid)) not in tried:
            tried.add(kind)
            steps += _step(grid, soldier, square, _AN_IFAK * (square in aid))
    return steps or (list(_search(grid, soldier)) if blind else [])


def _step(grid: Grid, soldier: Soldier, square: Square, bonus: float) -> Iterator[Step]:
    if route := routes.shortest_route(grid, grid.square_of(soldier.id), square, soldier.movement):
        legs = tuple(map(grid.sight.bits, route.legs))
        yield Step(soldier, route, legs, bonus / len(legs) - _A_METER * route.meters)


def _search(grid: Grid, soldier: Soldier) -> Iterator[Step]:
    """Towards the nearest enemy, or where one was last seen."""
    start = grid.square_of(soldier.id)
    places = [each.square for each in grid.enemies] or last_seen_squares(grid)
    place = min(places, key=start.distance, default=start)
    if not start.touches(place) and (square := nearest_free(grid.terrain, place, grid.taken)):
        for step in _step(grid, soldier, square, 0.0):
            yield step._replace(legs=step.legs[:1], bonus=_A_SEARCH)


def best_plan(
    grid: Grid, now: Forecast, later: Forecast, options: list[list[Step]], start: dict[str, Square]
) -> Plan:
    """Each Soldier in turn takes their best step, given those of the Soldiers before them."""
    in_the_open, screened = routes.watched(grid, grid.enemies), grid.ground.screened
    chosen: list[Step] = []
    squares, ends, extra, checks = start, start, 0.0, 0
    value = now.value(start) + _LATER * later.value(start)
    for steps in options:
        best, to_beat = None, value + _WORTH_MOVING
        for step in steps:
            id, stop = step.soldier.id, step.route.legs[0][-1]
            if step.end in ends.values() or stop in squares.values():
                continue
            dice = [_dice(leg & in_the_open, leg & screened) for leg in step.legs]
            price = sum([_PRICE_OF_DICE[each] for each in dice])
            net = step.bonus - price * (1 + _FOR_EACH_EARLIER_CHECK * checks)
            moved, arrived = squares | {id: stop}, ends | {id: step.end}
            total = now.value(moved) + _LATER * later.value(arrived) + extra + net
            if total > to_beat:
                best, to_beat = (step, moved, arrived, net, bool(dice[0])), total
        if best:
            step, squares, ends, net, checked = best
            value, extra, checks = to_beat, extra + net, checks + checked
            chosen.append(step)
    return Plan(value, chosen, squares)


def _dice(in_the_open: int, screened: int) -> int:
    """The Commander's, in the check for crossing these squares."""
    risk: Risk | None = routes.Danger(in_the_open.bit_count(), [], bool(screened)).risk
    return risk.dice - bool(screened) if risk else 0
