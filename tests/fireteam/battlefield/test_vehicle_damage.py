"""Damage to the vehicle (rulings 35 and 50)."""

import pytest

from ctov_tui.fireteam.battlefield.deployment import BREAKS_AT, DAMAGED_AT
from ctov_tui.fireteam.battlefield.vehicle_damage import MOST_IN_A_ROUND
from ctov_tui.fireteam.model.enums import VehicleState
from ctov_tui.fireteam.views.parts import Posture
from tests.fireteam.mapped import MapGame

INSIDE = "V........=a\nL........=."


def test_it_takes_the_hit_that_the_turret_ducks():
    game = MapGame("VG.......=a\n...........").do("roll").roll(1, 6).do("duck")
    assert (game.board.vehicle_damage, game["gunner"].damage) == (2, 0)


@pytest.mark.parametrize(("more", "damage"), [("", 1), ("b", 2), ("bcde", MOST_IN_A_ROUND)])
def test_enemies_with_nobody_else_to_fire_at_fire_at_it(more, damage):
    game = MapGame(INSIDE + "".join(f"\n.........={mark}" for mark in more))
    assert game.round().board.vehicle_damage == damage


def test_nobody_fires_at_it_while_it_is_empty():
    game = MapGame(f"{INSIDE}\n###########\n...........").place("leader", (0, 3))
    assert game.round().board.vehicle_damage == 0


def test_enough_damage_leaves_it_damaged():
    game = MapGame(INSIDE).set_board(vehicle_damage=DAMAGED_AT - 2)
    conditions = [game.round().state.vehicle.condition for _ in range(2)]
    assert conditions == [VehicleState.SOUND, VehicleState.DAMAGED]


def about_to_break():
    return MapGame(INSIDE).set_board(vehicle_damage=BREAKS_AT - 1).do("roll")


def test_ruling_35_the_commander_may_keep_it_running_until_the_next_hit():
    game = about_to_break().do("run")
    assert "drive" in game.options() and game.do("roll").kind == "breakdown"


def test_a_wreck_is_still_cover_but_shelters_nobody():
    game = about_to_break().do("break")
    assert (game.state.vehicle.condition, game.posture()) == (
        VehicleState.BROKEN_DOWN,
        Posture.IN_COVER,
    )
    assert game.round().enemy().damage == 1
