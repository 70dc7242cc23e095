"""Ruling 41: what a step costs, and where one can go."""

from math import inf

import pytest

from ctov_tui.fireteam.maps.paths import Paths, nearest_free, on_foot, walking
from ctov_tui.fireteam.maps.terrain import terrain_of
from ctov_tui.kernel.squares import Square

START = Square(0, 0)


def meters(grid, x, y, **now):
    return walking(terrain_of(grid, **now), START).meters_to(Square(x, y))


@pytest.mark.parametrize(
    ("terrain", "cost"), [(".", 1), (":", 1), ('"', 1), ("~", 2), ("+", 2), ("=", 3), ("#", inf)]
)
def test_the_cost_of_a_step(terrain, cost):
    assert meters(f".{terrain}", 1, 0) == cost


def test_a_diagonal_is_a_meter_and_a_half_and_double_that_into_water():
    assert meters("...\n...\n...", 2, 2) == 3
    assert meters(".~\n~~", 1, 1) == 3


def test_a_door_costs_nothing_more_once_it_is_open():
    assert (meters(".+.", 2, 0), meters(".+.", 2, 0, opened=(Square(1, 0),))) == (3, 2)


@pytest.mark.parametrize(("grid", "cost"), [(".#\n..", 2), (".+\n..", 2), (".#\n#.", inf)])
def test_no_diagonal_passes_the_corner_of_a_wall_or_a_door(grid, cost):
    assert meters(grid, 1, 1) == cost


def test_a_diagonal_passes_one_piece_of_low_cover_but_climbs_between_two():
    assert (meters(".=\n..", 1, 1), meters(".=\n=.", 1, 1)) == (1.5, 3.5)


def test_a_path_gives_the_meters_gone_at_each_square():
    path = walking(terrain_of(".=~."), START).to(Square(3, 0))
    assert path == ((Square(1, 0), 3), (Square(2, 0), 5), (Square(3, 0), 6))


def test_the_vehicle_is_boarded_but_not_walked_through():
    grid, vehicle = "......\n......", Square(1, 0)
    assert meters(grid, 4, 0, vehicle=vehicle) == 4
    assert meters(grid, 5, 0, vehicle=vehicle) == inf


def test_a_disliked_square_is_gone_round_and_the_dislike_is_not_walked():
    terrain = terrain_of("...\n...")
    paths = Paths(START, on_foot(terrain, START), lambda square: 5 * (square == (1, 0)))
    assert paths.to(Square(2, 0)) == ((Square(1, 1), 1.5), (Square(2, 0), 3))


def test_the_squares_within_a_move_come_nearest_first():
    assert list(walking(terrain_of("..~.."), START).within(3)) == [
        ((0, 0), 0),
        ((1, 0), 1),
        ((2, 0), 3),
    ]


def test_the_nearest_free_square_is_one_to_stand_on_and_on_this_side_of_a_wall():
    assert nearest_free(terrain_of(".=."), START, {START}) == (2, 0)
    assert nearest_free(terrain_of(".#."), START, {START}) is None
