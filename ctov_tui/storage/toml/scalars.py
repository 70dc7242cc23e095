"""Single values, read strictly. cattrs' own hooks would turn "false" into True and 2.9 into 2."""

import re
from collections.abc import Callable
from enum import StrEnum
from functools import cache
from typing import Any

from ctov_tui.kernel.problems import Problems
from ctov_tui.kernel.squares import Square, parse_square
from ctov_tui.kernel.words import did_you_mean, slug

Hook = Callable[[Any, Any], Any]

_BOOLEANS = {"true": True, "yes": True, "false": False, "no": False}


def brief(value: object) -> str:
    """A value on one line of at most 40 characters, for an error message."""
    text = " ".join(str(value).split("\n"))
    return text if len(text) <= 40 else text[:37] + "..."


def as_typed(value: object) -> str:
    """A value for an error message, in TOML's spelling and not Python's."""
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "a table"
    return f'"{brief(value)}"' if isinstance(value, str) else brief(value).lower()


def _text(data: object, _: Any) -> str:
    if type(data) is int:
        return str(data)
    if not isinstance(data, str):
        raise Problems.of(f'must be text, not {as_typed(data)}. Put it in "quotes".')
    return data


def _integer(data: object, _: Any) -> int:
    if type(data) is int or (type(data) is float and data.is_integer()):
        return int(data)
    if isinstance(data, str) and re.fullmatch(r"\s*[+-]?[0-9]{1,18}\s*", data):
        return int(data)
    raise Problems.of(f"must be a whole number, not {as_typed(data)}.")


def _boolean(data: object, _: Any) -> bool:
    if isinstance(data, bool | str) and slug(str(data)) in _BOOLEANS:
        return _BOOLEANS[slug(str(data))]
    raise Problems.of(f"must be true or false, not {as_typed(data)}.")


@cache
def _spellings(kind: type[StrEnum]) -> dict[str, StrEnum]:
    """An enum's members by every accepted spelling: value, label or alias, without hyphens."""
    names: dict[str, StrEnum] = {slug(getattr(member, "label", member)): member for member in kind}
    names |= {**getattr(kind, "aliases", dict)(), **{member.value: member for member in kind}}
    return {slug(name).replace("-", ""): member for name, member in names.items()}


def _enum_member(data: object, kind: Any) -> StrEnum:
    if isinstance(data, list | dict):
        raise Problems.of(
            f"takes one name, not {as_typed(data)}. {did_you_mean('', map(str, kind))}"
        )
    text = brief(data)
    member = _spellings(kind).get(slug(text).replace("-", "")) if isinstance(data, str) else None
    if member is None:
        raise Problems.of(f'"{text}" is not known here. {did_you_mean(slug(text), map(str, kind))}')
    return member


def _square(data: object, _: Any) -> Square:
    text = ",".join(map(str, data)) if isinstance(data, list) else str(data)
    square = parse_square(text) if isinstance(data, list | str) else None
    if square is None:
        raise Problems.of(f'must be a column and a row, such as "12,3", not {as_typed(data)}.')
    return square


HOOKS: dict[type, Hook] = {
    str: _text,
    int: _integer,
    bool: _boolean,
    StrEnum: _enum_member,
    Square: _square,
}
