"""The byte transport between one App and one terminal.

Everything is called on the App's event loop, and nothing may wait for the far end.
"""

from typing import Protocol


class LinkListener(Protocol):
    """Receives a link's events, between `open` and `close`."""

    def link_received(self, data: bytes) -> None:
        """Bytes were typed. They may be cut anywhere."""

    def link_resized(self) -> None:
        """`Link.size` has a new value."""

    def link_drained(self) -> None:
        """`Link.unsent` fell to 0. Painting waits for this call whenever it was above 0."""

    def link_resumed(self) -> None:
        """Another program has used the terminal, so it must be set up and painted again."""

    def link_flooded(self) -> None:
        """The paste that has begun to arrive is too long, and the rest of it will not come."""

    def link_pinged(self, size: int) -> None:
        """A ping has been sent, asked for or not, which takes `size` bytes on the line."""

    def link_answered(self) -> None:
        """The oldest ping has been answered."""

    def link_closed(self) -> None:
        """The far end has gone. The App handles the keys it already has, then ends."""


class Link(Protocol):
    """A transparent, 8-bit channel to a terminal: no echo, and no translation of newlines."""

    @property
    def size(self) -> tuple[int, int]:
        """Columns and rows as the terminal states them, 0 if unknown. Also read before `open`."""

    @property
    def unsent(self) -> int:
        """How many written bytes still wait on this side."""

    @property
    def round_trip(self) -> float | None:
        """How many seconds a small exchange has taken. None if the link has no pings of its own."""

    def ping(self) -> None:
        """Ask the far end for an answer, behind all that has been written."""

    def open(self, listener: LinkListener, teardown: bytes) -> None:
        """Start reporting to `listener`, beginning with any input or closing that came earlier.

        `teardown` is the bytes that restore the terminal. Keep them for `close`.
        """

    def write(self, data: bytes) -> int:
        """Send or keep all of `data`. Never block, and never raise if the far end has gone.

        Returns how many bytes it takes on the line, as nearly as the link can tell.
        """

    def suspend(self) -> None:
        """Hand the terminal to the shell until `fg`. A remote link does nothing."""

    def close(self) -> None:
        """Send the teardown bytes if possible, and forget the listener. Called once."""
