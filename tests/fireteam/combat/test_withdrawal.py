"""Breaking contact (ruling 19)."""

from ctov_tui.fireteam.model.enums import Risk, Skill
from tests.fireteam.mapped import MapGame, lane

PICTURE = "L=......=a\nG=........\nM=........"


def is_lost(game):
    return game.state.fight is None and game.state.progress.flags == ("lost",)


def test_under_fire_it_takes_a_heroics_check_at_the_fights_risk():
    game = MapGame(PICTURE).do("withdraw")
    assert (game.top.pool.skill, game.top.setup.risk) == (Skill.HEROICS, Risk.HIGH)
    assert is_lost(game.win())


def test_out_of_the_enemys_sight_it_takes_no_check():
    game = lane("L..")
    assert "no check" in game.form("withdraw").notes[0] and is_lost(game.do("withdraw"))


def test_a_defeat_holds_the_team_down_for_the_round():
    game = MapGame(PICTURE).do("withdraw").do("roll").roll(6611, 2).do("defeat")
    assert sum(each.damage for each in game.state.team) == 2
    assert game.picks("withdraw", "how") == ["ruled"]
    assert game.round().picks("withdraw", "how") == ["rules", "ruled"]


def test_each_casualty_needs_a_carrier():
    game = MapGame(PICTURE).bleed("gunner")
    assert "rules" in game.picks("withdraw", "how")
    assert game.bleed("medic").picks("withdraw", "how") == ["ruled"]


def test_the_med_evac_goes_on_after_it():
    game = MapGame(PICTURE).bleed().do("withdraw").win()
    assert (game.kind, game.state.under_fire, game.tokens()) == ("evac-round", False, [])


def test_the_commander_may_rule_that_the_team_gets_away():
    assert is_lost(MapGame(PICTURE).do("withdraw", how="ruled"))
