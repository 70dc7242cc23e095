"""Ruling 8: the pools that are suggested in a Reaction phase."""

import pytest

from ctov_tui.advisor.fireteam import advise
from ctov_tui.fireteam.model.enums import Injury
from ctov_tui.fireteam.soldiers.creation import enlist, ready_soldier
from ctov_tui.fireteam.transition import Transition
from tests.fireteam.game import TEAM, Game


def attacked(game, cover=0):
    return game.fight(arrival="attack", cover=cover).do("begin")


def suggested(game):
    """Each pool in turn, all of them rolled to a success."""
    pools = []
    while game.kind == "pool":
        pools.append(game.top.pool)
        game.do("roll").roll(1, 6)
        game.do("succeed" if "succeed" in game.options() else "pay")
        if game.kind == "recover":
            game.roll(1)
    return pools


@pytest.mark.parametrize("cover", [0, 6])
@pytest.mark.parametrize("team", [TEAM, TEAM[:3], TEAM[2:]])
def test_once_a_round_everyone_gets_one_helper(team, cover):
    pools = suggested(attacked(Game(team=team, assists="once-per-round"), cover))
    assert sorted(helper for pool in pools for helper in pool.members[1:]) == sorted(team)
    assert [len(pool.helpers) for pool in pools] == [1] * len(team)


def test_a_team_of_eight_gets_one_helper_each():
    game = Game(assists="once-per-round")
    transition = Transition(game.state)
    for _ in range(4):
        enlist(transition, ready_soldier(transition.state))
    game.state = transition.state
    assert [len(pool.helpers) for pool in suggested(attacked(game))] == [1] * 8


def test_helpers_that_nobody_else_needs_fill_the_pool():
    game = Game(assists="once-per-round").act("hazard", who="medic").do("begin")
    assert game.do("roll").dice == [4, 6]


def test_with_unlimited_assists_nobody_is_held_back():
    assert attacked(Game()).do("roll").dice == [4, 6]


def test_the_best_pool_is_not_one_that_takes_the_others_helpers():
    assert "best" not in attacked(Game(assists="once-per-round")).options()


@pytest.mark.parametrize("assists", ["unlimited", "once-per-round"])
def test_everyone_in_the_open_leads_with_heroics_and_reaches_cover(assists):
    game = attacked(Game(assists=assists), cover=6)
    assert [pool.skill for pool in suggested(game)] == ["heroics"] * 4
    assert [game.post(id).cover for id in TEAM] == [True] * 4


@pytest.mark.parametrize(
    ("cover", "changes", "skill"),
    [
        (6, {}, "heroics"),
        (0, {}, "marksmanship"),
        (7, {}, "marksmanship"),
        (6, {"injuries": (Injury.LEG,)}, "marksmanship"),
        (6, {"morale": 0}, "marksmanship"),
    ],
)
def test_the_gunner_gives_up_a_die_only_for_cover_that_can_be_reached(cover, changes, skill):
    game = attacked(Game(team=["gunner"]).set("gunner", **changes), cover)
    assert game.top.pool.skill == skill


def test_the_best_pool_says_when_it_is_best_for_reaching_cover():
    game = attacked(Game(team=["gunner"]), cover=6).do("skill", "marksmanship")
    assert game.options()["best"].detail.startswith("success reaches cover; ")
    assert game.do("best").top.pool.skill == "heroics"


@pytest.mark.parametrize(("cover", "advice"), [(6, "pay"), (0, "defeat")])
def test_the_advisor_pays_for_cover_where_it_would_shrug_off_the_damage(cover, advice):
    game = attacked(Game(team=["commo"]).set("commo", morale=4), cover).do("skill", "heroics")
    game.do("roll").roll("6611", "32")
    assert ("stays in the open" in game.options()["defeat"].detail) == bool(cover)
    assert advise(game.view(), game.prompt()).id == advice
