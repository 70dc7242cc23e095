"""The Commander's direct edits to Soldiers, the team and the rulings. Each one is logged."""

from collections.abc import Iterator, Mapping
from functools import partial

from attrs import asdict

from ctov_tui.fireteam.campaign.after_action import ask_reward_adjustment
from ctov_tui.fireteam.casualties.damage import (
    damage_preview,
    deal_damage,
    injure,
)
from ctov_tui.fireteam.casualties.loss import lose, start_bleeding
from ctov_tui.fireteam.commander.edit_homebrew import ask_conditions
from ctov_tui.fireteam.commander.form_fields import NEW
from ctov_tui.fireteam.events.casualties import INJURY_EFFECTS
from ctov_tui.fireteam.homebrew.describing import descriptions
from ctov_tui.fireteam.homebrew.forms import ask_plot_object
from ctov_tui.fireteam.homebrew.in_use import adopt
from ctov_tui.fireteam.missions.branches import record_civilians
from ctov_tui.fireteam.model.campaign import NOBODY, Campaign, names
from ctov_tui.fireteam.model.catalog import labels_of
from ctov_tui.fireteam.model.enums import Injury, Skill, Status
from ctov_tui.fireteam.model.gear import Gear, slots, without
from ctov_tui.fireteam.model.soldier import Soldier
from ctov_tui.fireteam.rulings import ask_rulings
from ctov_tui.fireteam.soldiers.conditions import end_scene
from ctov_tui.fireteam.transition import Effect, Offer, Transition
from ctov_tui.kernel.events import Tone
from ctov_tui.kernel.forms import Questions
from ctov_tui.kernel.records import evolve

LARGEST_NUMBER = 999


def edit_actions(state: Campaign) -> Iterator[Offer]:
    offer = partial(Offer, group="Edit", rule="override")
    if state.present:
        detail = "Damage, Morale, ammunition, points"
        form = partial(_ask_numbers, state)
        yield offer("numbers", "Edit a Soldier's numbers", detail=detail, form=form)
        yield offer("gear", "Give or take away gear", form=partial(_ask_gear, state))
        form, detail = partial(ask_conditions, state), "such as Exhausted, for a while"
        yield offer(
            "condition", "Give or end a condition", None, detail, form=form, rule="conditions"
        )
    if state.off_the_script and any(soldier.conditions for soldier in state.team):
        detail = "conditions run out"
        yield offer("end-scene", "End the scene", end_scene, detail, rule="conditions")
    if state.present and state.progress.begun:
        detail = "Damage, injuries, Bleeding Out, loss"
        form = partial(_ask_wound, state)
        yield offer("wound", "Wound or mend a Soldier", detail=detail, form=form)
    form = partial(_ask_comradery, state)
    yield offer("comradery", "Award or set Comradery", form=form, rule="comradery")
    if state.progress.begun:
        yield offer("civilians", "Record civilian casualties", form=_ask_civilians, rule="rewards")
        form = partial(ask_reward_adjustment, state)
        yield offer("tally", "Adjust the reward", form=form, rule="rewards")
    if state.progress.begun and state.mission and state.mission.scenes:
        yield offer("clock", "Set the mission's clock", form=partial(_ask_clock, state))
    yield offer("rulings", "Change the rulings", form=partial(_ask_rulings, state), rule="rulings")


def log_changes(
    game: Transition, subject: str, old: Mapping[str, object], new: Mapping[str, object]
) -> None:
    """Log the values that differ between `old` and `new`, whose keys are the labels to show."""
    changes = [
        f"{label} from {old[label]} to {value}"
        for label, value in new.items()
        if value != old[label]
    ]
    if changes:
        game.log("Overridden", f"The Commander edits {subject}: {', '.join(changes)}.", Tone.ASIDE)


def _ask_clock(state: Campaign, questions: Questions) -> Effect:
    delay = questions.number("delay", "Delay so far", state.progress.delay, 0, LARGEST_NUMBER)

    def set_clock(game: Transition) -> None:
        game.progress = evolve(game.progress, delay=delay)
        text = f"The Commander sets the clock to {delay}."
        game.log("Overridden", text, Tone.ASIDE, secret=not game.mission.clock)

    return set_clock


def _ask_numbers(state: Campaign, questions: Questions) -> Effect:
    old = state.soldier(questions.pick("who", "Who", names(state.on_the_mission), leads=True))
    before: dict[str, int] = {}
    after: dict[str, int] = {}

    def number(id: str, label: str, value: int, low: int, high: int, hint: str = "") -> int:
        before[label] = value
        after[label] = questions.number(id, label, value, low, high, hint=hint)
        return after[label]

    damage = number("damage", "Damage", old.damage, 0, 98)
    morale = number("morale", "Morale", old.morale, 0, 99)
    ammo = number("ammo", "Ammunition", old.ammo, 0, LARGEST_NUMBER)
    threshold = number("threshold", "Threshold", old.threshold, 1, 99)
    max_morale = number("most-morale", "Full Morale", old.max_morale, 1, 99)
    shaken = number("shaken", "Shaken", old.shaken, 0, 9, "Pips off the next check that they lead.")
    points = number("points", "Promotion Points", old.points, 0, 99_999)
    skill = questions.pick("skill", "Bought pips in", Skill.labels())
    pips = number("pips", f"{skill.label} pips", old.boosts.skills.count(skill), 0, 9)
    if damage >= threshold:
        questions.problem('Damage stays below the Threshold. For an injury, use "Wound or mend".')
    if morale > max_morale:
        questions.problem(f"Morale cannot be above full Morale ({max_morale}).")
    # The Threshold and full Morale are derived from the sheet, so an edit is stored as a boost.
    other_skills = [each for each in old.boosts.skills if each is not skill]
    boosts = evolve(
        old.boosts,
        threshold=threshold - old.unboosted_threshold,
        morale=max_morale - old.unboosted_morale,
        skills=tuple(other_skills + [skill] * pips),
    )
    new = evolve(
        old, damage=damage, morale=morale, ammo=ammo, shaken=shaken, points=points, boosts=boosts
    )

    def edit(game: Transition) -> None:
        game.put_soldier(new)
        log_changes(game, old.name, before, after)

    return edit


def _ask_gear(state: Campaign, questions: Questions) -> Effect:
    soldier = state.soldier(questions.pick("who", "Who", names(state.present), leads=True))
    pieces = {piece.label: piece for piece in soldier.gear}
    nothing = {NOBODY: "nothing"}
    items = {item.id: item for item in state.catalog.items}
    choices = nothing | labels_of(items.values()) | {NEW: "a new plot object"}
    given = questions.pick("give", "Give", choices, hint=descriptions(items.values()))
    if given == NEW:
        items[NEW] = ask_plot_object(questions, state.catalog)
    taken = questions.pick("take", "Take away", nothing | {label: label for label in pieces})
    gear, changes = soldier.gear, []
    if taken != NOBODY:
        gear = without(gear, pieces[taken])
        changes.append(f"takes {taken} from")
    if given != NOBODY:
        gear = (*gear, Gear(items[given]))
        changes.append(f"gives {items[given].name} to")
    questions.note(f"{slots(gear)} of {soldier.capacity} slots.")
    if slots(gear) > soldier.capacity:
        questions.problem(f"{soldier.name} has no room for that; take something away too.")
    if not changes:
        questions.problem("Choose something to give or to take away.")

    def edit(game: Transition) -> None:
        game.put_soldier(evolve(soldier, gear=adopt(game, gear)))
        game.log("Overridden", f"The Commander {' and '.join(changes)} {soldier.name}.", Tone.ASIDE)

    return edit


def _ask_wound(state: Campaign, questions: Questions) -> Effect:
    soldier = state.soldier(questions.pick("who", "Who", names(state.present), leads=True))
    choices = {"damage": "takes Damage", "injury": "takes a Critical Injury"}
    if soldier.injuries:
        choices["mend"] = "loses an injury"
    if soldier.bleeding:
        choices["stop"] = "stops Bleeding Out"
    else:
        choices["bleed"] = "starts Bleeding Out"
    choices["lose"] = "is lost"
    what = questions.pick("what", "What", choices)
    effect: Effect
    wording = choices[what]
    if what == "damage":
        amount = questions.number("amount", "Damage", 1, 1, 99)
        questions.note(damage_preview(soldier, amount))
        wording = f"takes {amount} Damage"
        effect = partial(deal_damage, id=soldier.id, damage=amount)
    elif what == "injury":
        injury = questions.pick("injury", "Injury", Injury.labels(), hint=INJURY_EFFECTS)
        if injury is not Injury.GRIEVOUS and not soldier.can_bear(injury):
            questions.note("They cannot bear another of this kind: it starts Bleeding Out.")
        effect = partial(injure, id=soldier.id, injury=injury)
    elif what == "mend":
        injury = questions.pick("injury", "Injury", {each: each.label for each in soldier.injuries})
        kept = list(soldier.injuries)
        kept.remove(injury)
        wording = f"is rid of one {injury.label}"
        effect = partial(_put_soldier, evolve(soldier, injuries=tuple(kept)))
    elif what == "stop":
        effect = partial(_put_soldier, evolve(soldier, status=Status.ACTIVE))
    elif what == "bleed":
        effect = partial(start_bleeding, id=soldier.id)
    else:
        effect = partial(lose, id=soldier.id)

    def edit(game: Transition) -> None:
        game.log("Overridden", f"The Commander rules that {soldier.name} {wording}.", Tone.ASIDE)
        effect(game)

    return edit


def _put_soldier(soldier: Soldier, game: Transition) -> None:
    game.put_soldier(soldier)


def _ask_comradery(state: Campaign, questions: Questions) -> Effect:
    hint = "One more, unless you change it: the reward for playing Battle Buddies well."
    total = questions.number(
        "total", "Comradery", state.comradery + 1, 0, LARGEST_NUMBER, hint=hint
    )
    reason = questions.text("reason", "For") or "good role-playing"

    def award(game: Transition) -> None:
        if total == state.comradery + 1:
            game.earn(reason)
        else:
            game.state = evolve(game.state, comradery=total)
            log_changes(game, "the team", {"Comradery": state.comradery}, {"Comradery": total})

    return award


def _ask_civilians(questions: Questions) -> Effect:
    number = questions.number("number", "How many", 1, 1, 99, hint="Each lowers the reward.")
    return lambda game: record_civilians(game, number)


def _ask_rulings(state: Campaign, questions: Questions) -> Effect:
    rulings = ask_rulings(questions, state.rulings)

    def change(game: Transition) -> None:
        game.state = evolve(game.state, rulings=rulings)
        log_changes(game, "the rulings", asdict(state.rulings), asdict(rulings))

    return change
