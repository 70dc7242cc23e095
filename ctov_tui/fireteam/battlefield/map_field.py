"""A fight on a battle map, answering the questions that the rules of combat ask."""

from collections import Counter
from collections.abc import Collection, Sequence

from ctov_tui.fireteam.battlefield import aiming, deployment, grid_moves, round_end, routes
from ctov_tui.fireteam.battlefield.grid import Grid, Placed
from ctov_tui.fireteam.battlefield.sighting import look
from ctov_tui.fireteam.battlefield.vehicle_damage import hit_vehicle
from ctov_tui.fireteam.events.battle_map import SpottedMoving
from ctov_tui.fireteam.model.battle_map import LANDING_SIDE
from ctov_tui.fireteam.model.board import SMOKE_ROUNDS, Cloud
from ctov_tui.fireteam.model.campaign import Campaign
from ctov_tui.fireteam.model.enums import Risk
from ctov_tui.fireteam.model.fight import Enemy, Move, Reserve
from ctov_tui.fireteam.model.soldier import Soldier
from ctov_tui.fireteam.transition import Transition
from ctov_tui.kernel.records import evolve


class MapField:
    """Sight is mutual, so an enemy who can fire at a Soldier is always one that the team sees."""

    def __init__(self, state: Campaign) -> None:
        self._grid = Grid(state, known=True)
        self._state, self._fight = state, self._grid.fight

    def _visible(self, soldier: str) -> list[Placed]:
        return self._grid.in_sight_of(self._grid.square_of(soldier))

    def _has_cover_from(self, soldier: str, enemy: Enemy) -> bool:
        grid = self._grid
        return grid.ground.has_cover(grid.square_of(soldier), grid.board.figures[enemy.id].square)

    def targets(self, soldier: str) -> Sequence[Enemy]:
        return [each.who for each in self._visible(soldier)]

    def target_of(self, soldier: str) -> Enemy | None:
        visible, target = self._visible(soldier), self._fight.post(soldier).target
        for each in visible:
            if each.who.id == target:
                return each.who
        figures = self._grid.board.figures
        visible = [each for each in visible if figures[each.who.id].aim == soldier] or visible
        engaged = Counter(post.target for post in self._fight.posts.values())
        return aiming.best_target(self._grid, soldier, visible, engaged).who if visible else None

    def attackers(self, soldier: str) -> Sequence[Enemy]:
        figures, square = self._grid.board.figures, self._grid.square_of(soldier)
        able = [each.who for each in self._visible(soldier) if each.reaches(square)]
        target = self._fight.post(soldier).target
        opponent = [each for each in able if each.id == target]
        if opponent and soldier not in self._fight.exchanged and self.flanks(soldier, opponent[0]):
            opponent = []  # It is firing at the Buddy in front of it.
        others = [each for each in able if figures[each.id].aim == soldier and each.id != target]
        return opponent + sorted(others, key=lambda each: not self._has_cover_from(soldier, each))

    def has_cover(self, soldier: str) -> bool:
        return all(self._has_cover_from(soldier, each) for each in self.attackers(soldier)[:1])

    def flanker_of(self, soldier: str) -> Enemy | None:
        attackers = self.attackers(soldier)
        clear_shots = [each for each in attackers if not self._has_cover_from(soldier, each)]
        return clear_shots[0] if clear_shots and clear_shots[0] is not attackers[0] else None

    def can_duck(self, soldier: str) -> bool:
        return all(self._has_cover_from(soldier, each) for each in self.attackers(soldier))

    def flanks(self, soldier: str, enemy: Enemy) -> bool:
        """Of several who fire at it, one holds its front: one that it has cover from, if any."""
        grid, post = self._grid, self._fight.post
        if post(soldier).target != enemy.id:
            return False
        square, has_cover = grid.board.figures[enemy.id].square, grid.ground.has_cover
        firing = [
            (not has_cover(square, at), not has_cover(at, square), number, id)
            for number, (id, at) in enumerate(grid.soldiers.items())
            if post(id).target == enemy.id and grid.sight.sees(square, at)
        ]
        return any(clear_shot and id == soldier for clear_shot, _, _, id in sorted(firing)[1:])

    def is_flanking(self, soldier: str) -> bool:
        return any(self.flanks(soldier, each.who) for each in self._grid.enemies)

    def distance(self, soldier: str, enemy: Enemy) -> int:
        grid = self._grid
        return round(grid.square_of(soldier).distance(grid.board.figures[enemy.id].square))

    def exposure(self, soldier: str) -> int:
        clear_shots = self._grid.with_a_clear_shot_at(self._grid.square_of(soldier))
        return len(self._fight.enemies) * len(clear_shots) + len(self._visible(soldier))

    def at_vehicle(self, soldier: str) -> bool:
        """Once the shooting is over, anyone can walk to it."""
        grid = self._grid
        beside = any(map(grid.square_of(soldier).touches, grid.terrain.vehicle))
        return beside or not self._fight.standing

    def meters_between(self, soldier: str, buddy: str) -> int:
        one, other = self._grid.square_of(soldier), self._grid.square_of(buddy)
        aboard = self._grid.is_aboard(soldier) and self._grid.is_aboard(buddy)
        if aboard or one.touches(other) or not self._fight.standing:
            return 0
        return round(one.distance(other))

    def is_screened(self, soldier: str) -> bool:
        return self._grid.is_screened(self._grid.square_of(soldier))

    def can_reach_cover(self, soldier: Soldier) -> bool:
        return bool(grid_moves.nearest_cover(self._grid, soldier))

    def threatens(self, enemy: Enemy, soldier: str) -> bool:
        square = self._grid.square_of(soldier)
        return any(
            each.who.id == enemy.id and each.reaches(square) for each in self._visible(soldier)
        )

    def deploy(self, game: Transition, group: Reserve, members: Sequence[Enemy]) -> None:
        """They have no numbers: each gets a letter when the team first sees it."""
        deployment.place_enemies(game, members, group.entry)
        unnumbered = [evolve(each, name=group.name) for each in members]
        game.fight = evolve(game.fight, enemies=(*game.fight.enemies, *unnumbered))

    def note_exchange(self, game: Transition, soldier: str, *, ducked: bool, absorbed: int) -> None:
        board = game.board
        rounds = board.ducked.get(soldier, 0) + 1 if ducked else 0
        if rounds != board.ducked.get(soldier, 0):
            game.board = evolve(board, ducked={**board.ducked, soldier: rounds})
        if absorbed and self._grid.is_aboard(soldier):
            hit_vehicle(game, absorbed)

    def is_in_turret(self, soldier: str) -> bool:
        return self._grid.is_in_turret(soldier)

    def meters_to_landing(self, soldier: str) -> int:
        landing = self._grid.board.landing
        if landing is None or not self._fight.standing:
            return 0
        return max(0, round(self._grid.square_of(soldier).distance(landing)) - LANDING_SIDE // 2)

    def take_aim(self, game: Transition, busy: Collection[str]) -> None:
        deployment.shelter_riders(game)
        look(game)
        aiming.take_aim(game, busy)

    def set_out(self, game: Transition, soldier: Soldier, move: Move) -> tuple[Risk | None, bool]:
        """Enemies that the team had not seen fire on the Soldier too, and so show themselves."""
        leg = grid_moves.next_leg(game, soldier, move)
        danger = routes.danger(Grid(game.state), leg)
        figures = self._grid.board.figures
        if any(not figures[each.who.id].seen for each in danger.watchers):
            game.emit(SpottedMoving(soldier))
            look(game, firing=danger.watchers)
        return danger.risk, danger.screened

    def dash(self, game: Transition, soldier: Soldier, move: Move) -> None:
        grid_moves.dash(game, soldier, move)

    def dive_for_cover(self, game: Transition, soldier: Soldier) -> None:
        leg = grid_moves.nearest_cover(self._grid, soldier)
        if leg and Grid(game.state).taken.isdisjoint(leg[-1:]):
            grid_moves.walk(game, soldier, leg)
            post = game.fight.post(soldier.id)
            if post.move and post.move.to == leg[-1]:
                game.put_post(soldier.id, evolve(post, move=None))
            aiming.take_aim(game, game.state.acted)

    def drop_smoke(self, game: Transition, soldier: str) -> None:
        cloud = Cloud(self._grid.square_of(soldier), SMOKE_ROUNDS)
        game.board = evolve(game.board, clouds=(*game.board.clouds, cloud))
        look(game)

    def lose_cover(self, game: Transition, soldier: str) -> None:
        """They stumble on to the square beside them that is most open to the enemy."""
        grid, taken = self._grid, Grid(game.state).taken
        steps = grid.terrain.steps(grid.square_of(soldier))
        free = [to for to, _ in steps if grid.terrain.can_stand(to) and to not in taken]
        if free:
            square = max(free, key=lambda each: len(grid.with_a_clear_shot_at(each)))
            grid_moves.walk(game, game.soldier(soldier), (square,))

    def take_place_of(self, game: Transition, newcomer: str, gone: str) -> None:
        grid = Grid(game.state)
        wanted = [grid.square_of(gone)]
        square = deployment.free_square(grid.terrain, wanted, grid.taken, aboard=True)
        deployment.put_soldier_at(game, newcomer, square)
        look(game)

    def end_round(self, game: Transition, *, enemy_moves: bool) -> None:
        round_end.end_round(game, enemy_moves=enemy_moves)
