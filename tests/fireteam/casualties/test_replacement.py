"""The Soldier who takes the place of one evacuated or lost."""

from attrs import evolve

from ctov_tui.fireteam.model.enums import (
    Status,
)
from tests.fireteam.game import BEN, TEAM, Game, seated


def evacuated(game, who="gunner"):
    return game.bleed(who).act("evac", ruling="lift")


def newcomer(game):
    return next(each for each in game.state.present if each.id not in TEAM)


def with_reserves(*jobs):
    game = Game()
    bench = (
        evolve(game[job], id=f"r{n}", name=f"R{n}", status=Status.RESERVE, damage=2)
        for n, job in enumerate(jobs)
    )
    return game.set(bench=tuple(bench))


def test_ruling_34_the_player_gets_a_soldier_of_the_same_mos_who_stands_in_for_the_evacuee():
    game = evacuated(seated()).do("ready", seat=BEN)
    new = newcomer(game)
    assert (new.mos.id, new.seat, new.stands_in_for) == ("gunner", "ben", "gunner")
    assert (game["gunner"] in game.state.team, game.state.fight) == (True, None)
    assert newcomer(evacuated(game, new.id).do("ready")).stands_in_for == "gunner"


def test_a_lost_soldier_leaves_the_team_and_nobody_stands_in_for_them():
    game = Game().bleed().do("roll").win().fail().do("lose").do("ready")
    assert ([each.id for each in game.state.bench], newcomer(game).stands_in_for) == (
        ["gunner"],
        "",
    )


def test_the_newcomer_takes_the_same_place_in_the_fight():
    game = evacuated(Game().fight().set_post("gunner", position=9, cover=False)).do("ready")
    post = game.post(newcomer(game).id)
    assert (post.position, post.cover) == (9, False)


def test_three_reserves_are_offered_rested_and_those_of_the_same_mos_come_first():
    game = evacuated(with_reserves("medic", "medic", "medic", "gunner").set("gunner", seat="ben"))
    assert list(game.options())[:5] == ["reserve-r3", "ready", "reserve-r0", "reserve-r1", "make"]
    assert (game.do("reserve-r0")["r0"].damage, game["r0"].seat) == (0, "ben")


def test_a_new_soldier_can_be_made():
    game = evacuated(Game()).do("make", name="Novak")
    assert (newcomer(game).name, game["gunner"].status) == ("Novak", "evacuated")


def test_ruling_34_gear_can_be_passed_on_first_to_whoever_has_room():
    assert "gear" not in evacuated(Game()).options()
    game = evacuated(Game().set("medic", gear=[]).set("commo", gear=["ifak"] * 3))
    assert game.picks("gear", "to") == ["medic", "commo"]
    assert game.picks("gear", "item", to="commo") == ["Smoke Grenade", "Flashlight"]
    game.do("gear", to="commo", item="Flashlight")
    assert (game.gear("gunner"), game.gear("commo")[-1]) == (
        ["m240b-drum", "smoke-grenade"],
        "flashlight",
    )
