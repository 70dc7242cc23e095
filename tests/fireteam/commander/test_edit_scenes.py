"""Mission Details: building and changing scenes in the app."""

import pytest

from ctov_tui import content
from ctov_tui.fireteam.engine import Fireteam, new_campaign
from ctov_tui.fireteam.model.references import with_names
from ctov_tui.games.fireteam.campaigns import console
from ctov_tui.games.fireteam.codecs import CODEC
from ctov_tui.games.fireteam.files import load_mission
from ctov_tui.games.fireteam.generator import generate
from ctov_tui.kernel.prompts import Command
from ctov_tui.kernel.refusal import Refusal
from ctov_tui.kernel.seats import COMMANDER
from tests.playing import act, advance_to, demo_at, in_the_field, said, seat_players
from tests.screens import Screen

pytestmark = pytest.mark.usefixtures("quick_disk")


def edit(session, scene, **values):
    return act(session, "hub-scenes", which=scene, **values)


def test_a_scene_is_built_on_the_hub_by_keys_and_played(home):
    table, _ = in_the_field(home)
    screen = Screen(home, table).press("h", "left", "end", "enter")
    screen.go_to("Kind").press("c").go_to("Title").press("The gate", "down", "It is shut.", "enter")
    screen.press("end", "up")
    assert "The gate (choice): the-gate -> end" in screen.text
    screen.press("enter", "right", "right", "down", "Climb it")
    screen.go_to("Comradery").press("2", "enter", "escape")
    screen.command("Go to a scene").press("enter")
    screen.go_to("Climb it").press("enter")
    assert table.state.comradery == 2 and "It is shut." in screen.text + str(said(console(table)))


@pytest.mark.parametrize("name", ["generated", "demo", "sabotage"])
def test_a_form_left_as_it_is_changes_nothing(name):
    path = content.MISSIONS / f"{name}.toml"
    mission = generate(None, "", 3) if name == "generated" else load_mission(path)
    engine, state = Fireteam(), new_campaign("Test", mission=mission)
    for scene in mission.scenes:
        values = {"which": scene.id}
        parts = engine.form(state, COMMANDER, Command("hub-scenes", values=values)).fields[1]
        for part in (each.value for each in parts.choices if not each.value.endswith("(new)")):
            command = Command("hub-scenes", values=values | {"part": part})
            assert engine.apply(state, COMMANDER, command).state.mission == state.mission


def test_every_key_of_a_branch_and_a_condition_can_be_set(home):
    table, session = demo_at(home, "choice")
    values = {
        "label": "Swim", "detail": "cold", "spend": "ifak", "text": "Splash.", "next": "orchard",
        "if": "yes", "if-flag": "a", "if-unless": "b", "if-delay": "2", "if-mos": "medic",
        "if-item": "ifak", "if-location": "lesko-ford", "if-standing": "allies",
        "meet": "get-the-pump-to-the-clinic", "miss": "learn-why-the-village-is-quiet",
        "reveal": "rifleman", "set": "a, b", "delay": "-1", "steps-lesko-ford": "-2",
        "comradery": "1",
        "civilians": "1", "give": "ifak", "give-ifak": "2", "vehicle": "damaged", "near": "False",
        "injury": "leg", "strain": "2", "place": "1", "rest": "1", "bullets": "5", "if-morale": "4",
        "sensible": "yes", "wise": "yes", "wise-flag": "a",
    }  # fmt: skip
    edit(session, "fork", part="choices.(new)", **values)
    assert CODEC.write(with_names(table.state.mission).scene("fork").choices[0]) == {
        "label": "Swim", "detail": "cold", "spend": "ifak", "text": "Splash.", "next": "orchard",
        "when": {
            "flag": "a", "unless": "b", "delay": 2, "mos": "medic", "item": "ifak",
            "location": "Lesko Ford", "standing": ["allies"], "morale": 4,
        },
        "rest": 1, "bullets": 5, "sensible": True, "sensible_when": {"flag": "a",
            "delay": 0, "morale": 0},
        "meet": ["Get the pump to the clinic"], "miss": ["Learn why the village is quiet"],
        "reveal": ["Rifleman"], "set": ["a", "b"], "delay": -1, "reputation": {"Lesko Ford": -2},
        "comradery": 1, "civilians": 1, "give": ["ifak", "ifak"], "vehicle": "damaged",
        "at_vehicle": False, "injury": "leg", "strain": 2,
    }  # fmt: skip


def test_links_and_play_follow_a_scene_that_is_renamed_moved_or_removed(home):
    table, session = demo_at(home, "choice")
    stale = Command("way-1", session.seat_view().prompts[0].id)
    edit(session, "fork", id="junction")
    with pytest.raises(Refusal, match="moved on"):
        session.submit(stale)
    with pytest.raises(Refusal, match="being played"):
        edit(session, "junction", remove="yes")
    edit(session, "flood", remove="yes")
    edit(session, "mill", id="door")
    assert [way.next for way in table.state.mission.scene("junction").choices] == [
        "door",
        "orchard",
    ]
    edit(session, "lamp", place="1")
    assert table.state.mission.scenes[0].id == "lamp"
    advance_to(session, "pool")
    assert table.state.progress.visited == ("gate", "junction", "door")


def test_errors_are_shown_to_the_commander_alone(home):
    table, session = demo_at(home, "choice")
    (ana,) = seat_players(table, "Ana")
    before = ana.page("hub"), said(ana)
    edit(session, "fork", part="choices.1", remove="yes")
    assert "nothing leads here" in session.page("hub")[-1].items[0].heading
    assert (ana.page("hub"), said(ana)) == before
    with pytest.raises(Refusal, match="always open"):
        edit(session, "fork", part="choices.0", remove="yes")
    mine = {"hub-scenes", "table-idea", "table-save-mission", "table-save-soldier", "veteran"}
    assert not (mine | {"table-load-soldier"}) & {action.id for action in ana.actions()}
