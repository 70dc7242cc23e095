"""Mistakes in a map as it is drawn: in its grid, and in where everyone starts."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from ctov_tui.fireteam.maps.terrain import VEHICLE, Terrain, terrain_of
from ctov_tui.fireteam.model.battle_map import (
    DOOR,
    GROUND,
    LANDING_SIDE,
    LOW_COVER,
    MOST_COLUMNS,
    MOST_ROWS,
    ROAD,
    TERRAIN_NAMES,
    VEHICLE_LENGTH,
    VEHICLE_WIDTH,
    WALL,
    BattleMap,
    landing_squares,
    vehicle_squares,
)
from ctov_tui.kernel.problems import Problem
from ctov_tui.kernel.squares import Square
from ctov_tui.kernel.words import count, name_key

MOST_PROBLEMS = 20
_CHOICES = " ".join(TERRAIN_NAMES)


class _Start(NamedTuple):
    place: str
    square: Square
    of_team: bool


@lru_cache(maxsize=128)
def map_problems(battle_map: BattleMap) -> tuple[Problem, ...]:
    """Everything that is wrong. Each place is a key of the map, such as `enemies[2].at`."""
    unnamed = [] if name_key(battle_map.name) else [Problem("name", "is empty. Give it a name.")]
    faults = fatal_problems(battle_map) or islice(_misplaced(battle_map), MOST_PROBLEMS)
    return (*unnamed, *faults)


@lru_cache(maxsize=128)
def fatal_problems(battle_map: BattleMap) -> tuple[Problem, ...]:
    """Only what no fight could be started with: a bad grid, or a square that is off it."""
    faults = tuple(islice(grid_problems(battle_map.grid), MOST_PROBLEMS))
    return faults or tuple(islice(_off_the_map(battle_map), MOST_PROBLEMS))


def grid_problems(grid: str) -> Iterator[Problem]:
    # Measured before the rows are padded, which one long row among many would make slow.
    lines = [line for line in map(str.strip, grid.splitlines()) if line]
    if not lines:
        yield Problem("grid", f"is empty. Draw it, a row to a line, with these: {_CHOICES}")
        return
    width, height = max(map(len, lines)), len(lines)
    if width <= MOST_COLUMNS and height <= MOST_ROWS:
        terrain = terrain_of(grid)
        width = terrain.width
        yield from _unknown_characters(terrain)
    if width > MOST_COLUMNS or height > MOST_ROWS:
        size = f"{count(width, 'column')} by {count(height, 'row')}"
        yield Problem("grid", f"is {size}. The limit is {MOST_COLUMNS} by {MOST_ROWS}. Trim it.")


def _unknown_characters(terrain: Terrain) -> Iterator[Problem]:
    """One problem for each such character, where it first appears."""
    everything = "".join(terrain.rows)
    for character in sorted(set(everything) - set(TERRAIN_NAMES), key=everything.index):
        y, x = divmod(everything.index(character), terrain.width)
        others = everything.count(character) - 1
        also = f", as do {count(others, 'more square')}" if others > 1 else ""
        also = ", as does one more square" if others == 1 else also
        if character.isspace():
            shown, advice = "a space", 'Write "." for ground, and start every row in one column.'
        else:
            shown = f'"{character}"' if character.isprintable() else f"U+{ord(character):04X}"
            shown, advice = f"the unknown character {shown}", f"Use one of these: {_CHOICES}"
        yield Problem("grid", f"{_named(Square(x, y))} holds {shown}{also}. {advice}")


def _named(square: Square) -> str:
    return f"row {square.y}, column {square.x} (counted from 0)"


def _starts(battle_map: BattleMap) -> Iterator[_Start]:
    yield from (_Start("team", square, of_team=True) for square in battle_map.team)
    for number, placement in enumerate(battle_map.enemies, 1):
        yield from (_Start(f"enemies[{number}].at", each, of_team=False) for each in placement.at)
    yield from (_Start("allies", square, of_team=False) for square in battle_map.allies)


def _off_the_map(battle_map: BattleMap) -> Iterator[Problem]:
    terrain = terrain_of(battle_map.grid)
    extent = f"Its last square is {Square(terrain.width - 1, terrain.height - 1)}, column first."
    for place, square, _ in _starts(battle_map):
        if not terrain.holds(square):
            yield Problem(place, f"{_named(square)} is off the map. {extent}")
    if (corner := battle_map.vehicle) and not all(map(terrain.holds, vehicle_squares(corner))):
        yield Problem("vehicle", f"{_vehicle_at(corner)}: it runs off the map. {extent}")
    if (middle := battle_map.landing) and not all(map(terrain.holds, landing_squares(middle))):
        yield Problem("landing", f"{_landing_at(middle)}: it runs off the map. {extent}")


def _vehicle_at(corner: Square) -> str:
    size = f"{VEHICLE_LENGTH} columns by {VEHICLE_WIDTH} rows"
    return f"the vehicle, {size}, does not fit with its top left at {_named(corner)}"


def _landing_at(middle: Square) -> str:
    size = f"{LANDING_SIDE} squares each way"
    return f"the landing zone, {size}, does not fit with its middle at {_named(middle)}"


def _what_is_at(terrain: Terrain, square: Square) -> str:
    found = terrain.at(*square)
    return "under the vehicle" if found == VEHICLE else TERRAIN_NAMES[found]


def _misplaced(battle_map: BattleMap) -> Iterator[Problem]:
    bare = terrain = terrain_of(battle_map.grid)
    if corner := battle_map.vehicle:
        if bare.fits_vehicle(corner):
            terrain = terrain_of(battle_map.grid, (), corner)
        else:
            bad = next(s for s in vehicle_squares(corner) if bare.at(*s) in WALL + DOOR + LOW_COVER)
            fault = f"square {bad} is {_what_is_at(bare, bad)}"
            yield Problem("vehicle", f"{_vehicle_at(corner)}: {fault}. Move it.")
    reach = _team_reach(bare, battle_map.team)
    cut_off = "cannot be reached from the team's squares. Move it, or open a way through the walls."
    used = set[Square]()
    for place, square, of_team in _starts(battle_map):
        if not terrain.can_stand(square) and not (of_team and terrain.at(*square) == VEHICLE):
            fault = f"is {_what_is_at(terrain, square)}, where nobody can start"
            yield Problem(place, f"{_named(square)} {fault}. Choose another square.")
        elif square in used:
            yield Problem(place, f"{_named(square)} is used twice. Choose another square.")
        elif not reach & _bit(bare, square):
            yield Problem(place, f"{_named(square)} {cut_off}")
        used.add(square)
    if middle := battle_map.landing:
        if not terrain.fits_helicopter(middle):
            bad = next(s for s in landing_squares(middle) if terrain.at(*s) not in GROUND + ROAD)
            fault = f"square {bad} is {_what_is_at(terrain, bad)}"
            yield Problem("landing", f"{_landing_at(middle)}: {fault}. It needs ground or road.")
        elif not reach & _bit(bare, middle):
            yield Problem("landing", f"{_named(middle)} {cut_off}")


def _bit(terrain: Terrain, square: Square) -> int:
    """Each row has a spare bit at its end, so that a shift cannot run on into the next row."""
    return 1 << (square.y * (terrain.width + 1) + square.x)


def _team_reach(terrain: Terrain, team: tuple[Square, ...]) -> int:
    """The squares that most of the team can walk to, or all squares if the team has no place.

    A flood of bits, since every mission's maps are checked whenever the war room opens. No
    diagonal passes the corner of a wall, so straight steps reach all that can be reached.
    """
    row_bits = terrain.width + 1
    passable = int("".join("01"[each != WALL] for each in WALL.join(terrain.rows)[::-1]), 2)
    starts = sum({_bit(terrain, square) for square in team}) & passable
    regions: list[int] = []
    for square in team:
        reached, before = _bit(terrain, square) & passable, 0
        if not reached or any(reached & region for region in regions):
            continue
        while reached != before:
            before = reached
            spread = reached << 1 | reached >> 1 | reached << row_bits | reached >> row_bits
            reached |= spread & passable
        regions.append(reached)
    return max(regions, key=lambda region: (region & starts).bit_count(), default=passable)
