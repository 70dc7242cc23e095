"""What is reported about a campaign that cannot be played."""

from attrs import evolve

from ctov_tui.fireteam.validation import beyond_the_rules, validate
from tests.fireteam.game import Game


def test_a_problem_names_its_place_in_the_save():
    def places(state):
        return [problem.place for problem in validate(state)]

    too_cheerful = Game().set("medic", morale=9).state
    assert places(too_cheerful) == []
    assert [each.place for each in beyond_the_rules(too_cheerful)] == ['team[3 "medic"].morale']
    assert places(evolve(Game().state, mission=None)) == ["mission"]
    assert places(evolve(Game().fight().shoot(1, 4).state, fight=None)) == ["stack[4]"]
