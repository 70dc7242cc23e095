"""Paying the Cost."""

import pytest

from ctov_tui.fireteam.model import scenes as script
from ctov_tui.fireteam.model.enums import (
    Size,
    Standing,
    Status,
)
from ctov_tui.fireteam.model.mission import Location
from ctov_tui.fireteam.model.scenes import Branch
from ctov_tui.kernel.prompts import Command
from ctov_tui.kernel.refusal import Refusal
from tests.fireteam.game import ANA, BEN, TEAM, Game, mission, seated


@pytest.mark.parametrize("cost", [2, 3, 4])
def test_ruling_5_the_whole_cost_or_none(cost):
    assert Game().cost(cost).do("pay")["medic"].morale == 8 - cost
    assert "pay" not in Game().set("medic", morale=cost - 1).cost(cost).options()


def test_ruling_7_pay_with():
    assert "pay-damage" not in Game().cost(2).options()
    medic = Game(pay_with="morale-or-damage").cost(2).do("pay-damage")["medic"]
    assert (medic.damage, medic.morale) == (2, 8)


def test_ruling_9_sharing_earns_one_point():
    game = Game().cost(3)
    game.do("share", morale_medic=1, morale_leader=1, morale_gunner=1, morale_commo=0)
    assert [each.morale for each in game.state.team] == [11, 7, 7, 8]
    assert game.state.comradery == 1


@pytest.mark.parametrize(("cost", "name"), [(2, "Scathing"), (3, "Minor"), (4, "Dire")])
def test_a_bought_success_goes_by_its_name(cost, name):
    assert f"pays {cost} Morale to succeed: a {name} Victory." in Game().cost(cost).do("pay").log()


def test_ruling_7_only_morale_wards_off_the_dire_injury():
    def paid(how, stake="damage", **shares):
        game = Game(pay_with="morale-or-damage").cost(4, stake=stake)
        return game.do(how, **shares).kind

    assert paid("pay-damage") == "injury"
    assert paid("share", morale_leader=0, damage_gunner=3) == "injury"
    assert paid("pay") == paid("pay-damage", "outcome") == "field"


def test_r_is_the_cheapest_reroll():
    game = Game().set(comradery=1).check("commo").do("roll").roll("6611", "2211")
    assert [id for id, each in game.options().items() if each.key == "r"] == ["pair-1"]


def test_a_soldier_can_pay_with_their_last_morale():
    game = Game().set("medic", morale=2).cost(2)
    assert "donate" not in game.options()
    assert (game.do("pay")["medic"].morale, game.state.comradery, game.kind) == (0, 0, "field")
    assert game.tallies("morale") == [("medic", 2)]


def test_a_free_success_can_be_neither_paid_for_nor_refused():
    assert list(Game().cost(1).options()) == ["succeed", "override"]
    assert list(Game().cost(2).options()) == ["pay", "share", "defeat", "override"]


@pytest.mark.parametrize(("leader", "offered"), [(1, False), (2, True)])
def test_ruling_16_the_leader_can_make_up_what_the_lead_is_short_of(leader, offered):
    game = Game().set("leader", morale=leader).set("medic", morale=1).cost(3)
    assert ("donate" in game.options()) == offered
    if offered:
        game.do("donate")
        assert [game[id].morale for id in ("leader", "medic")] == [0, 3]


@pytest.mark.parametrize(
    ("medic", "leader", "offered"),
    [(8, 0, False), (1, 1, False), (1, 2, True), (0, 3, True), (2, 1, True)],
)
def test_ruling_9_a_cost_can_be_shared_if_the_pool_has_the_morale(medic, leader, offered):
    game = Game(team=["leader", "medic"]).set("medic", morale=medic).set("leader", morale=leader)
    assert ("share" in game.check().do("roll").roll("6662", 2).options()) == offered


def test_ruling_9_only_those_in_the_pool_share_and_one_payer_earns_nothing():
    game = Game().check(support="diplomacy").do("roll").roll(1, 6)
    assert list(game.fields("share")) == ["morale-medic", "morale-leader"]
    assert game.do("share", morale_medic=0, morale_leader=2).state.comradery == 0
    assert game.tallies("morale") == [("leader", 2)]


@pytest.mark.parametrize(
    ("shares", "reason"),
    [
        ({"morale_leader": 2}, "come to 3"),
        ({"morale_leader": 0}, "come to 1"),
        ({"morale_commo": 2}, "0 to 1"),
    ],
)
def test_shares_must_be_affordable_and_add_up_to_the_cost(shares, reason):
    with pytest.raises(Refusal, match=reason):
        Game().set("commo", morale=1).cost(2).do("share", **shares)


@pytest.mark.parametrize(
    ("had", "has"),
    [
        ((12, 8, 8, 8), [9, 8, 7, 8]),
        ((2, 2, 0, 1), [0, 0, 0, 1]),
        ((12, 0, 0, 0), [8, 0, 0, 0]),
        ((3, 3, 3, 3), [2, 2, 2, 2]),
    ],
)
def test_the_suggested_split_is_from_whoever_has_most_and_from_two_if_it_can_be(had, has):
    game = Game().cost(4)
    for id, morale in zip(TEAM, had, strict=True):
        game.set(id, morale=morale)
    assert [each.morale for each in game.do("share").state.team] == has


def test_ruling_7_what_morale_cannot_cover_is_suggested_as_the_leads_damage():
    game = (
        Game(team=["leader", "medic"], pay_with="morale-or-damage")
        .set("leader", morale=0)
        .set("medic", morale=1)
    )
    game.check().do("roll").roll(6662, 2).do("share")
    assert [(each.morale, each.damage) for each in game.state.team] == [(0, 0), (0, 2)]
    assert (game.state.comradery, game.tallies("morale")) == (0, [("medic", 1)])


def test_ruling_7_the_dire_injury_is_the_leads_whoever_takes_the_damage():
    game = Game(pay_with="morale-or-damage").cost(4, stake="damage")
    assert "Quinn takes a Critical Injury" in "".join(
        game.form("share", morale_leader=0, damage_gunner=3).notes
    )
    assert "Critical Injury" not in "".join(game.form("share").notes)
    game.do("share", morale_leader=0, damage_gunner=3).roll(1)
    assert [(each.damage, len(each.injuries)) for each in game.state.team] == [
        (0, 0),
        (3, 0),
        (0, 1),
        (0, 0),
    ]
    assert game.kind == "field"


def test_damage_paid_below_cost_4_brings_no_injury():
    game = Game(pay_with="morale-or-damage").cost(3, stake="damage").do("pay-damage")
    assert (game.kind, game["medic"].damage, game.tallies("morale")) == ("field", 3, [])


def proposed():
    """Ana has asked Ben, and the Commander for the medic, to pay 1 each."""
    game = seated().check("leader").do("offer", seat=BEN).do("roll", seat=ANA).roll(6, 1)
    return game.do(
        "share", seat=ANA, morale_leader=2, morale_gunner=1, morale_medic=1, morale_commo=0
    )


def test_nothing_is_paid_until_every_buddy_has_agreed():
    game = proposed()
    assert (game.kinds(ANA), game.kinds(BEN), game.prompt(ANA).optional) == (
        ["sharing"],
        ["share"],
        True,
    )
    crossing = Command("agree", game.prompt(BEN).id)
    assert game.do("agree")["medic"].morale == 8
    assert [each.morale for each in game.apply(crossing, BEN).state.team] == [10, 7, 7, 8]


@pytest.mark.parametrize(
    ("seat", "option", "said"), [(ANA, "withdraw", "takes back"), (BEN, "refuse", "refuses")]
)
def test_one_refusal_ends_the_proposal(seat, option, said):
    game = proposed().do(option, seat=seat)
    assert (game.kinds(ANA), game.kinds(BEN), game.view().rolled.declined) == (["cost"], [], True)
    assert said in game.logged("ShareRefused")[0]


@pytest.mark.parametrize(
    ("change", "kind"),
    [({"morale": 1}, "sharing"), ({"morale": 0}, "cost"), ({"status": Status.EVACUATED}, "cost")],
)
def test_a_proposal_lapses_when_a_buddy_can_no_longer_pay(change, kind):
    assert proposed().set("gunner", **change).act("narrate", text="Then").kinds(ANA) == [kind]


def test_a_buddy_who_has_gone_shares_nothing():
    game = Game().cost(2).set("leader", status=Status.EVACUATED)
    assert "morale-leader" not in game.fields("share") and game.view().rolled.spare_morale == 16


@pytest.mark.parametrize("rolled", [False, True])
def test_a_check_fails_when_its_lead_has_gone(rolled):
    game = Game().act("hazard", who="medic").do("begin")
    if rolled:
        game.do("roll").roll(6, 1)
    assert game.bleed("medic").act("evac", ruling="lift").do("ready").kind == "field"
    assert ("who led it is gone" in game.logged("CheckForfeited")[0]) == rolled


@pytest.mark.parametrize(
    ("cost", "stake", "warning"),
    [
        (2, "outcome", "fail; pay nothing"),
        (3, "outcome", "fail; a setback follows"),
        (4, "outcome", "fail; a Dire Defeat brings a serious setback"),
        (4, "damage", "fail; Quinn takes 4 Damage and a Critical Injury"),
    ],
)
def test_the_lead_is_told_what_defeat_would_bring(cost, stake, warning):
    assert Game().cost(cost, stake=stake).options()["defeat"].detail == warning


def meeting(cost):
    return Game(mission(locations=(Location(name="Kel", briefed=Standing.HOSTILE),))).cost(
        cost, location="kel"
    )


@pytest.mark.parametrize(
    ("cost", "answer", "values", "success"),
    [
        (1, "succeed", {}, True),
        (2, "pay", {}, False),
        (2, "defeat", {}, False),
        (4, "override", {"result": "success"}, True),
        (4, "override", {"result": "defeat"}, False),
    ],
)
def test_ruling_37_only_a_free_success_with_villagers_offers_a_step_of_standing(
    cost, answer, values, success
):
    game = meeting(cost).do(answer, **values)
    assert (game.kind != "field") == success
    assert len(game.logged("CheckResolved")) == 1
    if success:
        assert game.do(next(iter(game.options()))).state.location("kel").standing == "up-in-arms"


def test_the_commander_may_set_the_dice():
    game = Game().cost(2).do("override", commander="1, 3", soldier="1 2 6 1")
    assert (game.top.commander, game.top.dice, game.kind) == ((3, 1), (6, 2, 1, 1), "victory")
    assert game.do("override", commander=6, soldier=1).kind == "cost"
    assert "override" not in seated().cost(2, lead="leader").options(ANA)


@pytest.mark.parametrize(
    "dice",
    [
        {"commander": 11111},
        {"commander": "", "soldier": 1},
        {"commander": 7, "soldier": 1},
        {"commander": 1, "soldier": 1111},
    ],
)
def test_dice_that_could_not_have_been_rolled_are_refused(dice):
    with pytest.raises(Refusal, match="faces, each from 1 to 6"):
        Game().cost(2).do("override", **dice)


@pytest.mark.parametrize(
    ("stake", "cost", "said"),
    [("outcome", 2, "Cost. Defeat."), ("damage", 4, "Cost. Dire Defeat: Quinn takes 4 Damage.")],
)
def test_the_log_says_what_a_defeat_was(stake, cost, said):
    assert Game().cost(cost, stake=stake).do("defeat").logged("CheckResolved")[0].endswith(said)


@pytest.mark.parametrize(
    ("risk", "theirs", "promised"), [("high", 6662, True), ("moderate", 62, False)]
)
def test_sharing_promises_comradery_only_if_two_can_pay(risk, theirs, promised):
    game = Game().check(risk=risk).do("roll").roll(theirs, 2)
    assert ("Comradery" in game.options()["share"].detail) == promised
    assert ("Comradery" in game.form("share").notes[-1]) == promised


def test_only_above_and_beyond_promises_comradery_and_the_log_records_it():
    assert ["Comradery" in Game().cost(cost).options()["succeed"].detail for cost in (0, 1)] == [
        True,
        False,
    ]
    assert Game().cost(0).do("succeed").logged("ComraderyEarned") == [
        "Comradery +1: Above and Beyond."
    ]


def test_what_a_scene_stands_to_lose_is_shown_beside_paying_and_defeat():
    scene = script.CheckScene(id="a", defeat=Branch(civilians=1), paid=Branch(delay=1))
    options = Game(mission(scenes=(scene,))).do("go").do("roll").roll(6611, 1).options()
    assert options["pay"].detail.endswith("; it costs time")
    assert options["defeat"].detail == "fail; civilians are harmed"


def test_ruling_37_a_meeting_in_a_city_moves_no_standing():
    scene = script.MeetingScene(id="a", location="Ur")
    game = Game(mission(locations=(Location(name="Ur", size=Size.CITY),), scenes=(scene,)))
    assert game.do("go").do("override", result="success").kind == "review"


def test_dice_that_the_commander_sets_are_shown_even_in_an_automatic_check():
    game = Game().act("hazard").do("brisk").roll(6, 1).do("override", commander=1, soldier=6)
    assert (game.kind, game.logged("Overridden")) == (
        "victory",
        ["The Commander sets the dice to 6 against 1."],
    )


def test_a_rolled_reaction_whose_lead_has_gone_is_a_defeat():
    scene = script.HazardScene(id="a", threatens=1, defeat=Branch(set=("lost",)))
    game = Game(mission(scenes=(scene,))).do("go").do("begin").do("roll").roll(6, 1)
    assert game.bleed("leader").act("evac", ruling="lift").do("ready").state.progress.flags == (
        "lost",
    )


def test_ruling_9_two_payers_are_enough_to_earn_the_point():
    assert Game().cost(2).do("share", morale_leader=1, morale_medic=1).state.comradery == 1


def test_ruling_37_paying_says_that_it_wins_no_goodwill():
    options = meeting(2).options()
    assert all(options[id].detail.endswith("; reputation does not rise") for id in ("pay", "share"))
