"""An SSH channel as a `Link` to a terminal, with its input rate-limited."""

import asyncio
from collections.abc import Callable, Mapping
from typing import cast

import asyncssh

from ctov_tui.ssh import limits
from ctov_tui.ssh.asyncssh_hooks import LeanConnection
from ctov_tui.wire.abilities import LOCALE_VARIABLES
from ctov_tui.wire.floods import FloodGuard
from ctov_tui.wire.link import LinkListener

CHUNK_BYTES = 4096
RETRY_SECONDS = 0.02
RESIZE_BYTES = 1600
"""A resize repaints everything, so it counts as this many bytes of input."""
_TRUSTED_VARIABLES = (*LOCALE_VARIABLES, "COLORTERM", "NO_COLOR", "CTOV_BAUD", "CTOV_THEME")


def address_of(end: asyncssh.SSHServerConnection | asyncssh.SSHServerChannel[bytes]) -> str:
    return str((end.get_extra_info("peername") or ("",))[0])


class Channel(asyncssh.SSHServerSession[bytes]):
    """Only a shell request is granted."""

    def __init__(
        self, started: Callable[["Channel"], None], refuse: Callable[[str], bool], round_trip: float
    ) -> None:
        self.round_trip = round_trip
        self._refuse = refuse
        self._floods = FloodGuard(self._drop_paste)
        self._flooded = False
        self.busy: Callable[[], bool] = lambda: False
        self.lost = False
        """Whether it ended because the connection failed."""
        self._started = started
        self._listener: LinkListener | None = None
        self._teardown = b""
        self._waiting = bytearray()
        self._ended = self._resized = False
        self._bucket = limits.TokenBucket(limits.INPUT_BYTES_PER_SECOND, limits.INPUT_BURST)
        self._timer: asyncio.TimerHandle | None = None

    @property
    def has_terminal(self) -> bool:
        return self._channel.get_terminal_type() is not None

    @property
    def compressed(self) -> bool:
        return bool(self._channel.get_extra_info("send_compression") != "none")

    @property
    def address(self) -> str:
        return address_of(self._channel)

    @property
    def environment(self) -> Mapping[str, str]:
        """The client's variables that describe its terminal. All others are ignored."""
        sent = self._channel.get_environment_bytes()
        known = {name: sent.get(name.encode(), b"")[:64] for name in _TRUSTED_VARIABLES}
        values = {name: value.decode("ascii", "replace") for name, value in known.items() if value}
        return {**values, "TERM": self._channel.get_terminal_type() or ""}

    def end(self, farewell: str = "", status: int = 0) -> None:
        if farewell:
            newline = b"\r\n" if self.has_terminal else b"\n"
            self.write(farewell.encode("ascii", "replace") + newline)
        if not self._channel.is_closing():
            self._channel.exit(status)

    async def hang_up(self, patience: float) -> None:
        """Wait for the client to close its side, which one that has stalled never will."""
        try:
            await asyncio.wait_for(self._connection.wait_closed(), patience)
        except TimeoutError:
            self._connection.abort()

    # The Link protocol.

    @property
    def size(self) -> tuple[int, int]:
        return self._channel.get_terminal_size()[:2]

    @property
    def unsent(self) -> int:
        return self._channel.get_write_buffer_size()

    def open(self, listener: LinkListener, teardown: bytes) -> None:
        self._listener, self._teardown = listener, teardown
        self._connection.on_ping = listener.link_pinged
        self._connection.on_answer = listener.link_answered
        self._feed()

    def write(self, data: bytes) -> int:
        before = self._connection.bytes_sent
        if not self._channel.is_closing():
            self._channel.write(data)
        return self._connection.bytes_sent - before

    def ping(self) -> None:
        self._connection.ping()

    def suspend(self) -> None:
        pass

    def close(self) -> None:
        self._listener = None
        self.busy = lambda: False
        self._connection.forget_pings()
        if self._timer:
            self._timer.cancel()
        self.write(self._teardown)

    # What asyncssh calls.

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan
        self._connection = cast(LeanConnection, chan.get_connection())
        chan.set_write_buffer_limits(high=0)

    def exec_requested(self, command: str) -> bool:
        return self._refuse("a command")

    def subsystem_requested(self, subsystem: str) -> bool:
        return self._refuse("SFTP or another subsystem")

    def shell_requested(self) -> bool:
        return True

    def session_started(self) -> None:
        self._started(self)

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        if self.has_terminal:  # Without one, it may be a long script, which can wait its turn.
            data = self._floods.filter(data, asyncio.get_running_loop().time())
        self._waiting += data
        if self._timer is None:
            self._feed()
        if len(self._waiting) > limits.WAITING_INPUT_BYTES:
            self._channel.pause_reading()

    def _drop_paste(self) -> None:
        self._waiting.clear()
        self._flooded = True

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        self._resized = True
        if self._timer is None:
            self._feed()

    def resume_writing(self) -> None:
        if self._listener:
            self._listener.link_drained()

    def eof_received(self) -> bool:
        self._ended = True
        if self._timer is None:
            self._feed()
        return True

    def connection_lost(self, exc: Exception | None) -> None:
        self.lost = exc is not None
        self.eof_received()

    def _feed(self) -> None:
        """Pass waiting input to the listener, as fast as the rate limit allows."""
        self._timer, delay = None, RETRY_SECONDS
        if (listener := self._listener) is None:
            return
        if self._flooded:
            self._flooded = False
            listener.link_flooded()
        if not self.busy():
            chunk = bytes(self._waiting[:CHUNK_BYTES])
            del self._waiting[:CHUNK_BYTES]
            delay = self._bucket.spend(len(chunk) + (RESIZE_BYTES if self._resized else 0))
            if self._resized:
                self._resized = False
                listener.link_resized()
            if chunk:
                listener.link_received(chunk)
            if self._ended and not self._waiting:
                listener.link_closed()
                return
        if delay or self._waiting:
            self._timer = asyncio.get_running_loop().call_later(delay, self._feed)
        if not self._waiting and not self._ended:
            self._channel.resume_reading()
