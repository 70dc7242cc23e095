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


def test_same_again_fills_the_pool_when_the_risk_has_risen():
    game = Game().bleed("leader").do("roll").win().win().win().roll(6).do("again")
    assert game.roll(6, 1).do("defeat").dice == [4, 5]
