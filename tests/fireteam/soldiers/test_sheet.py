"""Soldier Creation: a Soldier's sheet as text."""

import pytest

from ctov_tui.fireteam.model import book
from ctov_tui.fireteam.model.enums import Injury
from ctov_tui.fireteam.model.soldier import Boosts
from ctov_tui.fireteam.soldiers.sheet import profile, sheet
from tests.fireteam.game import Game


def test_a_sheet_has_the_best_skills_the_diversity_reroll_and_a_box_for_each_slot():
    game = Game()
    assert "Discipline      1 die +1" in sheet(game["leader"])
    assert "Rerolls a pair when leading" in sheet(game["commo"])
    game.set("gunner", loadout=(book.SMOKE, book.DRUM), packed=())
    assert sheet(game["gunner"], vehicle_slots=1)[-5:] == [
        "Carries: 3 of 4 slots",
        "[M240B Drum                        ]",
        "[Smoke Grenade   ][                ]",
        "In the vehicle: 0 of 1 slot",
        "[                ]",
    ]


def test_a_profile_names_only_the_skills_that_are_not_one_die():
    game = Game().set("medic", injuries=(Injury.TORSO,)).set("leader", bonus_skill=None)
    assert (
        profile(game["medic"])[2] == "Skills: First Aid 2 dice, Heroics 1 die -2; the rest 1 die."
    )
    assert profile(game["leader"])[2] == "Skills: 1 die in each."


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
