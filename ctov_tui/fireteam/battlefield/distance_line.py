"""A fight with no map. Everyone is so many meters along one line, and a flank is a fact on record.

The team begins at 0 m, and the enemy is in front of it.
"""

from collections.abc import Collection, Sequence

from ctov_tui.fireteam.battlefield import line_maneuvers
from ctov_tui.fireteam.events.combat import CoverReached, EnemiesAppeared, GroundCovered
from ctov_tui.fireteam.missions.reveal import reveal
from ctov_tui.fireteam.model.campaign import Campaign
from ctov_tui.fireteam.model.enums import Risk
from ctov_tui.fireteam.model.fight import NO_FIGHT, Enemy, Goal, Move, Reserve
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

    def meters_between(self, soldier: str, buddy: str) -> int:
        """With no map, a Buddy is always taken to be within reach."""
        return 0

    def meters_to_landing(self, soldier: str) -> int:
        return 0

    def is_screened(self, soldier: str) -> bool:
        return False

    def is_in_turret(self, soldier: str) -> bool:
        return False

    def threatens(self, enemy: Enemy, soldier: str) -> bool:
        return enemy.reaches(self.distance(soldier, enemy))

    def targets(self, soldier: str) -> Sequence[Enemy]:
        return self._fight.standing

    def attackers(self, soldier: str) -> Sequence[Enemy]:
        """Enemies that nobody faces share themselves out among the team."""
        fight, opponent = self._fight, self.target_of(soldier)
        if opponent is None or (self.is_flanking(soldier) and not fight.post(soldier).target):
            return []
        able = [each.id for each in self._state.present if not fight.post(each.id).sheltered]
        engaged = {opponent.id, *[fight.post(id).target for id in able]}
        free = [each for each in fight.standing if each.id not in engaged and not each.flanks]
        share = free[able.index(soldier) :: len(able)] if soldier in able else []
        flanker = self.flanker_of(soldier)
        firing = [opponent, *([flanker] if flanker and flanker is not opponent else []), *share]
        return [each for each in firing if not each.weapon or self.threatens(each, soldier)]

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

    def deploy(self, game: Transition, group: Reserve, members: Sequence[Enemy]) -> None:
        game.fight = evolve(game.fight, enemies=(*game.fight.enemies, *members))
        game.emit(EnemiesAppeared(group))
        game.revealed = True
        if any(entry.id == group.entry for entry in game.mission.enemies):
            reveal(game, group.entry, quietly=True)

    def take_aim(self, game: Transition, busy: Collection[str]) -> None:
        """Soldiers without a target choose in turn, so that the team spreads its fire."""
        standing = [enemy.id for enemy in game.fight.standing]
        for soldier in game.state.present:
            post = game.fight.post(soldier.id)
            if post.flanking and soldier.id in game.state.acted:
                continue  # With no target they are not fired on, having joined a Buddy's exchange.
            if post.target not in standing and (
                enemy := DistanceLine(game.state).target_of(soldier.id)
            ):
                game.put_post(soldier.id, evolve(post, target=enemy.id))

    def note_exchange(self, game: Transition, soldier: str, *, ducked: bool, absorbed: int) -> None:
        """Nothing on the line depends on it."""

    def set_out(self, game: Transition, soldier: Soldier, move: Move) -> tuple[Risk | None, bool]:
        return (self._fight.risk if move.exposed and self._fight.standing else None), False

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

    def drop_smoke(self, game: Transition, soldier: str) -> None:
        """With no map, it lasts for that check alone."""

    def lose_cover(self, game: Transition, soldier: str) -> None:
        game.put_post(soldier, evolve(game.fight.post(soldier), cover=False))

    def take_place_of(self, game: Transition, newcomer: str, gone: str) -> None:
        old, new = game.fight.post(gone), game.fight.post(newcomer)
        game.put_post(newcomer, evolve(new, position=old.position, cover=old.cover))

    def end_round(self, game: Transition, *, enemy_moves: bool) -> None:
        if enemy_moves:
            line_maneuvers.maneuver(game)
