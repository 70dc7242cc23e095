"""The old values that an action replaced, so that undo outlives the process."""

from collections.abc import Iterator
from copy import deepcopy
from typing import Any

Patch = list[list[Any]]
"""Each step is [path, old value], or [path] for a key that did not exist."""


def way_back(new: Any, old: Any, path: tuple[str | int, ...] = ()) -> Iterator[list[Any]]:
    if new is old or new == old:
        return
    if isinstance(new, dict) and isinstance(old, dict) and _same_thing(new, old):
        yield from ([[*path, key]] for key in new if key not in old)
        for key, value in old.items():
            if key in new:
                yield from way_back(new[key], value, (*path, key))
            else:
                yield [[*path, key], value]
    elif isinstance(new, list) and isinstance(old, list):
        yield from ([[*path, index]] for index in range(len(new) - 1, len(old) - 1, -1))
        for index, value in enumerate(old):
            if index < len(new):
                yield from way_back(new[index], value, (*path, index))
            else:
                yield [[*path, index], value]
    else:
        yield [list(path), old]


def _same_thing(new: dict[str, Any], old: dict[str, Any]) -> bool:
    """A table that has become another kind of thing is kept whole."""
    return new.get("kind") == old.get("kind") and new.get("title") == old.get("title")


def restored(data: dict[str, Any], patches: list[Patch]) -> dict[str, Any]:
    data = deepcopy(data)
    for path, *value in (step for patch in patches for step in deepcopy(patch)):
        holder: Any = data
        for key in path[:-1]:
            holder = holder[key]
        if not value:
            del holder[path[-1]]
        elif isinstance(holder, list) and path[-1] == len(holder):
            holder.append(value[0])
        else:
            holder[path[-1]] = value[0]
    return data
