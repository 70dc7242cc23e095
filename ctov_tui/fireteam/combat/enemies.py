"""The enemy: how they join a fight, and how they maneuver."""

from collections.abc import Iterable

from attrs import evolve

from ctov_tui.fireteam.model.campaign import Campaign
from ctov_tui.fireteam.model.enums import Tactic
from ctov_tui.fireteam.model.fight import Enemy, Fight, Reserve
from ctov_tui.fireteam.model.mission import EnemyGroup
from ctov_tui.fireteam.model.soldier import MOVEMENT
from ctov_tui.fireteam.transition import Transition
from ctov_tui.kernel.events import Tone
from ctov_tui.kernel.words import unused

TOUGHNESS_PRESETS = {1: "green", 2: "regular", 4: "hardened"}


def reserve(force: EnemyGroup, others: Iterable[Reserve]) -> Reserve:
    return Reserve(
        unused(force.id or "group", (each.id for each in others)),
        force.name,
        force.count,
        force.toughness,
        force.distance,
        force.flank_distance,
        force.tactic,
        force.arrives,
        force.id,
    )


def bring_in(game: Transition, groups: Iterable[Reserve]) -> None:
    """Enemies get their numbers only now, so that numbering betrays no hidden ones."""
    for group in groups:
        enemies = list(game.fight.enemies)
        namesakes = sum(enemy.group_name == group.name for enemy in enemies)
        group_id = unused(f"g{len(enemies) + 1}", (enemy.group for enemy in enemies))
        for number in range(namesakes + 1, namesakes + group.count + 1):
            name = group.name if number == group.count == 1 else f"{group.name} {number}"
            enemies.append(
                Enemy(
                    f"e{len(enemies) + 1}",
                    name,
                    group_id,
                    group.name,
                    group.toughness,
                    group.distance,
                    group.flank_distance,
                    group.tactic,
                )
            )
        reserves = tuple(each for each in game.fight.reserves if each.id != group.id)
        game.fight = evolve(game.fight, enemies=tuple(enemies), reserves=reserves, broken_off=False)
        several = f" x{group.count}" if group.count > 1 else ""
        text = f"Contact: {group.name}{several} at {group.distance} m, toughness {group.toughness}."
        game.log("EnemiesAppeared", text, Tone.BAD)
        game.revealed = True


def due(fight: Fight, finished_round: int) -> list[Reserve]:
    """Those whose round has come or, with nobody else left, whoever is next."""
    arriving = [group for group in fight.reserves if 0 < group.arrives <= finished_round]
    return arriving or ([] if fight.standing else list(fight.reserves[:1]))


def target_of(state: Campaign, id: str) -> Enemy | None:
    """The remembered target while it stands; else a flanker, then the likeliest kill."""
    fight = state.fight
    if fight is None or not (standing := fight.standing):
        return None
    post = fight.post(id)
    for enemy in standing:
        if enemy.id == post.target:
            return enemy
    others = [fight.post(each.id) for each in state.present if each.id != id]
    engaged = [other.target for other in others]
    outflanked = {other.flanking for other in others}
    return min(
        standing,
        key=lambda enemy: (
            enemy.flanks != id,
            enemy.group not in outflanked and enemy.group != post.flanking,
            engaged.count(enemy.id),
            enemy.toughness - enemy.damage,
            abs(enemy.position - post.position),
        ),
    )


def maneuver(game: Transition) -> None:
    """At the end of a round. One of a group works round the side while the rest keep firing."""
    busy = set()
    closing: dict[str, int] = {}
    for enemy in sorted(game.fight.standing, key=lambda enemy: -enemy.moved):
        if enemy.flanks and not game.soldier(enemy.flanks).present:
            enemy = evolve(enemy, flanks="", moved=0)
            game.put_enemy(evolve(game.fight.enemy(enemy.id), flanks="", moved=0))
        if enemy.tactic is Tactic.FLANK and enemy.group not in busy:
            busy.add(enemy.group)
            if not enemy.flanks and len(game.fight.standing) > 1:
                _work_round(game, enemy)
        elif enemy.tactic is Tactic.COVER:
            _take_cover(game, enemy)
        elif enemy.tactic is Tactic.ADVANCE and not enemy.flanks:
            front = max((game.fight.post(s.id).position for s in game.state.present), default=0)
            position = min(enemy.position, max(front, enemy.position - MOVEMENT))
            game.put_enemy(evolve(game.fight.enemy(enemy.id), position=position))
            if position <= front:
                _take_flank(game, enemy, "closes in and flanks")
            else:
                closing[enemy.group] = position - front
    for group, meters in closing.items():
        game.log("EnemyMoved", f"{game.fight.group_label(group)}: closing, now {meters} m off.")


def _take_cover(game: Transition, enemy: Enemy) -> None:
    game.put_enemy(evolve(game.fight.enemy(enemy.id), tactic=Tactic.HOLD))
    for soldier in game.state.present:
        if game.fight.post(soldier.id).flanking == enemy.group:
            game.put_post(soldier.id, evolve(game.fight.post(soldier.id), flanking=""))
            group = game.fight.group_label(enemy.group)
            game.log("EnemyMoved", f"{group}: into new cover, out of {soldier.name}'s flank.")


def _work_round(game: Transition, enemy: Enemy) -> None:
    moved = enemy.moved + MOVEMENT
    game.put_enemy(evolve(game.fight.enemy(enemy.id), moved=moved))
    if moved >= enemy.flank_distance:
        _take_flank(game, enemy, "flanks")
    else:
        left = enemy.flank_distance - moved
        game.log("EnemyMoved", f"{enemy.name} is working round the side: {left} m to go.")


def _take_flank(game: Transition, enemy: Enemy, verb: str) -> None:
    fight = game.fight
    open_to_it = [
        soldier
        for soldier in game.state.present
        if not fight.post(soldier.id).sheltered and fight.flanker_of(soldier.id) is None
    ]
    if open_to_it and len(fight.standing) > 1:
        victim = max(open_to_it, key=lambda s: (not s.bleeding, fight.post(s.id).position))
        game.put_enemy(evolve(game.fight.enemy(enemy.id), flanks=victim.id))
        game.log("SoldierFlanked", f"{enemy.name} {verb} {victim.name}!", Tone.BAD)
