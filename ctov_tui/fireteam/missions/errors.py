"""Mission Details: mistakes that keep a mission from being played, such as a missing scene.

Unknown keys and values of the wrong type have already been caught while reading the file.
"""

import unicodedata
from collections.abc import Iterator
from itertools import islice

from ctov_tui.fireteam.checks.consequence import POSITION_KNOWN
from ctov_tui.fireteam.missions.map_errors import errors_in_maps, scene_map_errors
from ctov_tui.fireteam.model import scenes as script
from ctov_tui.fireteam.model.enums import Size, Skill, Standing
from ctov_tui.fireteam.model.fight import MAX_ENEMIES
from ctov_tui.fireteam.model.mission import (
    MAX_STANDING_STEPS,
    SECTIONS,
    EnemyGroup,
    Location,
    Mission,
)
from ctov_tui.fireteam.model.references import HubIndex, Reference, references
from ctov_tui.fireteam.model.scenes import END, Branch, Scene
from ctov_tui.kernel.forms import LINE_LENGTH
from ctov_tui.kernel.problems import Problem
from ctov_tui.kernel.words import alike, did_you_mean, name_key, slug

NamesBySlug = dict[str, str]
"""Each name as it is written, by its slug."""

MOST_ERRORS = 200
TIP_KINDS = (
    "boundaries", "introductions", "briefing", "scene", "choice", "field", "pool", "victory",
    "cost", "consequence", "split-recovery", "reputation", "reaction", "round", "exchange",
    "evac-round", "blackout", "wounded-again", "crash", "replacement", "review", "boosts",
    "downtime", "orders",
)  # fmt: skip
"""The kinds of prompt that a guided mission may have a tip for."""


def mission_errors(mission: Mission, *, paths: bool = True) -> list[Problem]:
    """Without `paths`, a scene may be one that only a Commander can get to or out of."""
    index = HubIndex(mission)
    problems = list(islice(_hub_errors(mission, index), MOST_ERRORS))
    problems += islice(_errors_in_scenes(mission, index), MOST_ERRORS)
    problems += islice(errors_in_maps(mission), MOST_ERRORS)
    ids = {slug(scene.id) for scene in mission.scenes} - {"", END}
    targets = {slug(target) for scene in mission.scenes for _, target in _links(scene) if target}
    # Paths are checked only once the links are sound: one mistyped id would make every scene
    # behind it look unreachable.
    links_sound = targets <= {*ids, END} and all(scene.ways_out for scene in mission.scenes)
    if paths and links_sound and len(ids) == len(mission.scenes):
        problems += _path_errors(mission)
    return problems


def scene_place(number: int, scene: Scene) -> str:
    """How a message names this scene's place in the file."""
    return f'scenes[{number} "{scene.id}"]'


def _errors_in_scenes(mission: Mission, index: HubIndex) -> Iterator[Problem]:
    ids = {slug(scene.id): scene.id for scene in mission.scenes} | {END: END}
    raised = (flag for each in mission.scenes for b in each.branches.values() for flag in b.set)
    drawn = (flag for each in mission.secrets.values() for flag in each)
    flags = {slug(flag): flag for flag in (*raised, *drawn, POSITION_KNOWN)}
    bad_ids = {"": "has no letter or digit", END: "means the end of the mission"}
    for number, scene in enumerate(mission.scenes, 1):
        place = scene_place(number, scene)
        if reason := bad_ids.get(slug(scene.id)):
            yield Problem(f"{place}.id", f'"{scene.id}" {reason}. Choose another.')
        bad_ids.setdefault(slug(scene.id), f"is used twice: scene {number} has it too")
        for key, message in _scene_errors(mission, scene, ids, flags, index):
            yield Problem(f"{place}.{key}", message)


def _not_found(mission: Mission, reference: Reference) -> str:
    _, sections, text = reference
    names = [entry.name[:LINE_LENGTH] for each in sections for entry in mission.entries(each)]
    among = "Hub" if len(sections) == len(SECTIONS) else " or ".join(sections)
    return f'"{text}" is not among the {among}. {did_you_mean(text, names)}'


def _name_and_id_errors(mission: Mission) -> Iterator[Problem]:
    ids = set[str]()
    for section in SECTIONS:
        names = set[str]()
        for number, entry in enumerate(mission.entries(section), 1):
            place = f"{section}[{number}]"
            if not name_key(entry.name):
                yield Problem(f"{place}.name", "is empty. Give it a name.")
            elif name_key(entry.name) in names:
                yield Problem(f"{place}.name", f'"{entry.name}" is used twice. Rename one.')
            if not all(map(_allowed_in_id, entry.id)):
                yield Problem(f"{place}.id", "may hold only letters, digits, spaces, - and _.")
            elif entry.id and (slug(entry.id) in ids or not slug(entry.id)):
                yield Problem(f"{place}.id", f'"{entry.id}" is taken or has no letter. Change it.')
            names.add(name_key(entry.name))
            ids.add(slug(entry.id))


def _allowed_in_id(character: str) -> bool:
    # Many scripts write vowels as combining marks, which `isalnum` rejects.
    is_mark = unicodedata.category(character).startswith("M")
    return character.isalnum() or is_mark or character in "-_ "


def _hub_errors(mission: Mission, index: HubIndex) -> Iterator[Problem]:
    if not name_key(mission.name):
        yield Problem("name", "is empty. Give the mission a name.")
    yield from _name_and_id_errors(mission)
    for number, each in enumerate(mission.locations, 1):
        if each.size is Size.SITE and {each.briefed, each.standing} != {Standing.INDIFFERENT}:
            message = 'is "site", which has no standing. Remove "briefed" and "actual".'
            yield Problem(f'locations[{number} "{each.name}"].size', message)
    for section in ("routes", "hazards", "maps"):
        for reference in references(getattr(mission, section), section):
            if not index.find(reference.sections, reference.text):
                yield Problem(reference.place, _not_found(mission, reference))
    for name, flags in mission.secrets.items():
        if len({slug(flag) for flag in flags} - {""}) < max(1, len(flags)):
            yield Problem(f"secrets.{name}", "needs some flags, all different.")
    for kind in mission.tips:
        if kind not in TIP_KINDS:
            yield Problem(f"tips.{kind}", f"is no kind of prompt. {did_you_mean(kind, TIP_KINDS)}")


def _links(scene: Scene) -> Iterator[tuple[str, str]]:
    """The key and the target of every `next` in the scene."""
    yield "next", scene.next
    yield from ((f"{key}.next", branch.next) for key, branch in scene.branches.items())
    yield from ((f"detours[{n}].next", each.next) for n, each in enumerate(scene.detours, 1))


def _scene_errors(
    mission: Mission, scene: Scene, ids: NamesBySlug, flags: NamesBySlug, index: HubIndex
) -> Iterator[tuple[str, str]]:
    for key, target in _links(scene):
        if target and slug(target) not in ids:
            yield key, f'there is no scene "{target}". {did_you_mean(target, ids.values())}'
    for reference in references(scene):
        found = index.find(reference.sections, reference.text)
        if not found:
            yield reference.place, _not_found(mission, reference)
        elif _needs_standing(scene, reference) and _is_site(found[0]):
            fault = 'is a site, which has no standing. Give it another "size".'
            yield reference.place, f'"{found[0].name}" {fault}'
    for key, when in scene.conditions():
        for flag in filter(None, (when.flag, when.unless)):
            if slug(flag) not in flags:
                yield key, f'no branch sets the flag "{flag}". {did_you_mean(flag, flags.values())}'
        if bool(when.standing) != bool(when.location):
            yield key, 'needs both "location" and "standing", or neither.'
    if isinstance(scene, script.CombatScene):
        yield from scene_map_errors(mission, scene, index)
    yield from why_unplayable(index, scene)
    yield from _keys_without_effect(index, scene)


def _needs_standing(scene: Scene, reference: Reference) -> bool:
    """Whether the reference is to a place that must have locals: a village or a city."""
    only_sets_the_scene = reference.place == "location" and not isinstance(
        scene, script.MeetingScene
    )
    return reference.sections == ("locations",) and not only_sets_the_scene


def _is_site(entry: object) -> bool:
    return isinstance(entry, Location) and entry.size is Size.SITE


def _keys_without_effect(index: HubIndex, scene: Scene) -> Iterator[tuple[str, str]]:
    for key, when in scene.conditions():
        if when == script.When():
            yield key, "tests nothing. Give it a condition, or remove it."
        elif when.flag and alike(when.flag, when.unless):
            yield key, 'can never hold: "flag" and "unless" are the same. Remove one.'
    if isinstance(scene, script.ObjectiveScene) and not scene.when and scene.defeat != Branch():
        yield "defeat", 'is never played without a "when". Add one, or remove this.'
    for key, branch in scene.branches.items():
        if isinstance(branch, script.Reception) and branch.next and branch.risk:
            yield f"{key}.risk", 'has no effect: with a "next" there is no check. Remove one.'
        if isinstance(branch, script.SceneChoice) and not branch.label.strip():
            yield f"{key}.label", "is empty. Say what the choice is."
        met = set(index.find_all("objectives", branch.meet))
        if both := [each for each in index.find_all("objectives", branch.miss) if each in met]:
            yield f"{key}.miss", f'"{both[0].name}" is also in "meet". Remove one.'
        places = index.find_all("locations", branch.reputation)
        if len(set(places)) < len(places):
            yield f"{key}.reputation", "names a place twice. Remove one."
        for name, steps in branch.reputation.items():
            if abs(steps) > MAX_STANDING_STEPS:
                most = MAX_STANDING_STEPS
                yield f"{key}.reputation.{name}", f"is {steps}. Make it -{most} to {most}."


def why_unplayable(index: HubIndex, scene: Scene) -> Iterator[tuple[str, str]]:
    """The key and the message for each thing that would stop this scene from being played."""
    if isinstance(scene, script.ChoiceScene) and all(w.when or w.spend for w in scene.choices):
        yield "choices", 'needs one choice that is always open, with no "when" or "spend".'
    if isinstance(scene, script.MeetingScene) and not scene.location:
        yield "location", "is missing. Name the place whose people are met."
    if isinstance(scene, script.CheckScene):
        if not scene.skills and not isinstance(scene, script.MeetingScene):
            yield "skills", "is missing. List the skills that fit, and how each is used."
        for skill in scene.lead:
            if skill not in (scene.skills or [Skill.DIPLOMACY]):
                yield "lead", f'{skill.label} is not in "skills". Add it there.'
    if isinstance(scene, script.CombatScene):
        groups = {
            each
            for each in index.find_all("enemies", scene.enemies)
            if isinstance(each, EnemyGroup)
        }
        if not scene.enemies or (groups and all(group.arrives for group in groups)):
            yield "enemies", "needs an enemy who is there from the start."
        if sum(group.count for group in groups) > MAX_ENEMIES:
            yield "enemies", f"are more than the {MAX_ENEMIES} that a fight holds. Use fewer."


def _path_errors(mission: Mission) -> Iterator[Problem]:
    """Scenes that cannot be reached from the first, or from which the end cannot be reached."""
    onward = {
        slug(scene.id): {
            *(slug(mission.after(scene, branch)) for branch in scene.ways_out),
            *(slug(detour.next) for detour in scene.detours),
        }
        for scene in mission.scenes
    }
    backward: dict[str, set[str]] = {}
    for id, targets in onward.items():
        for target in targets:
            backward.setdefault(target, set()).add(id)
    reached = _reachable(list(onward)[:1], onward)
    can_end = _reachable([END], backward)
    for number, scene in enumerate(mission.scenes, 1):
        place = scene_place(number, scene)
        if slug(scene.id) not in reached:
            yield Problem(place, 'nothing leads here. Name it in a "next", or remove it.')
        elif slug(scene.id) not in can_end:
            yield Problem(place, f'is in a loop with no way out. Give it a way to "{END}".')


def _reachable(start: list[str], edges: dict[str, set[str]]) -> set[str]:
    seen, waiting = set(start), list(start)
    while waiting:
        fresh = edges.get(waiting.pop(), set()) - seen
        seen |= fresh
        waiting += fresh
    return seen
