"""How enemies and allies move on a map, at the end of each round (rulings 48 and 49).

An enemy knows only where its side last saw each Soldier.
"""

from collections.abc import Callable, Sequence
from functools import cache

from ctov_tui.fireteam.battlefield.deployment import team_starts
from ctov_tui.fireteam.battlefield.grid import Grid, Placed
from ctov_tui.fireteam.battlefield.routes import Leg, shortest_route
from ctov_tui.fireteam.battlefield.sighting import introduce, look, open_doors
from ctov_tui.fireteam.events.battle_map import FigureMove, FiguresMoved
from ctov_tui.fireteam.maps.ground import Ground
from ctov_tui.fireteam.maps.paths import cover_within, nearest_free
from ctov_tui.fireteam.model.enums import Tactic
from ctov_tui.fireteam.model.soldier import MOVEMENT
from ctov_tui.fireteam.transition import Transition
from ctov_tui.kernel.records import evolve
from ctov_tui.kernel.squares import Square

ROUNDS_OF_DUCKING = 2
"""After so many, an enemy sets out to get round the Soldier."""
FARTHEST_SEARCH = 3 * MOVEMENT
CLOSE_ENOUGH = 6
"""Meters at which an advance stops."""

# What a square is worth to a figure.
_A_SHOT, _A_FLANK, _EXPOSED, _EACH_MORE_IN_SIGHT = 3.0, 3.0, -2.0, -0.2
_A_METER_NEARER, _A_METER_WALKED, _STAYING = 0.2, -0.08, 0.7


class _Survey:
    """What squares are worth to one side this round. Figures of a kind share the answers."""

    def __init__(self, ground: Ground, foes: Sequence[Square]) -> None:
        self.foes, self._ground = foes, ground
        self.watched = ground.seen_from_any(foes)
        self._views = [
            (ground.sight.seen_from(foe), ground.open_to(foe), ground.covers_against(foe))
            for foe in foes
        ]
        self._worths: dict[tuple[int, bool, bool], Callable[[Square], float]] = {}

    def worth_to(self, mover: Placed, flanking: bool) -> Callable[[Square], float]:
        kind = (mover.reach, flanking, mover.who.tactic is Tactic.ADVANCE)
        if kind not in self._worths:
            self._worths[kind] = cache(self._appraisal(*kind))
        return self._worths[kind]

    def _appraisal(self, reach: int, flanking: bool, advancing: bool) -> Callable[[Square], float]:
        shots = flanks = 0
        for foe, (seen, _, covered) in zip(self.foes, self._views, strict=True):
            shots |= seen & self._ground.within(foe, reach)
            flanks |= seen & self._ground.within(foe, reach) & ~covered
        # An advance takes a flank that is on its way, and does not go looking for one.
        a_flank, bit_of = _A_FLANK if flanking or advancing else 0.0, self._ground.sight.bit

        def worth(square: Square) -> float:
            bit, total = bit_of(square), 0.0
            if self.watched & bit:
                in_sight = exposed = 0
                for seen, open_to_foe, _ in self._views:
                    if seen & bit:
                        in_sight += 1
                        exposed += bool(open_to_foe & bit)
                # Where only one foe can fire back, several can mass on that one.
                total = _EACH_MORE_IN_SIGHT * (in_sight - 1)
                total += _EXPOSED * min(exposed, 1 + exposed / 4)
                if shots & bit:
                    total += _A_SHOT + a_flank * bool(flanks & bit)
            if advancing:
                total -= _A_METER_NEARER * max(CLOSE_ENOUGH, min(map(square.distance, self.foes)))
            return total

        return worth


def maneuver(game: Transition) -> None:
    _rise_if_alone(game)
    grid = Grid(game.state)
    figures = {id: evolve(f, trail=()) if f.trail else f for id, f in grid.board.figures.items()}
    game.board = evolve(grid.board, figures=figures)
    known = [square for id, square in grid.board.spotted.items() if id in grid.soldiers]
    if not known and grid.board.quiet_rounds:
        known = list(team_starts(grid.board.map)[:1])
    flankers, survey = _flankers(grid), _Survey(grid.ground, known)
    moves = []
    for enemy in grid.enemies:
        if known and not enemy.pinned:
            moves += _move(game, enemy, survey, flanking=enemy.who.id in flankers, is_enemy=True)
    look(game)
    in_sight = [each.square for each in Grid(game.state, known=True).enemies]
    if grid.allies and in_sight:
        survey = _Survey(grid.ground, in_sight)
        for ally in grid.allies:
            moves += _move(game, ally, survey, flanking=False, is_enemy=False)
    if moves:
        game.emit(FiguresMoved(moves))


def _rise_if_alone(game: Transition) -> None:
    """Those who lie in wait join in once they are all that is left."""
    if not Grid(game.state).enemies:
        for enemy in game.fight.standing:
            game.put_figure(enemy.id, evolve(game.board.figures[enemy.id], hidden=False))


def _flankers(grid: Grid) -> set[str]:
    """Those whose tactic it is, or else one against a Soldier who ducks. One holds the front."""
    free = [each.who for each in grid.enemies if not each.pinned]
    flankers = [each.id for each in free if each.tactic is Tactic.FLANK]
    if any(grid.board.ducked.get(id, 0) >= ROUNDS_OF_DUCKING for id in grid.soldiers):
        flankers = flankers or [each.id for each in free[-1:]]
    return set(flankers[len(flankers) == len(grid.enemies) :])


def _move(
    game: Transition, mover: Placed, survey: _Survey, *, flanking: bool, is_enemy: bool
) -> list[FigureMove]:
    grid = Grid(game.state, known=not is_enemy)
    goal = _best_square(grid, mover, survey, flanking) or _hunt(grid, mover, survey.foes)
    route = goal and shortest_route(grid, mover.square, goal, MOVEMENT, for_enemy=is_enemy)
    end = route.legs[0][-1] if route else None
    if route and end and grid.terrain.can_stand(end) and end not in Grid(game.state).taken:
        return _walk(game, mover, route.legs[0])
    return []


def _best_square(grid: Grid, mover: Placed, survey: _Survey, flanking: bool) -> Square | None:
    """None if it is as well off where it is."""
    worth, holding = survey.worth_to(mover, flanking), mover.who.tactic is not Tactic.ADVANCE
    most, best = worth(mover.square) + _STAYING * (holding and not flanking), None
    in_sight = survey.watched & grid.sight.bit(mover.square)
    reach = FARTHEST_SEARCH if flanking or not in_sight else MOVEMENT * (1 if holding else 2)
    for square, meters in cover_within(grid.terrain, mover.square, reach):
        value = worth(square) + _A_METER_WALKED * meters
        if value > most and square not in grid.taken:
            most, best = value, square
    return best


def _hunt(grid: Grid, mover: Placed, foes: Sequence[Square]) -> Square | None:
    """With nobody to fire at, it makes for where the nearest foe was last seen."""
    in_sight = [at for at in grid.soldiers.values() if grid.sight.sees(mover.square, at)]
    if mover.who in grid.fight.allies or any(map(mover.reaches, in_sight)):
        return None
    if not in_sight and not grid.board.quiet_rounds and mover.who.tactic is Tactic.HOLD:
        return None
    return nearest_free(grid.terrain, min(foes, key=mover.square.distance), grid.taken)


def _walk(game: Transition, mover: Placed, leg: Leg) -> list[FigureMove]:
    """The team learns only of the part that it could see."""
    id, end = mover.who.id, leg[-1]
    open_doors(game, leg)
    grid = Grid(game.state)
    figure, is_ally = grid.board.figures[id], mover.who in grid.fight.allies
    way = (mover.square, *leg)
    seen = [square for square in way if is_ally or grid.team_sight & grid.sight.bit(square)]
    figure = evolve(figure, square=end, trail=tuple([each for each in seen if each != end]))
    if seen:
        figure = evolve(figure, last_seen=seen[-1], seen_in=game.state.round)
    game.put_figure(id, figure)
    if seen and not figure.letter:
        introduce(game, [mover.who])
    elif seen:
        who = mover.who if is_ally else game.fight.enemy(id)
        meters, direction = round(seen[0].distance(seen[-1])), seen[0].direction(seen[-1])
        return [FigureMove(who, meters, direction, seen[0] == mover.square, seen[-1] == end)]
    return []
