"""Generated maps: sound, varied, like their names, and good to fight on."""

import re

import pytest

from ctov_tui.fireteam.maps.errors import map_problems
from ctov_tui.fireteam.maps.generators import MapKind, generate_map
from ctov_tui.fireteam.maps.generators.starts import drives_through
from ctov_tui.fireteam.maps.ground import around, ground_of
from ctov_tui.fireteam.maps.paths import Paths, on_foot
from ctov_tui.fireteam.maps.terrain import terrain_of
from ctov_tui.kernel.squares import Square

SEEDS = (*range(6), -1, 2**70)


@pytest.fixture(scope="module", params=MapKind)
def kind(request):
    return request.param


@pytest.fixture(scope="module")
def maps(kind):
    return [generate_map(kind, seed) for seed in SEEDS]


def test_each_is_sound_and_fits_the_screen(maps):
    for each in maps:
        assert map_problems(each) == ()
        assert (len(each.rows[0]), len(each.rows)) == (44, 12)
        front, reserve = each.enemies
        assert len(each.team) >= 4 and len(front.at) >= 8 and not front.group + reserve.group
        assert min(square.x for square in reserve.at) > max(square.x for square in front.at)


def test_a_seed_gives_one_map_and_another_seed_another(kind, maps):
    assert generate_map.__wrapped__(kind, SEEDS[0]) == maps[0]
    assert len({each.grid for each in maps}) == len(SEEDS)


def test_each_has_the_terrain_of_its_name(kind, maps):
    at_least = {
        "road": {":": 120},
        "village": {":": 80, "+": 5},
        "compound": {":": 80, "#": 50},
        "forest": {'"': 70},
        "river-crossing": {":": 80, "~": 30},
        "hillside": {"#": 40},
        "building": {"#": 130, "+": 6},
    }
    for each in maps:
        assert all(each.grid.count(terrain) >= n for terrain, n in at_least[kind].items())


def test_a_road_has_a_vehicle_that_can_leave_and_outdoors_a_helicopter_can_land(kind, maps):
    for each in maps:
        assert bool(each.vehicle) == (":" in each.grid)
        assert not each.vehicle or drives_through(terrain_of(each.grid), each.vehicle)
        assert kind is MapKind.BUILDING or terrain_of(each.grid, (), each.vehicle).landing_zones


def test_a_gap_one_square_wide_stops_the_vehicle():
    assert drives_through(terrain_of("....=.......\n" + "............\n" * 2), Square(0, 0))
    assert not drives_through(terrain_of("....=.......\n............\n" * 2), Square(0, 0))


def test_the_sides_face_each_other_from_cover(maps):
    for each in maps:
        ground, enemies = ground_of(each.grid), each.enemies[0].at
        pairs = [(soldier, enemy) for soldier in each.team for enemy in enemies]
        assert all(14 <= soldier.distance(enemy) <= 24 for soldier, enemy in pairs)
        assert all(ground.has_cover(enemy, soldier) for soldier, enemy in pairs)
        assert all(ground.has_cover(soldier, enemies[0]) for soldier in each.team)
        seeing, seen = zip(*(pair for pair in pairs if ground.sight.sees(*pair)), strict=True)
        assert set(seeing) == set(each.team) and len(set(seen)) >= 6


def test_low_cover_comes_in_short_pieces_and_is_never_far(maps):
    for each in maps:
        terrain = terrain_of(each.grid)
        columns = map("".join, zip(*each.rows, strict=True))
        assert not re.search("===", " ".join((*each.rows, *columns)))
        bare = [
            square
            for square in filter(terrain.can_stand, terrain.squares())
            if square.x >= 5  # West of that, the helicopter needs bare ground.
            if not any(near in terrain.cover for near in around(terrain, square, 5))
        ]
        assert bare == []


def test_a_screened_route_leads_to_the_flank_of_the_first_enemy(maps):
    for each in maps:
        ground, enemies = ground_of(each.grid), each.enemies[0].at[:4]
        watched = {s for enemy in enemies for s in ground.sight.squares(ground.open_to(enemy))}
        dislike = dict.fromkeys(watched, 3)
        routes = [
            Paths(start, on_foot(ground.terrain, start), lambda s, d=dislike: d.get(s, 0))
            for start in each.team
        ]
        flanks = [
            square
            for square in ground.sight.squares(ground.sight.seen_from(enemies[0]))
            if ground.terrain.can_stand(square) and not ground.has_cover(enemies[0], square)
        ]
        paths = filter(None, (route.to(square) for route in routes for square in flanks))
        assert any(
            8 <= path[-1][1] <= 14 and sum(square in watched for square, _ in path) <= 2
            for path in paths
        )
