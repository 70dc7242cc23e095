"""Victory."""

import pytest
from attrs import evolve

from ctov_tui.theater.model.state import Phase
from tests.theater.sandtable import FIRST, SECOND, Sandtable, city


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


@pytest.mark.parametrize(("extra", "needed"), [(0, 9), (1, 10), (2, 11), (3, 12)])
def test_three_quarters_is_rounded_up(extra, needed):
    score = Sandtable(places={"A1": city(None, extra)}).view().standing
    assert (score.total, score.needed) == (12 + extra, needed)


def test_a_city_with_enemy_blocks_in_it_counts_for_nobody():
    assert Sandtable("cruiser 4 H7").view().standing.held == {FIRST: 6, SECOND: 3}


def test_the_result_is_announced():
    won, drawn = Sandtable("infantry 4 H7").produce(), Sandtable(turns=1).produce()
    assert won.said("WarEnded") == ["Blue wins the war. Cities: Blue 9, Red 3."]
    assert drawn.said("WarEnded") == ["The war is drawn. Cities: Blue 6, Red 6."]
