"""Taking Damage and Saving From Death."""

import pytest

from ctov_tui.fireteam.model.enums import Injury, Skill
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
    game = Game().set("medic", injuries=(Injury.LEG,) * 2)
    assert game["medic"].movement == 2
    assert game.act("wound", who="medic", amount=6).roll(1)["medic"].bleeding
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
