"""What each side sees, and remembers having seen (rulings 42 and 48)."""

from collections.abc import Iterable, Sequence

from ctov_tui.fireteam.battlefield.grid import Grid, Placed
from ctov_tui.fireteam.events.battle_map import EnemiesSighted
from ctov_tui.fireteam.missions.reveal import reveal
from ctov_tui.fireteam.model.battle_map import DOOR
from ctov_tui.fireteam.model.board import Figure
from ctov_tui.fireteam.model.fight import Enemy
from ctov_tui.fireteam.transition import Transition
from ctov_tui.kernel.records import evolve
from ctov_tui.kernel.squares import Square

LETTERS = "abcdefghijklmnopqrstuvwyz"
"""Without "x", which marks the fallen."""
STUMBLED_ON = 3
"""Meters within which a Soldier finds an enemy who lies in wait."""


def look(game: Transition, passed: Sequence[Square] = (), firing: Sequence[Placed] = ()) -> None:
    """Bring both sides' knowledge up to date.

    Args:
        passed: Squares that a Soldier ran through.
        firing: Enemies who give themselves away, wherever they are.
    """
    grid = Grid(game.state)
    if DOOR in grid.board.map.grid:
        open_doors(game, grid.taken)
        _notice_doors(game, [*grid.soldiers.values(), *passed])
        grid = Grid(game.state)
    board, sight, in_view = grid.board, grid.sight, grid.team_sight
    glimpsed = in_view | grid.ground.seen_from_any(passed)
    glimpsed |= sight.bits([each.square for each in firing])
    figures, strangers = dict(board.figures), []
    for enemy in grid.fight.standing:
        figure = figures[enemy.id]
        if figure.hidden and _is_stumbled_on(grid, figure.square, passed):
            figure = figures[enemy.id] = evolve(figure, hidden=False)
        bit = 0 if figure.hidden else sight.bit(figure.square)
        seen = bool(in_view & bit)
        if glimpsed & bit:
            now = (seen, figure.square, game.state.round)
            if (figure.seen, figure.last_seen, figure.seen_in) != now:
                figures[enemy.id] = evolve(figure, seen=seen, last_seen=now[1], seen_in=now[2])
            if not figure.letter:
                strangers.append(enemy)
        elif figure.seen:
            figures[enemy.id] = evolve(figure, seen=False)
    watched = grid.ground.seen_from_any([each.square for each in grid.enemies])
    spotted = {id: square for id, square in grid.soldiers.items() if watched & sight.bit(square)}
    changed = evolve(board, figures=figures, spotted=board.spotted | spotted)
    if changed != board:
        game.board = changed
    if strangers:
        introduce(game, strangers)


def open_doors(game: Transition, squares: Iterable[Square]) -> None:
    terrain = Grid(game.state).terrain
    if doors := [square for square in squares if terrain.at(*square) == DOOR]:
        game.board = evolve(game.board, opened=tuple(sorted((*game.board.opened, *doors))))


def _notice_doors(game: Transition, viewers: list[Square]) -> None:
    """Any part of a doorway will do, since one can see through it without seeing its middle."""
    while unknown := set(game.board.opened) - set(game.board.seen_open):
        known = Grid(game.state, known=True)
        in_view = known.ground.seen_from_any(viewers)
        noticed = [door for door in unknown if in_view & known.sight.bit(door)]
        if not noticed:
            return
        game.board = evolve(game.board, seen_open=tuple(sorted((*game.board.seen_open, *noticed))))


def _is_stumbled_on(grid: Grid, square: Square, passed: Sequence[Square]) -> bool:
    return any(
        each.distance(square) <= STUMBLED_ON and grid.sight.sees(each, square)
        for each in (*grid.soldiers.values(), *passed)
    )


def introduce(game: Transition, strangers: list[Enemy]) -> None:
    """Give each a letter, by where it was seen, and show its entry on the Hub."""
    figures = game.board.figures
    known = sum(bool(figures[enemy.id].letter) for enemy in game.fight.enemies)
    strangers = sorted(strangers, key=lambda enemy: figures[enemy.id].last_seen or ())
    named = []
    for number, enemy in enumerate(strangers, known):
        again, index = divmod(number, len(LETTERS))
        letter = LETTERS[index] + (str(again + 1) if again else "")
        game.put_figure(enemy.id, evolve(figures[enemy.id], letter=letter))
        named.append(evolve(enemy, name=f"{enemy.name} ({letter})"))
        game.put_enemy(named[-1])
        _reveal_entry(game, figures[enemy.id])
    game.revealed = True
    game.emit(EnemiesSighted(named))


def _reveal_entry(game: Transition, figure: Figure) -> None:
    if figure.entry and game.state.mission:
        reveal(game, figure.entry, quietly=True)
