"""The book from Combat Encounters to Flanking."""

import pytest

from ctov_tui.fireteam.model.enums import Injury
from ctov_tui.fireteam.soldiers.items import at_vehicle
from tests.fireteam.game import Game


def outcome(game, who="leader"):
    """Damage dealt, Damage taken and rounds left."""
    return sum(each.damage for each in game.state.fight.enemies), game[who].damage, game[who].ammo


def landed(game):
    return game.bleed().act("evac", ruling="eta", eta=0).do("roll")


class TestCombatEncounters:
    def test_ruling_17_everyone_reacts_most_at_risk_first(self):
        game = Game().set("commo", damage=3).fight(arrival="attack").do("begin")
        assert game.state.stack[-1].pool.lead == "commo"
        assert game.win().win().win().win().kind == "round"

    def test_reversing_phase_order(self):
        game = Game().fight(arrival="attack", foreseen="medic").do("roll")
        assert game.roll(6, 2).kind == "reaction"

    def test_a_fight_stays_where_it_began(self):
        game = Game().fight(setting="room-clearing").fight(arrival="attack").do("begin")
        assert game.state.stack[-1].setup.setting == "room-clearing"
        game = Game().fight(setting="room-clearing").do("move", who="gunner").do("roll")
        assert "gear-flashlight" in game.options() and "gear-binoculars" not in game.options()

    @pytest.mark.parametrize(("attack", "smoke"), [("yes", True), ("no", False)])
    def test_smoke_helps_only_against_an_attack(self, attack, smoke):
        options = Game().act("hazard", attack=attack).do("begin").options()
        assert any(id.startswith("gear-smoke") for id in options) == smoke


class TestFireFights:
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
    def test_the_lower_roll_hits_first(self, theirs, mine, choice, expected):
        assert outcome(Game().fight().shoot(theirs, mine).do(choice)) == expected

    @pytest.mark.parametrize(
        ("ties", "dealt", "taken", "duck"),
        [("soldier", 1, 0, 0), ("enemy", 1, 1, 1), ("both", 1, 1, 0), ("neither", 0, 0, 0)],
    )
    def test_ruling_21_ties(self, ties, dealt, taken, duck):
        game = Game(ties=ties).fight().shoot(3, 3)
        assert ("duck" in game.options()) == duck
        assert outcome(game.do("trade")) == (dealt, taken, 12)

    def test_ruling_21_ducking_needs_cover(self):
        assert "duck" not in Game().fight(cover=6).shoot(1, 4).options()

    @pytest.mark.parametrize(
        ("gunner", "expected"), [("sum", (1, 1, 44)), ("lower-die", (2, 0, 44))]
    )
    def test_ruling_22_gunner(self, gunner, expected):
        game = Game(gunner=gunner).fight().shoot(3, 15, who="gunner").do("trade")
        assert outcome(game, "gunner") == expected

    def test_ruling_14_a_reroll_in_a_fire_fight(self):
        game = Game().set(comradery=1).fight().shoot(3, 5).do("reroll").roll(2).do("trade")
        assert (outcome(game), game.state.comradery) == ((1, 0, 13), 0)

    def test_rulings_19_and_20_one_exchange_each_until_toughness_is_reached(self):
        game = Game(team=["leader"]).fight(count=1, toughness=3).do("roll").roll(6, 1)
        assert (game.kind, game.state.round) == ("round", 1)
        assert game.do("roll").roll(6, 2).kind == "field"

    def test_two_like_dice_are_one_reroll(self):
        game = Game().set(comradery=1).fight().shoot(1, 33, who="gunner")
        assert [id for id in game.options() if id.startswith("reroll")] == ["reroll"]

    def test_an_order_to_duck_does_not_waive_a_reroll_where_there_is_no_ducking(self):
        game = Game().set(comradery=1).fight(cover=18).do("stance", leader="duck")
        assert "reroll" in game.do("roll").roll(2, 5).options()


class TestExpendingAmmunition:
    def test_ruling_24_running_dry_hits_nothing(self):
        game = Game().set("leader", ammo=2, gear=[]).fight().shoot(6, 3).do("trade")
        assert outcome(game) == (0, 0, 0)

    def test_ruling_24_a_round_for_each_marksmanship_die(self):
        assert Game().check("gunner", "marksmanship").do("roll")["gunner"].ammo == 48

    def test_ruling_18_reloading_is_free(self):
        game = Game().set("leader", ammo=2).fight().shoot(6, 3).do("trade")
        assert outcome(game) == (1, 0, 14)

    @pytest.mark.parametrize("left", [0, 1])
    def test_a_check_reloads_unasked(self, left):
        game = Game().set("gunner", ammo=left).check("gunner", "marksmanship", support="")
        assert game.do("roll").dice == [4, 2] and game["gunner"].ammo == left + 50 - 2


class TestMovement:
    @pytest.mark.parametrize(("result", "meters"), [(Game.win, 6), (Game.fail, 0)])
    def test_ruling_18_an_exposed_move_takes_heroics(self, result, meters):
        game = Game().fight().do("move", who="medic", where="forward").do("roll")
        assert game.state.stack[-1].pool.skill == "heroics"
        assert result(game).state.fight.post("medic").position == meters

    @pytest.mark.parametrize(("apart", "covered"), [(6, True), (18, False)])
    def test_a_short_move_finds_cover_only_where_cover_is_close(self, apart, covered):
        game = Game().fight(cover=apart).do("move", who="leader", where="back").do("roll").win()
        assert game.state.fight.post("leader").cover == covered

    def test_the_vehicle_is_left_behind_with_the_first_step(self):
        game = Game().fight().do("move", who="leader", where="flank-g1")
        assert at_vehicle(game.state, game["leader"])
        assert not at_vehicle(game.do("roll").win().state, game["leader"])


class TestFlanking:
    def test_ruling_23_both_roll_for_one_hit(self):
        game = Game().fight().act("post", who="medic", flanking="g1").shoot(3, 5, 2).do("trade")
        assert (outcome(game), game["medic"].ammo) == ((1, 0, 10), 13)
        assert "medic" in game.state.acted

    def test_rulings_19_and_23_enemies_come_to_flank_and_cannot_be_ducked(self):
        game = Game(team=["leader"]).fight(tactic="flank", toughness=9)
        game.do("roll").roll(6, 2).do("roll").roll(6, 2).do("roll").roll(61, 4)
        assert outcome(game) == (3, 2, 7)


class TestTakingDamageAndSavingFromDeath:
    @pytest.mark.parametrize(
        ("face", "effects"),
        [(1, (4, 6, 0, 0, 0)), (2, (6, 6, -2, 0, 0)), (3, (6, 6, 0, -2, 0)),
         (4, (6, 4, 0, 0, 0)), (5, (6, 6, 0, 0, -2)), (6, (0, 6, 0, 0, 0))],
    )  # fmt: skip
    def test_ruling_26_and_the_critical_injury_table(self, face, effects):
        medic = Game().act("wound", who="medic", amount=8).roll(face)["medic"]
        pips = map(medic.pips, ("signaling", "heroics", "discipline"))
        assert (medic.movement, medic.threshold, *pips) == effects
        assert (medic.damage, medic.bleeding) == (0, face == 6)

    def test_ruling_27_a_third_injury_bleeds_and_another_is_the_commanders_call(self):
        game = Game().set("medic", injuries=(Injury.LEG,) * 2)
        assert game["medic"].movement == 2
        assert game.act("wound", who="medic", amount=6).roll(1)["medic"].bleeding
        assert game.act("wound", who="medic", amount=6).roll(6).kind == "wounded-again"


class TestBleedingOut:
    @pytest.mark.parametrize(
        ("option", "aid", "then"),
        [
            ("eases", Game.win, "holds on: Moderate"),
            ("eases", Game.fail, "holds on: High"),
            ("waives", Game.win, "Radio the Med Evac: Moderate"),
            ("waives", Game.fail, "holds on: High"),
        ],
    )
    def test_ruling_29_stabilize(self, option, aid, then):
        assert then in aid(Game(stabilize=option).bleed().do("roll")).prompt().title

    def test_rulings_30_and_34_a_loss_is_confirmed_and_replaced(self):
        game = Game().bleed().do("roll").win().fail()
        assert game["gunner"].bleeding
        game.do("lose").do("ready")
        assert (game["gunner"].status, len(game.state.present), game.kind) == ("lost", 4, "field")

    def test_ruling_31_first_aid_earns_once(self):
        game = Game().bleed().do("roll").win().win().win().roll(3).do("roll").win()
        assert game.state.comradery == 1

    def test_same_again_fills_the_pool_when_the_risk_has_risen(self):
        game = Game().bleed("leader").do("roll").win().win().win().roll(6).do("again")
        assert game.roll(6, 1).do("defeat").dice == [4, 5]


class TestMedEvac:
    def test_ruling_32_d6_plus_cost_and_defeat_stalls(self):
        game = Game(stabilize="waives").bleed().do("roll").win().fail().roll(3)
        assert game.state.evac.eta == 5
        assert game.do("roll").win().fail().state.evac.eta == 5
        assert game.do("roll").win().win().state.evac.eta == 4

    def test_advancing_runs_to_the_pickup(self):
        game = Game().bleed().do("roll").win().win().win().roll(2).do("advance")
        for _ in range(6):
            game.roll(1, 6)
        assert (game.kind, game.state.evac.eta) == ("evac-round", 0)

    def test_ruling_33_no_cover_fire_without_an_enemy(self):
        assert landed(Game()).win().win()["gunner"].status == "evacuated"

    def test_ruling_33_three_failures_may_crash_it(self):
        game = landed(Game()).fail().fail().win().win().do("roll").win().fail()
        assert game.do("crash").kind == "replacement"
        assert game["gunner"].status == "evacuated"

    def test_a_later_casualty_has_to_be_carried_too(self):
        game = landed(Game()).fail().win()
        assert "carry" in game.state.evac.done
        assert "carry" not in game.bleed("commo").state.evac.done


class TestHealingAndStabilizing:
    def test_ruling_28_an_ifak_heals_five_and_no_injury(self):
        game = Game().set("gunner", damage=5, injuries=(Injury.ARM,)).act("heal", owner="leader")
        assert (game["gunner"].damage, game["gunner"].injuries) == (0, (Injury.ARM,))
        assert not any(piece.item == "ifak" for piece in game["leader"].gear)

    def test_ruling_28_it_adds_a_die(self):
        game = Game().set("gunner", damage=3).check(skill="first-aid", support="")
        assert game.do("gear-ifak", "medic").do("roll").dice == [4, 3]
        assert game["gunner"].damage == 0

    def test_it_adds_its_die_for_a_patient_outside_the_team(self):
        game = Game().check(skill="first-aid", support="").do("gear-ifak", "medic").do("roll")
        assert game.dice == [4, 3]
        assert sum(piece.item == "ifak" for piece in game["medic"].gear) == 2
