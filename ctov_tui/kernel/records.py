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
        try:
            values = {**record.__dict__, **changes}
        except AttributeError:
            return attrs.evolve(record, **changes)
        if len(values) > len(record.__attrs_attrs__):
            # A cached property has been read, and may not hold for the copy.
            values = {field.name: values[field.name] for field in record.__attrs_attrs__}
        copy = _new(record.__class__)
        _set(copy, "__dict__", values)
        return copy
