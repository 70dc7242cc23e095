"""Mistakes in a saved fight on a map are named, and never crash the game."""

import pytest
from attrs import evolve

from ctov_tui.fireteam.model.board import Cloud
from ctov_tui.fireteam.model.fight import Goal, Move
from ctov_tui.fireteam.validation import validate
from ctov_tui.kernel.squares import Square
from tests.fireteam.mapped import MapGame

PICTURE = """
    L=......=a
    1...+...=b
    V.........
    ..........
"""
FAR = Square(10, 0)


def faults(game):
    return [(each.place, each.message) for each in validate(game.state)]


def only_fault(game, place, words):
    ((found, message),) = faults(game)
    return found == f"fight.{place}" and words in message


@pytest.mark.parametrize(
    ("change", "place", "words"),
    [
        ({"soldiers": {}}, "soldiers", 'no square for "leader"'),
        ({"soldiers": {"leader": FAR}}, "soldiers.leader", "whose last square is 9,3"),
        ({"soldiers": {"leader": Square(1, 0)}}, "soldiers.leader", "nobody can stand"),
        ({"soldiers": {"leader": Square(9, 0)}}, "figures.e1", "somebody else"),
        ({"spotted": {"leader": FAR}}, "spotted.leader", "off the map"),
        ({"vacated": {"medic": FAR}}, "vacated.medic", "off the map"),
        ({"opened": (Square(3, 1),)}, "opened", "not a door"),
        ({"opened": (FAR,)}, "opened", "off the map"),
        ({"seen_open": (Square(4, 1),)}, "seen_open", "not an open door"),
        ({"clouds": (Cloud(FAR, 1),)}, "clouds", "off the map"),
        ({"clouds": (Cloud(Square(5, 0), 0),)}, "clouds[1]", "no rounds left"),
        ({"vehicle": Square(7, 2)}, "vehicle", "off the map"),
        ({"driving_to": FAR}, "driving_to", "off the map"),
        ({"driver": "nobody"}, "driver", "there is no Soldier"),
        ({"landing": FAR}, "landing", "off the map"),
    ],
)
def test_a_mistake_in_the_board_is_named(change, place, words):
    assert only_fault(MapGame(PICTURE).set_board(**change), f"board.{place}", words)


@pytest.mark.parametrize(
    ("change", "place", "words"),
    [
        ({"square": FAR}, "", "off the map"),
        ({"last_seen": FAR}, "", "off the map"),
        ({"trail": (FAR,)}, "", "off the map"),
        ({"square": Square(0, 3)}, "", "nobody can stand"),
        ({"letter": "a"}, ".letter", "used twice"),
        ({"letter": ""}, ".letter", "missing"),
    ],
)
def test_a_mistake_in_a_figure_is_named(change, place, words):
    game = MapGame(PICTURE).set_figure("e2", **change)
    assert only_fault(game, f"board.figures.e2{place}", words)


@pytest.mark.parametrize(
    ("change", "place", "words"),
    [
        ({"move": Move(Goal.COVER, 3)}, ".move.to", "is missing"),
        ({"move": Move(Goal.SQUARE, 3, to=FAR)}, "", "off the map"),
        ({"covering": FAR}, "", "off the map"),
        ({"smoke": FAR}, "", "off the map"),
    ],
)
def test_a_mistake_in_an_order_is_named(change, place, words):
    assert only_fault(MapGame(PICTURE).set_post("leader", **change), f"posts.leader{place}", words)


def test_each_missing_figure_is_named():
    found = faults(MapGame(PICTURE).set_board(figures={}))
    assert [message.split('"')[1] for _, message in found] == ["e1", "e2", "a1"]


def test_a_bad_grid_is_all_that_is_reported():
    game = MapGame(PICTURE)
    ((place, _),) = faults(game.set_board(map=evolve(game.board.map, grid="..@"), soldiers={}))
    assert place.startswith("fight.board.map.grid")


def test_the_fallen_may_share_a_square():
    game = MapGame(PICTURE).set_enemy("e2", damage=20).set_figure("e2", square=Square(0, 0))
    assert faults(game) == []
