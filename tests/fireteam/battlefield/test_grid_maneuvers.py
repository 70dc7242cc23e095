"""How the enemy moves (ruling 48), by its plain behaviour and never by exact squares."""

from ctov_tui.fireteam.battlefield.grid import Grid
from ctov_tui.fireteam.battlefield.grid_maneuvers import ROUNDS_OF_DUCKING
from ctov_tui.fireteam.battlefield.round_end import MOST_QUIET_ROUNDS
from ctov_tui.fireteam.model.soldier import MOVEMENT
from ctov_tui.fireteam.views.parts import Posture
from tests.fireteam.game import ANA
from tests.fireteam.mapped import MapGame, lane

WAY_ROUND = """
    L=.........=a
    ...........=b
    .............
    .............
    =............
    .............
"""


def has_cover(game, id):
    return Grid(game.state).ground.has_cover(game.at(id), game.at("leader"))


def test_an_enemy_in_the_open_makes_for_cover_and_keeps_to_it():
    game = MapGame("L=...........\n.........=...\n.............\n.............\n............a")
    assert not has_cover(game, "e1")
    assert [has_cover(game.round(), "e1") for _ in range(3)] == [True] * 3


def test_the_enemy_works_round_a_soldier_who_only_ducks():
    game = MapGame(WAY_ROUND).hold_fire("leader")
    postures = [game.round().posture() for _ in range(ROUNDS_OF_DUCKING + 3)]
    assert set(postures[: ROUNDS_OF_DUCKING - 1]) <= {Posture.IN_COVER}
    assert postures[-1] is Posture.FLANKED


def test_ducking_a_shot_counts_and_firing_back_starts_the_count_again():
    game = MapGame(WAY_ROUND).do("roll").roll(2, 5).do("duck")
    assert game.board.ducked == {"leader": 1}
    assert game.round().board.ducked == {"leader": 0}


def test_the_enemy_holds_its_ground_against_a_soldier_who_fires():
    game = MapGame(WAY_ROUND)
    postures = {game.round().posture() for _ in range(ROUNDS_OF_DUCKING + 3)}
    assert postures == {Posture.IN_COVER}


def test_an_advance_comes_nearer_by_no_more_than_a_move():
    game = MapGame("L=.......=....=....=a", foes={"a": {"tactic": "advance"}})
    assert 0 < 20 - game.round().at("e1").x <= MOVEMENT
    assert "Foe (a) moves" in game.log(ANA) and game.view(ANA).board.trails


def test_the_enemy_does_not_know_where_a_soldier_has_gone_unseen():
    picture = """
        ..#..........
        ..#.....=....
        L.........=.a
        ..#.....=....
        ..#..........
    """
    ways = []
    for hiding_place in ((1, 0), (1, 4)):
        game = MapGame(picture, foes={"a": {"tactic": "advance"}}).place("leader", hiding_place)
        ways.append(game.round().at("e1"))
        assert game.board.spotted == {"leader": (0, 2)}
    assert ways[0] == ways[1] != (12, 2)


def test_an_enemy_who_has_seen_nobody_stays_where_it_is_at_first():
    game = MapGame('L"....=....a', foes={"a": {"tactic": "advance"}})
    assert game.round().at("e1") == (11, 0)


def test_those_who_lie_in_wait_join_in_once_they_are_all_that_is_left():
    game = MapGame("L=....=a\n.=....=b", foes={"a": {"toughness": 1}}).act("hide", who="e2")
    assert len(game.round().tokens(seat=ANA)) == 1 and game.enemy("e2").damage == 0


def test_sides_that_never_find_each_other_lose_contact():
    game = lane("L...")
    flags = [game.round().state.progress.flags for _ in range(MOST_QUIET_ROUNDS)]
    assert flags == [()] * (MOST_QUIET_ROUNDS - 1) + [("lost",)]
