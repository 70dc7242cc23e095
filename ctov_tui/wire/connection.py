"""One terminal at the end of one link: its input decoded, and its output paced."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple, Protocol

from ctov_tui.wire import sequences
from ctov_tui.wire.abilities import Abilities
from ctov_tui.wire.bursts import Burst, BurstFinder
from ctov_tui.wire.decoder import Decoder, Input
from ctov_tui.wire.encoder import Encoder
from ctov_tui.wire.link import Link
from ctov_tui.wire.rows import Line, RowBuilder

ASSUMED_SIZE = (80, 24)
LARGEST_SIZE = (500, 200)
_SLOW_FRAME_SECONDS, _LULL_SECONDS, _LONGEST_HOLD_SECONDS = 0.2, 0.1, 1.0
_BITS_PER_BYTE = 10
"""With a start bit and a stop bit, as on a serial line."""


class ScreenImage(NamedTuple):
    lines: Sequence[Line]
    cursor: tuple[int, int] | None


class Client(Protocol):
    """The App, as a connection sees it."""

    def deliver(self, received: Input | Burst) -> None: ...

    def resize(self, size: tuple[int, int]) -> None:
        """Lay out again, then paint, even if the size is the same."""

    def request_paint(self) -> None:
        """Call `Connection.paint` soon."""

    def hang_up(self) -> None: ...


class Connection:
    """Never queues frames: while the link is busy, it only notes that a paint is due."""

    def __init__(self, client: Client, link: Link, abilities: Abilities, baud: int | None) -> None:
        self._client = client
        self._link = link
        self._abilities = abilities
        self._seconds_per_byte = _BITS_PER_BYTE / baud if baud else 0.0
        self._loop = asyncio.get_running_loop()
        self._decoder = Decoder(abilities)
        self._bursts = BurstFinder()
        self._rows = RowBuilder(abilities)
        self._open = False
        self._busy_until = self._last_input = self._last_frame_seconds = 0.0
        self._paint_due = self._bell_due = self._setup_due = False
        self._paint_timer: asyncio.TimerHandle | None = None
        self._input_timer: asyncio.TimerHandle | None = None
        self._measure()

    def open(self) -> None:
        self._open = self._setup_due = True
        self._link.open(self, sequences.teardown(self._abilities).encode())
        if self._abilities.reports_status:
            # The decoder relies on status queries only once this one has been answered.
            self._send(sequences.STATUS_QUERY.encode())
            self._busy_until = 0.0

    def close(self) -> None:
        if self._open:
            self._open = False
            for timer in (self._paint_timer, self._input_timer):
                if timer is not None:
                    timer.cancel()
            self._link.close()

    def paint(self, draw: Callable[[], ScreenImage | None]) -> None:
        """Send what `draw` returns, unless the link is busy. Then `draw` is not even called."""
        self._paint_due = True
        if not self._open or self._link.unsent or self._paint_timer is not None:
            return
        if self._loop.time() < self._busy_until:
            self._paint_timer = self._loop.call_at(self._busy_until, self._on_line_free)
            return
        if (picture := draw()) is None:
            return
        data = self._encoder.encode(self._rows.frame(picture.lines, self.size[0]), picture.cursor)
        if self._setup_due:
            data = sequences.setup(self._abilities).encode() + data
        if self._bell_due:
            data += b"\a"
        self._paint_due = self._bell_due = self._setup_due = False
        self._last_frame_seconds = len(data) * self._seconds_per_byte
        self._send(data)

    def repaint(self) -> None:
        self._encoder.forget()
        self._client.request_paint()

    def bell(self) -> None:
        self._bell_due = True
        self._client.request_paint()

    def suspend(self) -> None:
        if self._open:
            self._link.suspend()

    def link_received(self, data: bytes) -> None:
        if self._open:
            self._last_input = self._loop.time()
            self._pass_on(self._decoder.feed(data, self._loop.time()))

    def link_resized(self) -> None:
        self._measure()
        self._client.resize(self.size)

    def link_drained(self) -> None:
        if self._paint_due:
            self._client.request_paint()

    def link_resumed(self) -> None:
        self._setup_due = True
        self.link_resized()

    def link_closed(self) -> None:
        self._client.hang_up()

    def _measure(self) -> None:
        stated = self._link.size
        if min(stated) <= 0:
            stated = ASSUMED_SIZE
        self.size = min(stated[0], LARGEST_SIZE[0]), min(stated[1], LARGEST_SIZE[1])
        abilities = self._abilities
        if self.size != stated:
            # These would push text into the part of the window that is left unused.
            abilities = replace(abilities, edit_lines=False, insert_characters=False)
        self._encoder = Encoder(abilities)

    def _send(self, data: bytes) -> None:
        if data:
            start = max(self._busy_until, self._loop.time())
            self._busy_until = start + len(data) * self._seconds_per_byte
            self._link.write(data)

    def _on_line_free(self) -> None:
        """Ask for a paint. After a slow frame, wait for a pause in typing, or it would be stale."""
        self._paint_timer, now = None, self._loop.time()
        lull = min(self._last_input + _LULL_SECONDS, self._busy_until + _LONGEST_HOLD_SECONDS)
        if self._last_frame_seconds > _SLOW_FRAME_SECONDS and now < lull:
            self._paint_timer = self._loop.call_at(lull, self._on_line_free)
        else:
            self._client.request_paint()

    def _pass_on(self, inputs: list[Input]) -> None:
        for received in self._bursts.group(inputs, self._loop.time()):
            self._client.deliver(received)
        if self._decoder.take_status_query():
            self._send(sequences.STATUS_QUERY.encode())
        if self._input_timer is not None:
            self._input_timer.cancel()
        if (deadline := self._decoder.deadline) is not None:
            self._input_timer = self._loop.call_at(deadline, self._on_silence)

    def _on_silence(self) -> None:
        self._pass_on(self._decoder.expire())
