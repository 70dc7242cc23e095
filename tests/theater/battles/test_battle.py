"""Combat: the rounds, the firing order, and who wins."""

from itertools import groupby

import pytest

from ctov_tui.games.theater.theaters import tables
from tests.theater.sandtable import FIRST, SECOND, Sandtable, city


def test_the_attacker_picks_the_next_battle():
    war = Sandtable("infantry 4 A1, infantry 4 D1", "supply 1 A2, supply 1 D2")
    assert war.attack("in1 A2, in2 D2").options == ["battle-A2", "battle-D2"]
    assert war.do("battle-D2").state.battle.hex == "D2"


def test_elite_units_fire_before_normal_ones():
    war = Sandtable("jet-fighter 4 H1, heavy-armor 4 F1", "fighter 4 F2, armor 4 F2")
    rolled = [each for each in war.attack("jf1 F2, ha1 F2").miss() if "Flak" not in each]
    assert rolled[:4] == [
        "Blue's Jet Fighter A3",
        "Red's Fighter A2",
        "Blue's Heavy Armor G3",
        "Red's Armor G3",
    ]


def test_a_defender_without_armies_withdraws_and_its_resource_is_lost():
    war = Sandtable("infantry 4 H5", "fighter 4 H6, resource 4 H6").attack("in1 H6")
    war.miss()
    assert war.do("auto").steps(SECOND) == {"ft1": 4}
    assert (war.block("in1").hex, war.block("ft1", SECOND).hex) == ("H6", "H7")


def test_a_battle_has_three_rounds_and_the_defender_fires_first_in_each_slot():
    war = Sandtable("marine 4 D3", "marine 4 D4").attack("ma1 D4 land-D3")
    assert war.miss() == ["Red's Marine G2", "Blue's Marine G2"] * 3
    assert war.said("BattleBegan", "BlocksRevealed", "RoundBegan", "BattleEnded") == [
        "Battle at D4",
        "Blue attacks with Marine 4.",
        "Red defends with Marine 4.",
        "Round 2",
        "Round 3",
        "Red wins at D4, and Blue is beaten back. Blue lost 0 steps, Red lost 0 steps.",
    ]


def test_the_firing_order_of_all_units():
    by_slot = groupby(sorted(tables().units.values(), key=lambda u: u.slot), lambda u: u.slot)
    assert " ".join("=".join(unit.code for unit in slot) for _, slot in by_slot) == (
        "JF FT DB=TB=MB=HB SS BB CA DD CV AT HA AR ME AB MT MA IN EN SU RE"
    )


def test_armies_of_one_slot_fire_one_at_a_time_the_strongest_first():
    war = Sandtable("marine 2 D3, marine 3 D3", "supply 4 D4").attack("ma1 D4, ma2 D4")
    assert war.do("fire-ground").dice == [("Blue's Marine G2", 3)]


def test_aircraft_of_different_slots_or_sides_roll_separately():
    war = Sandtable("fighter 4 H1, dive-bomber 3 H1", "marine 4 F2, dive-bomber 2 F2")
    assert war.attack("ft1 F2, db1 F2").do("fire-ground").dice == [("Blue's Fighter G1", 4)]
    war = Sandtable("dive-bomber 3 H1, marine 1 F1", "dive-bomber 2 F2").attack("db1 F2, ma1 F2")
    assert war.do("fire-ground").dice == [("Red's Dive Bomber G2", 2)]


def test_a_block_fires_only_at_groups_that_are_there_the_best_rating_first():
    war = Sandtable("battleship 4 A1", "marine 4 A2, carrier 4 A2", ground={"~": "A1", ".~": "A2"})
    assert war.attack("bb1 A2").options == ["fire-naval", "fire-ground", "retreat", "pass", "fight"]
    assert war.prompt.options[0].detail == "4 dice, hitting on 3 or less"
    assert war.do("fight").dice == [("Blue's Battleship N3", 4)]


def test_the_options_say_what_would_be_rolled():
    ships = Sandtable("destroyers 3 A1", "carrier 4 A2", ground={"~": "A1 A2"}).attack("dd1 A2")
    assert ships.prompt.options[0].detail == "6 dice, hitting on 1 or less"
    raid = Sandtable("fighter 1 H1", "supply 1 H3").attack("ft1 H3")
    assert raid.prompt.options[0].detail == "1 die, hitting on 1 or less; draws Flak"


def test_a_block_is_asked_unless_all_it_can_do_is_pass():
    def first_asked(defender):
        war = Sandtable("engineer 4 A2", f"{defender} 4 A1", ground={"A": "B1"}).attack("en1 A1")
        return (war if war.prompt.seat == SECOND else war.do("pass")).options

    assert first_asked("marine") == ["fire-ground", "pass", "fight"]
    assert first_asked("torpedo-bomber") == ["retreat", "pass", "fight"]
    assert first_asked("supply") == ["fire-ground", "retreat", "pass", "fight"]


def test_a_retreating_aircraft_waits_to_land():
    war = Sandtable("fighter 4 H1, marine 4 H2", "supply 1 H3").attack("ft1 H3, ma1 H3")
    assert war.do("retreat").block("ft1").aloft
    assert (war.view(SECOND).enemy, len(war.said("BlockRetreated"))) == ({"H3": 1}, 1)


def test_it_ends_early_when_one_side_is_gone_and_counts_the_losses():
    war = Sandtable("marine 4 H2", "marine 2 H3").attack("ma1 H3")
    war.do("fire-ground").roll("16").do("fire-ground").roll("111")
    assert war.said("BattleEnded") == [
        "Blue wins at H3, and Red has no block left there. "
        "Blue lost 1 step, Red lost 2 steps (Marine eliminated)."
    ]
    assert war.view().standing.lost == {FIRST: 1, SECOND: 2}


def test_the_defender_wins_if_both_sides_are_wiped_out():
    war = Sandtable("fighter 1 H1", "infantry 1 H3").attack("ft1 H3").do("fire-ground")
    assert war.roll("1", "1").said("BattleEnded")[0].startswith("Red wins")


@pytest.mark.parametrize(
    ("attackers", "defenders", "winner"),
    [
        ("marine cruiser", "marine", SECOND),
        ("marine", "cruiser", FIRST),
        ("cruiser", "marine", SECOND),
        ("cruiser", "cruiser", SECOND),
        ("cruiser", "fighter", FIRST),
        ("fighter", "fighter", SECOND),
    ],
)
def test_after_round_3_the_attacker_stays_only_with_the_only_armies_or_else_ships(
    attackers, defenders, winner
):
    blocks = ", ".join(f"{unit} 4 A1" for unit in attackers.split())
    war = Sandtable(blocks, f"{defenders} 4 A2", ground={".~": "A1 A2", "~": "B1"})
    war.attack(", ".join(f"{id} A2" for id in war.steps())).miss()
    if war.state.battle:
        war.do("auto")
    assert war.said("BattleEnded")[0].startswith(war.state.terms.names[winner])


def test_ships_drive_off_armies_at_sea():
    war = Sandtable("cruiser 4 A1", "infantry 4 A2", ground={"~": "A1 A2 A3"}).attack("ca1 A2")
    war.miss()
    assert (war.block("ca1").hex, war.block("in1", SECOND).hex) == ("A2", "A3")


def test_the_winners_resource_survives():
    war = Sandtable("marine 4 H2", "marine 4 H3, resource 1 H3").attack("ma1 H3")
    war.miss()
    assert war.steps(SECOND) == {"ma1": 4, "re1": 1}


def test_an_option_gives_the_defenders_own_rating():
    war = Sandtable("supply 4 D3", "infantry 4 D4", places={"D4": city()}).attack("su1 D4")
    assert war.prompt.options[0].detail == "4 dice, hitting on 3 or less"


def test_a_battle_opens_with_the_first_block_that_has_a_choice():
    war = Sandtable("supply 4 A2", "supply 4 A1", ground={"A": "B1"}).attack("su1 A1")
    assert war.prompt.seat == FIRST


def test_when_the_rounds_end_half_hits_clear_and_the_losers_resource_is_lost():
    war = Sandtable("marine 1 D3", "carrier 4 D4, resource 2 D4", ground={"~": "C4 E4", "w~": "D4"})
    war.attack("ma1 D4 land-D3").miss()
    assert (war.prompt.kind, war.steps(SECOND)) == ("withdrawal", {"cv1": 4})
    war = Sandtable("marine 1 D3, marine 1 C4", "supply 4 D4", ground={"w": "D4"})
    war.attack("ma1 D4, ma2 D4").do("fire-ground").roll("1").miss()
    assert not any(row.half_hit or row.acted for row in war.view().board.rows)
