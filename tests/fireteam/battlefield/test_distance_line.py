"""How both sides move when there is no map."""

from tests.fireteam.game import Game


def after_a_round(game):
    return game.do("roll").roll(6, 2)


def test_enemies_advance_6_m_a_round_and_flank_on_arrival():
    game = Game(team=["leader"]).fight(toughness=9, tactic="advance", distance=14)
    positions = [after_a_round(game).state.fight.enemies[0].position for _ in range(3)]
    assert positions == [8, 2, 0]
    assert [each.flanks for each in game.state.fight.enemies] == ["leader", ""]


def test_reaching_new_cover_sheds_a_flanker():
    game = Game(team=["leader"]).fight(toughness=9).act("enemy", which="e1", flanks="leader")
    game.do("move", where="cover", exposed="no").do("roll")
    assert game.state.fight.enemies[0].flanks == ""
    assert game.dice == [1, 1] and "duck" in game.roll(1, 4).options()
