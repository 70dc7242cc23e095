"""When a line will be free for another frame, from its stated speed or from timing its answers.

Buffers on the way accept many frames at once, so a write that returns says nothing of the line. A
ping does: its answer comes back only after everything that was sent before it has arrived. Pings
cost bytes, so one is sent only when there could be a backlog. The caller supplies the time.
"""

import math
from collections import deque
from typing import NamedTuple

BITS_PER_BYTE = 10
"""With a start bit and a stop bit, as on a serial line."""
SLOWEST_BAUD = 300

_SUSPECTED_SECONDS_PER_BYTE = BITS_PER_BYTE / 9600
_SUSPECTED_BACKLOG_SECONDS = 1.0
"""A ping is due when a line of 9,600 bit/s would be this far behind."""
_MOST_BYTES_BETWEEN_PINGS = 6000
_SMALL_PACKET_BYTES = 90
"""The time to send this much is part of even the shortest round trip."""
_FEWEST_BYTES_TO_TIME = 300
_JITTER_SECONDS = 0.03
_ALLOWED_BACKLOG_SECONDS = 0.1
"""A learned speed may be too low, and so short a backlog is not noticed."""
_RECENT_SECONDS = 1.0
_LONGEST_UNCHECKED_WAIT = 0.8


class _Write(NamedTuple):
    time: float
    size: int


class _Ping(NamedTuple):
    time: float
    writes: list[_Write]
    """The recent ones between the ping before and this one."""


class Pacer:
    def __init__(self, baud: int | None = None, round_trip: float = math.inf) -> None:
        """With `baud`, the speed is not learned. `round_trip` is any that has been seen."""
        self._stated = BITS_PER_BYTE / baud if baud else None
        self._round_trip = round_trip
        self._timings: deque[float] = deque(maxlen=2)
        """The latest measures of the seconds that a byte takes. Any delay can only add to one."""
        self._pings: deque[_Ping] = deque()
        self._writes: list[_Write] = []
        self._bytes_since_ping = 0
        self._known_free_at = self._busy_until = self._suspected_busy_until = -math.inf

    @property
    def seconds_per_byte(self) -> float:
        return self._stated or min(self._timings, default=0.0)

    @property
    def free_at(self) -> float:
        return self._busy_until - (0.0 if self._stated else _ALLOWED_BACKLOG_SECONDS)

    @property
    def overdue_at(self) -> float:
        """From when an unanswered ping shows that the line has stalled or slowed."""
        if not self._pings:
            return math.inf
        ping = self._pings[0]
        sent = self._finish(self._known_free_at, ping.writes)
        return sent + 1.25 * self._round_trip + _ALLOWED_BACKLOG_SECONDS

    @property
    def awaits_answer(self) -> bool:
        return bool(self._pings)

    def sent(self, size: int, now: float) -> None:
        if self._busy_until < now - _RECENT_SECONDS:
            self._writes.clear()
        self._writes.append(write := _Write(now, size))
        self._bytes_since_ping += size
        self._busy_until = self._finish(self._busy_until, [write])
        suspected = max(_SUSPECTED_SECONDS_PER_BYTE, self.seconds_per_byte)
        self._suspected_busy_until = max(self._suspected_busy_until, now) + size * suspected

    def wants_ping(self, now: float) -> bool:
        """Whether to send one behind what has just been sent."""
        if self._pings:
            return False
        if self._bytes_since_ping >= _MOST_BYTES_BETWEEN_PINGS:
            return True
        if self._stated or not self._writes or self._writes[-1].size < _FEWEST_BYTES_TO_TIME:
            return False
        return self._is_unsure or self._suspected_busy_until > now + _SUSPECTED_BACKLOG_SECONDS

    def doubts_a_wait(self, now: float) -> bool:
        """Whether to ping before waiting for the line, in case it is faster than it was."""
        return not (self._stated or self._pings) and self.free_at > now + _LONGEST_UNCHECKED_WAIT

    @property
    def _is_unsure(self) -> bool:
        """Whether the line has looked slow only once."""
        if len(self._timings) < 2:
            return self.seconds_per_byte > 0 or not self._timings
        return self._timings[-1] > 2 * self._timings[0] + _SUSPECTED_SECONDS_PER_BYTE / 10

    def pinged(self, size: int, now: float) -> None:
        self.sent(size, now)
        self._pings.append(_Ping(now, self._writes))
        self._writes, self._bytes_since_ping = [], 0

    def answered(self, now: float) -> None:
        if not self._pings:
            return
        ping = self._pings.popleft()
        self._round_trip = min(self._round_trip, now - ping.time)
        free_at = now - self._round_trip
        if (timing := self._timing(ping.writes, free_at)) is not None:
            # A ping that was not held up shows only that the line is at least this fast.
            held_up = free_at > ping.time + _JITTER_SECONDS
            self._timings.append(timing if held_up else min(timing, self.seconds_per_byte))
        free_at += _SMALL_PACKET_BYTES * self.seconds_per_byte
        later = [write for each in self._pings for write in each.writes] + self._writes
        self._known_free_at = self._suspected_busy_until = free_at
        self._busy_until = self._finish(free_at, later)

    def _timing(self, writes: list[_Write], free_at: float) -> float | None:
        """The slowest that a line can be, if it had sent these by then."""
        size, bounds = 0, []
        for write in reversed(writes):
            size += write.size
            if size >= _FEWEST_BYTES_TO_TIME:
                seconds = free_at - max(write.time, self._known_free_at)
                noticeable = seconds > _JITTER_SECONDS
                bounds.append(seconds / (size - _SMALL_PACKET_BYTES) if noticeable else 0.0)
        return min(*bounds, BITS_PER_BYTE / SLOWEST_BAUD) if bounds else None

    def _finish(self, free_at: float, writes: list[_Write]) -> float:
        for write in writes:
            free_at = max(free_at, write.time) + write.size * self.seconds_per_byte
        return free_at
