"""Downtime on a tour: a scene about one Soldier, and one thing that there is time to do."""

from collections.abc import Iterator, Sequence
from functools import partial

from ctov_tui.fireteam.homebrew.in_use import adopt
from ctov_tui.fireteam.model.campaign import BUDDIES, Campaign
from ctov_tui.fireteam.model.catalog import Condition, Span
from ctov_tui.fireteam.model.soldier import Soldier
from ctov_tui.fireteam.soldiers.conditions import impose, lift
from ctov_tui.fireteam.soldiers.promotions import give_points
from ctov_tui.fireteam.tour.buddies import GRIEVING, allowed, mark_of, strengthen
from ctov_tui.fireteam.tour.voices import voice_of
from ctov_tui.fireteam.transition import Effect, Offer, Transition
from ctov_tui.kernel.records import evolve

DRILL_POINTS = 3
PREPARED = Condition(name="Well prepared", modifier=1, lasts=Span.MISSION)


_SCARRED = (
    "{me} has told three people that it is nothing, and none of them had asked.",
    "The doctor has signed {me} fit. {me} has folded the form very small.",
    "{me} is behind the vehicle shed, finding out in private what is different now.",
    "{me} has been describing {mark} to the cook, as if it belonged to somebody else.",
    "{me} wakes the whole tent at three, and in the morning everyone says that they slept well.",
)


def tell_of_one_soldier(game: Transition, lost: Sequence[Soldier], scarred: Sequence[str]) -> str:
    """Tell what the last mission has left behind. Returns the id of the Soldier in it."""
    state = game.state
    buddies = [each for each in state.team if each.seat == BUDDIES.id] or list(state.team)
    if not buddies:
        return ""
    turn, place = divmod(len(state.history) - 1, len(buddies))
    about = buddies[place]
    texts = list(voice_of(about).at_base)
    if lost:
        about = max(buddies, key=lambda each: each.bond_with(lost[0].id))
        texts = [
            f"Somebody has to pack {lost[0].name}'s things. {{me}} has been at it since morning, "
            f"and the box is still empty."
        ]
    elif hurt := [each for each in buddies if each.id in scarred]:
        about = hurt[0]
        mark = mark_of(about.scars[-1])
        texts = [text.replace("{mark}", mark) for text in _SCARRED]
        turn = sum(len(each.scars) for each in (*state.team, *state.bench))
    if usable := allowed(state, texts):
        game.log("DowntimeSpent", usable[turn % len(usable)].replace("{me}", about.name))
    return about.id


def evening_offers(state: Campaign, about: str, then: Effect) -> Iterator[Offer]:
    """Their ids begin with "done", as that of any answer that ends Downtime."""
    if buddy := next((each for each in state.team if each.id == about), None):
        grieves = any(each.condition.id == GRIEVING.id for each in buddy.conditions)
        detail = (
            "ends their Grieving; a closer bond" if grieves else "a closer bond, and 1 Comradery"
        )
        stay = partial(_stay_with, buddy.id, grieves, then)
        yield Offer("done-stay", f"Sit with {buddy.name}", stay, detail)
    detail = "+1 to the checks that you lead, next mission"
    yield Offer("done-plan", "Go over the maps", partial(_plan, then), detail)
    detail = f"{DRILL_POINTS} Promotion Points each"
    yield Offer("done-drill", "Drill the team", partial(_drill, then), detail)


def _stay_with(id: str, grieves: bool, then: Effect, game: Transition) -> None:
    buddy, others = game.soldier(id), [each for each in game.state.team if each.id != id]
    if own := min(others, key=lambda each: each.seat == BUDDIES.id, default=None):
        game.log("DowntimeSpent", f"{own.name} sits down by {buddy.name}.")
        unsaid = allowed(game.state, voice_of(buddy).confides[buddy.confided :])
        if unsaid and not grieves:
            game.put_soldier(evolve(buddy, confided=buddy.confided + 1))
            game.log("Spoke", f'{buddy.name}: "{unsaid[0]}"')
        else:
            game.log("DowntimeSpent", "Neither says much. It seems to be what was needed.")
        deed = f"They sat up together after {game.state.history[-1].name}."
        strengthen(game, own.id, id, deed, by=2)
    if grieves:
        lift(game, lambda soldier, held: soldier.id == id and held.condition.id == GRIEVING.id)
    else:
        game.earn("time spent together")
    then(game)


def _plan(then: Effect, game: Transition) -> None:
    game.log("DowntimeSpent", "You go over the maps until the lamp gives out.")
    played = [each for each in game.state.team if each.seat != BUDDIES.id]
    impose(game, played or game.state.team[:1], adopt(game, PREPARED))
    then(game)


def _drill(then: Effect, game: Transition) -> None:
    text = (
        f"The team drills until dark, and is noticed. Each earns {DRILL_POINTS} Promotion Points."
    )
    game.log("DowntimeSpent", text)
    for soldier in game.state.team:
        give_points(game, soldier.id, DRILL_POINTS)
    then(game)
