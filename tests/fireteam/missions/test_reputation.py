"""Reputation."""

import pytest

from ctov_tui.fireteam.missions.reputation import is_village, set_standing
from ctov_tui.fireteam.model.enums import (
    Size,
    Standing,
)
from ctov_tui.fireteam.model.mission import (
    Location,
)
from ctov_tui.fireteam.transition import Transition
from ctov_tui.kernel.seats import COMMANDER
from tests.fireteam.game import ANA, Game, mission
from tests.fireteam.looking import events_of


def test_ruling_37_a_move_is_proposed_and_the_briefing_stands():
    game = Game(mission(locations=(Location(name="Kel"),))).check(skill="diplomacy").win()
    assert game.state.mission.locations[0].standing == "indifferent"
    kel = game.do("move").state.mission.locations[0]
    assert (kel.standing, kel.briefed) == ("allies", "indifferent")


def proposed(briefed, actual=None, seat=COMMANDER.id):
    """Just after a success that would raise Kel by a step."""
    kel = Location(name="Kel", briefed=Standing(briefed), actual=actual and Standing(actual))
    game = Game(mission(locations=(kel, Location(name="Far")))).check(skill="diplomacy")
    return game.set("gunner", seat=seat).win()


@pytest.mark.parametrize(
    ("answer", "standing", "briefed", "players_read"),
    [
        ("tell", "up-in-arms", "up-in-arms", True),
        ("move", "up-in-arms", "hostile", False),
        ("leave", "hostile", "hostile", False),
    ],
)
def test_the_commander_tells_the_team_keeps_it_secret_or_declines(
    answer, standing, briefed, players_read
):
    game = proposed("hostile").do(answer)
    kel, far = game.state.mission.locations
    assert (kel.standing, kel.briefed, far.name, game.kind) == (standing, briefed, "Far", "field")
    assert ("Up in Arms" in game.log(ANA)) == players_read


def test_a_move_in_secret_may_bring_the_truth_into_line_with_the_briefing():
    game = proposed("allies", "indifferent")
    assert game.prompt().lines == ("The team was told Allies, but it is really Indifferent.",)
    assert game.do("move").state.location("kel").standing == "allies"


def test_at_the_end_of_the_track_the_question_is_skipped_only_if_that_hides_nothing():
    assert proposed("allies").kind == "field"
    assert list(proposed("hostile", "allies").options()) == ["tell", "move"]
    assert list(proposed("allies", seat=ANA.id).options()) == ["tell", "move"]


@pytest.mark.parametrize(
    ("briefed", "answer", "logged"),
    [("allies", "move", False), ("allies", "tell", True), ("hostile", "move", True)],
)
def test_a_standing_that_stays_is_logged_only_if_there_is_news(briefed, answer, logged):
    game = proposed(briefed, "allies", ANA.id).do(answer)
    assert ("Kel is Allies" in game.log()) == logged


def test_the_question_goes_when_its_place_is_removed():
    assert proposed("hostile").act("hub-locations", which="kel", remove="yes").kind == "field"


def test_telling_the_team_does_not_give_away_a_hidden_place():
    game = Transition(Game(mission(locations=(Location(name="Kel", hidden=True),))).state)
    set_standing(game, "kel", Standing.ALLIES, tell=True)
    assert [event.reaches(ANA) for event in events_of(game)] == [False]


def test_only_a_village_moves_with_each_interaction():
    places = tuple(Location(name=size.label, size=size) for size in Size)
    state = Game(mission(locations=places)).state
    assert [id for id in (*Size, "nowhere") if is_village(state, id)] == ["village"]


def test_a_standing_is_set_in_secret_unless_the_team_is_told():
    game = Transition(Game(mission(locations=(Location(name="Kel"),))).state)
    set_standing(game, "kel", Standing.ALLIES)
    assert game.mission.location("kel").briefed == "indifferent"


def test_the_question_says_what_the_team_knows_and_whether_anything_would_change():
    game = proposed("indifferent")
    assert game.prompt().lines == ("It is Indifferent, as the team has been told.",)
    assert game.options()["move"].label == "Make it Allies, in secret"
    assert proposed("hostile", "allies").options()["move"].label == "It stays Allies, in secret"
