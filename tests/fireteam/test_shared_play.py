"""Interruptions, several seats, secrets and advice."""

import pytest

from ctov_tui.advisor.fireteam import advise
from ctov_tui.fireteam.model import book
from ctov_tui.fireteam.model import scenes as script
from ctov_tui.fireteam.model.mission import EnemyGroup, Location, Objective
from ctov_tui.kernel.prompts import Command
from ctov_tui.kernel.refusal import Refusal
from ctov_tui.kernel.seats import COMMANDER
from tests.fireteam.game import ANA, BEN, GUEST, Game, mission, seated


def advice(game, seat=COMMANDER):
    return advise(game.engine.view(game.state, seat), game.prompt(seat)).id


class TestInterruptions:
    def test_the_mission_can_end_in_the_middle_of_a_med_evac(self):
        assert Game().fight().bleed().act("end").kind == "review"

    def test_a_duty_is_dropped_with_its_casualty(self):
        game = Game().bleed().do("roll").win().win().act("evac", ruling="lift").do("ready")
        assert (game.kind, game.state.evac) == ("field", None)

    def test_a_later_casualty_needs_a_new_call(self):
        game = Game().fight().bleed().act("evac", eta=2).act("wound", who="gunner", what="stop")
        assert game.bleed("medic").state.evac.eta is None

    def test_a_second_fight_does_not_change_how_the_scene_ended(self):
        fight = script.CombatScene(id="a", enemies=("Foe",), defeat=script.Branch(text="Fled."))
        game = Game(mission(enemies=(EnemyGroup(name="Foe"),), scenes=(fight,)))
        game.do("go").do("who", who="").bleed().do("withdraw", how="ruled").fight(count=1).act(
            "enemy", damage=2
        )
        assert "Fled." in game.act("wound", who="gunner", what="stop").log()

    def test_nobody_bleeds_out_at_base(self):
        game = Game(afield=False).check().do("override", stake="damage").fail().roll(6)
        assert not game["medic"].bleeding


class TestSeats:
    def test_offers_that_cross_both_apply_and_a_late_one_is_stale(self):
        game = seated().set("commo", seat="ana").set("medic", seat="cy").check()
        first, second = (Command("offer", game.prompt(seat).id) for seat in (ANA, BEN))
        game.apply(first, ANA).apply(second, BEN)
        assert game.state.stack[-1].pool.members == ("medic", "leader", "gunner")
        with pytest.raises(Refusal, match="moved on"):
            game.do("roll").apply(second, BEN)

    def test_ruling_8_the_commander_may_refuse_a_skill(self):
        game = seated().check("leader").do("help-gunner", "mechanics", BEN).do("roll", seat=ANA)
        assert "gunner" not in game.do("refuse-gunner").state.stack[-1].pool.members

    def test_morale_is_shared_only_by_consent_and_advice_takes_no_for_an_answer(self):
        game = seated(team=["leader", "gunner"]).check("leader").do("offer", seat=BEN)
        game.do("roll", seat=ANA).roll(1, 6)
        assert advice(game, ANA) == "share"
        assert game.do("share", seat=ANA).do("refuse", seat=BEN)["gunner"].morale == 8
        assert advice(game, ANA) == "pay"

    def test_a_choice_cannot_spend_another_players_gear(self):
        ways = (script.SceneChoice(label="Walk"), script.SceneChoice(label="Give", spend=book.DRUM))
        game = seated(mission(scenes=(script.ChoiceScene(id="a", choices=ways),)))
        assert (list(game.options(ANA)), "way-2" in game.options()) == (["way-1"], True)


class TestSecrets:
    @staticmethod
    def seen(game, seat):
        engine, state = game.engine, game.state
        actions = engine.actions(state, seat)
        forms = [engine.form(state, seat, Command(each.id)) for each in actions]
        pages = [engine.page(state, seat, name) for name in ("hub", "team")]
        return engine.view(state, seat), engine.prompts(state, seat), forms, pages, game.log(seat)

    @pytest.mark.parametrize("seat", [ANA, GUEST])
    def test_changing_only_secrets_shows_a_player_nothing(self, seat):
        hub = mission(objectives=(Objective(name="Win"),), locations=(Location(name="Kel"),))
        game = seated(hub).fight()
        before, commanders = self.seen(game, seat), self.seen(game, COMMANDER)
        game.act("hub-objectives", which="win", notes="A trap").act("hub-mission", notes="All lies")
        game.act("hub-objectives", name="Spy", hidden="yes").act(
            "hub-locations", name="Cave", hidden="yes"
        )
        game.act("hub-locations", which="kel", actual="hostile").act("enemy", tactic="flank")
        game.fight(arrival="hidden").act("narrate", text="Soon", secret="yes").act("secret").roll(
            1, 6
        )
        assert self.seen(game, seat) == before
        assert self.seen(game, COMMANDER) != commanders

    def test_a_mission_is_secret_until_it_is_briefed(self):
        game = seated(afield=False)
        before = self.seen(game, ANA)
        assert self.seen(game.act("hub-people", name="Elder"), ANA) == before
        assert "called off" not in game.do("cancel").log(ANA)


class TestOverrides:
    def test_each_is_logged_for_everyone(self):
        game = Game().act("numbers", who="medic", ammo=3).act("hub-mission", reward=7)
        game.fight(arrival="attack").do("who", who="", risk="low").shoot(1, 6).do(
            "override", commander=6
        )
        for change in (
            "Ammunition from 15 to 3",
            "reward from 10 to 7",
            "Low risk",
            "dice to 6 against 6",
        ):
            assert change in game.log(GUEST)


class TestAdvisor:
    def test_it_trades_hits_but_ducks_an_injury(self):
        assert advice(Game().fight().shoot(2, 4)) == "trade"
        assert advice(Game().set("leader", damage=5).fight().shoot(2, 4)) == "duck"

    def test_it_does_not_pay_to_avoid_nothing(self):
        game = Game().check(stake="damage", risk="moderate").do("roll").roll(61, 2)
        assert advice(game) == "defeat"

    def test_it_helps_and_then_leaves_the_help_in(self):
        game = seated().check("leader")
        assert advice(game, BEN) == "offer"
        assert advice(game.do("offer", seat=BEN), BEN) == "help-gunner"

    def test_it_breaks_contact_without_ammunition(self):
        assert advice(Game(team=["leader"]).set("leader", ammo=0, gear=[]).fight()) == "withdraw"
