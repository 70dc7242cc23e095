"""Soldier Creation: adding, editing, retiring and recalling Soldiers."""

import pytest

from ctov_tui.fireteam.model import book
from ctov_tui.fireteam.soldiers.roster import roster_offers
from ctov_tui.fireteam.solo import PLAYER
from ctov_tui.kernel.seats import COMMANDER
from tests.fireteam.game import ANA, BEN, Game
from tests.fireteam.looking import (
    actions,
    at_base,
    choices,
    defaults,
    form,
    items,
    logged,
    option_form,
)

ROSTER = {"make", "ready", "edit", "retire", "recall"}


def offered(game, seat=COMMANDER):
    return actions(game, seat) & ROSTER


def ids(soldiers):
    return [each.id for each in soldiers]


def test_a_team_holds_eight_not_counting_stand_ins():
    game = Game().act("retire", who="medic")
    for _ in range(4):
        game.act("ready")
    assert (len(game.state.team), offered(game)) == (8, {"edit", "retire"})
    assert offered(game.set("commo", stands_in_for="gunner")) == ROSTER


def test_a_player_retires_only_their_own_soldier_only_at_base_and_recalls_nobody():
    game = at_base().set("medic", seat=ANA.id).act("retire", who="commo")
    assert offered(game, ANA) == {"make", "ready", "edit", "retire"}
    assert offered(game, BEN) == {"make", "ready"}
    game.do("mission").do("own").do("brief").do("go")
    assert offered(game, ANA) == {"edit"}


def test_a_soldier_retired_on_a_mission_is_replaced_in_the_same_place_and_seat():
    game = Game().set("gunner", seat=ANA.id, stands_in_for="commo").act("retire", who="gunner")
    new = game.state.team[1]
    assert ids(game.state.team) == ["leader", new.id, "medic", "commo"]
    assert (new.mos.id, new.seat, new.stands_in_for) == ("gunner", ANA.id, "commo")
    assert (game["gunner"].status, game["gunner"].stands_in_for) == ("retired", "")


def test_a_mission_cannot_lose_its_last_soldier_but_a_base_can():
    assert "at least one" in form(Game(team=["medic"]), "retire", replace="no").problem
    assert not form(Game(team=["medic"]), "retire", replace="yes").problem
    assert not form(Game(team=["medic", "commo"]), "retire", replace="no").problem
    assert at_base(team=["medic"]).act("retire").state.team == ()


def test_a_retired_soldier_comes_back_rested_and_a_lost_one_never():
    game = Game().act("wound", who="gunner", what="lose").do("ready")
    assert "recall" not in offered(game)
    game.set("medic", damage=3).act("retire", who="medic", replace="no")
    assert choices(form(game, "recall"), "who") == ["medic"]
    game.act("recall")
    assert (ids(game.state.team)[-1], ids(game.state.bench)) == ("medic", ["gunner"])
    assert (game["medic"].status, game["medic"].damage) == ("active", 0)


def test_nobody_comes_back_to_a_team_that_has_their_name():
    game = at_base().act("retire", who="medic")
    game.act("edit", who="commo", name=game["medic"].name)
    assert "Rename that one first" in form(game, "recall").problem


@pytest.mark.parametrize(("change", "damage"), [({"age": 30}, 2), ({"background": "respect"}, 0)])
def test_at_base_a_change_that_affects_play_rests_the_soldier(change, damage):
    game = at_base().set("commo", damage=2).act("edit", who="commo", **change)
    assert game["commo"].damage == damage


def test_on_a_mission_a_player_may_change_only_name_age_and_story():
    game = Game().set("medic", seat=ANA.id).act("edit", ANA, name="Doc", age=30, story="New.")
    assert (game["medic"].name, game["medic"].age, game["medic"].story) == ("Doc", 30, "New.")
    assert "only the Commander" in form(game, "edit", ANA, mos="driver").problem


def test_on_a_mission_a_new_mos_keeps_what_still_fits():
    game = Game().set("leader", ammo=3, damage=2, gear=["ifak"])
    leader = game.act("edit", who="leader", mos="medic")["leader"]
    assert (leader.morale, leader.ammo, leader.damage, items(leader.gear)) == (8, 3, 2, ["ifak"])
    leader = game.set("leader", morale=1).act("edit", who="leader", mos="gunner")["leader"]
    assert (leader.morale, leader.ammo) == (1, 50)


def test_on_a_mission_kit_is_issued_again_only_if_it_changed_or_no_longer_fits():
    def gear_after(carried, **change):
        game = Game().set("medic", loadout=(book.RATION,), gear=["ifak"] * carried)
        return items(game.act("edit", who="medic", **change)["medic"].gear)

    assert gear_after(4, background="respect") == ["ifak"] * 4
    assert gear_after(5, background="respect") == ["food-ration"]
    assert gear_after(4, carry_1="flashlight") == ["flashlight"]


def test_packing_keeps_gear_that_was_given_unless_the_loadout_changes():
    game = Game(afield=False).set("commo", gear=["ifak"]).do("pack", who="commo", pack_1="ifak")
    assert (game["commo"].packed, items(game["commo"].gear)) == ((book.IFAK,), ["ifak"])
    game.do("pack", who="commo", carry_1="binoculars")
    assert items(game["commo"].gear) == [each.id for each in game["commo"].loadout]


def test_a_solo_player_is_offered_a_swap_for_the_soldier_that_they_did_not_choose():
    game = at_base().go_solo()
    assert defaults(form(game, "make", PLAYER))["instead"] == "-"
    game.set("leader", introduced=False)
    assert choices(form(game, "make", PLAYER), "instead") == ["-", "leader"]
    game.act("make", PLAYER, name="Mine")
    assert [each.id for each in game.state.team if each.seat == PLAYER.id] == ["mine"]
    game.act("make", PLAYER, name="Also", instead="-")
    assert defaults(form(game, "make", PLAYER))["instead"] == "-"
    assert "instead" not in defaults(form(at_base(), "make"))


def test_a_stand_in_is_listed_just_after_the_soldier_whom_they_replace():
    game = Game().bleed().act("evac", ruling="lift").do("ready")
    assert [each.stands_in_for for each in game.state.team] == ["", "", "gunner", "", ""]


def test_a_player_is_never_offered_retirement_on_a_mission():
    state = Game().set("medic", seat=ANA.id).state
    assert "retire" not in ids(roster_offers(state, ANA))


def test_every_change_to_the_roster_is_logged():
    game = Game(afield=False)
    logged(game)
    game.act("ready").do("pack").act("retire")
    assert logged(game) == ["SoldierJoined", "SoldierEdited", "SoldierRetired"]
    old = game["medic"].name
    game.act("edit", who="medic", age=30).act("edit", who="medic", name="Doc")
    assert game.log() == f"{old}'s sheet is changed.\n{old}'s sheet is changed, now Doc."


def test_the_choice_of_soldier_leads_the_form_so_that_values_do_not_carry_over():
    game = Game(afield=False)
    assert form(game, "edit").fields[0].leads and option_form(game, "pack").fields[0].leads
