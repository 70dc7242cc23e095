"""`ctov map`, and map files as people write them."""

import json
import tomllib

import pytest

from ctov_tui.cli import main
from ctov_tui.games.fireteam.files import mission_text
from ctov_tui.games.fireteam.generator import generate

ROWS = ['..""""..#.', '.=...."""+', '"""#......', '.......:""']
GRID = "\n".join(ROWS)
STARTS = 'team = ["0,0", [0, 1]]\nenemies = [{ group = "Sentry", at = "9,2" }]\n'
FARM = f"format = 1\nname = \"Farm\"\ngrid = '''\n{GRID}\n'''\n{STARTS}"


@pytest.fixture
def ctov(home, capsys):
    def run(*arguments):
        return main([str(each) for each in arguments]), *capsys.readouterr()

    return run


@pytest.fixture
def file(tmp_path):
    def write(text=FARM):
        (tmp_path / "farm.toml").write_bytes(text.encode())
        return tmp_path / "farm.toml"

    return write


@pytest.fixture
def two_fights(file):
    mission = next(each for seed in range(99) if len((each := generate(None, "", seed)).maps) == 2)
    return file(mission_text(mission)), mission


def test_a_map_is_printed_with_numbers_starts_and_a_legend(ctov, file):
    assert ctov("map", file())[1].splitlines() == [
        "Farm: 10 columns by 4 rows. A square is 1 m, and north is up.",
        "   0",
        "   0123456789",
        ' 0 @.""""..#.',
        ' 1 @=...."""+',
        ' 2 """#.....a',
        ' 3 .......:""',
        '. ground  : road  # wall or rock  = low cover  " brush  + door',
        "@ the team: 0,0 0,1",
        "a Sentry: 9,2",
    ]


def test_a_map_as_data(ctov, file):
    data = json.loads(ctov("map", file(), "--json")[1])
    assert (data["rows"], data["width"], data["height"]) == (ROWS, 10, 4)
    assert data["team"] == [[0, 0], [0, 1]] and "visible" not in data
    assert data["enemies"] == [{"group": "Sentry", "at": [[9, 2]]}]


def test_what_is_seen_from_a_square_of_a_grid_with_no_figures(ctov, file):
    path = file('name = "Lane"\ngrid = ".=.#.."')
    data = json.loads(ctov("map", path, "--from", "1,0", "--json")[1])
    assert data["visible"] == [[0, 0], [1, 0], [2, 0], [3, 0]]
    assert " 0 .*.#\n" in ctov("map", path, "--from", "1,0")[1]


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("10,0", "10,0 is off the map, whose columns are 0 to 9 and rows 0 to 3"),
        ("north", '"north" is not a square'),
        ("1,2,3", "is not a square"),
        ("1,-2", "is not a square"),
        ("", "is not a square"),
    ],
)
def test_a_bad_square_to_look_from(ctov, file, typed, words):
    status, printed, error = ctov("map", file(), "--from", typed)
    assert (status, printed) == (1, "") and words in error


@pytest.mark.parametrize("quotes", ["'''", '"""'])
@pytest.mark.parametrize(
    "written",
    [
        f"\n{GRID}\n",
        f"\n{GRID}",
        f"{GRID}\n",
        "\n" + "".join(f"    {row}  \n\n" for row in ROWS) + "  ",
        "\n" + "".join(f"\t{row}\t\n" for row in ROWS),
        "\n          ".join(ROWS) + "\n",
        "\n" + "".join(f"{row.rstrip('.')}\n" for row in ROWS),
    ],
    ids=["plain", "closed on a row", "opened on a row", "spaced", "tabs", "hanging", "ragged"],
)
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_a_grid_reads_as_meant(ctov, file, quotes, written, ending):
    text = f'grid = {quotes}{written}{quotes}  # the farm\nname = """Farm"""\n{STARTS}'
    assert json.loads(ctov("map", file(text.replace("\n", ending)), "--json")[1])["rows"] == ROWS


def test_brush_that_is_escaped_as_toml_asks_reads_the_same(ctov, file):
    text = 'name = "Farm"\ngrid = """\n' + GRID.replace('"', '\\"') + '\n"""'
    assert tomllib.loads(text)["grid"].split() == ROWS
    assert json.loads(ctov("map", file(text), "--json")[1])["rows"] == ROWS


@pytest.mark.parametrize("command", ["map", "check"])
@pytest.mark.parametrize("quotes", ["'''", '"""'])
@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"""#.', '"""#x', "line 3, grid: row 2, column 4 (counted from 0) holds the unknown"),
        ('"0,0"', '"3,2"', "line 9, team: row 2, column 3 (counted from 0) is wall or rock"),
        (
            '"9,2"',
            '"east"',
            'line 10, enemies[1].at[1]: must be a column and a row, such as "12,3"',
        ),
        ("team", "tean", 'Did you mean "team"?'),
        ("format = 1", "format = 2", "from a newer ctov"),
        (GRID, ("." * 1000 + "\n") * 1000, "is 1000 columns by 1000 rows. The limit is 120 by 60"),
    ],
    ids=["character", "start", "square", "key", "format", "size"],
)
def test_a_mistake_is_named_with_its_line(ctov, file, command, quotes, old, new, words):
    status, _, error = ctov(command, file(FARM.replace(old, new).replace("'''", quotes)))
    assert status == 1 and words in error


def test_a_map_in_the_data_folder_is_found_by_name_and_checked(ctov, home):
    home.maps.mkdir(parents=True)
    (home.maps / "old-farm.toml").write_text(FARM)
    assert ctov("map", "Old Farm")[1].startswith("Farm: 10 columns")
    assert 'the map "Farm", 10 columns by 4 rows' in ctov("check", home.root)[1]


def test_a_missions_maps_are_printed_together_or_by_name(ctov, two_fights):
    path, mission = two_fights
    first, second = (each.name for each in mission.maps)
    assert ctov("map", path)[1].count("44 columns by 12 rows") == 2
    listed = json.loads(ctov("map", path, "--json")[1])["maps"]
    assert [each["name"] for each in listed] == [first, second]
    assert json.loads(ctov("map", path, "--name", second.upper(), "--json")[1]) == listed[1]
    assert (
        f'Choose it with --name: "{first}" or "{second}"' in ctov("map", path, "--from", "1,1")[2]
    )
    assert f'Did you mean "{first}"?' in ctov("map", path, "--name", first + "s")[2]
    assert f"Maps: {first} (44 columns by 12 rows)" in ctov("check", path)[1]


def test_a_mission_is_found_by_name_and_may_have_no_map(ctov, home):
    home.missions.mkdir(parents=True)
    (home.missions / "walk.toml").write_text('name = "Operation Stroll"\ntype = "escort"')
    assert 'The mission "Operation Stroll" has no maps.' in ctov("map", "stroll")[2]
    assert 'There is no mission "zzz"' in ctov("map", "zzz")[2]


def test_a_name_cannot_send_commands_to_the_terminal(ctov, file):
    assert ctov("map", file(FARM.replace("Farm", "\\u001b[2J")))[1].startswith("^[[2J: ")
