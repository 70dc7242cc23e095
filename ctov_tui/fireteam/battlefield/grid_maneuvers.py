"""How enemies and allies move on a map, at the end of each round (rulings 48 and 49).

An enemy knows only where its side last saw each Soldier.
"""

from collections.abc import Sequence

from ctov_tui.fireteam.battlefield.deployment import team_starts
from ctov_tui.fireteam.battlefield.grid import Grid, Placed
from ctov_tui.fireteam.battlefield.routes import Leg, shortest_route
from ctov_tui.fireteam.battlefield.sighting import introduce, look, open_doors
from ctov_tui.fireteam.events.battle_map import FigureMove, FiguresMoved
from ctov_tui.fireteam.maps.paths import nearest_free, walking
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
_A_SHOT, _A_FLANK, _EXPOSED, _A_METER_NEARER, _A_METER_WALKED = 3.0, 3.0, -2.5, 0.3, -0.08


def maneuver(game: Transition) -> None:
    _rise_if_alone(game)
    grid = Grid(game.state)
    figures = {id: evolve(f, trail=()) if f.trail else f for id, f in grid.board.figures.items()}
    game.board = evolve(grid.board, figures=figures)
    known = [square for id, square in grid.board.spotted.items() if id in grid.soldiers]
    if not known and grid.board.quiet_rounds:
        known = list(team_starts(grid.board.map)[:1])
    flankers = _flankers(grid)
    moves = []
    for enemy in grid.enemies:
        if known and not enemy.pinned:
            moves += _move(game, enemy, known, flanking=enemy.who.id in flankers, is_enemy=True)
    look(game)
    in_sight = [each.square for each in Grid(game.state, known=True).enemies]
    for ally in grid.allies if in_sight else ():
        moves += _move(game, ally, in_sight, flanking=False, is_enemy=False)
    if moves:
        game.emit(FiguresMoved(moves))


def _rise_if_alone(game: Transition) -> None:
    """Those who lie in wait join in once they are all that is left."""
    if not Grid(game.state).enemies:
        for enemy in game.fight.standing:
            game.put_figure(enemy.id, evolve(game.board.figures[enemy.id], hidden=False))


def _flankers(grid: Grid) -> set[str]:
    """One from each group whose tactic it is, or one of anybody's against a Soldier who ducks."""
    free = [each for each in grid.enemies if not each.pinned]
    if len(grid.enemies) < 2 or not free:
        return set()
    by_group = {each.who.group: each.who.id for each in free if each.who.tactic is Tactic.FLANK}
    ducking = any(grid.board.ducked.get(id, 0) >= ROUNDS_OF_DUCKING for id in grid.soldiers)
    return set(by_group.values()) or ({free[-1].who.id} if ducking else set())


def _move(
    game: Transition, mover: Placed, foes: Sequence[Square], *, flanking: bool, is_enemy: bool
) -> list[FigureMove]:
    grid = Grid(game.state, known=not is_enemy)
    goal = _best_square(grid, mover, foes, flanking) or _hunt(grid, mover, foes)
    route = goal and shortest_route(grid, mover.square, goal, MOVEMENT, for_enemy=is_enemy)
    end = route.legs[0][-1] if route else None
    if route and end and grid.terrain.can_stand(end) and end not in Grid(game.state).taken:
        return _walk(game, mover, route.legs[0])
    return []


def _best_square(
    grid: Grid, mover: Placed, foes: Sequence[Square], flanking: bool
) -> Square | None:
    """None if it is as well off where it is."""
    ground, advancing = grid.ground, mover.who.tactic is Tactic.ADVANCE
    views = [(foe, ground.sight.seen_from(foe), ground.open_to(foe)) for foe in foes]

    def worth(square: Square) -> float:
        bit, shot, flank, exposed = ground.sight.bit(square), False, False, 0
        for foe, seen, open_to_foe in views:
            if seen & bit:
                exposed += bool(open_to_foe & bit)
                if mover.who.reaches(round(square.distance(foe))):
                    shot = True
                    flank = flank or (flanking and not ground.has_cover(foe, square))
        total = _A_SHOT * shot + _A_FLANK * flank + _EXPOSED * min(exposed, 1 + exposed / 4)
        if advancing:
            total -= _A_METER_NEARER * max(CLOSE_ENOUGH, min(map(square.distance, foes)))
        return total

    here = worth(mover.square)
    if here >= _A_SHOT + _A_FLANK * flanking:
        return None
    far = flanking or not any(seen & ground.sight.bit(mover.square) for _, seen, _ in views)
    reach = FARTHEST_SEARCH if far else MOVEMENT * (2 if advancing else 1)
    options = [
        (worth(square) + _A_METER_WALKED * meters, square)
        for square, meters in walking(grid.terrain, mover.square).within(reach)
        if square in grid.terrain.cover and square not in grid.taken
    ]
    value, square = max(options, default=(here, mover.square))
    return square if value > here else None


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
