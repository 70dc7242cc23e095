"""What a front end talks to, whether that is a seat at a game or only the start screen."""

from collections.abc import Callable, Iterable
from typing import Generic, Protocol, TypeVar

from attrs import define, frozen

from ctov_tui.kernel.forms import Form
from ctov_tui.kernel.offers import Offer, find_offer
from ctov_tui.kernel.prompts import Action, Command

Target = TypeVar("Target")


@frozen
class Reply:
    """Something for this screen alone, which no log keeps."""

    title: str
    lines: tuple[str, ...]
    job: "Job | None" = None
    theater: "Folder | None" = None
    """A theater's save, which the screen opens on top of the campaign."""
    rule: str = "lab"
    """The topic that explains its job."""
    notice: str = ""
    """A line to show in passing, in place of a page."""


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
class Outbox:
    """Where an action of the table leaves its reply."""

    reply: Reply | None = None


class Desk(Protocol):
    def form(self, command: Command) -> Form: ...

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
        return find_offer(self.offers(), command.target).preview(command.values)

    def submit(self, command: Command) -> None:
        find_offer(self.offers(), command.target).take(self.target, command.values)
