"""Production."""

import pytest
from attrs import evolve

from ctov_tui.kernel.refusal import Refusal
from ctov_tui.theater.rules import mission_effects
from tests.theater.sandtable import FIRST, SECOND, Sandtable, city, supplied, town

ROAD = {"roads": ["A2 A3 A4 A5 A6"]}


def test_a_conquered_city_repairs_but_does_not_build():
    war = Sandtable("infantry 1 A2", **supplied(places={"A3": city(SECOND)}, **ROAD))
    war.move("in1 A3").produce()
    with pytest.raises(Refusal):
        war.do("build", hex="A3")
    assert war.do("repair").steps() == {"in1": 4}


@pytest.mark.parametrize(("saving", "points"), [(False, 3), (True, 6)])
def test_unspent_pp_are_lost_unless_cities_save_and_a_resources_always(saving, points):
    war = Sandtable("resource 4 H1", city_saving=saving).produce().do("cash")
    assert war.do("done").do("done").produce().view().funds["H1"] == points


def test_a_resource_town_gathers_a_step_a_turn():
    war = Sandtable(places={"D4": town(FIRST, resource=True)}).produce()
    assert war.do("done").do("done").produce().steps() == {"re1": 2}


@pytest.mark.parametrize(
    ("units", "cost"),
    [
        ("fighter dive-bomber torpedo-bomber medium-bomber heavy-bomber", 2),
        ("armor artillery mechanized cruiser battleship", 2),
        ("submarine destroyers carrier airborne mountain marine infantry engineer supply", 1),
        ("jet-fighter heavy-armor", 3),
    ],
)
def test_a_step_costs_the_house_price(units, cost):
    for unit in units.split():
        war = Sandtable(ground={".~": "H1"}).produce().do("build", hex="H1", unit=unit, steps=1)
        assert war.view().funds["H1"] == 3 - cost


def test_only_what_can_be_done_is_offered():
    war = Sandtable("infantry 4 H1, supply 4 H2").produce()
    assert war.options == ["build", "done"]
    assert war.prompt.options[-1].detail == "6 unspent PP lost"
    war.do("build", hex="H1", unit="infantry").do("build", hex="H2", unit="heavy-armor")
    assert war.options == ["resupply", "done"]
    assert (war.prompt.lines, war.prompt.options[-1].detail) == (
        ("PP to spend: City 0, City 0.",),
        "",
    )
    assert len(war.said("BlockBuilt")) == 2


def test_a_repair_costs_the_table_price_up_to_full_strength():
    war = Sandtable("armor 1 H1, infantry 3 H2, infantry 1 H3").produce()
    assert war.choices("repair", "block") == ["ar1", "in1"]
    war.do("repair", block="ar1").do("repair", block="in1")
    assert war.steps() == {"ar1": 2, "in1": 4, "in2": 1}
    assert (war.view().funds, len(war.said("BlockRepaired"))) == ({"H1": 1, "H2": 2}, 2)


def test_a_new_block_has_from_one_step_to_as_many_as_the_city_can_pay_for():
    war = Sandtable("resource 1 H1").produce().do("cash")
    steps = [war.field("build", "steps", hex="H1", unit=id) for id in ("infantry", "armor")]
    assert [(each.low, each.high) for each in steps] == [(1, 4), (1, 3)]
    assert war.do("build", hex="H1", unit="armor", steps=2).view().funds["H1"] == 2


def test_a_one_pp_city_cannot_afford_a_two_pp_step_and_ships_need_a_port():
    war = Sandtable(**supplied(places={"A2": city(FIRST, 1)})).produce()
    assert war.choices("build", "unit", hex="A2") == [
        "airborne", "mountain", "marine", "infantry", "engineer", "supply",
    ]  # fmt: skip


def test_pool_stacking_basing_and_the_scenario_limit_what_is_built():
    blocks = "engineer 4 H2, engineer 4 H2, mountain 4 H3, fighter 4 A1"
    view = Sandtable(blocks, places={"A1": town(FIRST)}).view()
    assert view.why_not_place("mountain", "H1") == ""
    assert "All 2 Engineer blocks" in view.why_not_place("engineer", "H1")
    assert "stacking limit" in view.why_not_place("mountain", "H2")
    assert "Ships need a port" in view.why_not_place("cruiser", "H1")
    assert view.why_not_place("mountain", "A1") == ""
    assert "no base free" in view.why_not_place("fighter", "A1")
    assert "cannot be bought" in view.why_not_place("resource", "H1")
    view = evolve(view, terms=evolve(view.terms, units=("armor",)))
    assert "cannot be bought" in view.why_not_place("mountain", "H1")


def test_a_supply_block_spends_its_steps_on_other_armies_but_not_on_supply():
    war = Sandtable("supply 3 H3, supply 1 H3, armor 1 H3, infantry 4 H1, armor 1 H1").produce()
    assert (war.choices("resupply", "supply"), war.choices("resupply", "block")) == (
        ["su1"],
        ["ar1"],
    )
    assert war.do("resupply").steps() == {"su1": 1, "su2": 1, "ar1": 2, "in1": 4, "ar2": 1}


def test_resources_are_spent_before_a_citys_own_pp_and_only_in_a_source():
    blocks = "resource 1 H1, resource 2 H1, resource 1 D4"
    war = Sandtable(blocks, city_saving=True).produce()
    assert war.choices("cash", "block") == ["re1", "re2"]
    assert war.do("cash").do("cash").view().funds["H1"] == 3 + 3 + 6
    assert len(war.said("ResourceSpent")) == 2
    war.do("build", hex="H1", unit="armor", steps=4)
    assert war.view().funds["H1"] == 4
    assert war.do("done").do("done").produce().view().funds["H1"] == 6


def test_a_city_that_falls_loses_its_savings():
    war = Sandtable("", "infantry 4 A3", city_saving=True, **supplied()).next_turn()
    war.move("in1 A2").do("done")
    assert set(war.state.forces[FIRST].city_pp) == {"A1", "H1", "H2"}


def test_a_stopped_city_neither_gains_nor_spends():
    war = Sandtable(city_saving=True).produce().do("done").do("done")
    war.state = mission_effects.stop_production(war.state, "H1")
    assert war.produce().view().funds == {"H2": 6}
    assert war.do("done").do("done").produce().view().funds == {"H1": 6, "H2": 9}


@pytest.mark.parametrize(
    ("blocks", "holder", "steps"),
    [
        ("", FIRST, [1]),
        ("", None, []),
        ("resource 3 D4", FIRST, [4]),
        ("resource 4 D4", FIRST, [4, 1]),
        ("resource 1 D4, resource 2 D4", FIRST, [2, 2]),
        ("resource 4 D4, " * 5, FIRST, [4] * 5 + [1]),
        ("resource 4 D4, " * 6, FIRST, [4] * 6),
    ],
)
def test_a_friendly_resource_town_adds_a_step_or_starts_a_block(blocks, holder, steps):
    war = Sandtable(blocks, places={"D4": town(holder, resource=True), "A1": town(FIRST)})
    before = sum(war.steps().values())
    assert list(war.produce().steps().values()) == steps
    assert len(war.said("ResourceGathered")) == sum(steps) - before


def test_a_resource_cannot_be_repaired():
    assert "repair" not in Sandtable("resource 1 H1").produce().options


def test_a_saving_city_keeps_exactly_what_it_has_not_spent():
    war = Sandtable(city_saving=True).produce().do("build", hex="H1", unit="infantry")
    assert war.prompt.options[-1].detail == "3 unspent PP saved"
    assert war.next_turn().produce().view().funds == {"H1": 3, "H2": 6}


def test_each_form_says_what_it_would_cost_or_yield():
    war = Sandtable("armor 1 H1, supply 4 H1, resource 2 H2").produce()
    assert [war.form(id).notes for id in ("repair", "build", "resupply", "cash")] == [
        ("It costs 2 PP.",),
        ("It costs 3 PP.",),
        ("The Supply block loses 4 steps.",),
        ("It yields 6 PP, to be spent there now.",),
    ]
