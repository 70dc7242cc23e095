"""A split team, which is our own addition. The story is with one group at a time.

The others are `apart`, and so are not `present`: no rule lets them help, react or be fired on.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from ctov_tui.fireteam.model.campaign import Campaign, names
from ctov_tui.fireteam.model.soldier import Soldier
from ctov_tui.fireteam.transition import Effect, Offer, Transition
from ctov_tui.kernel.events import Tone
from ctov_tui.kernel.forms import NAME_LENGTH, Questions
from ctov_tui.kernel.records import evolve
from ctov_tui.kernel.words import listing, same_name

_USUAL_PLACE = "the main body"


def groups_apart(state: Campaign) -> list[str]:
    """Each by where it is."""
    return list(dict.fromkeys(soldier.apart for soldier in state.team if soldier.apart))


def _group(state: Campaign, place: str) -> list[Soldier]:
    return [soldier for soldier in state.on_the_mission if soldier.apart == place]


def _who(soldiers: Iterable[Soldier]) -> str:
    return listing(soldier.name for soldier in soldiers)


def _put(game: Transition, soldiers: Iterable[Soldier], place: str) -> None:
    for soldier in soldiers:
        game.put_soldier(evolve(soldier, apart=place))


def split_actions(state: Campaign, *, between_rounds: bool) -> Iterator[Offer]:
    offer = partial(Offer, group="Commander", rule="split-team")
    calm = state.stack[-1].interruptible
    if len(state.present) > 1 and (calm or between_rounds):
        yield offer("split", "Split the team", form=partial(_ask_split, state))
    if groups_apart(state) and calm:
        yield offer("cut", "Cut to another group", form=partial(_ask_cut, state))
    if groups_apart(state):
        yield offer("rejoin", "Bring a group back together", form=partial(_ask_rejoin, state))


def _ask_split(state: Campaign, questions: Questions) -> Effect:
    able = [each for each in state.present if not each.bleeding]
    leaving = list(map(state.soldier, questions.many("who", "Who goes", names(able))))
    typed = questions.text("to", "To where", limit=NAME_LENGTH, required=True)
    to = next((each for each in groups_apart(state) if same_name(each, typed)), typed)
    place = state.location(state.progress.location)
    usual = state.progress.here or (place.name if place and not place.hidden else _USUAL_PLACE)
    here = questions.text("here", "The rest are at", usual, limit=NAME_LENGTH, required=True)
    may_drive = state.vehicle.near and state.fight is None
    drive = may_drive and questions.yes_no("vehicle", "They take the vehicle")
    if not 0 < len(leaving) < len(state.present):
        questions.problem("Who goes: tick at least one Soldier, and leave at least one.")
    if any(same_name(here, each) for each in (to, *groups_apart(state))):
        questions.problem("The rest are at: another group is there. Name another place.")
    questions.note("The story stays with the rest. Those who go cannot help, react or be fired on.")

    def split(game: Transition) -> None:
        _put(game, leaving, to)
        game.progress = evolve(game.progress, here=here)
        if drive:
            game.vehicle = evolve(game.vehicle, near=False)
            game.progress = evolve(game.progress, vehicle_with=to)
        how = ", with the vehicle" if drive else ""
        game.log("TeamSplit", f"The team splits. To {to}{how}: {_who(leaving)}.")

    return split


def _group_labels(state: Campaign) -> dict[str, str]:
    places = enumerate(groups_apart(state))
    return {str(number): f"{place}: {_who(_group(state, place))}" for number, place in places}


def _ask_cut(state: Campaign, questions: Questions) -> Effect:
    place = groups_apart(state)[int(questions.pick("group", "To", _group_labels(state)))]
    return lambda game: cut_to(game, place)


def cut_to(game: Transition, place: str) -> None:
    state, progress = game.state, game.progress
    left = progress.here or _USUAL_PLACE
    _put(game, state.present, left)
    _put(game, _group(state, place), "")
    vehicle_with = left if state.vehicle.near and state.present else progress.vehicle_with
    game.vehicle = evolve(state.vehicle, near=vehicle_with == place)
    on_the_hub = (each for each in game.mission.locations if not each.hidden)
    game.progress = evolve(
        progress,
        here=place,
        vehicle_with="" if vehicle_with == place else vehicle_with,
        location=next((each.id for each in on_the_hub if same_name(each.name, place)), ""),
    )
    game.log("TeamCut", f"Meanwhile, at {place}: {_who(game.state.present)}", Tone.HEADING)


def _ask_rejoin(state: Campaign, questions: Questions) -> Effect:
    labels = _group_labels(state)
    chosen = questions.many("groups", "Who arrives", labels, labels)
    if not chosen:
        questions.problem("Who arrives: tick at least one group.")
    return lambda game: reunite(game, [groups_apart(state)[int(number)] for number in chosen])


def reunite(game: Transition, places: Sequence[str] | None = None) -> None:
    """The groups at these places, or else all, join the Soldiers who are present."""
    places = groups_apart(game.state) if places is None else places
    arriving = [soldier for soldier in game.state.team if soldier.apart in places]
    if not arriving:
        return
    _put(game, arriving, "")
    if game.progress.vehicle_with in places:
        game.vehicle = evolve(game.vehicle, near=True)
        game.progress = evolve(game.progress, vehicle_with="")
    if not groups_apart(game.state):
        game.progress = evolve(game.progress, here="")
    game.log("TeamSplit", f"Back with the others: {_who(arriving)}.")
