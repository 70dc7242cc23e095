"""A quicker `attrs.evolve`. The rules copy their state about ten times for each command."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import attrs

__all__ = ["evolve"]

_Copier = Callable[[Any], Any]
_copiers: dict[type, _Copier] = {}


def _make_copier(kind: type) -> _Copier:
    """A function that copies a `kind` into a subclass that is not frozen.

    A frozen class's `__init__` makes a slow call for each field. Plain assignments take a tenth of
    the time, so the function is compiled from one line for each field, as attrs does its own.
    """
    fields = attrs.fields(kind)
    if hasattr(kind, "__attrs_post_init__") or any(f.validator or f.converter for f in fields):
        raise TypeError(f"{kind.__name__} needs its __init__ to be run. Use attrs.evolve.")
    writable = {"__setattr__": object.__setattr__, "__delattr__": object.__delattr__}
    unfrozen = type(f"Unfrozen{kind.__name__}", (kind,), {"__slots__": (), **writable})
    assignments = [f"copy.{field.name} = old.{field.name}" for field in fields]
    lines = ["def copier(old):", "copy = new(unfrozen)", *assignments, "return copy"]
    names: dict[str, Any] = {"new": object.__new__, "unfrozen": unfrozen}
    exec("\n    ".join(lines), names)
    copier: _Copier = names["copier"]
    return copier


if TYPE_CHECKING:
    # mypy checks the field names and types of a call only if it is to the function in attrs.
    from attrs import evolve
else:

    def evolve(record, /, **changes):
        kind = type(record)
        try:
            copy = _copiers[kind](record)
        except KeyError:
            copy = _copiers.setdefault(kind, _make_copier(kind))(record)
        for name in changes:
            setattr(copy, name, changes[name])
        copy.__class__ = kind  # From here on it is frozen, if `record` is.
        return copy
