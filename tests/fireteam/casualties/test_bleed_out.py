"""Bleeding Out."""

import pytest

from tests.fireteam.game import Game


@pytest.mark.parametrize(
    ("option", "aid", "then"),
    [
        ("eases", Game.win, "holds on: Moderate"),
        ("eases", Game.fail, "holds on: High"),
        ("waives", Game.win, "Radio the Med Evac: Moderate"),
        ("waives", Game.fail, "holds on: High"),
    ],
)
def test_ruling_29_stabilize(option, aid, then):
    assert then in aid(Game(stabilize=option).bleed().do("roll")).prompt().title


def test_rulings_30_and_34_a_loss_is_confirmed_and_replaced():
    game = Game().bleed().do("roll").win().fail()
    assert game["gunner"].bleeding
    game.do("lose").do("ready")
    assert (game["gunner"].status, len(game.state.present), game.kind) == ("lost", 4, "field")


def test_ruling_31_first_aid_earns_once():
    game = Game().bleed().do("roll").win().win().win().roll(3).do("roll").win()
    assert game.state.comradery == 1


def test_ruling_29_same_again_brings_no_helpers_when_the_risk_has_risen():
    game = Game().bleed("leader").do("roll").win().win().win().roll(6).do("again")
    assert game.roll(6, 1).do("defeat").dice == [4, 1]


def test_ruling_29_first_aid_counts_for_that_round_only():
    game = Game().bleed().do("roll").win().win().win().roll(6).do("roll").fail()
    assert game.top.setup.risk == "high"


def test_a_waived_check_is_logged():
    assert Game(stabilize="waives").bleed().do("roll").win().logged("Stabilized") == [
        "Doyle has had First Aid, and needs no check this round."
    ]


@pytest.mark.parametrize(
    ("call", "status", "losses", "event"),
    [("lose", "lost", 1, "SoldierLost"), ("spare", "bleeding-out", 0, "SoldierSpared")],
)
def test_ruling_30_blacking_out_is_the_commanders_call_and_has_no_other_consequence(
    call, status, losses, event
):
    game = Game().bleed().do("roll").fail().fail()
    assert game.kind == "blackout"
    assert (game.do(call)["gunner"].status, game.state.progress.losses) == (status, losses)
    assert (game.kind, len(game.logged(event))) == ("replacement" if losses else "pool", 1)
    assert len(game.logged("BleedingStarted")) == 1


def test_the_call_lapses_if_the_bleeding_is_stopped():
    game = Game().bleed().do("roll").fail().fail().act("wound", who="gunner", what="stop")
    assert game.kind == "field"


def test_bleeding_outside_a_fight_starts_no_fight():
    assert Game().bleed().state.fight is None


def test_a_casualty_is_warned_that_defeat_is_blacking_out():
    game = Game().bleed().do("roll").win().do("roll").roll(6, 1)
    assert game.options()["defeat"].detail == "fail; Doyle blacks out and may be lost"


def test_ruling_29_nobody_helps_a_casualty_hold_on_without_first_aid():
    unaided, aided = (aid(Game().bleed().do("roll")) for aid in (Game.fail, Game.win))
    assert not any(id.startswith("help-") for id in unaided.options())
    assert unaided.prompt().lines[-1].endswith("Nobody can help.")
    assert (unaided.do("roll").dice, aided.do("roll").dice) == ([4, 1], [2, 4])
