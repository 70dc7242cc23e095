"""Kinds of form field that the Hub's forms and the scenes' forms share."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

from attrs import Attribute

from ctov_tui.fireteam.model.enums import GameEnum
from ctov_tui.kernel.forms import Questions
from ctov_tui.kernel.stored import RANGE

AnyEnum = TypeVar("AnyEnum", bound=GameEnum)
Each = TypeVar("Each")

NONE = "-"
"""The value of the choice that leaves a field empty."""
NEW = "(new)"
"""The value of the choice that adds something. No id can clash with it: ids have no brackets."""


def ask_one(
    questions: Questions,
    id: str,
    label: str,
    names: Mapping[str, str],
    old: str,
    none_label: str = "none",
) -> str:
    """Ask for one key of `names`, or for "". If `none_label` is empty, a key must be picked."""
    choices = {NONE: none_label, **names} if none_label else names
    if not choices:
        questions.problem(f"{label}: the Hub has none to choose from. Add one first.")
        return ""
    picked = questions.pick(id, label, choices, old)
    return "" if picked == NONE else picked


def ask_several(
    questions: Questions, id: str, label: str, names: Mapping[str, str], old: tuple[str, ...]
) -> tuple[str, ...]:
    """Ask for any number of keys of `names`. If there are no names, the field is left out."""
    if not names:
        return ()
    picked = questions.many(id, label, names, old)
    return old if set(picked) == set(old) else in_old_order(picked, old)


def in_old_order(picked: Sequence[Each], old: Iterable[Each]) -> tuple[Each, ...]:
    """`picked`, with the items that are also in `old` first and in that order.

    A checklist returns its items in the order shown, which would lose the author's order.
    """
    kept = [each for each in old if each in picked]
    return tuple(dict.fromkeys((*kept, *picked)))


def ask_optional(
    questions: Questions,
    id: str,
    label: str,
    kind: type[AnyEnum],
    old: AnyEnum | None,
    none_label: str,
) -> AnyEnum | None:
    """Ask for a member of the enum `kind`, or for None."""
    choices = {NONE: none_label} | {str(member): member.label for member in kind}
    picked = questions.pick(id, label, choices, str(old))
    return None if picked == NONE else kind(picked)


def ask_in_range(
    questions: Questions, id: str, label: str, old: int, field: "Attribute[int]", hint: str = ""
) -> int:
    """Ask for a number within the range that a mission file allows for `field`."""
    low, high = field.metadata[RANGE]
    return questions.number(id, label, old, low, high, hint=hint)
