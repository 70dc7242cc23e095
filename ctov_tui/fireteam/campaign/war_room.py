"""Downtime between missions: the war room, where the next mission is chosen."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from attrs import frozen

from ctov_tui.fireteam.commander.hub_forms import ask_new_mission
from ctov_tui.fireteam.journal.memory import Memory, verdict
from ctov_tui.fireteam.missions.errors import mission_errors
from ctov_tui.fireteam.missions.lots import lot
from ctov_tui.fireteam.missions.summary import outline
from ctov_tui.fireteam.model.campaign import Campaign
from ctov_tui.fireteam.model.enums import Difficulty, MissionType, Size
from ctov_tui.fireteam.model.front import Front, FrontMission
from ctov_tui.fireteam.model.mission import Mission
from ctov_tui.fireteam.phases import take_mission
from ctov_tui.fireteam.transition import Ask, Effect, Offer, Transition
from ctov_tui.fireteam.views.subjects import as_known
from ctov_tui.kernel.forms import Questions
from ctov_tui.kernel.seats import COMMANDER, ONLOOKER
from ctov_tui.kernel.words import alike, count, name_key


class Contact(NamedTuple):
    """Someone from the campaign journal, and the village where the team last met them."""

    name: str
    village: str = ""
    text: str = ""
    demeanor: str = ""


MissionGenerator = Callable[[MissionType | None, str, int, Contact | None, Sequence[str]], Mission]
"""Makes a mission from a type, a region and a seed. None and "" leave the choice to the seed."""

REGIONS = ("Zovena", "Donovia", "Ariana", "Zaristan")
MOST_UNUSABLE_SHOWN = 2


@frozen
class MissionFile:
    """A mission that was read from a file, the user's own or a packaged one."""

    id: str
    """It stays the same when other files come and go."""
    source: str
    """Where it came from. It is shown when two missions have the same name."""
    mission: Mission
    built_in: bool = False


def namesakes(files: Sequence[MissionFile]) -> set[str]:
    """The ids of the files whose mission has the same name as another's."""
    times = Counter(name_key(short_name(each.mission)) for each in files)
    return {each.id for each in files if times[name_key(short_name(each.mission))] > 1}


def short_name(mission: Mission) -> str:
    return mission.name.removeprefix("Operation ")


def war_room(
    state: Campaign,
    shelf: Sequence[MissionFile | str],
    generate: MissionGenerator | None,
    front: Front,
    memory: Callable[[], Memory] = Memory,
) -> Ask:
    """The prompt for the next mission. A string on the `shelf` says why a file cannot be used."""
    offers = [
        Offer("own", "Your own mission", None, "improvise it, or build it here", "m", _ask_own)
    ]
    if generate:
        form = partial(_ask_generated, state, generate, memory, front)
        detail = "any type, any region"
        offers.append(Offer("generated", "Generate a mission", None, detail, "r", form))
    faults = {
        number: mission_errors(d.mission, paths=False) for number, d in enumerate(state.drafts)
    }
    offers += _draft_offers(state, [number for number in faults if not faults[number]])
    offers += map(_front_offer, front.taskings)
    offers += _file_offers(state, [each for each in shelf if isinstance(each, MissionFile)], front)
    offers.append(Offer("back", "Back to the team", Transition.pop, key="b"))

    lines = []
    if state.history:
        last = state.history[-1]
        lines.append(f"Last mission: {last.name}, {verdict(last.success)}.")
    lines += [
        f"Not ready: {state.drafts[number].mission.name} has {count(len(errors), 'thing')} to mend."
        for number, errors in faults.items()
        if errors
    ]
    unusable = [each for each in shelf if isinstance(each, str)]
    lines += unusable[:MOST_UNUSABLE_SHOWN]
    if (more := len(unusable) - MOST_UNUSABLE_SHOWN) > 0:
        lines.append(f"And {count(more, 'other file')} that cannot be used.")
    lines += front.lines
    rule = "war-room" if front.lines else "missions"
    return Ask("war-room", COMMANDER.id, "Which mission is next?", offers, lines, rule)


def _draft_offers(state: Campaign, ready: Iterable[int]) -> Iterator[Offer]:
    """The latest first. One that has been played is listed, but is not the suggestion."""
    played = {name_key(record.name) for record in state.history}
    for number in sorted(ready, reverse=True):
        mission = state.drafts[number].mission
        fresh = name_key(mission.name) not in played
        yield Offer(
            f"mission-draft-{number}" if fresh else f"played-draft-{number}",
            short_name(mission),
            partial(_choose, mission),
            f"{mission.type.label}, prepared{'' if fresh else ', played'}",
        )


def _front_offer(wanted: FrontMission) -> Offer:
    id, detail = f"mission-{wanted.type}-{wanted.hex}", f"{wanted.type.label}: {wanted.promise}"
    return Offer(id, wanted.place, partial(_choose_for_front, wanted), detail)


def _file_offers(state: Campaign, files: Sequence[MissionFile], front: Front) -> list[Offer]:
    """Sorted by: not yet played, a sequel, not a tutorial, wanted at the front, easiest."""
    played = {name_key(record.name) for record in state.history}
    sequels = state.history[-1].sequels if state.history else ()
    confusable = namesakes(files)

    def follows(mission: Mission) -> bool:
        return any(alike(mission.name, name) for name in sequels)

    def was_played(mission: Mission) -> bool:
        return name_key(mission.name) in played

    def rank(file: MissionFile) -> tuple[int, ...]:
        mission = file.mission
        difficulty = list(Difficulty).index(mission.difficulty or Difficulty.STANDARD)
        story = (was_played(mission), not follows(mission), bool(mission.tips))
        return (*story, not front.wants(mission), difficulty)

    def describe(file: MissionFile) -> str:
        mission = file.mission
        facts = [file.source if file.id in confusable else "", mission.type.label]
        facts.append(outline(mission))
        if was_played(mission):
            facts.append("played")
        elif follows(mission):
            facts.append("a sequel")
        return ", ".join(filter(None, facts))

    return [
        Offer(
            f"mission-{each.id}",
            short_name(each.mission),
            partial(_choose, each.mission, built_in=each.built_in),
            describe(each),
            about=front.about(each.mission, built_in=each.built_in),
        )
        for each in sorted(files, key=rank)
    ]


def _ask_own(questions: Questions) -> Effect:
    return partial(_choose, ask_new_mission(questions))


def _ask_generated(
    state: Campaign,
    generate: MissionGenerator,
    memory: Callable[[], Memory],
    front: Front,
    questions: Questions,
) -> Effect:
    mission = ask_generated_mission(state, generate, memory(), questions, front.rename)
    return partial(_choose, mission, built_in=True)


def _ask_contact(memory: Memory, region: str, questions: Questions) -> Contact | None:
    """Someone that the players have met, in that region if one has been chosen."""
    met: dict[str, Contact] = {}
    for hub in reversed(memory.hubs):
        villages = (p.name for p in hub.locations if p.size is Size.VILLAGE and not p.hidden)
        village = next(villages, "")
        for person in hub.people if not region or alike(hub.region, region) else ():
            if not person.hidden and (known := as_known(memory.about(person), ONLOOKER)):
                met.setdefault(known.id, Contact(known.name, village, known.text, person.demeanor))
    if not met:
        return None
    labels = {"": "someone new", **{id: each.name for id, each in met.items()}}
    return met.get(questions.pick("contact", "Local contact", labels))


def ask_generated_mission(
    state: Campaign,
    generate: MissionGenerator,
    memory: Memory,
    questions: Questions,
    rename: Callable[[str], str] = str,
) -> Mission:
    types = {"": "any", **{str(kind): kind.label for kind in MissionType}}
    kind = questions.pick("type", "Type", types)
    region = questions.pick("region", "Region", {"": "any", **{name: name for name in REGIONS}})
    default_seed = lot(state, "generated") % 10_000
    seed = questions.number("seed", "Seed", default_seed, 0, 9_999_999)
    contact = _ask_contact(memory, region, questions)
    mission = generate(MissionType(kind) if kind else None, region, seed, contact, state.boundaries)
    questions.note(rename(f"{mission.name}. {mission.briefing}"))
    return mission


def _choose_for_front(wanted: FrontMission, game: Transition) -> None:
    _choose(wanted.make(game.state.boundaries), game, built_in=True, hex=wanted.hex)


def _choose(mission: Mission, game: Transition, *, built_in: bool = False, hex: str = "") -> None:
    game.pop()
    take_mission(game, mission, built_in=built_in, hex=hex)
