"""Equipment: what each item does for a Risk Assessment."""

import pytest

from ctov_tui.fireteam.checks import pool as pools
from ctov_tui.fireteam.model import book
from ctov_tui.fireteam.model.book import BOOK
from ctov_tui.fireteam.model.catalog import Item
from ctov_tui.fireteam.model.enums import Risk, Setting, Skill
from ctov_tui.fireteam.model.gear import Gear
from ctov_tui.fireteam.model.pool import CheckSetup, Use
from tests.fireteam.game import ANA, BEN, Game, seated


def applies(item, skills, **setup):
    return pools.applies(
        BOOK.find(Item, item), CheckSetup(title="", **setup), [Skill(each) for each in skills]
    )


@pytest.mark.parametrize(
    ("item", "skills", "setup", "helps"),
    [
        ("smoke-grenade", ["heroics"], {"combat": True}, True),
        ("smoke-grenade", ["heroics"], {}, False),
        ("smoke-grenade", ["heroics"], {"combat": True, "risk": Risk.LOW}, False),
        ("flashlight", ["heroics"], {"setting": Setting.ROOM_CLEARING}, True),
        ("flashlight", ["heroics"], {"setting": Setting.INDOORS}, False),
        ("flashlight", ["heroics"], {"setting": Setting.ROOM_CLEARING, "risk": Risk.LOW}, False),
        ("field-gear", ["fieldcraft", "heroics"], {}, True),
        ("field-gear", ["heroics", "fieldcraft"], {}, False),
        ("field-gear", ["fieldcraft"], {"risk": Risk.LOW}, False),
        ("binoculars", ["heroics", "security"], {}, True),
        ("binoculars", ["heroics"], {}, False),
        ("binoculars", ["security"], {"setting": Setting.INDOORS}, False),
        ("multi-tool", ["heroics", "mechanics"], {}, True),
        ("multi-tool", ["engineering"], {}, True),
        ("multi-tool", ["heroics"], {}, False),
        ("ifak", ["first-aid", "heroics"], {}, True),
        ("ifak", ["heroics", "first-aid"], {}, False),
        ("food-ration", ["diplomacy"], {}, False),
    ],
)
def test_where_each_item_helps(item, skills, setup, helps):
    assert applies(item, skills, **setup) == helps


@pytest.mark.parametrize(("risk", "dice"), [("high", 1), ("moderate", 1)])
def test_ruling_13_unlike_items_add_up_as_far_as_low(risk, dice):
    game = (
        Game()
        .set("medic", gear=["field-gear", "flashlight", "smoke-grenade"])
        .fight(setting="room-clearing")
    )
    game.check(skill="fieldcraft", risk=risk, support="")
    for item in ("field-gear", "flashlight", "smoke-grenade"):
        game.do(f"gear-{item}", "medic")
    assert (game.do("roll").dice, game.gear("medic")) == ([dice, 1], ["field-gear", "flashlight"])


def test_ruling_13_like_items_do_not_add_up():
    game = (
        Game().fight().check().do("gear-smoke-grenade", "leader").do("gear-smoke-grenade", "commo")
    )
    assert game.top.pool.gear == (Use("commo", book.SMOKE),)
    assert game.options()["gear-smoke-grenade"].value == "commo"
    assert game.do("gear-smoke-grenade", "-").top.pool.gear == ()


def test_ruling_35_only_the_gear_of_those_in_the_check_counts():
    game = Game().fight().check().do("gear-smoke-grenade", "leader").do("help-leader", "-")
    assert (game.top.pool.gear, set(game.choices("gear-smoke-grenade"))) == (
        (),
        {"-", "gunner", "commo"},
    )


def test_a_player_spends_only_their_own_gear():
    game = seated().fight().check("leader").do("offer", seat=BEN)
    assert game.choices("gear-smoke-grenade", ANA) == ["-", "leader"]
    assert "gear-smoke-grenade" not in game.do("gear-smoke-grenade", "gunner", BEN).options(ANA)


def test_a_multi_tool_adds_a_die_three_times():
    game = Game(team=["commo"])
    for _ in range(3):
        assert game.check("commo", "mechanics", risk="low").do("gear-multi-tool", "commo").do(
            "roll"
        ).dice == [1, 2]
        game.roll(1, 6).do("succeed")
    assert "multi-tool" not in game.gear("commo")


def test_a_die_that_the_cap_leaves_out_spends_nothing():
    game = (
        Game()
        .check("commo", "mechanics", risk="low", support="security,signaling")
        .do("gear-binoculars", "-")
    )
    game.do("help-medic", "signaling").do("help-gunner", "marksmanship").do(
        "gear-multi-tool", "commo"
    )
    assert "3 dice against 1" in game.prompt().lines[0]
    assert game.prompt().lines[1].endswith("Only 3 dice may roll.")
    assert (game.do("roll")["gunner"].ammo, game["commo"].gear[2], game.tallies("ammunition")) == (
        50,
        Gear(book.MULTI_TOOL),
        [],
    )


def test_ruling_24_only_the_marksmanship_dice_under_the_cap_take_rounds():
    game = Game(team=["gunner", "medic"]).check(
        skill="first-aid", risk="low", support="marksmanship"
    )
    assert game.options()["roll"].detail == "uses 1 bullet"
    assert (game.do("roll")["gunner"].ammo, game.tallies("ammunition")) == (49, [("gunner", 1)])


@pytest.mark.parametrize(("patient", "left"), [("gunner", 2), ("-", 3)])
def test_over_the_cap_only_an_ifak_that_heals_is_used_up(patient, left):
    game = (
        Game()
        .set("gunner", damage=3)
        .check(skill="first-aid", risk="low", support="engineering", patient=patient)
    )
    game.do("help-leader", "-").do("help-commo", "engineering").do("gear-multi-tool", "commo").do(
        "gear-ifak", "medic"
    ).do("roll")
    assert (game.gear("medic").count("ifak"), Gear(book.MULTI_TOOL) in game["commo"].gear) == (
        left,
        True,
    )


def test_smoke_over_a_patient_is_no_ifak():
    game = (
        Game()
        .set("gunner", damage=3)
        .fight()
        .check(skill="first-aid")
        .do("gear-smoke-grenade", "leader")
        .do("roll")
    )
    assert (game["gunner"].damage, game.gear("leader")) == (
        3,
        ["m4-magazine", "binoculars", "ifak"],
    )


def test_each_item_is_offered_from_those_who_have_it():
    game = Game().fight().check(skill="mechanics").do("help-commo", "discipline")
    assert game.choices("gear-multi-tool") == ["-", "commo"]
    assert game.options()["roll"].detail == ""


def test_the_log_names_everyone_and_everything_in_the_pool():
    game = (
        Game(team=["leader", "medic"])
        .set(comradery=2)
        .fight()
        .check()
        .do("gear-smoke-grenade", "leader")
        .do("lower", 1)
    )
    assert game.do("roll").logged("PoolBuilt") == [
        "Discipline: Quinn (Discipline) with Amari (Diplomacy), Smoke Grenade and 2 Comradery."
    ]
    assert Game(team=["medic"]).check().do("roll").logged("PoolBuilt") == [
        "Discipline: Quinn (Discipline)."
    ]
