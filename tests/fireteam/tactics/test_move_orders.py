"""The named destinations that the plain mode lists, and what a move's form says first."""

from attrs import evolve

from ctov_tui.fireteam.model.enums import VehicleState
from ctov_tui.fireteam.views.parts import Posture
from tests.fireteam.mapped import MapGame, lane

FLANK = """
    L=.......=a.
    M=..........
    ............
    ............
    ..........=.
    ............
"""


def named(game, order="move", **values):
    """Each square's name, the best first."""
    *choices, _any_other = game.fields(order, **values)["where"].choices
    return {tuple(map(int, each.value.split(","))): each.label for each in choices}


def test_a_destination_is_named_by_its_cover_way_and_flanks():
    names = named(MapGame(FLANK), who="medic")
    assert "low cover, 11 m south-east, flanks Foe (a)" in names.values()
    assert names[0, 1] == "stay put"


def test_every_named_destination_can_be_ordered_and_is_as_it_says():
    names = named(MapGame(FLANK), who="medic")
    assert len(names) > 2
    for square, name in names.items():
        game = MapGame(FLANK).do("move", who="medic", where="{},{}".format(*square))
        game.place("medic", square)
        assert ("flanks" in name) == game.view().enemies[0].outflanked, name
        assert ("open to" in name) == (Posture.EXPOSED is game.hold_fire("leader").posture("medic"))


def test_a_buddy_who_needs_aid_in_the_open_is_a_destination():
    game = lane("G.....M").set("gunner", damage=5)
    assert named(game, who="medic")[1, 0] == "beside Doyle, 5 m west, no enemy in sight"
    assert named(game, who="gunner")[5, 0] == "beside Quinn, 5 m east, no enemy in sight"


def test_the_landing_zone_and_where_an_enemy_was_last_seen_are_destinations():
    game = MapGame("GL......a#.\n" + ".........#.\n" * 5).place("e1", (10, 0))
    names = " ".join(named(game.place("gunner", (0, 5)).bleed(), who="leader").values())
    assert "the landing zone" in names and "where an enemy was last seen" in names


BY_THE_VEHICLE = """
    M=.......=a.
    ............
    ............
    ........V...
    ............
    ........L...
"""


def test_a_seat_inside_the_vehicle_is_not_said_to_flank():
    game = MapGame(BY_THE_VEHICLE).place("leader", (10, 5))
    names = named(game, who="leader")
    assert names[10, 4] == "in the vehicle, 1 m north"
    assert "unable to shoot" in game.preview("move", (10, 4), who="leader").notes[-1]


def test_a_seat_in_a_wreck_is_not_said_to_be_out_of_the_line_of_fire():
    game = MapGame(BY_THE_VEHICLE)
    game.set(vehicle=evolve(game.state.vehicle, condition=VehicleState.BROKEN_DOWN))
    assert "There: cover from Foe (a)." in game.preview("move", (10, 4), who="leader").notes


def test_a_move_of_several_rounds_says_how_many_checks_it_takes():
    way, crosses, check, *_ = MapGame(FLANK).preview("move", (9, 3), who="medic").notes
    assert "2 rounds." in way and "in sight of Foe (a)" in crosses
    assert check.endswith("2 checks in all.")


def test_covering_fire_and_smoke_name_their_squares_too():
    game = MapGame(FLANK)
    assert named(game, "covering", who="leader")[10, 0] == "Foe (a), 10 m east"
    assert named(game, "smoke", who="leader")[6, 0] == "in front of Foe (a), 6 m east"


def test_a_long_move_says_if_it_stops_in_the_open_on_the_way():
    game = MapGame(FLANK)
    warning = "Stops this round with NO COVER from Foe (a)."
    assert warning in " ".join(game.preview("move", (9, 5), who="leader").notes)
    assert warning not in " ".join(game.preview("move", (4, 3), who="leader").notes)
