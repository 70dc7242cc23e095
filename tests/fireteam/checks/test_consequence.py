"""Accepting Defeat."""

from tests.fireteam.game import Game


def test_cost_2_is_plain():
    assert Game().cost(2).do("defeat").kind == "field"


def test_ruling_11_cost_3_takes_a_pip_off_one_check():
    game = Game().cost(3).do("defeat").do("shaken").check().do("roll").roll(6, 6)
    assert game.prompt().title.endswith("3 Victories, 1 Cost")
    assert game["medic"].shaken == 0


def test_cost_4_is_dire():
    assert Game().cost(4).do("defeat").do("vehicle").state.vehicle.condition == "broken-down"
