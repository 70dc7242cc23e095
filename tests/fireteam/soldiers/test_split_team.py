"""A split team: only those who are present can help, react or be fired on."""

from tests.fireteam.game import ANA, Game, seated


def split(game=None, **values):
    return (game or Game()).act("split", who="medic,commo", to="the ridge", **values)


def present(game):
    return [each.id for each in game.state.present]


def test_those_who_are_away_cannot_help_lead_or_be_given_anything():
    game = split()
    assert game.picks("check", "lead") == ["-", "leader", "gunner"]
    assert {"medic", "commo"}.isdisjoint(game.picks("hand-over", "to"))
    assert set(game.check("leader").top.pool.members) == {"leader", "gunner"}


def test_those_who_are_away_neither_react_nor_are_fired_on():
    game = split().fight(arrival="attack", count=6)
    assert set(game.top.queue) == {"leader", "gunner"}
    assert split().fight(count=6, toughness=9).quiet_round()["medic"].ammo == 15


def test_a_cut_moves_the_story_and_the_vehicle_stays_with_its_group():
    game = split(vehicle="yes")
    assert not game.state.vehicle.near
    assert present(game.act("cut")) == ["medic", "commo"] and game.state.vehicle.near
    assert present(game.act("cut")) == ["leader", "gunner"] and not game.state.vehicle.near
    assert len(present(game.act("rejoin"))) == 4 and game.state.vehicle.near


def test_there_is_no_cut_in_the_middle_of_anything_but_a_group_can_join_a_fight():
    assert "cut" not in split().check("leader").actions() | split().bleed().actions()
    game = split().fight(map="village")
    assert "cut" not in game.actions() and len(game.state.fight.board.soldiers) == 2
    assert len(game.act("rejoin").state.fight.board.soldiers) == 4


def test_someone_must_stay_and_a_casualty_cannot_go():
    assert (
        "leave at least one"
        in Game().form("split", who="leader,gunner,medic,commo", to="x").problem
    )
    assert "gunner" not in Game().bleed().picks("split", "who")


def test_if_everyone_present_is_lost_the_others_carry_on():
    game = split().fight(map="village")
    game.act("wound", who="leader", what="lose").act("wound", who="gunner", what="lose")
    assert not game.state.progress.team_lost and game.kind == "replacement"
    assert len(present(game.do("ready").do("ready"))) == 4 and game.state.fight is None


def test_a_player_who_is_away_can_still_speak_and_everyone_is_back_for_the_review():
    game = seated().act("split", who="leader", to="the ridge").act("speak", ANA, text="In place.")
    assert "(elsewhere: the ridge)" in game.page("team", ANA)
    assert len(present(game.act("end"))) == 4
