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
"""A link is dropped one interval after this many keepalives have gone unanswered."""
INPUT_WINDOW_BYTES = 64 * 1024
INPUT_BYTES_PER_SECOND, INPUT_BURST = 16_000, 80_000
WAITING_INPUT_BYTES = 80_000
"""More than the longest paste, so that a longer one is seen, and dropped, without any wait."""
REFUSALS_LOGGED_PER_MINUTE = 30
ACTIONS_PER_SECOND, ACTION_BURST = 20, 20
LINE_LENGTH = 16 * 1024
UNSENT_TEXT_BYTES = 256 * 1024


class TokenBucket:
    """A rate limiter. Spending more than it holds is allowed, and lengthens the wait."""

    def __init__(
        self, rate: float, burst: float, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._rate, self._burst, self._clock = rate, burst, clock
        self._tokens, self._updated = burst, clock()

    def spend(self, amount: float) -> float:
        """Spend tokens, and return how many seconds to wait before spending more."""
        now = self._clock()
        self._tokens = min(self._burst, self._tokens + (now - self._updated) * self._rate) - amount
        self._updated = now
        return max(0.0, -self._tokens / self._rate)


class LoginLimiter:
    """Limits the number of connections, and of failed logins from each address."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._failures: deque[tuple[float, str]] = deque(maxlen=REMEMBERED_FAILURES)
        self._logging_in: Counter[str] = Counter()
        self._open = 0

    def enter(self, address: str) -> bool:
        """Count a new connection, or return False if there are too many."""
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

    def is_blocked(self, address: str) -> bool:
        since = self._clock() - FAILURE_WINDOW_SECONDS
        recent = sum(when > since and who == address for when, who in self._failures)
        return recent >= FAILURES_PER_ADDRESS
