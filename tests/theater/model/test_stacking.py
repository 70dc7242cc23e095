"""Stacking and bases."""

import pytest
from attrs import evolve

from ctov_tui.games.theater.theaters import tables
from ctov_tui.kernel.refusal import Refusal
from ctov_tui.theater.model.tables import Arm, Terrain, TerrainRow
from tests.theater.sandtable import FIRST, SECOND, Sandtable, city, town

FOUR_AROUND_D4 = "infantry 4 D3, infantry 4 C4, infantry 4 C5, infantry 1 D5"


@pytest.mark.parametrize(
    ("setting", "limit"),
    [
        ({"places": {"D4": city(FIRST)}}, 2),
        ({"places": {"D4": town(FIRST)}}, 2),
        ({"ground": {"d": "D4"}}, 2),
        ({}, 3),
    ],
)
def test_army_stacking_is_two_in_cities_towns_and_deserts_and_three_in_clear(setting, limit):
    war = Sandtable(FOUR_AROUND_D4, **setting)
    war.move(", ".join(f"in{n + 1} D4" for n in range(limit)))
    with pytest.raises(Refusal, match="stacking limit"):
        war.do("move", block="in4", to="D4")


def test_a_town_or_an_airfield_bases_a_single_aircraft():
    air = "fighter 4 H1, fighter 4 H1, fighter 4 H2, engineer 4 E3"
    war = Sandtable(air, places={"E1": town(FIRST)})
    assert {"E1", "E3"} <= war.reach("ft3")
    assert not {"E1", "E3"} & war.move("ft1 E1, ft2 E3").reach("ft3")


def test_each_class_and_each_side_stacks_separately_and_resources_not_at_all():
    blocks = "infantry 4 A1, infantry 4 A1, fighter 4 A1, fighter 4 A1, cruiser 4 A1, resource 1 A1"
    view = Sandtable(blocks, ground={".~": "A1"}, places={"A1": city(FIRST)}).view()
    units = ("infantry", "fighter", "cruiser", "resource")
    assert [view.has_room(tables().units[id], "A1") for id in units] == [False, False, True, True]


def test_a_port_does_not_change_the_limit_for_ships_and_dry_land_holds_none():
    view = Sandtable(ground={".~": "A1"}, places={"A1": town()}).view()
    terrain = view.tables.terrain | {Terrain.TOWN: TerrainRow(stacking=1)}
    view = evolve(view, tables=evolve(view.tables, terrain=terrain))
    assert [view.stacking_limit(hex, Arm.NAVAL) for hex in ("A1", "A2")] == [2, 0]


def test_no_more_than_two_aircraft_strike_one_hex():
    war = Sandtable("fighter 4 H1, fighter 4 H1, fighter 4 H2", "supply 1 G3")
    with pytest.raises(Refusal, match="2 aircraft are at G3 already"):
        war.move("ft1 G3, ft2 G3, ft3 G3")


@pytest.mark.parametrize(
    ("blocks", "enemy", "setting", "capacity"),
    [
        ("infantry 4 A1", "", {}, (0, 0)),
        ("engineer 4 A1, engineer 4 A1, infantry 4 A1", "", {}, (1, 0)),
        ("engineer 4 A1", "supply 1 A1", {}, (0, 0)),
        ("engineer 4 A1, carrier 1 A1, carrier 4 A1", "", {"ground": {"~": "A1"}}, (0, 3)),
        ("carrier 4 A1", "cruiser 1 A1", {"ground": {"~": "A1"}}, (0, 0)),
        ("engineer 4 A1", "", {"places": {"A1": city(FIRST)}}, (2, 0)),
        ("", "supply 1 A1", {"places": {"A1": city(FIRST)}}, (0, 0)),
        ("", "", {"places": {"A1": city()}}, (0, 0)),
    ],
)
def test_bases_must_be_friendly_and_free_of_the_enemy(blocks, enemy, setting, capacity):
    view = Sandtable(blocks, enemy, **setting).view()
    assert (view.land_capacity("A1"), view.carrier_capacity("A1")) == capacity


def test_a_carrier_in_port_adds_to_the_base():
    def fits(place, *units):
        view = Sandtable("carrier 4 A1", ground={".~": "A1"}, places={"A1": place}).view()
        return view.can_base_all("A1", [tables().units[id] for id in units])

    assert fits(town(FIRST), "fighter", "heavy-bomber")
    assert not fits(town(FIRST), "heavy-bomber", "heavy-bomber")
    assert fits(city(FIRST), *["fighter"] * 4) and not fits(city(FIRST), *["fighter"] * 5)


def test_a_second_carrier_bases_two_more_aircraft_but_only_two_fight():
    fleet = "carrier 4 A2, carrier 4 A2" + ", fighter 4 A2" * 4
    war = Sandtable("cruiser 4 A1", fleet, ground={"~": "A1 A2 A3"})
    fighters = [tables().units["fighter"]] * 5
    view = war.view(SECOND)
    assert view.can_base_all("A2", fighters[:4]) and not view.can_base_all("A2", fighters)
    board = war.attack("ca1 A2").view().board
    assert sum(row.unit == "fighter" for row in board.rows) == 2
    assert len(war.steps(SECOND)) == 6


def test_resources_and_aircraft_waiting_to_land_take_no_room():
    view = Sandtable("resource 1 D4, " * 3 + "fighter 4 D4").view()
    assert view.has_room(tables().units["resource"], "D4")
    assert evolve(view, blocks=(evolve(view.block("ft1"), aloft=True),)).at("D4") == ()


def test_only_carriers_base_aircraft_at_sea_and_only_those_that_can_land_on_them():
    blocks = "carrier 1 A1, jet-fighter 4 A1, fighter 4 A1, cruiser 4 A2"
    view = Sandtable(blocks, ground={".~": "A1", "~": "A2"}).view()
    assert ([each.id for each in view.aboard("A1")], view.carrier_capacity("A2")) == (["ft1"], 0)
    assert not view.friendly_port("H1")
