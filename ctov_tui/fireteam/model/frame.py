"""A piece of play in progress. The game keeps a stack of them."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, ClassVar

from attrs import define, frozen

from ctov_tui.fireteam.model.pool import Pool
from ctov_tui.kernel.seats import Seat

if TYPE_CHECKING:
    from ctov_tui.fireteam.model.campaign import Campaign
    from ctov_tui.fireteam.transition import Transition
    from ctov_tui.kernel.offers import Ask


@define
class Result:
    """What a finished frame tells the one beneath it."""

    success: bool
    cost: int = 0
    pool: Pool | None = None
    paid: bool = False
    pushed_through: bool = False
    """The team left a fight by driving through it."""


@frozen
class Frame:
    """One piece of work in progress. The top of the stack is what the game is doing now."""

    tag: ClassVar[str] = ""
    """Its name in a save, which never changes."""
    interruptible: ClassVar[bool] = False
    """Nothing is half done here, so Bleeding Out or a player's request can come first."""

    def advance(self, game: Transition) -> bool:
        """Do one step that needs no decision. False if there is none."""
        return False

    def is_obsolete(self, state: Campaign) -> bool:
        """Whether it is no longer needed. If so it is dropped, with any check being made for it."""
        return False

    def asks(self, state: Campaign, seat: Seat) -> Iterable[Ask[Transition]]:
        """What this frame is waiting for, with the answers that are open to `seat`."""
        return ()

    def resume(self, game: Transition, result: Result) -> None:
        """Go on, now that a frame which this one pushed has ended with `result`."""

    def after_a_defeat(self, state: Campaign) -> str:
        """What would follow if the check that this frame has pushed were to fail."""
        return ""

    def phase(self, state: Campaign) -> str:
        """A few words for the top line, or none to leave it to the frame beneath."""
        return ""
