"""Maps in missions: their files, saves, forms and exports, and those that are generated."""

import json
import tomllib
from itertools import product

import pytest
from attrs import evolve

from ctov_tui.cli import main
from ctov_tui.fireteam.campaign.war_room import REGIONS
from ctov_tui.fireteam.engine import new_campaign
from ctov_tui.fireteam.maps.generators import MapKind, generate_map
from ctov_tui.fireteam.missions.errors import mission_errors
from ctov_tui.fireteam.missions.outline import planned_fights, with_scenes
from ctov_tui.fireteam.missions.warnings import mission_warnings
from ctov_tui.fireteam.model.battle_map import Placement
from ctov_tui.fireteam.model.catalog import Weapon
from ctov_tui.fireteam.model.enums import MissionType
from ctov_tui.fireteam.model.mission import EnemyGroup
from ctov_tui.fireteam.model.references import with_names
from ctov_tui.fireteam.model.scenes import AllyGroup
from ctov_tui.games.fireteam.campaigns import console, start
from ctov_tui.games.fireteam.files import SCHEMA, load_mission, mission_text, read_mission
from ctov_tui.games.fireteam.generator import generate, load_table
from ctov_tui.kernel.problems import Problems
from ctov_tui.kernel.refusal import Refusal
from ctov_tui.kernel.squares import Square
from ctov_tui.storage.files import FileError
from ctov_tui.storage.folders import SAVE_FILE
from ctov_tui.storage.toml.parsing import parse_toml
from tests.playing import act, advance_to, answer, said, seat_players
from tests.screens import Screen

pytestmark = pytest.mark.usefixtures("quick_disk")

GRID = '..""""........\n..=........=..\n..............\n..=........=..\n'
MISSION = f"""
name = "Ambush"
type = "escort"
enemies = [{{ name = "Sentry" }}, {{ name = "Sniper" }}]

[[scenes]]
kind = "combat"
id = "lane"
enemies = "Sentry"
map = "the lane"
allies = [{{ name = "Militia", count = 2 }}]
through = {{ text = "You are through.", next = "home" }}

[[scenes]]
kind = "narration"
id = "home"

[[maps]]
name = "The lane"
grid = '''
{GRID}'''
team = ["1,1", "1,3"]

[[maps.enemies]]
group = "Sentry"
at = ["12,1"]

[[maps.enemies]]
group = "Sniper"
at = ["12,3"]
"""
SECOND = '\n[[maps]]\nname = "{}"\nid = "{}"\ngrid = "...."\n'


def read(text=MISSION):
    return read_mission(parse_toml(text))


@pytest.fixture
def table(home):
    return start(home, new_campaign("Test", mission=read()), 1)


@pytest.fixture
def session(table):
    return console(table)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            MISSION.replace('"the lane"', '"the line"'),
            'map: there is no map "the line". Did you mean',
        ),
        (MISSION + SECOND.format("THE LANE", ""), '"THE LANE" is used twice: map 1 has it too'),
        (MISSION + SECOND.format("A", "x") + SECOND.format("B", "x"), 'id: "x" is used twice'),
        (MISSION + SECOND.format("A", "the-lane"), 'id: "the-lane" is used twice'),
        (MISSION.replace('group = "Sniper"', 'group = "Snipe"'), "is not among the enemies"),
        (MISSION.replace('"12,3"', '"11,3"'), 'maps[1 "The lane"].enemies[2].at: row 3, column 11'),
        (
            MISSION.replace('"the lane"', '"A"') + SECOND.format("A", ""),
            "room for 4, and this fight has 7",
        ),
        (MISSION.replace('"Militia"', '" "'), "allies[1].name: is empty"),
    ],
    ids=["no map", "name", "id", "id and name", "group", "start", "room", "allies"],
)
def test_a_mistake_in_a_missions_maps(text, words):
    with pytest.raises(Problems) as raised:
        read(text)
    assert words in str(raised.value)


def test_a_mistake_is_given_its_line_after_a_grid_in_double_quotes(tmp_path):
    text = MISSION.replace("'''", '"""').replace('"12,3"', '"11,3"')
    (tmp_path / "m.toml").write_text(text)
    with pytest.raises(FileError, match=f"line {len(text.splitlines())}, maps"):
        load_mission(tmp_path / "m.toml")


def test_text_that_only_quotes_a_grid_is_left_alone():
    notes = 'grid = """\n"""" and so on\n"""\n'
    assert read(f"notes = '''\n{notes}'''{MISSION}").notes == notes


def test_a_map_that_no_scene_uses_gets_a_caution():
    cautions = map(str, mission_warnings(read(MISSION + SECOND.format("Spare", ""))))
    assert [each for each in cautions if each.startswith("maps")] == [
        'maps[2 "Spare"]: no combat scene names it as its "map".'
    ]


def test_a_mission_file_and_a_save_show_the_grid_as_it_is_drawn(table):
    text, save = mission_text(read()), table.save.folder / SAVE_FILE
    assert f"grid = '''\n{GRID}'''\n" in text and 'team = ["1,1", "1,3"]' in text
    assert read_mission(tomllib.loads(text)) == read()
    assert f"grid = '''\n{GRID}'''\n" in save.read_text()
    assert SCHEMA.load(save).state == table.state


def test_a_save_is_refused_only_for_a_map_that_would_stop_the_game(table, tmp_path):
    text, path = (table.save.folder / SAVE_FILE).read_text(), tmp_path / SAVE_FILE
    path.write_text(text.replace('"12,3"', '"11,3"'))
    assert SCHEMA.load(path).state.mission.maps[0].enemies[1].at == ((11, 3),)
    path.write_text(text.replace('"12,3"', '"14,3"'))
    with pytest.raises(FileError, match=r"mission\.maps.*is off the map"):
        SCHEMA.load(path)


def test_editing_a_scene_keeps_its_map_allies_and_way_through(table, session):
    before = table.state.mission.scenes[0]
    act(session, "hub-scenes", which="lane", title="Contact")
    assert table.state.mission.scenes[0] == evolve(before, title="Contact")
    act(session, "hub-scenes", which="home", id="base")
    assert table.state.mission.scenes[0].through.next == "base"


def test_a_scene_takes_no_map_a_generated_one_or_one_of_the_missions(table, session):
    def choose(**values):
        act(session, "hub-scenes", which="lane", **values)
        assert mission_errors(table.state.mission) == []
        return table.state.mission.scenes[0].map

    new = {"map": "(new)", "ground": "forest", "map-seed": "5"}
    assert [choose(map="-"), choose(**new), choose(**new)] == ["", "Forest", "Forest 2"]
    assert table.state.mission.map("Forest") == generate_map(MapKind.FOREST, 5)
    assert choose(map="1") == "The lane"


def test_a_scenes_allies_and_way_through_are_edited(table, session):
    act(session, "hub-scenes", which="lane", part="allies.(new)", name="Guide", toughness="3")
    act(session, "hub-scenes", which="lane", part="allies.0", remove="yes")
    act(session, "hub-scenes", which="lane", part="through", delay="1")
    scene = table.state.mission.scenes[0]
    assert scene.allies == (AllyGroup(name="Guide", toughness=3),) and scene.through.delay == 1
    act(session, "hub-scenes", which="lane", part="through", through="no")
    assert table.state.mission.scenes[0].through is None


def test_an_enemys_leader_and_weapon_are_edited_in_secret(table, session):
    (player,) = seat_players(table, "Ana")
    advance_to(session, "scene")
    act(session, "hub-enemies", which="sniper", leader="yes", reach="40", dice="2", damage="3")
    sniper = table.state.mission.entry("sniper")
    assert sniper.leader and sniper.weapon == Weapon(reach=40, dice=2, damage=3)
    assert "weapon" in str(said(session)) and "edits Sniper" not in str(said(player))
    act(session, "hub-enemies", which="sniper", reach="0", dice="1", damage="1")
    assert table.state.mission.entry("sniper").weapon is None


def test_squares_follow_an_enemy_that_is_renamed_and_go_with_one_that_is_removed(table, session):
    act(session, "hub-enemies", which="sentry", name="Guard")
    act(session, "hub-enemies", which="sniper", remove="yes")
    mission = with_names(table.state.mission)
    assert mission.maps[0].enemies == (Placement(group="Guard", at=(Square(12, 1),)),)
    assert read(mission_text(mission)) == mission


def test_a_map_is_typed_in_renamed_and_removed(table, session):
    act(session, "hub-maps", name="Yard", grid="  ....\n  .=..", team="0, 0 0,1")
    assert table.state.mission.map("Yard").rows == ("....", ".=..")
    assert table.state.mission.map("Yard").team == ((0, 0), (0, 1))
    before = table.state.mission.maps[0]
    act(session, "hub-maps", which="1", name="Sunken road")
    mission = table.state.mission
    assert mission.map(mission.scenes[0].map) == evolve(before, name="Sunken road")
    act(session, "hub-maps", which="2", remove="yes")
    assert len(table.state.mission.maps) == 1


@pytest.mark.parametrize(
    ("values", "words"),
    [
        ({"which": "1", "remove": "yes"}, 'The scene "Lane" is fought on it'),
        ({"name": "the LANE", "grid": ".."}, "already has a map called"),
        ({"which": "1", "grid": "..x"}, "row 0, column 2"),
        ({"which": "1", "team": "1,1 left"}, '"left" is not a square'),
        ({"which": "1", "vehicle": "1"}, "give one column and one row"),
    ],
)
def test_a_bad_edit_to_a_map_is_refused(session, values, words):
    with pytest.raises(Refusal, match=words):
        act(session, "hub-maps", **values)


def test_a_map_file_is_added_to_the_mission_by_keys(home, table, session):
    with pytest.raises(Refusal, match="no files in maps/"):
        act(session, "table-load-map")
    home.maps.mkdir()
    text = MISSION.partition("[[maps]]")[2].replace("maps.", "").replace("Sniper", "Stranger")
    (home.maps / "lane.toml").write_text(text)
    (home.maps / "spoiled.toml").write_text(text.replace("..=", "..?"))
    screen = Screen(home, table).command("battle map from a file")
    assert ".@=........=a." in screen.text
    screen.press("enter")
    drawn, added = table.state.mission.maps
    for_anyone = (drawn.enemies[0], evolve(drawn.enemies[1], group=""))
    assert added == evolve(drawn, name="The lane 2", enemies=for_anyone)
    with pytest.raises(Refusal, match=r"spoiled\.toml: line 3, grid: row 1, column 2"):
        act(session, "table-load-map", file="spoiled.toml")


def test_players_get_a_map_once_they_have_fought_on_it_and_never_the_enemys_squares(
    table, session, capsys
):
    def export(edition, format="json"):
        main(["export", str(table.save.folder), "--format", format, "--edition", edition])
        return capsys.readouterr().out

    advance_to(session, "scene")
    assert json.loads(export("players"))["maps"] == []
    assert " 1 .@=........=a.\n" in export("commander", "markdown")
    assert "b Sniper: 12,3" in export("commander", "html")
    answer(session, "go")
    (shown,) = json.loads(export("players"))["maps"]
    assert shown["rows"] == GRID.split() and " 1 .@=........=.." in shown["drawing"]
    assert "12," not in str(shown) and "Sniper" not in str(shown)


def test_every_site_of_the_generator_has_a_kind_of_map():
    for region in REGIONS:
        table = load_table("regions")[region]
        assert list(table["grounds"]) == table["sites"]
        assert set(" | ".join(table["grounds"].values()).split(" | ")) <= set(MapKind)


def test_each_fight_of_a_generated_mission_has_a_map_of_its_place():
    for region, seed in product(REGIONS, range(2)):
        mission = generate(MissionType.INTERDICTION, region, seed)
        fought_on = [mission.map(scene.map) for scene in planned_fights(mission)]
        assert fought_on == list(mission.maps) and mission_errors(mission) == []
        assert fought_on[0].grid.count("~") > 30  # Its story is about a bridge.


@pytest.mark.parametrize("kind", MissionType)
def test_fights_made_up_from_a_hub_use_the_map_drawn_for_them_or_a_generated_one(kind):
    hub = evolve(read(), type=kind, scenes=(), enemies=(*read().enemies, EnemyGroup(name="Scout")))
    mission = with_scenes(hub)
    maps = [mission.map(scene.map) for scene in planned_fights(mission)]
    assert maps == [mission.maps[0], *mission.maps] and len(maps[2].rows) == 12
    assert mission_errors(mission) == [] and with_scenes(hub) == mission
