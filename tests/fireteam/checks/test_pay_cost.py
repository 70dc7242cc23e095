"""Paying the Cost."""

import pytest

from tests.fireteam.game import Game


@pytest.mark.parametrize("cost", [2, 3, 4])
def test_ruling_5_the_whole_cost_or_none(cost):
    assert Game().cost(cost).do("pay")["medic"].morale == 8 - cost
    assert "pay" not in Game().set("medic", morale=cost - 1).cost(cost).options()


def test_ruling_7_pay_with():
    assert "pay-damage" not in Game().cost(2).options()
    medic = Game(pay_with="morale-or-damage").cost(2).do("pay-damage")["medic"]
    assert (medic.damage, medic.morale) == (2, 8)


def test_ruling_9_sharing_earns_one_point():
    game = Game().cost(3)
    game.do("share", morale_medic=1, morale_leader=1, morale_gunner=1, morale_commo=0)
    assert [each.morale for each in game.state.team] == [11, 7, 7, 8]
    assert game.state.comradery == 1


@pytest.mark.parametrize(("cost", "name"), [(2, "Scathing"), (3, "Minor"), (4, "Dire")])
def test_a_bought_success_goes_by_its_name(cost, name):
    assert f"pays {cost} Morale: a {name} Victory." in Game().cost(cost).do("pay").log()


def test_ruling_7_only_morale_wards_off_the_dire_injury():
    def paid(how, stake="damage", **shares):
        game = Game(pay_with="morale-or-damage").cost(4, stake=stake)
        return game.do(how, **shares).kind

    assert paid("pay-damage") == "injury"
    assert paid("share", morale_leader=0, damage_gunner=3) == "injury"
    assert paid("pay") == paid("pay-damage", "outcome") == "field"


def test_r_is_the_cheapest_reroll():
    game = Game().set(comradery=1).check("commo").do("roll").roll("6611", "2211")
    assert [id for id, each in game.options().items() if each.key == "r"] == ["pair-1"]
