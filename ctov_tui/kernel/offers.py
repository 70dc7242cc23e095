"""Legal answers together with their effects, so that whatever is offered is accepted.

Engines think in `Ask` and `Offer`. Screens get `Prompt`, `Option` and `Action`, which are the same
things with the effects left behind.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Generic, TypeVar

from attrs import define

from ctov_tui.kernel.forms import Form, Questions, Values, as_choices
from ctov_tui.kernel.lazy import LazyList
from ctov_tui.kernel.prompts import Action, Dice, Option, Prompt
from ctov_tui.kernel.refusal import Refusal
from ctov_tui.kernel.words import count

Target = TypeVar("Target")
Faces = tuple[tuple[int, ...], ...]
"""One tuple of faces for each group of dice in a roll."""
_FACES = frozenset(range(1, 7))


@define
class Dial(Generic[Target]):
    choices: Mapping[str, str] | Callable[[], Mapping[str, str]]
    """Each value's label. A function puts off the work until somebody reads them."""
    value: str
    turn: Callable[[Target, str], None]

    def labels(self) -> Mapping[str, str]:
        return self.choices() if callable(self.choices) else self.choices


@define
class Offer(Generic[Target]):
    """Exactly one of `effect`, `form` and `dial` says what taking it does."""

    id: str
    label: str
    effect: Callable[[Target], None] | None = None
    detail: str = ""
    key: str = ""
    form: Callable[[Questions], Callable[[Target], None]] | None = None
    dial: Dial[Target] | None = None
    rule: str = ""
    group: str = ""
    about: str = ""

    def option(self) -> Option:
        if dial := self.dial:
            choices = as_choices(dial.labels())
            return Option(self.id, self.label, self.detail, "", False, choices, str(dial.value))
        has_form = self.form is not None
        return Option(self.id, self.label, self.detail, self.key, has_form, about=self.about)

    def action(self) -> Action:
        return Action(self.id, self.label, self.group, self.detail, self.form is not None)

    def preview(self, values: Values, rule: str = "") -> Form:
        questions = Questions(values)
        if self.form:
            self.form(questions)
        return questions.form(self.label, self.rule or rule)

    def take(self, target: Target, values: Values) -> None:
        if self.effect and not values:
            self.effect(target)
            return
        questions = Questions(values, final=True)
        if dial := self.dial:
            value = questions.pick("value", self.label, dial.labels(), dial.value)
            questions.insist()
            dial.turn(target, value)
            return
        effect = self.form(questions) if self.form else self.effect
        questions.insist()
        assert effect is not None
        effect(target)


@define
class Ask(Generic[Target]):
    """A decision among `offers`, or a roll of `dice` whose faces go to `rolled`."""

    kind: str
    seat: str
    title: str
    offers: Sequence[Offer[Target]] = ()
    lines: Sequence[str] = ()
    rule: str = ""
    about: str = ""
    """Tells apart asks of one kind that are open together."""
    dice: Sequence[Dice] = ()
    rolled: Callable[[Target, Faces], None] | None = None
    secret: bool = False
    optional: bool = False
    shared: bool = False
    tip: str = ""

    def id(self, step: int) -> str:
        return f"{step}.{self.kind}.{self.about}"

    def prompt(self, step: int) -> Prompt:
        options = map(Offer.option, self.offers)
        return Prompt(
            self.id(step),
            self.kind,
            self.seat,
            self.title,
            self.lines if type(self.lines) is LazyList else tuple(self.lines),
            LazyList(options) if type(self.offers) is LazyList else tuple(options),
            self.rule,
            tuple(self.dice),
            self.secret,
            self.optional,
            self.shared,
            (self.tip,) if self.tip else (),
        )

    def roll(self, target: Target, faces: Faces) -> None:
        if self.rolled is None:
            raise Refusal("That is a decision, not a roll.")
        if list(map(len, faces)) != [dice.count for dice in self.dice]:
            raise Refusal(
                f"This roll takes {count(sum(d.count for d in self.dice), 'die', 'dice')}."
            )
        if not all(map(_FACES.issuperset, faces)):
            raise Refusal("A die shows 1 to 6.")
        self.rolled(target, faces)


def find_offer(offers: Iterable[Offer[Target]], id: str) -> Offer[Target]:
    for offer in offers:
        if offer.id == id:
            return offer
    raise Refusal("That is not possible now.")
