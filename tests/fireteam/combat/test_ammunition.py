"""Expending Ammunition."""

import pytest

from tests.fireteam.game import Game, outcome


def test_ruling_24_running_dry_hits_nothing():
    game = Game().set("leader", ammo=2, gear=[]).fight().shoot(6, 3).do("trade")
    assert outcome(game) == (0, 0, 0)


@pytest.mark.parametrize(
    ("risk", "support", "dice"),
    [("high", "security,signaling,discipline", 6), ("high", "", 2), ("low", "first-aid", 3)],
)
def test_ruling_24_leading_takes_a_bullet_for_every_die_in_the_pool(risk, support, dice):
    game = Game().check("gunner", "marksmanship", risk=risk, support=support).do("roll")
    assert (game.dice[1], [each.ammo for each in game.state.team]) == (
        dice,
        [15, 50 - dice, 15, 15],
    )


def test_ruling_24_lending_takes_a_bullet_for_each_die_lent():
    game = Game().check("medic", "heroics").do("roll")
    assert [each.ammo for each in game.state.team] == [15, 48, 15, 15]


def test_ruling_24_a_pool_is_no_larger_than_the_leads_bullets():
    game = Game().set("commo", ammo=2, gear=[]).check("commo", "marksmanship")
    assert len(game.top.pool.helpers) == 1
    game.do("help-medic", "first-aid")
    assert game.prompt().lines[-1].endswith("Only 2 dice may roll, one for each bullet left.")
    assert (game.do("roll").dice, game["commo"].ammo) == ([4, 2], 0)


def test_ruling_24_a_lead_reloads_to_fill_the_pool():
    game = Game().set("commo", ammo=5).set("medic", ammo=5).check("commo", "marksmanship")
    assert (game["commo"].ammo, game["medic"].ammo) == (20, 5)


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
    assert Game().set("gunner", ammo=6).check("gunner", "marksmanship")["gunner"].ammo == 6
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
