"""How much any one client may ask of the server. docs/hosting.md states these."""

import time
from collections import Counter, deque
from collections.abc import Callable

CONNECTIONS = 128
LOGINS_UNDER_WAY_PER_ADDRESS = 32
LOGIN_SECONDS = 120
PASSWORDS_PER_CONNECTION = 3
FAILURES_PER_ADDRESS = 10
FAILURE_WINDOW_SECONDS = 60
REMEMBERED_FAILURES = 4096
KEEPALIVE_SECONDS = 30
KEEPALIVES_MISSED = 3
"""A silent link is dropped when the next one after these would be sent."""
INPUT_WINDOW_BYTES = 64 * 1024
INPUT_BYTES_PER_SECOND, INPUT_BURST = 2000, 8192
ACTIONS_PER_SECOND, ACTION_BURST = 20, 20
LINE_LENGTH = 16 * 1024
UNSENT_TEXT_BYTES = 256 * 1024


class Allowance:
    """A token bucket that may go into debt."""

    def __init__(
        self, rate: float, shooter_dice: float, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._rate, self._burst, self._clock = rate, shooter_dice, clock
        self._left, self._then = shooter_dice, clock()

    def spend(self, amount: float) -> float:
        """How many seconds to wait before spending any more."""
        now = self._clock()
        self._left = min(self._burst, self._left + (now - self._then) * self._rate) - amount
        self._then = now
        return max(0.0, -self._left / self._rate)


class Gate:
    """Counts connections and failed logins."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._failures: deque[tuple[float, str]] = deque(maxlen=REMEMBERED_FAILURES)
        self._logging_in: Counter[str] = Counter()
        self._open = 0

    def enter(self, address: str) -> bool:
        if self._open >= CONNECTIONS or self._logging_in[address] >= LOGINS_UNDER_WAY_PER_ADDRESS:
            return False
        self._open += 1
        self._logging_in[address] += 1
        return True

    def logged_in(self, address: str) -> None:
        self._logging_in -= Counter([address])

    def leave(self, address: str, *, logged_in: bool) -> None:
        self._open -= 1
        if not logged_in:
            self.logged_in(address)

    def failed(self, address: str) -> None:
        self._failures.append((self._clock(), address))

    def barred(self, address: str) -> bool:
        since = self._clock() - FAILURE_WINDOW_SECONDS
        recent = sum(when > since and who == address for when, who in self._failures)
        return recent >= FAILURES_PER_ADDRESS
