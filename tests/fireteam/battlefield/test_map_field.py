"""Cover, flanks, sight, reach and massed fire in the exchanges of a fight on a map."""

import pytest

from ctov_tui.fireteam.model.catalog import Weapon
from ctov_tui.fireteam.views.parts import Posture
from tests.fireteam.game import outcome
from tests.fireteam.mapped import MapGame

CROSSFIRE = """
    L=......=a
    ..........
    ..........
    ..........
    b.........
"""
PINCER = """
    L=......=a
    ..........
    ..........
    .........=
    .........M
"""


@pytest.mark.parametrize(
    ("square", "posture"),
    [
        ((9, 4), Posture.IN_COVER),
        ((8, 0), Posture.IN_COVER),
        ((7, 0), Posture.EXPOSED),
        ((4, 0), Posture.EXPOSED),
        ((0, 4), Posture.EXPOSED),
        ((5, 3), Posture.EXPOSED),
    ],
)
def test_ruling_43_cover_counts_within_45_degrees_of_the_attacker(square, posture):
    game = MapGame("\n".join([*["." * 10] * 4, "....L=...a"])).place("e1", square)
    assert game.posture() is posture


@pytest.mark.parametrize(
    ("picture", "ducks"), [("L=....a", True), ("=L....a", False), ("L.=...a", False)]
)
def test_rulings_21_and_43_only_cover_towards_the_enemy_allows_ducking(picture, ducks):
    game = MapGame(picture).shoot(2, 5)
    assert ("duck" in game.options()) is ducks
    assert ("has no cover" in game.prompt().title) is not ducks
    assert outcome(game.do("duck" if ducks else "trade")) == ((0, 0, 10) if ducks else (1, 1, 10))


def test_ruling_43_the_end_of_a_wall_is_cover():
    assert MapGame(".#......\n.#......\nL......a").posture() is Posture.IN_COVER


@pytest.mark.parametrize("massed_fire", ["off", "on"])
def test_rulings_23_and_43_the_flanked_face_the_lower_of_two_dice_for_one_hit(massed_fire):
    game = MapGame(CROSSFIRE, massed_fire=massed_fire)
    assert game.posture() is Posture.FLANKED
    assert (game.view().facings[0].target, game.view().facings[0].flanker) == ("b", "a")
    game.shoot(62, 4)
    assert "is flanked" in game.prompt().title and "duck" not in game.options()
    assert outcome(game.do("trade")) == (1, 1, 11)


def test_ruling_43_firing_at_the_flanker_leaves_a_soldier_exposed():
    assert MapGame(CROSSFIRE).do("target-leader", "a").posture() is Posture.EXPOSED


def test_ruling_43_an_enemy_that_a_buddy_keeps_busy_flanks_nobody():
    game = MapGame(CROSSFIRE.replace("b....", "b..=M"))
    assert game.posture() is Posture.IN_COVER
    assert game.do("target-medic", "a").do("one", who="leader").dice == [1, 1]


def test_rulings_23_and_43_a_flanker_joins_the_buddys_exchange_and_both_hit():
    game = MapGame(PINCER)
    assert [game.posture(), game.posture("medic")] == [Posture.IN_COVER, Posture.FLANKING]
    game.do("roll").roll(4, 5, 3)
    assert (game.state.round, game.enemy().damage) == (1, 2)
    assert [game["leader"].ammo, game["medic"].ammo] == [10, 12]


def test_ruling_23_a_flanker_in_the_open_risks_nothing_from_that_enemy():
    game = MapGame(PINCER.replace(".........=", "..........")).do("roll").roll(2, 5, 6).do("trade")
    assert (game.state.round, game["leader"].damage, game["medic"].damage) == (1, 1, 0)


def test_ruling_43_there_is_no_flank_without_a_buddy_firing_from_the_front():
    game = MapGame(PINCER).hold_fire("leader")
    assert game.posture("medic") is Posture.IN_COVER
    assert game.do("one", who="medic").dice == [1, 1]


def test_ruling_43_two_who_both_face_its_cover_have_an_exchange_each():
    game = MapGame("L=......=a\nM=......=.").do("roll")
    assert game.dice == [1, 1] and game.roll(6, 2).dice == [1, 1]


@pytest.mark.parametrize("between", ["#", "+", '"'])
def test_ruling_44_there_is_no_exchange_without_sight(between):
    game = MapGame(f"L..{between}..a")
    assert game.posture() is Posture.OUT_OF_SIGHT and "target-leader" not in game.options()
    assert (game.do("roll").state.round, outcome(game)) == (1, (0, 0, 15))


def test_ruling_44_a_soldier_cannot_fire_at_an_enemy_that_only_a_buddy_sees():
    game = MapGame("L=....=a\n########\nM=....=b")
    assert game.choices("target-leader") == ["a", "-"]
    assert game.choices("target-medic") == ["b", "-"]


def test_only_those_whom_the_enemy_sees_have_to_react():
    game = MapGame("L=....=a\n########\nM=......", react=True)
    assert game.top.queue == ("leader",)


@pytest.mark.parametrize(("reach", "taken"), [(0, 1), (9, 1), (8, 0)])
def test_ruling_44_an_enemy_hits_only_within_its_reach(reach, taken):
    game = MapGame("L.......=a", foes={"a": {"weapon": Weapon(reach=reach)}})
    assert outcome(game.shoot(2, 5).do("trade")) == (1, taken, 10)


@pytest.mark.parametrize(("roll", "taken"), [(62, 3), (61, 4)])
def test_ruling_44_an_enemy_may_have_its_own_dice_and_damage(roll, taken):
    game = MapGame("L.......=a", foes={"a": {"weapon": Weapon(dice=2, damage=3)}})
    assert game.do("one", who="leader").dice == [2, 1]
    assert outcome(game.roll(roll, 5).do("trade")) == (1, taken, 10)


def test_ruling_44_a_hit_is_not_credited_to_a_target_that_is_out_of_reach():
    picture = "L=......=a\n.=......=b"
    game = MapGame(picture, foes={"a": {"weapon": Weapon(reach=3)}}).do("target-leader", "a")
    assert game.shoot(2, 5).prompt().title.startswith("Foe (b) fires first")
    game.do("trade")
    assert (game.enemy("e1").damage, game.enemy("e2").damage, game["leader"].damage) == (1, 0, 1)


@pytest.mark.parametrize(
    ("enemies", "massed_fire", "dice"),
    [("a", "on", 1), ("ab", "on", 2), ("abcd", "on", 3), ("abcd", "off", 1)],
)
def test_ruling_19_massed_fire_is_a_die_for_each_enemy_up_to_three(enemies, massed_fire, dice):
    rows = [f".=.......={mark}" for mark in enemies]
    game = MapGame("L" + "\n".join(rows)[1:], massed_fire=massed_fire).do("roll")
    assert game.dice == [dice, 1]
    game.roll("66"[: dice - 1] + "2", 4).do("trade")
    assert (game.state.round, game["leader"].damage) == (1, 1)


def test_ruling_19_an_enemy_left_over_picks_the_soldier_with_no_cover():
    game = MapGame("L=.......=a\nM........=b\n.........=c", massed_fire="on")
    game.place("medic", (4, 1))
    assert game.do("one", who="medic").dice == [2, 1]
    assert game.roll(6, 2).do("trade").do("one", who="leader").dice == [1, 1]


def on_the_radio(picture):
    """The Gunner is Bleeding Out behind the wall, and Rahman has the radio."""
    return MapGame(f"{picture}\n########\nGM......").bleed().do("roll")


def test_ruling_19_a_soldier_on_a_med_evac_duty_is_fired_on_and_does_not_fire_back():
    game = on_the_radio("C.....=a")
    assert (game.kind, game.dice) == ("shots", [1])
    game.roll(5)
    assert (outcome(game, "commo"), game.kind) == ((0, 1, 15), "pool")


def test_ruling_19_a_soldier_on_a_med_evac_duty_ducks_if_in_cover():
    game = on_the_radio("C=....=a").finish_round()
    assert (game.state.round, outcome(game, "commo")) == (1, (0, 0, 15))


def test_a_chosen_target_stays_until_the_soldier_loses_sight_of_it():
    game = MapGame("L=....=a#.\n.=....=b#.").do("target-leader", "b").round()
    assert (game.options()["target-leader"].value, game.enemy("e2").damage) == ("b", 1)
    game.place("e1", (7, 0)).place("e2", (9, 1)).place("e2", (7, 1)).set_enemy("e1", damage=9)
    assert game.place("e2", (7, 1)).options()["target-leader"].value == "a"
