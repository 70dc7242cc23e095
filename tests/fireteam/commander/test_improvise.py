"""The Commander's last word: starting a check, a hazard or a fight at any time."""

import pytest
from attrs import evolve

from ctov_tui.fireteam.model.enums import (
    Risk,
    Size,
)
from ctov_tui.fireteam.model.mission import EnemyGroup, Hazard, Location
from ctov_tui.kernel.refusal import Refusal
from tests.fireteam.game import ANA, BEN, TEAM, Game, mission, seated


def test_narration_is_for_the_table_unless_it_is_a_note():
    game = Game().act("narrate", text="Rain.").act("narrate", text="Soon.", secret="yes")
    assert game.log().endswith("Rain.\nSoon.") and game.log(ANA).endswith("Rain.")


@pytest.mark.parametrize("action", ["narrate", "speak"])
def test_there_must_be_something_to_say(action):
    with pytest.raises(Refusal, match="cannot be empty"):
        Game().act(action)


def test_a_check_is_high_risk_for_the_outcome_unless_the_commander_says_otherwise():
    setup = Game().act("check").top.setup
    assert (
        setup.risk,
        setup.stake,
        setup.lead,
        setup.patient,
        setup.location,
        setup.takes_action,
    ) == ("high", "outcome", "", "", "", False)
    assert (
        "security" not in Game().picks("check", "support")
        and Game().check(title="Wait").top.setup.title == "Wait"
    )


def test_damage_is_at_stake_only_in_the_field():
    game = Game(afield=False)
    assert game.picks("check", "stake") == ["outcome"] and not {"fight", "hazard"} & game.actions()


def test_a_players_request_fills_in_the_check_and_only_that_request_is_closed():
    game = (
        seated()
        .act("check", ANA, skill="mechanics", title="Fix it")
        .act("check", BEN, title="Look")
    )
    setup = game.do(next(iter(game.options()))).top.setup
    assert (setup.title, setup.lead, setup.leads) == ("Fix it", "leader", ("mechanics",))
    assert [each.soldier for each in game.state.requests] == ["gunner"]


def test_first_aid_is_for_the_worst_off():
    game = Game().set("commo", damage=4)
    assert game.fields("check", skill="first-aid")["patient"].value == "commo"
    assert game.bleed().check(skill="first-aid").top.setup.patient == "gunner"


def test_diplomacy_is_with_the_village_that_the_team_is_in():
    game = Game(
        mission(
            locations=(
                Location(name="Ur", size=Size.CITY),
                Location(name="Kel"),
                Location(name="Oz"),
            )
        )
    )
    assert game.picks("check", "location") == [
        "-",
        "kel",
        "oz",
    ] and "location" not in Game().fields("check")
    assert [
        game.fields("check", skill=skill)["location"].value for skill in ("diplomacy", "security")
    ] == ["kel", "-"]
    game.set(progress=evolve(game.state.progress, location="oz"))
    assert game.check(skill="diplomacy").top.setup.location == "oz"


def test_ruling_24_no_marksmanship_check_is_called_for_an_empty_weapon():
    game = Game().set("gunner", ammo=0, gear=[])
    with pytest.raises(Refusal, match="empty weapon"):
        game.check("gunner", "marksmanship")
    assert game.check("-", "marksmanship").top.pool.lead == "leader"


def test_a_check_in_a_fight_is_where_the_fight_is_and_takes_an_action():
    game = Game().fight(count=1, setting="indoors").bleed()
    assert (game.fields("check")["setting"].value, game.fields("check")["action"].value) == (
        "indoors",
        "yes",
    )
    assert game.act("enemy", damage=2).fields("check")["setting"].value == "outdoors"


def test_a_hazard_from_the_hub_has_its_own_risk_and_is_revealed():
    game = Game(mission(hazards=(Hazard(name="IED", risk=Risk.LOW, hidden=True, text="Bang."),)))
    game.set("commo", damage=2).act("hazard", which="ied", who="leader,commo")
    assert (game.top.setup.risk, game.top.setup.combat, game.top.queue) == (
        "low",
        True,
        ("commo", "leader"),
    )
    assert (game.state.mission.hazards[0].hidden, game.log(ANA).splitlines()[-2:]) == (
        False,
        ["The team sets out.", "IED! Bang."],
    )


@pytest.mark.parametrize("missing", ["who", "skills"])
def test_a_hazard_needs_a_victim_and_a_skill(missing):
    with pytest.raises(Refusal, match="A hazard needs"):
        Game().act("hazard", **{missing: ""})


def test_ruling_20_a_fight_is_one_regular_for_each_soldier_unless_the_commander_says_otherwise():
    game = Game(team=TEAM[:3]).act("fight", risk="low")
    assert [(each.toughness, each.position) for each in game.state.fight.enemies] == [(2, 30)] * 3
    assert (game.top.setup.risk, game.state.fight.to_cover) == ("low", 0)


def test_a_group_under_another_name_stays_hidden_on_the_hub():
    game = Game(
        mission(enemies=(EnemyGroup(name="Foe", hidden=True, toughness=4, arrives=3),))
    ).fight(which="foe", name="Farmer")
    assert (game.enemy().name, game.enemy().toughness, game.state.mission.enemies[0].hidden) == (
        "Farmer 1",
        4,
        True,
    )


def test_a_fight_holds_sixty_enemies_hidden_ones_included():
    game = Game().fight(count=30).fight(count=29, arrival="hidden").fight(count=1)
    with pytest.raises(Refusal, match="at most 60"):
        game.fight(count=1)


def test_more_enemies_leave_everyone_where_they_are_but_a_new_fight_starts_afresh():
    game = Game().fight(count=1, cover=9).set_post("leader", position=6)
    assert not {"cover", "setting", "foreseen"} & set(game.fields("fight"))
    assert (game.fight(count=1).post("leader").position, game.state.fight.to_cover) == (6, 9)
    assert "hidden" not in game.bleed().do("withdraw", how="ruled").picks("fight", "arrival")
    assert game.fight().post("leader").position == 0


def test_only_an_attack_can_be_foreseen_or_sets_a_risk():
    assert not {"foreseen", "risk", "after"} & set(Game().fields("fight", arrival="quiet"))


def test_checks_cannot_be_piled_up_without_end():
    game = Game().check()
    assert "check" not in game.set(stack=game.state.stack + (game.top,) * 97).actions()


def test_only_first_aid_has_a_patient():
    assert "patient" not in Game().set("gunner", damage=3).fields("check")


def test_the_hub_is_offered_only_if_it_has_enemies_or_hazards():
    assert "which" not in Game().fields("fight") | Game().fields("hazard")


def test_a_lone_soldier_faces_one_enemy_unless_the_commander_says_otherwise():
    assert len(Game(team=["leader"]).act("fight").state.fight.enemies) == 1


def test_hiding_enemies_is_noted_for_the_commander_alone():
    game = Game().fight().fight(name="Spy", arrival="hidden")
    assert game.logged("EnemiesHidden") == ["Hidden: Spy x2."] and "Spy" not in game.log(ANA)
