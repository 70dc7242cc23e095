"""What missions can do to a theater."""

import pytest

from ctov_tui.kernel.refusal import Refusal
from ctov_tui.theater.model.state import Sighting
from ctov_tui.theater.rules import mission_effects
from tests.theater.sandtable import FIRST, SECOND, Sandtable, supplied, town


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
