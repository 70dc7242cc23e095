"""The Mission Hub: showing a hidden entry to the players."""

import pytest

from ctov_tui.fireteam.missions.reveal import reveal
from ctov_tui.fireteam.model.mission import (
    Person,
)
from ctov_tui.fireteam.transition import Transition
from tests.fireteam.game import ANA, Game, mission
from tests.fireteam.looking import events_of

HUB = mission(people=(Person(name="Oda", hidden=True), Person(name="Bo")))


def revealing(id, afield=True, **how):
    game = Transition(Game(HUB, afield=afield).state)
    reveal(game, id, **how)
    return game


def test_a_hidden_entry_is_shown_and_remembers_that_it_was_hidden():
    game = revealing("oda")
    assert [(p.name, p.hidden, p.revealed) for p in game.mission.people] == [
        ("Oda", False, True),
        ("Bo", False, False),
    ]
    assert game.revealed and [event.reaches(ANA) for event in events_of(game)] == [True]


@pytest.mark.parametrize("id", ["bo", "nobody"])
def test_anything_else_is_left_alone(id):
    game = revealing(id)
    assert (game.revealed, events_of(game), game.mission) == (False, [], Game(HUB).state.mission)


def test_players_are_not_told_before_the_briefing_or_of_a_quiet_reveal():
    assert [event.reaches(ANA) for event in events_of(revealing("oda", afield=False))] == [False]
    assert events_of(revealing("oda", quietly=True)) == []
