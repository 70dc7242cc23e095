"""One terminal at the end of one link: its input decoded, and its output paced."""

import asyncio
import contextlib
import math
from collections.abc import Callable, Sequence
from contextvars import Context
from dataclasses import replace
from typing import NamedTuple, Protocol

from ctov_tui.wire import sequences
from ctov_tui.wire.abilities import Abilities
from ctov_tui.wire.bursts import Burst, BurstFinder
from ctov_tui.wire.cells import Row
from ctov_tui.wire.decoder import Decoder, Input
from ctov_tui.wire.encoder import Encoder
from ctov_tui.wire.link import Link
from ctov_tui.wire.pacing import Pacer
from ctov_tui.wire.rows import Line, RowBuilder, with_label

ASSUMED_SIZE = (80, 24)
LARGEST_SIZE = (500, 200)
BEHIND, SILENT = " Catching up ", " Link silent "
SILENT_SECONDS = 5.0
_BEHIND_SECONDS = 0.4
"""The screen says that it is behind if a frame has to wait this long."""
_SLOW_FRAME_SECONDS, _LULL_SECONDS, _LONGEST_HOLD_SECONDS = 0.2, 0.2, 1.0
_LAST_ANSWER_SECONDS = 3.0
_STATUS_QUERY = sequences.STATUS_QUERY.encode()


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

    def refuse_paste(self) -> None:
        """Drop the input that is still waiting, and say why."""

    def note_silence(self, seconds: float | None) -> None:
        """The far end has stopped answering (None), or has answered again after so long."""

    def hang_up(self) -> None: ...


class Connection:
    """Never queues frames: while the link is busy, it only notes that a paint is due."""

    def __init__(self, client: Client, link: Link, abilities: Abilities, baud: int | None) -> None:
        self._client = client
        self._link = link
        self._abilities = abilities
        self._pacer = Pacer(baud, link.round_trip or math.inf)
        # Behind somebody else's SSH server, the terminal's answers to status queries are the pings.
        self._pings_terminal = link.round_trip is None and abilities.remote
        self._terminal_answers = False
        self._answered = asyncio.Event()
        self._loop = asyncio.get_running_loop()
        self._decoder = Decoder(abilities)
        self._bursts = BurstFinder()
        self._rows = RowBuilder(abilities)
        self._open = False
        self._last_input = self._last_frame_seconds = 0.0
        self._paint_due = self._bell_due = self._setup_due = self._query_due = False
        self._frame: list[Row] = []
        self._label = ""
        self._held_since = math.inf
        self._silent_since: float | None = None
        self._timers: dict[Callable[[], None], asyncio.TimerHandle] = {}
        self._measure()

    def open(self) -> None:
        self._open = self._setup_due = True
        self._link.open(self, sequences.teardown(self._abilities).encode())
        # The decoder relies on status queries only once the first has been answered.
        self._query_due = self._abilities.reports_status
        if self._query_due and self._link.round_trip is None:
            self._query_terminal()  # Sent by itself, it also times the round trip.

    async def settle(self) -> None:
        """Wait for the answer to a status query, which would otherwise be typed into the shell."""
        if not self._terminal_answers:
            return
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(_LAST_ANSWER_SECONDS):
                while self._open and self._pacer.awaits_answer:
                    self._answered.clear()
                    await self._answered.wait()

    def close(self) -> None:
        if self._open:
            self._open = False
            for timer in self._timers.values():
                timer.cancel()
            self._link.close()

    def paint(self, draw: Callable[[], ScreenImage | None]) -> None:
        """Send what `draw` returns, unless the link is busy. Then `draw` is not even called."""
        self._paint_due = True
        if not self._open or self._link.unsent or self._hold():
            return
        if (picture := draw()) is None:
            return
        self._frame, self._label = self._rows.frame(picture.lines, self.size[0]), ""
        data = self._encoder.encode(self._frame, picture.cursor)
        if self._setup_due:
            data = sequences.setup(self._abilities).encode() + data
        if self._query_due:
            data += _STATUS_QUERY
        if self._bell_due:
            data += b"\a"
        is_first = self._setup_due
        self._paint_due = self._bell_due = self._setup_due = self._query_due = False
        self._last_frame_seconds = self._send(data) * self._pacer.seconds_per_byte
        if is_first and self._pings_terminal and self._abilities.reports_status:
            self._query_terminal()  # It is too soon to know whether the terminal answers.
        elif data and self._pacer.wants_ping(self._loop.time()):
            self._ping()

    def _hold(self) -> bool:
        """Whether a frame must wait. If so, it is asked for again when the wait may be over."""
        now, free_at = self._loop.time(), self._next_frame_at()
        overdue = self._can_ping and now >= self._pacer.overdue_at
        if now >= free_at and not overdue:
            self._held_since = math.inf
            return False
        self._held_since = min(self._held_since, now)
        behind_at = self._held_since + _BEHIND_SECONDS
        if max(now, free_at) >= behind_at and not self._label:
            self._show_label(BEHIND)
        if self._pacer.doubts_a_wait(now):
            self._ping()
        # An answer also asks for a paint.
        wakes = (free_at, behind_at, math.inf)
        self._at(min(at for at in wakes if at > now), self._client.request_paint)
        return True

    def _next_frame_at(self) -> float:
        free_at = self._pacer.free_at
        was_slow = self._last_frame_seconds > _SLOW_FRAME_SECONDS
        if was_slow and self._last_input < free_at + _LULL_SECONDS:
            # Keys came while a slow frame was sent. Until they pause, the next would be stale too.
            lull = min(self._last_input + _LULL_SECONDS, free_at + _LONGEST_HOLD_SECONDS)
            return max(free_at, lull)
        return free_at

    def _show_label(self, label: str) -> None:
        """Write over a corner of the last frame, until the next."""
        self._label = label
        if self._frame and not self._link.unsent:
            self._send(self._encoder.encode(with_label(self._frame, label)))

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

    def link_flooded(self) -> None:
        self._decoder.refuse_paste()
        self._client.refuse_paste()

    def link_pinged(self, size: int) -> None:
        self._pacer.pinged(size, self._loop.time())
        self._watch_for_silence()

    def link_answered(self) -> None:
        self._pacer.answered(now := self._loop.time())
        self._answered.set()
        self._watch_for_silence()
        if self._silent_since is not None:
            self._client.note_silence(now - self._silent_since)
            self._silent_since = None
        if self._paint_due or self._label:
            self._client.request_paint()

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
        self._encoder, self._frame = Encoder(abilities), []

    def _send(self, data: bytes) -> int:
        size = self._link.write(data) if data else 0
        if size:
            self._pacer.sent(size, self._loop.time())
        return size

    @property
    def _can_ping(self) -> bool:
        return self._link.round_trip is not None or self._terminal_answers

    def _ping(self) -> None:
        if self._terminal_answers:
            self._query_terminal()
        elif self._can_ping:
            self._link.ping()

    def _query_terminal(self) -> None:
        self._query_due = False
        if self._pings_terminal:
            self.link_pinged(self._link.write(_STATUS_QUERY))
        else:
            self._send(_STATUS_QUERY)

    def _watch_for_silence(self) -> None:
        overdue_at = self._pacer.overdue_at if self._can_ping else math.inf
        self._at(overdue_at + SILENT_SECONDS, self._on_no_answer)

    def _on_no_answer(self) -> None:
        if self._silent_since is None:
            self._silent_since = self._pacer.overdue_at
            self._show_label(SILENT)
            self._client.note_silence(None)

    def _at(self, when: float, callback: Callable[[], None]) -> None:
        """Set the one timer that a callback has."""
        if timer := self._timers.pop(callback, None):
            timer.cancel()
        if when < math.inf and self._open:
            # The loop keeps a cancelled timer, and with it any App that its context names.
            self._timers[callback] = self._loop.call_at(when, callback, context=Context())

    def _pass_on(self, inputs: list[Input]) -> None:
        for received in self._bursts.group(inputs, self._loop.time()):
            self._client.deliver(received)
        for _ in range(self._decoder.take_status_replies() if self._pings_terminal else 0):
            self._terminal_answers = True
            self.link_answered()
        if self._decoder.take_status_query():
            self._query_terminal()
        deadline = self._decoder.deadline
        self._at(math.inf if deadline is None else deadline, self._on_pause_in_input)

    def _on_pause_in_input(self) -> None:
        self._pass_on(self._decoder.expire())
