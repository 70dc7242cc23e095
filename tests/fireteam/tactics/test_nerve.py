"""Nerve, flight and surrender (ruling 48)."""

import pytest

from ctov_tui.fireteam.model.fight import Fate
from ctov_tui.fireteam.tactics.nerve import (
    BREAKS_ON,
    FOR_A_FLANK,
    FOR_A_PIN,
    HARDENED,
    SURRENDERS_WITHIN,
)
from ctov_tui.fireteam.views.board import Piece
from ctov_tui.kernel.refusal import Refusal
from tests.fireteam.game import ANA
from tests.fireteam.mapped import MapGame

SQUAD = "L=......=a\n.=......=b\n.=......=c\n.=......=d"


def squad(*down, toughness=2, **more):
    foes = {mark: {"toughness": toughness, **more.get(mark, {})} for mark in "abcd"}
    game = MapGame(SQUAD, foes=foes).hold_fire("leader")
    for id in down:
        game.set_enemy(id, damage=toughness)
    return game


@pytest.mark.parametrize(
    ("down", "tested"), [((), False), (("e1",), False), (("e1", "e2"), True), (("e4",), True)]
)
def test_nerve_is_tested_once_half_or_the_leader_are_down(down, tested):
    game = squad(*down, d={"leader": True}).do("roll")
    assert (game.kind == "nerve") is tested
    assert game.dice == ([4 - len(down)] if tested else [])


def test_it_is_tested_again_each_round():
    assert squad("e1", "e2").do("roll").roll(6).do("roll").kind == "nerve"


@pytest.mark.parametrize(
    ("toughness", "pinned", "highest", "fate"),
    [
        (2, False, BREAKS_ON, Fate.FLED),
        (HARDENED, True, BREAKS_ON + FOR_A_PIN - 1, Fate.SURRENDERED),
        (2, True, BREAKS_ON + FOR_A_PIN, Fate.SURRENDERED),
    ],
)
def test_a_low_roll_breaks_an_enemy_in_cover(toughness, pinned, highest, fate):
    game = squad("e1", "e2", toughness=toughness)
    game.set_figure("e3", pinned=pinned).set_figure("e4", pinned=pinned)
    game.do("roll").roll(f"{highest}{highest + 1}")
    assert [game.enemy("e3").fate, game.enemy("e4").fate] == [fate, None]


def test_a_hardened_enemy_who_is_neither_flanked_nor_pinned_never_breaks():
    game = squad("e1", "e2", toughness=HARDENED).do("roll").roll(11)
    assert len(game.state.fight.standing) == 2


@pytest.mark.parametrize(
    ("meters", "fate"), [(SURRENDERS_WITHIN, Fate.SURRENDERED), (SURRENDERS_WITHIN + 1, Fate.FLED)]
)
def test_one_with_no_cover_breaks_sooner_and_surrenders_if_it_is_near(meters, fate):
    picture = "L" + "\n".join(f".={'.' * (meters - 2)}{mark}" for mark in "abc")[1:]
    game = MapGame(picture, foes={"a": {"toughness": 2}, "c": {"leader": True}})
    game.set_enemy("e3", damage=20).hold_fire("leader").do("roll")
    assert game.roll(f"{BREAKS_ON + FOR_A_FLANK}6").enemy().fate is fate


def test_one_who_flees_leaves_the_map():
    game = squad("e1", "e2").do("roll").roll(16)
    assert "Foe (c) breaks and runs." in game.log(ANA)
    assert [each.letter for each in game.view(ANA).board.tokens] == ["a", "b", "d", "A"]


def test_the_fight_is_won_when_the_last_of_them_break():
    assert squad("e1", "e2").do("roll").roll(11).state.progress.flags == ("won",)


def with_a_prisoner():
    game = MapGame("L=......=a\n.=......=b").do("target-leader", "a")
    return game.act("enemy", which="e1", fate="surrendered")


def test_a_prisoner_is_never_a_target_even_if_it_was_chosen_before():
    game = with_a_prisoner()
    assert game.choices("target-leader") == ["b", "-"]
    with pytest.raises(Refusal):
        game.do("target-leader", "a")
    assert "Foe (a)" not in game.preview("covering", (9, 0)).notes[1]
    assert [each.damage for each in game.round().state.fight.enemies] == [0, 1]


def test_no_ally_fires_at_a_prisoner():
    game = MapGame("1=......=a\nL=......=b").act("enemy", which="e1", fate="surrendered").round()
    assert [game.enemy(id).damage for id in ("e1", "e2")] == [0, 2]


def test_a_surrender_in_the_middle_of_an_exchange_ends_it():
    game = MapGame("L=......=a\n.=......=b").do("target-leader", "a").shoot(6, 2)
    assert game.act("enemy", which="e1", fate="surrendered").kind == "round"
    assert game.enemy().damage == 0


def test_a_prisoner_keeps_its_square():
    game = with_a_prisoner()
    assert game.round().tokens(Piece.PRISONER, ANA) == [(9, 0)]
    assert game.preview("move", (9, 0)).problem == "Somebody is there."
