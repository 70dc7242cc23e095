"""Med Evac."""

import pytest

from ctov_tui.fireteam.solo import PLAYER
from tests.fireteam.game import Game, landed


def test_ruling_32_d6_plus_cost_and_defeat_stalls():
    game = Game(stabilize="waives").bleed().do("roll").win().fail().roll(3)
    assert game.state.evac.eta == 5
    assert game.do("roll").win().fail().state.evac.eta == 5
    assert game.do("roll").win().win().state.evac.eta == 4


def test_advancing_runs_to_the_pickup():
    game = Game().bleed().do("roll").win().win().win().roll(2).do("advance")
    for _ in range(6):
        game.roll(1, 6)
    assert (game.kind, game.state.evac.eta) == ("evac-round", 0)


def test_ruling_33_no_cover_fire_without_an_enemy():
    assert landed(Game()).win().win()["gunner"].status == "evacuated"


def test_ruling_33_three_failures_may_crash_it():
    game = landed(Game()).fail().fail().win().win().do("roll").win().fail()
    assert game.do("crash").kind == "replacement"
    assert game["gunner"].status == "evacuated"


def test_a_later_casualty_has_to_be_carried_too():
    game = landed(Game()).fail().win()
    assert "carry" in game.state.evac.done
    assert "carry" not in game.bleed("commo").state.evac.done


def test_ruling_33_a_pickup_is_high_risk_under_fire_and_moderate_otherwise():
    assert landed(Game()).do("roll").dice[0] == 2
    game = Game().fight().bleed().act("evac", ruling="eta", eta=0).do("roll").roll(6, 1)
    assert game.prompt().title.startswith("Signal the helicopter: High risk")


def called(game, rounds=3):
    return game.bleed().do("roll").win().win().win().roll(rounds)


def test_ruling_32_a_cost_that_was_paid_adds_to_the_wait():
    game = Game().bleed().do("roll").win().win().do("roll").roll(6, 1).do("pay")
    assert game.roll(1).state.evac.eta == 3
    assert game.logged("MedEvacCalled") == [
        "The helicopter is 3 rounds away (rolled 1, plus 2 for the Cost)."
    ]


def test_a_call_that_the_commander_rules_on_has_no_cost():
    assert (
        Game()
        .bleed()
        .do("roll")
        .win()
        .win()
        .do("override", result="success")
        .roll(4)
        .state.evac.eta
        == 4
    )


def test_the_wait_is_not_rolled_once_the_commander_has_set_it():
    game = Game().bleed().do("roll").win().win().win().act("evac", eta=4)
    assert (game.kind, game.state.evac.eta) == ("evac-round", 4)
    assert (
        Game().bleed().do("roll").win().win().win().act("evac", ruling="lift").do("ready").kind
        == "field"
    )


def test_ruling_32_an_unmanned_radio_holds_up_the_countdown():
    game = called(Game()).do("duty-radio", "-")
    assert "advance" not in game.options()
    assert (game.do("roll").win().win().kind, game.state.evac.eta) == ("evac-round", 3)


def test_the_table_is_told_when_the_helicopter_stalls_and_when_it_arrives():
    game = called(Game(), 2).do("roll").win().win().fail().do("roll").win().win().win()
    assert (len(game.logged("CountdownStalled")), game.logged("HelicopterArrived")) == (1, [])
    assert len(game.do("roll").win().win().win().logged("HelicopterArrived")) == 1


def test_the_radio_is_not_worked_once_the_helicopter_has_landed():
    assert called(Game()).do("roll").act("evac", eta=0).win().win().kind == "evac-round"


def test_same_again_and_advancing_need_a_round_to_repeat():
    assert not {"again", "advance"} & set(Game().bleed().act("evac", eta=3).options())


def test_same_again_is_one_round():
    game = called(Game()).do("again").roll(1, 6).roll(1, 6).roll(1, 6)
    assert (game.kind, game.state.evac.eta) == ("evac-round", 2)


def test_advancing_stops_after_a_round_with_a_decision():
    game = called(Game()).do("advance").roll(1, 6).roll(1, 6).roll(6, 1).do("pay")
    assert (game.kind, game.state.evac.eta) == ("evac-round", 2)
    assert [frame.tag for frame in game.state.stack] == ["base", "field", "bleeding-out"]


def test_a_solo_player_gives_orders_every_round_only_under_fire():
    game = called(Game())
    assert "advance" in game.fight().options() and "advance" not in game.go_solo().options()
    assert game.options(PLAYER)["ready"].label == "Play the round"
    assert "advance" in game.do("withdraw", seat=PLAYER).do("roll").roll(1, 6).options()
    assert game.options(PLAYER)["ready"].label == "Play on"
    assert game.do("duty-radio", "-").options(PLAYER)["ready"].label == "Play the round"


def under_fire():
    game = Game(team=["leader", "gunner"]).fight().bleed().act("evac", eta=0)
    return game.do("roll").do("override", result="success").do("override", result="success")


def test_under_fire_the_helicopter_also_needs_covering_fire():
    game = under_fire()
    assert (game.top.setup.leads, game.top.setup.risk) == (("marksmanship",), "high")
    assert game.view().evac.pickup_needs == ("marksmanship",)
    assert game.do("override", result="success")["gunner"].status == "evacuated"


def test_ruling_33_covering_fire_lapses_with_the_last_enemy():
    game = under_fire().act("enemy", which="e1", damage=2).act("enemy", which="e2", damage=2)
    assert game["gunner"].status == "evacuated"


def test_ruling_33_only_a_failed_role_is_tried_again_and_first_aid_goes_on():
    game = landed(Game()).win().fail()
    assert (game.top.setup.leads, game.top.setup.risk) == (("first-aid",), "moderate")
    assert (game.view().evac.pickup_needs, game.view().evac.failures) == (("heroics",), 1)
    assert game.win().win().do("roll").win()["gunner"].status == "evacuated"


def test_a_role_that_nobody_fills_is_a_failure():
    game = Game().bleed().act("evac", eta=0).do("duty-signal", "-").do("roll")
    assert (game.state.evac.failures, game.state.evac.done) == (1, ())


def test_ruling_33_the_commander_is_asked_again_after_each_further_failure():
    game = landed(Game()).fail().fail().win().win().do("roll").win().fail()
    assert game.do("stay").win().win().do("roll").fail().kind == "crash"
    assert len(game.logged("HelicopterHeld")) == 1
    assert game.act("evac", eta=2).kind == "pool"


def test_a_later_casualty_does_not_undo_the_signal():
    assert landed(Game()).win().bleed("commo").state.evac.done == ("signal",)


@pytest.mark.parametrize(
    ("ruling", "event"), [("lift", "Evacuated"), ("crash", "HelicopterCrashed")]
)
def test_rulings_32_and_34_one_helicopter_takes_every_casualty_and_each_is_replaced(ruling, event):
    game = Game().bleed().bleed("medic").act("evac", ruling=ruling)
    assert (game.state.progress.evacuations, game.view().evac, len(game.logged(event))) == (
        2,
        None,
        1,
    )
    assert (len(game.do("ready").do("ready").state.present), game.kind) == (4, "field")


def test_the_pickup_ends_in_a_lift_off_or_a_crash_and_play_goes_on():
    lifted = landed(Game()).win().win().do("ready")
    crashed = (
        landed(Game()).fail().fail().win().win().do("roll").win().fail().do("crash").do("ready")
    )
    assert [(each.kind, len(each.logged("Evacuated"))) for each in (lifted, crashed)] == [
        ("field", 1),
        ("field", 0),
    ]


def test_ruling_33_the_commander_is_not_asked_again_without_a_new_failure():
    game = landed(Game()).fail().fail().win().win().do("roll").win().fail()
    assert "failed 3 times" in game.prompt().title
    game.do("stay").win().win().do("roll").bleed("commo").do("override", result="success")
    assert game.kind == "replacement"
    game = landed(Game()).fail().fail().win().win().do("roll").fail().win().do("stay").win().win()
    assert game.do("roll").bleed("commo").win().kind == "pool"


def test_each_round_begins_with_how_the_med_evac_stands():
    game = (
        called(Game(), 1)
        .do("roll")
        .win()
        .win()
        .win()
        .do("roll")
        .win()
        .fail()
        .win()
        .win()
        .do("roll")
    )
    assert game.logged("RoundBegan") == [
        "Round 1 (Med Evac: not called yet)",
        "Round 2 (Med Evac: the helicopter is 1 round away)",
        "Round 3 (Pickup: still needs Signaling and Heroics)",
        "Round 4 (Pickup: still needs Heroics; 1 check failed)",
    ]


def test_no_countdown_runs_before_the_call():
    game = Game().bleed().do("duty-radio", "-").do("roll").win().win().do("duty-radio", "commo")
    assert "again" in game.options() and "advance" not in game.options()


def test_a_round_points_to_the_rule_for_its_stage():
    games = (Game().fight(), Game().bleed(), Game().bleed().act("evac", eta=0))
    assert [game.prompt().rule for game in games] == ["fire-fight", "med-evac", "pickup"]


def test_the_rounds_go_on_counting_when_the_fight_ends_with_a_casualty_down():
    game = Game().fight(count=1).bleed().do("roll").roll(6, 1).win().win().win().roll(3)
    assert game.prompt().title == "Med Evac, round 2"


def test_a_free_success_does_not_stop_advancing_under_fire():
    game = called(Game()).fight(toughness=20).do("target-leader", "-").do("target-gunner", "-")
    assert (game.do("advance").roll(1, 6).roll(1, 6).roll(1, 6).kind, game.state.evac.eta) == (
        "throw",
        2,
    )
