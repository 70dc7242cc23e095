"""Ruling 37: only a free success or a gift raises a standing."""

import pytest

from ctov_tui.fireteam.model import book
from ctov_tui.fireteam.model import scenes as script
from ctov_tui.fireteam.model.enums import Size, Skill
from ctov_tui.fireteam.model.mission import Location
from tests.fireteam.game import Game, mission

PLACES = (Location(name="Kel"), Location(name="Orlec"), Location(name="Ur", size=Size.CITY))
LATER = script.NarrationScene(id="later", location="Kel")


def playing(*scenes):
    return Game(mission(locations=PLACES, scenes=scenes)).set("medic", gear=["food-ration"] * 3)


def gifts(game):
    return game.picks("ration", "use") if "ration" in game.actions() else []


@pytest.mark.parametrize(("place", "offered"), [("kel", ["give-kel"]), ("ur", []), ("", [])])
def test_a_ration_is_given_only_to_the_village_that_the_team_is_in(place, offered):
    assert gifts(playing(LATER).act("whereabouts", place=place)) == offered


def test_no_ration_is_given_in_combat_or_back_at_base():
    assert gifts(playing(LATER)) == ["give-kel"]
    assert gifts(playing(LATER).fight()) == []
    assert gifts(playing(LATER).act("hazard")) == []
    assert gifts(playing(LATER).act("end")) == []


def test_each_village_takes_one_ration_in_a_mission():
    game = playing(LATER).act("ration").do("leave")
    assert gifts(game) == []
    assert gifts(game.act("whereabouts", place="orlec")) == ["give-orlec"]


def school():
    gift = script.SceneChoice(label="Feed them", spend=book.RATION, reputation={"Kel": 1})
    return playing(script.ChoiceScene(id="school", location="Kel", choices=(gift,)), LATER)


def test_a_ration_given_in_the_story_is_that_villages_one():
    game = school().do("way-1").do("tell")
    assert (game.state.location("kel").standing, gifts(game)) == ("allies", [])
    assert school().act("ration").do("leave").do("way-1").kind == "scene"


@pytest.mark.parametrize(
    ("dice", "answer", "standings"),
    [
        ("6111", "succeed", ["allies", "distrusting"]),
        ("6611", "pay", ["indifferent", "distrusting"]),
    ],
)
def test_a_scene_that_is_bought_can_only_lower_a_standing(dice, answer, standings):
    skills = dict.fromkeys((Skill.FIRST_AID, Skill.COMMUNICATIONS), "")
    success = script.Branch(reputation={"Kel": 1, "Orlec": -1})
    game = playing(script.CheckScene(id="a", skills=skills, success=success), LATER)
    game.do("go").do("roll").roll(dice, 2)
    assert ("reputation does not rise" in game.options()[answer].detail) == (answer == "pay")
    game.do(answer)
    while game.kind == "reputation":
        game.do("tell")
    assert [game.state.location(id).standing for id in ("kel", "orlec")] == standings
