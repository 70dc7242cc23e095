"""Every way from one phase of combat to another."""

from ctov_tui.fireteam.model.mission import EnemyGroup
from ctov_tui.fireteam.model.scenes import Branch, CombatScene
from tests.fireteam.game import Game, mission

PHASES = ("reaction", "fire-fight", "bleeding-out", "end-of-round")


def phases(game):
    return [frame.tag for frame in game.state.stack if frame.tag in PHASES]


def take_out(game, id="e1"):
    return game.act("enemy", which=id, damage=20)


def written_fight():
    scene = CombatScene(
        id="fight", enemies=("Foe",), success=Branch(set=("won",)), defeat=Branch(set=("lost",))
    )
    game = Game(mission(enemies=(EnemyGroup(name="Foe"),), scenes=(scene,)))
    return game.do("go").do("who", who="")


def test_an_attack_is_a_reaction_phase_and_then_a_fire_fight_until_no_enemy_stands():
    game = Game(team=["leader"]).fight(count=1, arrival="attack")
    assert phases(game) == ["fire-fight", "reaction"]
    assert phases(game.do("begin").win()) == ["fire-fight"]
    assert phases(game.do("roll")) == ["fire-fight", "end-of-round"]
    assert (phases(game.roll(6, 1)), game.state.fight, game.state.round) == ([], None, 0)


def test_a_foreseen_attack_has_one_round_and_then_its_reaction_phase_once():
    game = Game(team=["leader"]).fight(toughness=9, arrival="attack", foreseen="leader")
    assert phases(game) == ["fire-fight"]
    assert phases(game.do("roll").roll(6, 2)) == ["fire-fight", "reaction"]
    assert phases(game.do("begin").win().do("roll").roll(6, 2)) == ["fire-fight"]


def test_a_casualty_outside_a_fight_begins_bleeding_out_and_an_evacuation_ends_it():
    game = Game().bleed()
    assert phases(game) == ["bleeding-out"]
    assert phases(game.act("evac", ruling="lift").do("ready")) == []


def test_a_casualty_under_fire_leaves_it_a_fire_fight_until_the_enemy_is_down():
    game = Game().fight(count=1).bleed()
    assert (phases(game), game.kind) == (["fire-fight"], "evac-round")
    assert phases(take_out(game)) == ["bleeding-out"]
    assert phases(game.fight(count=1)) == ["fire-fight"]


def test_reserves_arrive_before_a_fire_fight_can_end():
    game = take_out(Game().fight(count=1).fight(count=1, arrival="hidden"))
    assert phases(game) == ["fire-fight", "reaction"]
    assert "No enemy is left" not in game.log()


def test_a_scene_hears_how_its_own_fight_ended_whatever_happens_during_the_med_evac():
    won = take_out(written_fight().bleed()).fight(count=1).do("withdraw", how="ruled")
    lost = take_out(written_fight().bleed().do("withdraw", how="ruled").fight(count=1))
    for game, flag in ((won, "won"), (lost, "lost")):
        assert game.act("evac", ruling="lift").do("ready").state.progress.flags == (flag,)
