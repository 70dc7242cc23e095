"""A player's request for a check, or to spend Comradery."""

from ctov_tui.fireteam.model.enums import Status
from tests.fireteam.game import ANA, BEN, Game
from tests.fireteam.looking import form, logged


def with_players():
    return Game().set("medic", seat=ANA.id, morale=1).set("commo", seat=BEN.id).set(comradery=3)


def test_a_soldiers_new_request_replaces_their_old_one_and_nobody_elses():
    game = with_players().act("check", ANA, title="Look").act("check", BEN, title="Call")
    assert "earlier request" in form(game, "check", ANA).notes[0]
    assert not form(with_players(), "check", ANA).notes
    game.act("check", ANA, title="Climb")
    assert [(r.number, r.text) for r in game.state.requests] == [(2, "Call"), (3, "Climb")]
    assert [each.text for each in game.do("deny").state.requests] == ["Climb"]


def test_a_granted_check_is_led_by_the_soldier_who_asked():
    game = with_players().act("check", ANA, title="Climb", skill="heroics")
    assert (list(game.options()), game.prompt().rule) == (["grant", "deny"], "risk-assessment")
    assert game.prompt().title == f"{game['medic'].name} asks for a check of Heroics: Climb"
    game.do("grant")
    assert (game.state.requests, game.prompt().seat) == ((), ANA.id)


def test_a_granted_recovery_spends_three_comradery():
    game = with_players().act("recover", ANA)
    assert game.prompt().rule == "comradery"
    assert game.prompt().title == f"{game['medic'].name} asks to spend 3 Comradery on Morale"
    game.do("grant").roll(4)
    assert (game.state.requests, game.state.comradery, game["medic"].morale) == ((), 0, 5)


def test_a_request_that_has_become_impossible_can_only_be_denied():
    games = [
        with_players().act("recover", ANA).set(comradery=2),
        with_players().act("check", ANA, skill="marksmanship").set("medic", ammo=0),
        with_players().act("check", ANA).set("medic", status=Status.EVACUATED),
    ]
    assert [list(game.options()) for game in games] == [["deny"]] * 3


def test_a_request_and_its_denial_are_logged():
    game = with_players()
    logged(game)
    assert logged(game.act("check", ANA).do("deny")) == ["Requested", "RequestDenied"]
