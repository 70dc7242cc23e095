"""What a table needs from a game's rules."""

from collections.abc import Callable, Iterable, Sequence
from typing import Generic, Protocol, TypeVar

from attrs import define

from ctov_tui.kernel.events import Event, Tally
from ctov_tui.kernel.forms import Form
from ctov_tui.kernel.pages import Section
from ctov_tui.kernel.prompts import Action, Command, Prompt, Roll
from ctov_tui.kernel.seats import Seat

State = TypeVar("State")
View_co = TypeVar("View_co", covariant=True)

STALE = "That question has been answered or withdrawn; the game has moved on."


@define
class Applied(Generic[State]):
    state: State
    events: Sequence[Event]
    label: str
    """What was done, without quoting anything that was typed."""
    revealed: bool = False
    """Someone learned something, so a player cannot take this back."""
    anonymous: bool = False
    """It concerns the table's comfort: no record names the seat, and a pause does not stop it."""
    tallies: Callable[[], Iterable[Tally]] = tuple
    """The events' tallies, without the cost of wording the events."""
    records: Sequence[tuple[int, object]] = ()
    """What to keep outside the state, each with the index of the event that it goes with."""
    preparation: bool = False
    """It changed only what is being prepared, which is undone apart from play."""


class Engine(Protocol[State, View_co]):
    """Pure rules: the same state and command always give the same result."""

    def prompts(self, state: State, seat: Seat) -> tuple[Prompt, ...]:
        """The open prompts that `seat` may answer, the most pressing first."""

    def pending_roll(self, state: State) -> Prompt | None:
        """The roll that the game is waiting for, if any."""

    def actions(self, state: State, seat: Seat) -> tuple[Action, ...]: ...

    def form(self, state: State, seat: Seat, command: Command) -> Form:
        """The form behind `command`, as filled in so far."""

    def apply(self, state: State, seat: Seat, command: Command | Roll) -> Applied[State]:
        """Raises `Refusal` if the command is not legal for that seat now."""

    def spends(self, before: State, after: State) -> bool:
        """Whether going from one state to the other uses up something that players save."""

    def view(self, state: State, seat: Seat) -> View_co: ...

    def page(self, state: State, seat: Seat, name: str) -> tuple[Section, ...]: ...

    def awaited(self, state: State) -> tuple[str, ...]:
        """The seats that the game is waiting for, as everyone may know them."""

    def with_boundaries(self, state: State, source: State) -> State:
        """`state`, but with the topics that are kept out of the game in `source`."""

    def with_preparation(self, state: State, source: State) -> State:
        """`state`, but with whatever is being prepared in `source`."""
