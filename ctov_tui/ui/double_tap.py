"""Telling a key that was pressed twice by accident from one that was meant twice."""

DOUBLE_TAP_SECONDS = 0.35


class DoubleTap:
    def __init__(self) -> None:
        self._key = ""
        self._arrived = float("-inf")
        self._warned = False
        self._repeated = False

    def note(self, key: str, arrived: float) -> None:
        """Call it for every key, with the time at which it came from the terminal."""
        quick = key == self._key and arrived - self._arrived < DOUBLE_TAP_SECONDS
        self._repeated = quick and not self._warned
        self._key, self._arrived, self._warned = key, arrived, False

    @property
    def suspected(self) -> bool:
        return self._repeated

    def warn(self) -> None:
        """The user has been told, so the next press counts however soon it comes."""
        self._warned = True
