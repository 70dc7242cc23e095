"""Retreat, withdrawal and overstacks."""

import pytest

from ctov_tui.kernel.refusal import Refusal
from ctov_tui.theater.battles.retreat import exits
from ctov_tui.theater.model.hexes import neighbours
from tests.theater.sandtable import FIRST, SECOND, Sandtable, city, town

FOUR_AROUND_D4 = "infantry 4 D3, infantry 4 C4, infantry 4 C5, infantry 1 D5"


def test_attackers_retreat_the_way_they_came_and_defenders_any_other():
    war = Sandtable("infantry 4 D3", "infantry 4 D4").attack("in1 D4 land-D3")
    with pytest.raises(Refusal):
        war.do("retreat", to="D3")
    war.miss()
    assert (war.block("in1").hex, war.block("in1", SECOND).hex) == ("D3", "D4")


def test_with_no_way_out_a_withdrawing_block_is_lost():
    war = Sandtable("infantry 4 A2", "cruiser 4 A1", ground={".~": "A1"}).attack("in1 A1")
    war.miss()
    assert war.steps(SECOND) == {}


def test_a_retreat_with_one_way_out_needs_no_form():
    war = Sandtable("infantry 4 D3", "supply 4 D4").attack("in1 D4 land-D3")
    assert "Retreat to D3" in [option.label for option in war.prompt.options]
    assert war.do("retreat").block("in1").hex == "D3"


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


def ways_out(war, id, side=FIRST):
    return exits(war.state, war.block(id, side))


def test_a_retreat_needs_a_passable_hexside_no_enemy_and_room():
    defenders = "marine 4 D4, supply 1 C4, supply 1 C4"
    war = Sandtable("supply 4 D3, supply 1 E4", defenders, ground={"A": "E5", "d": "C4"})
    war.attack("su1 D4 land-D3")
    assert ways_out(war, "ma1", SECOND) == {"D5": False, "C5": False}
    assert ways_out(war, "su1") == {"D3": False}
    assert war.do("retreat", to="C5").block("ma1", SECOND).hex == "C5"
    assert war.said("BlockRetreated") == ["Red's Marine 4 retreats to C5."]


def test_dropped_airborne_may_use_any_hexside_and_a_resource_none():
    war = Sandtable("airborne 4 H1", "supply 1 F2, resource 1 F2").attack("ab1 F2 airdrop")
    assert set(ways_out(war, "ab1")) == set(neighbours("F2"))
    assert ways_out(war, "re1", SECOND) == {}


def test_ships_retreat_by_water_and_armies_at_sea_only_to_sea_or_a_friendly_port():
    ground, places = {"~": "D3 D4 D5", ".~": "C4 C5"}, {"C4": town(SECOND)}
    war = Sandtable("cruiser 4 D3", "cruiser 4 D4, marine 4 D4", ground=ground, places=places)
    war.attack("ca1 D4 naval-D3")
    assert ways_out(war, "ca1") == {"D3": True}
    assert ways_out(war, "ca1", SECOND) == {"D5": True, "C5": True, "C4": True}
    assert ways_out(war, "ma1", SECOND) == {"D5": True, "C4": True}


def test_only_invading_marines_re_embark():
    ground, places = {"~": "D3 E4", ".~": "D4 C4 E5"}, {"C4": town(FIRST)}
    war = Sandtable("marine 4 D3, marine 4 D5", "supply 4 D4", ground=ground, places=places)
    war.attack("ma1 D4 invasion-D3, ma2 D4 land-D5")
    assert ways_out(war, "ma1") == {"D3": True, "E4": True, "C4": True, "D5": False}
    assert ways_out(war, "ma2") == {"D5": False}


def test_a_hexsides_limit_on_retreats_starts_afresh_each_round():
    war = Sandtable("supply 4 A2", "marine 4 A1, marine 3 A1", ground={"f": "B1"})
    war.attack("su1 A1 land-A2").do("retreat")
    assert "retreat" not in war.options
    assert war.do("pass").do("pass").do("retreat").hexes(SECOND) == {"ma1": "B1", "ma2": "B1"}


def beaten(second_block):
    """Two ships that must withdraw from A1, over a hexside that takes one."""
    ground = {".~": "A1", "~": "B1"}
    war = Sandtable("supply 4 A2", f"carrier 4 A1, {second_block} A1", ground=ground)
    return war.attack("su1 A1 land-A2")


def test_the_limit_starts_afresh_for_the_withdrawal():
    war = beaten("submarine 3")
    while war.state.battle.round < 3:
        war.do("pass")
    assert war.do("retreat").do("pass").hexes(SECOND) == {"cv1": "B1", "ss1": "B1"}


def test_the_losers_most_valuable_block_gets_away_and_the_rest_count_as_lost():
    war = beaten("cruiser 3")
    war.miss()
    assert war.prompt.title == "Withdraw from A1"
    assert war.do("auto").hexes(SECOND) == {"ca1": "B1"}
    assert (war.view().standing.lost[SECOND], len(war.said("BlockTrapped"))) == (4, 1)


def test_a_loser_with_no_way_out_for_any_block_is_not_asked():
    war = Sandtable("supply 4 A2", "carrier 4 A1, carrier 3 A1", ground={".~": "A1"})
    war.attack("su1 A1").miss()
    assert war.steps(SECOND) == {}


def test_the_loser_may_choose_which_block_gets_away():
    war = beaten("carrier 3")
    war.miss()
    assert war.do("retreat", block="cv2").steps(SECOND) == {"cv2": 3}


def test_the_safest_way_is_in_supply_then_a_friendly_settlement_then_away_from_the_enemy():
    places = {"E7": town(SECOND), "G6": town(SECOND)}
    war = Sandtable("supply 4 F5, supply 1 E8", "marine 4 F6", places=places, roads=["H7 H6"])
    war.attack("su1 F6 land-F5")
    assert war.choices("retreat", "to") == ["G6", "G7", "E7", "E6", "F7"]


def test_a_winner_sends_off_its_least_valuable_blocks_by_any_hexside():
    war = Sandtable("armor 3 D3, marine 4 D3, marine 2 C4", "supply 1 D4", ground={"d": "D4"})
    war.attack("ar1 D4, ma1 D4, ma2 D4").do("fire-ground").roll("166")
    assert (war.prompt.title, len(war.choices("retreat", "to"))) == ("Too many blocks at D4", 6)
    assert [block.id for block in war.do("auto").view().at("D4")] == ["ar1", "ma1"]


def test_an_overstacked_winner_with_no_way_out_chooses_which_block_to_lose():
    ground, places = {"d": "A1", "A": "A2 B1"}, {"A4": town(FIRST)}
    war = Sandtable("airborne 4 A4, " * 3, "supply 1 A1", ground=ground, places=places)
    war.attack("ab1 A1, ab2 A1, ab3 A1").do("fire-ground").roll("1666")
    assert set(war.do("retreat", block="ab2").steps()) == {"ab1", "ab3"}


def test_no_block_of_an_overstack_is_lost_while_another_can_get_away():
    blocks, places = "airborne 4 A4, airborne 3 A4, marine 4 A2", {"A4": town(FIRST)}
    war = Sandtable(blocks, "supply 1 A1", ground={"d~": "A1", "~": "A2", "A": "B1"}, places=places)
    war.attack("ab1 A1 airdrop, ab2 A1 airdrop, ma1 A1").do("fire-ground").roll("1666")
    assert war.hexes() == {"ab1": "A1", "ab2": "A1", "ma1": "A2"}


def test_a_ship_never_retreats_over_land():
    war = Sandtable("supply 4 A2", "carrier 4 A1", ground={".~": "A1 B1"}).attack("su1 A1")
    assert ways_out(war, "cv1", SECOND) == {}


def test_each_hexside_has_its_own_limit():
    war = Sandtable("supply 4 A3", "marine 4 A2, marine 3 A2", ground={"f": "A2"})
    war.attack("su1 A2 land-A3").do("retreat", to="A1")
    assert set(ways_out(war, "ma2", SECOND)) == {"B1", "B2"}


def test_a_loser_with_two_ways_out_is_asked_and_offered_the_safer_first():
    war = Sandtable("supply 4 A3", "carrier 4 A2", ground={".~": "A2", "~": "B1 A1"})
    war.attack("su1 A2 land-A3").miss()
    assert war.choices("retreat", "to") == ["A1", "B1"]
    war = Sandtable("supply 4 G6", "marine 4 H6", ground={"A": "G7"}).attack("su1 H6 land-G6")
    assert war.choices("retreat", "to") == ["H7", "H5"]
