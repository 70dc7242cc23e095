"""The Mission Hub: how scenes, routes, hazards and the game's state refer to its entries.

A mission file may refer to an entry by name or by id. In play every entry has an id and every
reference uses it, so an entry can be renamed, and a person and an enemy can share a name. A field
is a reference if its metadata comes from `refers_to`.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Any, NamedTuple, TypeVar

from attrs import fields, has

from ctov_tui.fireteam.model.mission import SECTIONS, HubEntry, Mission
from ctov_tui.fireteam.model.scenes import REFERS_TO
from ctov_tui.kernel.records import evolve
from ctov_tui.kernel.words import name_key, slug, unused

Record = TypeVar("Record")
Sections = tuple[str, ...]


class Reference(NamedTuple):
    place: str
    """Its key, as in `choices[2].reveal`."""
    sections: Sections
    """The sections of the Hub in which to look for the entry."""
    text: str
    """The name or id, as written."""


class HubIndex:
    """Finds the entries that a reference could mean."""

    def __init__(self, mission: Mission) -> None:
        self._entries: dict[tuple[str, str, str], list[HubEntry]] = {}
        for section in SECTIONS:
            for entry in mission.entries(section):
                for match, key in _lookup_keys(entry.id, entry.name).items():
                    self._entries.setdefault((section, match, key), []).append(entry)

    def find(self, sections: Sections, text: str) -> list[HubEntry]:
        """The entries that match `text` most exactly. More than one means that it is ambiguous."""
        for match, key in _lookup_keys(text, text).items():
            if found := self._look_up(sections, match, key):
                return found
        return []

    def find_all(self, section: str, texts: Iterable[str]) -> list[HubEntry]:
        return [entry for text in texts for entry in self.find((section,), text)]

    def named(self, sections: Sections, name: str) -> list[HubEntry]:
        return self._look_up(sections, "name", name_key(name))

    def _look_up(self, sections: Sections, match: str, key: str) -> list[HubEntry]:
        return [entry for each in sections for entry in self._entries.get((each, match, key), ())]


def _lookup_keys(id: str, name: str) -> dict[str, str]:
    """A key for each kind of match, from the most exact to the least."""
    keys = {"id": id, "name": name_key(name), "loose name": slug(name), "loose id": slug(id)}
    return {match: key for match, key in keys.items() if key}


@cache
def _fields_of(kind: Any) -> list[tuple[str, Sections | None]]:
    """Each field's name, with the sections that it refers to, or None if it is no reference."""
    if not has(kind):
        return []
    declared = ((field.name, field.metadata.get(REFERS_TO)) for field in fields(kind))
    return [(name, tuple(SECTIONS) if sections == () else sections) for name, sections in declared]


def references(value: Any, place: str = "") -> Iterator[Reference]:
    """Every reference in a record, however deep."""
    if isinstance(value, tuple):
        for number, each in enumerate(value, 1):
            yield from references(each, f"{place}[{number}]")
    elif isinstance(value, dict):
        for key, each in value.items():
            yield from references(each, f"{place}.{key}")
    else:
        for name, sections in _fields_of(value.__class__):
            inner, where = getattr(value, name), f"{place}.{name}".removeprefix(".")
            if inner and sections:
                texts = [inner] if isinstance(inner, str) else inner
                yield from (Reference(where, sections, text) for text in texts)
            elif inner and not isinstance(inner, str | int):
                yield from references(inner, where)


def _rewritten(value: Any, rewrite: Callable[[Sections, str], list[str]]) -> Any:
    """`value` with every reference in it replaced by what `rewrite` returns for it.

    `rewrite` may return several. A list takes them all, and any other field takes the first.
    """
    if isinstance(value, tuple):
        return tuple(_rewritten(each, rewrite) for each in value)
    if isinstance(value, dict):
        return {key: _rewritten(each, rewrite) for key, each in value.items()}
    changes = {}
    for name, sections in _fields_of(value.__class__):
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


def new_id(name: str, taken: set[str]) -> str:
    return unused(slug(name) or "entry", taken)


def with_ids(mission: Mission, rest: Record) -> tuple[Mission, Record]:
    """Give each entry an id, and make the references of the mission and of `rest` use them."""
    index = HubIndex(mission)
    # The keys are Python's id(), because two entries may be equal in every field.
    ids: dict[int, str] = {}
    in_file = {slug(entry.id) for entry in mission.hub}
    assigned: set[str] = set()
    for entry in mission.hub:
        # An entry that was copied by hand repeats an id, and forms separate ids with commas.
        usable = slug(entry.id) and slug(entry.id) not in assigned and "," not in entry.id
        ids[id(entry)] = entry.id if usable else new_id(entry.name, in_file | assigned)
        assigned.add(slug(ids[id(entry)]))

    def by_id(sections: Sections, text: str) -> list[str]:
        found = index.find(sections, text)
        if found and found[0].id == text:
            found = found[:1]
        return [ids[id(entry)] for entry in found] or [text]

    with_entry_ids = mission.with_hub(evolve(entry, id=ids[id(entry)]) for entry in mission.hub)
    return _rewritten(with_entry_ids, by_id), _rewritten(rest, by_id)


def with_entry_ids(mission: Mission) -> Mission:
    """`mission` with an id on every entry, and with every reference using it."""
    return with_ids(mission, None)[0]


def with_names(mission: Mission) -> Mission:
    """The reverse of `identified`, for writing a file. Ids stay only where names are ambiguous."""
    index, needed = HubIndex(mission), set[str]()

    def by_name(sections: Sections, id: str) -> list[str]:
        if (entry := mission.entry(id)) is None:
            return [id]
        if index.named(sections, entry.name) == index.find(sections, entry.name) == [entry]:
            return [entry.name]
        needed.add(id)
        return [id]

    named: Mission = _rewritten(mission, by_name)
    return named.with_hub(each if each.id in needed else evolve(each, id="") for each in named.hub)
