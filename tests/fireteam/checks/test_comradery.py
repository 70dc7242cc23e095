"""Comradery Points."""

from tests.fireteam.game import Game


def test_one_point_rerolls_a_die():
    game = Game().set(comradery=1).cost(2).do("reroll").roll(6)
    assert (game.kind, game.state.comradery) == ("victory", 0)


def test_ruling_14_lowering_stops_at_moderate():
    game = Game().set(comradery=9).check()
    assert [each.value for each in game.options()["lower"].choices] == ["0", "1", "2"]
    assert (game.do("lower", 2).do("roll").dice[0], game.state.comradery) == (2, 5)


def test_ruling_14_three_points_restore_one_stat():
    game = Game().set(comradery=3).set("medic", morale=1, damage=2)
    medic = game.act("recover", who="medic", stat="morale").roll(4)["medic"]
    assert (medic.morale, medic.damage, game.state.comradery) == (5, 2, 0)
