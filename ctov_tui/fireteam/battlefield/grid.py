"""A fight on a battle map, as it stands: who sees whom, and who has cover from whom."""

from copy import copy
from functools import cached_property
from typing import NamedTuple

from ctov_tui.fireteam.maps.ground import Ground, ground_of
from ctov_tui.fireteam.maps.terrain import VEHICLE
from ctov_tui.fireteam.model.battle_map import turret_square
from ctov_tui.fireteam.model.board import Board
from ctov_tui.fireteam.model.campaign import Campaign
from ctov_tui.fireteam.model.fight import Enemy
from ctov_tui.fireteam.model.soldier import Soldier
from ctov_tui.kernel.squares import Square


class Placed(NamedTuple):
    """An enemy or an ally who is still fighting."""

    who: Enemy
    square: Square
    pinned: bool

    def reaches(self, square: Square) -> bool:
        return not self.reach or round(self.square.distance(square)) <= self.reach

    @property
    def reach(self) -> int:
        """In meters. 0 is no limit."""
        return self.who.weapon.reach if self.who.weapon else 0


class Grid:
    """With `known`, it holds only what the team has seen. Every offer and preview uses that."""

    def __init__(self, state: Campaign, *, known: bool = False) -> None:
        assert state.fight is not None
        assert state.fight.board is not None
        self.state, self.fight, self.known = state, state.fight, known
        self.board: Board = state.fight.board
        board = self.board
        self.ground: Ground = ground_of(
            board.map.grid,
            board.seen_open if known else board.opened,
            board.vehicle,
            tuple([cloud.middle for cloud in board.clouds]),
        )
        self.terrain, self.sight = self.ground.terrain, self.ground.sight

    @cached_property
    def enemies(self) -> list[Placed]:
        """By letter and then square: the order in which they joined the fight is a secret."""
        figures = self.board.figures
        placed = [
            (figure.letter, Placed(enemy, figure.square, figure.pinned))
            for enemy in self.fight.standing
            if not (figure := figures[enemy.id]).hidden and (figure.seen or not self.known)
        ]
        return [each for _, each in sorted(placed, key=lambda pair: (pair[0], pair[1].square))]

    @cached_property
    def just_lost(self) -> list[Placed]:
        """Enemies who have gone out of sight this round, on the squares where they were seen."""
        figures, now = self.board.figures, self.state.round
        return [
            Placed(enemy, figure.last_seen, False)
            for enemy in self.fight.enemies
            if not (figure := figures[enemy.id]).seen and figure.last_seen and figure.seen_in == now
        ]

    @cached_property
    def allies(self) -> list[Placed]:
        figures = self.board.figures
        return [Placed(a, figures[a.id].square, False) for a in self.fight.allies if a.up]

    @cached_property
    def soldiers(self) -> dict[str, Square]:
        """Those who are present."""
        squares = self.board.soldiers
        return {each.id: squares[each.id] for each in self.state.present if each.id in squares}

    def square_of(self, soldier: str) -> Square:
        """For one who has left the fight, it is where they were last."""
        board = self.board
        return board.soldiers.get(soldier) or board.vacated.get(soldier, Square(0, 0))

    @cached_property
    def taken(self) -> set[Square]:
        """The squares on which somebody stands."""
        figures = self.board.figures
        still_there = [e for e in self.fight.enemies if e.takes_a_square]
        return {
            *self.soldiers.values(),
            *(each.square for each in self.allies),
            *(figures[e.id].square for e in still_there if figures[e.id].seen or not self.known),
        }

    @cached_property
    def team_sight(self) -> int:
        return self.ground.seen_from_any(self.soldiers.values())

    def supposing_pinned(self, pinned: list[Placed]) -> "Grid":
        return self.supposing([e._replace(pinned=True) if e in pinned else e for e in self.enemies])

    def supposing(self, enemies: list[Placed]) -> "Grid":
        grid = copy(self)
        grid.enemies = enemies
        return grid

    def in_sight_of(self, square: Square) -> list[Placed]:
        """The enemies who see this square, and so are seen from it."""
        seen_from, bit = self.sight.seen_from, self.sight.bit(square)
        return [each for each in self.enemies if seen_from(each.square) & bit]

    def with_a_clear_shot_at(self, square: Square) -> list[Placed]:
        """The enemies who can fire at this square, and from whom it has no cover."""
        return [
            each
            for each in self.in_sight_of(square)
            if not self.ground.has_cover(square, each.square) and each.reaches(square)
        ]

    def is_aboard(self, soldier: str) -> bool:
        return self.terrain.at(*self.square_of(soldier)) == VEHICLE

    def is_in_turret(self, soldier: str) -> bool:
        vehicle = self.board.vehicle
        return vehicle is not None and self.square_of(soldier) == turret_square(vehicle)

    def is_armed(self, soldier: Soldier) -> bool:
        """They have bullets, or can reload. The turret reloads from the vehicle (ruling 50)."""
        if soldier.ammo or soldier.has(soldier.refill):
            return True
        stowed = any(piece.item == soldier.refill for piece in self.state.vehicle.cargo)
        return stowed and self.is_in_turret(soldier.id)

    def is_screened(self, square: Square) -> bool:
        """In smoke, or beside it."""
        return bool(self.ground.screened & self.sight.bit(square))


def on_a_map(state: Campaign) -> bool:
    return state.fight is not None and state.fight.board is not None
