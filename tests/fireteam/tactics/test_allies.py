"""Allies, and villages that take a side (ruling 49)."""

import pytest
from attrs import evolve

from ctov_tui.fireteam.model.catalog import Weapon
from ctov_tui.fireteam.model.enums import Size, Standing
from ctov_tui.fireteam.model.mission import Location
from ctov_tui.fireteam.tactics.allies import VILLAGERS
from ctov_tui.fireteam.views.board import Piece
from tests.fireteam.game import ANA
from tests.fireteam.mapped import MapGame

PICTURE = "L=......=a\n1=........"


def allys_turn(**options):
    return MapGame(PICTURE, **options).hold_fire("leader").do("roll")


def damage(game):
    return game.enemy().damage, game.state.fight.allies[0].damage


@pytest.mark.parametrize(
    ("dice", "result"), [((5, 2), (1, 0)), ((3, 3), (1, 0)), ((2, 1), (2, 0)), ((2, 5), (0, 1))]
)
def test_an_ally_has_an_exchange_that_the_commander_rolls(dice, result):
    game = allys_turn()
    assert (game.kind, game.prompt().seat) == ("ally", "commander")
    assert damage(game.roll(*dice)) == result


def test_ruling_44_an_ally_takes_the_enemys_own_damage():
    game = allys_turn(allies=9, foes={"a": {"weapon": Weapon(damage=3)}})
    assert damage(game.roll(2, 5)) == (0, 3)


def test_ruling_44_an_enemy_cannot_hit_an_ally_beyond_its_reach():
    game = allys_turn(foes={"a": {"weapon": Weapon(reach=5)}}).roll(2, 5)
    assert damage(game) == (1, 0)
    assert "Guard (1) fires from beyond the enemy's reach and hits Foe (a)" in game.log()


def test_a_fallen_ally_fires_no_more_and_costs_the_team_nothing():
    game = allys_turn().roll(1, 5)
    assert game.tokens(Piece.FALLEN) == [(0, 1)] and game.view().reward == 10
    assert game.do("roll").state.round == 2


def test_an_ally_can_win_the_fight_and_earns_the_team_nothing():
    game = allys_turn(foes={"a": {"toughness": 1}}).roll(5, 2)
    assert (game.state.progress.flags, game.state.comradery) == (("won",), 0)


def test_an_ally_joins_no_pool():
    assert MapGame(PICTURE).check("leader", "heroics").top.pool.members == ("leader",)


def test_an_ally_takes_on_the_enemy_that_nobody_faces():
    game = MapGame("L=......=a\n1=......=b", massed_fire="on").do("roll")
    assert game.dice == [1, 1] and "Guard (1) against Foe (b)" in game.roll(6, 2).prompt().title


def test_ruling_42_what_only_an_ally_sees_stays_unseen():
    game = MapGame("L.........\n##########\n1=......=a")
    assert game.tokens(seat=ANA) == [] and game.do("roll").state.round == 1


def in_a_place(standing, size=Size.VILLAGE):
    def arrive(game):
        place = Location(name="Ashby", id="ashby", size=size, actual=standing)
        mission = evolve(game.state.mission, locations=(place,))
        game.set(mission=mission, progress=evolve(game.state.progress, location="ashby"))

    return MapGame("L=......=a\n..........\n..........", before=arrive).state.fight


@pytest.mark.parametrize("standing", Standing)
def test_a_village_of_allies_lends_some_and_a_hostile_one_attacks(standing):
    fight = in_a_place(standing)
    assert len(fight.allies) == VILLAGERS * (standing is Standing.ALLIES)
    assert len(fight.enemies) == 1 + VILLAGERS * (standing is Standing.HOSTILE)


@pytest.mark.parametrize("standing", [Standing.ALLIES, Standing.HOSTILE])
def test_a_city_sends_nobody(standing):
    fight = in_a_place(standing, Size.CITY)
    assert (len(fight.allies), len(fight.enemies)) == (0, 1)
