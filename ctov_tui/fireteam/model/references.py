"""How one part of a campaign points at an entry of the Hub.

A file may point by name or by id. In play every entry has an id and everything points by it, so a
name is only a label: it can be changed, and a person and an enemy can share one.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Any, NamedTuple, TypeVar

from attrs import evolve, fields, has

from ctov_tui.fireteam.model.mission import SECTIONS, HubEntry, Mission
from ctov_tui.fireteam.model.scenes import REFERS_TO
from ctov_tui.kernel.words import name_key, slug, unused

Record = TypeVar("Record")
Sections = tuple[str, ...]


class Reference(NamedTuple):
    place: str
    """Its key, as in `choices[2].reveal`."""
    sections: Sections
    """Where on the Hub its entry may be."""
    text: str


class HubIndex:
    """Finds the entries that a reference could mean."""

    def __init__(self, mission: Mission) -> None:
        self._entries: dict[tuple[str, str, str], list[HubEntry]] = {}
        for section in SECTIONS:
            for entry in mission.entries(section):
                for way, key in _spellings(entry.id, entry.name).items():
                    self._entries.setdefault((section, way, key), []).append(entry)

    def find(self, sections: Sections, text: str) -> list[HubEntry]:
        """By the most exact spelling that fits any. More than one means that it is ambiguous."""
        for way, key in _spellings(text, text).items():
            if found := [e for each in sections for e in self._entries.get((each, way, key), ())]:
                return found
        return []

    def all(self, section: str, texts: Iterable[str]) -> list[HubEntry]:
        return [entry for text in texts for entry in self.find((section,), text)]

    def named(self, sections: Sections, name: str) -> list[HubEntry]:
        return [
            e for each in sections for e in self._entries.get((each, "name", name_key(name)), ())
        ]


def _spellings(id: str, name: str) -> dict[str, str]:
    ways = {"id": id, "name": name_key(name), "loose name": slug(name), "loose id": slug(id)}
    return {way: key for way, key in ways.items() if key}


@cache
def _layout(kind: Any) -> list[tuple[str, Sections | None]]:
    """Each field's name and, if it is a reference, its sections."""
    if not has(kind):
        return []
    declared = ((field.name, field.metadata.get(REFERS_TO)) for field in fields(kind))
    return [(name, tuple(SECTIONS) if held == () else held) for name, held in declared]


def references(value: Any, place: str = "") -> Iterator[Reference]:
    """Every reference in a record, however deep."""
    if isinstance(value, tuple):
        for number, each in enumerate(value, 1):
            yield from references(each, f"{place}[{number}]")
    elif isinstance(value, dict):
        for key, each in value.items():
            yield from references(each, f"{place}.{key}")
    else:
        for name, sections in _layout(value.__class__):
            inner, where = getattr(value, name), f"{place}.{name}".removeprefix(".")
            if inner and sections:
                texts = [inner] if isinstance(inner, str) else inner
                yield from (Reference(where, sections, text) for text in texts)
            elif inner and not isinstance(inner, str | int):
                yield from references(inner, where)


def _rewritten(value: Any, rewrite: Callable[[Sections, str], list[str]]) -> Any:
    """With each reference as `rewrite` gives it. Where one must do, the first is taken."""
    if isinstance(value, tuple):
        return tuple(_rewritten(each, rewrite) for each in value)
    if isinstance(value, dict):
        return {key: _rewritten(each, rewrite) for key, each in value.items()}
    changes = {}
    for name, sections in _layout(value.__class__):
        old = new = getattr(value, name)
        if not old:
            continue
        if sections is None:
            new = old if isinstance(old, str | int) else _rewritten(old, rewrite)
        elif isinstance(old, str):
            new = rewrite(sections, old)[0]
        elif isinstance(old, dict):
            new = {rewrite(sections, key)[0]: each for key, each in old.items()}
        else:
            new = tuple(text for each in old for text in rewrite(sections, each))
        if new != old:
            changes[name] = new
    return evolve(value, **changes) if changes else value


def _with_entries(mission: Mission, change: Callable[[HubEntry], HubEntry]) -> Mission:
    hub: dict[str, Any] = {key: tuple(map(change, mission.entries(key))) for key in SECTIONS}
    return evolve(mission, **hub)


def new_id(name: str, taken: set[str]) -> str:
    return unused(slug(name) or "entry", taken)


def with_ids(mission: Mission, rest: Record) -> tuple[Mission, Record]:
    """Give each entry an id, and make the references of the mission and of `rest` use them."""
    index, ids = HubIndex(mission), dict[int, str]()
    written, given = {slug(entry.id) for entry in mission.hub}, set[str]()
    for entry in mission.hub:
        # An entry that was copied by hand has the id of the one that it was copied from.
        usable = slug(entry.id) and slug(entry.id) not in given and "," not in entry.id
        ids[id(entry)] = entry.id if usable else new_id(entry.name, written | given)
        given.add(slug(ids[id(entry)]))

    def by_id(sections: Sections, text: str) -> list[str]:
        found = index.find(sections, text)
        if found and found[0].id == text:
            found = found[:1]
        return [ids[id(entry)] for entry in found] or [text]

    numbered = _with_entries(mission, lambda entry: evolve(entry, id=ids[id(entry)]))
    return _rewritten(numbered, by_id), _rewritten(rest, by_id)


def identified(mission: Mission) -> Mission:
    return with_ids(mission, None)[0]


def with_names(mission: Mission) -> Mission:
    """For a file that people read: an id stays only where a name would be ambiguous."""
    index, needed = HubIndex(mission), set[str]()

    def by_name(sections: Sections, id: str) -> list[str]:
        if (entry := mission.entry(id)) is None:
            return [id]
        if index.named(sections, entry.name) == index.find(sections, entry.name) == [entry]:
            return [entry.name]
        needed.add(id)
        return [id]

    named = _rewritten(mission, by_name)
    return _with_entries(named, lambda each: each if each.id in needed else evolve(each, id=""))
