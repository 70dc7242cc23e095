"""The Mission Hub: revealing and editing what it holds."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from attrs import evolve, fields

from ctov_tui.fireteam.combat.enemies import TOUGHNESS_PRESETS
from ctov_tui.fireteam.commander.scene_forms import ask_one, ask_several
from ctov_tui.fireteam.missions.reputation import MEANINGS
from ctov_tui.fireteam.missions.reveal import announce, reveal
from ctov_tui.fireteam.model import mission as hub
from ctov_tui.fireteam.model.campaign import Campaign
from ctov_tui.fireteam.model.enums import (
    Condition,
    MissionType,
    Progress,
    Risk,
    Size,
    Standing,
    Tactic,
)
from ctov_tui.fireteam.model.mission import (
    SECTIONS,
    SINGULAR,
    Deductions,
    EnemyGroup,
    HubEntry,
    Mission,
)
from ctov_tui.fireteam.model.references import identified, new_id, references
from ctov_tui.fireteam.model.scenes import MAX_METERS
from ctov_tui.fireteam.transition import Effect, Offer, Transition
from ctov_tui.kernel.events import Tone
from ctov_tui.kernel.forms import LINE_LENGTH, NAME_LENGTH, PROSE_LENGTH, Questions
from ctov_tui.kernel.words import same_name, slug

NEW = "(new)"
"""In place of an id, which never holds a bracket."""
CLOCK_LENGTH = 12
MOST_ENTRIES = 100
_TACTICS = {
    Tactic.HOLD: "They stay where they are.",
    Tactic.ADVANCE: "They close 6 m a round, and flank whoever they reach.",
    Tactic.FLANK: "One at a time works round the side, 6 m a round.",
    Tactic.COVER: "They shift to new cover, which undoes a Soldier's flank, and then hold.",
}
_PROSE = ("text", "notes", "briefing")
_SECRET = (
    "notes", "hidden", "actual", "count", "toughness", "distance", "flank_distance", "tactic",
    "arrives", "start", "via", "end", "on", "revealed",
)  # fmt: skip
_STANDINGS = {standing: f"{standing.label}: {meaning}." for standing, meaning in MEANINGS.items()}


def ask_mission(questions: Questions, base: Mission | None) -> Mission:
    """The Hub's heading. A new mission takes its type's example name until it is given one."""
    hints = {kind: purpose for kind, (_, purpose) in hub.MISSION_TYPES.items()}
    kind = questions.pick(
        "type", "Type", MissionType.labels(), base.type if base else None, hint=hints
    )
    example = f"Operation {hub.MISSION_TYPES[kind][0]}"
    old = base or Mission(name="", type=kind)
    hint = f"Leave it empty for {example}."
    name = questions.text("name", "Name", old.name, limit=NAME_LENGTH, hint=hint) or example
    mission = evolve(
        old,
        type=kind,
        name=name,
        region=questions.text(
            "region",
            "Region",
            old.region,
            limit=NAME_LENGTH,
            hint="Such as Zovena, Donovia, Ariana or Zaristan.",
        ),
        briefing=questions.text("briefing", "Briefing", old.briefing, limit=PROSE_LENGTH),
        notes=questions.text(
            "notes",
            "Secret notes",
            old.notes,
            limit=PROSE_LENGTH,
            hint="Only the Commander sees these.",
        ),
        reward=questions.number(
            "reward",
            "Reward",
            old.reward,
            0,
            hub.MAX_POINTS,
            hint="Promotion Points for each Soldier.",
        ),
    )
    if base is None:
        goal = questions.text("objective", "Objective", hint="More can be added on the Hub.")
        return evolve(mission, objectives=(hub.Objective(name=goal or hints[kind].rstrip(".")),))
    hint = 'What a point of delay is, such as "hour". Empty keeps the clock from the players.'
    clock = questions.text("clock", "Clock counts", old.clock, limit=CLOCK_LENGTH, hint=hint)
    deductions = {
        field.name: questions.number(
            field.name,
            f"Less, per {field.name}",
            getattr(old.deductions, field.name),
            0,
            hub.MAX_POINTS,
        )
        for field in fields(Deductions)
    }
    return evolve(mission, clock=clock, deductions=Deductions(**deductions))


def ask_force(questions: Questions, force: EnemyGroup) -> dict[str, Any]:
    presets = ", ".join(f"{number} {name}" for number, name in TOUGHNESS_PRESETS.items())
    return {
        "count": questions.number("count", "How many", force.count, 1, hub.MAX_GROUP),
        "toughness": questions.number(
            "toughness", "Toughness", force.toughness, 1, hub.MAX_TOUGHNESS,
            hint=f"The Damage that takes one out: {presets}.",
        ),
        "distance": questions.number("distance", "Meters away", force.distance, 0, MAX_METERS),
        "flank_distance": questions.number(
            "flank_distance", "Meters to a flank", force.flank_distance, 1, MAX_METERS,
            hint="How far either side must go to flank the other.",
        ),
        "tactic": questions.pick("tactic", "Tactic", Tactic.labels(), force.tactic, hint=_TACTICS),
    }  # fmt: skip


def _ask_particulars(questions: Questions, mission: Mission, entry: HubEntry) -> dict[str, Any]:
    if isinstance(entry, hub.Objective):
        return {
            "progress": questions.pick("progress", "Progress", Progress.labels(), entry.progress),
            "optional": questions.yes_no(
                "optional", "Optional", entry.optional, hint="Missing it costs nothing."
            ),
        }
    if isinstance(entry, hub.Location):
        size = questions.pick(
            "size", "Size", Size.labels(), entry.size, hint="A site has no locals, so no standing."
        )
        if size is Size.SITE:
            return {"size": size, "briefed": Standing.INDIFFERENT, "actual": None}
        briefed = questions.pick(
            "briefed", "Briefed as", Standing.labels(), entry.briefed, hint=_STANDINGS
        )
        usual = entry.standing if entry.id else briefed
        actual = questions.pick(
            "actual", "Truly (secret)", Standing.labels(), usual, hint=_STANDINGS
        )
        unchanged = entry.actual is None and actual is briefed
        return {"size": size, "briefed": briefed, "actual": None if unchanged else actual}
    if isinstance(entry, hub.Person):
        return {"demeanor": questions.text("demeanor", "Demeanor", entry.demeanor)}
    if isinstance(entry, EnemyGroup):
        hint = "The round after which they join a scene's fight; 0 is from the start."
        return {
            **ask_force(questions, entry),
            "arrives": questions.number(
                "arrives", "Arrive after round", entry.arrives, 0, 99, hint=hint
            ),
        }
    if isinstance(entry, hub.Hazard):
        spots = mission.labels("routes", "locations")
        return {
            "risk": questions.pick("risk", "Risk", Risk.labels(), entry.risk),
            "on": ask_one(questions, "on", "On the map at", spots, entry.on, "nowhere special"),
        }
    if isinstance(entry, hub.Route) and (places := mission.labels("locations")):
        return {
            "start": ask_one(questions, "start", "From", places, entry.start, "anywhere"),
            "via": ask_several(questions, "via", "Through", places, entry.via),
            "end": ask_one(questions, "end", "To", places, entry.end, "anywhere"),
        }
    return {}


def _ask_entry(mission: Mission, section: str, questions: Questions) -> Effect:
    entries = list(mission.entries(section))
    choices = {NEW: "a new one"} if len(entries) < MOST_ENTRIES else {}
    which = questions.pick("which", "Which", choices | mission.labels(section), leads=True)
    old = mission.entry(which) or SECTIONS[section](name="")
    limit = LINE_LENGTH if section == "objectives" else NAME_LENGTH
    entry = evolve(
        old,
        name=questions.text("name", "Name", old.name, limit=limit, required=True),
        **_ask_particulars(questions, mission, old),
        text=questions.text("text", "What is known", old.text, limit=PROSE_LENGTH),
        notes=questions.text("notes", "Secret notes", old.notes, limit=PROSE_LENGTH),
        hidden=questions.yes_no(
            "hidden", "Hidden", old.hidden, hint="Players do not see it until it is revealed."
        ),
    )
    remove = which != NEW and questions.yes_no("remove", "Remove it")
    if any(same_name(entry.name, each.name) for each in entries if each is not old):
        questions.problem(f"The Hub already has {entry.name}.")
    if remove and (user := _needed_by(mission, old)):
        questions.problem(f"{user} refers to {old.name}. Change that first.")
    if old.hidden and not entry.hidden:
        entry = evolve(entry, revealed=True)
    if which == NEW:
        entry = evolve(entry, id=new_id(entry.name, {slug(each.id) for each in mission.hub}))
        entries.append(entry)
    elif remove:
        entries.remove(old)
    else:
        entries[entries.index(old)] = entry

    def edit(game: Transition) -> None:
        game.mission = game.mission.with_entries(section, entries)
        # In a save edited by hand, a scene may have been waiting for an entry of this name.
        game.state = evolve(game.state, mission=identified(game.mission))
        _rename_reserves(game, entry)
        if which == NEW or remove:
            verb, name = ("removes", old.name) if remove else ("adds", entry.name)
            text = f"The Commander {verb} {name} on the Hub."
            seen = game.state.progress.briefed and not (old if remove else entry).hidden
            game.log("HubEdited", text, Tone.ASIDE, secret=not seen)
            return
        _log_edit(
            game, f"{entry.name} on the Hub", old, entry, seen=not (old.hidden or entry.hidden)
        )
        if old.hidden and not entry.hidden:
            game.revealed = True
            announce(game, "Revealed", f"New on the Hub: {entry.name}.")

    return edit


def _needed_by(mission: Mission, entry: HubEntry) -> str:
    """The first thing that refers to `entry`, if anything does."""
    users = [
        *((f'The scene "{scene.label}"', scene) for scene in mission.scenes),
        *((f'The route "{route.name}"', route) for route in mission.routes),
        *((f'The hazard "{hazard.name}"', hazard) for hazard in mission.hazards),
    ]
    needing = (name for name, user in users if any(r.text == entry.id for r in references(user)))
    return next(needing, "")


def _rename_reserves(game: Transition, entry: HubEntry) -> None:
    """Enemies who have yet to arrive do so under their new name."""
    if fight := game.state.fight:
        renamed = (evolve(r, name=entry.name) if r.entry == entry.id else r for r in fight.reserves)
        game.fight = evolve(game.fight, reserves=tuple(renamed))


def _log_edit(game: Transition, subject: str, old: Any, new: Any, *, seen: bool) -> None:
    """Players are told only of changes to what they can see."""
    seen = seen and game.state.progress.briefed
    changes: dict[bool, list[str]] = {True: [], False: []}
    for name in (field.name for field in fields(type(old)) if field.name != "deductions"):
        was, now = getattr(old, name), getattr(new, name)
        if was != now:
            change = name if name in _PROSE else f"{name.replace('_', ' ')} {was} -> {now}"
            changes[seen and name not in _SECRET].append(change)
    for public, made in changes.items():
        if made:
            text = f"The Commander edits {subject}: {', '.join(made)}."
            game.log("HubEdited", text, Tone.ASIDE, secret=not public)


def _ask_heading(mission: Mission, questions: Questions) -> Effect:
    edited = ask_mission(questions, mission)

    def edit(game: Transition) -> None:
        game.state = evolve(game.state, mission=edited)
        _log_edit(game, "the mission", mission, edited, seen=True)
        _log_edit(game, "the deductions", mission.deductions, edited.deductions, seen=True)

    return edit


def _ask_vehicle(state: Campaign, questions: Questions) -> Effect:
    vehicle = state.vehicle
    condition = questions.pick("condition", "Condition", Condition.labels(), vehicle.condition)
    near = questions.yes_no(
        "near", "The team is at it", vehicle.near, hint="Its gear is out of reach otherwise."
    )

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


def hub_actions(state: Campaign) -> Iterator[Offer]:
    if (mission := state.mission) is None:
        return
    offer = partial(Offer, group="Hub", rule="hub")
    yield offer("hub-mission", "Edit the briefing and reward", form=partial(_ask_heading, mission))
    for section, one in SINGULAR.items():
        label = f"Add or edit {'an' if one[0] in 'aeiou' else 'a'} {one}"
        yield offer(f"hub-{section}", label, form=partial(_ask_entry, mission, section))
    yield offer("hub-vehicle", "Set the vehicle's state", form=partial(_ask_vehicle, state))
    if any(entry.hidden for entry in mission.hub):
        yield offer("reveal", "Reveal something on the Hub", form=partial(_ask_reveal, mission))
