"""Movement: by land, sea and air, and strategic."""

import pytest

from ctov_tui.kernel.refusal import Refusal
from ctov_tui.theater.model.hexes import distance
from ctov_tui.theater.model.state import MoveKind
from ctov_tui.theater.model.tables import Terrain
from ctov_tui.theater.rules.movement import strategic_left, why_not
from tests.theater.sandtable import FIRST, Sandtable, city, supplied, town

ROAD = {"roads": ["A2 A3 A4 A5 A6"]}
LANE = {"~": "A1 A2 A3 A4 A5 A6 A7"}
"""A line of sea down column A."""


@pytest.mark.parametrize(
    ("block", "to", "reason"),
    [
        ("in1", "A4", "3 hexes away, and it moves 2"),
        ("in1", "A3", "Enemy blocks would stop it"),
        ("in1", "C2", "Forest, marsh, mountain or a river"),
        ("in1", "G8", "impassable"),
        ("in1", "Z9", "not a hex"),
        ("ft1", "A2", "strikes up to 3"),
        ("ft1", "G1", "neither an enemy to strike nor a base"),
    ],
)
def test_a_refused_move_is_explained(block, to, reason):
    war = Sandtable("infantry 4 A1, fighter 4 H1", "supply 1 A2", ground={"f": "B1", "A": "G8"})
    assert reason in why_not(war.view(), war.block(block), to)
    with pytest.raises(Refusal, match=reason):
        war.do("move", block=block, to=to)


def test_strategic_moves_are_counted_and_cannot_cross_a_neutral_settlement():
    blocks = "artillery 4 A1, artillery 4 A1, artillery 4 A2"
    war = Sandtable(blocks, **supplied(places={"A6": town(FIRST)}, **ROAD))
    assert war.move("at1 A6 strategic").reach("at3", by="strategic") == {"A1", "A6"}
    assert war.move("at2 A2 strategic").reach("at3", by="strategic") == set()
    barred = Sandtable(blocks, **supplied(places={"A6": town(FIRST), "A4": town()}, **ROAD))
    assert "A6" not in barred.reach("at1")


def test_each_hex_costs_one_point_and_roads_add_no_speed():
    reach = Sandtable("infantry 4 D4", roads=["D4 D5 D6 D7"]).reach("in1")
    assert sorted(distance("D4", hex) for hex in reach) == [1] * 6 + [2] * 12


def test_a_block_moves_once():
    war = Sandtable("infantry 4 D4, infantry 4 D4").move("in1 D5")
    assert (war.reach("in1"), war.hexes()) == (set(), {"in1": "D5", "in2": "D4"})


def test_a_move_has_one_way_for_each_kind_and_for_each_hexside_into_a_battle():
    war = Sandtable("infantry 4 A1, airborne 4 H1, cruiser 4 D6", ground={"~": "D6 D7 E7"})
    assert (war.ways("in1", "B2"), war.ways("ca1", "D7")) == (["land-B1"], ["naval-D6"])
    assert (war.ways("in1", "A3"), war.ways("ca1", "E7")) == (["land-A2"], ["naval-D6"])
    assert war.ways("ab1", "H2") == ["land-H1", "airdrop", "strategic"]
    attack = Sandtable("infantry 4 A1", "supply 1 A2", rivers="A1-A2")
    assert attack.ways("in1", "A2") == ["land-B1", "land-A1"]


def test_a_road_through_forest_must_be_kept_to_the_end():
    war = Sandtable("armor 4 A1", ground={"f": "A2", "A": "B1"}, roads=["A1 A2 A3 A4"])
    assert war.reach("ar1") == {"A2", "A3", "A4"}


def test_a_road_may_be_left_where_it_has_passed_no_stopping_terrain():
    assert "B2" in Sandtable("infantry 4 A1", ground={"A": "B1"}, roads=["A1 A2"]).reach("in1")


def test_ships_sail_their_allowance_and_stop_at_the_enemy():
    assert Sandtable("submarine 4 A1", ground=LANE).reach("ss1") == {"A2", "A3"}
    assert Sandtable("cruiser 4 A1", "carrier 1 A3", ground=LANE).reach("ca1") == {"A2", "A3"}


def test_ships_and_aircraft_do_not_move_like_armies():
    war = Sandtable("cruiser 4 A1, fighter 4 H1, resource 1 D4", ground={".~": "A1"})
    assert war.reach("ca1") == war.reach("re1") == set()
    assert war.ways("ft1", "H2") == ["transfer"]


@pytest.mark.parametrize(
    ("start", "end", "enemy", "reached"),
    [
        (town(FIRST), town(FIRST), "", {"A2", "A3"}),
        (town(FIRST), town(), "", {"A2"}),
        (town(FIRST), town(FIRST), "carrier 1 A2", set()),
        (town(), town(FIRST), "", set()),
    ],
)
def test_sea_transport_is_between_friendly_ports_and_empty_sea(start, end, enemy, reached):
    ground, places = {"~": "A2", ".~": "A1 A3"}, {"A1": start, "A3": end}
    war = Sandtable("infantry 4 A1", enemy, ground=ground, places=places)
    assert war.reach("in1", by="transport") == reached


def test_an_army_at_sea_sails_two_hexes():
    assert Sandtable("infantry 4 A1", ground=LANE).reach("in1") == {"A2", "A3"}


def test_a_marine_does_not_invade_a_friendly_port():
    war = Sandtable("marine 4 A2", ground={"~": "A2", ".~": "A1 A3"}, places={"A1": town(FIRST)})
    assert (war.ways("ma1", "A1"), war.ways("ma1", "A3")) == (["transport-A2"], ["invasion-A2"])


def test_land_and_water_hexsides_have_separate_limits_and_marines_share_the_waters():
    blocks = "cruiser 4 A1, marine 4 A1, infantry 4 A1, infantry 4 A1"
    setting = {"ground": {".~": "A1 A2", "~": "B1"}, "places": {"A1": town(FIRST)}}
    war = Sandtable(blocks, "supply 1 A2", **setting).move("in1 A2 land-A1")
    assert "invasion-A1" in war.ways("ma1", "A2")
    war.move("ca1 A2 naval-A1")
    assert war.ways("ma1", "A2") == ["land-A1", "invasion-B1"]


def test_aircraft_do_not_count_against_a_hexside():
    war = Sandtable("fighter 4 H2, infantry 4 H2", "supply 1 H3", ground={"f": "H3"})
    assert "land-H2" in war.move("ft1 H3").ways("in1", "H3")


def test_a_river_neither_limits_nor_delays_an_invasion():
    setting = {"ground": {".~": "A1 A2"}, "hexsides": {"A1-A2": Terrain.SEA}, "rivers": "A1-A2"}
    war = Sandtable(
        "marine 4 A1, marine 4 A1", "supply 1 A2", places={"A1": town(FIRST)}, **setting
    )
    war.attack("ma1 A2 invasion, ma2 A2 invasion")
    assert not any(row.sits_out for row in war.view().board.rows)


def test_an_engineer_crosses_a_river_after_another_block_has():
    war = Sandtable("infantry 4 A1, engineer 4 A1", "supply 1 A2", rivers="A1-A2")
    assert "land-A1" in war.move("in1 A2 land-A1").ways("en1", "A2")


def test_aircraft_strike_at_their_range_and_transfer_at_twice_that():
    places = {"A1": town(FIRST), "A7": town(FIRST), "A8": town(FIRST)}
    war = Sandtable("fighter 4 A1", "supply 1 A4, supply 1 A5", places=places)
    assert war.reach("ft1") == {"A4", "A7"}


def test_only_airborne_drops():
    assert Sandtable("infantry 4 H1").reach("in1", by="airdrop") == set()


def test_a_carrier_takes_the_unmoved_carrier_aircraft_that_it_has_room_for():
    def after(blocks, moves):
        setting = {"ground": {"~": "A2 A3", ".~": "A1"}, "places": {"A1": city(FIRST)}}
        hexes = Sandtable(blocks, **setting).move(moves).hexes()
        return [id for id, hex in hexes.items() if hex == "A2"]

    both = "fighter 4 A1, fighter 4 A1"
    assert after(f"carrier 4 A1, {both}", "cv1 A2") == ["cv1", "ft1", "ft2"]
    assert after(f"carrier 1 A1, {both}", "cv1 A2") == ["cv1", "ft1"]
    assert after(f"cruiser 4 A1, {both}", "ca1 A2") == ["ca1"]
    assert after("carrier 4 A1, jet-fighter 4 A1", "cv1 A2") == ["cv1"]
    assert after("carrier 4 A1, fighter 4 A3", "ft1 A1, cv1 A2") == ["cv1"]
    second = f"carrier 4 A1, {both}, carrier 4 A2, fighter 4 A2, fighter 4 A2"
    assert after(second, "cv1 A2") == ["cv1", "ft1", "ft2", "cv2", "ft3", "ft4"]


def test_riding_is_an_aircrafts_move():
    war = Sandtable("carrier 4 A1, fighter 4 A1", ground=LANE).move("cv1 A2")
    assert war.block("ft1").moved is MoveKind.RIDE


def test_a_strategic_move_starts_in_a_friendly_settlement():
    war = Sandtable("artillery 4 A3, artillery 4 A2", **supplied(**ROAD))
    assert (war.reach("at1", by="strategic"), war.reach("at2", by="strategic")) == (set(), {"A1"})
    assert strategic_left(war.view()) == strategic_left(war.move("at1 A4").view()) == 2
    assert strategic_left(war.move("at2 A1 strategic").view()) == 1


def test_ships_move_strategically_by_water_only():
    places = {hex: town(FIRST) for hex in ("A1", "A8", "C1")}
    ground = {"~": "A2 A3 A4 A5 A6 A7", ".~": "A1 A8 C1"}
    war = Sandtable("cruiser 4 A1, infantry 4 A1", ground=ground, places=places, roads=["A1 B1 C1"])
    assert war.reach("ca1", by="strategic") == {"A8"}
    assert war.reach("in1", by="strategic") == {"A8", "C1"}


@pytest.mark.parametrize(
    ("block", "to", "reason"),
    [
        ("in1", "D3", ""),
        ("in1", "D2", "It is there already."),
        ("in2", "E2", "That Infantry block has moved this turn."),
        ("in1", "D5", "D5 is 3 hexes away, and it moves 2."),
        ("in1", "F2", "The way round to F2 is longer than its move of 2."),
        ("in1", "H2", "both ends must be friendly settlements."),
        ("in3", "C8", "no route is open between the two."),
        ("in3", "A8", "A8 is shoal, and impassable."),
        ("in1", "E2", "E2 is alpine, and impassable."),
        ("in1", "A3", "Only Marines land elsewhere."),
        ("in4", "B5", "Only Marines land elsewhere."),
        ("re1", "H3", "both ends must be friendly settlements."),
        ("ss1", "B1", "B1 has no water."),
        ("ss1", "A5", "A5 is 4 hexes away, and it moves 2."),
        ("ss1", "A3", "Enemy blocks would stop it on the way to A3."),
        ("ss1", "C1", "The way round to C1 is longer than its move of 2."),
        ("ft1", "C8", "C8 is 9 hexes away, and it transfers up to 6."),
    ],
)
def test_each_reason_why_a_block_cannot_go_somewhere(block, to, reason):
    armies = "infantry 4 D2, infantry 4 F5, infantry 4 H1, infantry 4 A5"
    war = Sandtable(
        f"{armies}, resource 1 H1, submarine 4 A1, fighter 4 H1",
        "carrier 1 A2",
        ground={"~": "A1 A2 A3 A4 A5 C1", "x": "A8", "A": "E2 E3"},
        places={"C8": town(FIRST)},
    ).move("in2 F6")
    said = why_not(war.view(), war.block(block), to)
    assert said.endswith(reason) and bool(said) == bool(reason)


def test_a_hex_with_one_way_in_still_open_has_no_reason():
    war = Sandtable("infantry 4 A1, infantry 4 A1", "supply 1 A2", rivers="A1-A2")
    assert why_not(war.move("in1 A2 land-A1").view(), war.block("in2"), "A2") == ""


def test_an_attack_enters_from_the_last_hex_of_its_move():
    war = Sandtable("armor 4 D1", "supply 1 D4").attack("ar1 D4")
    assert war.state.approaches == {"D4": ("D3",)}


def test_ships_reach_a_hex_by_one_way_only():
    war = Sandtable("cruiser 4 A1", ground={"~": "A1 A2 B1 B2"})
    assert war.ways("ca1", "B2") == ["naval-B1"]


def test_a_side_is_told_when_it_has_no_strategic_move_left():
    war = Sandtable("resource 1 H1, " * 3).move("re1 H2, re2 H2")
    assert why_not(war.view(), war.block("re3"), "H2").endswith("none is left this turn.")
