"""Patches that turn a save's data back into what it was before an action.

The journal stores one with each action, so that undo works after a restart.
"""

from collections.abc import Iterator
from copy import deepcopy
from typing import Any

Patch = list[list[Any]]
"""Each step is [path, old value], or [path] for a key that did not exist."""


def reverse_patch(new: Any, old: Any, path: tuple[str | int, ...] = ()) -> Iterator[list[Any]]:
    """The steps of the patch that turns `new` into `old`."""
    if new is old or new == old:
        return
    if isinstance(new, dict) and isinstance(old, dict) and _same_record(new, old):
        yield from ([[*path, key]] for key in new if key not in old)
        for key, value in old.items():
            if key in new:
                yield from reverse_patch(new[key], value, (*path, key))
            else:
                yield [[*path, key], value]
    elif isinstance(new, list) and isinstance(old, list):
        yield from ([[*path, index]] for index in range(len(new) - 1, len(old) - 1, -1))
        for index, value in enumerate(old):
            if index < len(new):
                yield from reverse_patch(new[index], value, (*path, index))
            else:
                yield [[*path, index], value]
    else:
        yield [list(path), old]


def _same_record(new: dict[str, Any], old: dict[str, Any]) -> bool:
    """False if one record has replaced another. The patch then holds the old one whole."""
    return new.get("kind") == old.get("kind") and new.get("title") == old.get("title")


def restored(data: dict[str, Any], patches: list[Patch]) -> dict[str, Any]:
    """A copy of `data` with `patches` applied in order."""
    data = deepcopy(data)
    for path, *value in (step for patch in patches for step in deepcopy(patch)):
        container: Any = data
        for key in path[:-1]:
            container = container[key]
        if not value:
            del container[path[-1]]
        elif isinstance(container, list) and path[-1] == len(container):
            container.append(value[0])
        else:
            container[path[-1]] = value[0]
    return data
