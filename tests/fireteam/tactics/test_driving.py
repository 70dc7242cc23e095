"""The vehicle in a fight: cover, seats, the turret, driving and pushing through (ruling 50)."""

import pytest
from attrs import evolve

from ctov_tui.fireteam.model import book
from ctov_tui.fireteam.model.catalog import Weapon
from ctov_tui.fireteam.model.enums import Skill, VehicleState
from ctov_tui.fireteam.tactics.driving import DAMAGE_IF_STALLED, RISK
from ctov_tui.fireteam.views.board import Piece
from ctov_tui.fireteam.views.parts import Posture
from tests.fireteam.game import ANA
from tests.fireteam.mapped import MapGame

QUIET_ROAD = f"VG{'.' * 28}\nL{'.' * 29}\n{'#' * 30}\na"
AMBUSH = f"VG{'.' * 28}\nL{'.' * 29}\n{'.' * 30}\n{'.' * 12}=a"
"""In both, the Gunner is in the turret and the Team Leader is inside."""


def in_condition(game, condition):
    return game.set(vehicle=evolve(game.state.vehicle, condition=condition))


def test_it_is_cover_from_its_own_side_only():
    game = MapGame("LV.......a\n..........")
    assert game.posture() is Posture.IN_COVER
    assert game.place("leader", (5, 0)).posture() is Posture.EXPOSED


def test_a_vehicle_that_was_left_behind_is_not_on_the_map():
    def leave(game):
        game.set(vehicle=evolve(game.state.vehicle, near=False))

    assert MapGame(AMBUSH, before=leave).board.vehicle is None


def test_those_inside_neither_fire_nor_are_fired_on():
    game = MapGame(AMBUSH.replace("G", "."))
    assert game.posture() is Posture.SHELTERED and "target-leader" not in game.options()
    assert (game.do("roll").state.round, game["leader"].damage, game.enemy().damage) == (1, 0, 0)


def test_moving_on_to_it_gets_in_and_moving_off_gets_out():
    game = MapGame(AMBUSH).move("leader", (0, 2)).round()
    assert game.posture() is not Posture.SHELTERED
    assert game.move("leader", (0, 1)).round().posture() is Posture.SHELTERED


@pytest.mark.parametrize("square", [(12, 0), (1, 3), (4, 0)])
def test_the_turret_has_cover_from_every_side(square):
    assert "duck" in MapGame(AMBUSH).place("e1", square).shoot(2, 6, who="gunner").options()


def test_the_turret_reloads_from_the_vehicle_before_the_gunners_own_drum():
    game = MapGame(AMBUSH).set("gunner", ammo=0).do("one", who="gunner")
    assert game["gunner"].ammo and book.DRUM.id in game.gear("gunner")
    assert book.DRUM not in game.view().cargo


def test_on_foot_nobody_reloads_from_the_vehicle():
    game = MapGame(AMBUSH).set("gunner", ammo=0, gear=[]).place("gunner", (0, 2)).round()
    assert game["gunner"].ammo == 0 and book.DRUM in game.view().cargo


def test_an_empty_gun_in_the_turret_counts_as_armed_while_the_vehicle_has_a_drum():
    game = MapGame(AMBUSH).set("gunner", ammo=0, gear=[]).place("gunner", (1, 0))
    assert game.post("gunner").target == "e1" and "covering" in game.options()


@pytest.mark.parametrize(
    ("condition", "meters"), [(VehicleState.SOUND, 18), (VehicleState.DAMAGED, 9)]
)
def test_it_moves_eighteen_meters_or_half_of_that_with_its_riders(condition, meters):
    game = in_condition(MapGame(QUIET_ROAD), condition).order("drive", (22, 0)).do("roll")
    assert (game.state.round, game.board.vehicle) == (1, (meters, 0))
    assert [game.at("leader"), game.at("gunner")] == [(meters, 1), (meters + 1, 0)]


def test_a_drive_goes_on_until_it_is_there():
    game = MapGame(QUIET_ROAD).order("drive", (22, 0)).round().round()
    assert (game.board.vehicle, game.board.driver, game.kind) == ((22, 0), "", "round")


def test_it_needs_a_driver_inside_and_must_not_have_broken_down():
    assert MapGame(AMBUSH).picks("drive", "who") == ["leader"]
    assert "drive" not in MapGame(AMBUSH).place("leader", (0, 2)).options()
    assert "drive" not in in_condition(MapGame(AMBUSH), VehicleState.BROKEN_DOWN).options()


@pytest.mark.parametrize("obstacle", ["=", "#", "M"])
def test_it_drives_over_no_cover_wall_or_soldier(obstacle):
    game = MapGame(QUIET_ROAD.replace("VG......", f"VG.....{obstacle}"))
    assert "cannot get there" in game.preview("drive", (22, 0)).problem


def test_under_fire_it_takes_a_mechanics_check_and_a_defeat_stalls_it():
    game = MapGame(AMBUSH).order("drive", (6, 0)).do("roll")
    assert (game.top.pool.skill, game.top.setup.risk) == (Skill.MECHANICS, RISK)
    game.do("roll").roll(661, 2).do("defeat")
    assert (game.board.vehicle, game.board.vehicle_damage) == ((0, 0), DAMAGE_IF_STALLED)
    assert game.finish_round().round().board.vehicle == (6, 0)


def test_ruling_44_an_enemy_that_cannot_reach_the_vehicle_forces_no_check():
    game = MapGame(AMBUSH, foes={"a": {"weapon": Weapon(reach=3)}})
    assert "no check" in game.preview("drive", (2, 0)).notes[0]
    assert game.order("drive", (2, 0)).do("roll").board.vehicle == (2, 0)


def test_an_enemy_that_sees_only_its_nose_forces_the_check_and_shows_itself():
    picture = "V.........\nL.........\n#######.##\n#######.##\n#######.##\n#######a##"
    game = MapGame(picture).order("drive", (4, 0)).do("roll")
    assert game.kind == "pool" and game.tokens(Piece.LAST_SEEN, ANA) == [(7, 5)]


def test_ruling_18_the_driver_is_given_no_med_evac_duty():
    game = MapGame(AMBUSH.replace("L..", "LMC")).bleed("leader")
    assert game.options()["duty-radio"].value == "commo"
    assert "commo" not in game.order("drive", (6, 0), who="commo").choices("duty-radio")


def test_ruling_18_a_driver_who_has_had_their_action_cannot_drive_under_fire():
    game = MapGame(AMBUSH).order("drive", (6, 0)).check("leader", "heroics").win().round()
    assert game.board.vehicle == (0, 0) and game.round().board.vehicle == (6, 0)


def test_driving_off_the_far_edge_pushes_through():
    game = MapGame(AMBUSH).do("drive").round()
    assert game.kind == "round" and game.round().state.progress.flags == ("through",)


def test_it_waits_at_the_edge_for_anyone_on_foot():
    game = MapGame(AMBUSH.replace("=a", f"=a{'.' * 12}M"))
    assert "wait at the edge for Quinn" in game.preview("drive", (26, 0)).notes[1]
    assert game.order("drive", (26, 0)).round().round().kind == "round"
    assert game.move("medic", (26, 0)).round().state.progress.flags == ("through",)
