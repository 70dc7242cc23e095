"""Mission Details: adding, changing, moving and removing scenes, even during the mission.

The form edits one part of a scene at a time: the scene itself, or one branch or detour. A part's
value is its key in the mission file, such as `success` or `choices.0`.
"""

from typing import TypeVar

from ctov_tui.fireteam.commander.branch_forms import (
    AnyBranch,
    ask_allies,
    ask_branch,
    ask_choice,
    ask_detour,
    ask_reception,
)
from ctov_tui.fireteam.commander.form_fields import NEW
from ctov_tui.fireteam.commander.scene_forms import ask_scene
from ctov_tui.fireteam.missions.errors import mission_errors, why_unplayable
from ctov_tui.fireteam.missions.runner import SceneInPlay
from ctov_tui.fireteam.model.campaign import Campaign
from ctov_tui.fireteam.model.catalog import Catalog
from ctov_tui.fireteam.model.enums import Standing
from ctov_tui.fireteam.model.mission import MOST_SCENES, Mission
from ctov_tui.fireteam.model.references import HubIndex
from ctov_tui.fireteam.model.scenes import (
    END,
    AllyGroup,
    Branch,
    ChoiceScene,
    CombatScene,
    Detour,
    MeetingScene,
    NarrationScene,
    ObjectiveScene,
    Reception,
    Scene,
    SceneChoice,
    SceneWithCost,
    SceneWithOutcome,
    When,
)
from ctov_tui.fireteam.transition import Effect, Transition
from ctov_tui.kernel.events import Tone
from ctov_tui.kernel.forms import Questions
from ctov_tui.kernel.records import evolve
from ctov_tui.kernel.words import alike, count, slug

Each = TypeVar("Each")

SCENE_ITSELF = "scene"
MOST_CHOICES_OR_DETOURS = 20


def ask_scene_edit(state: Campaign, questions: Questions) -> Effect:
    mission, catalog = state.mission, state.catalog
    assert mission is not None
    choices = {NEW: "a new one"} if len(mission.scenes) < MOST_SCENES else {}
    choices |= {slug(each.id): f"{each.label} ({each.tag})" for each in mission.scenes}
    which = questions.pick("which", "Scene", choices, leads=True)
    old = None if which == NEW else mission.scene(which)
    part = questions.pick("part", "Part", _parts(old), leads=True) if old else SCENE_ITSELF
    if old and part != SCENE_ITSELF:
        new = _ask_part(questions, catalog, mission, old, part)
        scenes = tuple(new if each is old else each for each in mission.scenes)
    else:
        mission, new = ask_scene(questions, catalog, mission, old)
        index = mission.scenes.index(old) if old else None
        scenes = _ask_position(questions, mission.scenes, index, new)
    removed = len(scenes) < len(mission.scenes)
    # Whatever led to the old scene will lead to this id.
    target = _scene_after(mission, old) if old and removed else new.id
    if old and old.id != target:
        scenes = tuple(_relinked(each, old.id, target) for each in scenes)
    edited = evolve(mission, scenes=scenes)

    running = old is not None and any(
        isinstance(frame, SceneInPlay) and alike(frame.id, old.id) for frame in state.stack
    )
    if running and (removed or type(new) is not type(old)):
        questions.problem("This scene is being played. Finish it, or leave the script, first.")
    if removed:
        questions.note(f'Whatever led here will lead to "{target}".')
    else:
        for key, reason in why_unplayable(HubIndex(edited), new):
            questions.problem(f"{key.capitalize()} {reason}")
    if errors := mission_errors(edited):
        questions.note(f"{count(len(errors), 'thing')} to mend after this. {errors[0]}")

    def edit(game: Transition) -> None:
        game.mission = edited
        if old and old.id != target:
            _relink_progress(game, old.id, target, removed=removed)
        if running:
            # Give the open prompt a new id, so that an answer to the old scene is refused.
            game.state = evolve(game.state, step=game.state.step + 1)
        if old is None:
            verb = "adds"
        elif removed:
            verb = "removes"
        else:
            verb = "edits"
        text = f'The Commander {verb} the scene "{new.label}".'
        game.log("SceneEdited", text, Tone.ASIDE, secret=True)

    return edit


def _parts(scene: Scene) -> dict[str, str]:
    """The label of each part of `scene` that can be edited, by its key."""
    parts = {SCENE_ITSELF: "the scene itself"}
    if isinstance(scene, NarrationScene):
        parts["then"] = "what follows"
    if isinstance(scene, SceneWithOutcome):
        parts |= {"success": "on success", "defeat": "on defeat"}
    if isinstance(scene, SceneWithCost):
        parts["paid"] = "also, if success was paid for"
    if isinstance(scene, CombatScene) and (scene.map or scene.through or scene.allies):
        parts["through"] = "if the team drives through"
        parts |= _list_parts("allies", "ally", [each.name for each in scene.allies])
    if isinstance(scene, ObjectiveScene) and not scene.when:
        del parts["defeat"]
    if isinstance(scene, MeetingScene):
        parts |= {f"standings.{each}": f"if they are {each.label}" for each in Standing}
    if isinstance(scene, ChoiceScene):
        parts |= _list_parts("choices", "choice", [each.label for each in scene.choices])
    return parts | _list_parts("detours", "detour", [f"to {each.next}" for each in scene.detours])


def _list_parts(key: str, noun: str, labels: list[str]) -> dict[str, str]:
    parts = {f"{key}.{number}": f"{noun}: {label}" for number, label in enumerate(labels)}
    if len(labels) < MOST_CHOICES_OR_DETOURS:
        parts[f"{key}.{NEW}"] = f"a new {noun}"
    return parts


def _ask_part(
    questions: Questions, catalog: Catalog, mission: Mission, scene: Scene, part: str
) -> Scene:
    key, _, which = part.partition(".")
    index = int(which) if which.isdigit() else None
    if key == "detours":
        detour = Detour(when=When(delay=1), next=END) if index is None else scene.detours[index]
        detour = ask_detour(questions, catalog, mission, detour)
        return evolve(scene, detours=_ask_position(questions, scene.detours, index, detour))
    if isinstance(scene, ChoiceScene):
        choice = SceneChoice(label="") if index is None else scene.choices[index]
        choice = ask_choice(questions, catalog, mission, choice)
        return evolve(scene, choices=_ask_position(questions, scene.choices, index, choice))
    if isinstance(scene, NarrationScene):
        return evolve(scene, then=ask_branch(questions, catalog, mission, scene.then))
    if isinstance(scene, MeetingScene) and key == "standings":
        return _ask_standing(questions, catalog, mission, scene, Standing(which))
    if isinstance(scene, SceneWithCost) and key == "paid":
        return evolve(scene, paid=ask_branch(questions, catalog, mission, scene.paid))
    if isinstance(scene, CombatScene) and key == "allies":
        allies = AllyGroup(name="") if index is None else scene.allies[index]
        allies = ask_allies(questions, catalog, mission, allies)
        return evolve(scene, allies=_ask_position(questions, scene.allies, index, allies))
    if isinstance(scene, CombatScene) and key == "through":
        hint = "Otherwise, driving off the far edge of the map counts as a defeat."
        if not questions.yes_no(
            "through", "Has its own ending", scene.through is not None, hint=hint
        ):
            return evolve(scene, through=None)
        return evolve(
            scene, through=ask_branch(questions, catalog, mission, scene.through or Branch())
        )
    assert isinstance(scene, SceneWithOutcome)
    if key == "success":
        return evolve(scene, success=ask_branch(questions, catalog, mission, scene.success))
    return evolve(scene, defeat=ask_branch(questions, catalog, mission, scene.defeat))


def _ask_standing(
    questions: Questions,
    catalog: Catalog,
    mission: Mission,
    scene: MeetingScene,
    standing: Standing,
) -> MeetingScene:
    reception = ask_reception(
        questions, catalog, mission, scene.standings.get(standing, Reception())
    )
    standings = {**scene.standings, standing: reception}
    is_blank = reception == Reception()
    if is_blank or (standing in scene.standings and questions.yes_no("remove", "Remove it")):
        del standings[standing]
    return evolve(scene, standings=standings)


def _ask_position(
    questions: Questions, items: tuple[Each, ...], index: int | None, item: Each
) -> tuple[Each, ...]:
    """Ask where `item` goes among `items`, or whether to remove it, and return the new list.

    It replaces the item at `index`. If `index` is None, it is new.
    """
    others = [each for number, each in enumerate(items) if number != index]
    last = len(others) + 1
    position = questions.number("place", "Position", last if index is None else index + 1, 1, last)
    if index is None or not questions.yes_no("remove", "Remove it"):
        others.insert(position - 1, item)
    return tuple(others)


def _scene_after(mission: Mission, scene: Scene) -> str:
    """The id of the scene that `scene` normally leads to, or END if it leads to itself."""
    after = mission.after(scene, Branch())
    return END if alike(after, scene.id) else after


def _relinked(scene: Scene, old: str, new: str) -> Scene:
    """`scene`, with every link to the scene id `old` changed to `new`."""

    def link(id: str) -> str:
        return new if alike(id, old) else id

    def relinked(branch: AnyBranch) -> AnyBranch:
        return evolve(branch, next=link(branch.next))

    detours = tuple(evolve(each, next=link(each.next)) for each in scene.detours)
    scene = evolve(scene, next=link(scene.next), detours=detours)
    if isinstance(scene, NarrationScene):
        scene = evolve(scene, then=relinked(scene.then))
    if isinstance(scene, ChoiceScene):
        scene = evolve(scene, choices=tuple(map(relinked, scene.choices)))
    if isinstance(scene, SceneWithOutcome):
        scene = evolve(scene, success=relinked(scene.success), defeat=relinked(scene.defeat))
    if isinstance(scene, SceneWithCost):
        scene = evolve(scene, paid=relinked(scene.paid))
    if isinstance(scene, CombatScene) and scene.through:
        scene = evolve(scene, through=relinked(scene.through))
    if isinstance(scene, MeetingScene):
        standings = {standing: relinked(each) for standing, each in scene.standings.items()}
        scene = evolve(scene, standings=standings)
    return scene


def _relink_progress(game: Transition, old: str, new: str, *, removed: bool) -> None:
    """Change the scene id `old` to `new` in the bookmark, the visited scenes and the stack."""

    def link(id: str) -> str:
        return new if alike(id, old) else id

    progress = game.progress
    visited = [link(id) for id in progress.visited if not (removed and alike(id, old))]
    game.progress = evolve(progress, bookmark=link(progress.bookmark), visited=tuple(visited))
    stack = list(game.state.stack)
    for index, frame in enumerate(stack):
        if isinstance(frame, SceneInPlay):
            stack[index] = evolve(frame, id=link(frame.id), next=link(frame.next))
    # The engine takes a new stack for a new question, so an unchanged one is left in place.
    if tuple(stack) != game.state.stack:
        game.state = evolve(game.state, stack=tuple(stack))
