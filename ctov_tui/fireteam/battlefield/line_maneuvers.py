"""How enemies move on the distance line, by their tactic, at the end of each round."""

from ctov_tui.fireteam.events.combat import (
    EnemyCircling,
    GroupAdvanced,
    GroupChangedCover,
    SoldierFlanked,
)
from ctov_tui.fireteam.model.enums import Tactic
from ctov_tui.fireteam.model.fight import Enemy, Fight
from ctov_tui.fireteam.model.soldier import MOVEMENT
from ctov_tui.fireteam.transition import Transition
from ctov_tui.kernel.records import evolve


def flanker_of(fight: Fight, soldier: str) -> Enemy | None:
    """Flanking takes a second enemy to hold the front, so the last one standing flanks nobody."""
    standing = fight.standing
    if len(standing) > 1:
        for enemy in standing:
            if enemy.flanks == soldier:
                return enemy
    return None


def shake_off_flankers(game: Transition, soldier: str) -> None:
    """The Soldier has new cover, so whoever had their flank has to start again."""
    for enemy in game.fight.standing:
        if enemy.flanks == soldier:
            game.put_enemy(evolve(enemy, flanks="", moved=0))


def maneuver(game: Transition) -> None:
    circling_groups = set()
    front = max([game.fight.post(each.id).position for each in game.state.present], default=0)
    meters_away: dict[str, int] = {}
    # In each group that flanks, only the one who has come furthest moves. The rest keep firing.
    for enemy in sorted(game.fight.standing, key=lambda enemy: -enemy.moved):
        if enemy.flanks and not game.soldier(enemy.flanks).present:
            enemy = evolve(enemy, flanks="", moved=0)
            game.put_enemy(enemy)
        if enemy.tactic is Tactic.FLANK and enemy.group not in circling_groups:
            circling_groups.add(enemy.group)
            if not enemy.flanks and len(game.fight.standing) > 1:
                _circle(game, enemy)
        elif enemy.tactic is Tactic.COVER:
            _change_cover(game, enemy)
        elif enemy.tactic is Tactic.ADVANCE and not enemy.flanks:
            meters = _advance(game, enemy, front)
            if meters:
                meters_away[enemy.group] = meters
    for group, meters in meters_away.items():
        game.emit(GroupAdvanced(game.fight.group_label(group), meters))


def _advance(game: Transition, enemy: Enemy, front: int) -> int:
    """Returns how far it still is from the foremost Soldier. On reaching them, it flanks one."""
    position = min(enemy.position, max(front, enemy.position - MOVEMENT))
    if position != enemy.position:
        enemy = evolve(enemy, position=position)
        game.put_enemy(enemy)
    if position > front:
        return position - front
    _take_a_flank(game, enemy, by_advancing=True)
    return 0


def _change_cover(game: Transition, enemy: Enemy) -> None:
    """It moves once, and every Soldier on its group's flank loses that flank."""
    game.put_enemy(evolve(enemy, tactic=Tactic.HOLD))
    for soldier in game.state.present:
        post = game.fight.post(soldier.id)
        if post.flanking == enemy.group:
            game.put_post(soldier.id, evolve(post, flanking=""))
            game.emit(GroupChangedCover(game.fight.group_label(enemy.group), soldier))


def _circle(game: Transition, enemy: Enemy) -> None:
    enemy = evolve(enemy, moved=enemy.moved + MOVEMENT)
    game.put_enemy(enemy)
    if enemy.moved >= enemy.flank_distance:
        _take_a_flank(game, enemy, by_advancing=False)
    else:
        game.emit(EnemyCircling(enemy, enemy.flank_distance - enemy.moved))


def _take_a_flank(game: Transition, enemy: Enemy, *, by_advancing: bool) -> None:
    """It picks the foremost Soldier who is not yet flanked, and a casualty only if it must."""
    fight = game.fight
    flanked = [each.flanks for each in fight.standing]
    targets = [
        soldier
        for soldier in game.state.present
        if soldier.id not in flanked and not fight.post(soldier.id).sheltered
    ]
    if targets and len(fight.standing) > 1:
        soldier = max(targets, key=lambda each: (not each.bleeding, fight.post(each.id).position))
        game.put_enemy(evolve(enemy, flanks=soldier.id))
        game.emit(SoldierFlanked(enemy, soldier, by_advancing))
