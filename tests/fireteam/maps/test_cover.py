"""Ruling 43: cover has a direction."""

import pytest

from ctov_tui.fireteam.maps.ground import ground_of
from ctov_tui.kernel.squares import Square

FIGURE = Square(5, 5)


def field(terrain, *squares):
    rows = ("".join(terrain if (x, y) in squares else "." for x in range(11)) for y in range(11))
    return ground_of("\n".join(rows))


def covered_sides(ground):
    ring = [Square(x, y) for x in (1, 5, 9) for y in (1, 5, 9) if (x, y) != FIGURE]
    return {FIGURE.direction(each) for each in ring if ground.has_cover(FIGURE, each)}


@pytest.mark.parametrize(
    ("attacker", "covered"),
    [((9, 5), True), ((9, 1), True), ((9, 9), True), ((9, 0), False), ((9, 10), False)],
)
def test_cover_reaches_45_degrees_to_each_side_and_no_more(attacker, covered):
    assert field("=", (6, 5)).has_cover(FIGURE, Square(*attacker)) is covered


def test_a_longer_piece_covers_more_sides():
    east = {"north-east", "east", "south-east"}
    assert covered_sides(field("=", (6, 5))) == east
    assert covered_sides(field("=", (6, 5), (6, 6))) == east | {"south"}
    assert covered_sides(field("=", (6, 4), (6, 5), (6, 6))) == east | {"south", "north"}


def test_cover_must_be_beside_the_figure():
    assert covered_sides(field("=", (7, 5))) == set()


def test_the_end_of_a_wall_is_cover_and_its_length_is_not():
    assert covered_sides(field("#", *((6, y) for y in range(11)))) == set()
    assert covered_sides(field("#", *((6, y) for y in range(5)))) == {"north", "north-east", "east"}


@pytest.mark.parametrize("terrain", '"~:')
def test_brush_water_and_road_are_no_cover(terrain):
    assert covered_sides(field(terrain, (6, 5))) == set()


def test_nothing_is_between_two_who_touch():
    assert not field("=", (6, 5)).has_cover(FIGURE, Square(6, 4))


def test_the_vehicle_covers_one_side_of_whoever_is_beside_it_and_every_side_of_whoever_is_in_it():
    grid = ("." * 11 + "\n") * 11
    beside = covered_sides(ground_of(grid, vehicle=Square(6, 5)))
    assert "east" in beside and "west" not in beside
    assert len(covered_sides(ground_of(grid, vehicle=Square(4, 5)))) == 8


def test_a_square_is_open_if_it_is_seen_and_has_no_cover():
    ground = ground_of("...=..#..")
    exposed = [each.x for each in ground.sight.squares(ground.open_to(Square(0, 0)))]
    assert 2 in exposed and 5 in exposed
    assert 4 not in exposed and 7 not in exposed
