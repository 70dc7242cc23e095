"""The orders that the advisor suggests for a round on a map."""

from ctov_tui.advisor.fireteam import advise
from ctov_tui.fireteam.model.catalog import Weapon
from tests.fireteam.mapped import MapGame

WALL = """
    .L=.....=a.
    .G=.....=..
    ...........
    .........=.
    ...........
"""


def suggested(game, means="flanks,covering-fire,smoke"):
    return game.act("suggest", means=means).state.fight


def test_a_soldier_in_the_open_under_heavy_fire_is_sent_to_cover():
    game = MapGame(
        "..=.......=a\n.....L......", foes={"a": {"toughness": 2, "weapon": Weapon(damage=5)}}
    )
    assert game.posture().name == "EXPOSED"
    assert game.do("plan").state.fight.post("leader").move.to.x == 1


def test_it_works_round_to_a_flank_only_if_it_may():
    for means, flanked in (("flanks", True), ("", False)):
        game = MapGame(WALL)
        for _ in range(3):
            game.act("suggest", means=means).round()
        assert ("both hit" in game.log()) is flanked


def test_the_gunner_pins_a_group_only_once_its_nerve_is_tested():
    picture = "G=.............=a\n.=.............=b\n.=.............=c\nL=.............=d"
    foes = {mark: {"toughness": 4, "leader": mark == "a"} for mark in "abcd"}
    game = MapGame(picture, foes=foes)
    assert not suggested(game, "covering-fire").post("gunner").covering
    game.act("enemy", which="e1", damage=4)
    assert suggested(game, "covering-fire").post("gunner").covering


def test_a_casualty_under_heavy_fire_is_screened_with_smoke():
    foes = {mark: {"weapon": Weapon(dice=2, damage=6)} for mark in "ab"}
    game = MapGame("L.............=a\nM.............=b", foes=foes)
    game.set("medic", gear=["smoke-grenade"]).bleed("leader")
    assert not suggested(game, "flanks").post("medic").smoke
    assert suggested(game).post("medic").smoke


def test_the_teams_fire_goes_to_the_leader_first():
    game = MapGame("L=.....=a\nG=.....=b\nM=.....=c", foes={"c": {"leader": True}})
    assert {post.target for post in game.state.fight.posts.values()} == {"e3"}


def test_a_heavy_hit_is_ducked_unless_time_is_short():
    advice = []
    for deadline in (0, 1):
        game = MapGame("L=.....=a", foes={"a": {"weapon": Weapon(damage=4)}})
        game.act("deadline", deadline=deadline).do("roll").roll(2, 5)
        advice.append(advise(game.view(), game.prompt()).id)
    assert advice == ["duck", "trade"]
