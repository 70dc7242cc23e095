"""The Mission Hub and Mission Details: a mission's entries and scenes as data."""

import pytest
from attrs import evolve

from ctov_tui.fireteam.model.enums import (
    Progress,
)
from ctov_tui.fireteam.model.mission import (
    EnemyGroup,
    Hazard,
    Location,
    Objective,
    Person,
    Route,
)
from ctov_tui.fireteam.model.scenes import (
    END,
    Branch,
    CheckScene,
    ChoiceScene,
    CombatScene,
    Detour,
    HazardScene,
    MeetingScene,
    NarrationScene,
    ObjectiveScene,
    Reception,
    SceneChoice,
    When,
)
from ctov_tui.games.fireteam.files import read_mission
from ctov_tui.kernel.problems import Problems
from tests.fireteam.game import mission

HUB = mission(
    objectives=(Objective(id="win", name="Win", progress=Progress.MET, revealed=True),),
    locations=(Location(id="kel", name="Kel"), Location(id="far", name="Far", hidden=True)),
    people=(Person(id="oda", name="Oda"),),
)
A, B = Branch(next="a"), Branch(next="b")


def test_the_defaults_are_those_in_the_manual():
    enemy = EnemyGroup(name="Sentry")
    assert (enemy.count, enemy.toughness, enemy.distance, enemy.flank_distance) == (1, 2, 30, 12)
    assert (enemy.arrives, enemy.hidden, enemy.revealed) == (0, False, False)
    hazard, fight = HazardScene(id="a"), CombatScene(id="a", enemies=())
    assert (hazard.threatens, hazard.attack, fight.threatens, fight.cover) == (0, True, 0, 0)


def test_entries_are_found_by_id_and_labelled_by_section_only_if_there_are_several():
    assert (HUB.location("far").name, HUB.location("oda")) == ("Far", None)
    assert HUB.names(["oda", "gone"]) == ["Oda", "gone"]
    assert HUB.labels("people") == {"oda": "Oda"}
    assert HUB.labels("people", "objectives") == {"oda": "Oda (person)", "win": "Win (objective)"}


def test_each_entry_goes_in_the_section_for_its_kind():
    entries = [kind(name="x") for kind in (Objective, Location, Person, EnemyGroup, Route, Hazard)]
    assert mission().with_hub(reversed(entries)).hub == entries


def test_an_unplayed_mission_has_its_objectives_open_and_its_secrets_hidden():
    fresh = HUB.unplayed()
    assert fresh.objectives == (Objective(id="win", name="Win", hidden=True),)
    assert (fresh.locations, fresh.people) == (HUB.locations, HUB.people)


def test_a_branch_leads_where_it_says_or_its_scene_says_or_to_the_next_scene_down():
    scenes = first, second, _ = tuple(NarrationScene(id=id) for id in ("one", "two", "three"))
    written = mission(scenes=scenes)
    assert written.after(evolve(first, next="b"), A) == "a"
    assert written.after(evolve(first, next="b"), Branch()) == "b"
    assert [written.after(each, Branch()) for each in scenes] == ["two", "three", END]
    assert (written.scene("TWO"), written.scene("four")) == (second, None)


def test_a_scene_without_a_title_is_labelled_by_its_id():
    assert NarrationScene(id="old-mill").label == "Old mill"
    assert NarrationScene(id="old-mill", title="Flour").label == "Flour"


@pytest.mark.parametrize(
    ("scene", "targets"),
    [
        (CheckScene(id="x", success=A, paid=Branch(delay=1)), ["a", ""]),
        (CheckScene(id="x", success=A, paid=B), ["a", "", "b"]),
        (ObjectiveScene(id="x", objective="win", success=A, defeat=B), ["a"]),
        (ObjectiveScene(id="x", objective="win", success=A, defeat=B, when=When()), ["a", "b"]),
        (
            MeetingScene(id="x", standings={"hostile": Reception(next="a"), "allies": Reception()}),
            ["", "", "a"],
        ),
    ],
)
def test_only_branches_that_can_decide_the_next_scene_are_ways_out(scene, targets):
    assert [branch.next for branch in scene.ways_out] == targets


def test_every_condition_is_found_with_its_key():
    when = When(delay=1)
    options = SceneChoice(label="a"), SceneChoice(label="b", when=when)
    scenes = [
        ChoiceScene(id="x", choices=options, detours=(Detour(when=when, next=END),)),
        ObjectiveScene(id="x", objective="win", when=when),
        ObjectiveScene(id="x", objective="win"),
        CombatScene(id="x", enemies=(), foreseen=when),
        CombatScene(id="x", enemies=()),
    ]
    keys = [key for scene in scenes for key, _ in scene.conditions()]
    assert keys == ["detours[1].when", "choices[2].when", "when", "foreseen"]


@pytest.mark.parametrize(
    ("most", "keys"),
    [
        (1, lambda n: {"format": n}),
        (30, lambda n: {"enemies": {"name": "Sentry", "count": n}}),
        (20, lambda n: {"enemies": {"name": "Sentry", "toughness": n}}),
        (
            4,
            lambda n: {
                "scenes": {"kind": "narration", "id": "a", "then": {"reputation": {"Kel": n}}}
            },
        ),
    ],
    ids=["format", "count", "toughness", "reputation"],
)
def test_the_limits_are_those_in_the_manual(most, keys):
    base = {"name": "Test", "type": "escort", "locations": {"name": "Kel"}}
    assert read_mission(base | keys(most)).name == "Test"
    with pytest.raises(Problems):
        read_mission(base | keys(most + 1))
