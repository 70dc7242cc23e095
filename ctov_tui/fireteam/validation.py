"""Checks a campaign that has been read from a save, which someone may have edited by hand."""

from collections.abc import Iterator

from attrs import fields, has

from ctov_tui.fireteam.battlefield.board_errors import board_problems
from ctov_tui.fireteam.campaign.after_action import AfterActionReview, ReturnToBase
from ctov_tui.fireteam.engine import Fireteam
from ctov_tui.fireteam.maps.errors import fatal_problems
from ctov_tui.fireteam.missions.map_errors import map_place
from ctov_tui.fireteam.missions.runner import SceneInPlay
from ctov_tui.fireteam.model.campaign import NOBODY, Campaign
from ctov_tui.fireteam.model.catalog import Definition
from ctov_tui.fireteam.model.gear import slots
from ctov_tui.fireteam.model.soldier import Soldier
from ctov_tui.fireteam.phases import Base, Briefing, Introductions, NarrativePlay
from ctov_tui.kernel.problems import Problem, Problems
from ctov_tui.kernel.seats import COMMANDER
from ctov_tui.kernel.stored import key_of
from ctov_tui.kernel.words import did_you_mean

_NAMES_A_SOLDIER = {"soldier", "lead", "patient", "casualty", "flanks", "stands_in_for", "queue"}
_NAMES_A_SOLDIER |= {"dragging", "driver"}
_HOLDS_FACES = {"commander", "dice", "theirs"}
_NEEDS_A_MISSION = (
    Introductions,
    Briefing,
    NarrativePlay,
    SceneInPlay,
    ReturnToBase,
    AfterActionReview,
)


def validate(state: Campaign) -> list[Problem]:
    """What would keep a state from being played. No rule's limit is checked here."""
    problems = []
    ids: list[str] = []
    for roster in ("team", "bench"):
        for number, soldier in enumerate(getattr(state, roster), 1):
            place = f'{roster}[{number} "{soldier.id}"]'
            if soldier.id in (*ids, "", NOBODY) or "," in soldier.id:
                fault = "is empty, used twice or holds a comma. Choose another."
                problems.append(Problem(f"{place}.id", fault))
            ids.append(soldier.id)
    for name in ("team", "fight", "evac", "stack", "requests", "secret_check"):
        problems += _references(name, getattr(state, name), ids)
    if not state.stack or not isinstance(state.stack[0], Base):
        problems.append(Problem("stack", 'must begin with an entry whose kind is "base".'))
    afield = state.progress.begun or any(isinstance(each, _NEEDS_A_MISSION) for each in state.stack)
    if afield and state.mission is None:
        problems.append(Problem("mission", "is missing, though one is under way. Put it back."))
    for number, each in enumerate(state.mission.maps if state.mission else (), 1):
        if faults := fatal_problems(each):
            problems += Problems(faults).inside(f"mission.{map_place(number, each)}")
    for index, draft in enumerate(state.drafts, 1):
        for number, each in enumerate(draft.mission.maps, 1):
            place = f"drafts[{index}].mission.{map_place(number, each)}"
            problems += Problems(faults).inside(place) if (faults := fatal_problems(each)) else ()
    if any(each.apart and (each.bleeding or not state.progress.begun) for each in state.team):
        problems.append(Problem("team", 'nobody is "apart" at base, or while Bleeding Out.'))
    if state.fight:
        problems += Problems(faults).inside("fight") if (faults := board_problems(state)) else ()
    if state.casualties and not state.progress.begun:
        problems.append(Problem("team", 'nobody bleeds out between missions. Use "active".'))
    return problems or list(_stuck(state))


def beyond_the_rules(state: Campaign) -> Iterator[Problem]:
    """Values that play would not produce today. They may be from older rules, so they load."""
    for roster in ("team", "bench"):
        for number, soldier in enumerate(getattr(state, roster), 1):
            place = f'{roster}[{number} "{soldier.id}"]'
            yield from (Problem(f"{place}.{key}", text) for key, text in _excesses(soldier))


def _excesses(soldier: Soldier) -> Iterator[tuple[str, str]]:
    if soldier.morale > soldier.max_morale:
        yield "morale", f"is {soldier.morale}, above their full Morale of {soldier.max_morale}."
    if soldier.damage >= soldier.threshold:
        yield "damage", f"is {soldier.damage}, and their Threshold is {soldier.threshold}."
    for key in ("gear", "loadout"):
        if (used := slots(getattr(soldier, key))) > soldier.capacity:
            yield key, f"takes {used} slots, and they have {soldier.capacity}."


def _stuck(state: Campaign) -> Iterator[Problem]:
    """Whatever else is wrong shows when the game is asked what comes next."""
    engine = Fireteam()
    try:
        engine.view(state, COMMANDER)
        playable = bool(engine.prompts(state, COMMANDER))
    except (AssertionError, LookupError, RuntimeError, StopIteration, ValueError):
        playable = False
    if not playable:
        place = f"stack[{len(state.stack)}]"
        yield Problem(place, "does not fit the rest of the campaign. Undo the edit, or remove it.")


def _references(place: str, value: object, ids: list[str]) -> Iterator[Problem]:
    key = place.rpartition(".")[2].partition("[")[0]
    if isinstance(value, tuple):
        if key in _HOLDS_FACES and not all(1 <= face <= 6 for face in value):
            yield Problem(place, "holds a face that no die has. Use 1 to 6.")
        for number, each in enumerate(value, 1):
            yield from _references(f"{place}[{number}]", each, ids)
    elif isinstance(value, Definition):
        return  # An item or a MOS names no Soldier, and there are many of them to go through.
    elif has(kind := type(value)):
        for field in fields(kind):
            yield from _references(f"{place}.{key_of(field)}", getattr(value, field.name), ids)
    elif key in _NAMES_A_SOLDIER and value not in (*ids, "", NOBODY):
        yield Problem(place, f'there is no Soldier "{value}". {did_you_mean(str(value), ids)}')
