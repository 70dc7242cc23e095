"""Core Mechanics: announcing a Risk Assessment and building its pool."""

import pytest

from ctov_tui.kernel.refusal import Refusal
from tests.fireteam.game import Game


@pytest.mark.parametrize(
    ("risk", "dice"),
    [("high", [4, 6]), ("significant", [3, 5]), ("moderate", [2, 4]), ("low", [1, 3])],
)
def test_risk_sets_the_dice_and_ruling_4_the_cap(risk, dice):
    game = Game().check(skill="first-aid", support="marksmanship,communications", risk=risk)
    assert game.do("roll").dice == dice


def test_ruling_1_risk_and_stake_are_announced_first():
    assert Game().check(stake="damage").prompt().title.endswith("High risk, Damage at stake")


def test_ruling_8_a_skill_is_used_once():
    with pytest.raises(Refusal):
        Game().check().do("help-gunner", "discipline")


@pytest.mark.parametrize(("assists", "dice"), [("unlimited", 4), ("once-per-round", 1)])
def test_ruling_8_assists(assists, dice):
    game = Game(assists=assists).fight().check().win()
    assert game.check().do("roll").dice == [4, dice]
