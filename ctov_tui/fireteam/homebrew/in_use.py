"""Finding the homebrew that something holds, and keeping a campaign to one version of each."""

from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from attrs import fields, has

from ctov_tui.fireteam.model.book import BOOK
from ctov_tui.fireteam.model.campaign import Campaign
from ctov_tui.fireteam.model.catalog import Definition
from ctov_tui.fireteam.transition import Transition
from ctov_tui.kernel.records import evolve
from ctov_tui.kernel.stored import key_of

Value = TypeVar("Value")

_BUILT_IN = frozenset(BOOK)


def homebrew_in(value: object, place: str = "") -> Iterator[tuple[str, Definition]]:
    """Each definition with its place, and after those that it refers to."""
    if isinstance(value, str | int | None) or (
        isinstance(value, Definition) and value in _BUILT_IN
    ):
        return
    if isinstance(value, tuple):
        for number, each in enumerate(value, 1):
            yield from homebrew_in(each, f"{place}[{number}]")
    elif isinstance(value, dict):
        for key, each in value.items():
            yield from homebrew_in(each, f"{place}.{key}")
    elif has(kind := type(value)):
        for field in fields(kind):
            if inner := getattr(value, field.name):
                yield from homebrew_in(inner, f"{place}.{key_of(field)}".removeprefix("."))
        if isinstance(value, Definition):
            yield place, value


def with_versions(value: Value, version: Callable[[Definition], Definition]) -> Value:
    """With every definition in it replaced. Whatever does not change is the same object."""
    old: Any = version(value) if isinstance(value, Definition) else value
    new = old
    if type(old) is tuple:
        new = tuple(with_versions(each, version) for each in old)
    elif isinstance(old, dict):
        new = {key: with_versions(each, version) for key, each in old.items()}
    elif has(kind := type(old)):
        parts = {f.name: with_versions(getattr(old, f.name), version) for f in fields(kind)}
        new = evolve(old, **parts)
    return value if new == value else new


def adopt(game: Transition, value: Value) -> Value:
    """Copy the homebrew that `value` holds into the campaign, whose own versions come first."""
    found = [each for _, each in homebrew_in(value)]
    if not found:
        return value
    homebrew = game.state.homebrew.plus(found)

    def own(definition: Definition) -> Definition:
        return homebrew.version_of(definition) or definition

    game.state = evolve(game.state, homebrew=with_versions(homebrew, own))
    return with_versions(value, own)


def adopt_what_is_new(game: Transition, before: Campaign) -> None:
    """A form may have chosen something that only a file defines."""
    after = game.state
    for old, new in ((before.team, after.team), (before.mission, after.mission)):
        if new is not old:
            adopt(game, new)


def replace_everywhere(game: Transition, old: Definition, new: Definition) -> None:
    game.state = with_versions(game.state, lambda each: new if each == old else each)
