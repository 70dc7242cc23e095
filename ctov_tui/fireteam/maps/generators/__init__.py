"""Maps made from a seed. Changing the order of the random draws changes every seed's map."""

from collections.abc import Callable
from functools import lru_cache

from ctov_tui.fireteam.maps.generators import country, settlements
from ctov_tui.fireteam.maps.generators.cover import add_cover
from ctov_tui.fireteam.maps.generators.sketch import Sketch
from ctov_tui.fireteam.maps.generators.starts import with_starts
from ctov_tui.fireteam.model.battle_map import BattleMap
from ctov_tui.fireteam.model.enums import GameEnum


class MapKind(GameEnum):
    ROAD = "road"
    VILLAGE = "village"
    COMPOUND = "compound"
    FOREST = "forest"
    RIVER_CROSSING = "river-crossing"
    HILLSIDE = "hillside"
    BUILDING = "building"


_SCENERY: dict[MapKind, Callable[[Sketch], None]] = {
    MapKind.ROAD: country.road,
    MapKind.VILLAGE: settlements.village,
    MapKind.COMPOUND: settlements.compound,
    MapKind.FOREST: country.forest,
    MapKind.RIVER_CROSSING: country.river_crossing,
    MapKind.HILLSIDE: country.hillside,
    MapKind.BUILDING: settlements.building,
}


@lru_cache(maxsize=64)
def generate_map(kind: MapKind, seed: int) -> BattleMap:
    """Named for its kind. The team is in the west, and the enemy in the east.

    Its first `Placement` is the enemy's position, and its second is for reinforcements.
    """
    attempt = 0
    while True:  # About half of all sketches make a good fight.
        sketch = Sketch(f"{kind}/{seed}/{attempt}")
        _SCENERY[kind](sketch)
        add_cover(sketch)
        if battle_map := with_starts(sketch.finished(kind.label), sketch.team_x):
            return battle_map
        attempt += 1
