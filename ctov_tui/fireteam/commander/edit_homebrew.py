"""The Commander's actions that make, change and remove homebrew, and that give a condition."""

from collections.abc import Iterator
from functools import partial

from ctov_tui.fireteam.commander.form_fields import NEW
from ctov_tui.fireteam.homebrew.describing import NOUNS, describe
from ctov_tui.fireteam.homebrew.forms import (
    ask_condition_rules,
    ask_definition,
    ask_name_and_text,
    insist_on_sound,
)
from ctov_tui.fireteam.homebrew.in_use import adopt, homebrew_in, replace_everywhere
from ctov_tui.fireteam.homebrew.picking import pick_optional
from ctov_tui.fireteam.model.book import MAGAZINE
from ctov_tui.fireteam.model.campaign import Campaign, names
from ctov_tui.fireteam.model.catalog import (
    CATALOG_KEYS,
    MOST_OF_EACH,
    Background,
    Catalog,
    Condition,
    Definition,
    EnemyKind,
    Firearm,
    Item,
    Mos,
    labels_of,
)
from ctov_tui.fireteam.model.soldier import Soldier, bonus_choices
from ctov_tui.fireteam.soldiers.conditions import impose, lift
from ctov_tui.fireteam.transition import Effect, Offer, Transition
from ctov_tui.kernel.events import Tone
from ctov_tui.kernel.forms import Questions
from ctov_tui.kernel.prompts import Command
from ctov_tui.kernel.records import evolve

EDIT_HOMEBREW = "homebrew"
_BLANKS: dict[str, Definition] = {
    CATALOG_KEYS[type(blank)]: blank
    for blank in (
        Item(name=""),
        Firearm(name="", ammunition=MAGAZINE),
        Mos(name=""),
        Background(name=""),
        EnemyKind(name=""),
        Condition(name=""),
    )
}


def homebrew_actions(state: Campaign, library: Catalog) -> Iterator[Offer]:
    """`library` is what the files in homebrew/ define."""
    offer = partial(Offer, group="Prepare", rule="homebrew")
    detail = "items, weapons, MOSs, enemy kinds and more"
    form = partial(_ask_homebrew, state, library)
    yield offer(EDIT_HOMEBREW, "Add or edit homebrew", detail=detail, form=form)
    if changed := [each for each in state.homebrew if library.version_of(each) not in (each, None)]:
        form = partial(_ask_update, changed, library)
        yield offer("homebrew-update", "Update homebrew from its files", form=form)


def _ask_homebrew(state: Campaign, library: Catalog, questions: Questions) -> Effect:
    nouns = {key: NOUNS[type(blank)] for key, blank in _BLANKS.items()}
    blank = _BLANKS[questions.pick("kind", "Kind", nouns, leads=True)]
    kind, catalog = type(blank), state.catalog.plus(library)
    own = {each.id: each for each in state.homebrew.plus(library).of(kind)}
    choices = {NEW: "a new one"} if len(state.homebrew.of(kind)) < MOST_OF_EACH else {}
    old = own.get(questions.pick("which", "Which", choices | labels_of(own.values()), leads=True))
    start = old or blank
    if old is None and (models := catalog.of(kind)):
        model = pick_optional(questions, "like", "Start from", models, None, "nothing", leads=True)
        start = evolve(model, name="", text="", aliases=()) if model else blank
    new = ask_definition(questions, catalog, start)
    if old and state.homebrew.version_of(old) and questions.yes_no("remove", "Remove it"):
        rest = evolve(state, homebrew=state.homebrew.without(old))
        if any(each == old for _, each in homebrew_in(rest)):
            questions.problem(f"{old.name} is in use, by a Soldier, a mission or other homebrew.")
        return partial(_remove, old)
    insist_on_sound(questions, catalog, new, old)
    questions.note(describe(new) if new.name else "")
    return partial(_change, old, new) if old else partial(_add, new)


def homebrew_command(definition: Definition, catalog: Catalog) -> Command:
    """The command that adds this definition. `catalog` must hold those that it refers to."""
    questions = Questions({})
    ask_definition(questions, catalog, definition)
    answers = {field.id: field.value for field in questions.form("").fields}
    kind = CATALOG_KEYS[type(definition)]
    return Command(EDIT_HOMEBREW, values={"kind": kind, "which": NEW, **answers})


def _log(game: Transition, verb: str, definition: Definition, *, secret: bool = True) -> None:
    text = f"The Commander {verb} the {NOUNS[type(definition)]} {definition.name}."
    game.log("HomebrewEdited", text, Tone.ASIDE, secret=secret)


def _add(new: Definition, game: Transition) -> None:
    adopt(game, new)
    _log(game, "adds", new)


def _remove(old: Definition, game: Transition) -> None:
    game.state = evolve(game.state, homebrew=game.state.homebrew.without(old))
    _log(game, "removes", old)


def _change(old: Definition, new: Definition, game: Transition) -> None:
    team = game.state.team
    old = adopt(game, old)
    replace_everywhere(game, old, new)
    adopt(game, new)
    _log(game, "changes", new, secret=game.state.team == team)
    for soldier in game.state.team:
        if (fitted := _within_their_limits(soldier)) != soldier:
            game.put_soldier(fitted)


def _within_their_limits(soldier: Soldier) -> Soldier:
    """A change may have lowered their full Morale or Threshold, or an item's uses."""
    choices = bonus_choices(soldier.mos, soldier.background)
    return evolve(
        soldier,
        morale=min(soldier.morale, soldier.max_morale),
        damage=min(soldier.damage, soldier.threshold - 1),
        gear=tuple(evolve(p, used=min(p.used, (p.item.uses or 1) - 1)) for p in soldier.gear),
        bonus_skill=soldier.bonus_skill
        if soldier.bonus_skill in choices
        else next(iter(choices), None),
    )


def _ask_update(changed: list[Definition], library: Catalog, questions: Questions) -> Effect:
    by_id = {f"{CATALOG_KEYS[type(each)]}-{each.id}": each for each in changed}
    labels = {id: each.name for id, each in by_id.items()}
    hint = "The campaign has its own copy of each, which differs from the file."
    chosen = questions.many("which", "Take the file's", labels, labels, hint=hint)

    def update(game: Transition) -> None:
        for id in chosen:
            old, new = game.state.homebrew.version_of(by_id[id]), library.version_of(by_id[id])
            if old and new and old != new:
                _change(old, new, game)

    return update


def ask_conditions(state: Campaign, questions: Questions) -> Effect:
    held = {h.condition.id: h.condition for soldier in state.team for h in soldier.conditions}
    known = {each.id: each for each in state.catalog.conditions}
    choices = {NEW: "give a new one"}
    choices |= {f"give {id}": f"give {each.name}" for id, each in known.items()}
    choices |= {f"end {id}": f"end {each.name}" for id, each in held.items()}
    verb, _, id = questions.pick("which", "Condition", choices, leads=True).partition(" ")
    if verb == "end":
        holders = [s for s in state.team if any(h.condition.id == id for h in s.conditions)]
        whom = questions.many("who", "For", names(holders), names(holders))
        return partial(lift, ends=lambda s, each: s.id in whom and each.condition.id == id)
    condition = known.get(id)
    if condition is None:
        condition = ask_condition_rules(questions, ask_name_and_text(questions, Condition(name="")))
        insist_on_sound(questions, state.catalog, condition)
    whom = questions.many("who", "For", names(state.present), [state.present[0].id])
    if not whom:
        questions.problem("For: tick at least one Soldier.")
    questions.note(describe(condition))
    return lambda game: impose(game, list(map(game.soldier, whom)), adopt(game, condition))
