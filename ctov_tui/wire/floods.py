"""Dropping a paste that is too long, as fast as it comes, so that keys work straight after."""

from collections.abc import Callable

from ctov_tui.wire.decoder import LONGEST_PASTE, PASTE_END, TAIL_WAIT

SHORTEST_PASTED_PACKET = 128
_LAST_PACKET_SECONDS = 0.3
"""A short packet this soon after a long one is the end of the same paste, and was not typed."""
_END = PASTE_END.encode()


class FloodGuard:
    def __init__(self, refused: Callable[[], None]) -> None:
        """`refused` is called once for each paste that passes the limit."""
        self._refused = refused
        self._pasted = 0
        self._last_long_packet = float("-inf")
        self._tail = b""

    def filter(self, data: bytes, now: float) -> bytes:
        """What to pass on. Of a refused paste, that is its closing bracket and what follows."""
        silence, long = now - self._last_long_packet, len(data) >= SHORTEST_PASTED_PACKET
        if silence > (TAIL_WAIT if long else _LAST_PACKET_SECONDS):
            if not long and self._pasted <= LONGEST_PASTE:
                return data
            self._pasted = 0
        if long:
            self._last_long_packet = now
        _, ends, rest = (self._tail + data).partition(_END)
        self._tail = data[1 - len(_END) :]
        before = self._pasted
        total = before + len(data) - len(rest) - (2 * len(_END) if ends else 0)
        self._pasted = 0 if ends else total
        if total <= LONGEST_PASTE:
            return data
        if before <= LONGEST_PASTE:
            self._refused()
        return ends + rest
