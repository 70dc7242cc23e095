"""Forms and lists, a question at a time."""

from collections.abc import Callable, Generator, Sequence
from typing import TypeVar

from ctov_tui.kernel.desk import Desk, Job, Reply
from ctov_tui.kernel.forms import SQUARE_CHOICE, Choice, Field, FieldKind
from ctov_tui.kernel.prompts import Command
from ctov_tui.kernel.refusal import Refusal
from ctov_tui.kernel.words import printable

T = TypeVar("T")
Talk = Generator[str, str, T]
"""Yields what to ask with, and is sent the line that was typed."""

BACK, DONE, CLEAR, GOES_ON = "<", ".", "-", "\\"


class Back(Exception):
    """Leave the question unanswered, and return to the prompt."""


class Interview:
    def __init__(self, say: Callable[..., None], aside: Callable[[str], Talk[bool]]) -> None:
        """`aside` is offered each line first, for the pause and the rules."""
        self._say = say
        self._aside = aside
        self._drafts: dict[str, dict[str, str]] = {}
        self.rule = ""

    def choose(self, things: Sequence[T], labels: Sequence[str]) -> Talk[T]:
        self._say(*(f"{number}. {label}" for number, label in enumerate(labels, 1)))
        typed = yield "A number, or Enter to go back > "
        if typed in ("", BACK) or (yield from self._aside(typed)):
            raise Back
        return numbered(things, typed)

    def forget(self) -> None:
        self._drafts.clear()

    def fill(self, desk: Desk, command: Command) -> Talk[Reply | None]:
        values = self._drafts.setdefault(command.target, {})
        filled = Command(command.target, command.prompt, values)
        form = desk.form(filled)
        self.rule = form.rule or self.rule
        self._say(f"== {form.title}")
        if form.fields:
            self._say(f'Enter keeps a value, "{DONE}" keeps all the rest, and "{BACK}" goes back.')
        index = 0
        while (
            index < len(form.fields)
            and (typed := (yield from self.ask(form.fields[index]))) != DONE
        ):
            field = form.fields[index]
            if typed is not None and typed != field.value:
                for later in form.fields[index + 1 :] if field.leads else ():
                    values.pop(later.id, None)
                values[field.id] = typed
            form, index = desk.form(filled), index + 1
        self._say(*form.sheet, *form.notes)
        if form.problem:
            raise Refusal(f"{form.problem} What you typed is kept for when you try again.")
        if form.notes:
            yield from self._confirm()
        shown = {field.id: field.value for field in form.fields if field.id in values}
        reply = desk.submit(Command(command.target, command.prompt, shown))
        del self._drafts[command.target]
        return reply

    def _confirm(self) -> Talk[None]:
        typed = yield f'Enter does it; "{BACK}" goes back > '
        if typed.casefold() not in ("", "y", "yes"):
            if not (yield from self._aside(typed)) and typed != BACK:
                self._say("Nothing was done.")
            raise Back

    def tell(self, reply: Reply) -> Talk[None]:
        self._say(f"== {reply.title}", *reply.lines)
        if reply.job:
            yield from self._watch(reply.job)

    def _watch(self, job: Job) -> Talk[None]:
        try:
            while not job.done:
                typed = yield f'Enter shows how far it is; "{BACK}" cancels > '
                if typed == BACK:
                    return
                if not (yield from self._aside(typed)) and not job.done:
                    self._say(*job.lines())
            self._say(*job.lines())
        finally:
            job.cancel()

    def ask(self, field: Field) -> Talk[str | None]:
        """The field's new value, DONE, or None to keep it."""
        listed = ", ".join(f"{n} {each.label}" for n, each in enumerate(field.choices, 1))
        how = {
            FieldKind.PICK: f"{field.label}: {listed}",
            FieldKind.MANY: f'{field.label}: any of {listed}; "{CLEAR}" for none',
            FieldKind.NUMBER: f"{field.label}: {field.low} to {field.high}",
        }
        if field.takes_paragraphs:
            how[FieldKind.TEXT] = f"For another paragraph, end the line with {GOES_ON}"
        if field.id == SQUARE_CHOICE and any("," in each.label for each in field.choices):
            lines = (f"{n}. {each.label}" for n, each in enumerate(field.choices, 1))
            self._say(f"{field.label}:", *lines)
        else:
            self._say(*filter(None, (field.hint, how.get(field.kind))))
        while True:
            typed = yield printable(f"{field.label} [{field.shown}] > ")
            if typed == BACK:
                raise Back
            if typed in ("", DONE):
                return typed or None
            if not (yield from self._aside(typed)):
                while field.takes_paragraphs and typed.endswith(GOES_ON):
                    typed = f"{typed.removesuffix(GOES_ON).rstrip()}\n\n{(yield 'And then > ')}"
                try:
                    return _value(field, typed)
                except Refusal as refusal:
                    self._say(str(refusal))


def numbered(things: Sequence[T], typed: str) -> T:
    if not things:
        raise Refusal("Nothing is being asked of you.")
    if not typed.isdecimal() or len(typed) > 6 or not 1 <= int(typed) <= len(things):
        raise Refusal(f"Type a number from 1 to {len(things)}.")
    return things[int(typed) - 1]


def _choice(choices: Sequence[Choice], typed: str) -> str:
    wanted = typed.casefold()
    named = [each for each in choices if each.label.casefold() == wanted]
    named = named or [each for each in choices if each.label.casefold().startswith(wanted)]
    return (
        named[0] if len(named) == 1 and not typed.isdecimal() else numbered(choices, typed)
    ).value


def _value(field: Field, typed: str) -> str:
    if field.kind is FieldKind.PICK:
        return _choice(field.choices, typed)
    if field.kind is FieldKind.NUMBER:
        digits = typed.removeprefix("-")
        if not digits.isdecimal() or len(digits) > 9 or not field.low <= int(typed) <= field.high:
            raise Refusal(f"Type a whole number from {field.low} to {field.high}.")
    elif typed == CLEAR:
        return ""
    elif field.kind is FieldKind.MANY:
        return ",".join(_choice(field.choices, word) for word in typed.replace(",", " ").split())
    return typed
