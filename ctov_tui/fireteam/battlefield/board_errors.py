"""Mistakes in a saved fight on a map, which someone may have edited by hand."""

from collections.abc import Iterator

from ctov_tui.fireteam.battlefield.grid import Grid
from ctov_tui.fireteam.maps.errors import fatal_problems
from ctov_tui.fireteam.maps.terrain import VEHICLE, terrain_of
from ctov_tui.fireteam.model.battle_map import DOOR, vehicle_squares
from ctov_tui.fireteam.model.board import Board
from ctov_tui.fireteam.model.campaign import Campaign
from ctov_tui.fireteam.model.fight import NO_FIGHT, Fight
from ctov_tui.kernel.problems import Problem
from ctov_tui.kernel.squares import Square


def board_problems(state: Campaign) -> tuple[Problem, ...]:
    """Each place is a key of the fight. A later kind of check relies on the earlier ones."""
    fight = state.fight or NO_FIGHT
    if (board := fight.board) is None:
        return ()
    if faults := fatal_problems(board.map):
        return tuple(Problem(f"board.map.{each.place}", each.message) for each in faults)
    faults = (*_missing(state, fight, board), *_off_the_map(fight, board))
    return faults or (*_false_doors(board), *_misplaced(Grid(state)))


def _missing(state: Campaign, fight: Fight, board: Board) -> Iterator[Problem]:
    for soldier in state.present:
        if soldier.id not in board.soldiers:
            yield Problem("board.soldiers", f'has no square for "{soldier.id}". Give them one.')
    letters = set[str]()
    for each in (*fight.enemies, *fight.allies):
        if (figure := board.figures.get(each.id)) is None:
            yield Problem("board.figures", f'has nothing for "{each.id}". Put it back.')
        elif figure.letter in letters or (figure.seen and not figure.letter):
            yield Problem(f"board.figures.{each.id}.letter", "is missing or used twice.")
        elif figure.letter:
            letters.add(figure.letter)
    for id, post in fight.posts.items():
        if post.move and post.move.to is None:
            yield Problem(f"posts.{id}.move.to", "is missing. Give a square, or remove the move.")
    for number, cloud in enumerate(board.clouds, 1):
        if cloud.rounds_left < 1:
            yield Problem(f"board.clouds[{number}]", "has no rounds left. Remove it.")


def _squares(fight: Fight, board: Board) -> Iterator[tuple[str, Square | None]]:
    for key in ("soldiers", "vacated", "spotted"):
        yield from ((f"board.{key}.{id}", at) for id, at in getattr(board, key).items())
    for id, figure in board.figures.items():
        squares = (figure.square, figure.last_seen, *figure.trail)
        yield from ((f"board.figures.{id}", square) for square in squares)
    for key in ("opened", "seen_open"):
        yield from ((f"board.{key}", square) for square in getattr(board, key))
    yield from (("board.clouds", cloud.middle) for cloud in board.clouds)
    if board.vehicle:
        yield "board.vehicle", board.vehicle
        yield "board.vehicle", vehicle_squares(board.vehicle)[-1]
    yield "board.driving_to", board.driving_to
    yield "board.landing", board.landing
    for id, post in fight.posts.items():
        squares = (post.move.to if post.move else None, post.covering, post.smoke)
        yield from ((f"posts.{id}", square) for square in squares)


def _off_the_map(fight: Fight, board: Board) -> Iterator[Problem]:
    terrain = terrain_of(board.map.grid)
    last = Square(terrain.width - 1, terrain.height - 1)
    for place, square in _squares(fight, board):
        if square and not terrain.holds(square):
            yield Problem(place, f"square {square} is off the map, whose last square is {last}.")


def _false_doors(board: Board) -> Iterator[Problem]:
    terrain = terrain_of(board.map.grid)
    for square in board.opened:
        if terrain.at(*square) != DOOR:
            yield Problem("board.opened", f"square {square} is not a door. Remove it.")
    for square in board.seen_open:
        if square not in board.opened:
            yield Problem("board.seen_open", f"square {square} is not an open door. Remove it.")


def _misplaced(grid: Grid) -> Iterator[Problem]:
    fight, terrain, used = grid.fight, grid.terrain, set[Square]()
    figures = [each.id for each in (*fight.enemies, *fight.allies) if each.takes_a_square]
    standing = [(f"board.soldiers.{id}", square, True) for id, square in grid.soldiers.items()]
    standing += [(f"board.figures.{id}", grid.board.figures[id].square, False) for id in figures]
    for place, square, may_ride in standing:
        if not terrain.can_stand(square) and not (may_ride and terrain.at(*square) == VEHICLE):
            yield Problem(place, f"nobody can stand on square {square}. Choose another.")
        elif square in used:
            yield Problem(place, f"somebody else is on square {square}. Choose another.")
        used.add(square)
