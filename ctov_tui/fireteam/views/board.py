"""A battle map as one seat may see it. A player's is built from what the team knows."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import cycle
from string import ascii_uppercase

from attrs import frozen

from ctov_tui.fireteam.battlefield import routes
from ctov_tui.fireteam.battlefield.grid import Grid
from ctov_tui.fireteam.battlefield.sighting import LETTERS
from ctov_tui.fireteam.maps.sight import SMOKE
from ctov_tui.fireteam.maps.terrain import overlaid, terrain_of
from ctov_tui.fireteam.model.battle_map import GROUND, ROAD, BattleMap, landing_squares
from ctov_tui.fireteam.model.campaign import Campaign
from ctov_tui.fireteam.model.catalog import RIFLE, Weapon
from ctov_tui.fireteam.model.fight import Enemy, Fate
from ctov_tui.fireteam.model.mission import Mission
from ctov_tui.fireteam.model.soldier import Soldier
from ctov_tui.fireteam.tactics.smoke import after_the_throws
from ctov_tui.kernel.records import evolve
from ctov_tui.kernel.squares import Square

LANDING = "_"
_CURSOR_LETTER = "X"


class Piece(Enum):
    """Where two share a square, the later is drawn."""

    FALLEN = auto()
    LAST_SEEN = auto()
    PRISONER = auto()
    UNSEEN = auto()
    """An enemy that only the Commander knows to be there."""
    ALLY = auto()
    ENEMY = auto()
    SOLDIER = auto()


@frozen
class Token:
    piece: Piece
    square: Square
    name: str
    letter: str = ""
    id: str = ""
    left: int = 0
    """The Damage that an enemy or ally can still take."""
    sees: tuple[str, ...] = ()
    """The ids of the Soldiers that an enemy sees, and who see it."""
    pinned: bool = False
    hidden: bool = False
    rounds_ago: int = 0
    weapon: Weapon = RIFLE
    leader: bool = False
    has_a_clear_shot: bool = False


@frozen
class BoardView:
    name: str
    rows: tuple[str, ...]
    """The terrain, with open doors, the vehicle, the landing zone and smoke."""
    tokens: tuple[Token, ...]
    in_sight: int | None = None
    """A bit for each square that the team sees, row by row. None before the fight."""
    trails: tuple[Square, ...] = ()
    """Where enemies and allies were seen to pass in their last move."""
    ordered: tuple[Square, ...] = ()
    """The ways that Soldiers have been told to take."""
    aimed_at: tuple[Square, ...] = ()
    """Where covering fire or smoke has been ordered."""
    vehicle_damage: int | None = None
    leader_is_down: bool = False
    """The team can see that the enemy's leader is out of the fight."""

    def is_in_sight(self, square: Square) -> bool:
        index = square.y * len(self.rows[0]) + square.x
        return self.in_sight is None or bool(self.in_sight >> index & 1)


def letters_of(soldiers: Sequence[Soldier]) -> dict[str, str]:
    """Each Soldier's initial or, if that is taken, a later letter of their name."""
    letters: dict[str, str] = {}
    for soldier in soldiers:
        wanted = [each for each in soldier.name.upper() if each in ascii_uppercase]
        taken = (*letters.values(), _CURSOR_LETTER)
        letters[soldier.id] = next(c for c in (*wanted, *ascii_uppercase) if c not in taken)
    return letters


def board_view(state: Campaign, *, commands: bool) -> BoardView:
    known = Grid(state, known=True)
    board, ground = known.board, Grid(state, known=not commands).ground
    terrain = ground.terrain
    zone = landing_squares(board.landing) if board.landing else ()
    rows = overlaid(terrain.rows, (s for s in zone if terrain.at(*s) in GROUND + ROAD), LANDING)
    posts = [known.fight.post(id) for id in known.soldiers]
    aimed_at = [*(post.covering for post in posts), *(post.smoke for post in posts)]
    return BoardView(
        board.map.name,
        overlaid(rows, ground.smoke, SMOKE),
        tuple(sorted(_tokens(known, commands), key=lambda t: (t.piece.value, t.letter, t.square))),
        known.team_sight,
        tuple(sorted({square for each in board.figures.values() for square in each.trail})),
        tuple(_ordered_ways(Grid(after_the_throws(state), known=True))),
        tuple(filter(None, [*aimed_at, board.driving_to])),
        board.vehicle_damage if board.vehicle else None,
        any(e.leader and not e.up and board.figures[e.id].seen for e in known.fight.enemies),
    )


def _ordered_ways(grid: Grid) -> Iterator[Square]:
    for soldier in grid.state.present:
        move = grid.fight.post(soldier.id).move
        if move and move.to and (route := routes.route_of(grid, soldier, move)):
            yield from route.squares


def _tokens(grid: Grid, commands: bool) -> Iterator[Token]:
    letters = letters_of(grid.state.team)
    for soldier in grid.state.present:
        square = grid.square_of(soldier.id)
        yield Token(Piece.SOLDIER, square, soldier.name, letters[soldier.id], soldier.id)
    for ally in grid.fight.allies:
        figure, piece = grid.board.figures[ally.id], Piece.ALLY if ally.up else Piece.FALLEN
        yield Token(piece, figure.square, ally.name, figure.letter, left=ally.left)
    for enemy in grid.fight.enemies:
        yield from _enemy_tokens(grid, enemy, commands)


def _enemy_tokens(grid: Grid, enemy: Enemy, commands: bool) -> Iterator[Token]:
    figure = grid.board.figures[enemy.id]
    square, name, letter, weapon = figure.square, enemy.name, figure.letter, enemy.weapon or RIFLE
    standing = Token(
        Piece.UNSEEN, square, name, letter, left=enemy.left, weapon=weapon, leader=enemy.leader
    )
    if figure.seen and enemy.up:
        sees = tuple([id for id, at in grid.soldiers.items() if grid.sight.sees(square, at)])
        clear = any(not grid.ground.has_cover(grid.soldiers[id], square) for id in sees)
        yield evolve(
            standing, piece=Piece.ENEMY, sees=sees, pinned=figure.pinned, has_a_clear_shot=clear
        )
    elif figure.seen and enemy.fate is not Fate.FLED:
        yield Token(Piece.PRISONER if enemy.fate else Piece.FALLEN, square, name, letter)
    elif not figure.seen:
        if figure.last_seen:
            rounds_ago = grid.state.round - figure.seen_in
            yield Token(Piece.LAST_SEEN, figure.last_seen, name, letter, rounds_ago=rounds_ago)
        if commands and enemy.up:
            yield evolve(standing, hidden=figure.hidden)


def planned_view(mission: Mission, battle_map: BattleMap) -> BoardView:
    """A map with its starting squares, for the Commander to prepare."""
    tokens = [Token(Piece.SOLDIER, square, "The team", "T") for square in battle_map.team]
    tokens += [Token(Piece.ALLY, square, "An ally", "1") for square in battle_map.allies]
    for placement, letter in zip(battle_map.enemies, cycle(LETTERS)):
        (name,) = mission.names([placement.group or "Any enemy"])
        tokens += [Token(Piece.ENEMY, square, name, letter) for square in placement.at]
    rows = terrain_of(battle_map.grid, (), battle_map.vehicle).rows
    zone = landing_squares(battle_map.landing) if battle_map.landing else ()
    return BoardView(battle_map.name, overlaid(rows, zone, LANDING), tuple(tokens))
