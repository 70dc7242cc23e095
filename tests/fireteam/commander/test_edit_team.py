"""The Commander's direct edits to Soldiers, the team and the rulings."""

import pytest

from ctov_tui.fireteam.model.enums import (
    Injury,
    Skill,
)
from ctov_tui.fireteam.model.scenes import (
    NarrationScene,
)
from ctov_tui.fireteam.model.soldier import Boosts
from ctov_tui.kernel.refusal import Refusal
from ctov_tui.kernel.seats import COMMANDER
from tests.fireteam.game import ANA, Game, mission
from tests.fireteam.looking import (
    at_base,
    form,
    items,
)


def edits(game):
    return {each.id for each in game.engine.actions(game.state, COMMANDER) if each.group == "Edit"}


def test_edits_are_offered_only_where_there_is_something_to_edit():
    always = {"comradery", "rulings"}
    assert edits(at_base().set(team=())) == always
    scripted = mission(scenes=(NarrationScene(id="a"),))
    assert edits(Game(scripted, afield=False)) == always | {"numbers", "gear", "condition"}
    afield = always | {"numbers", "gear", "condition", "wound", "civilians", "tally"}
    assert (edits(Game()), edits(Game(scripted))) == (afield, afield | {"clock"})
    assert edits(Game().set(team=())) == always | {"civilians", "tally"}


def test_every_number_on_a_sheet_can_be_set():
    game = Game().set("medic", boosts=Boosts(skills=(Skill.HEROICS, Skill.SECURITY)))
    numbers = {"damage": 7, "morale": 10, "ammo": 2, "shaken": 1, "points": 5}
    game.act(
        "numbers", who="medic", threshold=8, most_morale=10, skill="heroics", pips=2, **numbers
    )
    medic = game["medic"]
    assert {name: getattr(medic, name) for name in numbers} == numbers
    assert (medic.threshold, medic.max_morale) == (8, 10)
    assert (medic.pips(Skill.HEROICS), medic.pips(Skill.SECURITY)) == (2, 1)


def test_the_lowest_numbers_can_be_set():
    zeroes = dict.fromkeys(("damage", "morale", "ammo", "shaken", "points", "pips"), 0)
    medic = Game().act("numbers", who="medic", threshold=1, most_morale=1, **zeroes)["medic"]
    assert (medic.damage, medic.morale, medic.ammo, medic.shaken, medic.points) == (0,) * 5
    assert (medic.threshold, medic.max_morale, medic.boosts.skills) == (1, 1, ())


def test_the_log_names_only_what_changed():
    game = Game()
    game.events.clear()
    game.act("numbers", who="medic").act("numbers", who="medic", ammo=2)
    assert game.log(ANA) == f"The Commander edits {game['medic'].name}: Ammunition from 15 to 2."


@pytest.mark.parametrize(
    ("action", "values", "reason"),
    [
        ("numbers", {"damage": 6}, "below the Threshold"),
        ("numbers", {"morale": 9}, "above full Morale"),
        ("numbers", {"most_morale": 0, "morale": 0}, "whole number"),
        ("gear", {"give": "ifak"}, "no room"),
        ("gear", {}, "Choose something"),
        ("wound", {"what": "mend"}, "not one of the choices"),
        ("wound", {"what": "stop"}, "not one of the choices"),
    ],
)
def test_an_impossible_edit_is_refused(action, values, reason):
    with pytest.raises(Refusal, match=reason):
        Game().act(action, who="medic", **values)


def test_gear_is_given_taken_or_swapped():
    game = Game().set("commo", gear=["ifak"] * 3)
    game.act("gear", who="commo", give="flashlight")
    game.act("gear", who="commo", take="IFAK", give="binoculars")
    game.act("gear", who="commo", take="IFAK")
    assert items(game["commo"].gear) == ["ifak", "flashlight", "binoculars"]


def test_a_soldier_is_wounded_and_mended():
    game = Game().act("wound", who="medic", amount=2).act("wound", who="medic")
    for injury in ("leg", "arm", "leg"):
        game.act("wound", who="medic", what="injury", injury=injury)
    game.act("wound", who="medic", what="mend", injury="leg")
    assert (game["medic"].damage, game["medic"].injuries) == (3, ("arm", "leg"))
    assert game.bleed().act("wound", who="gunner", what="stop")["gunner"].status == "active"


@pytest.mark.parametrize(("legs", "warned"), [(2, False), (3, True)])
def test_ruling_27_the_form_warns_of_an_injury_too_many(legs, warned):
    game = Game().set("medic", injuries=(Injury.LEG,) * legs)
    assert bool(form(game, "wound", who="medic", what="injury", injury="leg").notes) == warned


@pytest.mark.parametrize(
    ("values", "total", "kind"),
    [({}, 3, "ComraderyEarned"), ({"total": 4}, 4, "Overridden"), ({"total": 0}, 0, "Overridden")],
)
def test_one_more_comradery_is_an_award_and_any_other_total_is_an_edit(values, total, kind):
    game = Game().set(comradery=2).act("comradery", **values)
    assert (game.state.comradery, game.events[-1].kind) == (total, kind)


@pytest.mark.parametrize(("unit", "public"), [("hour", True), ("", False)])
def test_setting_the_clock_is_secret_if_the_clock_is(unit, public):
    game = Game(mission(clock=unit, scenes=(NarrationScene(id="a"),))).act("clock", delay=3)
    assert (game.state.progress.delay, game.events[-1].reaches(ANA)) == (3, public)
    assert game.act("clock", delay=0).state.progress.delay == 0


def test_the_rulings_can_be_changed_in_play():
    game = Game().act("rulings", ties="both")
    assert game.state.rulings.ties == "both"
    assert game.events[-1].text == "The Commander edits the rulings: ties from soldier to both."


@pytest.mark.parametrize(
    ("action", "values", "line"),
    [
        ("gear", {"take": "IFAK"}, "The Commander takes IFAK from {}."),
        ("wound", {"amount": 2}, "The Commander rules that {} takes 2 Damage."),
        ("comradery", {}, "Comradery +1: good role-playing."),
        ("comradery", {"reason": "a song"}, "Comradery +1: a song."),
        ("civilians", {}, "1 civilian casualty."),
    ],
)
def test_the_players_are_told_of_an_edit(action, values, line):
    game = Game().act(action, **values)
    assert game.log(ANA).endswith(line.format(game["leader"].name))


def test_a_form_shows_what_the_edit_would_do():
    assert form(Game(), "gear", take="IFAK").notes == ("3 of 4 slots.",)
    assert form(Game(), "wound", amount="2").notes == ("Amari takes 2 Damage (2 of 6)",)


@pytest.mark.parametrize("action", ["numbers", "gear", "wound"])
def test_the_choice_of_soldier_leads_the_form_so_that_values_do_not_carry_over(action):
    assert [field.id for field in form(Game(), action).fields if field.leads] == ["who"]


@pytest.mark.parametrize(
    ("action", "field"), [("numbers", "threshold"), ("wound", "amount"), ("civilians", "number")]
)
def test_zero_is_refused_where_it_would_mean_nothing(action, field):
    assert "whole number from 1" in form(Game(), action, **{field: "0"}).problem
