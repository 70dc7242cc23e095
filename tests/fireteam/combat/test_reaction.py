"""Combat Encounters: the Reaction phase."""

import pytest

from ctov_tui.fireteam.combat.reaction import most_at_risk
from ctov_tui.fireteam.model import book
from ctov_tui.fireteam.model.enums import Injury
from tests.fireteam.game import TEAM, Game, alone, seated


def test_ruling_17_everyone_reacts_most_at_risk_first():
    game = Game().set("commo", damage=3).fight(arrival="attack").do("begin")
    assert game.state.stack[-1].pool.lead == "commo"
    assert game.win().win().win().win().kind == "round"


def test_reversing_phase_order():
    game = Game().fight(arrival="attack", foreseen="medic").do("roll")
    assert game.roll(6, 2).kind == "reaction"


def test_a_fight_stays_where_it_began():
    game = Game().fight(setting="room-clearing").fight(arrival="attack").do("begin")
    assert game.state.stack[-1].setup.setting == "room-clearing"
    game = Game().fight(setting="room-clearing").do("move", who="gunner").do("roll")
    assert "gear-flashlight" in game.options() and "gear-binoculars" not in game.options()


@pytest.mark.parametrize(("attack", "smoke"), [("yes", True), ("no", False)])
def test_smoke_helps_only_against_an_attack(attack, smoke):
    options = Game().act("hazard", attack=attack).do("begin").options()
    assert any(id.startswith("gear-smoke") for id in options) == smoke


def test_most_at_risk_is_without_cover_then_furthest_forward_then_closest_to_the_threshold():
    game = Game().fight().set_post("commo", cover=False).set_post("medic", position=6)
    game.set("gunner", injuries=(Injury.INTERNAL,)).set("leader", damage=1)
    assert most_at_risk(game.state) == ("commo", "medic", "gunner", "leader")
    assert most_at_risk(game.state, book.TEAM_LEADER)[0] == "leader"
    assert "commo" not in most_at_risk(game.set_post("commo", sheltered=True).state)


def test_four_skills_fit_a_reaction_and_smoke_helps():
    setup = Game().fight(arrival="attack").top.setup
    assert set(setup.fits) == {"heroics", "security", "signaling", "marksmanship"}
    assert (setup.stake, setup.combat) == ("damage", True)


def test_ruling_17_the_commander_may_change_who_reacts_first():
    game = Game().fight(arrival="attack").do("first", "medic")
    assert game.top.queue == ("medic", "leader", "gunner", "commo")
    assert game.options()["first"].value == "medic"
    game.do("who", who="leader,medic", risk="low")
    assert (game.top.queue, game.top.setup.risk) == (("medic", "leader"), "low")
    assert "first" in game.options() and "first" not in game.do("who", who="leader").options()


def test_reacting_with_the_best_pools_stops_only_to_pay():
    game = Game().fight(arrival="attack").do("brisk")
    assert game.roll(1, 6).kind == "throw"
    assert (game.roll(6, 1).kind, game.top.pool.lead) == ("cost", "gunner")
    assert len(game.logged("ReactionBegan")) == 1


def test_a_soldier_who_has_gone_does_not_react():
    game = Game().fight(arrival="attack").bleed().act("evac", ruling="lift").do("ready")
    assert game.top.queue == ("leader", "medic", "commo")


@pytest.mark.parametrize(
    ("skill", "result", "meters", "covered"),
    [
        ("heroics", "success", 6, True),
        ("heroics", "success", 7, False),
        ("heroics", "defeat", 6, False),
        ("security", "success", 6, False),
    ],
)
def test_a_heroics_reaction_reaches_cover_within_one_move(skill, result, meters, covered):
    game = (
        Game(team=["leader"]).fight(arrival="attack", cover=meters).do("begin").do("skill", skill)
    )
    assert game.do("override", result=result).post("leader").cover == covered
    assert len(game.logged("SoldierMoved")) == covered


def test_a_heroics_reaction_to_a_hazard_starts_no_fight():
    game = Game().act("hazard", who="gunner", skills="heroics", risk="low").do("begin").win()
    assert (game.kind, game.state.fight) == ("field", None)


def test_ruling_8_a_reaction_phase_is_a_round_of_its_own_for_assists():
    game = Game(assists="once-per-round").fight().check().win().act("hazard", who="medic")
    assert game.do("begin").top.pool.helpers
    assert game.win().state.assisted == ()


def test_ruling_17_only_those_who_saw_it_coming_fire_or_move_first():
    game = Game().fight(arrival="attack", foreseen="medic", tactic="advance")
    assert game.picks("one", "who") == ["medic"]
    game.do("move", who="leader", where="forward").quiet_round()
    assert [game[id].ammo for id in TEAM] == [15, 50, 13, 15]
    assert (game.kind, game.enemy().position) == ("reaction", 30)
    assert len(game.logged("AttackForeseen")) == 1


def test_an_enemy_who_is_taken_out_first_never_attacks():
    assert (
        Game().fight(count=1, arrival="attack", foreseen="medic").do("roll").roll(6, 1).kind
        == "field"
    )


def test_a_hazard_has_the_skills_that_the_commander_lists():
    assert list(Game().act("hazard", skills="mechanics").top.setup.fits) == ["mechanics"]


def test_a_reaction_with_the_best_pool_draws_in_every_players_soldier():
    assert "gunner" in seated().act("hazard").do("brisk").top.pool.members


def test_a_reaction_with_the_best_pool_takes_a_free_success_in_solo_play_too():
    game = (
        alone()
        .set(comradery=1)
        .set("leader", morale=1, bonus_skill=None)
        .act("hazard", who="leader")
    )
    assert game.do("brisk").roll(6, 6661).logged("CheckResolved")
