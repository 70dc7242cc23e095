"""Taking Damage and Saving From Death."""

import pytest
from attrs import evolve

from ctov_tui.fireteam.model.enums import (
    Injury,
    Skill,
)
from tests.fireteam.game import Game


@pytest.mark.parametrize(
    ("face", "effects"),
    [(1, (4, 6, 0, 0, 0)), (2, (6, 6, -2, 0, 0)), (3, (6, 6, 0, -2, 0)),
     (4, (6, 4, 0, 0, 0)), (5, (6, 6, 0, 0, -2)), (6, (0, 6, 0, 0, 0))],
)  # fmt: skip
def test_ruling_26_and_the_critical_injury_table(face, effects):
    medic = Game().act("wound", who="medic", amount=8).roll(face)["medic"]
    pips = map(medic.pips, ("signaling", "heroics", "discipline"))
    assert (medic.movement, medic.threshold, *pips) == effects
    assert (medic.damage, medic.bleeding) == (0, face == 6)


def test_ruling_27_a_third_injury_bleeds_and_another_is_the_commanders_call():
    game = Game().set("medic", injuries=(Injury.ARM,) * 2)
    assert game.act("wound", who="medic", amount=6).roll(2)["medic"].bleeding
    assert game.act("wound", who="medic", amount=6).roll(6).kind == "wounded-again"


@pytest.mark.parametrize(
    ("injury", "skills"),
    [
        (Injury.LEG, []),
        (Injury.ARM, ["marksmanship", "mechanics", "signaling"]),
        (Injury.TORSO, ["heroics"]),
        (Injury.INTERNAL, []),
        (Injury.HEAD, ["communications", "discipline"]),
    ],
)
def test_each_injury_takes_two_pips_off_just_its_own_skills(injury, skills):
    medic = Game().set("medic", injuries=(injury,))["medic"]
    assert {skill: medic.pips(skill) for skill in Skill if medic.pips(skill)} == dict.fromkeys(
        skills, -2
    )


@pytest.mark.parametrize(("amount", "damage", "kind"), [(2, 5, "field"), (3, 0, "injury")])
def test_ruling_26_damage_adds_up_until_it_reaches_the_threshold(amount, damage, kind):
    game = Game().set("medic", damage=3).act("wound", who="medic", amount=amount)
    assert (game["medic"].damage, game.kind) == (damage, kind)
    assert len(game.logged("ThresholdReached")) == (kind == "injury")


@pytest.mark.parametrize(
    ("had", "warning"),
    [
        (3, "fail; Quinn takes 2 Damage (5 of 6)"),
        (4, "fail; Quinn takes 2 Damage and a Critical Injury"),
    ],
)
def test_a_soldier_is_warned_of_damage_that_would_reach_the_threshold(had, warning):
    assert (
        Game().set("medic", damage=had).cost(2, stake="damage").options()["defeat"].detail
        == warning
    )


@pytest.mark.parametrize(("face", "had", "has"), [(4, 0, 0), (1, 0, 4), (1, 1, 5)])
def test_an_internal_injury_that_lowers_the_threshold_to_the_damage_resets_it(face, had, has):
    game = Game().set("medic", damage=had).cost(4, stake="damage").do("defeat").roll(face)
    assert (game["medic"].damage, len(game["medic"].injuries), game.kind) == (has, 1, "field")


def test_ruling_27_two_injuries_of_a_kind_both_count():
    medic = (
        Game()
        .set("medic", injuries=(Injury.INTERNAL,))
        .act("wound", who="medic", amount=4)
        .roll(4)["medic"]
    )
    assert (medic.threshold, medic.bleeding) == (2, False)
    assert evolve(medic, injuries=(Injury.ARM,) * 2).pips(Skill.MECHANICS) == -4


def test_no_injury_is_rolled_for_a_soldier_who_has_gone():
    game = Game().bleed().act("wound", who="gunner", amount=6).act("evac", ruling="lift")
    assert game.do("ready").kind == "field"


def test_the_tallies_count_each_injury_and_the_enemies_then_standing():
    game = Game().act("wound", who="medic", amount=6).roll(1)
    game.fight(count=3).act("wound", who="commo", amount=6).roll(2)
    assert (game.tallies("injury"), game.tallies("faced")) == (
        [("medic", 1), ("commo", 1)],
        [("commo", 3)],
    )


@pytest.mark.parametrize(
    ("had", "face", "said"),
    [
        (0, 1, "Leg injury, moves 2 m less a round."),
        (3, 1, "Leg injury, with no movement left to lose."),
        (0, 6, "Grievous Wound."),
    ],
)
def test_the_log_gives_the_roll_and_what_the_injury_does(had, face, said):
    game = (
        Game()
        .set("medic", injuries=(Injury.LEG,) * had)
        .act("wound", who="medic", amount=6)
        .roll(face)
    )
    assert game.logged("InjurySustained") == [f"Critical Injury for Quinn (rolled {face}): {said}"]


def test_ruling_27_a_leg_injury_bleeds_only_once_movement_is_gone():
    game, after_each = Game(), []
    for _ in range(4):
        medic = game.act("wound", who="medic", amount=6).roll(1)["medic"]
        after_each.append((medic.movement, medic.bleeding))
    assert after_each == [(4, False), (2, False), (0, False), (0, True)]


def test_ruling_27_a_casualtys_first_leg_injury_is_only_an_injury():
    game = Game().bleed().act("wound", who="gunner", amount=6).roll(1)
    assert (game["gunner"].injuries, game.kind) == ((Injury.LEG,), "evac-round")


def test_ruling_27_a_soldier_who_cannot_move_carries_nobody():
    game = Game().set("leader", injuries=(Injury.LEG,) * 3).bleed().act("evac", ruling="eta", eta=0)
    assert game.choices("duty-carry") == ["medic", "commo", "-"]
