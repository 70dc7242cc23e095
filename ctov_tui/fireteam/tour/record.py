"""Counting a mission towards the tour, and telling what came of it."""

from collections.abc import Sequence

from ctov_tui.fireteam.model.campaign import Campaign
from ctov_tui.fireteam.model.enums import Status
from ctov_tui.fireteam.model.soldier import Soldier
from ctov_tui.fireteam.model.tour import MISSIONS_IN_A_TOUR, Tour
from ctov_tui.fireteam.tour import nemesis
from ctov_tui.fireteam.tour.buddies import CLOSE, allowed, mark_of
from ctov_tui.fireteam.tour.voices import voice_of
from ctov_tui.fireteam.transition import Transition
from ctov_tui.kernel.events import Tone
from ctov_tui.kernel.records import evolve
from ctov_tui.kernel.words import count, listing

_FRIENDSHIPS = (
    "{} and {} talk most weeks, and seldom about this.",
    "When {} cannot sleep, it is {} who picks up the phone.",
    "{} keeps a spare key for {}, who has used it twice.",
    "At {}'s wedding, {} gives the speech, and gets most of the way through it.",
)


def count_the_mission(game: Transition, *, success: bool) -> None:
    tour = game.state.tour
    if tour is None or not tour.under_way:
        return
    won, let_go = dict(tour.won), dict(tour.let_go)
    if tour.taken and success:
        won[tour.taken] = won.get(tour.taken, 0) + 1
    if tour.passed:
        let_go[tour.passed] = let_go.get(tour.passed, 0) + 1
    tour = evolve(
        tour,
        played=tour.played + 1,
        won=won,
        let_go=let_go,
        offered=(*tour.offered, *filter(None, (game.mission.name, tour.passed_name))),
        last_won=tour.taken if success else None,
        losses=tour.losses + game.progress.losses,
    )
    game.state = evolve(game.state, tour=tour)


def tell_the_news(game: Transition, lost: Sequence[Soldier]) -> None:
    """After a review: what was let go and the enemy's note or, at the end, the epilogue."""
    state, tour = game.state, game.state.tour
    if tour is None or tour.left or tour.told == tour.played:
        return
    game.state = evolve(
        state, tour=evolve(tour, told=tour.played, taken=None, passed=None, passed_name="")
    )
    if not tour.under_way:
        _epilogue(game, tour)
    elif tour.passed:
        texts = nemesis.LET_GO[tour.passed]
        news = texts[(tour.let_go[tour.passed] - 1) % len(texts)].format(mission=tour.passed_name)
        for text in allowed(state, [news, nemesis.note(tour, lost[0].name if lost else "")]):
            game.log("Narrated", text)


def _epilogue(game: Transition, tour: Tour) -> None:
    state = game.state
    missions = state.history[tour.skipped - MISSIONS_IN_A_TOUR :]
    won = sum(each.success for each in missions)
    game.log("TourEnded", "The end of the tour", Tone.HEADING)
    cost = (
        f"{count(tour.losses, 'Soldier')} did not come home"
        if tour.losses
        else "Everyone came home"
    )
    game.log("Narrated", f"The team accomplished {won} of its {len(missions)} missions. {cost}.")
    for text in farewells(state):
        game.log("Narrated", text)


def farewells(state: Campaign) -> list[str]:
    """What became of each Soldier."""
    known = (each for each in (*state.team, *state.bench) if each.introduced)
    return [" ".join(allowed(state, _what_became_of(state, each))) for each in known]


def _what_became_of(state: Campaign, soldier: Soldier) -> list[str]:
    voice = voice_of(soldier)
    bond = max(soldier.bonds, key=lambda each: each.strength, default=None)
    friend = state.soldier(bond.soldier) if bond and bond.strength >= CLOSE else None
    friend_fell = friend is not None and friend.status is Status.LOST
    if soldier.status is Status.LOST:
        lines = [f"{soldier.title} was {soldier.age}.", voice.fell.replace("{me}", soldier.name)]
        if friend and not friend_fell:
            lines.append(f"{friend.name} makes the trip to tell the family how it really was.")
        return lines
    lines = [f"{soldier.title} {voice.lived}"]
    if soldier.scars:
        lines.append(f"The tour leaves {soldier.name} with {listing(map(mark_of, soldier.scars))}.")
    if friend and friend_fell:
        lines.append(
            f"There is one day each year that {soldier.name} keeps free, for {friend.name}."
        )
    elif friend:
        place = [each.id for each in (*state.team, *state.bench)].index(soldier.id)
        lines.append(_FRIENDSHIPS[place % len(_FRIENDSHIPS)].format(soldier.name, friend.name))
    return lines
