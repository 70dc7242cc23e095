"""A few sentences for someone who is coming back to the game. All are public."""

from collections.abc import Iterator, Sequence
from textwrap import shorten

from ctov_tui.fireteam.journal.memory import Memory, verdict
from ctov_tui.fireteam.model.campaign import Campaign
from ctov_tui.fireteam.model.enums import Progress
from ctov_tui.fireteam.model.memory import Part
from ctov_tui.fireteam.views.journal import finished_missions
from ctov_tui.fireteam.views.subjects import known_subjects
from ctov_tui.fireteam.views.view import known_mission
from ctov_tui.kernel.events import Event
from ctov_tui.kernel.seats import ONLOOKER
from ctov_tui.kernel.words import listing, sentence

MOST_LISTED = 3
MOST_HIGHLIGHTS = 5
_HIGHLIGHTS = (
    ("SoldierLost", "MissionLost", "Evacuated", "HelicopterCrashed", "MissionBriefed"),
    ("ObjectiveSettled", "BleedingStarted", "ThreadSettled", "SoldierJoined", "TeamSplit"),
    ("ChoiceMade", "FightWon", "ContactBroken", "InjurySustained", "Revealed", "GearFound"),
    ("SceneBegan", "TeamMoved", "JournalWritten", "ConditionBegan"),
)
"""Kinds of event, those that matter most first."""
_WEIGHTS = {kind: weight for weight, kinds in enumerate(_HIGHLIGHTS) for kind in kinds}


def previously(state: Campaign, memory: Memory) -> list[str]:
    """Empty until a first mission has been briefed."""
    threads = [
        each.name for each in known_subjects(memory, ONLOOKER, Part.THREADS) if not each.closed
    ]
    lines = [_last_mission(state, memory), *_this_mission(state)]
    if threads:
        lines.append(sentence(f"Open threads: {_some(threads)}"))
    return list(filter(None, lines))


def _some(things: Sequence[str]) -> str:
    more = f"; and {len(things) - MOST_LISTED} more" if len(things) > MOST_LISTED else ""
    return "; ".join(things[:MOST_LISTED]) + more


def _last_mission(state: Campaign, memory: Memory) -> str:
    if not (finished := finished_missions(state)):
        return ""
    service = memory.missions[-1].service if memory.missions else ()
    fell = {each.soldier for each in service if each.fell}
    lost = listing(each.name for each in state.bench if each.id in fell)
    last = finished[-1]
    return f"{last.name} was {verdict(last.success)}." + (f" The team lost {lost}." if lost else "")


def _this_mission(state: Campaign) -> Iterator[str]:
    if (mission := known_mission(state, ONLOOKER)) is None:
        return
    scenes = filter(None, map(mission.scene, state.progress.visited))
    way = ", then ".join([scene.title for scene in scenes if scene.title][-MOST_LISTED:])
    place = state.location(state.progress.location)
    where = f", at {place.name}" if place and not place.hidden else ""
    yield f"The team is on {mission.name}{where}." + (f" Lately: {way}." if way else "")
    goals = [e.name for e in mission.objectives if e.progress is Progress.OPEN and not e.hidden]
    if goals:
        yield sentence(f"Still to do: {_some(goals)}")


def while_away(missed: Sequence[Event]) -> str:
    """The few events that matter most, in the order that they happened."""
    notable = [each for each in missed if each.kind in _WEIGHTS and not each.audience]
    ranked = sorted(range(len(notable)), key=lambda n: (_WEIGHTS[notable[n].kind], -n))
    told = (notable[number].text for number in sorted(ranked[:MOST_HIGHLIGHTS]))
    said = " ".join(sentence(shorten(text, 70, placeholder="...")) for text in told)
    return f"While you were away: {said}" if said else ""
