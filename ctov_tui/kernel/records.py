"""A quicker `attrs.evolve`. The rules copy their state about ten times for each command."""

from typing import TYPE_CHECKING

import attrs

__all__ = ["evolve"]

if TYPE_CHECKING:
    # mypy checks the field names and types of a call only if it is to the function in attrs.
    from attrs import evolve
else:
    _new, _set = object.__new__, object.__setattr__

    def evolve(record, /, **changes):
        """A class declared with `slots=False` is copied without running its `__init__`.

        Such a class must have no validator or converter.
        """
        values = getattr(record, "__dict__", None)
        if values is None:
            return attrs.evolve(record, **changes)
        kind = type(record)
        if len(values) > len(kind.__attrs_attrs__):
            # A cached property has been read, and may not hold for the copy.
            values = {field.name: values[field.name] for field in kind.__attrs_attrs__}
        copy = _new(kind)
        _set(copy, "__dict__", values | changes)
        return copy
