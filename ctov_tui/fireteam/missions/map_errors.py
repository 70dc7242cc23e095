"""Mission Details: mistakes in a mission's maps, and in how its scenes use them."""

from collections.abc import Iterator

from ctov_tui.fireteam.maps.errors import fatal_problems, map_problems
from ctov_tui.fireteam.missions.battle_maps import reference_to
from ctov_tui.fireteam.model.battle_map import LOW_COVER, WALL, BattleMap
from ctov_tui.fireteam.model.mission import EnemyGroup, Mission
from ctov_tui.fireteam.model.references import HubIndex
from ctov_tui.fireteam.model.scenes import CombatScene
from ctov_tui.kernel.problems import Problem, Problems
from ctov_tui.kernel.records import evolve
from ctov_tui.kernel.words import did_you_mean, name_key, slug

_USUAL_TEAM = 4


def map_place(number: int, battle_map: BattleMap) -> str:
    """How a message names this map's place in the file."""
    return f'maps[{number} "{battle_map.name}"]'


def errors_in_maps(mission: Mission) -> Iterator[Problem]:
    # Names and ids share one list, since a scene's `map` may give either.
    owners: dict[str, int] = {}
    for number, battle_map in enumerate(mission.maps, 1):
        place = map_place(number, battle_map)
        for key, text in (("name", battle_map.name), ("id", battle_map.id)):
            owner = owners.setdefault(slug(text) or name_key(text), number)
            if name_key(text) and owner != number:
                fault = f'"{text}" is used twice: map {owner} has it too. Change one.'
                yield Problem(f"{place}.{key}", fault)
        yield from Problems(map_problems(battle_map)).inside(place)


def _standing_room(battle_map: BattleMap) -> int:
    squares = "".join(battle_map.rows)
    return len(squares) - squares.count(WALL) - squares.count(LOW_COVER)


def scene_map_errors(
    mission: Mission, scene: CombatScene, index: HubIndex
) -> Iterator[tuple[str, str]]:
    """The key and the message for each."""
    if battle_map := mission.map(scene.map) if scene.map else None:
        enemies = {e for e in index.find_all("enemies", scene.enemies) if isinstance(e, EnemyGroup)}
        figures = _USUAL_TEAM + sum(e.count for e in enemies) + sum(a.count for a in scene.allies)
        if not fatal_problems(battle_map) and (room := _standing_room(battle_map)) < figures:
            fault = f"has standing room for {room}, and this fight has {figures} in it"
            yield "map", f'"{scene.map}" {fault}. Make the map larger.'
        if scene.start and not fatal_problems(battle_map):
            # Checked as the map's own squares are. Its other faults are reported with the map.
            own = set(map_problems(battle_map))
            faults = map_problems(evolve(battle_map, team=scene.start.team))
            yield from (("start.team", each.message) for each in faults if each not in own)
    elif scene.map:
        known = map(reference_to, mission.maps)
        yield "map", f'there is no map "{scene.map}". {did_you_mean(scene.map, known)}'
    if scene.start and not (scene.map and scene.start.team):
        yield "start", 'needs a "map" on the scene, and some squares in "team".'
    for number, group in enumerate(scene.allies, 1):
        if not name_key(group.name):
            yield f"allies[{number}].name", "is empty. Give them a name."
