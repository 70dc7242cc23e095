"""The Mission Hub: the Commander's actions that edit it or reveal a hidden entry."""

from collections.abc import Iterator
from functools import partial

from attrs import AttrsInstance, fields

from ctov_tui.fireteam.commander.form_fields import NEW
from ctov_tui.fireteam.commander.hub_forms import ask_entry, ask_mission_changes
from ctov_tui.fireteam.missions.battle_maps import without_placements
from ctov_tui.fireteam.missions.reveal import log_reveal, reveal
from ctov_tui.fireteam.model.campaign import Campaign
from ctov_tui.fireteam.model.enums import VehicleState
from ctov_tui.fireteam.model.mission import SECTIONS, SINGULAR, HubEntry, Location, Mission
from ctov_tui.fireteam.model.references import new_id, references, with_entry_ids
from ctov_tui.fireteam.soldiers.conditions import end_scene
from ctov_tui.fireteam.transition import Effect, Offer, Transition
from ctov_tui.kernel.events import Tone
from ctov_tui.kernel.forms import Questions
from ctov_tui.kernel.records import evolve
from ctov_tui.kernel.words import same_name, slug

MOST_ENTRIES = 100
"""In one section of the Hub."""
_LONG_FIELDS = ("secrets", "text", "notes", "briefing", "weapon", "kind")
"""The log says that these changed, without quoting them."""
_SECRET_FIELDS = (
    "notes", "hidden", "actual", "count", "toughness", "distance", "flank_distance", "tactic",
    "arrives", "start", "via", "end", "on", "revealed", "leader", "weapon", "kind", "secrets",
)  # fmt: skip
"""Changes to these are logged for the Commander only, even on an entry that players can see."""


def hub_actions(state: Campaign) -> Iterator[Offer]:
    if (mission := state.mission) is None:
        return
    offer = partial(Offer, group="Hub", rule="hub")
    form = partial(_ask_mission_edit, mission)
    yield offer("hub-mission", "Edit the briefing and reward", form=form)
    for section, noun in SINGULAR.items():
        label = f"Add or edit {'an' if noun[0] in 'aeiou' else 'a'} {noun}"
        yield offer(f"hub-{section}", label, form=partial(_ask_entry_edit, state, mission, section))
    yield offer("hub-vehicle", "Set the vehicle's state", form=partial(_ask_vehicle, state))
    if state.progress.begun and (places := [e for e in mission.locations if not e.hidden]):
        form = partial(_ask_whereabouts, state, places)
        yield offer("whereabouts", "Say where the team is", form=form)
    if any(entry.hidden for entry in mission.hub):
        yield offer("reveal", "Reveal something on the Hub", form=partial(_ask_reveal, mission))


def _ask_whereabouts(state: Campaign, places: list[Location], questions: Questions) -> Effect:
    labels = {each.id: each.name for each in places} | {"": "somewhere else"}
    hint = "A ration can be given only to the village that the team is in."
    id = questions.pick(
        "place", "The team is at", labels, state.progress.location or places[0].id, hint=hint
    )

    def move(game: Transition) -> None:
        if id != game.progress.location and game.state.off_the_script:
            end_scene(game)
        game.progress = evolve(game.progress, location=id)
        game.log("TeamMoved", f"The team is at {labels[id]}." if id else "The team moves on.")

    return move


def _ask_mission_edit(mission: Mission, questions: Questions) -> Effect:
    edited = ask_mission_changes(questions, mission)

    def edit(game: Transition) -> None:
        game.mission = edited
        # The deductions get a line of their own.
        _log_edit(game, "the mission", mission, evolve(edited, deductions=mission.deductions))
        _log_edit(game, "the deductions", mission.deductions, edited.deductions)

    return edit


def _ask_entry_edit(
    state: Campaign, mission: Mission, section: str, questions: Questions
) -> Effect:
    """One form adds, changes or removes an entry of `section`."""
    entries = mission.entries(section)
    choices = {NEW: "a new one"} if len(entries) < MOST_ENTRIES else {}
    which = questions.pick("which", "Which", choices | mission.labels(section), leads=True)
    old = mission.entry(which) or SECTIONS[section](name="")
    new = ask_entry(questions, state.catalog, mission, old)
    remove = which != NEW and questions.yes_no("remove", "Remove it")
    if any(same_name(new.name, each.name) for each in entries if each is not old):
        questions.problem(f"The Hub already has {new.name}.")
    if which == NEW:
        id = new_id(new.name, {slug(each.id) for each in mission.hub})
        return partial(add_entry, evolve(new, id=id))
    if not remove:
        return partial(_change_entry, old, new)
    if referrer := _first_referrer(mission, old):
        questions.problem(f"{referrer} refers to {old.name}. Change that first.")
    if any(reference.text == old.id for reference in references(mission.maps)):
        questions.note("Their starting squares are taken off the battle maps.")
    return partial(_remove_entry, old)


def _first_referrer(mission: Mission, entry: HubEntry) -> str:
    """Words for the first scene, route or hazard that refers to `entry`, or "" if none does."""
    candidates = [
        *((f'The scene "{scene.label}"', scene) for scene in mission.scenes),
        *((f'The route "{route.name}"', route) for route in mission.routes),
        *((f'The hazard "{hazard.name}"', hazard) for hazard in mission.hazards),
    ]
    for words, candidate in candidates:
        if any(reference.text == entry.id for reference in references(candidate)):
            return words
    return ""


def add_entry(entry: HubEntry, game: Transition) -> None:
    _set_hub(game, [*game.mission.hub, entry])
    _log(game, f"The Commander adds {entry.name} on the Hub.", secret=entry.hidden)


def _remove_entry(entry: HubEntry, game: Transition) -> None:
    game.mission = without_placements(game.mission, entry.id)
    _set_hub(game, [each for each in game.mission.hub if each.id != entry.id])
    _log(game, f"The Commander removes {entry.name} on the Hub.", secret=entry.hidden)


def _change_entry(old: HubEntry, new: HubEntry, game: Transition) -> None:
    reveals = old.hidden and not new.hidden
    if reveals:
        new = evolve(new, revealed=True)
    _set_hub(game, [new if each.id == old.id else each for each in game.mission.hub])
    _rename_reserves(game, new)
    _log_edit(game, f"{new.name} on the Hub", old, new, secret=old.hidden or new.hidden)
    if reveals:
        game.revealed = True
        log_reveal(game, new)


def _set_hub(game: Transition, entries: list[HubEntry]) -> None:
    # In a save that was edited by hand, a scene may refer by name to an entry that only now exists.
    game.mission = with_entry_ids(game.mission.with_hub(entries))


def _rename_reserves(game: Transition, entry: HubEntry) -> None:
    """Give the entry's name to those of its enemies who have yet to join the current fight."""
    if fight := game.state.fight:
        renamed = (evolve(r, name=entry.name) if r.entry == entry.id else r for r in fight.reserves)
        game.fight = evolve(fight, reserves=tuple(renamed))


def _log_edit(
    game: Transition, subject: str, old: AttrsInstance, new: AttrsInstance, *, secret: bool = False
) -> None:
    """Log the fields that differ: one line for those that players may see, one for the rest."""
    secret = secret or not game.progress.briefed
    public: list[str] = []
    private: list[str] = []
    for name in (field.name for field in fields(type(old))):
        was, now = getattr(old, name), getattr(new, name)
        if was != now:
            change = (
                name if name in _LONG_FIELDS else f"{name.replace('_', ' ')} from {was} to {now}"
            )
            changes = private if secret or name in _SECRET_FIELDS else public
            changes.append(change)
    if public:
        _log(game, f"The Commander edits {subject}: {', '.join(public)}.", secret=False)
    if private:
        _log(game, f"The Commander edits {subject}: {', '.join(private)}.", secret=True)


def _log(game: Transition, text: str, *, secret: bool) -> None:
    """Before the briefing, everything about the mission is secret."""
    game.log("HubEdited", text, Tone.ASIDE, secret=secret or not game.progress.briefed)


def _ask_vehicle(state: Campaign, questions: Questions) -> Effect:
    vehicle = state.vehicle
    condition = questions.pick("condition", "Condition", VehicleState.labels(), vehicle.condition)
    hint = "Its gear is out of reach otherwise."
    near = questions.yes_no("near", "The team is at it", vehicle.near, hint=hint)

    def edit(game: Transition) -> None:
        game.vehicle = evolve(game.vehicle, condition=condition, near=near)
        where = "the team is at it" if near else "the team is away from it"
        game.log("VehicleChanged", f"The vehicle is {condition.label.lower()}, and {where}.")

    return edit


def _ask_reveal(mission: Mission, questions: Questions) -> Effect:
    labels = mission.labels(*SECTIONS)
    hidden = {entry.id: labels[entry.id] for entry in mission.hub if entry.hidden}
    id = questions.pick("which", "Reveal", hidden)
    return lambda game: reveal(game, id)
