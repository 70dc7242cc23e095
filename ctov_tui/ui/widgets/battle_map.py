"""The battle map, and beside it who is who."""

from collections.abc import Collection
from itertools import groupby

from ctov_tui.fireteam.maps.sight import SMOKE
from ctov_tui.fireteam.maps.terrain import OPEN_DOOR, VEHICLE
from ctov_tui.fireteam.model.battle_map import (
    BRUSH,
    DOOR,
    GROUND,
    LOW_COVER,
    TERRAIN_NAMES,
    WALL,
    WATER,
)
from ctov_tui.fireteam.views.board import LANDING, BoardView, Piece, Token
from ctov_tui.kernel.squares import Square
from ctov_tui.ui.text import Ink, Line, Span, flowed, line

SCROLL_MARGIN = Square(4, 1)
TRAIL, WAY, AIMED_AT, CURSOR = ",", "*", "^", "X"
SYMBOLS = {Piece.FALLEN: "x", Piece.LAST_SEEN: "?", Piece.UNSEEN: "!"}
"""The others are drawn as their letters."""
INKS = {
    Piece.FALLEN: Ink.FAINT,
    Piece.LAST_SEEN: Ink.ENEMY,
    Piece.PRISONER: Ink.FAINT,
    Piece.UNSEEN: Ink.SECRET,
    Piece.ALLY: Ink.FRIEND,
    Piece.ENEMY: Ink.ENEMY,
    Piece.SOLDIER: Ink.FRIEND,
}
_PIECES = {Piece.FALLEN: "fallen", Piece.LAST_SEEN: "last seen", Piece.UNSEEN: "unseen enemy"}
_TERRAIN_INKS = {BRUSH: Ink.TERRAIN, WATER: Ink.WATER}
_NEVER_DRAWN_OVER = WALL + LOW_COVER + DOOR + VEHICLE
_NAMES = {
    **TERRAIN_NAMES,
    OPEN_DOOR: "open door",
    VEHICLE: "the vehicle",
    SMOKE: "smoke",
    LANDING: "landing zone",
}


class Viewport:
    """The part of a map that is on show. It jumps, since scrolling redraws every square."""

    def __init__(self) -> None:
        self.corner = Square(0, 0)

    def follow(self, board: BoardView, focus: Square, width: int, height: int) -> None:
        self.corner = Square(
            _scrolled(self.corner.x, focus.x, width, len(board.rows[0]), SCROLL_MARGIN.x),
            _scrolled(self.corner.y, focus.y, height, len(board.rows), SCROLL_MARGIN.y),
        )


def _scrolled(first: int, focus: int, room: int, size: int, margin: int) -> int:
    if not first + margin <= focus < first + room - margin:
        first = focus - room // 2
    return max(0, min(first, size - room))


def symbol_of(token: Token) -> str:
    return SYMBOLS.get(token.piece) or token.letter[0]


def map_rows(
    board: BoardView,
    corner: Square,
    width: int,
    height: int,
    marked: Collection[Square] = (),
    cursor: Square | None = None,
) -> list[Line]:
    """Ground that the team cannot see is left blank."""
    drawn: dict[Square, Span] = dict.fromkeys(board.trails, (TRAIL, Ink.ENEMY))
    for square in (*board.ordered, *marked):
        if board.rows[square.y][square.x] not in _NEVER_DRAWN_OVER:
            drawn[square] = (WAY, Ink.TEXT)
    drawn |= dict.fromkeys(board.aimed_at, (AIMED_AT, Ink.REACH))
    figures = {each.square: (symbol_of(each), INKS[each.piece]) for each in board.tokens}
    drawn |= figures
    if cursor:
        drawn[cursor] = (figures.get(cursor, (CURSOR,))[0], Ink.CURSOR)
    rows = []
    for y in range(corner.y, min(len(board.rows), corner.y + height)):
        squares = (Square(x, y) for x in range(corner.x, min(len(board.rows[y]), corner.x + width)))
        cells = [drawn.get(square) or _terrain(board, square) for square in squares]
        runs = groupby(cells, key=lambda cell: cell[1])
        rows.append(((" ", Ink.TEXT), *(("".join(c for c, _ in run), ink) for ink, run in runs)))
    return rows


def _terrain(board: BoardView, square: Square) -> Span:
    terrain = board.rows[square.y][square.x]
    if terrain == GROUND and not board.is_in_sight(square):
        return " ", Ink.TEXT
    return terrain, _TERRAIN_INKS.get(terrain, Ink.TEXT)


def what_is_at(board: BoardView, square: Square) -> str:
    there = [each.name for each in board.tokens if each.square == square]
    return there[-1] if there else _NAMES[board.rows[square.y][square.x]]


def legend_rows(board: BoardView, width: int) -> list[Line]:
    """Only what this map has on it."""
    used = set("".join(board.rows))
    names = {terrain: name for terrain, name in _NAMES.items() if terrain in used}
    names |= {SYMBOLS[t.piece]: _PIECES[t.piece] for t in board.tokens if t.piece in SYMBOLS}
    if board.trails:
        names[TRAIL] = "where they ran"
    keys = [
        line((f" {symbol} {name} ", Ink.FAINT))
        for symbol, name in names.items()
        if symbol != GROUND
    ]
    return list(flowed(keys, width))
