"""Adding, changing, moving and removing a mission's scenes, even while it is being played."""

from collections.abc import Mapping
from typing import Any, TypeVar

from attrs import evolve, fields, fields_dict

from ctov_tui.fireteam.commander import scene_forms
from ctov_tui.fireteam.commander.edit_hub import NEW
from ctov_tui.fireteam.missions.errors import mission_errors, unplayable
from ctov_tui.fireteam.missions.runner import SceneInPlay
from ctov_tui.fireteam.model import scenes as script
from ctov_tui.fireteam.model.campaign import Campaign
from ctov_tui.fireteam.model.enums import Standing
from ctov_tui.fireteam.model.mission import MOST_SCENES, Mission
from ctov_tui.fireteam.model.references import HubIndex
from ctov_tui.fireteam.model.scenes import END, SCENE_KINDS, Branch, Scene
from ctov_tui.fireteam.transition import Effect, Transition
from ctov_tui.kernel.events import Tone
from ctov_tui.kernel.forms import NAME_LENGTH, PROSE_LENGTH, Questions
from ctov_tui.kernel.words import alike, count, slug, unused

Each = TypeVar("Each")

WHOLE = "scene"
MOST_OF_A_LIST = 20
_KINDS: dict[str, type[Scene]] = {kind.tag: kind for kind in SCENE_KINDS}
_PURPOSES = {
    "narration": "Words to read out.",
    "choice": "The team picks a way.",
    "check": "One Risk Assessment.",
    "meeting": "A check with locals, who receive the team by their standing.",
    "hazard": "Everyone threatened reacts, with Damage at stake.",
    "combat": "A fight with enemies from the Hub.",
    "objective": "Settles an objective.",
}
_BLANKS = {"choices": (), "enemies": (), "objective": ""}


def ask_scene_edit(state: Campaign, questions: Questions) -> Effect:
    mission = state.mission
    assert mission is not None
    choices = {NEW: "a new one"} if len(mission.scenes) < MOST_SCENES else {}
    choices |= {slug(each.id): f"{each.label} ({each.tag})" for each in mission.scenes}
    which = questions.pick("which", "Scene", choices, leads=True)
    old = None if which == NEW else mission.scene(which)
    part = questions.pick("part", "Part", _parts(old), leads=True) if old else WHOLE
    if old and part != WHOLE:
        new: Scene = _ask_part(questions, mission, old, part)
        scenes = tuple(new if each is old else each for each in mission.scenes)
    else:
        new = _ask_whole(questions, mission, old)
        scenes = _placed(questions, mission.scenes, mission.scenes.index(old) if old else None, new)
    removed = len(scenes) < len(mission.scenes)
    heir = _successor(mission, old) if old and removed else new.id
    if old and old.id != heir:
        scenes = tuple(_relinked(each, old.id, heir) for each in scenes)
    edited = evolve(mission, scenes=scenes)

    running = old is not None and any(
        isinstance(frame, SceneInPlay) and alike(frame.id, old.id) for frame in state.stack
    )
    if running and (removed or type(new) is not type(old)):
        questions.problem("This scene is being played. Finish it, or leave the script, first.")
    if removed:
        questions.note(f'Whatever led here will lead to "{heir}".')
    else:
        for key, fault in unplayable(HubIndex(edited), new):
            questions.problem(f"{key.capitalize()} {fault}")
    if findings := mission_errors(edited):
        questions.note(f"{count(len(findings), 'thing')} to mend after this. {findings[0]}")

    def edit(game: Transition) -> None:
        game.state = evolve(game.state, mission=edited)
        if old and old.id != heir:
            _follow_on(game, old.id, heir, removed=removed)
        if running:
            # An answer on its way was meant for the scene as it stood.
            game.state = evolve(game.state, step=game.state.step + 1)
        verb = "removes" if removed else "edits" if old else "adds"
        text = f'The Commander {verb} the scene "{new.label}".'
        game.log("SceneEdited", text, Tone.ASIDE, secret=True)

    return edit


def _parts(scene: Scene) -> dict[str, str]:
    parts = {WHOLE: "the scene itself"}
    if isinstance(scene, script.NarrationScene):
        parts["then"] = "what follows"
    if isinstance(scene, script.SceneWithOutcome):
        parts |= {"success": "on success", "defeat": "on defeat"}
    if isinstance(scene, script.SceneWithCost):
        parts["paid"] = "also, if success was paid for"
    if isinstance(scene, script.ObjectiveScene) and not scene.when:
        del parts["defeat"]
    if isinstance(scene, script.MeetingScene):
        parts |= {f"standings.{each}": f"if they are {each.label}" for each in Standing}
    if isinstance(scene, script.ChoiceScene):
        parts |= _listed("choices", "choice", [way.label for way in scene.choices])
    return parts | _listed("detours", "detour", [f"to {each.next}" for each in scene.detours])


def _listed(key: str, one: str, labels: list[str]) -> dict[str, str]:
    parts = {f"{key}.{number}": f"{one}: {label}" for number, label in enumerate(labels)}
    return parts | ({f"{key}.{NEW}": f"a new {one}"} if len(labels) < MOST_OF_A_LIST else {})


def _ask_whole(questions: Questions, mission: Mission, old: Scene | None) -> Scene:
    tags = {tag: tag for tag in _KINDS}
    kind = _KINDS[questions.pick("kind", "Kind", tags, old.tag if old else None, hint=_PURPOSES)]
    kept: dict[str, Any] = {"id": "", **_BLANKS}
    if old:
        kept |= {field.name: getattr(old, field.name) for field in fields(type(old))}
        if lost := [key for key in _written(old) if key not in fields_dict(kind)]:
            questions.note(f"A {kind.tag} scene has no place for its {', '.join(lost)}.")
    base = kind(**{key: value for key, value in kept.items() if key in fields_dict(kind)})
    title = questions.text("title", "Title", base.title, limit=NAME_LENGTH)
    text = questions.text("text", "Read out", base.text, limit=PROSE_LENGTH)
    particulars = scene_forms.ask_particulars(questions, mission, base)
    taken = [END, *(slug(each.id) for each in mission.scenes if each is not old)]
    usual = unused(slug(title) or kind.tag, taken)
    scene = evolve(
        base,
        title=title,
        text=text,
        **particulars,
        next=scene_forms.ask_next(questions, mission, base.next, "the next one down"),
        notes=questions.text("notes", "Secret notes", base.notes, limit=PROSE_LENGTH),
        tip=questions.text("tip", "Tip", base.tip, hint="A line of guidance under the prompt."),
        id=questions.text(
            "id", "Id", base.id, limit=NAME_LENGTH, hint=f'Leave it empty for "{usual}".'
        )
        or usual,
    )
    if not slug(scene.id) or slug(scene.id) in taken:
        questions.problem(f'The id "{scene.id}" is taken, or has no letter in it. Choose another.')
    if isinstance(scene, script.ObjectiveScene) and not scene.when and scene.defeat != Branch():
        questions.note("With no condition it cannot fail, so its defeat is dropped.")
        return evolve(scene, defeat=Branch())
    return scene


def _written(scene: Scene) -> list[str]:
    values = ((field, getattr(scene, field.name)) for field in fields(type(scene)))
    return [field.name for field, value in values if value and value != field.default]


def _ask_part(questions: Questions, mission: Mission, scene: Scene, part: str) -> Scene:
    key, _, name = part.partition(".")
    held = getattr(scene, key)
    changed: Any
    if key == "standings":
        standing, blank = Standing(name), script.Reception()
        reception = scene_forms.ask_branch(questions, mission, held.get(standing, blank))
        changed = {**held, standing: reception}
        if reception == blank or (standing in held and questions.yes_no("remove", "Remove it")):
            del changed[standing]
    elif key == "choices":
        index = None if name == NEW else int(name)
        way = script.SceneChoice(label="") if index is None else held[index]
        changed = _placed(questions, held, index, scene_forms.ask_branch(questions, mission, way))
    elif key == "detours":
        index = None if name == NEW else int(name)
        was = script.Detour(when=script.When(delay=1), next=END) if index is None else held[index]
        questions.note("If the condition holds, that scene is played in place of this one.")
        detour = script.Detour(
            next=scene_forms.ask_next(questions, mission, was.next, ""),
            when=scene_forms.ask_when(questions, mission, was.when),
        )
        changed = _placed(questions, held, index, detour)
    else:
        changed = scene_forms.ask_branch(questions, mission, held)
    return evolve(scene, **{key: changed})


def _placed(
    questions: Questions, items: tuple[Each, ...], index: int | None, item: Each
) -> tuple[Each, ...]:
    """`items` with `item` in place of the one at `index`, or added: wherever it is wanted."""
    rest = [each for number, each in enumerate(items) if number != index]
    last = len(rest) + 1
    place = questions.number("place", "Position", last if index is None else index + 1, 1, last)
    if index is None or not questions.yes_no("remove", "Remove it"):
        rest.insert(place - 1, item)
    return tuple(rest)


def _successor(mission: Mission, scene: Scene) -> str:
    after = mission.after(scene, Branch())
    return END if alike(after, scene.id) else after


def _relinked(scene: Scene, old: str, new: str) -> Scene:
    def relink(value: Any) -> Any:
        if isinstance(value, tuple):
            return tuple(map(relink, value))
        if isinstance(value, Mapping):
            return {key: relink(each) for key, each in value.items()}
        if isinstance(value, Branch | script.Detour) and alike(value.next, old):
            return evolve(value, next=new)
        return value

    changes = {field.name: relink(getattr(scene, field.name)) for field in fields(type(scene))}
    changes["next"] = new if alike(scene.next, old) else scene.next
    return evolve(scene, **changes)


def _follow_on(game: Transition, old: str, new: str, *, removed: bool) -> None:
    """Whatever play remembers of a scene goes with its new id, or to what takes its place."""

    def moved(id: str) -> str:
        return new if alike(id, old) else id

    progress = game.state.progress
    visited = [moved(id) for id in progress.visited if not (removed and alike(id, old))]
    game.progress = evolve(game.progress, bookmark=moved(progress.bookmark), visited=tuple(visited))
    stack = tuple(
        evolve(each, id=moved(each.id), next=moved(each.next))
        if isinstance(each, SceneInPlay)
        else each
        for each in game.state.stack
    )
    if stack != game.state.stack:
        game.state = evolve(game.state, stack=stack)
