"""Soldier Creation: a Soldier's sheet as text."""

import pytest

from ctov_tui.fireteam.model.enums import (
    Injury,
)
from ctov_tui.fireteam.model.soldier import Boosts
from ctov_tui.fireteam.soldiers.sheet import profile, sheet
from tests.fireteam.game import Game


def test_a_sheet_lists_every_skill_and_the_diversity_reroll():
    game = Game()
    assert "Discipline     1d6+1" in sheet(game["leader"])
    assert sheet(game["leader"])[-1] == "Carries 4 of 4 slots"
    assert sheet(game["commo"])[-1] == "Rerolls a pair when leading"


def test_a_profile_names_only_the_skills_that_are_not_1d6():
    game = Game().set("medic", injuries=(Injury.TORSO,)).set("leader", bonus_skill=None)
    assert profile(game["medic"])[2] == "Skills: First Aid 2d6, Heroics 1d6-2; the rest 1d6."
    assert profile(game["leader"])[2] == "Skills: all 1d6."


@pytest.mark.parametrize(
    ("changes", "lines"),
    [
        ({}, []),
        ({"story": "Tall."}, ["Tall."]),
        ({"injuries": (Injury.LEG,)}, ["Injuries: Leg injury."]),
        ({"points": 3}, ["Promotion Points: 3."]),
        ({"boosts": Boosts(abilities=("Cook",))}, ["Promotion Points: 0. Ability: Cook."]),
    ],
)
def test_a_profile_leaves_out_what_a_soldier_does_not_have(changes, lines):
    assert profile(Game().set("medic", story="").set("medic", **changes)["medic"])[4:] == lines
