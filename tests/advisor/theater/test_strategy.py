"""Whole games by `hard`. Its rates of winning are measured in bench/, not here."""

import pytest

from ctov_tui.games.theater.selfplay import play_out
from ctov_tui.games.theater.theaters import SCENARIOS, packaged, tables
from ctov_tui.theater.model.scenario import new_theater
from ctov_tui.theater.model.sides import Level, Side
from ctov_tui.theater.model.state import Phase


def game(scenario, seed):
    players = {Side.FIRST: Level.HARD, Side.SECOND: Level.PASSIVE}
    return play_out(new_theater(packaged(scenario), tables()), players, seed)


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_it_takes_a_home_city_from_a_side_that_only_passes(scenario):
    *_, end = game(scenario, "test")
    homes = [hex for hex in end.map.cities if end.map.settlements[hex].home is Side.SECOND]
    assert end.winner is Side.FIRST and end.turn < end.terms.turns
    assert Side.FIRST in map(end.control.get, homes)


def test_its_deployment_differs_from_game_to_game_and_has_several_kinds_of_unit():
    armies = set()
    for seed in "abcd":
        state = next(
            each for each in game("road-to-uralinsk", seed) if each.phase is Phase.MOVEMENT
        )
        blocks = state.forces[Side.FIRST].blocks
        armies.add(frozenset((each.unit, each.hex) for each in blocks))
        assert len({each.unit for each in blocks}) >= 4
    assert len(armies) == 4
