"""Mission Details: the Commander's action that adds, changes or removes a battle map."""

from functools import partial

from ctov_tui.fireteam.commander.form_fields import NEW
from ctov_tui.fireteam.commander.map_forms import ask_map, map_labels
from ctov_tui.fireteam.maps.errors import map_problems
from ctov_tui.fireteam.maps.generators.sketch import COLUMNS, ROWS
from ctov_tui.fireteam.missions.battle_maps import fights_on, is_taken, replacing_map
from ctov_tui.fireteam.model.battle_map import GROUND, BattleMap
from ctov_tui.fireteam.model.mission import MOST_MAPS, Mission
from ctov_tui.fireteam.transition import Effect, Transition
from ctov_tui.kernel.events import Tone
from ctov_tui.kernel.forms import Questions
from ctov_tui.kernel.records import evolve

EDIT_MAPS = "hub-maps"
_OPEN_GROUND = BattleMap(name="", grid=f"{GROUND * COLUMNS}\n" * ROWS)


def ask_map_edit(mission: Mission, questions: Questions) -> Effect:
    choices = {NEW: "a new one"} if len(mission.maps) < MOST_MAPS else {}
    which = questions.pick("which", "Map", choices | map_labels(mission), leads=True)
    old = None if which == NEW else mission.maps[int(which) - 1]
    new = ask_map(questions, mission, old or _OPEN_GROUND)
    others = tuple(each for each in mission.maps if each is not old)
    if old and questions.yes_no("remove", "Remove it"):
        for scene in fights_on(mission, old):
            questions.problem(f'The scene "{scene.label}" is fought on it. Change that first.')
        return partial(_edit, evolve(mission, maps=others), f'removes the map "{old.name}"')
    if is_taken(new.name, others):
        questions.problem(f'The mission already has a map called "{new.name}".')
    for problem in map_problems(new):
        questions.problem(f"{problem.place.capitalize()}: {problem.message}")
    if old:
        return partial(_edit, replacing_map(mission, old, new), f'edits the map "{new.name}"')
    questions.note('To fight on it, choose it as the "Battle map" of a combat scene.')
    return partial(_edit, evolve(mission, maps=(*others, new)), f'adds the map "{new.name}"')


def _edit(edited: Mission, what: str, game: Transition) -> None:
    game.mission = edited
    game.log("SceneEdited", f"The Commander {what}.", Tone.ASIDE, secret=True)
