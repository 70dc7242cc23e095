"""Ruling 28: no aid between a roll and its Damage."""

import pytest

from ctov_tui.kernel.seats import COMMANDER
from tests.fireteam.game import ANA, Game

AID = {"heal", "ration"}


def hurt(**rulings):
    return Game(**rulings).set("leader", damage=5, morale=4).set(comradery=3)


def test_aid_waits_until_an_exchange_is_settled():
    game = hurt().set("leader", damage=3).fight().do("one", who="leader")
    assert game.actions() >= AID
    game.roll(2, 5)
    assert not game.actions() & AID
    assert game.picks("recover", "stat", who="leader") == ["morale"]
    assert game.do("trade").act("heal")["leader"].damage == 0


@pytest.mark.parametrize(
    ("stake", "pay_with", "allowed"),
    [
        ("damage", "morale", False),
        ("outcome", "morale-or-damage", False),
        ("outcome", "morale", True),
    ],
)
def test_aid_waits_for_a_check_only_if_its_cost_could_be_damage(stake, pay_with, allowed):
    game = hurt(pay_with=pay_with).cost(2, stake=stake)
    assert game.actions() & AID == (AID if allowed else set())
    assert "donate" in game.set("medic", morale=0).actions()


def test_a_request_to_recover_damage_cannot_be_granted_meanwhile():
    game = hurt().set("leader", seat="ana").fight()
    game.do("one", who="leader").act("recover", ANA, stat="damage").roll(2, 5)
    (request,) = (
        each for each in game.engine.prompts(game.state, COMMANDER) if each.kind == "request"
    )
    assert [each.id for each in request.options] == ["deny"]
