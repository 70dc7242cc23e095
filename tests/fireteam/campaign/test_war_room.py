"""Downtime between missions: the war room."""

import pytest
from attrs import evolve

from ctov_tui.fireteam.campaign.war_room import MissionFile
from ctov_tui.fireteam.engine import Fireteam
from ctov_tui.fireteam.model.campaign import (
    MissionRecord,
)
from ctov_tui.fireteam.model.enums import (
    Difficulty,
    MissionType,
)
from ctov_tui.fireteam.model.front import NO_FRONT, Front, FrontMission
from tests.fireteam.game import mission
from tests.fireteam.looking import (
    at_base,
    option_form,
)


def file(name, **parts):
    return MissionFile(name.lower(), f"{name}.toml", evolve(mission(**parts), name=name))


def in_the_war_room(*shelf, history=(), generate=None, front=NO_FRONT):
    game = at_base().set(history=history)
    game.engine = Fireteam(lambda: shelf, generate=generate)
    game.engine.front = lambda state: front
    return game.do("mission")


def played(name, *sequels):
    return MissionRecord(name, MissionType.ESCORT, True, 10, 0, 0, sequels)


def test_missions_are_sorted_new_then_following_then_unguided_then_easiest():
    game = in_the_war_room(
        file("Played", difficulty=Difficulty.EASY),
        file("Guided", tips={"pool": "Roll."}, difficulty=Difficulty.EASY),
        file("Hard", difficulty=Difficulty.HARD),
        file("Unrated"),
        file("Easy", difficulty=Difficulty.EASY),
        file("Sequel", difficulty=Difficulty.HARD),
        history=(played("A", "Hard"), played("B", "Hard"), played("PLAYED", "Played", "sequel")),
    )
    assert [(each.label, each.detail) for each in game.prompt().options[1:-1]] == [
        ("Sequel", "Escort, hard, a sequel"),
        ("Easy", "Escort, easy"),
        ("Unrated", "Escort"),
        ("Hard", "Escort, hard"),
        ("Guided", "Escort, guided"),
        ("Played", "Escort, easy, played"),
    ]
    assert game.prompt().lines == ("Last mission: PLAYED, accomplished.",)


def test_missions_of_one_name_show_their_files():
    options = in_the_war_room(file("Operation Owl"), file("OWL")).prompt().options
    assert [each.detail for each in options[1:-1]] == [
        "Operation Owl.toml, Escort",
        "OWL.toml, Escort",
    ]


@pytest.mark.parametrize(
    ("bad", "lines"),
    [("ab", ("a", "b")), ("abc", ("a", "b", "And 1 other file that cannot be used."))],
)
def test_only_two_unusable_files_are_named(bad, lines):
    assert in_the_war_room(*bad).prompt().lines == lines


def test_choosing_a_mission_leaves_the_war_room_for_its_briefing():
    game = in_the_war_room(file("Owl"))
    assert (list(game.options()), game.prompt().rule) == (
        ["own", "mission-owl", "back"],
        "missions",
    )
    assert (game.do("mission-owl").kind, game.state.mission.name) == ("briefing", "Owl")
    assert game.do("cancel").kind == "muster"


@pytest.mark.parametrize(
    ("values", "asked"),
    [({}, (None, "", 5)), ({"type": "escort", "region": "Ariana"}, ("escort", "Ariana", 5))],
)
def test_the_generator_gets_what_the_form_was_told(values, asked):
    game = in_the_war_room(generate=lambda *given: mission(notes=given[:3]))
    assert game.do("generated", seed=5, **values).state.mission.notes == asked


def test_the_theaters_missions_come_first_and_remember_their_hex():
    wanted = FrontMission("0304", "Varda", MissionType.ESCORT, "supply", lambda avoid: mission())
    game = in_the_war_room(file("Owl"), front=Front(["The line holds."], [wanted]))
    assert list(game.options())[1:3] == ["mission-escort-0304", "mission-owl"]
    assert (game.prompt().lines, game.prompt().rule) == (("The line holds.",), "war-room")
    game.do("mission-escort-0304").do("brief").do("go").act("end").do("award")
    assert game.state.history[0].front == "0304"


def test_the_generated_mission_is_shown_before_it_is_chosen():
    game = in_the_war_room(generate=lambda *given: mission(briefing="Go north."))
    shown = option_form(game, "generated", seed="0")
    assert (shown.notes, shown.problem) == (("Test. Go north.",), "")
