"""A quicker `attrs.evolve`, for the records that every command copies several times."""

from collections.abc import Callable, Mapping
from functools import cache
from operator import attrgetter
from typing import Any, TypeVar

from attrs import fields

Record = TypeVar("Record")


def changed(record: Record, changes: Mapping[str, object]) -> Record:
    """The record's class must take its fields by position."""
    kind: Any = type(record)
    read, places = _layout(kind)
    values = list(read(record))
    for name, value in changes.items():
        values[places[name]] = value
    copy: Record = kind(*values)
    return copy


@cache
def _layout(kind: Any) -> tuple[Callable[[Any], tuple[object, ...]], dict[str, int]]:
    names = [field.name for field in fields(kind)]
    read = attrgetter(*names)
    places = {name: place for place, name in enumerate(names)}
    return read if len(names) > 1 else lambda record: (read(record),), places
