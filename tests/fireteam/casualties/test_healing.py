"""Healing and Stabilizing."""

from ctov_tui.fireteam.model.enums import Injury
from tests.fireteam.game import Game


def test_ruling_28_an_ifak_heals_five_and_no_injury():
    game = Game().set("gunner", damage=5, injuries=(Injury.ARM,)).act("heal", owner="leader")
    assert (game["gunner"].damage, game["gunner"].injuries) == (0, (Injury.ARM,))
    assert not any(piece.item == "ifak" for piece in game["leader"].gear)


def test_ruling_28_it_adds_a_die():
    game = Game().set("gunner", damage=3).check(skill="first-aid", support="")
    assert game.do("gear-ifak", "medic").do("roll").dice == [4, 3]
    assert game["gunner"].damage == 0


def test_it_adds_its_die_for_a_patient_outside_the_team():
    game = Game().check(skill="first-aid", support="").do("gear-ifak", "medic").do("roll")
    assert game.dice == [4, 3]
    assert sum(piece.item == "ifak" for piece in game["medic"].gear) == 2
