"""How a field is stored in a file: its key, and the range of a number. For attrs metadata."""

from typing import Any

from attrs import Attribute

RANGE = "range"
_KEY = "key"
COUNT = (0, 10**12)
"""The range of a number that declares none."""


def within(low: int, high: int) -> dict[str, tuple[int, int]]:
    return {RANGE: (low, high)}


SIGNED = within(-9999, 9999)


def stored_as(key: str) -> dict[str, str]:
    """For a field that has been renamed. Files keep the key that they have always had."""
    return {_KEY: key}


def key_of(field: "Attribute[Any]") -> str:
    key: str = field.metadata.get(_KEY, field.name)
    return key
