"""Each solution of the house rules, and its optional rule."""

import pytest

from ctov_tui.kernel.refusal import Refusal
from tests.theater.sandtable import FIRST, SECOND, Sandtable, city, supplied, town

FOUR_AROUND_D4 = "infantry 4 D3, infantry 4 C4, infantry 4 C5, infantry 1 D5"


def test_stacking_is_not_checked_in_a_battle_hex_until_the_battle_ends():
    war = Sandtable(FOUR_AROUND_D4, "supply 1 D4", places={"D4": city(SECOND)})
    war.attack("in1 D4, in2 D4, in3 D4, in4 D4")
    assert len(war.view().at("D4")) == 4
    war.do("pass").do("fire-ground").roll("1666")
    assert war.prompt.kind == "overstack"


def test_units_in_excess_of_the_stacking_limit_must_retreat_after_the_battle():
    war = Sandtable(FOUR_AROUND_D4, "supply 1 D4", places={"D4": city(SECOND)})
    war.attack("in1 D4, in2 D4, in3 D4, in4 D4").do("pass").do("fire-ground").roll("1666")
    war.do("retreat", block="in1", to="E4").do("retreat", block="in2", to="C4")
    assert [block.id for block in war.view().at("D4")] == ["in3", "in4"]
    assert war.state.control["D4"] is FIRST


def test_navy_stacking_is_not_checked_until_the_battle_ends():
    ships = "cruiser 4 D3, cruiser 4 C4, cruiser 4 C5"
    war = Sandtable(ships, "carrier 1 D4", ground={"~": "D3 C4 C5", ".~": "D4"})
    war.attack("ca1 D4 naval-D3, ca2 D4 naval-C4, ca3 D4 naval-C5").do("fire-naval").roll("1666")
    assert war.prompt.kind == "overstack"
    assert len(war.do("auto").view().at("D4")) == 2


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


def bombing(defenders: str, **setting) -> Sandtable:
    war = Sandtable("dive-bomber 2 H1, medium-bomber 3 H1", defenders, **setting)
    return war.attack("db1 F2, mb1 F2")


def test_all_of_one_sides_bombers_fire_at_the_same_time():
    war = bombing("marine 4 F2").do("fire-ground").do("fire-ground")
    assert war.dice == [("Blue's Dive Bomber G2", 2), ("Blue's Medium Bomber G1", 3)]
    assert war.roll("26", "122").steps(SECOND) == {"ma1": 2}


def test_every_block_but_a_fighter_fires_its_air_value_as_flak():
    war = bombing("fighter 1 F2, artillery 4 F2")
    assert "fire-air" in war.options
    war.do("pass")
    assert "fire-air" not in war.options
    war.do("pass").do("pass")
    assert "Artillery" in war.prompt.title
    assert "fire-air" not in war.options


def test_a_group_targeted_by_air_returns_fire_simultaneously_and_for_free():
    war = Sandtable("dive-bomber 4 H1, infantry 4 F1", "artillery 2 F2, infantry 3 F2")
    war.attack("db1 F2, in1 F2").do("fire-ground")
    assert war.dice[1:] == [("Red's Artillery Flak A2", 2), ("Red's Infantry Flak A1", 3)]
    war.roll("1666", "23", "126")
    assert war.steps(FIRST) == {"db1": 2, "in1": 4}
    assert war.steps(SECOND) == {"at1": 2, "in1": 2}
    assert war.do("fire-ground").dice == [("Red's Artillery G2", 2)]


def test_flak_spares_aircraft_that_went_for_another_group():
    war = bombing("infantry 4 F2, submarine 4 F2", ground={".~": "F2"})
    war.do("fire-ground").do("fire-naval").roll("66", "666", "1111")
    assert war.steps() == {"mb1": 3}


def test_a_fighter_fires_in_its_turn_and_draws_flak_from_the_aircraft_it_attacks():
    war = Sandtable("fighter 4 H1", "fighter 4 F2, heavy-bomber 3 F2").attack("ft1 F2")
    war.do("pass").do("fire-air")
    assert war.dice == [("Blue's Fighter A2", 4), ("Red's Heavy Bomber Flak A1", 3)]
    assert war.roll("6666", "116").steps() == {"ft1": 2}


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


@pytest.mark.parametrize(
    ("setting", "rating"),
    [
        ({}, 3),
        ({"ground": {"d": "D4"}}, 3),
        ({"ground": {"f": "D4"}}, 2),
        ({"places": {"D4": town()}}, 2),
        ({"places": {"D4": city()}}, 2),
    ],
)
def test_armor_gets_g3_attacking_or_defending_in_clear_or_desert_without_city_or_town(
    setting, rating
):
    war = Sandtable("armor 4 D3", "armor 4 D4", **setting).attack("ar1 D4")
    war.do("fire-ground").roll("3666")
    assert war.steps() == {"ar1": 3 if rating == 3 else 4}
    assert war.do("fire-ground").dice[0][0] == f"Blue's Armor G{rating}"


def responding(defenders: str, moves: str = "in1 D4", **options) -> Sandtable:
    places = {"D1": town(FIRST)}
    war = Sandtable("infantry 4 D3, airborne 4 D1", defenders, places=places, **options)
    return war.move(moves).do("done")


def test_the_larger_bombers_cannot_respond():
    war = responding("infantry 4 D4, heavy-bomber 4 D5, medium-bomber 4 D5, dive-bomber 4 D6")
    assert [war.reach(id, SECOND) for id in ("hb1", "mb1", "db1")] == [set(), set(), {"D4"}]


def test_heavy_armor_may_respond_like_mechanized():
    war = responding("infantry 4 D4, heavy-armor 4 D5, heavy-armor 4 D6, armor 4 D5")
    assert [war.reach(id, SECOND) for id in ("ha1", "ha2", "ar1")] == [{"D4"}, set(), set()]


def test_jet_fighters_may_air_respond_three_hexes():
    war = responding(
        "infantry 4 D4, jet-fighter 4 D7, fighter 4 D7, jet-fighter 4 D8, fighter 4 D6"
    )
    able = [id for id in ("jf1", "ft1", "jf2", "ft2") if war.reach(id, SECOND)]
    assert able == ["jf1", "ft2"]


def test_elite_units_fire_before_normal_ones():
    war = Sandtable("jet-fighter 4 H1, heavy-armor 4 F1", "fighter 4 F2, armor 4 F2")
    rolled = [each for each in war.attack("jf1 F2, ha1 F2").miss() if "Flak" not in each]
    assert rolled[:4] == [
        "Blue's Jet Fighter A3",
        "Red's Fighter A2",
        "Blue's Heavy Armor G3",
        "Red's Armor G3",
    ]


def test_air_response_to_airdrops_starts_a_battle_even_in_an_empty_hex():
    war = responding("fighter 4 D6", "ab1 D4 airdrop")
    assert war.do("move", block="ft1", to="D4").do("done").state.battle.hex == "D4"


def test_without_air_response_to_airdrops_only_a_ground_attack_draws_aircraft():
    defenders = "infantry 4 D4, fighter 4 D6"
    alone = responding(defenders, "ab1 D4 airdrop", airdrop_response=False)
    joined = responding(defenders, "ab1 D4 airdrop, in1 D4", airdrop_response=False)
    assert (alone.reach("ft1", SECOND), joined.reach("ft1", SECOND)) == (set(), {"D4"})


def test_the_city_supply_rule_an_isolated_city_produces_nothing():
    assert set(Sandtable(**supplied()).produce().view().funds) == {"A1", "A2", "H1", "H2"}
    assert "A1" not in Sandtable(places={"A1": city(FIRST)}).produce().view().funds
