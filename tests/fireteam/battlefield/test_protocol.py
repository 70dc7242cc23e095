"""The rules of a fight go by what the battlefield says, and not by the stored positions."""

import pytest

from ctov_tui.fireteam.battlefield.distance_line import DistanceLine
from ctov_tui.kernel.seats import COMMANDER
from tests.fireteam.game import Game


@pytest.fixture
def ground(monkeypatch):
    """Answers the given questions in its own way."""

    def replace(**answers):
        other = type("OtherGround", (DistanceLine,), answers)
        monkeypatch.setattr("ctov_tui.fireteam.battlefield.DistanceLine", other)

    return replace


def test_it_decides_who_can_duck(ground):
    ground(can_duck=lambda self, soldier: soldier == "medic")
    assert "duck" not in Game().fight().shoot(1, 4).options()
    assert "duck" in Game().fight(cover=12).shoot(1, 4, who="medic").options()


def test_it_decides_who_flanks_and_is_flanked(ground):
    ground(
        flanker_of=lambda self, soldier: next(iter(self._fight.enemies), None),
        flanks=lambda self, soldier, enemy: soldier == "gunner",
    )
    assert Game().fight().do("one", who="leader").dice == [2, 1, 1]


def test_it_decides_targets_and_distances(ground):
    ground(
        target_of=lambda self, soldier: self._fight.enemies[1],
        distance=lambda self, soldier, enemy: 77,
    )
    dial = Game().fight().options()["target-leader"]
    assert (dial.value, dial.detail) == ("e2", "77 m away")


def test_it_decides_who_reacts_first(ground):
    ground(exposure=lambda self, soldier: soldier == "medic")
    assert Game().fight(arrival="attack").state.stack[-1].queue[0] == "medic"


def test_it_moves_both_sides(ground):
    ground(
        dash=lambda self, game, soldier, move: game.log("Test", f"{soldier.id} dashes"),
        end_round=lambda self, game, enemy_moves: game.log("Test", "they maneuver"),
    )
    game = Game(team=["leader"]).fight(toughness=9, tactic="advance")
    game.do("move", where="forward", exposed="no").do("roll").roll(6, 2)
    assert "leader dashes" in game.log() and game.log().endswith("they maneuver")
    view = game.engine.view(game.state, COMMANDER)
    assert (game.state.fight.post("leader").position, view.enemies[0].meters) == (0, 30)
