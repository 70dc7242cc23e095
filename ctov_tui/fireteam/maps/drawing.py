"""A map as lines of text, with its starting squares and a legend, for printing and for exports."""

from collections.abc import Container, Iterator
from string import ascii_lowercase
from typing import NamedTuple

from ctov_tui.fireteam.maps.terrain import VEHICLE
from ctov_tui.fireteam.model.battle_map import (
    TERRAIN_NAMES,
    BattleMap,
    turret_square,
    vehicle_squares,
)
from ctov_tui.kernel.squares import Square
from ctov_tui.kernel.words import count

TEAM, ALLY, LANDING, VIEWER, UNSEEN = "@1_* "
_MARGIN = 3
"""Characters for a row's number."""


class Mark(NamedTuple):
    symbol: str
    squares: tuple[Square, ...]
    meaning: str


def size_of(battle_map: BattleMap) -> str:
    rows = battle_map.rows
    return f"{count(len(rows[0]), 'column')} by {count(len(rows), 'row')}"


def marks(battle_map: BattleMap) -> Iterator[Mark]:
    """What starts where. A later mark is drawn over an earlier one."""
    if middle := battle_map.landing:
        yield Mark(LANDING, (middle,), f"the middle of the landing zone: {middle}")
    if corner := battle_map.vehicle:
        meaning = f"the vehicle: {corner}, with its turret at {turret_square(corner)}"
        yield Mark(VEHICLE, vehicle_squares(corner), meaning)
    figures = [(TEAM, battle_map.team, "the team"), (ALLY, battle_map.allies, "allies")]
    for number, placement in enumerate(battle_map.enemies):
        letter = ascii_lowercase[number % len(ascii_lowercase)]
        figures.append((letter, placement.at, placement.group or "any enemies"))
    for symbol, squares, who in figures:
        if squares:
            yield Mark(symbol, squares, f"{who}: {' '.join(map(str, squares))}")


def picture(
    battle_map: BattleMap, viewer: Square | None = None, seen: Container[Square] = ()
) -> list[str]:
    """The grid with its column and row numbers. With a `viewer`, only what is `seen` is drawn."""
    symbols = {square: mark.symbol for mark in marks(battle_map) for square in mark.squares}
    if viewer:
        symbols[viewer] = VIEWER

    def symbol(square: Square, terrain: str) -> str:
        return UNSEEN if viewer and square not in seen else symbols.get(square, terrain)

    columns = range(len(battle_map.rows[0]))
    tens = "".join(f"{x:<10}" for x in columns[::10])
    lines = [f"   {tens}", f"   {''.join(str(x % 10) for x in columns)}"]
    for y, row in enumerate(battle_map.rows):
        lines.append(f"{y:>2} {''.join(symbol(Square(x, y), each) for x, each in enumerate(row))}")
    return [line.rstrip() for line in lines]


def preview(battle_map: BattleMap) -> list[str]:
    """The picture from just west of the first figure, since a form has little room beside it."""
    figures = (*battle_map.team, *(each for place in battle_map.enemies for each in place.at))
    hidden = max(min((each.x for each in figures), default=0) - 2, 0)
    return [line[:_MARGIN] + line[_MARGIN + hidden :] for line in picture(battle_map)[2:]]


def legend(battle_map: BattleMap) -> list[str]:
    """The terrain that the map has, and then a line for each mark."""
    kinds = (f"{each} {name}" for each, name in TERRAIN_NAMES.items() if each in battle_map.grid)
    return ["  ".join(kinds), *(f"{mark.symbol} {mark.meaning}" for mark in marks(battle_map))]
