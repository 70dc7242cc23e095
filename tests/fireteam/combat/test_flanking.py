"""Flanking."""

import pytest

from ctov_tui.fireteam.battlefield import battlefield
from ctov_tui.fireteam.model.enums import (
    Status,
)
from tests.fireteam.game import Game, outcome


@pytest.mark.parametrize(
    ("dice", "dealt", "taken"), [((3, 5, 2), 2, 0), ((3, 5, 1), 3, 0), ((2, 5, 3), 1, 1)]
)
def test_ruling_23_both_hit_only_if_the_lower_die_is_first(dice, dealt, taken):
    game = Game().fight(toughness=9).act("post", who="medic", flanking="g1")
    game.shoot(*dice).do("trade")
    assert (outcome(game), game["medic"].ammo) == ((dealt, taken, 10), 15 - dice[2])
    assert "medic" in game.state.acted


def test_rulings_19_and_23_enemies_come_to_flank_and_cannot_be_ducked():
    game = Game(team=["leader"]).fight(tactic="flank", toughness=9)
    game.do("roll").roll(6, 2).do("roll").roll(6, 2).do("roll").roll(61, 4)
    assert outcome(game) == (3, 2, 7)


@pytest.mark.parametrize("change", [{"holding": True}, {"sheltered": True}, {"flanking": "g9"}])
def test_ruling_23_only_a_buddy_who_is_firing_from_that_enemys_flank_joins_in(change):
    game = Game().fight().set_post("medic", **{"flanking": "g1", **change})
    assert game.do("one", who="leader").dice == [1, 1]


@pytest.mark.parametrize("change", [{"ammo": 0, "gear": []}, {"status": Status.EVACUATED}])
def test_a_flanker_who_is_empty_or_gone_does_not_join_in(change):
    game = Game().fight().set_post("medic", flanking="g1").set("medic", **change)
    assert game.do("one", who="leader").dice == [1, 1]


def test_ruling_23_a_flanker_joins_one_exchange_a_round():
    game = Game().fight(toughness=9).set_post("medic", flanking="g1").shoot(6, 2, 2).do("trade")
    assert game.state.acted == ("leader", "medic")
    assert game.do("one", who="commo").dice == [1, 1]


def test_a_flanker_fires_alone_when_it_is_they_who_are_engaged():
    game = Game().fight().set_post("medic", flanking="g1").set_post("leader", flanking="g1")
    assert game.do("one", who="leader").dice == [1, 1]


def test_ruling_23_only_the_engaged_soldier_can_be_hurt():
    game = Game().fight().set_post("medic", flanking="g1").shoot(1, 5, 2).do("trade")
    assert (game["leader"].damage, game["medic"].damage) == (2, 0)


def test_ruling_14_a_flankers_die_can_be_rerolled():
    game = Game().set(comradery=1).fight().set_post("medic", flanking="g1").shoot(3, 5, 4)
    assert [each.dice for each in game.do("reroll-1").roll(1).top.shooters] == [(5,), (1,)]


def test_a_flanker_waits_to_join_a_buddys_exchange():
    game = Game(team=["leader", "medic"]).fight().set_post("leader", flanking="g1").do("roll")
    assert [each.soldier for each in game.top.shooters] == ["medic", "leader"]


@pytest.mark.parametrize(
    ("where", "shooters"), [("flank-g1", ["medic", "leader"]), ("forward", ["leader"])]
)
def test_a_flank_counts_in_the_round_that_it_is_reached(where, shooters):
    game = Game(team=["leader", "medic"]).fight()
    game.do("move", who="leader", where=where, meters=6, exposed="no").do("roll")
    assert [each.soldier for each in game.top.shooters] == shooters


def test_the_last_enemy_standing_flanks_nobody():
    game = Game().fight().set_enemy("e1", flanks="leader")
    assert battlefield(game.state).flanker_of("leader").id == "e1"
    assert battlefield(game.state).flanker_of("medic") is None
    assert battlefield(game.set_enemy("e2", damage=2).state).can_duck("leader")
