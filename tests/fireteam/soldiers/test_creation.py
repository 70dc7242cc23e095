"""Soldier Creation, Military Occupational Specialty and Background."""

import pytest

from ctov_tui.fireteam.model.enums import Skill
from tests.fireteam.game import Game


def made(**values):
    return Game().act("make", name="New", **values)["new"]


@pytest.mark.parametrize(
    ("mos", "morale", "ammo", "trained"),
    [("team-leader", 12, 15, []), ("linguist", 8, 15, ["diplomacy"]),
     ("gunner", 8, 50, ["marksmanship"]), ("driver", 8, 15, ["mechanics"]),
     ("medic", 8, 15, ["first-aid"]), ("commo", 8, 15, ["communications"])],
)  # fmt: skip
def test_mos_and_ruling_36_it_may_be_shared(mos, morale, ammo, trained):
    soldier = made(mos=mos)
    assert (soldier.threshold, soldier.morale, soldier.ammo) == (6, morale, ammo)
    assert [skill for skill in Skill if soldier.dice(skill) == 2] == trained


@pytest.mark.parametrize(
    ("background", "skills"),
    [("service-to-country", ["heroics"]), ("occupation", ["mechanics"]),
     ("leadership", ["discipline"]), ("diversity", []), ("income", []),
     ("education", ["communications"]), ("respect", ["diplomacy"])],
)  # fmt: skip
def test_background(background, skills):
    soldier = made(mos="driver", background=background)
    assert [skill for skill in Skill if soldier.pips(skill) == 1] == skills
    assert soldier.capacity == (5 if background == "income" else 4)
