"""Equipment."""

import pytest

from ctov_tui.fireteam.model import book
from ctov_tui.fireteam.model.mission import Location
from ctov_tui.kernel.refusal import Refusal
from tests.fireteam.game import Game, mission


def test_ruling_13_items_stack_down_to_low():
    game = Game().set("medic", gear=["smoke-grenade", "flashlight", "field-gear"]).fight()
    game.check(skill="fieldcraft", setting="room-clearing")
    for item in ("smoke-grenade", "flashlight", "field-gear"):
        game.do(f"gear-{item}", "medic")
    assert game.do("roll").dice[0] == 1
    assert [piece.item.id for piece in game["medic"].gear] == ["flashlight", "field-gear"]


@pytest.mark.parametrize(("setting", "dice"), [("outdoors", 2), ("indoors", 1)])
def test_binoculars(setting, dice):
    game = Game().check("leader", "security", support="", setting=setting)
    assert game.do("roll").dice == [4, dice]


def test_a_multi_tool_lasts_three_uses():
    game = Game()
    for _ in range(3):
        game.check("commo", "mechanics", support="", risk="low").do("gear-multi-tool", "commo")
        assert game.do("roll").dice == [1, 2]
        game.roll(1, 6).do("succeed")
    assert not game["commo"].has(book.MULTI_TOOL)


def test_ruling_28_a_ration_is_eaten_or_given():
    def game():
        village = mission(locations=(Location(name="Kel"),))
        return Game(village).act("whereabouts").set("medic", damage=2)

    eaten, given = game().act("ration", use="eat-medic"), game().act("ration", use="give-kel")
    assert (eaten["medic"].damage, eaten.kind) == (1, "field")
    assert (given["medic"].damage, given.kind) == (2, "reputation")
    assert not eaten["medic"].has(book.RATION) and not given["medic"].has(book.RATION)


@pytest.mark.parametrize(("option", "slots"), [("per-soldier", 16), ("shared", 4)])
def test_ruling_35_vehicle_slots(option, slots):
    assert Game(vehicle_slots=option).state.vehicle_capacity == slots


def test_ruling_35_cargo_is_only_at_the_vehicle():
    fetch = {"from": "the vehicle", "item": "M4 Magazine", "to": "medic"}
    game = Game().set("medic", gear=[]).act("hand-over", **fetch)
    assert game["medic"].has(book.MAGAZINE)
    with pytest.raises(Refusal):
        game.act("hub-vehicle", near="no").act("hand-over", **fetch)
