"""Movement."""

import pytest

from ctov_tui.fireteam.model.enums import (
    Status,
)
from ctov_tui.fireteam.model.fight import Goal, Move
from ctov_tui.fireteam.soldiers.items import at_vehicle
from tests.fireteam.game import ANA, BEN, TEAM, Game, seated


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


def test_a_move_under_fire_is_a_combat_check_at_the_fights_risk_with_damage_at_stake():
    game = Game().fight().act("post", risk="moderate").do("move", who="medic", where="forward")
    setup = game.do("roll").top.setup
    assert (setup.risk, setup.stake, setup.lead, setup.combat) == (
        "moderate",
        "damage",
        "medic",
        True,
    )
    assert game.choices("skill") == ["heroics"]


def test_defeat_pins_a_soldier_down_with_their_order_standing_and_their_exchange_to_come():
    game = Game(team=["leader"]).fight().do("move", where="forward").do("roll")
    game.do("override", result="defeat")
    assert (game.kind, game.post("leader").move.meters) == ("shots", 6)
    assert len(game.logged("MoveFailed")) == 1


def test_players_say_where_and_only_the_commander_how_far():
    game = seated().fight()
    assert list(game.fields("move", ANA)) == ["who", "where"]
    assert game.do("move", seat=ANA, where="forward").post("leader").move == Move(Goal.FORWARD, 6)
    game.do("move", who="leader", where="forward", meters=1, exposed="no")
    assert game.post("leader").move == Move(Goal.FORWARD, 1, exposed=False)
    assert game.do("move", who="leader", where="-").post("leader").move is None
    assert len(game.logged("MoveOrdered")) == 3


def test_the_form_says_how_long_a_move_takes_and_if_it_ends_in_the_open():
    game = Game().fight(cover=12)
    assert game.form("move", where="cover", meters=13, exposed="no").notes == (
        "13 m at 6 m a round: 3 rounds.",
    )
    danger, ending = game.form("move", where="forward").notes
    assert "Heroics" in danger and "in the open" in ending


def test_a_soldier_who_is_bleeding_out_cannot_move():
    game = Game().fight(cover=12).do("move", who="gunner").bleed()
    assert game.post("gunner").move is None and "gunner" not in game.picks("move", "who")
    assert not {"move", "cover"} & set(seated().fight(cover=12).bleed().options(BEN))


@pytest.mark.parametrize("change", [{"status": Status.EVACUATED}, {"status": Status.BLEEDING_OUT}])
def test_a_move_lapses_when_the_soldier_can_no_longer_make_it(change):
    game = (
        Game().fight().do("move", who="gunner", where="forward").do("roll").set("gunner", **change)
    )
    assert game.act("narrate", text="Meanwhile").kind == "shots"


def test_run_for_cover_orders_everyone_who_is_in_the_open_and_has_no_order():
    game = Game().fight(cover=12).set_post("gunner", cover=True).set_post("medic", sheltered=True)
    game.do("move", who="commo", where="back").do("cover")
    moves = [game.post(id).move for id in TEAM]
    assert moves == [Move(Goal.COVER, 12), None, None, Move(Goal.BACK, 6)]
    assert "cover" not in game.options()


def test_moving_is_free_once_no_enemy_stands():
    game = Game().fight(count=1).bleed().do("move", who="leader", where="forward").do("roll")
    assert game.act("enemy", damage=2).do("override", result="defeat").post("leader").position == 0
    game = (
        Game()
        .fight(count=1)
        .bleed()
        .do("move", who="leader", where="forward")
        .do("move", who="medic", where="forward")
    )
    game.do("roll").act("enemy", damage=2).do("override", result="success")
    assert game.post("medic").position == 6


def test_the_log_and_the_orders_say_where_a_soldier_is_going():
    game = (
        Game(team=["leader"])
        .fight(toughness=9)
        .do("stance", leader="duck")
        .do("move", where="flank-g1", exposed="no")
    )
    assert (
        game.options()["target-leader"].detail
        == "30 m away; moving 12 m to flank Enemy; always duck"
    )
    assert game.logged("MoveOrdered") == ["Amari will move 12 m to flank Enemy."]
    assert game.quiet_round().quiet_round().logged("SoldierMoved") == [
        "Amari moves 6 m, and still has to go 6 m to flank Enemy.",
        "Amari reaches the flank of Enemy.",
    ]
