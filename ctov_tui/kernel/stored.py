"""attrs metadata that says how a field is stored in a file: its key, and a number's range."""

from typing import Any

from attrs import Attribute

RANGE = "range"
_KEY = "key"
DEFAULT_FROM = "default from"
COUNT = (0, 10**12)
"""The range of a number field that declares none."""


def within(low: int, high: int) -> dict[str, tuple[int, int]]:
    """Metadata for a number field: a file may hold `low` to `high`, inclusive."""
    return {RANGE: (low, high)}


SIGNED = within(-9999, 9999)


def stored_as(key: str) -> dict[str, str]:
    """Metadata for a renamed field, so that files keep using its old `key`."""
    return {_KEY: key}


def default_from(source: str) -> dict[str, Any]:
    """Metadata for a field that, if left out, is copied from the record in the field `source`."""
    return {DEFAULT_FROM: source}


def key_of(field: "Attribute[Any]") -> str:
    key: str = field.metadata.get(_KEY, field.name)
    return key
