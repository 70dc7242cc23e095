"""Expending Ammunition."""

import pytest

from tests.fireteam.game import Game, outcome


def test_ruling_24_running_dry_hits_nothing():
    game = Game().set("leader", ammo=2, gear=[]).fight().shoot(6, 3).do("trade")
    assert outcome(game) == (0, 0, 0)


def test_ruling_24_a_round_for_each_marksmanship_die():
    assert Game().check("gunner", "marksmanship").do("roll")["gunner"].ammo == 48


def test_ruling_18_reloading_is_free():
    game = Game().set("leader", ammo=2).fight().shoot(6, 3).do("trade")
    assert outcome(game) == (1, 0, 14)


@pytest.mark.parametrize("left", [0, 1])
def test_a_check_reloads_unasked(left):
    game = Game().set("gunner", ammo=left).check("gunner", "marksmanship", support="")
    assert game.do("roll").dice == [4, 2] and game["gunner"].ammo == left + 50 - 2


@pytest.mark.parametrize(
    ("who", "had", "has"),
    [("leader", 5, 20), ("leader", 6, 6), ("gunner", 11, 61), ("gunner", 12, 12)],
)
def test_a_soldier_reloads_before_an_exchange_only_if_it_could_run_them_dry(who, had, has):
    game = Game().set(who, ammo=had).fight().do("one", who=who)
    assert game[who].ammo == has
    assert game[who].has(game[who].refill) == (had == has)


def test_nobody_reloads_for_a_check_that_they_have_the_rounds_for():
    assert Game().set("gunner", ammo=2).check("gunner", "marksmanship")["gunner"].ammo == 2
    assert Game().set("gunner", ammo=0).check()["gunner"].ammo == 0


def test_ruling_24_the_last_round_still_hits():
    assert outcome(Game().set("leader", ammo=1, gear=[]).fight().shoot(6, 1).do("trade")) == (
        2,
        0,
        0,
    )


def test_ruling_24_an_empty_weapon_cannot_fire_and_the_gunners_drum_does_not_fit_it():
    game = Game().set("leader", ammo=0, gear=["m240b-drum"]).fight().do("one", who="leader")
    assert (game.kind, game.logged("KeptDown")) == (
        "round",
        ["Amari has no bullets left, and stays behind cover."],
    )


def test_ruling_24_a_flanker_with_rounds_hits_when_the_lower_roll_runs_dry():
    game = Game().set("leader", ammo=1, gear=[]).fight().set_post("medic", flanking="g1")
    assert outcome(game.shoot(3, 2, 4).do("trade")) == (1, 1, 0)


@pytest.mark.parametrize(
    ("ammo", "gear", "fired", "emptied"),
    [(4, [], 3, False), (3, [], 3, True), (2, [], 2, True)],
)
def test_the_tallies_count_the_rounds_really_fired_and_who_has_none_left(
    ammo, gear, fired, emptied
):
    game = Game().set("leader", ammo=ammo, gear=gear).fight().shoot(6, 3).do("trade")
    assert game.tallies("ammunition") == [("leader", fired)]
    assert game.tallies("emptied") == ([("leader", 1)] if emptied else [])
    assert ("runs out of bullets" in game.log()) == (ammo < 3)


def test_a_soldier_with_a_magazine_left_is_not_tallied_as_out_of_ammunition():
    game = Game().set("leader", ammo=6).fight().shoot(6, 6).do("trade")
    assert (game["leader"].ammo, game.tallies("emptied")) == (0, [])
