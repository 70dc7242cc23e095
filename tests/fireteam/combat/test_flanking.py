"""Flanking."""

from tests.fireteam.game import Game, outcome


def test_ruling_23_both_roll_for_one_hit():
    game = Game().fight().act("post", who="medic", flanking="g1").shoot(3, 5, 2).do("trade")
    assert (outcome(game), game["medic"].ammo) == ((1, 0, 10), 13)
    assert "medic" in game.state.acted


def test_rulings_19_and_23_enemies_come_to_flank_and_cannot_be_ducked():
    game = Game(team=["leader"]).fight(tactic="flank", toughness=9)
    game.do("roll").roll(6, 2).do("roll").roll(6, 2).do("roll").roll(61, 4)
    assert outcome(game) == (3, 2, 7)
