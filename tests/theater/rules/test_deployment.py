"""Setup."""

import pytest
from attrs import evolve

from ctov_tui.theater.model.sides import SIDES
from ctov_tui.theater.model.state import Deployment, Phase
from ctov_tui.theater.rules.deployment import ready_deployment
from tests.theater.sandtable import FIRST, SECOND, Sandtable, town


def setting_up(listed=None, budget=20):
    """The first side has cities at H1 and H2, and a town at A1."""
    war = Sandtable(places={"A1": town(FIRST)})
    ready = listed or {"H1": "infantry 4, armor 3,", "H2": "Infantry 1, infantry 2"}
    deployments = war.state.deployments | {FIRST: Deployment("Blue", ready, budget)}
    war.state = evolve(war.state, deployments=deployments, phase=Phase.SETUP, waiting=SIDES)
    return war


def test_the_ready_deployment_is_placed_and_ends_the_sides_set_up():
    war = setting_up()
    assert war.options == ["ready", "adapt", "place"]
    assert war.do("ready").steps() == {"in1": 4, "ar1": 3, "in2": 1, "in3": 2}
    assert (war.state.waiting, len(war.said("ForceDeployed"))) == ((SECOND,), 1)
    assert (war.do("ready").state.phase, len(war.said("SetupEnded"))) == (Phase.INITIATIVE, 1)


def test_each_city_needs_two_blocks_and_a_town_none():
    war = setting_up().do("adapt")
    assert war.options == ["done", "ready", "adapt", "place", "remove"]
    assert war.prompt.lines == ("7 PP left.",)
    war.do("remove", block="in2")
    assert war.options == ["ready", "adapt", "place", "remove"]
    assert war.prompt.lines == ("8 PP left.", "2 blocks are needed at City (H2).")
    assert war.do("place", hex="H2", unit="armor", steps=4).options[0] == "done"
    assert "place" not in war.options
    assert len(war.said("BlockRemoved", "BlockPlaced")) == 2


def test_blocks_are_placed_only_in_home_settlements_with_room():
    assert setting_up().choices("place", "hex") == ["H1", "H2", "A1"]
    # With 1 PP left, only armies are affordable, and the cities have no room for them.
    assert setting_up(budget=14).do("adapt").choices("place", "hex") == ["A1"]


@pytest.mark.parametrize(("budget", "problems"), [(13, 0), (12, 1)])
def test_a_ready_deployment_may_spend_its_whole_budget(budget, problems):
    assert len(ready_deployment(setting_up(budget=budget).state, FIRST).broken_rules) == problems


def test_a_ready_deployment_is_judged_on_an_empty_map():
    war = setting_up({"H1": "fighter 4, armor 3", "H2": "armor 1, armor 1"})
    before = ready_deployment(war.state, FIRST)
    war.do("adapt")
    enemy = evolve(war.state.forces[SECOND], shown={"H1": 1})
    state = evolve(war.state, control={}, forces=war.state.forces | {SECOND: enemy})
    assert ready_deployment(state, FIRST) == before


@pytest.mark.parametrize(
    ("entry", "steps", "mistakes", "broken"),
    [("armor 5", [4], 0, 1), ("armor 0", [], 1, 0), ("cruiser 1", [], 0, 1), ("tank 1", [], 1, 0)],
)
def test_a_bad_entry_is_one_problem(entry, steps, mistakes, broken):
    ready = ready_deployment(setting_up({"H1": entry}).state, FIRST)
    assert [block.steps for block in ready.blocks] == steps
    assert (len(ready.mistakes), len(ready.broken_rules)) == (mistakes, broken)
