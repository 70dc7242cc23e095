"""Mission Details: the form fields for a scene's branches, detours, allies and conditions."""

from collections import Counter
from typing import TypeVar

from attrs import fields

from ctov_tui.fireteam.commander.form_fields import (
    NONE,
    ask_in_range,
    ask_one,
    ask_optional,
    ask_several,
    in_old_order,
)
from ctov_tui.fireteam.homebrew.picking import pick_optional
from ctov_tui.fireteam.model.catalog import Catalog, Condition, Item, labels_of
from ctov_tui.fireteam.model.enums import Injury, Risk, Size, Standing, VehicleState
from ctov_tui.fireteam.model.mission import MAX_STANDING_STEPS, SECTIONS, Mission
from ctov_tui.fireteam.model.scenes import (
    END,
    REMEMBERED,
    AllyGroup,
    Branch,
    Detour,
    Reception,
    SceneChoice,
    When,
)
from ctov_tui.kernel.forms import NAME_LENGTH, PROSE_LENGTH, Questions
from ctov_tui.kernel.records import evolve
from ctov_tui.kernel.words import slug

AnyBranch = TypeVar("AnyBranch", bound=Branch)

MOST_GIVEN = 9
"""Of one item, by one branch."""


_SENSIBLE_HINT = "The balance lab takes it. Players never see this."


def settlements(mission: Mission) -> dict[str, str]:
    """The names of the villages and cities, by id."""
    return {each.id: each.name for each in mission.locations if each.size is not Size.SITE}


def ask_next(questions: Questions, mission: Mission, old: str, none_label: str) -> str:
    """Ask for the id of the scene to go to. If it is not changed, it keeps its spelling."""
    ids = {slug(scene.id): scene.id for scene in mission.scenes} | {END: END}
    picked = ask_one(questions, "next", "Leads to", ids, slug(old), none_label)
    return old if picked == slug(old) else ids.get(picked, "")


def ask_condition(
    questions: Questions, catalog: Catalog, mission: Mission, old: When, id: str = "if"
) -> When:
    """Its fields' ids begin with `id`, since a form may hold several conditions."""
    hint = "A flag that a branch raises, or position-known."
    places, known, field = settlements(mission), mission.labels(*REMEMBERED), fields(When)
    when = When(
        flag=questions.text(f"{id}-flag", "  If flag", old.flag, limit=NAME_LENGTH, hint=hint),
        unless=questions.text(
            f"{id}-unless", "  Unless flag", old.unless, limit=NAME_LENGTH, hint=hint
        ),
        delay=ask_in_range(questions, f"{id}-delay", "  If delay reaches", old.delay, field.delay),
        morale=ask_in_range(
            questions, f"{id}-morale", "  If Morale averages", old.morale, field.morale, "Or more."
        ),
        mos=pick_optional(
            questions, f"{id}-mos", "  If the team has", catalog.mos, old.mos, "anyone"
        ),
        item=pick_optional(
            questions, f"{id}-item", "  If it carries", catalog.items, old.item, "anything"
        ),
        met=ask_one(questions, f"{id}-met", "  If it has met", known, old.met, "anyone")
        if known
        else "",
        location=ask_one(questions, f"{id}-location", "  If the place", places, old.location),
    )
    if when.location:
        standings = questions.many(f"{id}-standing", "  stands at", Standing.labels(), old.standing)
        when = evolve(when, standing=in_old_order(standings, old.standing))
    if when == When() or (when.location and not when.standing):
        questions.problem("The condition tests nothing yet. Fill in a part of it.")
    return when


def ask_optional_condition(
    questions: Questions,
    catalog: Catalog,
    mission: Mission,
    label: str,
    old: When | None,
    id: str = "if",
) -> When | None:
    wanted = questions.yes_no(id, label, old is not None)
    return ask_condition(questions, catalog, mission, old or When(), id) if wanted else None


def ask_detour(questions: Questions, catalog: Catalog, mission: Mission, old: Detour) -> Detour:
    questions.note("If the condition holds, that scene is played in place of this one.")
    return Detour(
        next=ask_next(questions, mission, old.next, none_label=""),
        when=ask_condition(questions, catalog, mission, old.when),
    )


def ask_allies(
    questions: Questions, catalog: Catalog, mission: Mission, old: AllyGroup
) -> AllyGroup:
    field, hint = fields(AllyGroup), "The Damage that takes one out."
    return AllyGroup(
        name=questions.text("name", "Name", old.name, limit=NAME_LENGTH, required=True),
        count=ask_in_range(questions, "count", "How many", old.count, field.count),
        toughness=ask_in_range(
            questions, "toughness", "Toughness", old.toughness, field.toughness, hint
        ),
        when=ask_optional_condition(questions, catalog, mission, "Come only if...", old.when),
    )


def ask_choice(
    questions: Questions, catalog: Catalog, mission: Mission, old: SceneChoice
) -> SceneChoice:
    choice = evolve(
        old,
        label=questions.text("label", "Label", old.label, required=True),
        detail=questions.text("detail", "Detail", old.detail),
        spend=pick_optional(questions, "spend", "Uses up", catalog.items, old.spend, "nothing"),
        when=ask_optional_condition(questions, catalog, mission, "Open only if...", old.when),
        sensible=questions.yes_no("sensible", "Sensible", old.sensible, hint=_SENSIBLE_HINT),
        sensible_when=ask_optional_condition(
            questions, catalog, mission, "Sensible if...", old.sensible_when, "wise"
        ),
    )
    return ask_branch(questions, catalog, mission, choice)


def ask_reception(
    questions: Questions, catalog: Catalog, mission: Mission, old: Reception
) -> Reception:
    reception = _ask_text_and_next(questions, mission, old, "the check")
    risk = None
    if not reception.next:  # A reception that leads to another scene has no check.
        risk = ask_optional(questions, "risk", "Risk", Risk, old.risk, "the scene's")
    return _ask_effects(questions, catalog, mission, evolve(reception, risk=risk))


def ask_branch(
    questions: Questions, catalog: Catalog, mission: Mission, old: AnyBranch
) -> AnyBranch:
    branch = _ask_text_and_next(questions, mission, old, "where the scene leads")
    return _ask_effects(questions, catalog, mission, branch)


def _ask_text_and_next(
    questions: Questions, mission: Mission, old: AnyBranch, none_label: str
) -> AnyBranch:
    return evolve(
        old,
        text=questions.text("text", "Read out", old.text, limit=PROSE_LENGTH),
        next=ask_next(questions, mission, old.next, none_label),
    )


def _ask_effects(
    questions: Questions, catalog: Catalog, mission: Mission, old: AnyBranch
) -> AnyBranch:
    objectives = mission.labels("objectives")
    labels = mission.labels(*SECTIONS)
    revealable = {
        entry.id: labels[entry.id]
        for entry in mission.hub
        if entry.hidden or entry.revealed or entry.id in old.reveal
    }
    field = fields(Branch)
    return evolve(
        old,
        meet=ask_several(questions, "meet", "Meets", objectives, old.meet),
        miss=ask_several(questions, "miss", "Misses", objectives, old.miss),
        reveal=ask_several(questions, "reveal", "Reveals", revealable, old.reveal),
        set=_ask_flags(questions, old.set),
        delay=ask_in_range(
            questions, "delay", "Delay", old.delay, field.delay, "Moves the mission's clock."
        ),
        reputation=_ask_reputation(questions, mission, old.reputation),
        comradery=ask_in_range(questions, "comradery", "Comradery", old.comradery, field.comradery),
        civilians=ask_in_range(
            questions, "civilians", "Civilians harmed", old.civilians, field.civilians
        ),
        strain=ask_in_range(questions, "strain", "Morale lost by each", old.strain, field.strain),
        rest=ask_in_range(questions, "rest", "Morale regained", old.rest, field.rest),
        bullets=ask_in_range(
            questions, "bullets", "Bullets each fires", old.bullets, field.bullets
        ),
        give=_ask_items(questions, catalog.plus(old.give), old.give),
        vehicle=ask_optional(
            questions, "vehicle", "Vehicle", VehicleState, old.vehicle, "no change"
        ),
        at_vehicle=_ask_at_vehicle(questions, old.at_vehicle),
        injury=ask_optional(questions, "injury", "Injures one", Injury, old.injury, "no"),
        condition=_ask_condition_given(questions, catalog, old.condition),
        remember=_ask_remembered(questions, mission, old.remember),
        open_thread=questions.text("open-thread", "Opens a thread", old.open_thread),
        close_thread=questions.text("close-thread", "Closes a thread", old.close_thread),
    )


def _ask_remembered(questions: Questions, mission: Mission, old: dict[str, str]) -> dict[str, str]:
    known, hint = mission.labels(*REMEMBERED), "A line for their history in the campaign journal."
    return {
        id: questions.text(
            f"remember-{id}", f"  {known[id]}", old.get(id, ""), required=True, hint=hint
        )
        for id in ask_several(questions, "remember", "Journal notes on", known, tuple(old))
        if id in known
    }


def _ask_flags(questions: Questions, old: tuple[str, ...]) -> tuple[str, ...]:
    shown = ", ".join(old)
    typed = questions.text("set", "Raises flags", shown, hint="Any words, with commas between.")
    if typed == shown:
        return old  # A flag from a file may itself hold a comma.
    return tuple(flag.strip() for flag in typed.split(",") if flag.strip())


def _ask_reputation(questions: Questions, mission: Mission, old: dict[str, int]) -> dict[str, int]:
    most = MAX_STANDING_STEPS
    moves = {
        id: questions.number(f"steps-{id}", f"Standing in {name}", old.get(id, 0), -most, most)
        for id, name in settlements(mission).items()
    }
    return {id: steps for id, steps in moves.items() if steps}


def _ask_items(questions: Questions, catalog: Catalog, old: tuple[Item, ...]) -> tuple[Item, ...]:
    known = {item.id: item for item in (*catalog.items, *old)}
    ids = [item.id for item in old]
    items: list[Item] = []
    for id in in_old_order(questions.many("give", "Gives", labels_of(known.values()), ids), ids):
        had, label = ids.count(id), f"  {known[id].name}"
        items += [known[id]] * questions.number(f"give-{id}", label, had, 1, max(had, MOST_GIVEN))
    return old if Counter(items) == Counter(old) else tuple(items)


def _ask_condition_given(
    questions: Questions, catalog: Catalog, old: Condition | None
) -> Condition | None:
    if not (catalog.conditions or old):
        return None
    return pick_optional(
        questions, "condition", "Leaves them all", catalog.conditions, old, "as is"
    )


def _ask_at_vehicle(questions: Questions, old: bool | None) -> bool | None:
    choices = {NONE: "no change", "True": "yes", "False": "no"}
    picked = questions.pick("near", "Team at the vehicle", choices, str(old))
    return None if picked == NONE else picked == "True"
