"""A battle map as each seat sees it."""

from attrs import evolve

from ctov_tui.fireteam.model.battle_map import Placement
from ctov_tui.fireteam.views.board import Piece, letters_of, planned_view
from ctov_tui.kernel.squares import Square
from tests.fireteam.game import ANA, GUEST, Game
from tests.fireteam.mapped import MapGame, drawn, lane

PICTURE = """
    L=......=a#.b
    1.........#.+
    ###########..
    M=......=c#..
"""


def pieces(game, *seat):
    return [(each.piece, each.letter) for each in game.view(*seat).board.tokens]


def test_ruling_42_everyone_sees_what_any_soldier_sees_and_the_commander_sees_the_rest():
    game = MapGame(PICTURE)
    seen = [(Piece.ALLY, "1"), (Piece.ENEMY, "a"), (Piece.ENEMY, "b")]
    seen += [(Piece.SOLDIER, "A"), (Piece.SOLDIER, "Q")]
    assert pieces(game, ANA) == pieces(game, GUEST) == seen
    assert pieces(game) == [(Piece.UNSEEN, ""), *seen]


def test_an_enemy_shows_whom_it_sees_and_what_it_can_still_take():
    tokens = MapGame(PICTURE).set_enemy("e1", damage=5).view(ANA).board.tokens
    enemies = [(each.sees, each.left) for each in tokens if each.piece is Piece.ENEMY]
    assert enemies == [(("leader",), 15), (("medic",), 20)]


def test_the_squares_in_sight_end_at_the_wall():
    board = MapGame(PICTURE).view(ANA).board
    assert [board.is_in_sight(Square(x, 0)) for x in (9, 10, 11)] == [True, True, False]


def test_ruling_42_the_last_seen_mark_stays_and_ages_until_the_enemy_is_seen_again():
    game = lane("L......").place("e1", (6, 0)).place("e1", (0, 2)).round().round()
    (mark,) = [each for each in game.view(ANA).board.tokens if each.piece is Piece.LAST_SEEN]
    assert (mark.square, mark.letter, mark.rounds_ago, mark.left) == ((6, 0), "a", 2, 0)
    assert pieces(game.place("e1", (4, 0)), ANA) == [(Piece.ENEMY, "a"), (Piece.SOLDIER, "A")]


def test_a_door_opened_out_of_sight_is_shut_for_players_until_they_see_it():
    game = MapGame(PICTURE).place("e2", (12, 1)).place("e2", (12, 0))
    assert [game.view().board.rows[1][12], game.view(ANA).board.rows[1][12]] == ["/", "+"]
    assert game.place("medic", (12, 3)).view(ANA).board.rows[1][12] == "/"


def test_orders_are_marked_for_everyone():
    game = MapGame(PICTURE).move("leader", (3, 0)).order("covering", (9, 3), who="medic")
    board = game.order("smoke", (6, 1), who="leader").view(GUEST).board
    assert board.ordered[-1] == (3, 0) and set(board.aimed_at) == {(9, 3), (6, 1)}


def test_soldiers_have_different_letters_and_none_is_the_cursors():
    soldier = Game()["leader"]
    names = ["Ames", "Abel", "Xu", "中文", "Ames"]
    team = [evolve(soldier, id=str(number), name=name) for number, name in enumerate(names)]
    assert "".join(letters_of(team).values()) == "ABUCM"


def test_enemies_have_different_letters_and_none_is_that_of_the_fallen():
    game = MapGame("L........a\n" + "..........\n" * 3).fight(which="a", count=29)
    letters = {each.letter for each in game.view(ANA).enemies}
    assert len(letters) == 30 and "x" not in letters


def test_a_map_that_is_being_prepared_is_for_the_commander_alone():
    game = Game(*drawn(PICTURE))
    assert game.view(ANA).planned_board("field") is None
    letters = [each.letter for each in game.view().planned_board("field").tokens]
    assert letters == ["T", "T", "1", "a", "b", "c"]


def test_every_enemy_position_of_a_map_that_is_being_prepared_is_drawn():
    mission, _ = drawn("L" + "." * 40)
    positions = tuple(Placement(at=(Square(x, 0),)) for x in range(1, 31))
    tokens = planned_view(mission, evolve(mission.maps[0], enemies=positions)).tokens
    assert len(tokens) == 31 and "x" not in {each.letter for each in tokens}
