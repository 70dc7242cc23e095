"""The Commander's edits to a fight on a map."""

import pytest

from ctov_tui.fireteam.commander.edit_board import VEHICLE
from ctov_tui.fireteam.model.scenes import MOST_ALLIES
from ctov_tui.fireteam.views.board import Piece
from ctov_tui.fireteam.views.parts import Posture
from ctov_tui.kernel.refusal import Refusal
from tests.fireteam.game import ANA
from tests.fireteam.mapped import MapGame

PICTURE = """
    L=......=a#.b
    1.........#..
    V.........#..
    ..........#..
"""


@pytest.fixture
def game():
    return MapGame(PICTURE)


def test_a_soldier_is_put_anywhere_and_loses_their_move(game):
    game.move("leader", (5, 0)).place("leader", (11, 3))
    assert (game.at("leader"), game.post("leader").move) == ((11, 3), None)
    assert game.tokens(seat=ANA) == [(12, 0)] and "moves Amari to 11,3" in game.log(ANA)


def test_a_soldier_who_is_put_in_the_vehicle_is_sheltered(game):
    assert game.place("leader", (0, 3)).posture() is Posture.SHELTERED


@pytest.mark.parametrize(
    ("who", "square", "why"),
    [
        ("leader", (12, 0), "Somebody is there"),
        ("leader", (1, 0), "Nobody fits"),
        ("e1", (0, 1), "Somebody is there"),
        ("e1", (0, 3), "Nobody fits"),
        ("a1", (10, 0), "Nobody fits"),
        ("e1", (13, 0), "not a square of this map"),
        (VEHICLE, (0, 1), "4 by 2 squares"),
        (VEHICLE, (7, 2), "4 by 2 squares"),
        (VEHICLE, (4, 3), "4 by 2 squares"),
    ],
)
def test_nobody_is_put_where_they_do_not_fit(game, who, square, why):
    with pytest.raises(Refusal, match=why):
        game.place(who, square)


@pytest.mark.parametrize(
    ("who", "square", "told"),
    [("e1", (7, 1), True), ("e1", (11, 3), False), ("e2", (11, 3), False), ("a1", (11, 3), True)],
)
def test_players_are_told_only_of_moves_that_they_see(game, who, square, told):
    game.place(who, square)
    assert "The Commander moves" in game.log()
    assert ("The Commander moves" in game.log(ANA)) is told


def test_the_vehicle_is_moved_with_its_riders(game):
    game.place("leader", (1, 3)).place(VEHICLE, (5, 1))
    assert (game.board.vehicle, game.at("leader")) == ((5, 1), (6, 2))


def test_a_vehicle_can_be_put_on_a_map_that_had_none():
    game = MapGame(PICTURE.replace("V", ".")).place(VEHICLE, (0, 2)).place("leader", (0, 3))
    assert "drive" in game.options()


def test_paint_changes_cover_and_sight_at_once_and_only_in_this_fight(game):
    assert game.paint("ground", (1, 0)).posture() is Posture.EXPOSED
    assert (12, 0) in game.paint("ground", (10, 0)).tokens(seat=ANA)
    assert game.state.mission.maps[0].rows[0] == ".=......=.#.."


@pytest.mark.parametrize(
    ("terrain", "square"), [("wall", (0, 0)), ("low", (12, 0)), ("brush", (1, 2))]
)
def test_nothing_is_painted_over_the_vehicle_nor_anything_solid_over_anyone(game, terrain, square):
    with pytest.raises(Refusal, match="is there"):
        game.paint(terrain, square)


def test_painting_a_door_again_shuts_it(game):
    game.paint("door", (5, 0)).place("leader", (5, 0)).place("leader", (0, 0))
    assert game.view(ANA).board.rows[0][5] == "/"
    assert game.paint("door", (5, 0)).view(ANA).board.rows[0][5] == "+"


def test_a_hidden_enemy_is_unseen_and_idle_until_it_is_shown(game):
    game.act("hide", who="e1")
    assert (game.tokens(seat=ANA), game.tokens(Piece.UNSEEN)) == ([], [(12, 0), (9, 0)])
    assert game.do("roll").state.round == 1
    assert game.act("hide", who="").tokens(seat=ANA) == [(9, 0)]


@pytest.mark.parametrize(("square", "found"), [((6, 0), True), ((5, 0), False)])
def test_a_hidden_enemy_is_found_from_three_meters(game, square, found):
    assert bool(game.act("hide", who="e1").place("leader", square).tokens()) is found


def test_hiding_the_enemy_of_an_exchange_ends_it(game):
    assert game.shoot(2, 5).act("hide", who="e1").kind == "round"


def test_allies_are_added_up_to_one_for_each_digit(game):
    game.act("allies", name="Militia", count=MOST_ALLIES - 1)
    letters = [each.letter for each in game.view(ANA).board.tokens if each.piece is Piece.ALLY]
    assert "".join(letters) == "123456789" and "allies" not in game.actions()


@pytest.mark.parametrize(("action", "id", "out"), [("ally", "a1", 2), ("enemy", "e1", 20)])
def test_the_fallen_get_up_again_only_if_their_square_is_clear(game, action, id, out):
    square = game.act(action, which=id, damage=out).at(id)
    with pytest.raises(Refusal, match="Somebody is on its square"):
        game.place("leader", square).act(action, which=id, damage=0)
    with pytest.raises(Refusal, match="Nobody fits on its square"):
        game.place("leader", (5, 1)).paint("wall", square).act(action, which=id, damage=0)
    assert game.paint("ground", square).act(action, which=id, damage=0).tokens(Piece.FALLEN) == []


def test_an_unseen_enemy_cannot_surrender(game):
    with pytest.raises(Refusal, match="Only an enemy that the team sees"):
        game.act("enemy", which="e2", fate="surrendered")
