"""The interface through which a front end submits commands, to a game or to the start screen."""

from collections.abc import Callable, Iterable
from typing import Generic, Protocol, TypeVar

from attrs import define, frozen

from ctov_tui.kernel.forms import Form, Values
from ctov_tui.kernel.offers import Offer, find_offer
from ctov_tui.kernel.prompts import Action, Command

Target = TypeVar("Target")
FormFiller = Callable[[Values], Form]
"""Gives a form as it is with these values typed in."""


@frozen
class Reply:
    """The result of an action, shown only on the screen that took it and never logged."""

    title: str
    lines: tuple[str, ...]
    job: "Job | None" = None
    theater: "Folder | None" = None
    """The folder of a theater for the screen to open on top of the campaign."""
    rule: str = "lab"
    """The id of the help topic for `job`."""
    notice: str = ""
    """A one-line notice to show in place of a page."""
    page: str = ""
    """The name of one of the session's pages, to show in place of `lines`."""
    war_map: "Folder | None" = None
    """The folder of a theater whose map is to be shown, as the team's side sees it."""


class Folder(Protocol):
    """A `Path`, which the kernel may not import."""

    def __fspath__(self) -> str: ...


class Job(Protocol):
    """Work that goes on in the background while a screen shows its progress."""

    on_progress: Callable[[], None]
    """Called from another thread."""

    @property
    def done(self) -> bool: ...

    def lines(self) -> list[str]: ...

    def cancel(self) -> None: ...


@define
class ReplyHolder:
    """Passed to the effect of a table action, which may put a reply in it."""

    reply: Reply | None = None


class Desk(Protocol):
    """Anything that shows forms and takes commands: a `Session`, or the start screen's `Lobby`."""

    def form(self, command: Command) -> Form: ...

    def open_form(self, command: Command) -> FormFiller:
        """The command's form as things stand now, whatever other seats do afterwards."""

    def submit(self, command: Command) -> Reply | None:
        """Raises `Refusal`."""


@frozen
class OfferDesk(Generic[Target]):
    """A desk for a list of offers that act on `target`."""

    offers: Callable[[], Iterable[Offer[Target]]]
    target: Target

    def actions(self) -> list[Action]:
        return [offer.action() for offer in self.offers()]

    def form(self, command: Command) -> Form:
        return self.open_form(command)(command.values)

    def open_form(self, command: Command) -> FormFiller:
        return find_offer(self.offers(), command.target).preview

    def submit(self, command: Command) -> None:
        find_offer(self.offers(), command.target).take(self.target, command.values)
