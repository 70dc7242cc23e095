"""The unit table of the house rules: its numbers, and each of its notes."""

import pytest

from ctov_tui.games.theater.theaters import tables
from ctov_tui.kernel.refusal import Refusal
from ctov_tui.theater.model.tables import Group
from tests.theater.sandtable import FIRST, SECOND, Sandtable, city, supplied, town

# Cost, blocks, move, A, N, G.
TABLE = {
    "Jet Fighter": "3 4 3 3 - 1",
    "Fighter": "2 8 3 2 - 1",
    "Dive Bomber": "2 4 3 1 2 2",
    "Torpedo Bomber": "2 4 3 1 3 -",
    "Medium Bomber": "2 4 5 1 2 1",
    "Heavy Bomber": "2 4 6 1 1 2",
    "Submarine": "1 4 2 - 2 -",
    "Battleship": "2 4 3 1 3 2",
    "Cruiser": "2 4 4 2 2 1",
    "Destroyers": "1 6 4 1 1 -",
    "Carrier": "1 4 3 1 1 -",
    "Artillery": "2 4 1 2 2 2",
    "Heavy Armor": "3 4 3 1 - 3",
    "Armor": "2 4 3 1 - 2",
    "Mechanized": "2 4 3 1 - 2",
    "Airborne": "1 2 2 - - 1",
    "Mountain": "1 2 2 1 - 2",
    "Marine": "1 4 2 - - 2",
    "Infantry": "1 12 2 1 - 2",
    "Engineer": "1 2 2 1 - 1",
    "Supply": "1 4 2 - - -",
    "Resource": "- 6 - - - -",
}
SEA = {"~": "A2 A3 A4 A5 B1 B2 B3 B4"}


def test_the_numbers_of_all_22_units():
    assert {
        u.name: " ".join(str(n or "-") for n in (u.cost, u.pool, u.move, u.air, u.naval, u.ground))
        for u in tables().units.values()
    } == TABLE


@pytest.mark.parametrize(
    ("elite", "normal"), [("jet-fighter", "fighter"), ("heavy-armor", "armor")]
)
def test_elite_attackers_stand_before_normal_defenders_on_the_board(elite, normal):
    war = Sandtable(f"{elite} 4 D3", f"{normal} 4 D4")
    war.attack(f"{war.view().blocks[0].id} D4")
    assert [(row.unit, row.up) for row in war.view().board.rows] == [(elite, True), (normal, False)]


@pytest.mark.parametrize("unit", ["jet-fighter", "fighter"])
def test_fighters_have_no_flak(unit):
    war = Sandtable("jet-fighter 4 H1", f"{unit} 4 F2").attack("jf1 F2")
    if war.prompt.seat == SECOND:
        war.do("pass")
    assert war.do("fire-air").dice == [("Blue's Jet Fighter A3", 4)]


def test_jet_fighter_air_response_range_3_joins_as_a_defender_and_flies_home():
    war = Sandtable("infantry 4 H3", "supply 4 H4, jet-fighter 4 H7").move("in1 H4").do("done")
    assert war.do("move", block="jf1", to="H4").do("done").miss()[0] == "Red's Jet Fighter G1"
    assert war.block("jf1", SECOND).hex == "H7"
    assert war.reach("jf1", SECOND)


@pytest.mark.parametrize(
    ("unit", "may"),
    [
        ("fighter", True),
        ("dive-bomber", True),
        ("torpedo-bomber", True),
        ("jet-fighter", False),
        ("medium-bomber", False),
        ("heavy-bomber", False),
    ],
)
def test_may_base_on_carrier(unit, may):
    war = Sandtable(f"{unit} 4 D2, carrier 4 B2", ground=SEA, places={"D2": city(FIRST)})
    assert ("B2" in war.reach(war.view().blocks[0].id)) is may


@pytest.mark.parametrize("unit", ["medium-bomber", "heavy-bomber"])
def test_no_air_response(unit):
    war = Sandtable("infantry 4 D3", f"infantry 4 D4, {unit} 4 D5").move("in1 D4").do("done")
    assert war.options == ["done"]


@pytest.mark.parametrize(("strength", "aircraft"), [(1, 1), (2, 2), (4, 2)])
def test_carrier_may_base_up_to_2_air_units_and_no_more_than_its_strength(strength, aircraft):
    blocks = f"carrier {strength} B2, fighter 4 H1, fighter 4 H1, fighter 4 H2"
    war = Sandtable(blocks, ground=SEA)
    for n in range(aircraft):
        war.move(f"ft{n + 1} B2")
    with pytest.raises(Refusal, match="full"):
        war.move("ft3 B2")


def test_carrier_aircraft_ride_with_it_and_are_lost_when_it_sinks_far_from_land():
    war = Sandtable("carrier 1 A2, fighter 4 A2", "submarine 4 A4", ground=SEA).attack("cv1 A4")
    assert [row.unit for row in war.view().board.rows] == ["fighter", "submarine", "carrier"]
    war.do("pass").do("fire-naval").roll("1666").miss()
    assert war.steps() == {}


def test_destroyers_roll_two_dice_a_step():
    war = Sandtable("destroyers 3 A2", "carrier 4 A3", ground=SEA).attack("dd1 A3")
    assert war.do("fire-naval").dice == [("Blue's Destroyers N1", 6)]


@pytest.mark.parametrize("unit", ["heavy-armor", "mechanized"])
def test_response_range_1_within_hexside_limits(unit):
    reserves = f"infantry 4 D4, {unit} 4 D5, {unit} 4 D5, {unit} 4 D6"
    war = Sandtable("infantry 4 D3", reserves, ground={"f": "D4"}).move("in1 D4").do("done")
    one, two, far = (block.id for block in war.view(SECOND).blocks[1:])
    assert (war.reach(two, SECOND), war.reach(far, SECOND)) == ({"D4"}, set())
    assert war.do("move", block=one, to="D4").reach(two, SECOND) == set()


def test_armor_g3_in_clear_is_not_shared_by_mechanized():
    war = Sandtable("armor 4 D3, mechanized 4 D3", "supply 4 D4").attack("ar1 D4, me1 D4")
    assert war.miss()[:2] == ["Blue's Armor G3", "Blue's Mechanized G2"]


def test_airborne_airdrop_range_4_from_a_base_over_anything():
    setting = {"places": {"A1": town(FIRST)}, "ground": {"A": "A3", "~": "B3"}}
    war = Sandtable("airborne 4 A1, airborne 4 D1", "infantry 4 A2", **setting)
    assert {"A2", "A4", "A5"} <= war.reach("ab1", by="airdrop")
    assert not {"A3", "B3", "A6"} & war.reach("ab1")
    assert war.reach("ab2", by="airdrop") == set()


@pytest.mark.parametrize(("ground", "rating"), [("m", 3), ("f", 2)])
def test_mountain_g3_in_mountains(ground, rating):
    war = Sandtable("mountain 4 D3", "mountain 4 D4", ground={ground: "D4"}).attack("mt1 D4")
    assert war.miss()[:2] == [f"Red's Mountain G{rating}", f"Blue's Mountain G{rating}"]


@pytest.mark.parametrize(("ground", "passes"), [("m", True), ("f", False), ("w", False)])
def test_mountain_do_not_stop_in_mountains_only(ground, passes):
    assert ("A3" in Sandtable("mountain 4 A1", ground={ground: "A2"}).reach("mt1")) is passes


def test_marine_amphibious_invasion_range_2():
    coast = {"~": "A2 B1 B2 B3", ".~": "A1 A3 A4 C2"}
    war = Sandtable(
        "marine 4 A1, infantry 4 A1", "supply 4 A3", ground=coast, places={"A1": town(FIRST)}
    )
    assert war.reach("ma1", by="invasion") == {"A3", "C2"}
    assert war.reach("in1") == {"A2", "B1", "B2"}
    assert war.attack("ma1 A3").miss()[0] == "Blue's Marine G2"
    war.do("retreat", to="B2")
    assert war.block("ma1").hex == "B2"


@pytest.mark.parametrize(("place", "rating"), [(city(), 3), (town(), 2)])
def test_infantry_g3_defending_cities_not_towns(place, rating):
    war = Sandtable("infantry 4 D3", "infantry 4 D4", places={"D4": place}).attack("in1 D4")
    assert war.miss()[:2] == [f"Red's Infantry G{rating}", "Blue's Infantry G2"]


def test_engineer_ignores_rivers():
    assert "A3" in Sandtable("engineer 4 A1", rivers="A1-A2").reach("en1")
    war = Sandtable("engineer 4 A1, infantry 4 A1", "supply 4 A2", rivers="A1-A2")
    rolled = war.attack("en1 A2 land-A1, in1 A2 land-A1").miss()
    assert rolled[:2] == ["Blue's Engineer G1", "Blue's Infantry G2"]


def test_engineer_functions_as_airbase_until_it_leaves():
    war = Sandtable("engineer 4 G2, fighter 4 H1").move("ft1 G2, en1 F2").do("done")
    assert war.prompt.kind == "landing"
    assert war.reach("ft1") == {"F2", "H1", "H2"}


def test_supply_converts_to_army_steps_at_their_cost_even_when_cut_off():
    war = Sandtable("supply 4 D4, armor 2 D4, infantry 2 D4").produce()
    war.do("resupply", block="ar1", steps=1).do("resupply", block="in1", steps=1)
    assert war.steps() == {"ar1": 2, "in1": 2}  # all three first lost a step, cut off


def test_resource_strategic_movement_only():
    setting = supplied(places={"A5": town(FIRST)}, roads=["A2 A3 A4 A5"])
    war = Sandtable("resource 2 A5", **setting)
    assert war.reach("re1") == war.reach("re1", by="strategic") == {"A1", "A2"}


def test_resource_converts_to_pp():
    war = Sandtable("resource 2 A1", **supplied()).produce().do("cash")
    assert (war.view().funds["A1"], war.steps()) == (3 + 2 * 3, {})
    assert war.do("build", hex="A1", unit="heavy-armor").steps() == {"ha1": 3}


def test_the_ranges_and_capacities_in_the_notes():
    def having(field):
        return {u.code: getattr(u, field) for u in tables().units.values() if getattr(u, field)}

    assert having("response") == {"JF": 3, "FT": 2, "DB": 2, "TB": 2, "HA": 1, "ME": 1}
    assert (having("airdrop"), having("invasion"), having("deck")) == (
        {"AB": 4},
        {"MA": 2},
        {"CV": 2},
    )


def test_a_rating_is_read_from_its_groups_column():
    assert [tables().units["battleship"].rating(group) for group in Group] == [1, 3, 2]
