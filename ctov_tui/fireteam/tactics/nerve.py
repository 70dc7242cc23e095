"""Enemies who have lost half their number, or their leader, may flee or surrender (ruling 48)."""

from collections.abc import Iterator

from attrs import frozen

from ctov_tui.fireteam.battlefield.grid import Grid, Placed, on_a_map
from ctov_tui.fireteam.events.battle_map import NerveLost
from ctov_tui.fireteam.model.campaign import Campaign
from ctov_tui.fireteam.model.fight import Fate, Fight
from ctov_tui.fireteam.model.frame import Frame
from ctov_tui.fireteam.transition import Ask, Transition
from ctov_tui.kernel.events import Tone
from ctov_tui.kernel.offers import Faces
from ctov_tui.kernel.prompts import Dice
from ctov_tui.kernel.records import evolve
from ctov_tui.kernel.seats import COMMANDER, Seat
from ctov_tui.kernel.words import faces as faces_words

HARDENED = 4
"""The toughness from which an enemy is slower to break."""
BREAKS_ON, FOR_A_FLANK, FOR_A_PIN = 1, 4, 2
SURRENDERS_WITHIN = 10
"""Meters from a Soldier who has a clear shot. Further off, it runs."""


def is_shaken(fight: Fight) -> bool:
    leader_is_down = any(each.leader and not each.up for each in fight.enemies)
    return leader_is_down or 2 * len(fight.standing) <= len(fight.enemies)


def breaks_on(grid: Grid, enemy: Placed) -> int:
    """It breaks on this roll or lower."""
    pressure = FOR_A_FLANK * bool(_clear_shots(grid, enemy)) + FOR_A_PIN * enemy.pinned
    return BREAKS_ON - (enemy.who.toughness >= HARDENED) + pressure


def _clear_shots(grid: Grid, enemy: Placed) -> list[float]:
    """The distance of each Soldier who sees it, and from whom it has no cover."""
    return [
        enemy.square.distance(square)
        for square in grid.soldiers.values()
        if grid.sight.sees(enemy.square, square) and not grid.ground.has_cover(enemy.square, square)
    ]


@frozen
class NerveTest(Frame):
    """It is rolled in secret, since the number of dice would tell how many are left."""

    tag = "nerve"

    def is_obsolete(self, state: Campaign) -> bool:
        if state.fight is None or not on_a_map(state):
            return True
        return not is_shaken(state.fight) or not Grid(state).enemies

    def asks(self, state: Campaign, seat: Seat) -> Iterator[Ask]:
        dice = [Dice("Commander", len(Grid(state).enemies))]
        title = "The enemy's nerve: a die for each, and a low roll breaks"
        yield Ask(
            "nerve", COMMANDER.id, title, rule="nerve", dice=dice, rolled=_rolled, secret=True
        )


def _rolled(game: Transition, faces: Faces) -> None:
    game.pop()
    grid = Grid(game.state)
    game.log("RolledInSecret", f"Nerve: {faces_words(faces[0])}.", Tone.ASIDE, secret=True)
    rolls = zip(grid.enemies, faces[0], strict=True)
    broken = [enemy for enemy, roll in rolls if roll <= breaks_on(grid, enemy)]
    fates = {each.who.id: _fate(grid, each) for each in broken}
    for enemy in broken:
        game.put_enemy(evolve(enemy.who, fate=fates[enemy.who.id]))
        if not grid.board.figures[enemy.who.id].seen:
            text = f"{enemy.who.name}, unseen at {enemy.square}, runs."
            game.log("NerveLost", text, Tone.ASIDE, secret=True)
    for fate in Fate:
        seen = [
            e.who for e in broken if fates[e.who.id] is fate and grid.board.figures[e.who.id].seen
        ]
        if seen:
            game.emit(NerveLost(seen, fate))


def _fate(grid: Grid, enemy: Placed) -> Fate:
    cornered = any(meters <= SURRENDERS_WITHIN for meters in _clear_shots(grid, enemy))
    seen = grid.board.figures[enemy.who.id].seen
    return Fate.SURRENDERED if seen and (cornered or enemy.pinned) else Fate.FLED
