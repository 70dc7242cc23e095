"""Mistakes in a map as it is drawn."""

from random import Random

import pytest

from ctov_tui.fireteam.maps.errors import fatal_problems, map_problems
from ctov_tui.fireteam.maps.paths import walking
from ctov_tui.fireteam.maps.terrain import terrain_of
from ctov_tui.fireteam.model.battle_map import BattleMap, Placement
from ctov_tui.kernel.squares import Square

YARD = """
......=...###
..........#.#
..........###
.............
.......#+#...
"""


def problems(grid=YARD, team=((0, 0),), enemies=(), allies=(), **squares):
    def listed(pairs):
        return tuple(Square(*each) for each in pairs)

    battle_map = BattleMap(
        name="Yard",
        grid=grid,
        team=listed(team),
        enemies=(Placement(at=listed(enemies)),),
        allies=listed(allies),
        **{key: Square(*each) for key, each in squares.items()},
    )
    return list(map(str, map_problems(battle_map)))


def test_a_sound_map_has_none_and_a_soldier_may_start_aboard():
    assert problems(team=[(1, 0)], enemies=[(12, 4), (8, 4)], vehicle=(0, 0)) == []
    assert problems(team=(), landing=(2, 2)) == []


@pytest.mark.parametrize(
    ("parts", "place", "words"),
    [
        ({"grid": " \n\n"}, "grid", "is empty"),
        ({"grid": "." * 121}, "grid", "121 columns by 1 row. The limit is 120 by 60"),
        ({"grid": ".\n" * 61}, "grid", "1 column by 61 rows"),
        (
            {"grid": "...\n..T"},
            "grid",
            'row 1, column 2 (counted from 0) holds the unknown character "T"',
        ),
        ({"grid": ".H\nHH"}, "grid", "as do 2 more squares"),
        ({"grid": ". ."}, "grid", "row 0, column 1 (counted from 0) holds a space"),
        ({"grid": ".\x07"}, "grid", "U+0007"),
        ({"team": [(13, 0)]}, "team", "row 0, column 13 (counted from 0) is off the map"),
        ({"team": [(6, 0)]}, "team", "is low cover, where nobody can start"),
        ({"allies": [(10, 0)]}, "allies", "is wall or rock"),
        ({"enemies": [(0, 0)]}, "enemies[1].at", "is used twice"),
        (
            {"enemies": [(11, 1)]},
            "enemies[1].at",
            "row 1, column 11 (counted from 0) cannot be reached",
        ),
        (
            {"team": [(11, 1), (0, 0), (1, 0)]},
            "team",
            "column 11 (counted from 0) cannot be reached",
        ),
        ({"enemies": [(2, 2)], "vehicle": (1, 1)}, "enemies[1].at", "is under the vehicle"),
        ({"vehicle": (3, 0)}, "vehicle", "square 6,0 is low cover"),
        ({"vehicle": (0, 4)}, "vehicle", "row 4, column 0 (counted from 0): it runs off the map"),
        ({"landing": (1, 2)}, "landing", "runs off the map"),
        ({"landing": (4, 2)}, "landing", "square 6,0 is low cover"),
        ({"landing": (2, 2), "vehicle": (0, 3)}, "landing", "is under the vehicle"),
        ({"grid": ".#.....\n" * 5, "landing": (4, 2)}, "landing", "cannot be reached"),
    ],
)
def test_each_mistake_is_named_with_its_place(parts, place, words):
    (problem,) = problems(**parts)
    assert problem.startswith(f"{place}: ") and words in problem


def test_the_largest_map_is_allowed():
    assert problems(("." * 120 + "\n") * 60, enemies=[(119, 59)]) == []


def test_a_huge_grid_is_refused_before_its_rows_are_padded():
    (problem,) = problems("." * 200_000 + "\n." * 200_000)  # Padded, it would take 40 GB.
    assert "The limit is 120 by 60" in problem


@pytest.mark.parametrize("seed", range(8))
def test_a_start_is_unreachable_just_when_there_is_no_path_to_it(seed):
    rng = Random(seed)
    grid = "." + "\n".join("".join(rng.choices('....###=+"', k=8)) for _ in range(6))[1:]
    terrain = terrain_of(grid)
    for square in list(filter(terrain.can_stand, terrain.squares()))[1:]:
        no_path = walking(terrain, Square(0, 0)).to(square) is None
        assert bool(problems(grid, enemies=[square])) == no_path


def test_only_what_no_fight_could_start_with_is_fatal():
    assert not fatal_problems(BattleMap(name="Yard", grid=YARD, team=(Square(10, 0),)))
    assert fatal_problems(BattleMap(name="Yard", grid=YARD, team=(Square(20, 0),)))
