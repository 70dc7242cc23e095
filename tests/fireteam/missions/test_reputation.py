"""Reputation."""

from ctov_tui.fireteam.model.mission import Location
from tests.fireteam.game import Game, mission


def test_ruling_37_a_move_is_proposed_and_the_briefing_stands():
    game = Game(mission(locations=(Location(name="Kel"),))).check(skill="diplomacy").win()
    assert game.state.mission.locations[0].standing == "indifferent"
    kel = game.do("move").state.mission.locations[0]
    assert (kel.standing, kel.briefed) == ("allies", "indifferent")
