"""Telling a key that was pressed twice by accident from one that was meant twice."""

DOUBLE_TAP_SECONDS = 0.35


class DoubleTap:
    def __init__(self) -> None:
        self._key = ""
        self._arrived = float("-inf")
        self._presses = 0

    def note(self, key: str, arrived: float) -> None:
        """Call it for every key, with the time at which it came from the terminal."""
        quick = key == self._key and arrived - self._arrived < DOUBLE_TAP_SECONDS
        self._presses = self._presses + 1 if quick else 1
        self._key, self._arrived = key, arrived

    @property
    def suspected(self) -> bool:
        """Only a second press is in doubt. More show that the key is held, or typed ahead."""
        return self._presses == 2
