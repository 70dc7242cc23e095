"""What an author is told about the slips that people make in a file."""

import re
from pathlib import Path

import pytest

from ctov_tui import content
from ctov_tui.cli import main
from ctov_tui.fireteam.missions.errors import TIP_KINDS
from ctov_tui.fireteam.missions.warnings import mission_warnings
from ctov_tui.fireteam.model import enums
from ctov_tui.games.fireteam.files import MissionFolder, load_mission, read_mission
from ctov_tui.kernel.problems import Problem, Problems
from ctov_tui.storage.files import FileError
from ctov_tui.storage.toml.parsing import parse_toml, with_lines
from ctov_tui.ui.themes import theme_files
from tests.playing import demo_at

DOCS = Path(__file__).parent.parent.parent / "docs"
TOP = 'name = "Test"\ntype = "escort"\n'


def scene(kind="narration", id="a", keys=""):
    return f'[[scenes]]\nkind = "{kind}"\nid = "{id}"\n{keys}\n'


def refusals(text):
    with pytest.raises(Problems) as refusal:
        read_mission(parse_toml(text))
    return str(refusal.value).split("\n")


SLIPS = {
    'a = "Fog': "closing quote is missing",
    'b = "Fog\n\nand rain"': "several lines",
    'c = "Fog”': "quotes are curly",
    'd = "He said "go" to us"': r"inside it as \"",
    "e = 'It's'": "an apostrophe",
    "f = 30m": "more follows the value",
    r'h = "C:\Users"': "backslash",
    "i j = 1": "cannot hold a space",
    "k: 1": "Write key = value",
}


def test_each_slip_of_syntax_is_named_in_one_run_and_nothing_else_is():
    text = "".join(f"{slip}\nsound{n} = 1\n" for n, slip in enumerate(SLIPS))
    for said, (slip, cause) in zip(refusals(text), SLIPS.items(), strict=True):
        line = text[: text.index(slip)].count("\n") + 1
        assert said.startswith(f"line {line},") and cause in said


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a = { delay = 1\n[people]\n", "the { on line 1 is not closed"),
        ("a = { delay = 1\n  text = '}' }\n", "a comma is missing before this"),
        ("\na = { delay = 1,\n", "line 2: the { is not closed"),
        ("[people]\n[[people]]\n", "[people] on line 1 begins a list. Write it as [[people]]"),
        ("[[people]]\n[people]\n", "one of a list. Write it as [[people]]"),
        ("[people]\n[people]\n", "also on line 1"),
        ("[[scenes]\nid = 1\nid = 2\n", "heading is not whole"),
        ('a = """Fog\n[[b]]\nc = """Rain"""\n', "begins on line 1 runs on"),
        ('a = 1\nb = """Fog\n\n', "line 2: the file stops short"),
        ("a = 'Fog\nb = 1\n", "line 1: the closing quote"),
        ('a = [\n"x"\n"y",\n]\n', "a comma or a closing bracket"),
        ("a =\n", "value is missing"),
        ('a = "It is “fine”"\nb = "So is “this”" x\n', "line 2, column 20: the text has ended"),
        (TOP.replace("name", "nmae"), 'Did you mean "name"'),
        (TOP + "reward = true", "not true."),
        (TOP + scene(keys='set = "x"'), "Did you mean then.set?"),
        (TOP + scene(keys='enemies = "x"'), 'goes with kind = "combat"'),
        (TOP + scene("check", keys='skills = ["a"]'), "such as { marksmanship = ... }, not a list"),
        (TOP + scene(keys='detours = { when = "x", next = "a" }'), "such as { flag = ... }"),
        (TOP + scene() + scene(id="A"), "scene 1 has it too"),
        (TOP + scene(id="End"), "means the end"),
        (TOP + scene(keys='next = "bb"') + scene(id="b"), 'no scene "bb"'),
    ],
    ids=lambda value: value[-20:],
)
def test_one_slip_gets_one_message_with_its_cause(text, cause):
    (said,) = refusals(text)
    assert cause in said


def test_a_wrong_name_does_not_hide_a_scene_that_nothing_leads_to():
    first, second = refusals(TOP + scene(keys='next = "end"\nlocation = "x"') + scene(id="b"))
    assert "not among the locations" in first and "nothing leads here" in second


@pytest.mark.parametrize(
    ("place", "line"),
    [
        ("Flank_Distance", 1),
        ('scenes[2 "a.b [3]"].choices[2].when.flag', 15),
        ("scenes[2].choices[1].label", 13),
        ("scenes[1].missing", 8),
        ("people[1].name", 17),
        ("list[2]", 5),
        ("nowhere", None),
    ],
)
def test_a_place_is_found_on_its_line(place, line):
    rows = (
        '"flank distance" = 1', 'text = """', "[[scenes]]", 'nowhere = 1"""', "list = [ # ]",
        "[1],", "]", "[[scenes]]", "[[scenes.choices]]", "label = 1", "[[ Scenes ]]",
        "[[Scenes.choices]]", "label = 1", "[[Scenes.choices]]", "when = { flag = 1 }", "[people]",
        "name = 1",
    )  # fmt: skip
    (found,) = with_lines([Problem(place, "")], "\n".join(rows))
    assert found.place == (f"line {line}, {place}" if line else place)


def test_a_files_problems_have_their_lines(tmp_path):
    path = tmp_path / "m.toml"
    path.write_bytes((TOP + scene(keys="titel = 1")).replace("\n", "\r\n").encode("utf-8-sig"))
    with pytest.raises(FileError, match=r'm\.toml: line 6, scenes\[1 "a"\]\.titel: '):
        load_mission(path)


def test_check_cautions_about_what_plays_but_is_hardly_meant(home, tmp_path, capsys):
    hub = 'objectives = { name = "Win" }\nenemies = { name = "Sentry" }\n'
    keys = f'title = "{"x" * 27}"\ndetours = {{ when.delay = 1, next = "end" }}'
    (tmp_path / "m.toml").write_text(TOP + hub + scene(keys=keys))
    assert main(["check", str(tmp_path / "m.toml")]) == 0
    said = re.findall(r"Caution: line (\d+), .*: (\w+ \w+)", capsys.readouterr().out)
    assert said == [("3", "no scene"), ("4", "no combat"), ("9", "waits for"), ("8", "has 27")]
    assert not [
        each for p in content.MISSIONS.glob("*.toml") for each in mission_warnings(load_mission(p))
    ]


def test_check_goes_through_a_home_and_past_bad_files(home, quick_disk, capsys):
    table, _ = demo_at(home, "boundaries")
    home.missions.mkdir()
    (home.missions / "a.toml").write_text("")
    (home.missions / "b.toml").write_text(TOP)
    home.config.write_text("")
    assert main(["check", "no/such", str(home.root)]) == 1
    out, error = capsys.readouterr()
    assert all(kind in out for kind in ("a config", 'mission "Test"', 'campaign "Demo"'))
    assert "no/such: it does not exist" in error and "a.toml: name: is missing" in error
    assert MissionFolder(home)()[0] == 'Not usable: missions/a.toml. "ctov check" says why.'
    (table.save.folder / "access.toml").write_text("invitations = 3")
    assert main(["check", str(table.save.journal.path)]) == 1
    assert "access.toml: invitations[1]: must be a table" in capsys.readouterr().err


def test_an_editors_hidden_file_is_no_theme(home):
    packaged = theme_files(home)
    home.themes.mkdir(parents=True)
    (home.themes / "._amber.toml").write_bytes(b"\0\5\26\7")
    assert theme_files(home) == packaged


@pytest.mark.parametrize("page", ["missions.md", "preparing.md", "formats.md"])
def test_the_manuals_examples_pass(home, tmp_path, capsys, page):
    examples = re.findall(r"```toml\n(format = 1\n.*?)```", (DOCS / page).read_text(), re.S)
    for number, text in enumerate(examples):
        (tmp_path / f"{number}.toml").write_text(text)
    assert main(["check", str(tmp_path)]) == 0
    assert "Caution" not in capsys.readouterr().out


def test_the_manual_lists_every_name_that_a_file_may_use():
    text = (DOCS / "missions.md").read_text() + (DOCS / "preparing.md").read_text()
    kinds = "Skill Mos Background Item Tactic Standing Risk Setting Injury MissionType Size Stake"
    names = [*TIP_KINDS, *(name for kind in kinds.split() for name in getattr(enums, kind))]
    assert [name for name in names if f"`{name}`" not in text] == []
