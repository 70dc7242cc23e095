"""Saving a mission or a Soldier as a file, and loading a Soldier."""

import pytest
from attrs import evolve

from ctov_tui import content
from ctov_tui.cli import main
from ctov_tui.fireteam.engine import new_campaign
from ctov_tui.fireteam.model.enums import Skill
from ctov_tui.fireteam.model.soldier import Boosts
from ctov_tui.fireteam.soldiers.transfer import SoldierFile
from ctov_tui.games.fireteam.campaigns import console, start
from ctov_tui.games.fireteam.files import MissionFolder, load_mission, load_soldier
from ctov_tui.kernel.refusal import Refusal
from tests.playing import act, demo_at
from tests.screens import Screen

pytestmark = pytest.mark.usefixtures("quick_disk")


def test_a_played_mission_is_saved_as_it_began_and_never_over_another(home):
    table, session = demo_at(home, "replacement")
    original = load_mission(content.DEMO)
    assert table.state.mission.enemies != original.enemies
    reply = act(session, "table-save-mission", name="../Mine")
    assert reply.lines[0] == "Saved as missions/mine.toml."
    saved = MissionFolder(home)()[0].mission
    assert evolve(saved, locations=original.locations) == evolve(original, name="../Mine")
    with pytest.raises(Refusal, match="exists"):
        act(session, "table-save-mission", name="MINE")
    act(session, "table-save-mission", name="MINE", replace="yes")
    assert load_mission(home.missions / "mine.toml").name == "MINE"


def test_a_soldier_goes_to_another_campaign_with_all_they_have_earned(home):
    state = new_campaign("Old", team=True)
    boosts = Boosts((Skill.SECURITY, Skill.SECURITY), 2, -1, ("Night eyes", "Cook"))
    veteran = evolve(state.team[2], name="Zoë", points=7, boosts=boosts, damage=3)
    Screen(home, start(home, evolve(state, team=(veteran,)), 1)).command("Save a Sol").press(
        "enter"
    )
    assert load_soldier(home.soldiers / "zoë.toml") == SoldierFile.of(veteran)
    assert main(["check", str(home.soldiers / "zoë.toml")]) == 0

    table = start(home, new_campaign("New"), 1)
    Screen(home, table).command("Bring in a Sol").press("enter")
    (arrived,) = table.state.team
    assert SoldierFile.of(arrived) == SoldierFile.of(veteran) and (
        arrived.damage,
        arrived.morale,
    ) == (
        0,
        10,
    )
    session = console(table)
    with pytest.raises(Refusal, match="already has"):
        act(session, "table-load-soldier")
    with pytest.raises(Refusal, match="not one of the choices"):
        act(session, "table-load-soldier", file="../config.toml")
    act(session, "table-undo")
    assert table.state.team == ()


def test_a_bad_soldier_file_is_refused_with_every_cause(home, capsys):
    home.soldiers.mkdir(parents=True)
    path = home.soldiers / "bad.toml"
    path.write_text(
        'name = "Ash"\nMOS = "Medic"\nbackground = "Education"\nloadout = ["drum", "drum", "drum"]'
    )
    assert main(["check", str(path)]) == 1
    said = capsys.readouterr().err
    assert "bonus_skill: must fit the background" in said and "loadout: takes 6 slots of 4" in said
    with pytest.raises(Refusal, match=r"^bad\.toml: bonus_skill"):
        act(console(start(home, new_campaign("New"), 1)), "table-load-soldier")
