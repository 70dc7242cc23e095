"""Building a mission in the app, its map, and ideas."""

import random

import pytest
from attrs import evolve

from ctov_tui import content
from ctov_tui.advisor.fireteam import advise
from ctov_tui.fireteam.engine import Fireteam, new_campaign
from ctov_tui.fireteam.model.mission import Hazard, Location, Route
from ctov_tui.fireteam.model.references import identified, with_names
from ctov_tui.fireteam.views.route_map import WIDTH, route_map
from ctov_tui.games.fireteam.campaigns import console, start
from ctov_tui.games.fireteam.files import CODEC, SCHEMA, MissionFolder, load_mission
from ctov_tui.games.fireteam.generator import generate
from ctov_tui.kernel.prompts import Command, Roll
from ctov_tui.kernel.refusal import Refusal
from ctov_tui.kernel.seats import COMMANDER
from ctov_tui.kernel.words import slug
from ctov_tui.ui.text import width_of
from tests.playing import Screen, act, advance_to, demo_at, in_the_field, said, seat_players
from tests.randomplay import filled

pytestmark = pytest.mark.usefixtures("quick_disk")


def edit(session, scene, **values):
    return act(session, "hub-scenes", which=scene, **values)


def test_a_scene_is_built_on_the_hub_by_keys_and_played(home):
    table, _ = in_the_field(home)
    screen = Screen(home, table).press("h", "end", "enter")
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
        "injury": "leg", "strain": "2", "place": "1",
    }  # fmt: skip
    edit(session, "fork", part="choices.(new)", **values)
    assert CODEC.write(with_names(table.state.mission).scene("fork").choices[0]) == {
        "label": "Swim", "detail": "cold", "spend": "ifak", "text": "Splash.", "next": "orchard",
        "when": {
            "flag": "a", "unless": "b", "delay": 2, "mos": "medic", "item": "ifak",
            "location": "Lesko Ford", "standing": ["allies"],
        },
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


def test_findings_are_shown_to_the_commander_alone(home):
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


@pytest.mark.parametrize("seed", range(4))
def test_no_edit_stops_the_game(seed):
    rng, engine = random.Random(seed), Fireteam()
    state, edits = new_campaign("Test", mission=generate(None, "", seed)), 0
    while state.mission and edits < 60:
        ids = [scene.id for scene in state.mission.scenes]
        here = state.progress.bookmark
        values = {"which": slug(here)} if here in ids and rng.random() < 0.6 else {}
        command = filled(
            lambda c, s=state: engine.form(s, COMMANDER, c), Command("hub-scenes", "", values), rng
        )
        if command:
            state, edits = engine.apply(state, COMMANDER, command).state, edits + 1
        prompt = engine.prompts(state, COMMANDER)[0]
        if prompt.dice:
            faces = (tuple(rng.choices(range(1, 7), k=each.count)) for each in prompt.dice)
            command = Roll(prompt.id, tuple(faces))
        elif prompt.kind == "field":
            command = Command("scene" if state.mission.scenes else "end")
        else:
            command = Command(advise(engine.view(state, COMMANDER), prompt).id, prompt.id)
        state = engine.apply(state, COMMANDER, command).state
    assert edits > 5 and SCHEMA.read(CODEC.write(state)) == state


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


def test_the_map_keeps_its_spacing_on_screen(home):
    mission = generate(None, "", 3)
    screen = Screen(home, start(home, new_campaign("Test", mission=mission), 1)).press("h", "down")
    rows = route_map(identified(mission), secrets=True)
    assert len(rows) > 2 and all(f"     {row}" in screen.rows for row in rows)


def test_a_players_map_is_that_of_a_hub_without_the_hidden_entries():
    base = evolve(
        generate(None, "", 3),
        locations=(Location(name="Camp"), Location(name="橋" * 40)),
        routes=(Route(name="Road", start="Camp", via=("Cave", "橋" * 40), end="Lair"),),
        hazards=(Hazard(name="Flood", on="Tunnel"),),
    )
    secret = evolve(
        base,
        locations=(*base.locations, *(Location(name=n, hidden=True) for n in ("Cave", "Lair"))),
        routes=(*base.routes, Route(name="Tunnel", start="Camp", hidden=True)),
        hazards=(*base.hazards, Hazard(name="Mine", on="Road", hidden=True)),
    )
    base, secret = identified(base), identified(secret)
    assert route_map(secret, secrets=False) == route_map(base, secrets=False)
    rows = route_map(secret, secrets=True)
    assert all(f"{name}(?)" in "".join(rows) for name in ("Cave", "Lair", "Tunnel", "Mine"))
    assert max(map(width_of, rows)) <= WIDTH


def test_an_idea_is_the_commanders_until_it_is_used_and_draws_no_dice(home):
    table, session = demo_at(home, "choice")
    (ana,) = seat_players(table, "Ana")
    bookkeeping, heard = table.bookkeeping, said(ana)
    screen = Screen(home, session=session).press("i", "right", "down")
    first = screen.text
    assert screen.press("right").text.replace("< 2 >", "< 1 >") != first
    shown = screen.press("down", "p").prose
    screen.press("enter")
    person = table.state.mission.people[-1]
    assert person.hidden and person.demeanor in shown and person.notes in shown
    assert said(ana) == heard
    act(session, "table-idea", kind="disasters", use="tell")
    assert len(said(ana)) == len(heard) + 1
    assert (table.bookkeeping.drawn, table.bookkeeping.drawn_in_secret) == (
        bookkeeping.drawn,
        bookkeeping.drawn_in_secret,
    )


def test_every_complication_can_go_on_the_hub(home):
    table, session = in_the_field(home)
    for _ in range(12):
        act(session, "table-idea", kind="complications", use="shown")
    assert len({hazard.text for hazard in table.state.mission.hazards}) == 12
