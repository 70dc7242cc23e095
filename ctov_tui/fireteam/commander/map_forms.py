"""The form fields for a mission's battle maps: choosing one for a scene, and typing one in."""

import re
from zlib import crc32

from ctov_tui.fireteam.commander.form_fields import NEW, NONE, ask_one
from ctov_tui.fireteam.maps.drawing import preview
from ctov_tui.fireteam.maps.generators import MapKind, generate_map
from ctov_tui.fireteam.missions.battle_maps import reference_to, with_map
from ctov_tui.fireteam.model.battle_map import (
    MOST_COLUMNS,
    MOST_ROWS,
    TERRAIN_NAMES,
    BattleMap,
    Placement,
)
from ctov_tui.fireteam.model.mission import MOST_MAPS, Mission
from ctov_tui.kernel.forms import LINE_LENGTH, NAME_LENGTH, PROSE_LENGTH, Questions
from ctov_tui.kernel.records import evolve
from ctov_tui.kernel.squares import Square, parse_square

MOST_SEED = 9_999_999
MOST_PLACEMENTS = 100
_GRID_LENGTH = (MOST_COLUMNS + 1) * MOST_ROWS
_SQUARES_HINT = "Squares with spaces between: 2,3 2,5. Each is a column and a row, from 0."


def map_labels(mission: Mission) -> dict[str, str]:
    """Each map's name, by its number. A name could be mistaken for one of a form's own choices."""
    return {str(number): each.name for number, each in enumerate(mission.maps, 1)}


def ask_scene_map(questions: Questions, mission: Mission, old: str) -> tuple[Mission, str]:
    """The mission, with the map if it is a new one, and what the scene's `map` should be."""
    choices = {NONE: "none", **map_labels(mission)}
    if len(mission.maps) < MOST_MAPS:
        choices[NEW] = "a new one"
    current = mission.map(old) if old else None
    default = str(mission.maps.index(current) + 1) if current else NONE
    hint = "With none, the fight is played with distances alone."
    picked = questions.pick("map", "Battle map", choices, default, hint=hint)
    if picked == NONE:
        return mission, ""
    if picked != NEW:
        return mission, old if picked == default else reference_to(mission.maps[int(picked) - 1])
    kind = questions.pick("ground", "  Of a", MapKind.labels())
    any_seed = crc32(f"{mission.name}/{len(mission.maps)}".encode()) % 10_000
    hint = "Another number gives another map."
    seed = questions.number("map-seed", "  Seed", any_seed, 0, MOST_SEED, hint=hint)
    mission = with_map(mission, generate_map(kind, seed))
    questions.sheet(preview(mission.maps[-1]))
    return mission, reference_to(mission.maps[-1])


def ask_map(questions: Questions, mission: Mission, old: BattleMap) -> BattleMap:
    """Ask for every part of a map as text. The result has yet to be checked."""
    name = questions.text("name", "Name", old.name, limit=NAME_LENGTH, required=True)
    drawn, hint = "\n".join(old.rows), f"A line for each row, drawn with {' '.join(TERRAIN_NAMES)}"
    grid = questions.text("grid", "Ground", drawn, limit=_GRID_LENGTH, required=True, hint=hint)
    team = _ask_squares(questions, "team", "Team starts at", old.team)
    hint = "Lists of squares. Each is for one group of enemies, or for any."
    number = questions.number(
        "positions", "Enemy positions", len(old.enemies), 0, MOST_PLACEMENTS, hint=hint
    )
    known = (*old.enemies, *[Placement(at=())] * number)[:number]
    return evolve(
        old,
        name=name,
        grid=old.grid if grid == drawn else "".join(f"{row.strip()}\n" for row in grid.split("\n")),
        team=team,
        enemies=tuple(_ask_placement(questions, mission, *each) for each in enumerate(known, 1)),
        allies=_ask_squares(questions, "allies", "Allies start at", old.allies),
        vehicle=_ask_square(questions, "vehicle", "Vehicle's top left", old.vehicle),
        landing=_ask_square(questions, "landing", "Landing zone's middle", old.landing),
    )


def map_answers(battle_map: BattleMap) -> dict[str, str]:
    """What to give `ask_map` for this map. Its placements must name enemies by id."""
    answers = {
        "name": battle_map.name,
        "grid": "\n".join(battle_map.rows),
        "team": _typed(battle_map.team),
        "positions": str(len(battle_map.enemies)),
        "allies": _typed(battle_map.allies),
        "vehicle": str(battle_map.vehicle or ""),
        "landing": str(battle_map.landing or ""),
    }
    for number, placement in enumerate(battle_map.enemies, 1):
        answers[f"group-{number}"] = placement.group or NONE
        answers[f"at-{number}"] = _typed(placement.at)
    return answers


def _typed(squares: tuple[Square, ...]) -> str:
    return " ".join(map(str, squares))


def _ask_placement(
    questions: Questions, mission: Mission, number: int, old: Placement
) -> Placement:
    groups, label = mission.labels("enemies"), f"  Position {number} is for"
    return Placement(
        group=ask_one(questions, f"group-{number}", label, groups, old.group, "any enemies"),
        at=_ask_squares(questions, f"at-{number}", f"  Position {number}", old.at, PROSE_LENGTH),
    )


def _ask_squares(
    questions: Questions, id: str, label: str, old: tuple[Square, ...], limit: int = LINE_LENGTH
) -> tuple[Square, ...]:
    typed = questions.text(id, label, _typed(old), limit=limit, hint=_SQUARES_HINT)
    words = re.sub(r"(?<=\d) ?, ?(?=\d)", ",", " ".join(typed.split())).split()
    squares = {word: parse_square(word) for word in words}
    if bad := [word for word, square in squares.items() if square is None]:
        fault = f'"{bad[0][:NAME_LENGTH]}" is not a square. Give a column and a row, such as 12,3.'
        questions.problem(f"{label.strip()}: {fault}")
    return tuple(filter(None, map(squares.get, words)))


def _ask_square(questions: Questions, id: str, label: str, old: Square | None) -> Square | None:
    hint = "A column and a row, counted from 0, such as 12,3. It may be left empty."
    typed = questions.text(id, label, str(old or ""), limit=NAME_LENGTH, hint=hint)
    if typed and parse_square(typed) is None:
        questions.problem(f"{label}: give one column and one row, such as 12,3.")
    return parse_square(typed)
