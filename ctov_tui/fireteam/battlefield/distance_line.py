"""A fight with no map. Everyone is so many meters along one line, and a flank is a fact on record.

The team begins at 0 m, and the enemy is in front of it.
"""

from ctov_tui.fireteam.battlefield import line_maneuvers
from ctov_tui.fireteam.events.combat import CoverReached, GroundCovered
from ctov_tui.fireteam.model.campaign import Campaign
from ctov_tui.fireteam.model.fight import NO_FIGHT, Enemy, Goal, Move
from ctov_tui.fireteam.model.soldier import MOVEMENT, Soldier
from ctov_tui.fireteam.transition import Transition
from ctov_tui.kernel.records import evolve


class DistanceLine:
    __slots__ = ("_fight", "_state")

    def __init__(self, state: Campaign) -> None:
        self._state = state
        self._fight = state.fight or NO_FIGHT

    def has_cover(self, soldier: str) -> bool:
        return self._fight.post(soldier).cover

    def flanker_of(self, soldier: str) -> Enemy | None:
        return line_maneuvers.flanker_of(self._fight, soldier)

    def can_duck(self, soldier: str) -> bool:
        return self.has_cover(soldier) and self.flanker_of(soldier) is None

    def flanks(self, soldier: str, enemy: Enemy) -> bool:
        return self._fight.post(soldier).flanking == enemy.group

    def is_flanking(self, soldier: str) -> bool:
        return bool(self._fight.post(soldier).flanking)

    def distance(self, soldier: str, enemy: Enemy) -> int:
        return abs(enemy.position - self._fight.post(soldier).position)

    def distance_from_start(self, enemy: Enemy) -> int:
        return enemy.position

    def exposure(self, soldier: str) -> int:
        return self._fight.post(soldier).position

    def at_vehicle(self, soldier: str) -> bool:
        """The vehicle stands where the team began."""
        post = self._fight.post(soldier)
        return not (post.position or post.flanking or (post.move and post.move.begun))

    def target_of(self, soldier: str) -> Enemy | None:
        fight = self._fight
        post = fight.post(soldier)
        for enemy in fight.standing:
            if enemy.id == post.target:
                return enemy
        buddies = [fight.post(each.id) for each in self._state.present if each.id != soldier]
        engaged = [buddy.target for buddy in buddies]
        flanked_groups = {post.flanking, *[buddy.flanking for buddy in buddies]}

        def priority(enemy: Enemy) -> tuple[int, ...]:
            """Their own flanker; a flanked group; whoever has fewest on them; weakest; nearest."""
            return (
                enemy.flanks != soldier,
                enemy.group not in flanked_groups,
                engaged.count(enemy.id),
                enemy.toughness - enemy.damage,
                abs(enemy.position - post.position),
            )

        return min(fight.standing, key=priority, default=None)

    def moves(self, soldier: Soldier) -> dict[str, Move]:
        post = self._fight.post(soldier.id)
        moves = {
            f"flank-{enemy.group}": Move(Goal.FLANK, enemy.flank_distance, group=enemy.group)
            for enemy in self._fight.standing
            if enemy.group != post.flanking
        }
        if not self.can_duck(soldier.id):
            moves["cover"] = self.run_for_cover(soldier.id)
        moves["forward"] = Move(Goal.FORWARD, soldier.movement)
        moves["back"] = Move(Goal.BACK, post.position if post.position > 0 else soldier.movement)
        return moves

    def run_for_cover(self, soldier: str) -> Move:
        return Move(Goal.COVER, self._fight.to_cover or MOVEMENT)

    def ends_in_cover(self, move: Move) -> bool:
        """Where cover is more than one move apart, only a move to cover or to a flank finds any."""
        seeks_cover = move.goal in (Goal.COVER, Goal.FLANK)
        return seeks_cover or not move.exposed or self._fight.to_cover <= MOVEMENT

    def dash(self, game: Transition, soldier: Soldier, move: Move) -> None:
        meters = min(move.meters, soldier.movement)
        forward = {Goal.FORWARD: meters, Goal.BACK: -meters}.get(move.goal, 0)
        post = game.fight.post(soldier.id)
        post = evolve(post, position=post.position + forward, move=None, flanking="")
        if meters < move.meters:
            rest = evolve(move, meters=move.meters - meters, begun=True)
            game.put_post(soldier.id, evolve(post, move=rest, cover=not move.exposed))
            game.emit(GroundCovered(soldier, meters, game.fight.planned(rest)))
        elif self.ends_in_cover(move):
            game.put_post(soldier.id, evolve(post, cover=True, flanking=move.group))
            line_maneuvers.shake_off_flankers(game, soldier.id)
            game.emit(CoverReached(soldier, game.fight.planned(move).group))
        else:
            game.put_post(soldier.id, evolve(post, cover=False))
            game.emit(GroundCovered(soldier, meters, None))

    def can_reach_cover(self, soldier: Soldier) -> bool:
        within_reach = soldier.movement > 0 and self._fight.to_cover <= soldier.movement
        return within_reach and not self.has_cover(soldier.id)

    def dive_for_cover(self, game: Transition, soldier: Soldier) -> None:
        if self.can_reach_cover(soldier):
            game.put_post(soldier.id, evolve(game.fight.post(soldier.id), cover=True))
            game.emit(CoverReached(soldier))

    def lose_cover(self, game: Transition, soldier: str) -> None:
        game.put_post(soldier, evolve(game.fight.post(soldier), cover=False))

    def take_place_of(self, game: Transition, newcomer: str, gone: str) -> None:
        old, new = game.fight.post(gone), game.fight.post(newcomer)
        game.put_post(newcomer, evolve(new, position=old.position, cover=old.cover))

    def maneuver_enemies(self, game: Transition) -> None:
        line_maneuvers.maneuver(game)
