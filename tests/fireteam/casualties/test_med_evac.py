"""Med Evac."""

from tests.fireteam.game import Game, landed


def test_ruling_32_d6_plus_cost_and_defeat_stalls():
    game = Game(stabilize="waives").bleed().do("roll").win().fail().roll(3)
    assert game.state.evac.eta == 5
    assert game.do("roll").win().fail().state.evac.eta == 5
    assert game.do("roll").win().win().state.evac.eta == 4


def test_advancing_runs_to_the_pickup():
    game = Game().bleed().do("roll").win().win().win().roll(2).do("advance")
    for _ in range(6):
        game.roll(1, 6)
    assert (game.kind, game.state.evac.eta) == ("evac-round", 0)


def test_ruling_33_no_cover_fire_without_an_enemy():
    assert landed(Game()).win().win()["gunner"].status == "evacuated"


def test_ruling_33_three_failures_may_crash_it():
    game = landed(Game()).fail().fail().win().win().do("roll").win().fail()
    assert game.do("crash").kind == "replacement"
    assert game["gunner"].status == "evacuated"


def test_a_later_casualty_has_to_be_carried_too():
    game = landed(Game()).fail().win()
    assert "carry" in game.state.evac.done
    assert "carry" not in game.bleed("commo").state.evac.done


def test_ruling_33_a_pickup_is_high_risk_under_fire_and_moderate_otherwise():
    assert landed(Game()).do("roll").dice[0] == 2
    game = Game().fight().bleed().act("evac", ruling="eta", eta=0).do("roll").roll(6, 1)
    assert game.prompt().title.startswith("Signal the helicopter: High risk")
