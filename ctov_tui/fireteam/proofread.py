"""Finds what a mission gets wrong beyond its spelling: dead references and dead ends."""

from collections.abc import Iterable, Iterator

from ctov_tui.fireteam import mission as script
from ctov_tui.fireteam.consequence import POSITION_KNOWN
from ctov_tui.fireteam.mission import END, SECTIONS, Mission, Scene
from ctov_tui.fireteam.state import MAX_ENEMIES
from ctov_tui.fireteam.terms import Skill
from ctov_tui.kernel.problems import Problem
from ctov_tui.kernel.words import did_you_mean, same_name, slug

TIP_KINDS = (
    "boundaries", "introductions", "briefing", "scene", "choice", "field", "pool", "victory",
    "cost", "consequence", "split-recovery", "reputation", "reaction", "round", "exchange",
    "evac-round", "blackout", "wounded-again", "crash", "replacement", "review", "boosts",
    "downtime",
)  # fmt: skip


def proofread(mission: Mission) -> list[Problem]:
    problems = list(_hub(mission))
    for number, scene in enumerate(mission.scenes, 1):
        for key, message in _scene(mission, scene, mission.scenes[: number - 1]):
            problems.append(Problem(f'scenes[{number} "{scene.id}"].{key}', message))
    return problems or list(_paths(mission))


def _known(name: str, known: Iterable[str]) -> bool:
    return any(same_name(name, each) for each in known)


def _hub(mission: Mission) -> Iterator[Problem]:
    if not mission.name.strip():
        yield Problem("name", "is empty. Give the mission a name.")
    for section in SECTIONS:
        names = [entry.name for entry in mission.entries(section)]
        for number, name in enumerate(names):
            place = f"{section}[{number + 1}].name"
            if not name.strip():
                yield Problem(place, "is empty. Give it a name.")
            elif _known(name, names[:number]):
                yield Problem(place, f'"{name}" is used twice. Rename one.')
    for kind in mission.tips:
        if kind not in TIP_KINDS:
            yield Problem(f"tips.{kind}", f"is no kind of prompt. {did_you_mean(kind, TIP_KINDS)}")


def _exits(scene: Scene) -> Iterator[tuple[str, str]]:
    yield "next", scene.next
    yield from ((f"{key}.next", branch.next) for key, branch in scene.branches.items())
    yield from ((f"detours[{n}].next", each.next) for n, each in enumerate(scene.detours, 1))


def _scene(mission: Mission, scene: Scene, earlier: Iterable[Scene]) -> Iterator[tuple[str, str]]:
    if not slug(scene.id) or _known(scene.id, [END, *(each.id for each in earlier)]):
        yield "id", f'"{scene.id}" is empty, reserved or used twice. Choose another.'
    for key, target in _exits(scene):
        if target and not same_name(target, END) and not mission.scene(target):
            ids = [*(each.id for each in mission.scenes), END]
            yield key, f'there is no scene "{target}". {did_you_mean(target, ids)}'
    for key, section, name in scene.mentions():
        sections = [section] if section else SECTIONS
        names = [entry.name for each in sections for entry in mission.entries(each)]
        if not _known(name, names):
            yield key, f'"{name}" is not among the {section or "Hub"}. {did_you_mean(name, names)}'
    for key, when in scene.conditions():
        flags = [f for each in mission.scenes for b in each.branches.values() for f in b.set]
        for flag in filter(None, (when.flag, when.unless)):
            if not _known(flag, [*flags, POSITION_KNOWN]):
                yield key, f'no branch sets the flag "{flag}". {did_you_mean(flag, flags)}'
        if bool(when.standing) != bool(when.location):
            yield key, 'needs both "location" and "standing", or neither.'
    yield from _particulars(mission, scene)


def _particulars(mission: Mission, scene: Scene) -> Iterator[tuple[str, str]]:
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
        forces = [force for force in mission.enemies if _known(force.name, scene.enemies)]
        if not scene.enemies or (forces and all(force.arrives for force in forces)):
            yield "enemies", "needs an enemy who is there from the start."
        if sum(force.count for force in forces) > MAX_ENEMIES:
            yield "enemies", f"are more than the {MAX_ENEMIES} that a fight holds. Use fewer."


def _paths(mission: Mission) -> Iterator[Problem]:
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
    reached, ending = _closure(list(onward)[:1], onward), _closure([END], backward)
    for number, scene in enumerate(mission.scenes, 1):
        place = f'scenes[{number} "{scene.id}"]'
        if slug(scene.id) not in reached:
            yield Problem(place, 'nothing leads here. Name it in a "next", or remove it.')
        elif slug(scene.id) not in ending:
            yield Problem(place, f'is in a loop with no way out. Give it a way to "{END}".')


def _closure(start: list[str], edges: dict[str, set[str]]) -> set[str]:
    seen, waiting = set(start), list(start)
    while waiting:
        fresh = edges.get(waiting.pop(), set()) - seen
        seen |= fresh
        waiting += fresh
    return seen
