"""Supply and routes."""

import pytest

from ctov_tui.kernel.refusal import Refusal
from ctov_tui.theater.model.state import Phase
from ctov_tui.theater.model.tables import Terrain
from ctov_tui.theater.rules import mission_effects
from ctov_tui.theater.rules.routes import cut_off, supply
from ctov_tui.theater.rules.supply import check_supply
from ctov_tui.theater.transition import TheaterTransition
from tests.theater.sandtable import FIRST, SECOND, Sandtable, city, supplied, town

ROAD = {"roads": ["A2 A3 A4 A5 A6"]}


def test_supply_runs_along_roads_and_one_hex_beside_them_until_the_enemy_cuts_them():
    blocks = "infantry 4 B5, infantry 1 C5"
    assert Sandtable(blocks, **supplied(**ROAD)).do("done").steps() == {"in1": 4}
    assert Sandtable(blocks, "supply 1 A4", **supplied(**ROAD)).do("done").steps() == {"in1": 3}


def test_routes_cross_water_only_between_friendly_ports():
    def sources(far_port):
        places = {"A1": city(FIRST), "A4": far_port, "A5": city(FIRST)}
        war = Sandtable(ground={"~": "A2 A3", ".~": "A1 A4"}, places=places, roads=["A4 A5"])
        return supply(war.view()).sources

    assert {"A1", "A5"} <= set(sources(town(FIRST)))
    assert not {"A1", "A5"} & set(sources(town()))


def test_an_isolated_city_supplies_up_to_its_value_as_its_owner_chooses():
    war = Sandtable("infantry 4 A1, armor 4 A1", places={"A1": city(FIRST, 1)}).do("done")
    with pytest.raises(Refusal, match="only 1 block"):
        war.do("feed", A1="in1,ar1")
    assert war.do("feed", A1="in1").steps() == {"in1": 4, "ar1": 3}


def test_the_city_supply_rule_an_isolated_city_produces_nothing():
    assert set(Sandtable(**supplied()).produce().view().funds) == {"A1", "A2", "H1", "H2"}
    assert "A1" not in Sandtable(places={"A1": city(FIRST)}).produce().view().funds


@pytest.mark.parametrize(("holder", "steps"), [(None, 4), (FIRST, 4), (SECOND, 3)])
def test_a_route_passes_a_neutral_settlement_but_not_an_enemy_one(holder, steps):
    war = Sandtable("infantry 4 A6", **supplied(places={"A4": town(holder)}, **ROAD))
    assert war.do("done").steps() == {"in1": steps}


def test_the_hex_beside_a_road_must_be_joined_to_it_by_land():
    war = Sandtable("infantry 4 A7", hexsides={"A6-A7": Terrain.ALPINE}, **supplied(**ROAD))
    assert war.do("done").steps() == {"in1": 3}


def test_a_route_by_water_supplies_no_shore_without_a_port():
    ground = {"~": "B1 B2 B3 B4", ".~": "A1 A5"}
    found = supply(Sandtable(**supplied(ground=ground, places={"D8": city(FIRST)})).view())
    assert "A5" in found.routes - found.supplied
    assert (set(found.sources), found.isolated) == ({"A1", "A2", "H1", "H2"}, ("D8",))


def test_a_city_whose_routes_are_cut_is_no_source():
    war = Sandtable()
    war.state = mission_effects.cut_route(war.state, FIRST, "H1")
    assert supply(war.view()).sources == ()


def test_everything_afloat_and_resources_are_exempt():
    afloat = "infantry 4 A1, carrier 1 A2, fighter 4 A2, cruiser 4 A2"
    war = Sandtable(
        f"{afloat}, resource 2 D4, jet-fighter 4 A2, fighter 4 A2, marine 4 A2",
        ground={"~": "A1", ".~": "A2"},
    )
    assert [block.id for block in cut_off(war.view())] == ["jf1", "ft2", "ma1"]


def test_a_block_out_of_supply_loses_a_step_even_its_last():
    war = Sandtable("infantry 2 A1, infantry 1 A1", places={"A1": town(FIRST)}).do("done")
    assert war.said("BlockStarved") == [
        "Infantry 2 at Town (A1) is out of supply, and loses a step.",
        "Infantry 1 at Town (A1) is out of supply, and is eliminated.",
    ]


def test_an_isolated_city_that_can_supply_all_its_blocks_asks_nothing():
    war = Sandtable("infantry 4 A1, armor 4 A1", places={"A1": city(FIRST, 2)}).do("done")
    assert (war.state.phase, war.steps()) == (Phase.PRODUCTION, {"in1": 4, "ar1": 4})


def test_an_enemy_city_supplies_nothing():
    war = Sandtable("fighter 4 A1", places={"A1": city(SECOND)})
    game = TheaterTransition(war.state)
    check_supply(FIRST, game)
    assert game.force(FIRST).blocks[0].steps == 3


@pytest.mark.parametrize(
    ("infantry", "steps"), [(1, {"in1": 1, "ar1": 3}), (2, {"in1": 1, "ar1": 4})]
)
def test_the_neediest_are_those_on_their_last_step_and_then_the_dearest(infantry, steps):
    war = Sandtable(f"infantry {infantry} A1, armor 4 A1", places={"A1": city(FIRST, 1)}).do("done")
    assert war.do("auto").steps() == steps
