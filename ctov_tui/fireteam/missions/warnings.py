"""Mission Details: things that can be played, but are probably not what the author meant."""

from collections.abc import Iterator

from ctov_tui.fireteam.missions.battle_maps import fights_on
from ctov_tui.fireteam.missions.errors import scene_place
from ctov_tui.fireteam.missions.fairness import unfair_parts
from ctov_tui.fireteam.missions.map_errors import map_place
from ctov_tui.fireteam.model import scenes as script
from ctov_tui.fireteam.model.enums import Progress
from ctov_tui.fireteam.model.mission import SECTIONS, SINGULAR, Mission
from ctov_tui.fireteam.model.references import HubIndex, references, with_entry_ids
from ctov_tui.kernel.problems import Problem
from ctov_tui.kernel.words import listing


def mission_warnings(mission: Mission) -> Iterator[Problem]:
    yield from _ambiguous_references(mission)
    # With no scenes, the Commander settles objectives and starts fights by hand.
    if mission.scenes:
        with_ids = with_entry_ids(mission)
        yield from _unused_parts(with_ids)
        yield from unfair_parts(with_ids)
    for place, text, most in _length_limits(mission):
        if len(text) > most:
            yield Problem(place, f"has {len(text)} characters; {most} fit an 80x24 screen.")


def _ambiguous_references(mission: Mission) -> Iterator[Problem]:
    index = HubIndex(mission)
    section_of = {kind: SINGULAR[section] for section, kind in SECTIONS.items()}
    found = [*references(mission.routes, "routes"), *references(mission.hazards, "hazards")]
    for number, scene in enumerate(mission.scenes, 1):
        found += references(scene, scene_place(number, scene))
    for place, sections, text in found:
        if len(entries := index.find(sections, text)) > 1:
            kinds = listing(f'the {section_of[type(each)]} "{each.name}"' for each in entries)
            taken = "Each is revealed" if place.endswith("reveal") else "The first is taken"
            advice = 'To mean one of them, give it an "id" and write that here.'
            yield Problem(place, f'"{text}" is ambiguous: it names {kinds}. {taken}. {advice}')


def _unused_parts(mission: Mission) -> Iterator[Problem]:
    scenes = mission.scenes
    branches = [branch for scene in scenes for branch in scene.branches.values()]
    met = {id for branch in branches for id in branch.meet}
    met |= {scene.objective for scene in scenes if isinstance(scene, script.ObjectiveScene)}
    for number, goal in enumerate(mission.objectives, 1):
        if goal.id not in met and goal.progress is not Progress.MET:
            message = 'no scene meets it, so only a Commander can. Name it in a "meet".'
            yield Problem(f'objectives[{number} "{goal.name}"]', message)
    fights = [scene for scene in scenes if isinstance(scene, script.CombatScene)]
    fought = {id for scene in fights for id in scene.enemies}
    for number, group in enumerate(mission.enemies, 1):
        if group.id not in fought:
            yield Problem(f'enemies[{number} "{group.name}"]', "no combat scene names them.")
    for number, battle_map in enumerate(mission.maps, 1):
        if not fights_on(mission, battle_map):
            yield Problem(map_place(number, battle_map), 'no combat scene names it as its "map".')
    clock_moves = any(branch.delay > 0 for branch in branches)
    for number, scene in enumerate(scenes, 1):
        for key, when in scene.conditions():
            if when.delay and not clock_moves:
                place = f"{scene_place(number, scene)}.{key}"
                yield Problem(place, 'waits for the clock, but no branch has a "delay".')


def _length_limits(mission: Mission) -> Iterator[tuple[str, str, int]]:
    """Each text's place in the file, the text, and the length that fits an 80x24 screen."""
    yield "name", mission.name, 40
    yield "synopsis", mission.synopsis, 150
    yield "briefing", mission.briefing, 330
    yield from ((f"tips.{kind}", tip, 145) for kind, tip in mission.tips.items())
    yield from ((f"enemies[{n}].name", each.name, 14) for n, each in enumerate(mission.enemies, 1))
    for number, scene in enumerate(mission.scenes, 1):
        texts = [("title", scene.title, 26), ("text", scene.text, 380), ("tip", scene.tip, 145)]
        if isinstance(scene, script.SceneWithSkills):
            texts += [(f"skills.{skill}", how, 34) for skill, how in scene.skills.items()]
        for key, branch in scene.branches.items():
            texts.append((f"{key}.text", branch.text, 240))
            if isinstance(branch, script.SceneChoice):
                texts += [(f"{key}.label", branch.label, 34), (f"{key}.detail", branch.detail, 38)]
        for key, text, most in texts:
            yield f"{scene_place(number, scene)}.{key}", text, most
