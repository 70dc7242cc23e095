"""Cautions about a mission that hides a limit from its players, or offers a choice that is none."""

import re
from collections.abc import Iterator

from attrs import fields

from ctov_tui.fireteam.missions.errors import scene_place
from ctov_tui.fireteam.model.mission import Mission
from ctov_tui.fireteam.model.scenes import Branch, ChoiceScene, Scene, SceneChoice
from ctov_tui.kernel.problems import Problem
from ctov_tui.kernel.records import evolve
from ctov_tui.kernel.words import slug


def unfair_parts(mission: Mission) -> Iterator[Problem]:
    conditions = [when for scene in mission.scenes for _, when in scene.conditions()]
    tested = {slug(flag) for when in conditions for flag in (when.flag, when.unless)}
    secret = {slug(flag) for flags in mission.secrets.values() for flag in flags}
    for number, scene in enumerate(mission.scenes, 1):
        place = scene_place(number, scene)
        for key, when in scene.conditions():
            if key.endswith("sensible_when"):
                if when.standing or secret & {slug(when.flag), slug(when.unless)}:
                    fault = "tests a secret or a true standing, which the players do not know."
                    yield Problem(f"{place}.{key}", f"{fault} Test a flag that a clue sets.")
            elif when.delay and not _is_stated(mission, when.delay):
                fault = f"turns on a limit of {when.delay} that the players are never told."
                advice = 'Set "clock", and give the number as "time_limit" or in the briefing.'
                yield Problem(f"{place}.{key}", f"{fault} {advice}")
        if isinstance(scene, ChoiceScene):
            first: dict[str, SceneChoice] = {}
            for key, choice in zip(scene.branches, scene.choices, strict=True):
                twin = first.setdefault(_outcome(mission, scene, choice, tested), choice)
                if twin is not choice and twin.when == choice.when:
                    fault = (
                        f'does the same as "{twin.label}". Give it an effect or a way of its own.'
                    )
                    yield Problem(f"{place}.{key}", fault)


def _is_stated(mission: Mission, limit: int) -> bool:
    goals = (f"{each.name} {each.text}" for each in mission.objectives if not each.hidden)
    told = " ".join((mission.briefing, *goals))
    return bool(mission.clock) and (
        limit == mission.time_limit or bool(re.search(rf"\b{limit}\b", told))
    )


def _outcome(mission: Mission, scene: Scene, choice: SceneChoice, tested: set[str]) -> str:
    """All that the choice does, apart from its words and any flag that nothing tests."""
    flags = tuple(sorted(tested & set(map(slug, choice.set))))
    bare = evolve(choice, text="", next=slug(mission.after(scene, choice)), set=flags)
    return repr([choice.spend, *(getattr(bare, each.name) for each in fields(Branch))])
