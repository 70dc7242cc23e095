"""Allies, and the locals who take a side (ruling 49)."""

from collections.abc import Iterator, Sequence

from attrs import frozen

from ctov_tui.fireteam.battlefield.deployment import lay_out, place_allies
from ctov_tui.fireteam.battlefield.grid import Grid, on_a_map
from ctov_tui.fireteam.combat.enemies import reserve
from ctov_tui.fireteam.combat.shots import damage_of
from ctov_tui.fireteam.events.battle_map import AlliesJoined, AllyFired
from ctov_tui.fireteam.model.battle_map import BattleMap
from ctov_tui.fireteam.model.campaign import Campaign
from ctov_tui.fireteam.model.enums import Size, Standing
from ctov_tui.fireteam.model.fight import Enemy, Reserve
from ctov_tui.fireteam.model.frame import Frame
from ctov_tui.fireteam.model.mission import EnemyGroup
from ctov_tui.fireteam.model.scenes import MOST_ALLIES, AllyGroup
from ctov_tui.fireteam.transition import Ask, Transition
from ctov_tui.kernel.offers import Faces
from ctov_tui.kernel.prompts import Dice
from ctov_tui.kernel.records import evolve
from ctov_tui.kernel.seats import COMMANDER, Seat

VILLAGERS, VILLAGERS_TOUGHNESS = 2, 2


def set_the_scene(
    game: Transition, battle_map: BattleMap, allies: Sequence[AllyGroup], groups: Sequence[Reserve]
) -> list[Reserve]:
    """Put the team and its allies on the map. Returns those whom a Hostile village sends."""
    lay_out(game, battle_map)
    place = game.state.location(game.progress.location)
    standing = place.standing if place and place.size is Size.VILLAGE else None
    if standing is Standing.ALLIES and not allies:
        allies = [AllyGroup(name="Village guard", count=VILLAGERS, toughness=VILLAGERS_TOUGHNESS)]
    join(game, allies)
    if standing is not Standing.HOSTILE:
        return []
    gunmen = EnemyGroup(name="Village gunman", count=VILLAGERS, toughness=VILLAGERS_TOUGHNESS)
    return [reserve(gunmen, groups)]


def join(game: Transition, groups: Sequence[AllyGroup]) -> None:
    """There is a digit to mark each, so any beyond the ninth stay away."""
    for group in groups:
        if count := min(group.count, MOST_ALLIES - len(game.fight.allies)):
            game.emit(AlliesJoined(place_allies(game, evolve(group, count=count))))


@frozen
class AllyExchange(Frame):
    """One die each. The lower roll hits, and a tie goes to the ally."""

    tag = "ally-exchange"

    ally: str

    def _pair(self, state: Campaign) -> tuple[Enemy, Enemy] | None:
        grid = Grid(state, known=True)
        for ally in grid.allies:
            if ally.who.id == self.ally and (visible := grid.in_sight_of(ally.square)):
                aim = grid.board.figures[self.ally].aim
                return ally.who, min(visible, key=lambda each: each.who.id != aim).who
        return None

    def is_obsolete(self, state: Campaign) -> bool:
        return not on_a_map(state) or self._pair(state) is None

    def asks(self, state: Campaign, seat: Seat) -> Iterator[Ask]:
        pair = self._pair(state)
        assert pair is not None
        ally, enemy = pair
        title = f"{ally.name} against {enemy.name}: the lower roll hits"
        dice = [Dice(enemy.name, 1), Dice(ally.name, 1)]
        yield Ask("ally", COMMANDER.id, title, rule="allies", dice=dice, rolled=self._rolled)

    def _rolled(self, game: Transition, faces: Faces) -> None:
        pair = self._pair(game.state)
        assert pair is not None
        (ally, enemy), ((theirs,), (ours,)) = pair, faces
        game.pop()
        figures = game.board.figures
        answered = enemy.reaches(round(figures[ally.id].square.distance(figures[enemy.id].square)))
        if ours <= theirs or not answered:
            damage = damage_of(ours)
            game.put_enemy(enemy.hit_for(damage))
        else:
            damage = damage_of(theirs, enemy.weapon)
            allies = [ally.hit_for(damage) if each is ally else each for each in game.fight.allies]
            game.fight = evolve(game.fight, allies=tuple(allies))
        game.emit(AllyFired(ally, enemy, ours, theirs if answered else None, damage))
