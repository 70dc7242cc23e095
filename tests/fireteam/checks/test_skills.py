"""Skills: the dice, pips and stats that follow from an MOS and a background."""

import pytest
from attrs import evolve

from ctov_tui.fireteam.model import book
from ctov_tui.fireteam.model.book import BOOK
from ctov_tui.fireteam.model.catalog import Background, Mos
from ctov_tui.fireteam.model.enums import Injury, Skill
from ctov_tui.fireteam.model.soldier import Boosts, bonus_choices
from tests.fireteam.game import Game


def soldier(**changes):
    return evolve(Game(afield=False)["commo"], **changes)


@pytest.mark.parametrize(
    ("mos", "specialty", "morale", "weapon"),
    [
        ("team-leader", None, 12, "M4"),
        ("linguist", "diplomacy", 8, "M4"),
        ("gunner", "marksmanship", 8, "M240B"),
        ("driver", "mechanics", 8, "M4"),
        ("medic", "first-aid", 8, "M4"),
        ("commo", "communications", 8, "M4"),
    ],
)
def test_the_mos_table(mos, specialty, morale, weapon):
    made = soldier(mos=BOOK.find(Mos, mos))
    assert [made.dice(skill) for skill in Skill] == [
        2 if skill == specialty else 1 for skill in Skill
    ]
    assert (made.max_morale, made.threshold, made.movement, made.weapon.name) == (
        morale,
        6,
        6,
        weapon,
    )


@pytest.mark.parametrize(
    ("background", "skills"),
    [
        ("service-to-country", ["heroics"]),
        ("occupation", ["first-aid"]),
        ("leadership", ["discipline"]),
        ("diversity", []),
        ("income", []),
        ("education", ["communications", "engineering", "mechanics"]),
        ("respect", ["diplomacy"]),
    ],
)
def test_the_background_table(background, skills):
    assert list(bonus_choices(book.MEDIC, BOOK.find(Background, background))) == skills


def test_a_team_leader_who_joined_for_an_occupation_picks_any_skill():
    assert bonus_choices(book.TEAM_LEADER, book.OCCUPATION) == tuple(Skill)


def test_ruling_39_boosts_add_to_the_sheet():
    made = soldier(
        bonus_skill=Skill.HEROICS, boosts=Boosts((Skill.HEROICS,) * 2, morale=2, threshold=1)
    )
    assert (made.pips(Skill.HEROICS), made.max_morale, made.threshold) == (3, 10, 7)


def test_nothing_takes_morale_or_the_threshold_below_1_or_movement_below_0():
    made = soldier(boosts=Boosts(morale=-20, threshold=-20), injuries=(Injury.LEG,) * 4)
    assert (made.max_morale, made.threshold, made.movement) == (1, 1, 0)
