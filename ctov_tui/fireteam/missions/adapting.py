"""Changing a whole mission before it is played."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from attrs import fields, has

from ctov_tui.fireteam.model.mission import EnemyGroup, Mission
from ctov_tui.fireteam.model.references import new_id
from ctov_tui.fireteam.model.scenes import CombatScene
from ctov_tui.kernel.records import evolve
from ctov_tui.kernel.words import slug

T = TypeVar("T")


def with_each_fight(mission: Mission, change: Callable[[CombatScene], CombatScene]) -> Mission:
    scenes = (change(each) if isinstance(each, CombatScene) else each for each in mission.scenes)
    return evolve(mission, scenes=tuple(scenes))


def with_more_enemies(mission: Mission, group: EnemyGroup) -> Mission:
    """The group joins every fight. The mission's entries must have their ids."""
    group = evolve(group, id=new_id(group.name, {slug(each.id) for each in mission.hub}))
    mission = evolve(mission, enemies=(*mission.enemies, group))
    return with_each_fight(mission, lambda fight: evolve(fight, enemies=(*fight.enemies, group.id)))


def reworded(value: T, change: Callable[[str], str]) -> T:
    """A copy with every text in it changed."""
    part: Any = value
    if type(part) is str:
        part = change(part)
    elif type(part) is tuple:
        part = tuple(reworded(each, change) for each in part)
    elif type(part) is dict:
        part = {key: reworded(each, change) for key, each in part.items()}
    elif has(kind := type(part)):
        names = (each.name for each in fields(kind) if each.init)
        part = evolve(part, **{name: reworded(getattr(part, name), change) for name in names})
    return cast(T, part)
