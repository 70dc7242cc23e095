"""The war room on a tour: two missions of which the team can take one, or the first or the last."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain
from typing import NamedTuple

from ctov_tui.fireteam.campaign.downtime import WarRoom
from ctov_tui.fireteam.campaign.war_room import MissionFile, MissionGenerator, short_name
from ctov_tui.fireteam.missions.lots import lot, one_of
from ctov_tui.fireteam.missions.summary import outline, told_texts
from ctov_tui.fireteam.model.boundaries import touches
from ctov_tui.fireteam.model.campaign import Campaign
from ctov_tui.fireteam.model.enums import MissionType
from ctov_tui.fireteam.model.front import Front
from ctov_tui.fireteam.model.mission import Mission
from ctov_tui.fireteam.model.tour import MISSIONS_IN_A_TOUR, Aim, Tour
from ctov_tui.fireteam.phases import take_mission
from ctov_tui.fireteam.tour import nemesis
from ctov_tui.fireteam.transition import Ask, Effect, Offer, Transition
from ctov_tui.kernel.events import Tone
from ctov_tui.kernel.forms import Questions
from ctov_tui.kernel.records import evolve
from ctov_tui.kernel.seats import COMMANDER


class TourMissions(NamedTuple):
    opening: Mission
    finale: Mission


_TYPES = {
    Aim.SUPPLIES: (
        MissionType.SABOTAGE,
        MissionType.INTERDICTION,
        MissionType.SEARCH_AND_DESTROY,
        MissionType.ASSASSINATION,
    ),
    Aim.KNOWLEDGE: (
        MissionType.RECONNAISSANCE,
        MissionType.SEARCH_AND_RESCUE,
        MissionType.EXTRACTION,
        MissionType.SPECIAL_RECONNAISSANCE,
    ),
    Aim.PEOPLE: (
        MissionType.ESCORT,
        MissionType.CIVILIAN_PROTECTION,
        MissionType.GUERRILLA_WARFARE_SUPPORT,
        MissionType.COUNTERINSURGENCY,
    ),
}
"""Roughly the easiest first."""
_FINALE_FLAGS = {
    Aim.SUPPLIES: ("supplies-whole", "supplies-cut"),
    Aim.KNOWLEDGE: ("lair-unknown", "lair-known"),
    Aim.PEOPLE: ("people-afraid", "people-with-us"),
}
_GENERATED_TRIES = 6


def begin_offer() -> Offer:
    def begin(game: Transition) -> None:
        game.state = evolve(game.state, tour=Tour())
        game.become(WarRoom())

    detail = f"{MISSIONS_IN_A_TOUR} missions against one enemy"
    return Offer("tour", "Begin a tour of duty", begin, detail, "a", rule="tour")


def tour_room(
    state: Campaign,
    ends: TourMissions,
    files: Sequence[MissionFile],
    generate: MissionGenerator | None,
    front: Front,
) -> Ask:
    tour = state.tour
    assert tour is not None
    lines = list(_the_record(tour)) if tour.played else []
    if not tour.played or tour.at_the_finale or front.over:
        mission = _finale(ends.finale, tour) if tour.played else ends.opening
        take = partial(_take, mission, None, None, True)
        offers = [_offer("mission-tour", mission, outline(mission), take, front.about(mission))]
        title = "The last mission" if tour.played else "The first mission"
    else:
        aims = [list(Aim)[(state.salt + tour.played + step) % len(Aim)] for step in (0, 1)]
        pair = [(aim, _mission_for(state, aim, files, generate, front)) for aim in aims]
        own = [each.mission for each in files if not each.built_in]
        offers = [
            _offer(
                f"mission-{aim}",
                mission,
                f"{nemesis.AIMS[aim]}; {outline(mission)}",
                partial(
                    _take,
                    nemesis.with_his_answer(mission, tour.last_won),
                    aim,
                    other,
                    mission not in own,
                ),
                front.about(mission, built_in=mission not in own)
                + _what_is_at_stake(tour, aim, other[0]),
            )
            for (aim, mission), other in zip(pair, reversed(pair), strict=True)
        ]
        title = f"Mission {tour.played + 1} of {MISSIONS_IN_A_TOUR}: take one, and let the other go"
        lines += [nemesis.ANSWERS[tour.last_won]] if tour.last_won else []
    lines += front.lines[:1]
    offers.append(Offer("back", "Back to the team", Transition.pop, key="b"))
    offers.append(Offer("tour-leave", "Give up the tour", key="x", form=_ask_to_leave))
    return Ask("war-room", COMMANDER.id, title, offers, lines, "tour")


def _offer(id: str, mission: Mission, detail: str, take: Effect, about: str) -> Offer:
    return Offer(id, short_name(mission), take, detail, about=about.strip())


def _what_is_at_stake(tour: Tour, aim: Aim, passed: Aim) -> str:
    after = evolve(tour, let_go=tour.let_go | {passed: tour.let_go.get(passed, 0) + 1})
    if tour.holds(passed) and not after.holds(passed):
        return f' Taking it loses your hold on "{nemesis.AIMS[passed]}".'
    return f" Hold this aim, and {nemesis.PAYOFFS[aim]}."


def _the_record(tour: Tour) -> Iterator[str]:
    yield "An aim is held once it is won, unless it has been let go more often than won."
    for aim, words in nemesis.AIMS.items():
        score = f"won {tour.won.get(aim, 0)}, let go {tour.let_go.get(aim, 0)}"
        yield f"{words}: {'held' if tour.holds(aim) else 'not held'} ({score})."


def _finale(mission: Mission, tour: Tour) -> Mission:
    """Each of its secrets is settled by the record."""
    settled = {str(aim): (flags[tour.holds(aim)],) for aim, flags in _FINALE_FLAGS.items()}
    settled["losses"] = ("someone-lost" if tour.losses else "nobody-lost",)
    return evolve(mission, secrets=mission.secrets | settled)


def _mission_for(
    state: Campaign,
    aim: Aim,
    files: Sequence[MissionFile],
    generate: MissionGenerator | None,
    front: Front,
) -> Mission:
    """A written one that is new to this team and within its boundaries, or else a generated one."""
    assert state.tour is not None
    seen = {*state.tour.offered, *(each.name for each in state.history)}
    written = [
        each.mission
        for kind in _TYPES[aim]
        for each in files
        if each.mission.type is kind and each.mission.scenes and not each.mission.tips
    ]
    fresh = [each for each in written if each.name not in seen and not _crosses(each, state)]
    if fresh or generate is None:
        wanted = list(filter(front.wants, fresh))
        return one_of(state, (wanted or fresh)[:2] or written, "tour", aim)
    drawn = (
        generate(
            one_of(state, _TYPES[aim], aim, n),
            "",
            lot(state, aim, n) % 10**6,
            None,
            state.boundaries,
        )
        for n in range(_GENERATED_TRIES)
    )
    first = next(drawn)
    return next((each for each in chain([first], drawn) if not _crosses(each, state)), first)


def _crosses(mission: Mission, state: Campaign) -> bool:
    return bool(state.boundaries) and touches(" ".join(told_texts(mission)), state.boundaries)


def _take(
    mission: Mission,
    aim: Aim | None,
    other: tuple[Aim, Mission] | None,
    built_in: bool,
    game: Transition,
) -> None:
    assert game.state.tour is not None
    passed, name = (other[0], other[1].name) if other else (None, "")
    tour = evolve(game.state.tour, taken=aim, passed=passed, passed_name=name)
    if aim is None and tour.played:
        before_it = MISSIONS_IN_A_TOUR - 1
        skipped = tour.skipped + before_it - tour.played
        tour = evolve(tour, played=before_it, told=before_it, skipped=skipped)
    game.state = evolve(game.state, tour=tour)
    game.pop()
    take_mission(game, mission, built_in=built_in)


def _ask_to_leave(questions: Questions) -> Effect:
    questions.note("The team goes on, with any mission that you like. The tour cannot be resumed.")

    def leave(game: Transition) -> None:
        assert game.state.tour is not None
        game.state = evolve(game.state, tour=evolve(game.state.tour, left=True))
        game.log("TourEnded", "The team gives up the tour.", Tone.ASIDE)
        game.become(WarRoom())

    return leave
