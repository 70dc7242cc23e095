"""The Commander's last word: edits to a fight and a Med Evac."""

import pytest

from tests.fireteam.game import ANA, Game


def test_each_edit_is_offered_only_while_there_is_something_to_edit():
    edits, game = {"enemy", "bring-in", "post", "evac"}, Game()
    assert game.actions() & edits == set()
    assert game.fight().actions() & edits == {"enemy", "post"}
    assert game.fight(arrival="hidden").bleed().actions() & edits == edits
    assert "enemy" not in game.do("withdraw", how="ruled").actions()


def test_an_enemy_can_be_edited_and_the_table_is_told_all_but_its_tactic():
    game = (
        Game()
        .fight()
        .act(
            "enemy",
            damage=1,
            toughness=5,
            position=3,
            flank=4,
            flanks="medic",
            tactic="advance",
            name="Boss",
        )
    )
    enemy = game.enemy()
    assert (
        enemy.damage,
        enemy.toughness,
        enemy.position,
        enemy.flank_distance,
        enemy.flanks,
        enemy.tactic,
        enemy.name,
    ) == (1, 5, 3, 4, "medic", "advance", "Boss")
    assert "toughness from 2 to 5" in game.log(ANA) and "advance" not in game.log(ANA)
    assert (game.logged("TacticSet"), game.enemy("e2").tactic) == (["Boss will advance."], "hold")


def test_damage_stops_at_toughness_and_the_fallen_are_listed_last():
    game = Game().fight().act("enemy", damage=9)
    assert (
        game.enemy().damage,
        game.enemy().flanks,
        game.picks("enemy", "which"),
        game.logged("TacticSet"),
    ) == (2, "", ["e2", "e1"], [])


@pytest.mark.parametrize(
    ("had", "has", "moved"), [("medic", "-", 0), ("medic", "leader", 6), ("", "-", 6)]
)
def test_an_enemy_taken_off_a_flank_has_to_start_again(had, has, moved):
    assert (
        Game().fight().set_enemy("e1", flanks=had, moved=6).act("enemy", flanks=has).enemy().moved
        == moved
    )


def test_a_tactic_can_be_set_for_one_whole_group():
    game = Game().fight().fight(name="Scout", count=1).act("enemy", tactic="flank", group="yes")
    assert [each.tactic for each in game.state.fight.enemies] == ["flank", "flank", "hold"]
    assert game.logged("TacticSet") == ["Enemy will flank."]


@pytest.mark.parametrize(
    ("how", "enemies", "kind"),
    [("attack", 4, "reaction"), ("quiet", 4, "round"), ("gone", 2, "round")],
)
def test_hidden_enemies_attack_are_seen_first_or_never_come(how, enemies, kind):
    game = (
        Game()
        .fight()
        .fight(name="A", arrival="hidden")
        .fight(name="B", arrival="hidden")
        .act("bring-in", how=how)
    )
    assert (
        len(game.state.fight.enemies),
        game.kind,
        [each.name for each in game.state.fight.reserves],
    ) == (enemies, kind, ["B"])
    assert "will not come" not in game.log(ANA)


def test_a_soldier_can_be_placed_and_the_table_is_told():
    game = (
        Game()
        .fight()
        .act("post", who="medic", cover="no", position=-4, flanking="g1", sheltered="yes")
    )
    post = game.post("medic")
    assert (post.cover, post.position, post.flanking, post.sheltered) == (False, -4, "g1", True)
    for change in (
        "cover from yes to no",
        "flanking from nobody to Enemy",
        "out of the fight from no to yes",
    ):
        assert change in game.log(ANA)


def test_the_countdown_can_be_set():
    game = Game().bleed().act("evac", eta=7)
    assert (
        game.state.evac.eta,
        game.fields("evac")["eta"].value,
        "stands at 7" in game.log(ANA),
    ) == (7, "7", True)
    assert "eta" not in game.fields("evac", ruling="lift")
