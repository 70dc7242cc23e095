"""A fight that has to be won by a given round."""

import pytest

from ctov_tui.fireteam.model.mission import EnemyGroup
from ctov_tui.fireteam.model.scenes import Branch, CombatScene, Deadline
from ctov_tui.kernel.refusal import Refusal
from tests.fireteam.game import ANA, Game, mission


def courier(rounds, **more):
    scene = CombatScene(
        id="fight",
        enemies=("Guard", *more),
        deadline=Deadline(rounds=rounds, then="the courier gets away"),
        success=Branch(set=("won",)),
        defeat=Branch(set=("lost",)),
    )
    late = [EnemyGroup(name=name, arrives=arrives) for name, arrives in more.items()]
    game = Game(mission(enemies=(EnemyGroup(name="Guard"), *late), scenes=(scene,)))
    return game.do("go").do("who", who="")


def play_a_round(game):
    """The team always fires first, and the guard outlasts it."""
    game.act("enemy", toughness=20, damage=0).do("roll")
    while game.kind == "shots":
        game.roll(6, 2)
    return game


def test_the_players_are_told_and_the_rounds_are_counted_against_it():
    game = courier(2)
    assert "Win by the end of round 2, or the courier gets away." in game.log(ANA)
    assert play_a_round(game).view(ANA).phase == "Fire Fight, round 2 of 2"


def test_the_fight_is_lost_when_the_last_round_ends():
    game = play_a_round(play_a_round(courier(2)))
    assert "Time is up: the courier gets away." in game.log(ANA)
    assert (game.state.fight, set(game.state.progress.flags)) == (None, {"lost"})


def test_it_can_be_won_in_the_last_round_and_nobody_arrives_after_that():
    game = courier(1, Latecomer=5).do("roll").roll(6, 1)
    assert (game.state.fight, set(game.state.progress.flags)) == (None, {"won"})


def test_a_med_evac_goes_on_after_it():
    game = courier(1).bleed().act("enemy", toughness=20).do("roll")
    while game.kind != "evac-round":
        game.win() if game.kind == "pool" else game.roll(6, *[2] * (len(game.dice) - 1))
    assert game.view().phase == "Med Evac, round 2" and game.state.fight.deadline is None


def test_the_commander_moves_it_or_lifts_it_but_not_into_the_past():
    game = play_a_round(courier(2))
    with pytest.raises(Refusal, match="already round 2"):
        game.act("deadline", deadline=1)
    assert game.act("deadline", deadline=5).view().phase == "Fire Fight, round 2 of 5"
    assert play_a_round(game.act("deadline", deadline=0)).view().phase == "Fire Fight, round 3"
