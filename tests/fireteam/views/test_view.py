"""What a seat's view says about the game."""

import pytest
from attrs import evolve

from ctov_tui.fireteam.model import book
from ctov_tui.fireteam.model.pool import Use
from ctov_tui.fireteam.views.parts import Clock, HiddenGroup, Posture
from ctov_tui.kernel.seats import COMMANDER
from tests.fireteam.game import ANA, Game, alone, mission


def test_a_player_learns_the_mission_at_the_briefing():
    game = Game(evolve(mission(clock="hour", tips={"pool": "Hi"}), name="Lifeline"), afield=False)

    def known(seat):
        view = game.view(seat)
        return view.title, view.reward, view.clock, view.guided

    assert known(ANA) == ("Test", None, None, False)
    assert known(COMMANDER) == ("Lifeline", 10, Clock(0, "hour", 0), True)
    assert (game.do("brief").view().afield, known(ANA)) == (False, known(COMMANDER))
    assert (game.do("go").view().afield, Game().view().clock, Game().view().guided) == (
        True,
        None,
        False,
    )


def test_views_are_equal_only_if_they_show_the_same():
    game = Game()
    before = game.view()
    assert before == game.view() and before != game.set(comradery=1).view() and before != "view"


def test_each_soldiers_posture_under_fire():
    game = Game().act("ready")
    assert {each.posture for each in game.view().team} == {None}
    game.fight().set_post("leader", sheltered=True).set_enemy("e1", flanks="gunner").set_post(
        "medic", cover=False
    ).set_post("commo", flanking="g1")
    assert [each.posture for each in game.view().team] == [
        Posture.SHELTERED,
        Posture.FLANKED,
        Posture.EXPOSED,
        Posture.FLANKING,
        Posture.IN_COVER,
    ]


def test_an_order_to_move_is_shown_while_under_fire():
    game = Game().fight(count=1).bleed().do("move", who="leader", where="flank-g1")
    move, none = (each.move for each in game.view().team[:2])
    assert (move.meters, move.group, none) == (12, "Enemy", None)
    assert game.act("enemy", damage=2).view().team[0].move is None


def test_an_evacuee_is_listed_until_they_are_replaced():
    game = Game().fight().bleed().act("evac", ruling="lift")
    gunner = game.view().team[1]
    assert (gunner.soldier.id, gunner.posture) == ("gunner", None)
    assert "gunner" not in [each.soldier.id for each in game.do("ready").view().team]


def test_the_active_soldier_is_the_one_whose_check_or_exchange_it_is():
    games = (Game(), Game().check(), Game().fight().do("one", who="commo"))
    assert [[each.soldier.id for each in game.view().team if each.active] for game in games] == [
        [],
        ["medic"],
        ["commo"],
    ]


def test_only_the_commander_sees_tactics_and_hidden_enemies():
    game = Game().fight(count=1, toughness=3).fight(count=1).fight(name="Spy", arrival="hidden")
    game.set_enemy("e1", damage=1).set_post("medic", flanking="g1").set_post("commo", flanking="g9")
    assert [(each.left, each.outflanked, each.tactic) for each in game.view().enemies] == [
        (2, True, "hold"),
        (2, False, "hold"),
    ]
    assert game.view().hidden_enemies == (HiddenGroup("Spy", 2),)
    assert (game.view(ANA).enemies[0].tactic, game.view(ANA).hidden_enemies) == (None, ())


def test_a_pool_being_built_shows_the_tools_that_would_improve_it():
    game = Game()
    assert (game.view().check, game.view().helpful_tools()) == ("", [])
    view = game.check("commo", "mechanics").view()
    assert (view.check, view.helpful_tools()) == (
        "Mechanics: High risk, the outcome at stake",
        [Use("commo", book.MULTI_TOOL)],
    )
    assert game.do("gear-multi-tool", "commo").view().helpful_tools() == []


def test_the_dice_of_a_check_are_shown_until_it_is_settled():
    game = Game().check().do("roll")
    assert (game.view().dice_are_down, game.view().rolled, game.view().free_after_a_reroll) == (
        False,
        None,
        0,
    )
    view = game.roll(5, 6521).view()
    assert (
        view.dice_are_down,
        view.rolled.dice,
        view.rolled.spare_morale,
        view.rolled.declined,
    ) == (True, (6, 5, 2, 1), 28, False)
    assert (view.free_after_a_reroll, view.shots) == (pytest.approx(1 / 3), None)


def test_the_dice_of_an_exchange_are_shown_once_they_are_rolled():
    game = Game().fight(toughness=4).set_enemy("e1", damage=1).do("one")
    assert (game.view().dice_are_down, game.view().shots) == (False, None)
    view = game.roll(1, 3).view()
    assert (view.dice_are_down, view.shots.enemy_left, view.shots.result.incoming) == (True, 3, 2)


def test_the_view_counts_rounds_and_says_if_play_is_solo():
    view = Game().fight(toughness=9).quiet_round().view()
    assert (view.round, view.solo, alone().view().solo) == (1, False, True)
