"""Downtime between missions."""

import pytest

from ctov_tui.fireteam.model.enums import (
    Injury,
)
from tests.fireteam.game import ANA, BEN, Game


def test_rulings_34_and_40_evacuees_return_and_everything_heals():
    game = Game().set(comradery=2).set("medic", damage=3, morale=0, injuries=(Injury.ARM,))
    game.bleed().act("evac", ruling="lift").do("ready").act("end").do("award").do("close")
    assert (game["medic"].damage, game["medic"].morale, game["medic"].injuries) == (0, 8, ())
    assert (game["gunner"].status, game.state.comradery) == ("active", 2)
    assert [each.status for each in game.state.bench] == ["reserve"]


def test_what_is_spent_at_base_is_made_good_for_the_next_mission():
    game = Game().do("end").do("award").do("close").cost(3).do("pay")
    game.set("gunner", ammo=3, gear=["smoke-grenade"]).set("commo", ammo=30, gear=["binoculars"])
    game.do("done").do("mission").do("own")
    assert (game["medic"].morale, game["gunner"].ammo, len(game["gunner"].gear)) == (8, 50, 3)
    assert [piece.item.id for piece in game["commo"].gear] == ["binoculars"]
    assert game["commo"].ammo == 30


def in_downtime(game):
    return game.act("end").do("award").do("close")


def test_a_player_may_spend_downtime_but_only_the_commander_ends_it():
    game = in_downtime(Game().set("medic", seat=ANA.id))
    assert (list(game.options()), game.prompt().optional) == (["done", "pastime"], False)
    assert (list(game.options(ANA)), game.prompt(ANA).optional) == (["pastime"], True)
    assert game.engine.prompts(game.state, BEN) == ()
    game.do("pastime", seat=ANA, what="gym", words="It hurts.")
    assert game.events[-1].text == f"{game['medic'].name} works out at the gym. It hurts."


@pytest.mark.parametrize(("solo", "asked"), [(False, "muster"), (True, "war-room")])
def test_solo_play_goes_straight_on_to_the_war_room(solo, asked):
    game = in_downtime(Game())
    if solo:
        game.go_solo()
    assert game.do("done").kind == asked
