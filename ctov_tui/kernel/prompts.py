"""What a seat is asked, what it may do unasked, and the commands that it sends back.

Nothing changes these once they are made. They are not frozen, because that is slower to build.
"""

from collections.abc import Sequence

from attrs import Factory, define

from ctov_tui.kernel.forms import Choice, Values

OPTION_KEYS = frozenset("abmoprswx")
"""The letters that prompts use for their options; a keymap must leave them free."""


@define(unsafe_hash=True)
class Option:
    """One legal answer. With `choices` it is a dial: turning it answers and the prompt stays."""

    id: str
    label: str
    detail: str = ""
    key: str = ""
    has_form: bool = False
    choices: tuple[Choice, ...] = ()
    value: str = ""
    about: str = ""
    """More words, which are shown while it is the one in hand."""


@define(unsafe_hash=True)
class Dice:
    owner: str
    count: int
    typed: bool | None = None
    """Whether their owner rolls real dice. None leaves it to the table's setting."""


@define(unsafe_hash=True)
class Prompt:
    """A decision that `seat` owes the table or, when it has `dice`, a roll."""

    id: str
    kind: str
    seat: str
    title: str
    lines: Sequence[str] = ()
    options: Sequence[Option] = ()
    rule: str = ""
    dice: tuple[Dice, ...] = ()
    secret: bool = False
    optional: bool = False
    """The game does not wait for it."""
    shared: bool = False
    """Any player may answer it, and the computer leaves it to them."""
    tips: tuple[str, ...] = ()
    """Advice for a newcomer, from a guided mission or scenario."""


@define(unsafe_hash=True)
class Action:
    """Something that a seat may do at any time, whatever is being asked."""

    id: str
    label: str
    group: str
    detail: str = ""
    has_form: bool = False


@define(unsafe_hash=True)
class Command:
    """Take option `target` of `prompt` or, with no prompt, the action `target`."""

    target: str
    prompt: str = ""
    values: Values = Factory(dict)


@define(unsafe_hash=True)
class Roll:
    """Answer a roll: one tuple of faces for each of the prompt's `dice`."""

    prompt: str
    faces: tuple[tuple[int, ...], ...]
