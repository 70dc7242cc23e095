"""Reputation between missions: what a campaign remembers of each village and city (ruling 37)."""

from collections.abc import Iterable

from ctov_tui.fireteam.model.campaign import Acquaintance, Campaign
from ctov_tui.fireteam.model.enums import Size
from ctov_tui.fireteam.model.mission import Location
from ctov_tui.fireteam.transition import Transition
from ctov_tui.kernel.events import Tone
from ctov_tui.kernel.records import evolve
from ctov_tui.kernel.words import same_name

MISSIONS_BEFORE_DRIFT = 2


def as_remembered(state: Campaign, place: Location) -> Location:
    """A mission's place as this team will find it.

    The mission's twist is how far its true standing is from its briefing. That many steps are
    added to the standing that the team left behind.
    """
    left = state.standings.get(_name_in(state.standings, place))
    if left is None or place.size is Size.SITE:
        return place
    met = state.acquaintances.get(_name_in(state.acquaintances, place))
    twist = place.briefed.steps_to(place.standing)
    return evolve(place, briefed=(met and met.known) or place.briefed, actual=left.moved(twist))


def note_first_visits(game: Transition) -> None:
    """Record where each new place begins, before the team can change it."""
    met = dict(game.state.acquaintances)
    for place in _settlements(game):
        met.setdefault(_name_in(met, place), Acquaintance(place.standing))
    game.state = evolve(game.state, acquaintances=met)


def remember_places(game: Transition) -> None:
    """The mission is over. Its places are kept as they stand, and the rest may drift."""
    note_first_visits(game)  # The Commander may have added one on the way.
    standings, met = dict(game.state.standings), dict(game.state.acquaintances)
    visited = {_name_in(met, place): place for place in _settlements(game)}
    for name, old in game.state.acquaintances.items():
        kept_as = next((each for each in standings if same_name(each, name)), name)
        if place := visited.get(name):
            standings[kept_as] = place.standing
            met[name] = Acquaintance(old.began, old.known if place.hidden else place.briefed)
            continue
        left_alone = (old.left_alone + 1) % MISSIONS_BEFORE_DRIFT
        met[name] = evolve(old, left_alone=left_alone)
        now = standings.get(kept_as, old.began)
        if not left_alone and now is not old.began:
            standings[kept_as] = now = now.moved(1 if now.steps_to(old.began) > 0 else -1)
            text = f"The team has been away from {name}, where its standing drifts to {now.label}."
            game.log("StandingMoved", text, Tone.ASIDE, secret=True)
    game.state = evolve(game.state, standings=standings, acquaintances=met)


def _settlements(game: Transition) -> list[Location]:
    return [each for each in game.mission.locations if each.size is not Size.SITE]


def _name_in(names: Iterable[str], place: Location) -> str:
    """Missions may spell one place in different ways. The first spelling is kept."""
    return next((name for name in names if same_name(name, place.name)), place.name)
