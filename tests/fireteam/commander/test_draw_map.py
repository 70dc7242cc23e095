"""Drawing on one of the mission's maps."""

import pytest

from ctov_tui.fireteam.model.battle_map import Placement
from ctov_tui.kernel.refusal import Refusal
from tests.fireteam.game import ANA, Game
from tests.fireteam.mapped import drawn, on

PICTURE = "L=......=a\n" + "..........\n" * 6


@pytest.fixture
def game():
    return Game(*drawn(PICTURE))


def draw(game, tool, square):
    return game.act("draw-1", terrain=tool, **on(square)).state.mission.maps[0]


def test_the_fight_is_played_on_what_was_drawn(game):
    draw(game, "water", (4, 0))
    draw(game, "team", (2, 2))
    draw(game, "team", (0, 0))
    assert "is changed" in game.log() and "is changed" not in game.log(ANA)
    game.do("go")
    assert game.view().board.rows[0] == ".=..~...=."
    assert game.state.fight.board.soldiers == {"leader": (2, 2)}


@pytest.mark.parametrize(
    ("tool", "key", "value"),
    [
        ("team", "team", ((0, 0), (3, 3))),
        ("allies", "allies", ((3, 3),)),
        ("vehicle", "vehicle", (3, 3)),
        ("landing", "landing", (3, 3)),
        ("enemy a", "enemies", (Placement(group="a", at=((9, 0), (3, 3))),)),
        ("enemy ", "enemies", (Placement(group="a", at=((9, 0),)), Placement(at=((3, 3),)))),
    ],
)
def test_a_start_is_set_and_the_same_again_takes_it_away(game, tool, key, value):
    (before,) = game.state.mission.maps
    assert getattr(draw(game, tool, (3, 3)), key) == value
    assert draw(game, tool, (3, 3)) == before


@pytest.mark.parametrize(
    ("tool", "square"),
    [
        ("wall", (0, 0)),
        ("team", (1, 0)),
        ("allies", (9, 0)),
        ("vehicle", (8, 3)),
        ("landing", (1, 1)),
    ],
)
def test_a_change_that_would_spoil_the_map_is_refused(game, tool, square):
    with pytest.raises(Refusal, match="would spoil the map"):
        draw(game, tool, square)


def test_drawing_leaves_a_fight_on_that_map_as_it_is(game):
    assert draw(game.do("go"), "wall", (4, 0)).rows[0][4] == "#"
    assert game.view().board.rows[0][4] == "."
