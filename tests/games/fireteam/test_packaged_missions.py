"""The packaged missions: they fit the screen, keep their promises and can be played out."""

import re
import tomllib
from collections import Counter
from pathlib import Path

import attrs
import pytest

from ctov_tui import content
from ctov_tui.fireteam.model import scenes as script
from ctov_tui.fireteam.model.book import BOOK
from ctov_tui.fireteam.model.enums import MissionType, Size, Skill, Standing
from ctov_tui.fireteam.model.mission import MISSION_TYPES, SECTIONS, Deductions, Mission
from ctov_tui.fireteam.rulings import BY_THE_BOOK
from ctov_tui.fireteam.views.route_map import route_map
from ctov_tui.games.fireteam.files import load_mission, read_mission
from ctov_tui.games.fireteam.lab.runs import mission_trial, play_run
from tests.fireteam.missions.playing import TEAM_PROMPTS, play

PATHS = {path.stem: path for path in sorted(content.MISSIONS.glob("*.toml"))}
MISSIONS = {name: load_mission(path) for name, path in PATHS.items()}
WRITTEN = {name: mission for name, mission in MISSIONS.items() if name != "demo"}
MANUAL = (Path(__file__).parents[3] / "docs" / "missions.md").read_text(encoding="utf-8")

every_mission = pytest.mark.parametrize("mission", MISSIONS.values(), ids=MISSIONS)
every_written = pytest.mark.parametrize("mission", WRITTEN.values(), ids=WRITTEN)


def scenes(mission, kind):
    return [scene for scene in mission.scenes if isinstance(scene, kind)]


def branches(mission):
    return [branch for scene in mission.scenes for branch in scene.branches.values()]


def conditions(mission):
    return [when for scene in mission.scenes for _, when in scene.conditions()]


def texts_and_limits(mission):
    yield mission.briefing, 330
    yield from ((tip, 145) for tip in mission.tips.values())
    yield from ((force.name, 14) for force in mission.enemies)
    for scene in mission.scenes:
        yield from ((scene.title, 26), (scene.text, 380), (scene.tip, 145))
        yield from ((how, 34) for how in getattr(scene, "skills", {}).values())
    for branch in branches(mission):
        yield branch.text, 240
        if isinstance(branch, script.SceneChoice):
            yield from ((branch.label, 34), (branch.detail, 38))


@every_mission
def test_fits_the_screen(mission):
    assert [text for text, limit in texts_and_limits(mission) if len(text) > limit] == []
    assert repr(mission).isascii()


def test_one_of_each_type_under_the_books_name():
    assert {name: (each.type, each.name) for name, each in WRITTEN.items()} == {
        kind.value: (kind, f"Operation {MISSION_TYPES[kind][0]}") for kind in MissionType
    }


def test_four_of_each_difficulty():
    assert list(Counter(each.difficulty for each in WRITTEN.values()).values()) == [4, 4, 4]


@every_written
def test_leads_on_to_other_missions(mission):
    others = {each.name for each in WRITTEN.values()} - {mission.name}
    assert mission.after_success and mission.after_failure
    assert {*mission.after_success, *mission.after_failure} <= others


@every_written
def test_has_a_full_hub(mission):
    assert mission.region in ("Donovia", "Zovena", "Ariana", "Zaristan")
    assert mission.notes
    assert all(mission.entries(section) for section in SECTIONS)
    assert all(person.demeanor for person in mission.people)


@every_written
def test_has_choices_consequences_and_several_endings(mission):
    assert len(scenes(mission, script.ChoiceScene)) >= 2
    assert all(scene.consequence for scene in scenes(mission, script.CheckScene))
    endings = [s for s in scenes(mission, script.NarrationScene) if s.next == script.END]
    assert len(endings) >= 3


@every_written
def test_each_standing_is_received_differently(mission):
    (meeting,) = scenes(mission, script.MeetingScene)
    assert set(meeting.standings) == set(Standing)
    effects = {repr(attrs.evolve(each, text="")) for each in meeting.standings.values()}
    assert len(effects) == len(Standing)


@every_written
def test_every_flag_and_clock_is_read(mission):
    read = {flag for when in conditions(mission) for flag in (when.flag, when.unless)}
    assert {flag for branch in branches(mission) for flag in branch.set} <= read
    assert any(when.delay for when in conditions(mission))


@every_written
def test_the_deadline_is_stated_in_the_clocks_unit(mission):
    told = " ".join([mission.briefing, *(o.text for o in mission.objectives if not o.hidden)])
    last = max(when.delay for when in conditions(mission))
    assert mission.clock
    assert re.search(rf"\d {mission.clock}s", told) and re.search(rf"\b{last}\b", told)


@every_written
def test_the_dice_can_cost_a_team_that_always_pays(mission):
    assert any(scene.paid.delay for scene in scenes(mission, script.SceneWithCost))


@every_written
def test_paying_is_never_the_same_as_giving_up(mission):
    for scene in scenes(mission, script.SceneWithCost):
        if scene.paid.delay:
            bought = attrs.evolve(scene.success, text="", delay=scene.paid.delay)
            assert attrs.evolve(scene.defeat, text="") != bought, scene.id


@every_mission
def test_every_route_and_hazard_is_on_the_map(mission):
    assert all(route.start or route.end for route in mission.routes)
    assert all(hazard.on for hazard in mission.hazards)
    assert "~" not in "".join(route_map(mission, secrets=True))


def test_every_skill_mos_and_item_matters():
    checks = [s for each in WRITTEN.values() for s in scenes(each, script.CheckScene)]
    whens = [when for each in WRITTEN.values() for when in conditions(each)]
    ways = [branch for each in WRITTEN.values() for branch in branches(each)]
    assert {skill for check in checks for skill in check.lead} == set(Skill)
    assert {when.mos for when in whens} >= set(BOOK.mos)
    items = {when.item for when in whens} | {getattr(way, "spend", None) for way in ways}
    assert items | {item for way in ways for item in way.give} >= set(BOOK.items)


def test_every_village_recurs():
    places = [place for each in WRITTEN.values() for place in each.locations]
    villages = Counter(place.name for place in places if place.size is Size.VILLAGE)
    assert min(villages.values()) >= 2


@every_written
def test_the_advisor_can_win_it(mission):
    trial = mission_trial(mission, BY_THE_BOOK, "")
    assert any(play_run(trial, 0, number).success for number in range(10))


@every_written
def test_has_a_synopsis_a_stated_limit_and_marks_for_the_lab(mission):
    choices = [each for each in branches(mission) if isinstance(each, script.SceneChoice)]
    assert mission.synopsis and mission.time_limit
    assert any(each.sensible or each.sensible_when for each in choices)


@every_written
def test_a_team_answering_at_random_reaches_an_ending(mission):
    for seed in range(3):
        last = mission.scene(play(mission, seed, TEAM_PROMPTS).scenes[-1])
        assert last.next == script.END


@pytest.mark.parametrize("seed", range(8))
def test_the_demo_passes_through_every_phase(seed):
    demo = MISSIONS["demo"]
    run = play(demo, seed, chance=("choice",) * (seed % 2))
    assert run.success and run.evacuations
    assert {demo.scene(id).tag for id in run.scenes} == {kind.tag for kind in script.SCENE_KINDS}
    assert {"briefing", "reaction", "round", "evac-round", "replacement", "review"} <= {
        *run.prompts
    }
    assert {"SoldierMoved", "BleedingStarted"} <= {event.kind for event in run.events}


def test_the_manuals_example_plays():
    example = re.search(r"```toml\n(.*?)```", MANUAL, re.DOTALL)[1]
    assert play(read_mission(tomllib.loads(example)), 0).success


def test_the_manual_names_every_key():
    kinds = (Mission, Deductions, script.SceneChoice, script.When, script.Detour)
    kinds += (*SECTIONS.values(), *script.SCENE_KINDS)
    keys = {field.name for kind in kinds for field in attrs.fields(kind)}
    assert {key for key in keys if not re.search(rf"`{key}\b", MANUAL)} == set()
