"""Telling a key that was pressed twice by accident from one that was meant twice."""

DOUBLE_TAP_SECONDS = 0.35


class DoubleTap:
    def __init__(self) -> None:
        self._key = ""
        self._arrived = float("-inf")
        self._presses = 0
        self._more_to_come = False

    def note(self, key: str, arrived: float, next_key: str = "") -> None:
        """Call it for every key, with the time at which it came, and any key waiting behind it."""
        quick = key == self._key and arrived - self._arrived < DOUBLE_TAP_SECONDS
        self._presses = self._presses + 1 if quick else 1
        self._key, self._arrived, self._more_to_come = key, arrived, next_key == key

    @property
    def suspected(self) -> bool:
        """Only a second press is in doubt. More show that the key is held, or typed ahead."""
        return self._presses == 2 and not self._more_to_come
