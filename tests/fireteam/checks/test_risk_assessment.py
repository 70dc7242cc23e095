"""Core Mechanics: announcing a Risk Assessment and building its pool."""

import pytest

from ctov_tui.fireteam.model.enums import (
    Skill,
)
from ctov_tui.fireteam.model.pool import Help, Pool
from ctov_tui.fireteam.solo import PLAYER
from ctov_tui.kernel.prompts import Command
from ctov_tui.kernel.refusal import Refusal
from tests.fireteam.game import ANA, BEN, TEAM, Game, alone, seated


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


def test_ruling_24_marksmanship_has_no_more_dice_than_rounds():
    game = (
        Game(team=["gunner", "medic"]).set("gunner", ammo=1, gear=[]).check(support="marksmanship")
    )
    assert game.do("roll").dice == [4, 2]
    assert "marksmanship" not in game.roll(1, 6).do("defeat").check().choices("help-gunner")
    assert "marksmanship" not in game.check("gunner").choices("skill")


def test_a_pool_drops_a_helper_and_a_lead_skill_that_run_out_of_rounds():
    game = (
        Game()
        .set("gunner", gear=[])
        .check(support="marksmanship")
        .act("numbers", who="gunner", ammo=0)
    )
    assert game.top.pool.helpers == ()
    game = (
        Game()
        .set("gunner", gear=[])
        .check("gunner", "marksmanship")
        .act("numbers", who="gunner", ammo=0)
    )
    assert game.top.pool.skill == "heroics"


def test_ruling_8_a_helper_gives_way_when_the_lead_takes_their_skill():
    game = Game().check(support="first-aid")
    assert "first-aid" in game.choices("help-leader") and "first-aid" not in game.choices(
        "help-commo"
    )
    assert game.do("skill", "first-aid").top.pool == Pool("medic", Skill.FIRST_AID)


def test_ruling_8_assists_are_limited_only_in_combat_and_for_that_round():
    assert len(Game(assists="once-per-round").check().win().check().top.pool.helpers) == 3
    game = Game(assists="once-per-round").fight(toughness=9).check().win()
    assert game.state.assisted and "medic" not in game.state.assisted
    assert len(game.quiet_round().check().top.pool.helpers) == 3


@pytest.mark.parametrize(("action", "acted"), [("yes", ("medic",)), ("no", ())])
def test_ruling_18_a_check_takes_the_leads_action_unless_the_commander_says_not(action, acted):
    check = Command("check", values={"lead": "medic", "skill": "discipline", "action": action})
    assert Game().fight().apply(check).win().state.acted == acted


def test_the_lead_can_be_changed_unless_the_commander_has_named_one():
    assert "lead" not in Game().check().options()
    game = Game(team=["leader", "medic"]).check("-").do("lead", "medic")
    assert game.top.pool.members == ("medic", "leader")
    assert "lead" not in seated().check("-").options(ANA)


def test_the_best_pool_is_offered_to_the_commander_when_it_is_better():
    game = Game().check()
    assert "best" not in game.options()
    assert len(game.do("help-leader", "-").do("best").top.pool.helpers) == 3
    assert "best" not in seated().check("leader").options(ANA)


def test_another_players_soldier_joins_only_when_their_player_says_so():
    game = seated().check("leader")
    assert set(game.top.pool.members) == {"leader", "medic", "commo"}
    assert (game.kinds(ANA), game.kinds(BEN), game.prompt(BEN).optional) == (
        ["pool"],
        ["help"],
        False,
    )
    assert list(game.options(ANA)) == ["roll", "skill"] and game.options(ANA)["roll"].has_form
    assert game.do("pass", seat=BEN).prompt(BEN).optional and not game.options(ANA)["roll"].has_form
    assert list(game.options(BEN)) == ["offer", "help-gunner"]
    assert list(game.do("offer", seat=BEN).options(BEN)) == ["help-gunner", "pass"]


def test_nobody_waits_for_help_that_the_pool_has_no_room_for():
    assert seated().check("leader", risk="low").prompt(BEN).optional


def test_a_new_lead_asks_the_buddies_again():
    game = seated().check("-").do("help-gunner", "-", BEN).do("lead", "medic")
    assert not game.prompt(BEN).optional


@pytest.mark.parametrize(("buddy", "skill"), [("gunner", "marksmanship"), ("commo", "signaling")])
def test_a_buddy_is_offered_their_best_skill_and_saves_rounds_if_it_is_no_better(buddy, skill):
    game = (
        Game(team=["leader", buddy])
        .set(buddy, seat="ben")
        .check("leader", support="marksmanship,signaling")
    )
    assert game.do("offer", seat=BEN).top.pool.helpers == (Help(buddy, skill),)


@pytest.mark.parametrize(
    ("lead", "support", "gear"),
    [("discipline", "security", ["binoculars"]), ("discipline", "signaling", [])],
)
def test_helping_with_security_brings_the_binoculars(lead, support, gear):
    game = (
        seated(team=["leader", "gunner"])
        .check("leader", lead, support=support)
        .do("offer", seat=BEN)
    )
    assert [use.item.id for use in game.top.pool.gear] == gear


def test_ruling_8_a_skill_that_was_not_listed_waits_for_the_commander():
    def proposed():
        return seated().check("leader").do("skill", "mechanics", ANA).do("roll", seat=ANA)

    assert list(proposed().options()) == ["approve", "refuse-leader"]
    assert proposed().do("approve").top.pool.skill == "mechanics"
    game = proposed().do("refuse-leader")
    assert (game.kind, game.top.pool.skill, len(game.logged("SkillRefused"))) == (
        "pool",
        "discipline",
        1,
    )


def test_a_skill_listed_for_helpers_needs_approval_to_lead():
    assert (
        seated()
        .check("leader", support="diplomacy")
        .do("help-medic", "-")
        .do("skill", "diplomacy", ANA)
        .do("roll", seat=ANA)
        .kind
        == "approve"
    )


def test_solo_play_offers_only_listed_skills():
    game = alone().check("leader", support="diplomacy")
    assert game.choices("skill", PLAYER) == ["discipline"]
    assert "help-commo" not in [each.id for each in game.prompt(PLAYER).options]


def test_the_commander_may_change_the_terms_or_call_off_an_improvised_check():
    setup = (
        Game()
        .check()
        .do("override", risk="low", stake="damage", setting="indoors", modifier=-1)
        .top.setup
    )
    assert (setup.risk, setup.stake, setup.setting, setup.modifier) == (
        "low",
        "damage",
        "indoors",
        -1,
    )
    assert Game().check().do("override", result="cancel").kind == "field"
    assert "cancel" not in Game().bleed().do("roll").picks("override", "result")


def test_a_secret_check_spends_nothing_and_only_the_commander_hears_of_it():
    game = Game().act("secret", who="gunner", skill="heroics", dice=4)
    assert (game.dice, game.prompt().secret, "secret" in game.actions()) == ([2, 4], True, False)
    team = game.state.team
    assert game.roll(65, 4111).logged("RolledInSecret")[0].endswith("1 Victory, 1 Cost.")
    assert (game.kind, game.state.team, "Victory" in game.log(ANA)) == ("field", team, False)
    with pytest.raises(Refusal, match="1 to 4"):
        game.act("secret", dice=5)


def test_ruling_8_help_outside_combat_is_neither_limited_nor_counted():
    game = Game(assists="once-per-round").bleed().check().win()
    assert game.state.assisted == ()
    assert len(game.set(assisted=TEAM).check().top.pool.helpers) == 3


def test_each_buddys_dial_shows_the_skill_that_they_lend():
    options = Game().check(support="first-aid", lead="leader").options()
    assert [options[f"help-{id}"].value for id in TEAM[1:]] == ["-", "first-aid", "-"]


def test_only_other_players_are_asked_for_help():
    assert seated().check("leader").kinds() == ["pool", "help"]


def test_a_solo_player_is_never_waited_for():
    assert (
        alone()
        .check("medic")
        .do("help-leader", "-")
        .set("gunner", seat="ben")
        .do("help-gunner", "-")
        .prompt(BEN)
        .optional
    )
    game = alone().set("gunner", seat="ben").check("medic", support="")
    assert (game.prompt(BEN).optional, list(game.options(BEN))) == (True, ["help-gunner", "pass"])


def test_solo_play_offers_a_buddy_the_listed_skills():
    assert alone(team=["leader", "medic"]).check("leader", support="diplomacy,first-aid").choices(
        "help-medic", PLAYER
    ) == ["-", "diplomacy", "first-aid"]


def test_refusing_a_buddys_skill_leaves_the_rest_of_the_pool_as_it_was():
    game = (
        seated()
        .check("leader")
        .do("help-commo", "-")
        .do("help-gunner", "mechanics", BEN)
        .do("roll", seat=ANA)
    )
    assert game.do("refuse-gunner").top.pool.members == ("leader", "medic")


def test_any_listed_skill_may_lead_a_reaction_without_approval():
    game = (
        seated()
        .act("hazard", who="leader", skills="signaling,discipline")
        .do("begin")
        .do("pass", seat=BEN)
    )
    assert game.choices("skill", ANA)[:2] == ["signaling", "discipline"]
    assert game.do("roll", seat=ANA).kind == "throw"


def test_a_pool_that_waits_for_approval_goes_on_waiting_unless_its_lead_has_to_change():
    def proposed():
        game = seated().set("leader", gear=[]).check("leader").do("skill", "marksmanship", ANA)
        return game.do("roll", seat=ANA)

    assert proposed().bleed("medic").act("evac", ruling="lift").do("ready").kind == "approve"
    assert proposed().act("numbers", who="leader", ammo=0).kind == "pool"


def test_lowering_the_risk_shows_the_odds_that_it_would_buy():
    game = Game().set(comradery=4).check()
    assert game.options()["lower"].detail.endswith("Cost 3 at worst, not 4")


@pytest.mark.parametrize(
    ("ruling", "said"),
    [
        (
            {"modifier": 2, "setting": "indoors"},
            "High risk, the outcome at stake, +2 to the roll, indoors",
        ),
        ({"risk": "low"}, "Low risk, the outcome at stake"),
        ({"result": "cancel"}, "called off"),
        ({"result": "defeat"}, "defeat, with no roll"),
    ],
)
def test_the_commanders_ruling_on_a_check_is_logged(ruling, said):
    assert Game().check().do("override", **ruling).logged("Overridden") == [
        f"The Commander rules: Discipline, {said}."
    ]


@pytest.mark.parametrize(
    ("skill", "support"), [("security", "signaling"), ("discipline", "security")]
)
def test_helping_never_brings_other_gear_or_binoculars_that_the_lead_put_away(skill, support):
    game = seated(team=["leader", "gunner"]).fight().check("leader", skill, support=support)
    if skill == "security":
        game.do("gear-binoculars", "-")
    else:
        game.set("leader", gear=[])
    assert game.do("offer", seat=BEN).top.pool.gear == ()


def test_a_skill_that_is_not_listed_is_marked():
    game = seated().check("leader").do("help-gunner", "mechanics", BEN)
    assert (game.options(ANA)["skill"].detail, game.options(BEN)["help-gunner"].detail) == (
        "",
        "needs the Commander's approval",
    )
