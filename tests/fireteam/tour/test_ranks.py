"""Promotions and boosts (ruling 39)."""

import pytest

from ctov_tui.fireteam.campaign.after_action import reward
from ctov_tui.fireteam.model.campaign import MissionProgress
from ctov_tui.fireteam.model.enums import Progress, Skill
from ctov_tui.fireteam.model.mission import Objective
from ctov_tui.fireteam.soldiers.transfer import SoldierFile
from tests.fireteam.game import Game, mission

MET, MISSED = Progress.MET, Progress.MISSED


@pytest.mark.parametrize(
    ("main", "extra", "progress", "expected"),
    [
        (MET, MET, {}, 12),
        (MET, MISSED, {"losses": 1, "crashes": 1}, 3),
        (MISSED, MET, {}, 5),
        (MISSED, MISSED, {"evacuations": 2}, 3),
    ],
)
def test_ruling_39_the_reward(main, extra, progress, expected):
    goals = (Objective(name="A", progress=main), Objective(name="B", progress=extra, optional=True))
    assert reward(mission(objectives=goals), MissionProgress(**progress)) == expected


def awarded(ranks, **medic):
    return Game(ranks=ranks).set("medic", **medic).act("end").do("award")


def test_ruling_39_points_earned_in_all_bring_ranks_only_under_promotions():
    assert awarded("private", earned=40)["medic"].title.startswith("PVT")
    medic = awarded("promotions", earned=40)["medic"]
    assert (medic.title[:3], medic.boosts_due) == ("SPC", 3)


def test_ruling_39_a_promotion_pays_for_one_boost():
    game = awarded("promotions").do("boost", who="medic", kind="threshold")
    assert (game["medic"].threshold, game["medic"].points, game["medic"].boosts_due) == (7, 10, 0)
    assert game.do("boost", who="medic", kind="threshold")["medic"].points == 0


def test_each_new_boost_changes_the_sheet_and_travels_in_a_soldier_file():
    game = awarded("promotions", points=60, earned=20)
    game.do("boost", who="medic", kind="slot").do("boost", who="medic", kind="movement")
    medic = game.do("boost", who="medic", kind="specialty", skill="heroics")["medic"]
    assert (medic.capacity, medic.movement, medic.dice(Skill.HEROICS)) == (6, 7, 2)
    elsewhere, file = Game(team=["leader"]), SoldierFile.of(medic)
    arrived = elsewhere.act("veteran", **file.answers(elsewhere.state)).state.team[-1]
    assert SoldierFile.of(arrived) == file
