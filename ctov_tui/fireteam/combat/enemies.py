"""Combat Encounters: how enemies join a fight."""

from collections.abc import Iterable, Sequence

from ctov_tui.fireteam.battlefield import battlefield
from ctov_tui.fireteam.battlefield.sighting import look
from ctov_tui.fireteam.combat.reaction import ReactionPhase, fire_from, most_at_risk
from ctov_tui.fireteam.model.fight import Enemy, Fight, Reserve
from ctov_tui.fireteam.model.mission import EnemyGroup
from ctov_tui.fireteam.transition import Transition
from ctov_tui.kernel.records import evolve
from ctov_tui.kernel.words import listing, unused


def reserve(group: EnemyGroup, others: Iterable[Reserve]) -> Reserve:
    """A group from the Hub, ready to be brought in, with an id that none of `others` has."""
    return Reserve(
        unused(group.id or "group", (each.id for each in others)),
        group.name,
        group.count,
        group.toughness,
        group.distance,
        group.flank_distance,
        group.tactic,
        group.arrives,
        group.id,
        group.leader,
        group.weapon,
    )


def bring_in(game: Transition, groups: Sequence[Reserve]) -> None:
    earlier = len(game.fight.enemies)
    for group in groups:
        fight = game.fight
        reserves = tuple(each for each in fight.reserves if each.id != group.id)
        game.fight = evolve(fight, reserves=reserves, broken_off=False)
        battlefield(game.state).deploy(game, group, _members(group, fight.enemies))
    if game.fight.board:
        look(game)
        # If the team took a new aim for those it cannot see, that would give them away.
        if any(game.board.figures[each.id].seen for each in game.fight.enemies[earlier:]):
            battlefield(game.state).take_aim(game, game.state.acted)


def threatened_by(game: Transition, newcomers: Sequence[Enemy]) -> tuple[str, ...]:
    """The Soldiers that any of them could fire on, most at risk first."""
    ground = battlefield(game.state)
    order = most_at_risk(game.state)
    return tuple([id for id in order if any(ground.threatens(each, id) for each in newcomers)])


def _members(group: Reserve, earlier: Sequence[Enemy]) -> tuple[Enemy, ...]:
    """They are numbered only on arrival: a gap in the numbers would give hidden enemies away."""
    namesakes = sum(enemy.group_name == group.name for enemy in earlier)
    group_id = unused(f"g{len(earlier) + 1}", (enemy.group for enemy in earlier))
    alone = group.count == 1 and not namesakes
    return tuple(
        Enemy(
            f"e{len(earlier) + number}",
            group.name if alone else f"{group.name} {namesakes + number}",
            group_id,
            group.name,
            group.toughness,
            group.distance,
            group.flank_distance,
            group.tactic,
            leader=group.leader and number == 1,
            weapon=group.weapon,
        )
        for number in range(1, group.count + 1)
    )


def reinforce(game: Transition) -> None:
    """Bring in the reserves that are due. Each new enemy makes one Soldier react."""
    if arriving := _due(game.fight, game.state.round):
        earlier = len(game.fight.enemies)
        bring_in(game, arriving)
        firing = [each for each in game.fight.enemies[earlier:] if threatened_by(game, [each])]
        attackers = listing(dict.fromkeys(each.group_name for each in firing))
        threatened = threatened_by(game, firing)[: len(firing)]
        game.push(ReactionPhase(fire_from(attackers, game.fight), threatened))


def _due(fight: Fight, rounds_played: int) -> Sequence[Reserve]:
    """Those whose round has come or, if no enemy is left standing, the next group."""
    arriving = [group for group in fight.reserves if 0 < group.arrives <= rounds_played]
    if arriving or fight.standing:
        return arriving
    return fight.reserves[:1]
