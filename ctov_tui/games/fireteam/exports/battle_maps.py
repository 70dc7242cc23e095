"""The current mission's battle maps, as much of them as a reader may know."""

from collections.abc import Iterator
from typing import Any

from attrs import evolve

from ctov_tui.fireteam.maps.drawing import legend, picture
from ctov_tui.fireteam.missions.battle_maps import fights_on
from ctov_tui.fireteam.missions.runner import SceneInPlay, SceneStage
from ctov_tui.fireteam.model.campaign import Campaign
from ctov_tui.fireteam.model.references import with_names
from ctov_tui.kernel.seats import Seat
from ctov_tui.kernel.words import printable, slug


def map_records(state: Campaign, reader: Seat) -> Iterator[dict[str, Any]]:
    """Players get the maps that they have fought on, and never where the enemy starts."""
    if state.mission is None:
        return
    mission, played = with_names(state.mission), _played(state)
    for battle_map in mission.maps:
        fights = [
            s for s in fights_on(mission, battle_map) if reader.commands or slug(s.id) in played
        ]
        if reader.commands or fights:
            shown = battle_map if reader.commands else evolve(battle_map, enemies=())
            yield {
                "name": shown.name,
                "scenes": [scene.label for scene in fights],
                "rows": shown.rows,
                "drawing": picture(shown),
                "legend": list(map(printable, legend(shown))),
            }


def _played(state: Campaign) -> set[str]:
    """A scene that has been read out does not count until its fight has begun."""
    played, scene = set(map(slug, state.progress.visited)), state.frame(SceneInPlay)
    if scene and scene.stage is SceneStage.OPEN and state.fight is None:
        played.discard(slug(scene.id))
    return played
