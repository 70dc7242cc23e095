"""The packaged scenarios, and what is said of a broken one."""

import tomllib
from pathlib import Path

import pytest

from ctov_tui.games.theater.selfplay import selfplay
from ctov_tui.games.theater.theaters import CONTENT, SCENARIOS, load_scenario, read_scenario, tables
from ctov_tui.kernel.problems import Problems
from ctov_tui.storage.files import FileError, read_toml
from ctov_tui.theater.model.scenario import new_theater
from ctov_tui.theater.model.sides import Level, Side
from ctov_tui.theater.model.tables import Terrain
from ctov_tui.theater.rules.deployment import ready_deployment
from ctov_tui.theater.scenario_errors import PROMPT_KINDS


def test_between_them_the_scenarios_use_every_unit_and_terrain():
    units, terrain = set(), set()
    for name in SCENARIOS:
        state = new_theater(load_scenario(name), tables())
        units |= {block.unit for side in Side for block in ready_deployment(state, side).blocks}
        for hex, place in state.map.hexes.items():
            terrain |= {place.land, place.water, place.settlement and place.settlement.kind}
            rivers = (side for side in state.map.links[hex].values() if side.river)
            terrain |= {Terrain.BRIDGE if side.road else Terrain.RIVER for side in rivers}
            units |= {"resource"} if place.settlement and place.settlement.resource else set()
    assert units == set(tables().units)
    assert terrain - {None} == set(Terrain)


def test_the_guided_scenario_is_the_default_fits_the_screen_and_has_every_tip():
    scenario = load_scenario()
    columns, rows = scenario.map.size
    assert columns <= 9
    assert rows <= 7
    assert set(scenario.tips) == set(PROMPT_KINDS)


@pytest.mark.parametrize(
    ("path", "value", "said"),
    [
        ("format", 2, "format: is 2, from a newer ctov"),
        ("trns", 3, 'trns: is not a key here. Did you mean "turns"?'),
        ("turns", 0, "turns: is 0. Make it 1 to 99."),
        ("units", ["infantri"], 'units[1]: "infantri" is not a unit. Did you mean "infantry"?'),
        ("tips.movment", "Go.", 'tips.movment: is not a prompt. Did you mean "movement"?'),
        ("map.rows", [". .", "."], "map.rows[2]: has 1 hexes, but row 1 has 2."),
        ("map.rows", [". q"], 'map.rows[1]: "q" at B1 is no terrain.'),
        ("map.rows", ["."] * 31, "map.rows: has 31 rows. Give it 1 to 30."),
        ("map.rows", [". " * 27], "map.rows[1]: has 27 hexes. Give it 1 to 26."),
        ("map.roads", ["A1 A3"], "map.roads[1]: A1 and A3 are not neighbours."),
        ("map.rivers", ["A1-A22"], 'map.rivers[1]: "A22" is not a hex from A1 to H7.'),
        ("map.rivers", ["A1"], 'map.rivers[1]: "A1" is not a hexside.'),
        ("map.hexsides", {"A1-A2": "city"}, 'map.hexsides.A1-A2: cannot be "city".'),
        ("map.settlements", {}, 'has no city with home = "first"'),
        ("map.settlements.A3.home", "frist", 'Did you mean "first"?'),
        ("first.budget", 5, "first.deployment: costs"),
        ("first.deployment.A3", "armour 3", 'A3: "armour" is not a unit. Did you mean "armor"?'),
        ("first.deployment.A3", "armor 5", '"armor 5" needs 1 to 4 steps'),
        ("first.deployment.A3", "armor 1", "needs 2 blocks in every city"),
        ("first.deployment.A3", "armor 1, " * 3, "stacking limit"),
        ("first.deployment.H5", "armor 1", "H5: is not a home settlement of this side."),
    ],
)
def test_a_mistake_is_reported_with_its_place(path, value, said):
    data = holder = read_toml(CONTENT / "scenarios" / f"{SCENARIOS[0]}.toml")
    *outer, key = path.split(".")
    for each in outer:
        holder = holder[each]
    holder[key] = value
    with pytest.raises(Problems) as raised:
        read_scenario(data)
    assert said in str(raised.value)


def test_a_misspelled_scenario_name_gets_a_suggestion():
    with pytest.raises(FileError, match='Did you mean "kestrel-islands"'):
        load_scenario("kestral-islands")


def test_the_example_in_the_manual_is_a_scenario_that_can_be_played():
    manual = (Path(__file__).parents[3] / "docs" / "theater.md").read_text()
    scenario = read_scenario(tomllib.loads(manual.split("```toml")[1].split("```")[0]))
    assert selfplay(scenario, 2, Level.HARD, Level.RANDOM).second_wins == 0
