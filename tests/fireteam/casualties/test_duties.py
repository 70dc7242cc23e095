"""Bleeding Out and Med Evac: who makes each round's checks."""

import pytest
from attrs import evolve

from ctov_tui.fireteam.casualties import duties
from ctov_tui.fireteam.model import book
from ctov_tui.fireteam.model.enums import Skill, Status
from ctov_tui.fireteam.model.pool import Pool
from tests.fireteam.game import ANA, BEN, TEAM, Game, alone, landed, seated


def rota(game):
    return {duty.key: duty.soldier for duty in duties.assigned(game.state)}


def checks(game, result="success"):
    """Play a round's checks, and give the setup of each."""
    setups = []
    game.do("roll")
    while game.kind == "pool":
        setups.append(game.top.setup)
        game.do("override", result=result)
    return setups


def overhead(game):
    return game.act("evac", ruling="eta", eta=0)


def test_ruling_29_a_round_is_first_aid_then_discipline_then_the_radio():
    assert [
        (s.lead, s.leads, s.risk, s.patient, s.mortal, s.on_foot, s.required, s.combat)
        for s in checks(Game().bleed())
    ] == [
        ("medic", ("first-aid",), "moderate", "gunner", False, False, True, False),
        ("gunner", ("discipline",), "moderate", "", True, False, True, False),
        ("commo", ("communications",), "moderate", "", False, False, True, False),
    ]


def test_ruling_18_a_duty_takes_the_place_of_an_exchange_but_holding_on_does_not():
    game = Game().fight(toughness=9).bleed()
    assert game.picks("one", "who") == ["leader", "gunner"]
    game.quiet_round()
    assert [game[id].ammo for id in TEAM] == [13, 48, 15, 15]
    assert (game.top.setup.risk, game.top.setup.combat) == ("moderate", True)


def test_a_soldier_who_has_fired_takes_no_duty():
    game = (
        Game()
        .fight(toughness=9)
        .bleed()
        .do("duty-radio", "leader")
        .shoot(6, 2, who="commo")
        .do("trade")
    )
    assert game.choices("duty-radio") == ["leader", "gunner", "medic", "-"]


def test_the_radio_comes_before_a_second_casualtys_first_aid():
    game = Game(team=["gunner", "medic"]).bleed().bleed("medic")
    assert rota(game) == {"first-aid-gunner": "medic", "first-aid-medic": "-", "radio": "gunner"}


def test_with_enough_soldiers_every_casualty_gets_first_aid():
    assert rota(Game().bleed().bleed("leader")) == {
        "first-aid-leader": "medic",
        "first-aid-gunner": "leader",
        "radio": "commo",
    }


def test_nobody_gives_themselves_first_aid_but_a_casualty_can_work_the_radio():
    game = Game(team=["leader"]).bleed("leader")
    assert rota(game) == {"first-aid-leader": "-", "radio": "leader"}
    assert "duty-first-aid-leader" not in game.options()
    assert [setup.leads for setup in checks(game)] == [("discipline",), ("communications",)]
    assert (len(game.logged("DutyUnattended")), game.state.evac.failures) == (1, 0)


def test_a_duty_goes_to_one_on_their_feet_then_by_dice_pips_having_no_other_job_and_morale():
    game = (
        Game().set("leader", morale=1).set("gunner", morale=2).bleed("medic").do("duty-radio", "-")
    )

    def chosen():
        return rota(game)["first-aid-medic"]

    assert chosen() == "leader"
    game.set("leader", mos=book.GUNNER)
    assert chosen() == "commo"
    game.set("gunner", bonus_skill=Skill.FIRST_AID)
    assert chosen() == "gunner"
    game.set("leader", mos=book.MEDIC)
    assert chosen() == "leader"
    game.bleed("leader").do("duty-first-aid-leader", "-")
    assert chosen() == "gunner"


def test_a_soldier_given_a_duty_leaves_their_other_one():
    game = Game().bleed().do("duty-first-aid-gunner", "commo").do("duty-radio", "commo")
    assert rota(game) == {"first-aid-gunner": "medic", "radio": "commo"}
    game.do("duty-first-aid-gunner", "-").do("duty-radio", "-")
    assert rota(game) == {"first-aid-gunner": "-", "radio": "-"}
    assert game.do("roll").state.acted == ()


def test_a_duty_passes_on_when_its_soldier_has_gone():
    game = Game().bleed().do("duty-radio", "leader").set("leader", status=Status.EVACUATED)
    assert rota(game)["radio"] == "commo"


def test_a_duty_is_left_undone_if_its_soldier_goes_during_the_round():
    game = Game().bleed().do("roll").win().set("commo", status=Status.EVACUATED).win()
    assert game.logged("DutyUnattended") == ["Radio the Med Evac: nobody does it."]


def test_ruling_33_at_the_pickup_one_soldier_may_fill_several_roles():
    game = overhead(Game(team=["leader", "gunner"]).bleed())
    assert rota(game) == {"signal": "gunner", "carry": "leader", "first-aid-gunner": "leader"}
    game.do("duty-carry", "leader").do("duty-signal", "leader").do(
        "duty-first-aid-gunner", "leader"
    )
    assert set(rota(game).values()) == {"leader"}
    assert game.choices("duty-carry") == ["leader", "-"]


def test_before_the_helicopter_lands_nobody_has_two_duties():
    game = overhead(Game().bleed()).do("duty-first-aid-gunner", "commo")
    game.set(
        evac=evolve(
            game.state.evac, eta=2, assigned={"first-aid-gunner": "commo", "radio": "commo"}
        )
    )
    assert rota(game) == {"first-aid-gunner": "commo", "radio": "leader"}


def test_at_the_pickup_the_gunner_covers_and_the_medic_gives_first_aid():
    game = overhead(
        Game()
        .fight()
        .set("medic", bonus_skill=Skill.SIGNALING)
        .set("gunner", bonus_skill=Skill.SIGNALING)
        .bleed("commo")
    )
    assert rota(game) == {
        "signal": "leader",
        "carry": "leader",
        "cover": "gunner",
        "first-aid-commo": "medic",
    }


@pytest.mark.parametrize(
    ("ammo", "gear", "who"), [(0, [], "leader"), (0, ["m240b-drum"], "gunner"), (1, [], "gunner")]
)
def test_covering_fire_goes_to_a_soldier_who_has_ammunition(ammo, gear, who):
    game = (
        Game(team=["leader", "gunner"]).set("gunner", ammo=ammo, gear=gear).fight().bleed("leader")
    )
    assert rota(overhead(game))["cover"] == who


def test_if_everyone_is_down_they_carry_each_other():
    assert rota(overhead(Game(team=["leader"]).bleed("leader")))["carry"] == "leader"


def test_a_casualty_does_not_help_with_the_carrying():
    game = landed(Game())
    assert "help-gunner" in game.options() and "help-gunner" not in game.win().options()


def test_a_player_may_volunteer_but_not_call_off_another_players_soldier():
    game = seated().bleed("medic").do("duty-first-aid-medic", "gunner")
    assert game.choices("duty-first-aid-medic", ANA) == ["leader", "gunner"]
    assert game.choices("duty-first-aid-medic", BEN) == ["gunner", "-"]


def test_same_again_repeats_each_pool_less_what_gets_used_up():
    game = Game().set(comradery=2).bleed().do("roll")
    game.do("help-leader", "-").do("help-commo", "-").do("help-gunner", "-").do(
        "gear-ifak", "medic"
    )
    assert game.win().win().win().roll(6).do("again").top.pool == Pool("medic", Skill.FIRST_AID)


def test_a_new_lead_does_not_inherit_the_last_pool():
    game = Game().bleed().do("roll").win().win().win().roll(6).do("duty-first-aid-gunner", "leader")
    assert game.do("again").top.pool.lead == "leader"


@pytest.mark.parametrize(("casualty", "kind"), [("leader", "pool"), ("gunner", "throw")])
def test_the_advisor_never_rolls_for_a_players_life(casualty, kind):
    game = alone().bleed(casualty).act("evac", eta=5).do("duty-radio", "-")
    game.do("roll").do("override", result="success").do("override", result="success")
    assert game.do("again").kind == "throw"
    assert game.roll(1, 6).kind == kind


def test_each_casualtys_first_aid_is_rolled_even_if_they_are_already_stable():
    game = Game(stabilize="waives").bleed().check("leader", "first-aid", risk="low").win()
    assert game.do("roll").top.setup.title == "First Aid for Doyle"


def test_same_again_rolls_a_solo_players_other_duties_unasked():
    game = alone().bleed().act("evac", eta=5).do("duty-first-aid-gunner", "leader")
    checks(game)
    assert (game.do("again").kind, game.top.pool.lead) == ("throw", "leader")


def test_at_the_pickup_the_table_may_give_one_soldier_two_roles():
    game = overhead(Game().bleed()).do("duty-signal", "medic").do("duty-carry", "medic")
    assert (rota(game)["signal"], rota(game)["carry"]) == ("medic", "medic")


def test_a_duty_that_nobody_has_can_be_left_to_nobody_by_a_player():
    game = seated().bleed("medic").do("duty-radio", "-")
    assert game.choices("duty-radio", ANA) == ["leader", "-"]


def test_each_duty_points_to_its_own_rule():
    rules = [setup.rule for setup in checks(Game().bleed()) + checks(overhead(Game().bleed()))]
    assert rules == ["bleeding-out", "bleeding-out", "med-evac", "pickup", "pickup"]


def test_same_again_buys_no_second_lowering():
    game = Game().set(comradery=9).bleed().do("roll").fail().do("lower", 1)
    game.do("roll").roll(1, 6).do("pay").win().roll(6)
    assert game.do("again").roll(6, 1).do("defeat").dice[0] == 4


def test_a_role_fails_if_its_soldier_has_no_rounds_for_it():
    game = overhead(Game(team=["leader"]).set("leader", ammo=0, gear=[]).fight().bleed("leader"))
    game.do("roll").do("override", result="success").do("override", result="success")
    assert (game.state.evac.failures, game.logged("CheckForfeited")) == (
        1,
        ["Cover the helicopter: the check fails, because nobody is able to try."],
    )


def test_a_casualty_can_help_with_anything_but_the_carrying():
    assert "help-gunner" in Game().bleed().do("roll").options()


def test_at_the_pickup_covering_fire_is_given_out_before_first_aid():
    game = Game(team=["leader", "medic", "commo"]).fight().set("leader", ammo=0, gear=[])
    duties = rota(overhead(game.bleed("commo").set("commo", ammo=0, gear=[])))
    assert (duties["cover"], duties["first-aid-commo"]) == ("medic", "leader")


def test_at_the_pickup_the_best_shot_covers_even_if_they_are_also_the_best_at_first_aid():
    game = Game(team=["leader", "gunner", "commo"]).fight().bleed("commo")
    duties = rota(overhead(game.set("gunner", bonus_skill=Skill.FIRST_AID)))
    assert (duties["cover"], duties["first-aid-commo"]) == ("gunner", "leader")
