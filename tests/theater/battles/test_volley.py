"""Hits, air volleys and Flak."""

from ctov_tui.theater.model.state import Sighting
from ctov_tui.theater.rules import mission_effects
from tests.theater.sandtable import FIRST, SECOND, Sandtable


def test_hits_fall_on_the_strongest_and_the_owner_breaks_ties():
    war = Sandtable("artillery 4 D3", "armor 3 D4, infantry 4 D4").attack("at1 D4")
    war.do("fire-ground").roll("1166")
    assert (war.prompt.seat, war.options) == (SECOND, ["hit-in1", "hit-ar1", "auto"])
    assert war.do("hit-ar1").steps(SECOND) == {"ar1": 2, "in1": 3}


def test_like_blocks_tie_for_a_hit_when_only_one_is_crossing_a_river():
    war = Sandtable("infantry 3 D3, infantry 3 C4", "infantry 1 D4", rivers="C4-D4")
    war.attack("in1 D4 land-D3, in2 D4 land-C4").do("fire-ground").roll("1")
    assert war.options == ["hit-in2", "hit-in1", "auto"]
    assert war.prompt.options[0].detail == "crossing the river"
    assert war.do("auto").steps() == {"in1": 3, "in2": 2}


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


def test_hits_apply_singly_and_the_surplus_vanishes():
    war = Sandtable("battleship 4 A1", "carrier 2 A2, marine 4 A2", ground={"~": "A1", ".~": "A2"})
    war.attack("bb1 A2").do("fire-naval").roll("1234")
    assert war.steps(SECOND) == {"ma1": 4}
    assert war.said("BlockFired", "StepLost", "BlockEliminated") == [
        "Blue's Battleship N3 rolls 1 2 3 4: 3 hits.",
        "Red's Carrier falls to 1.",
        "Red's Carrier is eliminated.",
    ]


def test_destroyers_count_as_twice_their_steps_for_hits():
    war = Sandtable("submarine 1 A1", "carrier 3 A2, destroyers 2 A2", ground={"~": "A1 A2"})
    assert war.attack("ss1 A2").do("fire-naval").roll("1").steps(SECOND) == {"cv1": 3, "dd1": 1}


def test_a_side_that_takes_hits_automatically_or_fights_it_out_loses_the_cheapest():
    def tied():
        war = Sandtable("artillery 4 D3", "armor 4 D4, marine 4 D4").attack("at1 D4")
        return war.do("fire-ground")

    war = tied().roll("1666")
    assert [option.detail for option in war.prompt.options[:2]] == ["", ""]
    assert war.do("auto").view(SECOND).automatic_hits
    war = tied().roll("6666").do("fight").roll("6666").roll("6666").do("fire-ground").roll("1666")
    assert war.steps(SECOND) == {"ar1": 4, "ma1": 3}


def test_a_half_hit_block_takes_the_next_hit_and_then_starts_afresh():
    war = Sandtable("artillery 4 D3", "marine 4 D4, armor 4 D4", ground={"w": "D4"})
    war.attack("at1 D4").do("fire-ground").roll("1166").do("hit-ar1")
    assert war.steps(SECOND) == {"ma1": 4, "ar1": 3}
    assert len(war.said("HalfHitTaken")) == 1
    assert not any(row.half_hit for row in war.view().board.rows)


def test_a_defender_that_responded_over_a_river_fires_in_round_1():
    war = Sandtable("supply 4 D3", "supply 4 D4, mechanized 4 D5", rivers="D4-D5")
    assert len(war.move("su1 D4").do("done").do("move").do("done").miss()) == 3


def test_only_aircraft_draw_flak_and_only_from_blocks_with_an_air_rating():
    war = Sandtable("fighter 4 H1", "marine 4 H3").attack("ft1 H3").do("fire-ground")
    assert war.dice == [("Blue's Fighter G1", 4)]


def test_flak_hits_the_strongest_aircraft_of_the_volley_only():
    war = Sandtable("fighter 2 H1, dive-bomber 4 H1", "infantry 4 H3").attack("ft1 H3, db1 H3")
    assert war.do("fire-ground").roll("66", "1666").steps() == {"ft1": 1, "db1": 4}


def test_a_hit_on_a_face_up_block_is_seen():
    war = Sandtable("marine 4 H2", "supply 4 H3")
    war.state = mission_effects.reveal(war.state, FIRST, "H3")
    war.attack("ma1 H3").do("fire-ground").roll("1666")
    assert war.view().sightings == (Sighting("H3", "supply", 3),)


def test_flak_still_hits_when_the_bombs_have_hits_to_spare():
    war = Sandtable("dive-bomber 4 H1", "infantry 1 H3").attack("db1 H3").do("fire-ground")
    assert war.roll("1111", "1").steps() == {"db1": 3}
