"""The book from Soldier Creation to Downtime."""

import pytest

from ctov_tui.fireteam.model.campaign import MissionProgress
from ctov_tui.fireteam.model.enums import Injury, Item, MissionType, Skill
from ctov_tui.fireteam.model.mission import Location, Objective
from ctov_tui.kernel.refusal import Refusal
from ctov_tui.kernel.seats import COMMANDER
from ctov_tui.ui.bands import totals
from tests.fireteam.game import Game, mission


def made(**values):
    return Game().act("make", name="New", **values)["new"]


class TestSoldierCreation:
    @pytest.mark.parametrize(
        ("mos", "morale", "ammo", "trained"),
        [("team-leader", 12, 15, []), ("linguist", 8, 15, ["diplomacy"]),
         ("gunner", 8, 50, ["marksmanship"]), ("driver", 8, 15, ["mechanics"]),
         ("medic", 8, 15, ["first-aid"]), ("commo", 8, 15, ["communications"])],
    )  # fmt: skip
    def test_mos_and_ruling_36_it_may_be_shared(self, mos, morale, ammo, trained):
        soldier = made(mos=mos)
        assert (soldier.threshold, soldier.morale, soldier.ammo) == (6, morale, ammo)
        assert [skill for skill in Skill if soldier.dice(skill) == 2] == trained

    @pytest.mark.parametrize(
        ("background", "skills"),
        [("service-to-country", ["heroics"]), ("occupation", ["mechanics"]),
         ("leadership", ["discipline"]), ("diversity", []), ("income", []),
         ("education", ["communications"]), ("respect", ["diplomacy"])],
    )  # fmt: skip
    def test_background(self, background, skills):
        soldier = made(mos="driver", background=background)
        assert [skill for skill in Skill if soldier.pips(skill) == 1] == skills
        assert soldier.capacity == (5 if background == "income" else 4)


class TestEquipment:
    def test_ruling_13_items_stack_down_to_low(self):
        game = Game().set("medic", gear=["smoke-grenade", "flashlight", "field-gear"]).fight()
        game.check(skill="fieldcraft", setting="room-clearing")
        for item in ("smoke-grenade", "flashlight", "field-gear"):
            game.do(f"gear-{item}", "medic")
        assert game.do("roll").dice[0] == 1
        assert [piece.item for piece in game["medic"].gear] == ["flashlight", "field-gear"]

    @pytest.mark.parametrize(("setting", "dice"), [("outdoors", 2), ("indoors", 1)])
    def test_binoculars(self, setting, dice):
        game = Game().check("leader", "security", support="", setting=setting)
        assert game.do("roll").dice == [4, dice]

    def test_a_multi_tool_lasts_three_uses(self):
        game = Game()
        for _ in range(3):
            game.check("commo", "mechanics", support="", risk="low").do("gear-multi-tool", "commo")
            assert game.do("roll").dice == [1, 2]
            game.roll(1, 6).do("succeed")
        assert not game["commo"].has(Item.MULTI_TOOL)

    def test_ruling_28_a_ration_is_eaten_or_given(self):
        def game():
            return Game(mission(locations=(Location(name="Kel"),))).set("medic", damage=2)

        eaten, given = game().act("ration", use="eat-medic"), game().act("ration", use="give-kel")
        assert (eaten["medic"].damage, eaten.kind) == (1, "field")
        assert (given["medic"].damage, given.kind) == (2, "reputation")
        assert not eaten["medic"].has(Item.RATION) and not given["medic"].has(Item.RATION)

    @pytest.mark.parametrize(("option", "slots"), [("per-soldier", 16), ("shared", 4)])
    def test_ruling_35_vehicle_slots(self, option, slots):
        assert Game(vehicle_slots=option).state.vehicle_capacity == slots

    def test_ruling_35_cargo_is_only_at_the_vehicle(self):
        fetch = {"from": "the vehicle", "item": "M4 Magazine", "to": "medic"}
        game = Game().set("medic", gear=[]).act("hand-over", **fetch)
        assert game["medic"].has(Item.MAGAZINE)
        with pytest.raises(Refusal):
            game.act("hub-vehicle", near="no").act("hand-over", **fetch)


class TestMissionHub:
    def test_ruling_38_twelve_types(self):
        game = Game()
        types = {game.act("hub-mission", type=each).state.mission.type for each in MissionType}
        assert len(types) == 12


class TestReputation:
    def test_ruling_37_a_move_is_proposed_and_the_briefing_stands(self):
        game = Game(mission(locations=(Location(name="Kel"),))).check(skill="diplomacy").win()
        assert game.state.mission.locations[0].standing == "indifferent"
        kel = game.do("move").state.mission.locations[0]
        assert (kel.standing, kel.briefed) == ("allies", "indifferent")


class TestMissionRewards:
    @pytest.mark.parametrize(("civilians", "points"), [(1, 2), (3, 0)])
    def test_ruling_39_deductions(self, civilians, points):
        game = Game(mission(objectives=(Objective(name="Win"),))).act("civilians", number=civilians)
        assert game.bleed().act("end").do("award")["medic"].points == points

    def test_promotions_buy_boosts(self):
        medic = (
            Game().act("end").do("award").do("boost", who="medic", kind="morale", price=4)["medic"]
        )
        assert (medic.points, medic.max_morale) == (6, 9)


class TestDowntime:
    def test_rulings_34_and_40_evacuees_return_and_everything_heals(self):
        game = Game().set(comradery=2).set("medic", damage=3, morale=0, injuries=(Injury.ARM,))
        game.bleed().act("evac", ruling="lift").do("ready").act("end").do("award").do("close")
        assert (game["medic"].damage, game["medic"].morale, game["medic"].injuries) == (0, 8, ())
        assert (game["gunner"].status, game.state.comradery) == ("active", 2)
        assert [each.status for each in game.state.bench] == ["reserve"]

    def test_what_is_spent_at_base_is_made_good_for_the_next_mission(self):
        game = Game().do("end").do("award").do("close").cost(3).do("pay")
        game.set("gunner", ammo=3, gear=["smoke-grenade"]).set(
            "commo", ammo=30, gear=["binoculars"]
        )
        game.do("done").do("mission").do("own")
        assert (game["medic"].morale, game["gunner"].ammo, len(game["gunner"].gear)) == (8, 50, 3)
        assert [piece.item for piece in game["commo"].gear] == ["binoculars"]
        assert game["commo"].ammo == 30


@pytest.mark.parametrize(
    ("unit", "two"),
    [("hour", "hours"), ("hours", "hours"), ("watch", "watches"), ("passes", "passes")],
)
def test_a_clock_counts_in_its_unit_however_that_was_typed(unit, two):
    game = Game(mission(clock=unit)).set(progress=MissionProgress(delay=2))
    assert f"Clock: 2 {two} " in totals(game.engine.view(game.state, COMMANDER))
