"""The war room: which mission comes next, and why."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from zlib import crc32

from attrs import evolve, frozen

from ctov_tui.fireteam.commander.edit_hub import ask_mission
from ctov_tui.fireteam.model.campaign import Campaign
from ctov_tui.fireteam.model.enums import Difficulty, MissionType
from ctov_tui.fireteam.model.mission import Mission
from ctov_tui.fireteam.phases import take_mission
from ctov_tui.fireteam.transition import Ask, Effect, Offer, Transition
from ctov_tui.kernel.forms import Questions
from ctov_tui.kernel.seats import COMMANDER
from ctov_tui.kernel.words import alike, count, name_key

Generator = Callable[[MissionType | None, str, int], Mission]

REGIONS = ("Zovena", "Donovia", "Ariana", "Zaristan")
MOST_FAULTS_SHOWN = 2


@frozen
class MissionFile:
    """A written mission on the shelf."""

    id: str
    """It stays the same when other files come and go."""
    source: str
    """Where it is, in words: what tells two missions of one name apart."""
    mission: Mission


def namesakes(files: Sequence[MissionFile]) -> set[str]:
    """The ids of the files whose mission could be mistaken for another."""
    times = Counter(name_key(short_name(each.mission)) for each in files)
    return {each.id for each in files if times[name_key(short_name(each.mission))] > 1}


def short_name(mission: Mission) -> str:
    return mission.name.removeprefix("Operation ")


@frozen
class FrontMission:
    """A mission that a theater's front asks for."""

    hex: str
    place: str
    type: MissionType
    promise: str
    make: Callable[[], Mission]


@frozen
class Front:
    lines: Sequence[str]
    taskings: Sequence[FrontMission]


def war_room(
    state: Campaign,
    shelf: Sequence[MissionFile | str],
    generate: Generator | None,
    front: Front | None,
) -> Ask:
    """First the front's needs, then what follows from the last mission, then what is new."""
    played = {name_key(record.name) for record in state.history}
    last = state.history[-1] if state.history else None

    def follows(mission: Mission) -> bool:
        sequels = last.sequels if last else ()
        return any(alike(mission.name, name) for name in sequels)

    def was_played(mission: Mission) -> bool:
        return name_key(mission.name) in played

    def rank(file: MissionFile) -> tuple[int, ...]:
        mission = file.mission
        hardness = list(Difficulty).index(mission.difficulty or Difficulty.STANDARD)
        return (was_played(mission), not follows(mission), bool(mission.tips), hardness)

    def describe(file: MissionFile) -> str:
        mission = file.mission
        facts = [file.source if file.id in confusable else "", mission.type.label]
        facts.append("guided" if mission.tips else mission.difficulty or "")
        facts.append("played" if was_played(mission) else ("follows" if follows(mission) else ""))
        return ", ".join(filter(None, facts))

    files = [each for each in shelf if isinstance(each, MissionFile)]
    confusable = namesakes(files)
    offers = [
        Offer(
            f"mission-{each.id}",
            short_name(each.mission),
            partial(_choose, each.mission),
            describe(each),
        )
        for each in sorted(files, key=rank)
    ]
    unwritten = [
        Offer("own", "Your own mission", None, "improvise it, or build it here", "m", _ask_own)
    ]
    if generate:
        form = partial(_ask_generated, state, generate)
        unwritten.append(
            Offer("generated", "Generate a mission", None, "any type, any region", "r", form)
        )
    back = Offer("back", "See to the team first", Transition.pop, key="b")
    lines = []
    if last:
        lines.append(f"Last: {last.name}, {'not ' if not last.success else ''}accomplished.")
    faults = [each for each in shelf if isinstance(each, str)]
    lines += faults[:MOST_FAULTS_SHOWN]
    if (more := len(faults) - MOST_FAULTS_SHOWN) > 0:
        lines.append(f"And {count(more, 'other file')} in missions/ that cannot be used.")
    if front:
        lines += front.lines
        offers[:0] = [
            Offer(
                f"mission-{each.type}-{each.hex}",
                each.place,
                partial(_answer, each),
                f"{each.type.label}: {each.promise}",
            )
            for each in front.taskings
        ]
    title, rule = "Which mission is next?", "war-room" if front else "missions"
    return Ask("war-room", COMMANDER.id, title, [*unwritten, *offers, back], lines, rule)


def _ask_own(questions: Questions) -> Effect:
    return partial(_choose, ask_mission(questions, None))


def _ask_generated(state: Campaign, generate: Generator, questions: Questions) -> Effect:
    types = {"": "any", **{str(kind): kind.label for kind in MissionType}}
    kind = questions.pick("type", "Type", types)
    region = questions.pick("region", "Region", {"": "any", **{name: name for name in REGIONS}})
    usual = crc32(f"{state.name}/{len(state.history)}".encode()) % 10_000
    seed = questions.number("seed", "Seed", usual, 0, 9_999_999)
    mission = generate(MissionType(kind) if kind else None, region, seed)
    questions.note(f"{mission.name}. {mission.briefing}")
    return partial(_choose, mission)


def _answer(tasking: FrontMission, game: Transition) -> None:
    _choose(tasking.make(), game)
    game.progress = evolve(game.progress, front=tasking.hex)


def _choose(mission: Mission, game: Transition) -> None:
    game.pop()
    take_mission(game, mission)
