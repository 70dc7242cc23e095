"""The book from Core Mechanics to Comradery Points."""

import pytest

from ctov_tui.fireteam.model.enums import Injury
from ctov_tui.kernel.refusal import Refusal
from tests.fireteam.game import Game


class TestCoreMechanics:
    @pytest.mark.parametrize(
        ("risk", "dice"),
        [("high", [4, 6]), ("significant", [3, 5]), ("moderate", [2, 4]), ("low", [1, 3])],
    )
    def test_risk_sets_the_dice_and_ruling_4_the_cap(self, risk, dice):
        game = Game().check(skill="first-aid", support="marksmanship,communications", risk=risk)
        assert game.do("roll").dice == dice

    def test_ruling_1_risk_and_stake_are_announced_first(self):
        assert Game().check(stake="damage").prompt().title.endswith("High risk, Damage at stake")

    def test_ruling_8_a_skill_is_used_once(self):
        with pytest.raises(Refusal):
            Game().check().do("help-gunner", "discipline")

    @pytest.mark.parametrize(("assists", "dice"), [("unlimited", 4), ("once-per-round", 1)])
    def test_ruling_8_assists(self, assists, dice):
        game = Game(assists=assists).fight().check().win()
        assert game.check().do("roll").dice == [4, dice]


class TestResolvingRolls:
    @pytest.mark.parametrize(("cost", "comradery"), [(0, 1), (1, 0)])
    def test_more_victories_than_cost_is_free(self, cost, comradery):
        game = Game().cost(cost).do("succeed")
        assert (game.state.comradery, game["medic"].morale) == (comradery, 8)

    @pytest.mark.parametrize(("pairing", "cost"), [("best", 1), ("ranked", 4)])
    def test_ruling_2_pairing(self, pairing, cost):
        game = Game(pairing=pairing).check().do("roll").roll(5432, 4321)
        assert game.prompt().title.endswith(f"{cost} Cost")

    def test_ruling_3_unopposed_dice_are_cost(self):
        game = Game().check(support="").do("roll").roll(1, 6)
        assert game.prompt().title.endswith("1 Victory, 3 Cost")

    def test_ruling_5_above_and_beyond_needs_four_dice(self):
        assert Game().check(risk="significant").win().state.comradery == 0

    def test_ruling_10_pips_go_where_they_win_unless_moved(self):
        game = Game().check("leader").do("roll").roll(4, 4431)
        assert game.kind == "victory"
        assert game.do("pips", die_3=1).kind == "cost"

    def test_ruling_12_diversity_rerolls_one_pair_once(self):
        game = Game().cost(2, lead="commo").do("pair-2").roll(11)
        assert game.state.stack[-1].dice == (2, 2, 2, 1, 1)
        assert "pair-1" not in game.options()
        assert "pair-2" not in Game().cost(2).options()


class TestPayingTheCost:
    @pytest.mark.parametrize("cost", [2, 3, 4])
    def test_ruling_5_the_whole_cost_or_none(self, cost):
        assert Game().cost(cost).do("pay")["medic"].morale == 8 - cost
        assert "pay" not in Game().set("medic", morale=cost - 1).cost(cost).options()

    def test_ruling_7_pay_with(self):
        assert "pay-damage" not in Game().cost(2).options()
        medic = Game(pay_with="morale-or-damage").cost(2).do("pay-damage")["medic"]
        assert (medic.damage, medic.morale) == (2, 8)

    def test_ruling_9_sharing_earns_one_point(self):
        game = Game().cost(3)
        game.do("share", morale_medic=1, morale_leader=1, morale_gunner=1, morale_commo=0)
        assert [each.morale for each in game.state.team] == [11, 7, 7, 8]
        assert game.state.comradery == 1

    @pytest.mark.parametrize(("cost", "name"), [(2, "Scathing"), (3, "Minor"), (4, "Dire")])
    def test_a_bought_success_goes_by_its_name(self, cost, name):
        assert f"pays {cost} Morale: a {name} Victory." in Game().cost(cost).do("pay").log()

    def test_ruling_7_only_morale_wards_off_the_dire_injury(self):
        def paid(how, stake="damage", **shares):
            game = Game(pay_with="morale-or-damage").cost(4, stake=stake)
            return game.do(how, **shares).kind

        assert paid("pay-damage") == "injury"
        assert paid("share", morale_leader=0, damage_gunner=3) == "injury"
        assert paid("pay") == paid("pay-damage", "outcome") == "field"

    def test_r_is_the_cheapest_reroll(self):
        game = Game().set(comradery=1).check("commo").do("roll").roll("6611", "2211")
        assert [id for id, each in game.options().items() if each.key == "r"] == ["pair-1"]


class TestAcceptingDefeat:
    def test_cost_2_is_plain(self):
        assert Game().cost(2).do("defeat").kind == "field"

    def test_ruling_11_cost_3_takes_a_pip_off_one_check(self):
        game = Game().cost(3).do("defeat").do("shaken").check().do("roll").roll(6, 6)
        assert game.prompt().title.endswith("3 Victories, 1 Cost")
        assert game["medic"].shaken == 0

    def test_cost_4_is_dire(self):
        assert Game().cost(4).do("defeat").do("vehicle").state.vehicle.condition == "broken-down"


class TestTakingDamage:
    def test_ruling_25_armor_adds_a_die(self):
        assert Game().check(stake="damage").do("roll").dice == [4, 5]

    @pytest.mark.parametrize(("theirs", "damage"), [(61, 0), (66, 2)])
    def test_ruling_6_cost_1_does_not_hurt(self, theirs, damage):
        game = Game().check(stake="damage", risk="moderate").do("roll").roll(theirs, 2)
        assert game.do("defeat")["medic"].damage == damage

    @pytest.mark.parametrize(("before", "after"), [(0, 4), (3, 0)])
    def test_ruling_6_dire_is_one_injury(self, before, after):
        game = Game().set("medic", damage=before).cost(4, stake="damage").do("defeat").roll(1)
        assert (game["medic"].injuries, game["medic"].damage) == ((Injury.LEG,), after)
        assert game.kind == "field"


class TestComraderyPoints:
    def test_one_point_rerolls_a_die(self):
        game = Game().set(comradery=1).cost(2).do("reroll").roll(6)
        assert (game.kind, game.state.comradery) == ("victory", 0)

    def test_ruling_14_lowering_stops_at_moderate(self):
        game = Game().set(comradery=9).check()
        assert [each.value for each in game.options()["lower"].choices] == ["0", "1", "2"]
        assert (game.do("lower", 2).do("roll").dice[0], game.state.comradery) == (2, 5)

    def test_ruling_14_three_points_restore_one_stat(self):
        game = Game().set(comradery=3).set("medic", morale=1, damage=2)
        medic = game.act("recover", who="medic", stat="morale").roll(4)["medic"]
        assert (medic.morale, medic.damage, game.state.comradery) == (5, 2, 0)


class TestTeamLeader:
    def test_ruling_15_a_critical_victory_recovers_2d6(self):
        game = Game().set("leader", morale=2, damage=3).cost(0, lead="leader").do("succeed")
        leader = game.roll(32).do("damage-2")["leader"]
        assert (leader.morale, leader.damage) == (5, 1)

    @pytest.mark.parametrize(("option", "dice"), [("leader", []), ("everyone", [1])])
    def test_ruling_15_critical_recovery(self, option, dice):
        game = Game(critical_recovery=option).set("medic", morale=2)
        assert game.cost(0).do("succeed").dice == dice

    @pytest.mark.parametrize(
        ("option", "had", "earned"), [("at-zero", 0, 1), ("at-zero", 1, 0), ("always", 1, 1)]
    )
    def test_ruling_16_donation_point(self, option, had, earned):
        game = Game(donation_point=option).set("medic", morale=had).act("donate", amount=3)
        assert (game["leader"].morale, game["medic"].morale) == (9, had + 3)
        assert game.state.comradery == earned
