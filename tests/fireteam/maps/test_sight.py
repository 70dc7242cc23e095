"""Ruling 42: who sees whom."""

from itertools import combinations
from random import Random

import pytest

from ctov_tui.fireteam.maps.ground import cloud, ground_of
from ctov_tui.kernel.squares import Square


def seen_along(row, x=0, **now):
    sight = ground_of(row, **now).sight
    return [square.x for square in sight.squares(sight.seen_from(Square(x, 0)))]


@pytest.mark.parametrize("seed", range(12))
def test_whoever_sees_can_be_seen(seed):
    rng = Random(seed)
    grid = "\n".join("".join(rng.choices('........:##="~+', k=16)) for _ in range(9))
    ground = ground_of(grid, clouds=(Square(rng.randrange(16), rng.randrange(9)),) * (seed % 2))
    standing = [each for each in ground.terrain.squares() if ground.terrain.at(*each) not in "#+"]
    sees = ground.sight.sees
    answers = {(sees(one, other), sees(other, one)) for one, other in combinations(standing, 2)}
    assert answers == {(True, True), (False, False)}


def test_all_of_an_open_field_is_seen_from_anywhere_in_it():
    ground = ground_of("..:=~..\n" * 5)
    everything = ground.sight.bits(ground.terrain.squares())
    assert {ground.sight.seen_from(each) for each in ground.terrain.squares()} == {everything}


@pytest.mark.parametrize("blocker", '#"+')
def test_a_wall_brush_or_a_shut_door_is_seen_but_not_what_is_behind_it(blocker):
    assert seen_along(f"..{blocker}..") == [0, 1, 2]


def test_someone_at_the_edge_of_brush_sees_out_and_someone_deep_in_it_does_not():
    assert seen_along('.."""..', 2) == [0, 1, 2, 3]
    assert seen_along('.."""..', 3) == [2, 3, 4]


def test_an_open_door_is_seen_through():
    assert seen_along("..+..", opened=(Square(2, 0),)) == [0, 1, 2, 3, 4]


def test_smoke_is_seen_into_but_not_through():
    assert seen_along("." * 11, clouds=(Square(5, 0),)) == [0, 1, 2, 3]


def test_smoke_fills_two_meters_around_but_no_wall():
    terrain = ground_of(".......\n" * 3 + "....#..\n" + ".......\n" * 3).terrain
    filled = cloud(terrain, Square(3, 3))
    assert len(filled) == 20 and Square(4, 3) not in filled
    assert Square(5, 4) in filled and Square(5, 5) not in filled


def test_the_vehicle_is_seen_over():
    ground = ground_of("........\n" * 2, vehicle=Square(2, 0))
    assert ground.sight.sees(Square(0, 0), Square(7, 0))


def test_a_pillar_throws_a_shadow_that_widens():
    sight = ground_of("." * 9 + "\n" + "." * 9 + "\n..#......\n" + ("." * 9 + "\n") * 2).sight
    hidden = [
        [y for y in range(5) if not sight.sees(Square(0, 2), Square(x, y))] for x in (2, 3, 5)
    ]
    assert hidden == [[], [2], [1, 2, 3]]
