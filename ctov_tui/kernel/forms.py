"""Forms, described by the code that acts on them.

A form is one function. It asks `Questions` for each value in turn, gets the answer so far (or the
default), and returns what submitting would do. So a later field can depend on an earlier one, a
preview is always true, and a screen needs no rule to show it.
"""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import TypeVar

from attrs import evolve, frozen

from ctov_tui.kernel.refusal import Refusal
from ctov_tui.kernel.squares import Square
from ctov_tui.kernel.words import name_key

Key = TypeVar("Key", bound=str)
Values = Mapping[str, str]

NAME_LENGTH = 40
LINE_LENGTH = 200
PROSE_LENGTH = 4000
REVIEW = "Review"
"""The last step of a form that has steps. It is shown even if it has no fields."""
SQUARE_CHOICE, ANY_SQUARE = "where", "square"
"""The fields of a form about a square: a choice of named ones, and the text for any other."""


class FieldKind(StrEnum):
    PICK = "pick"
    MANY = "many"
    NUMBER = "number"
    TEXT = "text"


@frozen
class Choice:
    value: str
    label: str
    hint: str = ""
    """What choosing it means."""
    remark: str = ""
    """A few words to show beside it in a list."""


@frozen
class Field:
    id: str
    label: str
    kind: FieldKind
    value: str
    choices: tuple[Choice, ...] = ()
    low: int = 0
    high: int = 0
    hint: str = ""
    leads: bool = False
    """It names what the form is about: the fields after it belong to that one subject."""
    step: str = ""
    """The step that it belongs to, in a form that is filled in a step at a time."""

    @property
    def takes_paragraphs(self) -> bool:
        return self.kind is FieldKind.TEXT and self.high >= PROSE_LENGTH

    @property
    def chosen(self) -> list[str]:
        return self.value.split(",") if self.value else []

    @property
    def shown(self) -> str:
        labels = {choice.value: choice.label for choice in self.choices}
        if self.kind is FieldKind.PICK:
            return labels[self.value]
        if self.kind is FieldKind.MANY:
            return ", ".join(labels[value] for value in self.chosen) or "none"
        return self.value


@frozen
class Spot:
    """The square of a map that a form is about."""

    square: Square
    map: str = ""
    """Which map, if it is not the one being played on."""
    repeats: bool = False
    """The form is likely to be wanted again at once, for another square."""
    marked: tuple[Square, ...] = ()
    """Squares that submitting would cross or cover."""


@frozen
class Form:
    title: str
    fields: tuple[Field, ...]
    notes: tuple[str, ...] = ()
    sheet: tuple[str, ...] = ()
    problem: str = ""
    rule: str = ""
    problem_step: str = ""
    """The step in which the problem came up."""
    spot: Spot | None = None

    @property
    def steps(self) -> list[str]:
        named = [field.step for field in self.fields if field.step]
        return list(dict.fromkeys([*named, REVIEW])) if named else []


class Questions:
    """Collects a form's fields while handing back their values.

    While a form is being filled in, a choice that has lapsed falls back to its default. On
    submission (`final`) it is refused instead.
    """

    def __init__(self, values: Values, *, final: bool = False) -> None:
        self._values = values
        self._final = final
        self._fields: list[Field] = []
        self._notes: list[str] = []
        self._sheet: tuple[str, ...] = ()
        self._problem = self._problem_step = self._step = ""
        self._spot: Spot | None = None

    def step(self, name: str) -> None:
        """Put the fields that follow in this step. A step may be named again, to add to it."""
        self._step = name

    def _add(self, field: Field) -> None:
        self._fields.append(evolve(field, step=self._step) if self._step else field)

    def pick(
        self,
        id: str,
        label: str,
        choices: Mapping[Key, str],
        default: Key | None = None,
        *,
        hint: str | Mapping[Key, str] = "",
        remarks: Mapping[Key, str] | None = None,
        leads: bool = False,
    ) -> Key:
        if not choices:
            raise Refusal(f"{label}: there is nothing to choose from.")
        fallback = default if default is not None and default in choices else next(iter(choices))
        wanted = self._values.get(id, fallback)
        picked = next((key for key in choices if key == wanted), fallback)
        if picked != wanted and self._final:
            self.problem(f'{label}: "{wanted}" is not one of the choices now.')
        listed = as_choices(choices)
        if not isinstance(hint, str):
            listed = tuple(
                Choice(each.value, each.label, hint.get(key, ""), (remarks or {}).get(key, ""))
                for key, each in zip(choices, listed, strict=True)
            )
        said = hint if isinstance(hint, str) else hint.get(picked, "")
        self._add(Field(id, label, FieldKind.PICK, str(picked), listed, hint=said, leads=leads))
        return picked

    def yes_no(self, id: str, label: str, default: bool = False, *, hint: str = "") -> bool:
        answers = {"no": "no", "yes": "yes"}
        return self.pick(id, label, answers, "yes" if default else "no", hint=hint) == "yes"

    def many(
        self,
        id: str,
        label: str,
        choices: Mapping[Key, str],
        default: Iterable[Key] = (),
        *,
        hint: str = "",
    ) -> tuple[Key, ...]:
        typed = self._values.get(id)
        wanted: set[str] = set(default if typed is None else filter(None, typed.split(",")))
        picked = tuple(key for key in choices if key in wanted)
        if typed is not None and len(picked) < len(wanted) and self._final:
            self.problem(f"{label}: one of those is not a choice now.")
        self._add(
            Field(id, label, FieldKind.MANY, ",".join(picked), as_choices(choices), hint=hint)
        )
        return picked

    def number(
        self, id: str, label: str, default: int, low: int, high: int, *, hint: str = ""
    ) -> int:
        default = max(low, min(high, default))
        typed = self._values.get(id, str(default))
        self._add(Field(id, label, FieldKind.NUMBER, typed, low=low, high=high, hint=hint))
        try:
            if low <= (number := int(typed)) <= high:
                return number
        except ValueError:
            pass
        self.problem(f"{label} must be a whole number from {low} to {high}.")
        return default

    def text(
        self,
        id: str,
        label: str,
        default: str = "",
        *,
        limit: int = LINE_LENGTH,
        required: bool = False,
        hint: str = "",
    ) -> str:
        typed = self._values.get(id, default)
        self._add(Field(id, label, FieldKind.TEXT, typed, high=limit, hint=hint))
        # Half of a surrogate pair could not be saved.
        text = typed.strip().encode(errors="replace").decode()
        if len(text) > limit and typed != default:
            self.problem(f"{label} is {len(text)} characters long; the most is {limit}.")
        elif not text.isascii() and not name_key(text):
            text = ""
        if required and not text:
            self.problem(f"{label} cannot be empty.")
        return text

    def note(self, line: str) -> None:
        """Say what submitting would do."""
        self._notes.append(line)

    def sheet(self, lines: Iterable[str]) -> None:
        """Show a longer preview beside the fields."""
        self._sheet = tuple(lines)

    def point_at(self, spot: Spot) -> None:
        self._spot = spot

    def mark(self, squares: Iterable[Square]) -> None:
        self._spot = self._spot and evolve(self._spot, marked=tuple(squares))

    def problem(self, reason: str) -> None:
        """Keep the form from being submitted. The first reason is the one shown."""
        if not self._problem:
            self._problem, self._problem_step = reason, self._step

    def form(self, title: str, rule: str = "") -> Form:
        fields, notes = tuple(self._fields), tuple(self._notes)
        problem, step = self._problem, self._problem_step
        return Form(title, fields, notes, self._sheet, problem, rule, step, self._spot)

    def insist(self) -> None:
        """Refuse a submission that has a problem, or answers a question never asked."""
        if self._problem:
            raise Refusal(self._problem)
        if unknown := self._values.keys() - {field.id for field in self._fields}:
            raise Refusal(f'This form does not ask for "{min(unknown)}" now.')


def as_choices(labels: Mapping[Key, str]) -> tuple[Choice, ...]:
    """Two things may have one label. The later ones are numbered, to tell them apart."""
    seen: dict[str, int] = {}
    choices = []
    for value, label in labels.items():
        number = seen[label] = seen.get(label, 0) + 1
        choices.append(Choice(str(value), label if number == 1 else f"{label} ({number})"))
    return tuple(choices)
