"""Ranges of numbers, declared on a field and enforced wherever a file is read."""

RANGE = "range"
COUNT = (0, 10**12)
"""The range of a number that declares none."""


def within(low: int, high: int) -> dict[str, tuple[int, int]]:
    """Metadata for an attrs field."""
    return {RANGE: (low, high)}


SIGNED = within(-9999, 9999)
