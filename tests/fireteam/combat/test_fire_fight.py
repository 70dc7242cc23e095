"""Fire Fights."""

import pytest

from tests.fireteam.game import Game, outcome


@pytest.mark.parametrize(
    ("theirs", "mine", "choice", "expected"),
    [
        (5, 3, "trade", (1, 0, 12)),
        (5, 1, "trade", (2, 0, 14)),
        (2, 4, "trade", (1, 1, 11)),
        (1, 4, "trade", (1, 2, 11)),
        (1, 4, "duck", (0, 0, 11)),
    ],
)
def test_the_lower_roll_hits_first(theirs, mine, choice, expected):
    assert outcome(Game().fight().shoot(theirs, mine).do(choice)) == expected


@pytest.mark.parametrize(
    ("ties", "dealt", "taken", "duck"),
    [("soldier", 1, 0, 0), ("enemy", 1, 1, 1), ("both", 1, 1, 0), ("neither", 0, 0, 0)],
)
def test_ruling_21_ties(ties, dealt, taken, duck):
    game = Game(ties=ties).fight().shoot(3, 3)
    assert ("duck" in game.options()) == duck
    assert outcome(game.do("trade")) == (dealt, taken, 12)


def test_ruling_21_ducking_needs_cover():
    assert "duck" not in Game().fight(cover=6).shoot(1, 4).options()


@pytest.mark.parametrize(("gunner", "expected"), [("sum", (1, 1, 44)), ("lower-die", (2, 0, 44))])
def test_ruling_22_gunner(gunner, expected):
    game = Game(gunner=gunner).fight().shoot(3, 15, who="gunner").do("trade")
    assert outcome(game, "gunner") == expected


def test_ruling_14_a_reroll_in_a_fire_fight():
    game = Game().set(comradery=1).fight().shoot(3, 5).do("reroll").roll(2).do("trade")
    assert (outcome(game), game.state.comradery) == ((1, 0, 13), 0)


def test_rulings_19_and_20_one_exchange_each_until_toughness_is_reached():
    game = Game(team=["leader"]).fight(count=1, toughness=3).do("roll").roll(6, 1)
    assert (game.kind, game.state.round) == ("round", 1)
    assert game.do("roll").roll(6, 2).kind == "field"


def test_two_like_dice_are_one_reroll():
    game = Game().set(comradery=1).fight().shoot(1, 33, who="gunner")
    assert [id for id in game.options() if id.startswith("reroll")] == ["reroll"]


def test_an_order_to_duck_does_not_waive_a_reroll_where_there_is_no_ducking():
    game = Game().set(comradery=1).fight(cover=18).do("stance", leader="duck")
    assert "reroll" in game.do("roll").roll(2, 5).options()
