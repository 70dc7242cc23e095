"""Reading mission files, and what an author is told about a mistake in one."""

import shutil

import pytest

from ctov_tui import content
from ctov_tui.cli import main
from ctov_tui.fireteam.engine import new_campaign
from ctov_tui.games.fireteam.campaigns import console, resume, start
from ctov_tui.games.fireteam.files import MissionFolder, load_mission, read_mission
from ctov_tui.kernel.problems import Problems
from ctov_tui.kernel.prompts import Command
from ctov_tui.storage.files import FileError
from ctov_tui.storage.toml.codec import MOST_PROBLEMS
from ctov_tui.storage.toml.parsing import parse_toml
from tests.kept.test_kept import KEPT
from tests.playing import act, advance_to, demo_at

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
TOP = 'name = "Test"\ntype = "escort"\n'
pytestmark = pytest.mark.usefixtures("quick_disk")


def refusals(text):
    with pytest.raises(Problems) as refusal:
        read_mission(parse_toml(text))
    return str(refusal.value).split("\n")


def scene(kind="narration", id="a", keys=""):
    return f'[[scenes]]\nkind = "{kind}"\nid = "{id}"\n{keys}\n'


def revealed(mission):
    return [
        type(each).__name__ for each in mission.hub if each.name == "Viktor" and not each.hidden
    ]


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


def test_a_files_problems_have_their_lines(tmp_path):
    path = tmp_path / "m.toml"
    path.write_bytes((TOP + scene(keys="titel = 1")).replace("\n", "\r\n").encode("utf-8-sig"))
    with pytest.raises(FileError, match=r'm\.toml: line 6, scenes\[1 "a"\]\.titel: '):
        load_mission(path)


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


def test_reading_stops_once_there_are_problems_enough():
    with pytest.raises(Problems) as refusal:
        read_mission({f"key{number}": 1 for number in range(10_000)})
    assert len(refusal.value.problems) == MOST_PROBLEMS + 1


def test_a_save_of_format_1_with_namesakes_reveals_them_apart(home):
    folder = KEPT / "format-1/evening/05-briefing"
    table = resume(home, shutil.copytree(folder, home.saves / "old"))
    choices = console(table).form(Command("reveal")).fields[0].choices
    _, second = (each for each in choices if "Viktor" in each.label)
    act(console(table), "reveal", which=second.value)
    assert len(revealed(table.state.mission)) == 1


def test_missions_of_one_name_are_told_apart_and_notepads_ending_is_read(home):
    home.missions.mkdir(parents=True)
    for name in ("first.toml", "second.toml.txt", "third.docx"):
        shutil.copy(content.MISSIONS / "sabotage.toml", home.missions / name)
    table = start(home, new_campaign("Test", team=True), 1)
    prompt = advance_to(console(table), "war-room").seat_view().prompts[0]
    label = next(each.label for each in prompt.options if each.id == "mission-sabotage")
    sources = [each.detail.split(",")[0] for each in prompt.options if each.label == label]
    assert sources == ["first.toml", "second.toml.txt", "built in"]
    assert "Not read: missions/third.docx" in prompt.lines[0]
