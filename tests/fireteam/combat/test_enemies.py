"""Combat Encounters: how enemies join a fight."""

from ctov_tui.fireteam.model.mission import EnemyGroup
from ctov_tui.kernel.prompts import Command
from ctov_tui.kernel.seats import COMMANDER
from tests.fireteam.game import Game, mission


def test_enemies_of_one_name_are_numbered_as_they_arrive():
    game = Game().fight(name="Sniper", count=1).fight(name="Scout").fight(name="Sniper", count=1)
    assert [(each.id, each.name, each.group) for each in game.state.fight.enemies] == [
        ("e1", "Sniper", "g1"),
        ("e2", "Scout 1", "g2"),
        ("e3", "Scout 2", "g2"),
        ("e4", "Sniper 2", "g4"),
    ]
    labels = [game.state.fight.group_label(id) for id in ("g1", "g2", "g4", "g9")]
    assert labels == ["Sniper", "Scout", "Sniper 2's group", "the enemy"]
    assert len(game.logged("EnemiesAppeared")) == 3


def test_reserves_join_after_their_round_and_threaten_one_soldier_each():
    game = Game().fight(toughness=20).fight(arrival="hidden", after=2).fight(arrival="hidden")
    assert len(game.quiet_round().state.fight.enemies) == 2
    assert len(game.quiet_round().state.fight.enemies) == 4
    assert (game.kind, game.top.queue) == ("reaction", ("leader", "gunner"))
    assert [each.arrives for each in game.state.fight.reserves] == [0]


def test_with_nobody_standing_every_group_that_is_due_joins_or_else_just_the_next():
    def arrivals(after):
        game = Game().fight(count=1)
        for name in "AB":
            game.fight(name=name, count=1, arrival="hidden", after=after)
        return [each.name for each in game.do("roll").roll(6, 1).state.fight.standing]

    assert (arrivals(1), arrivals(5)) == (["A", "B"], ["A"])


def test_enemies_on_the_hub_are_revealed_when_they_arrive_and_that_cannot_be_undone():
    game = Game(
        mission(enemies=(EnemyGroup(name="Foe", hidden=True), EnemyGroup(name="Spy", hidden=True)))
    )
    assert game.engine.apply(game.state, COMMANDER, Command("fight")).revealed
    assert [each.hidden for each in game.fight(which="foe").state.mission.enemies] == [False, True]
    assert "Foe" not in "".join(each.text for each in game.events if each.kind != "EnemiesAppeared")


def test_a_fight_that_follows_a_broken_contact_can_be_won():
    game = Game().fight().bleed().do("withdraw", how="ruled").fight(count=1).act("enemy", damage=2)
    assert len(game.logged("FightWon")) == 1


def test_the_only_group_on_the_hub_is_revealed_too():
    game = Game(mission(enemies=(EnemyGroup(name="Foe", hidden=True),))).fight(which="foe")
    assert not game.state.mission.enemies[0].hidden


def test_ruling_20_the_form_suggests_a_toughness_for_each_kind_of_enemy():
    assert Game().fields("fight")["toughness"].hint.endswith("1 green, 2 regular, 4 hardened.")
