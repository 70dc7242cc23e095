"""Conditions, which are our own addition: giving one to a Soldier, and its running out."""

from collections.abc import Callable, Sequence

from ctov_tui.fireteam.homebrew.describing import condition_effect, describe
from ctov_tui.fireteam.model.catalog import Condition, Span
from ctov_tui.fireteam.model.soldier import HeldCondition, Soldier
from ctov_tui.fireteam.transition import Transition
from ctov_tui.kernel.events import Tone
from ctov_tui.kernel.records import evolve
from ctov_tui.kernel.words import count, listing

MOST_CONDITIONS = 8
"""On one Soldier. Another takes the place of the oldest."""


def impose(game: Transition, soldiers: Sequence[Soldier], condition: Condition) -> None:
    """Someone who has it already starts it afresh: a condition does not stack with itself."""
    for soldier in soldiers:
        others = [each for each in soldier.conditions if each.condition.id != condition.id]
        held = (*others, HeldCondition(condition, condition.count))[-MOST_CONDITIONS:]
        game.put_soldier(evolve(soldier, conditions=held))
    who = listing(soldier.name for soldier in soldiers)
    tone = {True: Tone.BAD, False: Tone.GOOD}[condition.modifier < 0]
    text = f"{who}: {condition.name}. {describe(condition)}"
    game.log("ConditionBegan", text if soldiers else "", tone if condition.modifier else Tone.PLAIN)


def lift(game: Transition, ends: Callable[[Soldier, HeldCondition], bool]) -> None:
    ended: dict[str, list[str]] = {}
    for soldier in game.state.team:
        if over := [each for each in soldier.conditions if ends(soldier, each)]:
            kept = tuple(each for each in soldier.conditions if each not in over)
            game.put_soldier(evolve(soldier, conditions=kept))
            for each in over:
                ended.setdefault(each.condition.name, []).append(soldier.name)
    for name, soldiers in ended.items():
        game.log("ConditionEnded", f"{name} ends for {listing(soldiers)}.", Tone.ASIDE)


def wear_off(game: Transition, span: Span) -> None:
    """A round, scene or mission is over, and with it whatever is counted in something shorter."""
    affected = [soldier for soldier in game.state.team if soldier.conditions]
    if not affected:
        return
    shorter = list(Span)[: list(Span).index(span)]
    for soldier in affected:
        counted = (
            evolve(each, left=max(0, each.left - 1)) if each.condition.lasts is span else each
            for each in soldier.conditions
        )
        game.put_soldier(evolve(soldier, conditions=tuple(counted)))
    lift(game, lambda _, held: not held.left or held.condition.lasts in shorter)


def end_scene(game: Transition) -> None:
    """A written scene has ended or, off the script, a fight has, or the team has moved."""
    wear_off(game, Span.SCENE)
    if game.progress.refused:
        game.progress = evolve(game.progress, refused=())


def held_words(held: HeldCondition) -> str:
    """As in "Exhausted (-1 to Heroics; 2 scenes left)"."""
    condition = held.condition
    left = (
        f"{count(held.left, condition.lasts)} left" if held.left > 1 else f"this {condition.lasts}"
    )
    return f"{condition.name} ({'; '.join(filter(None, (condition_effect(condition), left)))})"
