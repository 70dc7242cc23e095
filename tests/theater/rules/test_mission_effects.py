"""What missions can do to a theater."""

import pytest

from ctov_tui.kernel.refusal import Refusal
from ctov_tui.theater.model.state import Sighting
from ctov_tui.theater.rules import mission_effects
from tests.theater.sandtable import FIRST, SECOND, Sandtable, city, supplied, town


def test_blocks_are_revealed_to_one_side_for_a_turn():
    war = Sandtable("infantry 4 H5", "armor 3 H6, infantry 2 H8")
    war.state = mission_effects.reveal(war.state, FIRST, "H5")
    assert (war.view().sightings, war.view(SECOND).sightings) == ((Sighting("H6", "armor", 3),), ())
    assert war.produce().do("done").do("done").view().sightings == ()


def test_a_citys_production_stops_for_a_turn():
    war = Sandtable()
    war.state = mission_effects.stop_production(war.state, "H1")
    assert war.produce().view().funds == {"H2": 3}
    assert war.do("done").do("done").produce().view().funds == {"H1": 3, "H2": 3}


def test_a_route_is_cut_for_a_turn():
    war = Sandtable("infantry 4 A5", **supplied(roads=["A2 A3 A4 A5"]))
    war.state = mission_effects.cut_route(war.state, FIRST, "A3")
    assert war.produce().steps() == {"in1": 3}
    assert war.do("done").do("done").produce().steps() == {"in1": 3}


@pytest.mark.parametrize(
    ("change", "steps"),
    [(2, {"in1": 3, "ar1": 3}), (9, {"in1": 4, "ar1": 4}), (-2, {"in1": 1, "ar1": 1}), (-9, {})],
)
def test_steps_go_to_the_weakest_and_come_from_the_strongest(change, steps):
    war = Sandtable("infantry 1 D4, armor 3 D4")
    war.state = mission_effects.change_steps(war.state, FIRST, "D4", change)
    assert war.steps() == steps
    assert war.view(SECOND).enemy.get("D4", 0) == len(steps)


def test_the_front_is_where_the_sides_are_close():
    war = Sandtable("infantry 4 A1", "armor 4 A3", places={"A3": town(SECOND)})
    place, city = mission_effects.front(war.state, FIRST)
    assert (place.hex, place.holder) == ("A3", SECOND)
    assert (city.holder, city.value > 0) == (SECOND, True)


def test_nothing_changes_in_the_middle_of_a_move():
    war = Sandtable("infantry 4 A1").move("in1 A2")
    with pytest.raises(Refusal, match="between turns"):
        mission_effects.change_steps(war.state, FIRST, "A2", -1)


@pytest.mark.parametrize(("radius", "seen"), [((), ["D4", "D5"]), ((0,), ["D4"])])
def test_blocks_are_revealed_within_a_radius(radius, seen):
    war = Sandtable("", "supply 1 D4, supply 1 D5, supply 1 D6")
    war.state = mission_effects.reveal(war.state, FIRST, "D4", *radius)
    assert [each.hex for each in war.view().sightings] == seen


def test_a_change_needs_a_real_place():
    with pytest.raises(Refusal, match="not a hex"):
        mission_effects.cut_route(Sandtable().state, FIRST, "Z9")
    with pytest.raises(Refusal, match="not a city"):
        mission_effects.stop_production(Sandtable().state, "A1")


def test_changes_are_made_between_turns_or_before_a_side_moves():
    war = Sandtable("infantry 4 H1, infantry 4 H1")
    assert mission_effects.between_moves(war.state)
    assert not mission_effects.between_moves(war.move("in1 H2").state)
    assert not mission_effects.between_moves(war.produce().state)
    assert mission_effects.between_moves(war.do("done").do("done").state)


def test_an_order_chosen_before_a_change_is_stale():
    war = Sandtable("infantry 4 H1")
    earlier = [war.prompt.id]
    for hex in ("A1", "A2"):
        war.state = mission_effects.cut_route(war.state, FIRST, hex)
        assert war.prompt.id not in earlier
        earlier.append(war.prompt.id)
    assert war.state.forces[FIRST].answers > 0


def test_the_front_is_within_three_hexes_of_both_sides_and_has_the_enemys_nearest_city():
    places = {hex: town() for hex in ("B4", "A4", "A3", "A2")} | {"A5": city(SECOND)}
    front = mission_effects.front(
        Sandtable("supply 1 A1", "supply 1 A2", places=places).state, FIRST
    )
    assert [each.hex for each in front] == ["A2", "A3", "A4", "A5"]
