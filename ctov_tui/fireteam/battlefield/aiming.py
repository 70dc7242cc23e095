"""Who fires at whom on a map (rulings 19, 43 and 44).

Each Soldier fires at one enemy, who fires back. Each enemy that is left over picks a Soldier.
"""

from collections import Counter
from collections.abc import Collection

from ctov_tui.fireteam.battlefield.grid import Grid, Placed
from ctov_tui.fireteam.model.soldier import Soldier
from ctov_tui.fireteam.transition import Transition
from ctov_tui.kernel.records import evolve


def take_aim(game: Transition, busy: Collection[str]) -> None:
    """`busy` are the Soldiers whose action this round is not an exchange."""
    grid = Grid(game.state, known=True)
    fight, figures = grid.fight, grid.board.figures
    shooters = [each.id for each in game.state.present if _will_fire(grid, each, busy)]
    targets = _choose_targets(grid, shooters)
    posts = {
        id: evolve(post, target=targets.get(id, ""))
        for id in grid.soldiers
        if (post := fight.post(id)).target != targets.get(id, "") and id not in fight.exchanged
    }
    engaged = Counter([*targets.values(), *(fight.post(id).target for id in fight.exchanged)])
    aims = _allies_aims(grid, engaged)
    aims |= _enemies_aims(grid, engaged, targets)
    changed = {
        id: evolve(figure, aim=aims.get(id, ""))
        for id, figure in figures.items()
        if figure.aim != aims.get(id, "")
    }
    if posts or changed:
        board = evolve(grid.board, figures=figures | changed)
        game.fight = evolve(fight, posts=fight.posts | posts, board=board)


def _will_fire(grid: Grid, soldier: Soldier, busy: Collection[str]) -> bool:
    post = grid.fight.post(soldier.id)
    idle = post.holding or post.sheltered or post.covering or soldier.id in busy
    return not idle and grid.is_armed(soldier)


def _choose_targets(grid: Grid, shooters: list[str]) -> dict[str, str]:
    """Orders come first, and then flanks. The rest of the team spreads its fire."""
    visible = {id: grid.in_sight_of(grid.square_of(id)) for id in shooters}
    targets = {
        id: each.who.id
        for id in shooters
        for each in visible[id]
        if each.who.id == grid.fight.post(id).chosen
    }
    for id in shooters:
        _pair_up(grid, id, visible, targets)
    for id in sorted(shooters, key=lambda id: len(visible[id])):
        if id not in targets and visible[id]:
            targets[id] = best_target(grid, id, visible[id], Counter(targets.values())).who.id
    return targets


def _pair_up(
    grid: Grid, flanker: str, visible: dict[str, list[Placed]], targets: dict[str, str]
) -> None:
    """If the Soldier sees behind the cover of a Buddy's enemy, the two take it on together."""
    has_cover, square = grid.ground.has_cover, grid.square_of(flanker)
    for enemy in sorted(visible[flanker], key=lambda each: each.who.left):
        id = enemy.who.id
        if has_cover(enemy.square, square) or targets.get(flanker, id) != id:
            continue
        firing = [buddy for buddy, target in targets.items() if target == id and buddy != flanker]
        if len(firing) > 1:
            continue
        fronts = [
            buddy
            for buddy in firing or [each for each in visible if each not in targets]
            if enemy in visible[buddy] and has_cover(enemy.square, grid.square_of(buddy))
            if firing or enemy not in grid.with_a_clear_shot_at(grid.square_of(buddy))
        ]
        if fronts:
            targets[flanker] = targets[fronts[0]] = id
            return


def best_target(grid: Grid, soldier: str, visible: list[Placed], engaged: Counter[str]) -> Placed:
    square, has_cover = grid.square_of(soldier), grid.ground.has_cover

    def priority(enemy: Placed) -> tuple[float, ...]:
        """The leader; fewest on it; in cover from it; a danger to a Buddy; weakest; nearest."""
        open_to_it = grid.ground.open_to(enemy.square)
        return (
            not (enemy.who.leader and engaged[enemy.who.id] < enemy.who.left),
            engaged[enemy.who.id],
            not has_cover(square, enemy.square),
            not any(open_to_it & grid.sight.bit(each) for each in grid.soldiers.values()),
            enemy.who.left,
            square.distance(enemy.square),
        )

    return min(visible, key=priority)


def _allies_aims(grid: Grid, engaged: Counter[str]) -> dict[str, str]:
    aims = {}
    for ally in grid.allies:
        if visible := grid.in_sight_of(ally.square):
            enemy = min(visible, key=lambda e: (engaged[e.who.id], ally.square.distance(e.square)))
            aims[ally.who.id] = enemy.who.id
            engaged[enemy.who.id] += 1
    return aims


def _enemies_aims(grid: Grid, engaged: Counter[str], targets: dict[str, str]) -> dict[str, str]:
    """A Soldier with no cover from it, then one who shoots, then one that fewest fire at."""
    aims: dict[str, str] = {}
    exposed = {id: at for id, at in grid.soldiers.items() if not grid.fight.post(id).sheltered}
    for enemy in grid.enemies:
        if engaged[enemy.who.id]:
            continue
        choices = [
            (
                grid.ground.has_cover(square, enemy.square),
                id not in targets,
                list(aims.values()).count(id),
                square.distance(enemy.square),
                id,
            )
            for id, square in exposed.items()
            if grid.sight.sees(enemy.square, square) and enemy.reaches(square)
        ]
        if choices:
            aims[enemy.who.id] = min(choices)[-1]
    return aims
