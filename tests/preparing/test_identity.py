"""Things have ids. A name is only a label."""

import shutil
import unicodedata

import pytest

from ctov_tui import content
from ctov_tui.cli import main
from ctov_tui.fireteam.engine import new_campaign
from ctov_tui.fireteam.model.references import with_names
from ctov_tui.games.fireteam.campaigns import console, resume, start
from ctov_tui.games.fireteam.files import load_mission
from ctov_tui.kernel.prompts import Command
from ctov_tui.kernel.refusal import Refusal
from tests.kept.test_kept import KEPT
from tests.playing import Screen, act, advance_to, answer, demo_at, in_the_field, said, seat_players

pytestmark = pytest.mark.usefixtures("quick_disk")


def revealed(mission):
    return [
        type(each).__name__ for each in mission.hub if each.name == "Viktor" and not each.hidden
    ]


def test_revealing_a_person_leaves_an_enemy_of_that_name_hidden(home):
    table, session = in_the_field(home)
    act(session, "hub-people", name="Viktor", hidden="yes", text="The miller")
    act(session, "hub-enemies", name="Viktor", hidden="yes", text="The sniper")
    (ana,) = seat_players(table, "Ana")
    Screen(home, session=session).command("Reveal something").press("enter")
    assert revealed(table.state.mission) == ["Person"]
    assert "miller" in str(ana.page("hub")) and "sniper" not in str([ana.page("hub"), said(ana)])


def test_a_save_of_format_1_with_namesakes_reveals_them_apart(home):
    folder = KEPT / "format-1/evening/05-briefing"
    table = resume(home, shutil.copytree(folder, home.saves / "old"))
    choices = console(table).form(Command("reveal")).fields[0].choices
    _, second = (each for each in choices if "Viktor" in each.label)
    act(console(table), "reveal", which=second.value)
    assert len(revealed(table.state.mission)) == 1


def test_check_names_a_reference_that_could_mean_two_entries(tmp_path, capsys):
    text = (
        'name = "T"\ntype = "escort"\n'
        '[[people]]\nname = "Viktor"\nhidden = true\n{}'
        '[[enemies]]\nname = "Viktor"\nhidden = true\n'
        '[[scenes]]\nid = "a"\nkind = "narration"\ntext = "."\nthen.reveal = "{}"\n'
    )
    path = tmp_path / "m.toml"
    for id, reference, ambiguous in (("", "Viktor", True), ('id = "miller"\n', "miller", False)):
        path.write_text(text.format(id, reference))
        assert main(["check", str(path)]) == 0
        assert ("ambiguous" in capsys.readouterr().out) == ambiguous


def test_a_place_is_renamed_and_its_scenes_follow(home):
    table, session = demo_at(home, "choice")
    before = str(with_names(table.state.mission).scenes)
    act(session, "hub-locations", which="lesko-ford", name="Mill Ford")
    after = str(with_names(table.state.mission).scenes)
    assert after.count("'Mill Ford'") == before.count("'Lesko Ford'") > 2
    act(session, "table-save-mission", name="Renamed")
    assert load_mission(home.missions / "renamed.toml").locations[0].name != "Lesko Ford"
    advance_to(session, "downtime")
    assert "Mill Ford" in table.state.standings


def test_an_edit_reaches_the_entry_that_was_chosen_after_another_is_removed(home):
    table, session = in_the_field(home)
    for name in ("Baker", "Miller", "Priest"):
        act(session, "hub-people", name=name)
    edit = next(i.edit for s in session.page("hub") for i in s.items if "Miller" in i.heading)
    act(session, "hub-people", which="baker", remove="yes")
    session.submit(Command(edit.target, values={**edit.values, "text": "Floury"}))
    assert [(each.name, each.text) for each in table.state.mission.people] == [
        ("Miller", "Floury"),
        ("Priest", ""),
    ]


def test_two_groups_of_one_name_are_flanked_apart(home):
    table, session = in_the_field(home)
    for _ in range(2):
        act(session, "fight", name="Raider", count="1", arrival="quiet")
    assert len({enemy.group for enemy in table.state.fight.enemies}) == 2


def test_names_that_differ_only_in_a_vowel_sign_are_two_names(home):
    table = start(home, new_campaign("Test"), 1)
    session = advance_to(console(table), "muster")
    for name in ("मीना", "मोना"):
        answer(session, "make", name=name)
    assert len({each.id for each in table.state.team}) == 2


@pytest.mark.parametrize("twin", ["ZOË", unicodedata.normalize("NFD", "Zoë"), "Ｚｏë", "Zo\u200bë"])
@pytest.mark.parametrize("way_in", ["new", "edit", "veteran", "file"])
def test_one_name_is_one_soldier_on_every_way_in(home, twin, way_in):
    table = start(home, new_campaign("Test"), 1)
    session = advance_to(console(table), "muster")
    for name in ("Zoë", "Other"):
        answer(session, "make", name=name)
    home.soldiers.mkdir(parents=True)
    (home.soldiers / "z.toml").write_text(f'name = "{twin}"\nmos = "medic"\nbackground = "income"')
    action, values = {
        "new": ("make", {"name": twin}),
        "edit": ("edit", {"who": "other", "name": twin}),
        "veteran": ("veteran", {"name": twin}),
        "file": ("table-load-soldier", {}),
    }[way_in]
    with pytest.raises(Refusal, match="already"):
        act(session, action, **values)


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
