"""Homebrew in files: reading them, checking them, and a save that needs none of them."""

import shutil
import tomllib

import pytest

from ctov_tui.cli import main
from ctov_tui.fireteam.engine import new_campaign
from ctov_tui.fireteam.model.catalog import Item
from ctov_tui.fireteam.soldiers.transfer import SoldierFile
from ctov_tui.games.fireteam.campaigns import console, resume, start
from ctov_tui.games.fireteam.files import load_mission, mission_text, read_mission
from ctov_tui.games.fireteam.homebrew_files import load_library
from tests.playing import act, advance_to, answer, in_the_field

HOMEBREW = """\
format = 1

[[mos]]
name = "Sapper"
specialty = "Engineering"
weapon = "shotgun"
loadout = ["Shells", "bolt cutters"]

# Heavier than they look.
[[items]]
name = "Bolt cutters"
slots = 2
uses = 3
adds_die = ["engineering"]

[[items]]
name = "Shells"
uses = 1
bullets = 12

[[weapons]]
name = "Shotgun"
ammunition = "Shells"
damage = 2

[[enemies]]
name = "Sniper"
toughness = 1
weapon.damage = 4
"""
MISSION = """\
name = "The fence"
type = "sabotage"
enemies = [
    { name = "Watcher", kind = "sniper" },
    { name = "Veteran", kind = "Sniper", toughness = 2 },
]
[[scenes]]
kind = "narration"
id = "shed"
then.give = ["Bolt cutters", { name = "The ledger", plot = true }]
[[scenes]]
kind = "combat"
id = "fence"
enemies = ["Watcher", "Veteran"]
"""


def write(folder, name, text):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / name).write_text(text)
    return folder / name


@pytest.fixture
def stocked(home):
    write(home.homebrew, "ours.toml", HOMEBREW)
    write(home.missions, "fence.toml", MISSION)
    return home


def test_check_says_what_each_does(stocked, capsys):
    assert main(["check", str(stocked.root)]) == 0
    assert "Bolt cutters (2 slots; 3 uses): adds a die to Engineering." in capsys.readouterr().out


def test_a_group_takes_its_kinds_numbers_unless_it_gives_its_own(stocked):
    homebrew = load_library(stocked.homebrew).catalog
    written = load_mission(stocked.missions / "fence.toml", homebrew)
    assert [(each.toughness, each.weapon.damage) for each in written.enemies] == [(1, 4), (2, 4)]
    assert read_mission(tomllib.loads(mission_text(written))) == written


def test_a_save_stands_alone(stocked):
    table = start(stocked, new_campaign("Test", team=True), 1)
    session = advance_to(console(table), "war-room")
    act(session, "make", name="Ash", mos="sapper")
    answer(session, "mission-own/fence.toml")
    answer(advance_to(session, "scene"), "go")
    table.close()
    shutil.rmtree(stocked.homebrew)
    again = resume(stocked, table.save.folder)
    assert again.state == table.state
    assert again.state.soldier("ash").weapon.damage == 2
    assert {each.id for each in again.state.homebrew} == {
        "sapper", "shotgun", "shells", "bolt-cutters", "the-ledger", "sniper"
    }  # fmt: skip


def test_a_changed_file_reaches_a_campaign_only_when_asked(stocked):
    table, session = in_the_field(stocked)
    act(session, "make", name="Ash", mos="sapper")
    write(stocked.homebrew, "ours.toml", HOMEBREW.replace("damage = 2", "damage =  3"))
    act(session, "make", name="Oak", mos="sapper")
    assert table.state.soldier("oak").weapon.damage == 2
    act(session, "homebrew-update")
    assert table.state.soldier("ash").weapon.damage == 3
    act(session, "table-undo")
    assert table.state.soldier("ash").weapon.damage == 2


def test_a_soldier_file_carries_its_homebrew_to_another_machine(stocked):
    table, session = in_the_field(stocked)
    act(session, "make", name="Ash", mos="sapper")
    act(session, "table-save-soldier", who="ash")
    shutil.rmtree(stocked.homebrew)
    other, session = in_the_field(stocked, name="Other")
    act(session, "table-load-soldier")
    assert SoldierFile.of(other.state.soldier("ash")) == SoldierFile.of(table.state.soldier("ash"))
    act(session, "table-undo")
    assert not other.state.homebrew


def test_homebrew_made_in_the_app_is_added_to_a_file_with_its_comments_kept(stocked):
    _, session = in_the_field(stocked)
    act(session, "homebrew", name="Rope", helps="die", skills="heroics")
    act(session, "table-save-homebrew", name="ours", replace="yes")
    assert load_library(stocked.homebrew).catalog.find(Item, "rope").adds_die == ("heroics",)
    assert "# Heavier than they look.\n[[items]]" in (stocked.homebrew / "ours.toml").read_text()


def test_the_lab_plays_a_mission_with_homebrew(stocked, capsys):
    assert main(["simulate", "fence", "--runs", "10", "--cores", "2", "--json"]) == 0
    assert '"unfinished": 0' in capsys.readouterr().out


def test_a_file_may_use_what_a_later_one_defines(home):
    write(home.homebrew, "a.toml", '[[weapons]]\nname = "Bow"\nammunition = "Arrows"')
    write(home.homebrew, "b.toml", '[[items]]\nname = "Arrows"\nuses = 1\nbullets = 9')
    assert not load_library(home.homebrew).errors


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('[[items]]\nname = "IFAK"', "already means the built-in IFAK"),
        ('[[items]]\nname = "Shells"', "another file defines"),
        ('[[items]]\nname = "A"\n[[items]]\nname = "a"\nslots = 2', "another item is called"),
        ('[[items]]\nname = "A"\nadds_dice = "heroics"', 'Did you mean "adds_die"?'),
        ('[[items]]\nname = "A"\nadds_die = "cooking"', '"cooking" is not known'),
        ('[[items]]\nname = "A"\nheals = 2', "uses: is missing"),
        ('[[items]]\nname = "A"\nuses = 0', "Make it 1 to 99"),
        ('[[items]]\nname = "A"\nplot = true\nadds_die = "heroics"', "no rules"),
        ('[[items]]\nname = "?"', "with a letter or digit"),
        ('[[weapons]]\nname = "A"\nammunition = "IFAK"', 'holds no "bullets"'),
        ('[[mos]]\nname = "A"\nloadout = ["drum", "drum", "ifak"]', "takes 5 slots of 4"),
        ('[[conditions]]\nname = "A"\nlasts = "week"', '"week" is not known'),
        ('[[itemz]]\nname = "A"', 'Did you mean "items"?'),
    ],
)
def test_a_mistake_is_named_with_its_line(stocked, capsys, text, said):
    path = write(stocked.homebrew, "wrong.toml", text)
    assert main(["check", str(path)]) == 1
    error = capsys.readouterr().err
    assert said in error and "wrong.toml: line " in error


def test_a_mission_that_names_what_no_file_defines_is_refused(stocked, capsys):
    path = write(stocked.missions, "fence.toml", MISSION.replace("Bolt cutters", "Bolt cuters"))
    assert main(["check", str(path)]) == 1
    assert 'Did you mean "Bolt cutters"?' in capsys.readouterr().err
