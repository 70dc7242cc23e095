"""The advisor's orders for a round on a map. It works from what the team knows, and no more.

It plans the moves, and then plans them again under smoke, and under covering fire, to see whether
either pays.
"""

from collections.abc import Collection

from ctov_tui.fireteam.battlefield import routes
from ctov_tui.fireteam.battlefield.grid import Grid
from ctov_tui.fireteam.battlefield.grid_moves import can_drag
from ctov_tui.fireteam.casualties import duties
from ctov_tui.fireteam.model.enums import GameEnum
from ctov_tui.fireteam.model.evacuation import DutyKind
from ctov_tui.fireteam.model.fight import Goal, Move
from ctov_tui.fireteam.model.soldier import Soldier
from ctov_tui.fireteam.planner import plans, prospects
from ctov_tui.fireteam.planner.forecast import Forecast
from ctov_tui.fireteam.tactics import covering_fire, smoke
from ctov_tui.fireteam.tactics.firing_lines import FiringLines, with_the_remembered
from ctov_tui.fireteam.tactics.move_orders import order_move
from ctov_tui.fireteam.tactics.order_book import mark_ordered
from ctov_tui.fireteam.tactics.outlook import Appraiser, planned_squares
from ctov_tui.fireteam.transition import Transition


class Means(GameEnum):
    FLANKS = "flanks"
    COVERING_FIRE = "covering-fire"
    SMOKE = "smoke"


# In the forecast's unit, which is one Damage dealt.
_A_GRENADE, _A_COVERING_CHECK = 2.0, 0.4
THROWS_TRIED, AIMS_TRIED = 3, 2


def give_orders(game: Transition, soldiers: list[Soldier], means: Collection[Means]) -> None:
    # Whether to run is for whoever gives the whole team its orders.
    whole_team = len(soldiers) == len(game.state.present)
    if not (whole_team and prospects.is_hopeless(game.state) and prospects.order_escape(game)):
        _order_a_fight(game, soldiers, means)
    mark_ordered(game, *(each.id for each in soldiers))


def _order_a_fight(game: Transition, soldiers: list[Soldier], means: Collection[Means]) -> None:
    assigned = duties.assigned(game.state)
    on_errands = {d.soldier for d in assigned if d.job in (DutyKind.FIRST_AID, DutyKind.CARRY)}
    busy = {*game.state.acted, *(duty.soldier for duty in assigned)}
    movers = [each for each in soldiers if each.movement and each.id not in on_errands]
    planner = _Planner(game, movers, busy, flanks=Means.FLANKS in means)
    if Means.SMOKE in means:
        planner.try_smoke([each for each in soldiers if each.smoke])
    if Means.COVERING_FIRE in means:
        planner.try_covering_fire([each for each in soldiers if each.id not in busy])
    for soldier in movers:
        step = next((each for each in planner.plan.steps if each.soldier is soldier), None)
        move = step and Move(Goal.SQUARE, round(step.route.meters), to=step.end)
        old = game.fight.post(soldier.id).move
        if (move and move.to) != (old and old.to):
            order_move(game, soldier, move)
    _drag_into_cover(game, [each for each in soldiers if each.id in on_errands])


class _Planner:
    """Holds the best plan so far, and orders smoke or covering fire if that makes a better one."""

    def __init__(
        self, game: Transition, movers: list[Soldier], busy: set[str], *, flanks: bool
    ) -> None:
        self._game = game
        foes = with_the_remembered(Grid(game.state, known=True)).enemies
        self._grid = grid = Grid(smoke.after_the_throws(game.state), known=True).supposing(foes)
        lines = FiringLines(grid)
        self._start = planned_squares(grid) | {each.id: grid.square_of(each.id) for each in movers}
        covering = {id for id in grid.soldiers if grid.fight.post(id).covering}
        self._now = Forecast(lines, busy | covering, flanks=flanks)
        if grid.board.clouds:
            # The smoke will lift, so a square is chosen for what it faces then.
            lines = FiringLines(Grid(smoke.cleared(game.state), known=True).supposing(foes))
        self._later = Forecast(lines, busy | covering, flanks=flanks, later=True)
        by_need = sorted(movers, key=lambda s: -lines.at(self._start[s.id]).clear_shots.bit_count())
        self._options = [
            plans.possible_steps(lines, each, self._start, flanks=flanks) for each in by_need
        ]
        self.plan = plans.best_plan(grid, self._now, self._later, self._options, self._start)

    def try_smoke(self, throwers: list[Soldier]) -> None:
        """At most one grenade a round, and only for a Soldier whom the moves leave in the open."""
        grid, state, at = self._grid, self._game.state, self._now.lines.at
        in_danger = any(at(each).clear_shots for each in self.plan.squares.values())
        if grid.state is not state or not in_danger:
            return
        throws = {sq: each for each in throwers for sq in smoke.useful_throws(grid, each)}
        # No new moves are tried: one that is safe only in smoke leaves a Soldier stranded.
        moves = [[step] for step in self.plan.steps]
        best, to_beat = None, self.plan.value + _A_GRENADE
        for square in list(throws)[:THROWS_TRIED]:
            screened = Grid(smoke.with_smoke(state, square), known=True).supposing(grid.enemies)
            now = self._now.on(FiringLines(screened))
            plan = plans.best_plan(screened, now, self._later, moves, self._start)
            if plan.value > to_beat:
                best, to_beat = (square, screened, now, plan), plan.value
        if best:
            square, self._grid, self._now, self.plan = best
            smoke.order_smoke(self._game, throws[square], square)

    def try_covering_fire(self, soldiers: list[Soldier]) -> None:
        """By one Soldier at most: the one who pins most, of those whom it leaves no worse off."""
        grid, at = self._grid, self._now.lines.at
        shooters = [
            each
            for each in soldiers
            if each.ammo and not grid.fight.post(each.id).sheltered
            if (bearing := at(grid.square_of(each.id))).in_sight and not bearing.clear_shots
        ]
        if not shooters:
            return
        shooter = max(shooters, key=covering_fire.radius)
        others = [steps for steps in self._options if steps and steps[0].soldier is not shooter]
        aims = list(covering_fire.aiming_points(grid, shooter).items())[:AIMS_TRIED]
        now, best = self._now.without(shooter.id), None
        for square, enemies in aims:
            pinned = grid.supposing_pinned(enemies)
            plan = plans.best_plan(pinned, now, self._later, others, self._start)
            value = plan.value + now.value_of_pinning(enemies) - _A_COVERING_CHECK
            if value > self.plan.value:
                best, self.plan = square, plan._replace(value=value)
        if best:
            covering_fire.order_covering_fire(self._game, shooter, best)


def _drag_into_cover(game: Transition, helpers: list[Soldier]) -> None:
    for buddy in helpers:
        grid = Grid(smoke.after_the_throws(game.state), known=True)
        landed = game.state.evac is not None and game.state.evac.landed
        for casualty in game.state.casualties if buddy.movement and not landed else ():
            start, pace = grid.square_of(casualty.id), routes.pace(buddy, casualty.id)
            if not can_drag(grid, buddy.id, casualty.id) or not grid.with_a_clear_shot_at(start):
                continue
            nearby = Appraiser(grid, casualty, planned_squares(grid)).candidates(pace)
            safe = [each for each in nearby if not grid.with_a_clear_shot_at(each[2])]
            if safe:
                _, meters, square = max(safe)
                move = Move(Goal.SQUARE, round(meters), to=square, dragging=casualty.id)
                order_move(game, buddy, move)
                break
