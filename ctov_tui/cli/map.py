"""`ctov map`: prints a map file or a mission's maps, and what is seen from a square."""

import json
import os
from argparse import Namespace
from pathlib import Path
from typing import Any

from ctov_tui.cli import Failure
from ctov_tui.cli.mission_names import find_mission
from ctov_tui.cli.output import say
from ctov_tui.fireteam.maps.drawing import VIEWER, legend, picture, size_of
from ctov_tui.fireteam.maps.ground import ground_of
from ctov_tui.fireteam.model.battle_map import BattleMap
from ctov_tui.fireteam.model.mission import Mission
from ctov_tui.fireteam.model.references import with_entry_ids, with_names
from ctov_tui.games.fireteam.files import load_mission
from ctov_tui.games.fireteam.homebrew_files import load_library
from ctov_tui.games.fireteam.map_files import load_map
from ctov_tui.kernel.squares import Square, parse_square
from ctov_tui.kernel.words import alike, count, did_you_mean, listing, slug
from ctov_tui.storage.files import read_toml
from ctov_tui.storage.folders import is_toml, toml_files, toml_stem
from ctov_tui.storage.home import Home


def run(arguments: Namespace) -> None:
    source = _source(arguments.file)
    maps = _chosen(source, arguments.name)
    viewer = None if arguments.viewer is None else _viewer(arguments.viewer, maps)
    if not arguments.json:
        say(*[line for each in maps for line in ("", *_lines(each, viewer))][1:])
    elif isinstance(source, Mission) and arguments.name is None and viewer is None:
        say(json.dumps({"mission": source.name, "maps": [_as_json(each, None) for each in maps]}))
    else:
        say(json.dumps(_as_json(maps[0], viewer)))


def _source(named: str) -> BattleMap | Mission:
    """By its path, or the name of a file in maps/, or else as `ctov simulate` finds a mission."""
    path, home = Path(named), Home.find()
    if is_toml(path) or len(path.parts) > 1 or os.path.isfile(path):
        if not {"scenes", "type", "maps"} & set(map(slug, read_toml(path))):
            return load_map(path)
        mission = load_mission(path, load_library(Home.find().homebrew).catalog)
    elif own := [each for each in toml_files(home.maps) if alike(toml_stem(each), named)]:
        return load_map(own[0])
    else:
        mission = find_mission(home, named)
    return with_names(with_entry_ids(mission))


def _chosen(source: BattleMap | Mission, name: str | None) -> tuple[BattleMap, ...]:
    maps = source.maps if isinstance(source, Mission) else (source,)
    if not maps:
        raise Failure(f'The mission "{source.name}" has no maps.')
    if name is None:
        return maps
    for each in maps:
        if alike(each.name, name) or (each.id and alike(each.id, name)):
            return (each,)
    advice = did_you_mean(name, (each.name for each in maps))
    raise Failure(f'--name: there is no map "{name}". {advice}')


def _viewer(typed: str, maps: tuple[BattleMap, ...]) -> Square:
    square = parse_square(typed)
    if square is None:
        advice = "Give its column and row, counted from 0, such as 12,3."
        raise Failure(f'--from: "{typed}" is not a square. {advice}')
    if len(maps) > 1:
        names = listing((f'"{each.name}"' for each in maps), "or")
        raise Failure(f"--from needs one map. Choose it with --name: {names}.")
    terrain = ground_of(maps[0].grid).terrain
    if not terrain.holds(square):
        extent = f"columns are 0 to {terrain.width - 1} and rows 0 to {terrain.height - 1}"
        raise Failure(f"--from: {square} is off the map, whose {extent}.")
    return square


def _visible(battle_map: BattleMap, viewer: Square) -> list[Square]:
    sight = ground_of(battle_map.grid).sight
    return list(sight.squares(sight.seen_from(viewer)))


def _lines(battle_map: BattleMap, viewer: Square | None) -> list[str]:
    seen = set(_visible(battle_map, viewer)) if viewer else set()
    sight = f"{VIEWER} {viewer}, which sees {count(len(seen), 'square')}. The rest are blank."
    return [
        f"{battle_map.name}: {size_of(battle_map)}. A square is 1 m, and north is up.",
        *picture(battle_map, viewer, seen),
        *legend(battle_map),
        *([sight] if viewer else []),
    ]


def _as_json(battle_map: BattleMap, viewer: Square | None) -> dict[str, Any]:
    data = {
        "name": battle_map.name,
        "id": battle_map.id,
        "width": len(battle_map.rows[0]),
        "height": len(battle_map.rows),
        "rows": battle_map.rows,
        "team": battle_map.team,
        "enemies": [{"group": each.group, "at": each.at} for each in battle_map.enemies],
        "allies": battle_map.allies,
        "vehicle": battle_map.vehicle,
        "landing": battle_map.landing,
    }
    return {**data, "from": viewer, "visible": _visible(battle_map, viewer)} if viewer else data
