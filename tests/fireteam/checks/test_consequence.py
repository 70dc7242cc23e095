"""Accepting Defeat."""

import pytest

from ctov_tui.advisor.fireteam import preferred
from ctov_tui.fireteam.model import scenes as script
from ctov_tui.fireteam.model.campaign import Vehicle
from ctov_tui.fireteam.model.enums import (
    Skill,
    Standing,
    VehicleState,
)
from ctov_tui.fireteam.model.mission import Location
from tests.fireteam.game import Game, mission


def test_cost_2_is_plain():
    assert Game().cost(2).do("defeat").kind == "field"


def test_ruling_11_cost_3_takes_a_pip_off_one_check():
    game = Game().cost(3).do("defeat").do("shaken").check().do("roll").roll(6, 6)
    assert game.prompt().title.endswith("3 Victories, 1 Cost")
    assert game["medic"].shaken == 0


def test_cost_4_is_dire():
    assert Game().cost(4).do("defeat").do("vehicle").state.vehicle.condition == "broken-down"


def in_a_village():
    return Game(mission(locations=(Location(name="Kel", briefed=Standing.ALLIES),)))


@pytest.mark.parametrize(
    ("cost", "options"),
    [(3, ["shaken", "own"]), (4, ["team", "gear", "position", "vehicle", "own"])],
)
def test_ruling_5_what_may_follow_a_defeat(cost, options):
    game = Game().cost(cost).do("defeat")
    assert list(game.options()) == options
    assert (game.do("own", text="Rain.").kind, game.logged("ConsequenceSuffered")) == (
        "field",
        ["Rain."],
    )
    assert game["medic"].damage == 0


@pytest.mark.parametrize(
    ("cost", "option", "standing"), [(3, "offend", "indifferent"), (4, "hostile", "hostile")]
)
def test_a_defeat_in_a_village_may_cost_its_goodwill(cost, option, standing):
    game = in_a_village().cost(cost, location="kel").do("defeat").do(option)
    assert (game.state.location("kel").standing, game.kind) == (standing, "field")


def test_ruling_11_being_shaken_twice_is_two_pips():
    game = Game().cost(3).do("defeat").set("medic", shaken=1).do("shaken")
    assert game.check().do("roll").top.pips == -2


def test_a_dire_defeat_may_lose_equipment_or_give_the_team_away():
    assert "food-ration" not in Game().cost(4).do("defeat").do("gear", item="Food Ration").gear(
        "medic"
    )
    assert Game().cost(4).do("defeat").do("position").state.progress.flags == ("position-known",)


def test_under_fire_a_dire_defeat_may_take_a_soldiers_cover():
    game = Game().fight().cost(4).do("defeat")
    assert "position" not in game.options() and not game.do("exposed").post("medic").cover
    assert "exposed" not in game.cost(4).do("defeat").options()


@pytest.mark.parametrize("vehicle", [Vehicle(near=False), Vehicle(VehicleState.BROKEN_DOWN)])
def test_with_nothing_left_to_lose_a_dire_defeat_still_shakes_the_team(vehicle):
    game = Game().set(vehicle=vehicle).set("medic", gear=[]).fight(cover=6).cost(4).do("defeat")
    assert list(game.options()) == ["team", "own"]


def test_the_scenes_own_consequence_comes_first():
    scene = script.CheckScene(id="a", skills={Skill.MECHANICS: ""}, consequence="It stalls.")
    game = Game(mission(scenes=(scene,))).do("go").fail()
    assert next(iter(game.options())) == "written"
    assert game.do("written").logged("ConsequenceSuffered")[0] == "It stalls."


@pytest.mark.parametrize("written", ["", "It stalls."])
@pytest.mark.parametrize(
    ("cost", "morale", "shaken"), [(3, [12, 8, 8, 1], [1, 0, 0, 0]), (4, [10, 6, 6, 0], [1] * 4)]
)
def test_the_advisors_consequence_always_costs_something(written, cost, morale, shaken):
    scene = script.CheckScene(id="a", skills={Skill.MECHANICS: ""}, consequence=written)
    game = Game(mission(scenes=(scene, script.NarrationScene(id="b")))).set("commo", morale=1)
    game.do("go").do("roll").roll("6" * cost + "1" * (4 - cost), 2).do("defeat")
    team = game.do(preferred(game.view(), game.prompt(), unattended=True).id).state.team
    assert ([each.morale for each in team], [each.shaken for each in team]) == (morale, shaken)
