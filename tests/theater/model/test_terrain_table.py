"""The terrain table of the house rules: its numbers, and each of its notes."""

import pytest

from ctov_tui.games.theater.theaters import tables
from ctov_tui.kernel.refusal import Refusal
from ctov_tui.theater.model.tables import Hexside, Tables, Terrain, TerrainRow
from tests.theater.sandtable import FIRST, SECOND, Sandtable, city, town

STOPPING = pytest.mark.parametrize("symbol", "fwm", ids=["forest", "marsh", "mountain"])


def test_the_limits_of_all_13_rows():
    assert {kind: (row.stacking, row.hexside) for kind, row in tables().terrain.items()} == {
        "clear": (3, 2), "forest": (3, 1), "city": (2, 0), "town": (2, 0), "desert": (2, 2),
        "marsh": (2, 1), "mountain": (2, 1), "alpine": (0, 0), "river": (0, 1), "bridge": (0, 1),
        "sea": (4, 2), "coastal": (2, 1), "shoal": (0, 0),
    }  # fmt: skip


@STOPPING
def test_army_units_must_stop_unless_moving_entirely_along_a_road(symbol):
    def reach(*roads: str) -> set[str]:
        walls = {symbol: "A3", "A": "B1 B2 B3 B4"}
        return Sandtable("armor 4 A1", ground=walls, roads=roads).reach("ar1")

    assert reach() == reach("A2 A3 A4") == reach("A1 A2 A3") == {"A2", "A3"}
    assert reach("A1 A2 A3 A4") == {"A2", "A3", "A4"}


@pytest.mark.parametrize("symbol", "wm", ids=["marsh", "mountain"])
def test_army_units_get_double_defense(symbol):
    war = Sandtable("armor 4 D3", "infantry 4 D4, infantry 4 D4", ground={symbol: "D4"})
    war.attack("ar1 D4").do("fire-ground").roll("1116")
    assert war.steps(SECOND) == {"in1": 3, "in2": 4}
    assert [row.half_hit for row in war.view().board.rows] == [False, True, False]
    assert war.do("fire-ground").roll("1666").steps() == {"ar1": 3}


@pytest.mark.parametrize("place", [city(), town()], ids=["city", "town"])
def test_other_terrain_effects_apply_in_settlements(place):
    setting = {"ground": {"m": "A2"}, "places": {"A2": place}}
    assert "A3" not in Sandtable("infantry 4 A1", **setting).reach("in1")
    war = Sandtable("armor 4 A1", "infantry 4 A2", **setting).attack("ar1 A2")
    assert war.do("fire-ground").roll("1166").steps(SECOND) == {"in1": 3}


@pytest.mark.parametrize(("place", "bases"), [(city(FIRST), 2), (town(FIRST), 1)])
def test_a_city_may_base_2_air_units_and_a_town_1(place, bases):
    war = Sandtable("fighter 4 H1, fighter 4 H1, fighter 4 H2", places={"E2": place})
    war.move(", ".join(f"ft{n + 1} E2" for n in range(bases)))
    assert "E2" not in war.reach("ft3")


def test_alpine_is_impassable_but_aircraft_fly_over():
    walls = {"ground": {"A": "A2"}, "hexsides": {"A1-B1": Terrain.ALPINE}}
    war = Sandtable("mountain 4 A1, fighter 4 A1", "supply 1 A3", **walls)
    assert war.reach("mt1") == set()
    assert "A3" in war.reach("ft1")


def test_army_units_must_stop_after_crossing_a_river_except_at_bridges():
    wading = Sandtable("infantry 4 A1", rivers="A1-A2").reach("in1")
    assert "A2" in wading
    assert "A3" not in wading
    assert "A3" in Sandtable("infantry 4 A1", rivers="A1-A2", roads=["A1 A2"]).reach("in1")


@pytest.mark.parametrize(
    ("setting", "shots"),
    [({}, 2), ({"roads": ["A1 A2"]}, 3), ({"roads": ["A1 A2"], "bridge_forfeit": True}, 2)],
)
def test_attacking_units_forfeit_their_first_combat_turn_over_a_river(setting, shots):
    war = Sandtable("infantry 4 A1", "supply 4 A2", rivers="A1-A2", **setting)
    assert len(war.attack("in1 A2 land-A1").miss()) == shots


@pytest.mark.parametrize(
    ("unit", "setting", "limit"),
    [
        ("infantry", {}, 2),
        ("infantry", {"ground": {"d": "A1 A2"}}, 2),
        *(("infantry", {"ground": {symbol: "A2"}}, 1) for symbol in "fwm"),
        ("infantry", {"rivers": "A1-A2"}, 1),
        ("infantry", {"rivers": "A1-A2", "roads": ["A1 A2"]}, 1),
        ("cruiser", {"ground": {"~": "A1 A2"}}, 2),
        ("cruiser", {"ground": {"~": "A1", ".~": "A2"}}, 1),
    ],
)
def test_hexside_limits_cap_the_blocks_entering_a_battle(unit, setting, limit):
    war = Sandtable(", ".join([f"{unit} 4 A1"] * 3), "supply 1 A2", **setting)
    way = "land-A1" if unit == "infantry" else "naval-A1"
    *allowed, extra = (block.id for block in war.view().blocks[: limit + 1])
    war.move(", ".join(f"{id} A2 {way}" for id in allowed))
    with pytest.raises(Refusal):
        war.move(f"{extra} A2 {way}")


def test_sea_is_for_naval_units_only():
    war = Sandtable("infantry 4 A1, cruiser 4 A2", ground={"~": "A2 A3", ".~": "A1"})
    assert "A2" not in war.reach("in1")
    assert war.reach("ca1") == {"A1", "A3"}


def test_army_units_at_sea_are_considered_naval():
    war = Sandtable("submarine 4 A1", "artillery 4 A2", ground={"~": "A1 A2"}).attack("ss1 A2")
    assert war.do("fire-naval").roll("1266").steps(SECOND) == {"at1": 2}
    assert war.miss() == ["Blue's Submarine N2"] * 2
    full = "infantry 4 A1, " + "infantry 4 A2, cruiser 4 A2, " * 2
    assert "A2" not in Sandtable(full, ground={"~": "A1 A2"}).reach("in1")


def test_coastal_limits_count_naval_units_only_and_army_units_are_ashore():
    blocks = "cruiser 4 A2, cruiser 4 A2, cruiser 4 A1, infantry 4 A3"
    war = Sandtable(blocks, ground={"~": "A1", ".~": "A2"})
    assert "A2" not in war.reach("ca3")
    assert "A2" in war.reach("in1")
    war = Sandtable("battleship 4 A1", "infantry 4 A2", ground={"~": "A1", ".~": "A2"})
    assert war.attack("bb1 A2").miss()[0] == "Blue's Battleship G2"


def test_shoal_is_impassable():
    ground = {"~": "A1 A3 B1", "x": "A2"}
    assert Sandtable("cruiser 4 A1", ground=ground).reach("ca1") == {"B1"}
    assert not Sandtable("cruiser 4 A1", ground=ground, hexsides={"A1-B1": Terrain.SHOAL}).reach(
        "ca1"
    )


def test_the_notes_of_all_13_rows():
    rows = tables().terrain.items()
    assert {kind for kind, row in rows if row.stop} == {"forest", "marsh", "mountain", "river"}
    assert {kind for kind, row in rows if row.double_defense} == {"marsh", "mountain"}
    assert {kind for kind, row in rows if row.impassable} == {"alpine", "shoal"}
    assert {kind: row.bases for kind, row in rows if row.bases} == {"city": 2, "town": 1}


@pytest.mark.parametrize("road", [True, False])
def test_a_bridge_has_its_own_row_for_its_hexside_limit(road):
    wide = Tables(tables().units, tables().terrain | {Terrain.BRIDGE: TerrainRow(hexside=2)})
    hexside, unit = Hexside(Terrain.CLEAR, None, road, river=True), wide.units["infantry"]
    assert wide.may_cross(hexside, unit, afloat=False, gone=[unit]) is road
