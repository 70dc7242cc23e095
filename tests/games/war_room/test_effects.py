"""What each type of mission does to the war."""

import pytest

from ctov_tui.fireteam.model.enums import MissionType
from ctov_tui.games.war_room.effects import apply_result
from tests.theater.sandtable import FIRST, SECOND, Sandtable

COLUMN = "supply 2 {0}1, supply 2 {0}2, supply 2 {0}3, supply 2 {0}4, supply 2 {0}5"


def result(war, kind, success, hex="A1"):
    war.state, told = apply_result(war.state, FIRST, MissionType(kind), hex, success)
    return told


@pytest.mark.parametrize(
    ("kind", "theirs", "ours"),
    [
        ("reconnaissance", 1, 1),
        ("extraction", 2, 1),
        ("special-reconnaissance", 3, 2),
        ("search-and-rescue", 0, None),
        ("counterinsurgency", 0, None),
        ("guerrilla-warfare-support", None, 0),
    ],
)
def test_the_radius_that_success_shows_of_them_and_failure_of_us(kind, theirs, ours):
    for success, viewer, radius in ((True, FIRST, theirs), (False, SECOND, ours)):
        war = Sandtable(COLUMN.format("A"), COLUMN.format("C"))
        told = result(war, kind, success)
        assert len(war.view(viewer).sightings) == (0 if radius is None else radius + 1)
        assert ("face up" in told) == (radius is not None)


@pytest.mark.parametrize(
    ("kind", "success", "told"),
    [
        ("interdiction", True, "Red's routes are cut at City (H7) for a turn"),
        ("interdiction", False, "Blue's routes are cut at City (H1) for a turn"),
        ("sabotage", True, "City (H7) produces nothing this turn"),
        ("escort", True, "Blue gains 1 step nearby"),
        ("escort", False, "Blue loses 1 step nearby"),
        ("search-and-destroy", True, "Red loses 3 steps nearby"),
        (
            "guerrilla-warfare-support",
            False,
            "Red sends up reinforcements; Blue's blocks around A1",
        ),
    ],
)
def test_it_happens_at_the_nearest_place_and_the_team_is_told(kind, success, told):
    war = Sandtable("marine 4 A1, marine 3 A5", "marine 4 C1")
    assert result(war, kind, success, "G1" if "at City" in told else "A1").startswith(told)


def test_steps_go_to_the_nearest_blocks_that_have_lost_some():
    war = Sandtable("marine 4 A1, marine 2 A2, marine 1 A3")
    result(war, "escort", True)
    assert war.steps() == {"ma1": 4, "ma2": 4, "ma3": 2}


def test_a_result_that_finds_no_step_to_add_shows_a_stack_instead():
    war = Sandtable("marine 4 A1", "marine 4 C3")
    assert "Red's blocks around C3 are face up" in result(war, "escort", True)
    assert war.view().sightings
