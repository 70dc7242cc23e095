"""Promotions."""

import pytest

from ctov_tui.fireteam.model.enums import (
    Skill,
)
from ctov_tui.fireteam.model.soldier import Boosts
from ctov_tui.fireteam.solo import PLAYER
from ctov_tui.kernel.refusal import Refusal
from tests.fireteam.game import Game, mission
from tests.fireteam.looking import (
    choices,
    defaults,
    option_form,
)


def at_the_review(game=None):
    """Each Soldier has 10 Promotion Points."""
    return (game or Game()).act("end").do("award")


@pytest.mark.parametrize(
    ("values", "boosts"),
    [
        ({"kind": "morale"}, Boosts(morale=1)),
        ({"kind": "threshold"}, Boosts(threshold=1)),
        ({"kind": "skill"}, Boosts(skills=(Skill.FIRST_AID,))),
        ({"kind": "skill", "skill": "heroics"}, Boosts(skills=(Skill.HEROICS,))),
        ({"kind": "ability", "ability": "Cook"}, Boosts(abilities=("Cook",))),
    ],
)
def test_ruling_39_points_buy_a_boost_at_the_commanders_price(values, boosts):
    medic = at_the_review().do("boost", who="medic", price=4, **values)["medic"]
    assert (medic.points, medic.boosts) == (6, boosts)


@pytest.mark.parametrize(("values", "left"), [({}, 0), ({"price": 0}, 10)])
def test_the_usual_price_is_ten_and_a_boost_may_be_free(values, left):
    assert at_the_review().do("boost", who="medic", **values)["medic"].points == left


@pytest.mark.parametrize(
    ("values", "reason"), [({"price": 11}, "only 10"), ({"kind": "ability"}, "cannot be empty")]
)
def test_a_boost_must_be_affordable_and_an_ability_named(values, reason):
    with pytest.raises(Refusal, match=reason):
        at_the_review().do("boost", **values)


def test_a_commander_may_sell_to_a_soldier_who_is_short_of_the_usual_price():
    game = at_the_review(Game(mission(reward=1)))
    assert game.do("boost", who="medic", price=1)["medic"].points == 0


def test_in_solo_play_the_price_is_fixed_and_only_those_who_can_pay_are_offered():
    game = at_the_review().set("medic", seat=PLAYER.id).set("gunner", points=4).go_solo()
    shown = option_form(game, "boost", PLAYER)
    assert choices(shown, "who") == ["leader", "medic", "commo"]
    assert defaults(shown)["who"] == "medic" and "price" not in defaults(shown)
    for who in choices(shown, "who"):
        game.do("boost", seat=PLAYER, who=who)
    assert "boost" not in game.options(PLAYER)


def test_a_purchase_is_previewed_and_logged():
    game = at_the_review()
    name = game["leader"].name
    assert option_form(game, "boost", price="4").notes == (f"{name} has 10 points; it costs 4.",)
    assert game.do("boost", kind="morale", price=4).log().endswith("buys +1 Morale for 4 points.")
