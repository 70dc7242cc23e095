"""Several seats giving orders at once, and the order in which a round plays them."""

import pytest

from ctov_tui.kernel.prompts import Command
from ctov_tui.kernel.refusal import Refusal
from tests.fireteam.game import ANA, BEN, GUEST
from tests.fireteam.mapped import MapGame, on

PICTURE = """
    .L=........=a
    .G=..........
    .M=..........
    .............
    .............
"""


def shared():
    return MapGame(PICTURE).set("leader", seat="ana").set("gunner", seat="ben")


def test_one_seats_orders_do_not_make_anothers_question_stale():
    game = shared()
    asked = game.prompt(BEN).id
    game.order("move", (0, 0), ANA).order("smoke", (5, 4), ANA).do("ready", seat=ANA)
    game.move("medic", (0, 2)).act("enemy", tactic="advance")
    game.apply(Command("move", asked, on((0, 1))), BEN).round()
    assert [game.at(id) for id in ("leader", "gunner", "medic")] == [(0, 0), (0, 1), (0, 2)]


@pytest.mark.parametrize("order", ["move", "covering", "smoke"])
def test_a_player_orders_only_their_own_soldier(order):
    game = shared()
    assert game.picks(order, "who", ANA) == ["leader"]
    with pytest.raises(Refusal, match="not one of the choices"):
        game.order(order, (5, 0), ANA, who="gunner")


def test_a_spectator_gives_no_orders_and_a_player_edits_no_map():
    game = shared()
    assert game.kinds(GUEST) == [] and "suggest" not in game.actions(GUEST)
    assert game.actions(ANA).isdisjoint({"place", "paint", "hide", "allies", "enemy", "draw-1"})


def test_two_cannot_be_sent_to_one_square():
    with pytest.raises(Refusal, match="Amari is going there"):
        shared().order("move", (0, 0), ANA).order("move", (0, 0), BEN)


def test_orders_can_still_be_changed_after_saying_ready():
    game = shared().do("ready", seat=ANA).order("move", (0, 0), ANA)
    assert game.prompt(ANA).optional and game.post("leader").move.to == (0, 0)


def test_a_players_suggestion_is_for_their_own_soldier_alone():
    game = shared().place("gunner", (5, 4)).place("medic", (6, 4)).do("plan", seat=BEN)
    assert game.board.ordered == ("gunner",) and game.post("medic").move is None


def test_suggestions_leave_alone_those_who_have_orders():
    game = shared().order("move", (5, 4), ANA).do("plan")
    assert game.post("leader").move.to == (5, 4) and "plan" not in game.options()
    assert "plan" in game.round().options()


def test_a_round_is_smoke_then_covering_fire_then_moves_then_exchanges():
    game = shared().move("medic", (0, 2)).order("covering", (12, 0), BEN)
    game.order("smoke", (7, 4), ANA).events.clear()
    kinds = ["SmokeThrown", "EnemiesPinned", "SoldierMoved", "ShotsExchanged"]
    assert list(dict.fromkeys(e.kind for e in game.round().events if e.kind in kinds)) == kinds


def test_no_orders_are_suggested_for_players_who_are_ready():
    game = shared()
    for soldier in game.state.present:
        game.set(soldier.id, seat="ana")
    assert "plan" in game.options() and "plan" not in game.do("ready", seat=ANA).options()
