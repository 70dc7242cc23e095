"""Ruling 37: standings from one mission to the next."""

import pytest

from ctov_tui.fireteam.missions.reputation import set_standing
from ctov_tui.fireteam.model.enums import Standing
from ctov_tui.fireteam.model.mission import Location
from ctov_tui.fireteam.phases import take_mission
from ctov_tui.fireteam.transition import Transition
from tests.fireteam.game import GUEST, Game, mission


def kel(briefed="indifferent", actual=None, name="Kel", **more):
    place = Location(
        name=name, briefed=Standing(briefed), actual=actual and Standing(actual), **more
    )
    return mission(locations=(place,))


def home(game):
    return game.act("end").do("award").do("close").do("done")


def left_at(standing, *, tell, first=None):
    """After a mission that moved Kel's standing."""
    game = Game(first or kel())
    transition = Transition(game.state)
    set_standing(transition, "kel", Standing(standing), tell=tell)
    game.state = transition.state
    return home(game)


def briefed(game, written):
    transition = Transition(game.state)
    take_mission(transition, written)
    game.state = transition.state
    return game.act("narrate", text="Next.").do("brief")


def found(game, written):
    (place,) = briefed(game, written).state.mission.locations
    return place.briefed, place.standing


def elsewhere(game, missions):
    for _ in range(missions):
        home(briefed(game, mission()).do("go"))
    return game


def test_the_briefing_reports_what_the_team_last_knew():
    game = left_at("allies", tell=True)
    assert found(game, kel("hostile", name="KEL")) == ("allies", "allies")
    assert game.logged("RewardSet")[-1].startswith("KEL is reported Allies.")


def test_a_secret_move_stays_out_of_the_briefing():
    assert found(left_at("hostile", tell=False), kel("allies")) == ("indifferent", "hostile")


def test_a_place_that_stayed_hidden_gets_the_new_missions_report():
    game = left_at("hostile", tell=False, first=kel("allies", hidden=True))
    assert found(game, kel("distrusting")) == ("distrusting", "hostile")


@pytest.mark.parametrize(
    ("told", "truly", "standing"),
    [
        ("allies", "distrusting", "up-in-arms"),
        ("hostile", "up-in-arms", "allies"),
        ("hostile", "allies", "allies"),
    ],
)
def test_a_twist_shifts_the_true_standing_by_its_steps(told, truly, standing):
    assert found(left_at("indifferent", tell=True), kel(told, truly)) == ("indifferent", standing)


@pytest.mark.parametrize(
    ("left", "missions", "standing"),
    [
        ("hostile", 1, "hostile"),
        ("hostile", 2, "up-in-arms"),
        ("hostile", 3, "up-in-arms"),
        ("hostile", 4, "distrusting"),
        ("allies", 2, "indifferent"),
        ("allies", 4, "indifferent"),
    ],
)
def test_left_alone_it_drifts_towards_where_it_began(left, missions, standing):
    game = elsewhere(left_at(left, tell=True), missions)
    assert "drifts" not in game.log(GUEST)
    assert found(game, kel()) == (left, standing)


def test_it_began_at_its_true_standing():
    game = elsewhere(left_at("indifferent", tell=True, first=kel("allies", "hostile")), 2)
    assert game.state.standings == {"Kel": "distrusting"}


def test_a_visit_starts_the_count_again():
    game = elsewhere(left_at("hostile", tell=True), 1)
    home(briefed(game, kel()).do("go"))
    assert elsewhere(game, 1).state.standings == {"Kel": "hostile"}
