"""Ruling 14's option to cap Comradery."""

import pytest

from ctov_tui.fireteam.model import scenes as script
from ctov_tui.fireteam.model.enums import Skill
from tests.fireteam.game import Game, mission


def capped(*written, option="capped"):
    return Game(*written, comradery=option, donation_point="always")


def in_a_scene(option="capped"):
    scenes = tuple(script.CheckScene(id=id, skills={Skill.MECHANICS: ""}) for id in "ab")
    return capped(mission(scenes=scenes), option=option)


def donate(game):
    return game.set("medic", morale=0).act("donate", to="medic", amount=1)


def share(game):
    return game.cost(2).do("share")


def excel(game):
    return game.cost(0).do("succeed")


@pytest.mark.parametrize("deed", [donate, share, excel])
@pytest.mark.parametrize(("option", "points"), [("capped", 1), ("unlimited", 2)])
def test_a_deed_done_twice_in_a_scene(deed, option, points):
    assert deed(deed(in_a_scene(option))).state.comradery == points


def test_each_kind_of_deed_has_its_own_point():
    assert donate(share(excel(in_a_scene()))).state.comradery == 3


def test_the_next_scene_starts_afresh():
    game = donate(in_a_scene()).do("go").do("override", result="success")
    assert (game.top.id, donate(game).state.comradery) == ("b", 2)


def test_a_fight_and_each_of_its_rounds_start_afresh():
    game = donate(donate(donate(capped()).fight(count=6)))
    assert game.state.comradery == 2
    assert donate(game.quiet_round()).state.comradery == 3


def test_checks_called_in_one_round_share_its_point():
    assert share(share(capped().fight())).state.comradery == 1


def test_a_reaction_phase_counts_as_one_round():
    game = donate(capped()).act("hazard", who="leader,gunner").do("begin")
    assert donate(game).state.comradery == 2
    assert donate(game.do("override", result="success")).state.comradery == 2
    assert donate(game.do("override", result="success")).state.comradery == 3


def test_outside_scenes_and_rounds_each_check_starts_afresh():
    assert share(share(capped())).state.comradery == 2
    assert donate(donate(capped())).state.comradery == 1


def test_a_second_casualtys_first_aid_earns_in_a_later_round():
    game = capped().bleed().bleed("leader").set("medic", gear=["ifak"] * 4)
    game.act("heal", patient="gunner").act("heal", patient="leader")
    assert game.state.comradery == 1
    game.do("roll")
    while game.kind != "evac-round":
        game.roll(6) if game.kind == "eta" else game.do("override", result="success")
    assert game.act("heal", patient="leader").state.comradery == 2


def test_the_commanders_award_is_never_withheld():
    assert in_a_scene().act("comradery").act("comradery").state.comradery == 2


@pytest.mark.parametrize(("option", "promised"), [("capped", False), ("unlimited", True)])
def test_no_label_promises_a_point_that_would_be_withheld(option, promised):
    def used_up():
        return donate(share(excel(in_a_scene(option))))

    sharing, short = used_up().set("medic", morale=8).cost(2), used_up().cost(2)
    words = [
        used_up().cost(0).options()["succeed"].detail,
        sharing.options()["share"].detail,
        " ".join(sharing.form("share").notes),
        short.options()["donate"].detail,
        " ".join(used_up().form("donate").notes),
    ]
    assert ["Comradery" in each for each in words] == [promised] * 5


@pytest.mark.parametrize(
    ("option", "had", "kept"), [("capped", 7, 3), ("capped", 2, 2), ("unlimited", 7, 7)]
)
def test_three_points_carry_over(option, had, kept):
    game = capped(option=option).set(comradery=had).act("end").do("award").do("close")
    assert (game.state.comradery, len(game.logged("ComraderyCapped"))) == (kept, kept < had)
