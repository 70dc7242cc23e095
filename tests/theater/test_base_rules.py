"""The reconstructed base game: retreat, supply, production, control and victory."""

import pytest
from attrs import evolve

from ctov_tui.kernel.refusal import Refusal
from ctov_tui.theater.model.state import Phase
from ctov_tui.theater.rules.movement import why_not
from ctov_tui.theater.rules.routes import supply
from tests.theater.sandtable import FIRST, SECOND, Sandtable, city, supplied, town

ROAD = {"roads": ["A2 A3 A4 A5 A6"]}


def test_initiative_ties_are_rolled_again():
    war = Sandtable("supply 1 H1", "supply 1 H8").produce().do("done").do("done")
    assert war.roll("34", "61").state.phase is Phase.INITIATIVE
    assert war.roll("12", "22").prompt.seat == SECOND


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


def test_the_attacker_picks_the_next_battle():
    war = Sandtable("infantry 4 A1, infantry 4 D1", "supply 1 A2, supply 1 D2")
    assert war.attack("in1 A2, in2 D2").options == ["battle-A2", "battle-D2"]
    assert war.do("battle-D2").state.battle.hex == "D2"


def test_hits_fall_on_the_strongest_and_the_owner_breaks_ties():
    war = Sandtable("artillery 4 D3", "armor 3 D4, infantry 4 D4").attack("at1 D4")
    war.do("fire-ground").roll("1166")
    assert (war.prompt.seat, war.options) == (SECOND, ["hit-in1", "hit-ar1", "auto"])
    assert war.do("hit-ar1").steps(SECOND) == {"ar1": 2, "in1": 3}


def test_attackers_retreat_the_way_they_came_and_defenders_any_other():
    war = Sandtable("infantry 4 D3", "infantry 4 D4").attack("in1 D4 land-D3")
    with pytest.raises(Refusal):
        war.do("retreat", to="D3")
    war.miss()
    assert (war.block("in1").hex, war.block("in1", SECOND).hex) == ("D3", "D4")


def test_a_defender_without_armies_withdraws_and_its_resource_is_lost():
    war = Sandtable("infantry 4 H5", "fighter 4 H6, resource 4 H6").attack("in1 H6")
    war.miss()
    assert war.do("auto").steps(SECOND) == {"ft1": 4}
    assert (war.block("in1").hex, war.block("ft1", SECOND).hex) == ("H6", "H7")


def test_with_no_way_out_a_withdrawing_block_is_lost():
    war = Sandtable("infantry 4 A2", "cruiser 4 A1", ground={".~": "A1"}).attack("in1 A1")
    war.miss()
    assert war.steps(SECOND) == {}


def test_a_newly_captured_base_is_not_yet_usable():
    war = Sandtable("armor 4 F1, fighter 4 H1", "supply 1 F2", places={"F2": city(SECOND)})
    war.attack("ar1 F2, ft1 F2").do("fire-ground").roll("1666")
    assert war.reach("ft1") == {"H1", "H2"}


def test_a_vacated_settlement_reverts():
    war = Sandtable("infantry 4 D3", places={"D4": city(SECOND, 1)}).move("in1 D4").produce()
    assert war.state.control["D4"] is FIRST
    war.do("done").do("done").roll("66", "11").move("in1 D3").do("done")
    assert war.state.control["D4"] is SECOND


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


def test_three_quarters_of_city_value_wins_at_once():
    war = Sandtable("infantry 4 H6").move("in1 H7").produce()
    assert (war.state.phase, war.state.winner, war.state.turn) == (Phase.OVER, FIRST, 1)


@pytest.mark.parametrize(("places", "winner"), [({}, None), ({"A1": city(SECOND, 1)}, SECOND)])
def test_after_the_last_turn_the_higher_total_wins_and_a_tie_draws(places, winner):
    war = Sandtable(places=places, turns=1).produce()
    assert (war.state.phase, war.state.winner) == (Phase.OVER, winner)


@pytest.mark.parametrize(
    ("tie_break", "faces", "places", "winner"),
    [
        (True, "1", {}, FIRST),
        (True, "6", {}, None),
        (False, "1", {}, None),
        (True, "1", {"A1": city(SECOND, 1)}, SECOND),
    ],
)
def test_the_tie_break_goes_to_fewer_steps_lost_in_battle(tie_break, faces, places, winner):
    war = Sandtable("infantry 1 D3", "supply 2 D4", places=places, turns=1, tie_break=tie_break)
    war.attack("in1 D4 land-D3").do("fire-ground").roll(faces).miss()
    assert (war.produce().state.phase, war.state.winner) == (Phase.OVER, winner)
    assert ("Steps lost" in war.events[-1].text) == (tie_break and not places)


def test_the_last_turn_has_no_production_and_lifts_the_fog():
    war = Sandtable("armor 3 H1", "infantry 2 H8", turns=1)
    assert not war.view().sightings
    assert "ProductionBegan" not in {event.kind for event in war.produce().events}
    assert [(each.unit, each.steps) for each in war.view().sightings] == [("infantry", 2)]


def test_a_save_from_the_production_of_its_last_turn_still_ends():
    war = Sandtable().produce()
    war.state = evolve(war.state, terms=evolve(war.state.terms, turns=1))
    assert war.do("done").do("done").state.phase is Phase.OVER


def test_like_blocks_tie_for_a_hit_when_only_one_is_crossing_a_river():
    war = Sandtable("infantry 3 D3, infantry 3 C4", "infantry 1 D4", rivers="C4-D4")
    war.attack("in1 D4 land-D3, in2 D4 land-C4").do("fire-ground").roll("1")
    assert war.options == ["hit-in2", "hit-in1", "auto"]
    assert war.prompt.options[0].detail == "crossing the river"
    assert war.do("auto").steps() == {"in1": 3, "in2": 2}


def test_a_retreat_with_one_way_out_needs_no_form():
    war = Sandtable("infantry 4 D3", "supply 4 D4").attack("in1 D4 land-D3")
    assert "Retreat to D3" in [option.label for option in war.prompt.options]
    assert war.do("retreat").block("in1").hex == "D3"


def test_a_typed_move_may_name_a_block_by_its_hex_if_that_leaves_no_doubt():
    war = Sandtable("infantry 4 A1, infantry 4 A1, infantry 4 C1, armor 3 C1")
    assert {b.hex for b in war.move("a1 A2, A1 B1").view().blocks} == {"A2", "B1", "C1"}
    with pytest.raises(Refusal, match=r"in3 \(Infantry 4\), ar1 \(Armor 3\)"):
        war.move("C1 C2")
    with pytest.raises(Refusal, match="No block of yours at A2 has yet to move"):
        war.move("A2 A3")
