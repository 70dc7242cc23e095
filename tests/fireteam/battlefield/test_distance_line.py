"""How both sides move when there is no map."""

import pytest

from ctov_tui.fireteam.battlefield import battlefield
from ctov_tui.fireteam.model.enums import (
    Injury,
    Status,
)
from ctov_tui.fireteam.model.fight import Goal, Move
from ctov_tui.fireteam.transition import Transition
from tests.fireteam.game import Game


def after_a_round(game):
    return game.do("roll").roll(6, 2)


def test_enemies_advance_6_m_a_round_and_flank_on_arrival():
    game = Game(team=["leader"]).fight(toughness=9, tactic="advance", distance=14)
    positions = [after_a_round(game).state.fight.enemies[0].position for _ in range(3)]
    assert positions == [8, 2, 0]
    assert [each.flanks for each in game.state.fight.enemies] == ["leader", ""]


def test_reaching_new_cover_sheds_a_flanker():
    game = Game(team=["leader"]).fight(toughness=9).act("enemy", which="e1", flanks="leader")
    game.do("move", where="cover", exposed="no").do("roll")
    assert game.state.fight.enemies[0].flanks == ""
    assert game.dice == [1, 1] and "duck" in game.roll(1, 4).options()


def lone(**values):
    return Game(team=["leader"]).fight(**{"toughness": 20, **values})


def moved(game, where, **values):
    """One round of the leader's move, with any check passed."""
    game.do("move", who="leader", where=where, **values).do("roll")
    return game.do("override", result="success") if game.kind == "pool" else game


def test_distance_is_between_the_soldier_and_the_enemy_whichever_is_in_front():
    game = lone(distance=10)
    for position, meters in ((4, 6), (13, 3)):
        ground = battlefield(game.set_post("leader", position=position).state)
        assert ground.distance("leader", game.enemy()) == meters


@pytest.mark.parametrize(
    ("change", "there"),
    [({}, True), ({"position": -6}, False), ({"flanking": "g1"}, False)],
)
def test_the_vehicle_stands_where_the_team_began(change, there):
    assert battlefield(lone().set_post("leader", **change).state).at_vehicle("leader") == there


def test_a_target_is_ones_flanker_then_a_flanked_group_then_unengaged_then_weakest_then_nearest():
    game = Game(team=["leader", "medic"]).fight(count=3).fight(count=1).fight(count=1)
    game.set_post("leader", target="", position=20).set_post("medic", target="")

    def target():
        return battlefield(game.state).target_of("leader").id

    game.set_enemy("e1", position=5).set_enemy("e2", position=25)
    assert target() == "e2"
    game.set_enemy("e3", damage=1)
    assert target() == "e3"
    game.set_post("medic", target="e3")
    assert target() == "e2"
    game.set_post("medic", flanking="g4")
    assert target() == "e4"
    game.set_enemy("e5", flanks="leader")
    assert target() == "e5"


@pytest.mark.parametrize(("position", "back"), [(0, 6), (1, 1), (10, 10), (-3, 6)])
def test_back_is_to_the_start_or_else_one_move(position, back):
    game = lone().set_post("leader", position=position)
    assert battlefield(game.state).moves(game["leader"]) == {
        "flank-g1": Move(Goal.FLANK, 12, group="g1"),
        "forward": Move(Goal.FORWARD, 6),
        "back": Move(Goal.BACK, back),
    }


def test_nobody_is_offered_the_flank_that_they_have():
    assert "flank-g1" not in lone().set_post("leader", flanking="g1").picks("move", "where")


def test_where_the_team_began_in_cover_more_is_one_move_away():
    assert battlefield(lone().state).run_for_cover("leader") == Move(Goal.COVER, 6)


@pytest.mark.parametrize(
    ("where", "values", "position", "cover", "left"),
    [
        ("forward", {"meters": 4}, 4, False, None),
        ("back", {}, -6, False, None),
        ("forward", {"exposed": "no"}, 6, True, None),
        ("forward", {"meters": 7}, 6, False, 1),
        ("forward", {"meters": 7, "exposed": "no"}, 6, True, 1),
        ("cover", {"meters": 6}, 0, True, None),
        ("cover", {}, 0, False, 1),
    ],
)
def test_ruling_18_a_round_covers_6_m_and_there_is_no_cover_on_an_exposed_way(
    where, values, position, cover, left
):
    game = moved(lone(cover=7), where, **values)
    post = game.post("leader")
    assert (post.position, post.cover, post.move and post.move.meters) == (position, cover, left)
    assert len(game.logged("SoldierMoved")) == 1


def test_an_exposed_move_leaves_cover_behind():
    assert not moved(lone(cover=7).set_post("leader", cover=True), "forward").post("leader").cover
    assert not moved(lone(), "flank-g1").post("leader").cover


def test_a_leg_injury_shortens_the_move():
    game = lone().set("leader", injuries=(Injury.LEG,))
    assert moved(game, "forward", meters=6).post("leader").position == 4


def test_a_flank_is_held_from_reaching_it_until_the_next_move():
    game = moved(lone(cover=18), "flank-g1", meters=6)
    assert (game.post("leader").flanking, game.post("leader").cover) == ("g1", True)
    assert moved(game.roll(6, 2), "forward").post("leader").flanking == ""


def test_new_cover_sends_only_ones_own_flanker_back_to_the_start():
    game = (
        Game()
        .fight()
        .set_enemy("e1", flanks="leader", moved=12)
        .set_enemy("e2", flanks="medic", moved=12)
    )
    enemies = moved(game, "cover").state.fight.enemies
    assert [(each.flanks, each.moved) for each in enemies] == [("", 0), ("medic", 12)]


def test_a_soldier_who_cannot_move_or_has_cover_dives_nowhere():
    down = Game().fight(cover=1).bleed().act("hazard", who="gunner", skills="heroics", risk="low")
    covered = Game().fight().act("hazard", who="gunner", skills="heroics", risk="low")
    assert [game.do("begin").win().logged("SoldierMoved") for game in (down, covered)] == [[], []]


def test_one_enemy_of_each_group_works_round_the_side_6_m_a_round():
    game = lone(tactic="flank").fight(tactic="flank", count=1)
    enemies = game.set_enemy("e2", moved=6, flank_distance=13).quiet_round().state.fight.enemies
    assert [(each.moved, each.flanks) for each in enemies] == [(0, ""), (12, ""), (6, "")]
    assert [text.partition(", with ")[2] for text in game.logged("EnemyMoved")] == [
        "1 m to go.",
        "6 m to go.",
    ]


@pytest.mark.parametrize("tactic", ["flank", "advance"])
def test_an_enemy_who_has_a_flank_stays_there(tactic):
    game = lone(tactic=tactic).set_enemy("e1", flanks="leader", moved=12).quiet_round()
    assert (game.enemy().flanks, game.enemy().moved, game.enemy().position) == ("leader", 12, 30)


@pytest.mark.parametrize("tactic", ["flank", "advance", "hold"])
def test_a_lone_enemy_takes_no_flank(tactic):
    game = lone(count=1, tactic=tactic, distance=6).quiet_round()
    assert (game.enemy().flanks, game.enemy().moved, game.logged("EnemyMoved")) == ("", 0, [])
    assert game.enemy().position == (0 if tactic == "advance" else 6)


def test_an_enemy_starts_again_when_the_soldier_it_flanked_has_gone():
    game = Game().fight(toughness=20).set_enemy("e1", flanks="medic", moved=12)
    enemy = game.set("medic", status=Status.EVACUATED).quiet_round().enemy()
    assert (enemy.flanks, enemy.moved) == ("", 0)


@pytest.mark.parametrize(
    ("start", "end", "said"), [(30, 24, ["14"]), (17, 11, ["1"]), (12, 10, []), (4, 4, [])]
)
def test_enemies_advance_as_far_as_the_foremost_soldier(start, end, said):
    game = (
        Game().fight(toughness=20, tactic="advance", distance=start).set_post("medic", position=10)
    )
    assert game.quiet_round().enemy().position == end
    assert game.logged("EnemyMoved") == [
        f"The enemy advances: Enemy, now {meters} m away." for meters in said
    ]
    assert [each.flanks for each in game.state.fight.enemies] == (
        ["", ""] if said else ["medic", "leader"]
    )
    assert len(game.logged("SoldierFlanked")) == (0 if said else 2)


def test_enemies_flank_nobody_who_is_out_of_the_fight_and_a_casualty_last():
    game = Game().fight(count=4, tactic="advance", distance=0).set_post("leader", sheltered=True)
    transition = Transition(game.bleed().state)
    battlefield(game.state).end_round(transition, enemy_moves=True)
    assert [each.flanks for each in transition.fight.enemies] == ["medic", "commo", "gunner", ""]


def test_a_group_changes_cover_once_and_so_sheds_the_soldiers_on_its_flank():
    game = Game().fight(toughness=20, tactic="cover").fight(toughness=20)
    game.set_post("leader", flanking="g1").set_post("medic", flanking="g3").quiet_round()
    assert [game.post(id).flanking for id in ("leader", "medic")] == ["", "g3"]
    assert (game.enemy().tactic, len(game.logged("EnemyMoved"))) == ("hold", 1)


@pytest.mark.parametrize(
    ("tactic", "said"), [("advance", "closes in and flanks"), ("flank", "flanks")]
)
def test_the_log_says_how_a_flank_was_taken(tactic, said):
    game = lone(tactic=tactic, distance=6).set_enemy("e1", moved=6).quiet_round()
    assert game.logged("SoldierFlanked") == [f"Enemy 1 {said} Amari, who cannot duck now."]


def test_a_soldier_who_cannot_move_reaches_no_cover_however_near():
    game = Game().fight().set_post("gunner", cover=False).bleed()
    game.act("hazard", who="gunner", skills="heroics", risk="low").do("begin").win()
    assert not game.post("gunner").cover
