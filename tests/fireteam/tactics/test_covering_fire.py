"""Covering fire (ruling 46)."""

import pytest

from ctov_tui.fireteam.model.enums import Skill
from ctov_tui.fireteam.tactics.covering_fire import RISK
from ctov_tui.kernel.refusal import Refusal
from tests.fireteam.game import ANA
from tests.fireteam.mapped import MapGame

LINE = """
    L=........=a
    G=..........
    M=........=b
    ..........=c
    ..........=d
    ..........=e
"""
ALONE = "L=........=a\nM=..........\n" + "............\n" * 4


def pinned(game):
    return [id for id, figure in game.board.figures.items() if figure.pinned]


@pytest.mark.parametrize(("who", "caught"), [("leader", 2), ("gunner", 4)])
def test_success_pins_those_within_two_meters_or_four_for_a_gunner(who, caught):
    game = MapGame(LINE).order("covering", (11, 0), who=who).do("roll")
    assert (game.top.setup.risk, game.top.pool.skill) == (RISK, Skill.MARKSMANSHIP)
    assert pinned(game.win()) == ["e1", "e2", "e3", "e4"][:caught]


def test_it_takes_the_place_of_the_exchange_and_uses_bullets():
    game = MapGame("L=........=a").order("covering", (11, 0)).round()
    assert game.enemy().damage == 0 and game["leader"].ammo < 15


def test_the_pin_and_the_order_last_for_one_round():
    game = MapGame("L=........=a").order("covering", (11, 0)).round()
    assert pinned(game) == [] and game.do("roll").kind == "shots"


@pytest.mark.parametrize(("works", "next_up"), [(True, "shots"), (False, "pool")])
def test_ruling_45_the_pinned_threaten_no_mover(works, next_up):
    game = MapGame(ALONE).order("covering", (11, 0), who="leader")
    assert "unless the covering fire works" in game.preview("move", (0, 5), who="medic").notes[2]
    game.move("medic", (0, 5)).do("roll").do("roll").roll(*((1, 6) if works else (6, 1)))
    assert game.do("succeed" if works else "defeat").kind == next_up


def test_the_pinned_do_not_move():
    picture, foes = "L=.......=....=....=a", {"a": {"tactic": "advance"}}
    assert MapGame(picture, foes=foes).round().at("e1") != (20, 0)
    assert MapGame(picture, foes=foes).order("covering", (20, 0)).round().at("e1") == (20, 0)


def test_one_who_gives_it_from_the_open_is_still_fired_on():
    game = MapGame("L.........=a").order("covering", (11, 0)).do("roll").win()
    assert game.dice == [1] and game.roll(4)["leader"].damage == 1


def test_it_pins_an_unseen_enemy_without_saying_so():
    game = MapGame('L........"a\n###########\nM=..=b.....')
    game.order("covering", (9, 0), who="leader").do("roll").win()
    assert pinned(game) == ["e1"] and "pins nobody that you can see" in game.log(ANA)


def test_it_needs_a_square_in_sight_and_a_bullet():
    game = MapGame("L=....=a#.")
    with pytest.raises(Refusal, match="cannot see that square"):
        game.order("covering", (9, 0))
    assert "covering" not in game.set("leader", ammo=0, gear=[]).options()


def test_it_is_called_off_on_the_soldiers_own_square():
    game = MapGame("L=....=a").order("covering", (7, 0)).order("covering", (0, 0))
    assert game.do("roll").kind == "shots"
