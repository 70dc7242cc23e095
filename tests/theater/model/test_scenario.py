"""A scenario's defaults, and the theater that it begins."""

from ctov_tui.games.theater.theaters import tables
from ctov_tui.theater.model.map import Map
from ctov_tui.theater.model.scenario import Scenario, new_theater
from ctov_tui.theater.model.state import Deployment, Options
from tests.theater.sandtable import FIRST


def scenario(**given):
    return Scenario(
        "Title", Deployment("Blue", {}), Deployment("Red", {}), Map((".",), {}), **given
    )


def test_the_defaults_are_72_pp_ten_turns_and_two_strategic_moves():
    state = new_theater(scenario(), tables())
    assert state.deployments[FIRST].budget == 72
    assert (state.turn, state.terms.turns, state.terms.strategic_moves) == (1, 10, 2)
    assert state.options == Options(
        airdrop_response=True, bridge_forfeit=False, city_saving=False, tie_break=False
    )
    assert (state.name, state.computer, state.terms.units) == ("Title", {}, tuple(tables().units))


def test_what_is_given_replaces_the_defaults():
    saving, tie_break = Options(city_saving=True), Options(tie_break=True)
    written = scenario(units=("armor",), options=saving)
    assert new_theater(written, tables()).options == saving
    state = new_theater(written, tables(), name="Mine", options=tie_break, computer={FIRST: "easy"})
    assert (state.name, state.options, state.computer) == ("Mine", tie_break, {FIRST: "easy"})
    assert state.terms.units == ("armor",)
