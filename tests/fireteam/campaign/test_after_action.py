"""Mission rewards, and the After Action Review."""

import pytest

from ctov_tui.fireteam.model.mission import Objective
from tests.fireteam.game import Game, mission


@pytest.mark.parametrize(("civilians", "points"), [(1, 2), (3, 0)])
def test_ruling_39_deductions(civilians, points):
    game = Game(mission(objectives=(Objective(name="Win"),))).act("civilians", number=civilians)
    assert game.bleed().act("end").do("award")["medic"].points == points


def test_promotions_buy_boosts():
    medic = Game().act("end").do("award").do("boost", who="medic", kind="morale", price=4)["medic"]
    assert (medic.points, medic.max_morale) == (6, 9)
