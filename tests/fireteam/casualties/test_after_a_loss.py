"""Ruling 34: when a lost Soldier is replaced, and when the mission is lost."""

from ctov_tui.fireteam.model.enums import Progress
from ctov_tui.fireteam.model.mission import Objective
from tests.fireteam.game import ANA, Game, mission, seated


def lose(game, who="gunner"):
    return game.act("wound", who=who, what="lose")


def test_the_replacement_joins_when_the_fight_is_over():
    game = lose(Game().fight(count=2)).quiet_round()
    assert (game.kind, len(game.state.present)) == ("round", 3)
    assert game.logged("SoldierLost")[0].endswith("A replacement joins when the fight is over.")
    assert game.quiet_round().kind == "replacement" and game.logged("FightWon")
    assert (len(game.do("ready").state.present), game.kind) == (4, "field")


def test_each_player_replaces_their_own_after_the_fight():
    game = lose(lose(seated().fight(count=1)), "leader")
    assert game.kinds(ANA) == []
    game.act("enemy", which="e1", damage=2).do("ready", seat=ANA).do("ready")
    assert sorted(each.seat for each in game.state.present)[:2] == ["ana", "ben"]


def test_the_replacement_does_not_wait_for_a_med_evac():
    game = lose(Game().bleed("leader").fight(count=1)).act("enemy", which="e1", damage=2)
    assert (game.kind, game.do("ready").kind) == ("replacement", "evac-round")


def test_an_evacuee_is_replaced_under_fire():
    game = Game().fight().bleed().act("evac", ruling="lift")
    assert (game.kind, game.state.under_fire) == ("replacement", True)


def test_a_mission_that_ends_in_the_fight_replaces_them_at_base():
    game = lose(Game().fight()).act("end").do("ready")
    assert (game.kind, len(game.state.present)) == ("review", 4)


def wiped_out():
    done = mission(objectives=(Objective(name="Bridge", progress=Progress.MET),))
    game = lose(Game(done, team=["leader", "gunner"]).fight())
    return lose(game, "leader")


def test_with_no_soldier_left_the_mission_is_lost_whatever_it_achieved():
    game = wiped_out()
    assert (len(game.logged("MissionLost")), game.state.fight) == (1, None)
    assert game.do("ready").do("ready").prompt().title == "Test: not accomplished"
    (record,) = game.do("award").state.history
    assert (record.success, record.losses) == (False, 2)


def test_the_commander_may_overrule_a_lost_mission():
    game = wiped_out().do("ready").do("ready").do("adjust", failed="no")
    assert game.do("award").state.history[0].success


def test_a_soldier_who_is_bleeding_out_can_still_carry_on():
    game = lose(Game(team=["leader", "gunner"]).fight().bleed("leader"))
    assert (game.kind, game.state.progress.team_lost) == ("evac-round", False)


def test_the_commander_is_warned_before_losing_the_last_soldier():
    game = Game(team=["gunner"]).bleed().do("roll").fail()
    assert game.options()["lose"].detail == "for good; nobody is left, so the mission fails"
    assert game.do("lose").state.progress.team_lost


def test_a_team_that_is_lost_on_a_map_ends_the_mission_at_once():
    game = Game(team=["leader"]).fight(map="village").act("wound", who="leader", what="lose")
    assert game.state.progress.team_lost and game.state.fight is None
