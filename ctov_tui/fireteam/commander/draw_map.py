"""Preparing a mission's maps: painting the ground, and setting where everyone starts."""

from collections.abc import Iterator
from functools import partial

from ctov_tui.fireteam.commander.edit_board import TERRAIN_CHOICES, TERRAIN_OF_CHOICE
from ctov_tui.fireteam.maps.errors import map_problems
from ctov_tui.fireteam.maps.terrain import terrain_of
from ctov_tui.fireteam.missions.battle_maps import reference_to
from ctov_tui.fireteam.model.battle_map import BattleMap, Placement, painted
from ctov_tui.fireteam.model.mission import Mission
from ctov_tui.fireteam.tactics.square_field import ask_square
from ctov_tui.fireteam.transition import Effect, Offer, Transition
from ctov_tui.kernel.events import Tone
from ctov_tui.kernel.forms import Questions
from ctov_tui.kernel.records import evolve
from ctov_tui.kernel.squares import Square

_STARTS = {
    "team": "a Soldier's start",
    "allies": "an ally's start",
    "vehicle": "the vehicle's top left",
    "landing": "the landing zone's middle",
    "enemy ": "a start for any enemy",
}


def drawing_actions(mission: Mission) -> Iterator[Offer]:
    for number, battle_map in enumerate(mission.maps, 1):
        form, label = partial(_ask_edit, mission, battle_map), f"Draw on a map: {battle_map.name}"
        yield Offer(f"draw-{number}", label, form=form, rule="map-editing", group="Hub")


def _ask_edit(mission: Mission, old: BattleMap, questions: Questions) -> Effect:
    groups = {f"enemy {each.id}": f"a start for {each.name}" for each in mission.enemies}
    tool = questions.pick("terrain", "With", TERRAIN_CHOICES | _STARTS | groups, "low")
    terrain = terrain_of(old.grid)
    middle = {Square(terrain.width // 2, terrain.height // 2): "the middle"}
    square = ask_square(questions, "Where", terrain, middle, map=reference_to(old), repeats=True)
    if tool in TERRAIN_OF_CHOICE:
        new = evolve(old, grid=painted(old.grid, (square,), TERRAIN_OF_CHOICE[tool]))
    else:
        new = _with_start(old, tool, square)
        questions.note("On a square that already has that start, this takes it away.")
    for problem in map_problems(new)[:1]:
        questions.problem(f"That would spoil the map: {problem.place} {problem.message}")

    def edit(game: Transition) -> None:
        maps = tuple(new if each is old else each for each in game.mission.maps)
        game.mission = evolve(game.mission, maps=maps)
        game.log("MapDrawn", f'"{old.name}" is changed at {square}.', Tone.ASIDE, secret=True)

    return edit


def _with_start(old: BattleMap, tool: str, square: Square) -> BattleMap:
    def toggled(squares: tuple[Square, ...]) -> tuple[Square, ...]:
        return tuple(s for s in squares if s != square) if square in squares else (*squares, square)

    if tool == "team":
        return evolve(old, team=toggled(old.team))
    if tool == "allies":
        return evolve(old, allies=toggled(old.allies))
    if tool == "vehicle":
        return evolve(old, vehicle=None if old.vehicle == square else square)
    if tool == "landing":
        return evolve(old, landing=None if old.landing == square else square)
    group, placements = tool.removeprefix("enemy "), list(old.enemies)
    own = [each for each in placements if each.group == group] or [Placement(group=group, at=())]
    placement = next((each for each in own if square in each.at), own[0])
    changed = evolve(placement, at=toggled(placement.at))
    placements = [changed if each is placement else each for each in placements]
    if placement not in old.enemies:
        placements.append(changed)
    return evolve(old, enemies=tuple(each for each in placements if each.at))
