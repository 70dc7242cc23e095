"""Movement."""

import pytest

from ctov_tui.fireteam.soldiers.items import at_vehicle
from tests.fireteam.game import Game


@pytest.mark.parametrize(("result", "meters"), [(Game.win, 6), (Game.fail, 0)])
def test_ruling_18_an_exposed_move_takes_heroics(result, meters):
    game = Game().fight().do("move", who="medic", where="forward").do("roll")
    assert game.state.stack[-1].pool.skill == "heroics"
    assert result(game).state.fight.post("medic").position == meters


@pytest.mark.parametrize(("apart", "covered"), [(6, True), (18, False)])
def test_a_short_move_finds_cover_only_where_cover_is_close(apart, covered):
    game = Game().fight(cover=apart).do("move", who="leader", where="back").do("roll").win()
    assert game.state.fight.post("leader").cover == covered


def test_the_vehicle_is_left_behind_with_the_first_step():
    game = Game().fight().do("move", who="leader", where="flank-g1")
    assert at_vehicle(game.state, game["leader"])
    assert not at_vehicle(game.do("roll").win().state, game["leader"])
