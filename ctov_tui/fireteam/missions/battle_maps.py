"""Mission Details: changing a mission's maps, so that what refers to them stays right."""

from collections.abc import Iterable
from itertools import count

from ctov_tui.fireteam.model.battle_map import BattleMap
from ctov_tui.fireteam.model.mission import Mission
from ctov_tui.fireteam.model.scenes import CombatScene
from ctov_tui.kernel.records import evolve
from ctov_tui.kernel.words import alike


def reference_to(battle_map: BattleMap) -> str:
    """What a scene's `map` should say."""
    return battle_map.id or battle_map.name


def is_taken(name: str, maps: Iterable[BattleMap]) -> bool:
    return any(alike(name, each.name) or alike(name, reference_to(each)) for each in maps)


def free_name(mission: Mission, wanted: str) -> str:
    """`wanted`, with a number after it if one of the mission's maps is called that."""
    names = (f"{wanted} {number}" if number > 1 else wanted for number in count(1))
    return next(name for name in names if not is_taken(name, mission.maps))


def with_map(mission: Mission, battle_map: BattleMap) -> Mission:
    """The map is added last, under a name of its own."""
    named = evolve(battle_map, name=free_name(mission, battle_map.name))
    return evolve(mission, maps=(*mission.maps, named))


def fights_on(mission: Mission, battle_map: BattleMap) -> list[CombatScene]:
    fights = (scene for scene in mission.scenes if isinstance(scene, CombatScene) and scene.map)
    return [scene for scene in fights if mission.map(scene.map) is battle_map]


def replacing_map(mission: Mission, old: BattleMap, new: BattleMap) -> Mission:
    """If the name has changed, the scenes that were fought on `old` follow it."""
    renamed = fights_on(mission, old) if (old.name, old.id) != (new.name, new.id) else []
    followed = {scene.id: evolve(scene, map=reference_to(new)) for scene in renamed}
    return evolve(
        mission,
        maps=tuple(new if each is old else each for each in mission.maps),
        scenes=tuple(followed.get(scene.id, scene) for scene in mission.scenes),
    )


def without_placements(mission: Mission, group: str) -> Mission:
    """The maps keep no squares for the enemy group with this id."""
    maps = (
        evolve(each, enemies=tuple(place for place in each.enemies if place.group != group))
        for each in mission.maps
    )
    return evolve(mission, maps=tuple(maps))
