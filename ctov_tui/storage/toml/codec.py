"""Converting between attrs classes and plain TOML data.

Reading accepts other spellings (letter case, spaces, "3" for 3), but never guesses at a value or
ignores a key. It lists every problem with its place.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import EnumType
from functools import cache, partial
from types import NoneType, UnionType
from typing import Any, Protocol, TypeVar, get_args, get_origin

import attrs
from cattrs import BaseConverter

from ctov_tui.kernel.problems import Problem, Problems
from ctov_tui.kernel.squares import Square
from ctov_tui.kernel.stored import COUNT, DEFAULT_FROM, RANGE, key_of
from ctov_tui.kernel.words import closest, did_you_mean, listing, slug
from ctov_tui.storage.toml.scalars import HOOKS, Hook, as_typed, brief

T = TypeVar("T")

TAG = "kind"
MOST_ITEMS = 5000
MOST_PROBLEMS = 200
_EMPTY: tuple[object, ...] = (None, "", (), {})


class Names(Protocol):
    """Records that a file may name, in place of spelling them out in a table."""

    @property
    def base(self) -> type: ...

    def find(self, kind: Any, name: str) -> Any:
        """Raises `Problems` if there is none."""

    def name_of(self, record: Any) -> str | None: ...


class Codec:
    """`families` maps a base class to its subclasses. A file names one by `kind = <its tag>`."""

    def __init__(
        self, families: Mapping[type, Sequence[Any]] | None = None, names: Names | None = None
    ) -> None:
        self._families = dict(families or {})
        self._names = names
        converter = self._converter = BaseConverter()
        for kind, hook in HOOKS.items():
            converter.register_structure_hook(kind, hook)
        self._register(attrs.has, self._record_hook)
        self._register(lambda kind: kind in self._families, self._family_hook)
        self._register(lambda kind: get_origin(kind) is tuple, self._list_hook)
        self._register(lambda kind: get_origin(kind) is dict, self._table_hook)
        self._register(lambda kind: isinstance(kind, UnionType), self._optional_hook)
        converter.register_unstructure_hook_factory(attrs.has, self._record_writer)
        converter.register_unstructure_hook(tuple, lambda items: list(map(self.write, items)))
        converter.register_unstructure_hook(Square, str)
        if names:
            self._register(self._may_be_named, partial(self._named_hook, names))
            converter.register_unstructure_hook_factory(self._may_be_named, self._named_writer)

    def _may_be_named(self, kind: Any) -> bool:
        return bool(self._names and attrs.has(kind) and issubclass(kind, self._names.base))

    def name_of(self, value: object) -> str | None:
        """None unless it is a record that a file can refer to by name."""
        named = self._names and isinstance(value, self._names.base)
        return self._names.name_of(value) if self._names and named else None

    def _named_hook(self, names: Names, cls: type) -> Hook:
        spelled_out = self._record_hook(cls)

        def read(data: object, _: Any) -> Any:
            if isinstance(data, list):
                raise Problems.of("takes one name, not a list.")
            return spelled_out(data, cls) if isinstance(data, dict) else names.find(cls, str(data))

        return read

    def _named_writer(self, cls: type) -> Callable[[Any], Any]:
        spelled_out = self._record_writer(cls)
        return lambda record: self.name_of(record) or spelled_out(record)

    def _register(self, test: Callable[[Any], bool], factory: Callable[[Any], Hook]) -> None:
        self._converter.register_structure_hook_factory(test, factory)

    def read(self, data: object, kind: type[T]) -> T:
        """Raises `Problems`."""
        return self._converter.structure(data, kind)

    def write(self, value: object) -> Any:
        return self._converter.unstructure(value)

    def _record_writer(self, cls: type) -> Callable[[Any], dict[str, Any]]:
        # Only empty defaults are left out. If others were, changing one would alter old saves.
        optional = {field.name for field in attrs.fields(cls) if _default(field) in _EMPTY}
        keys = {field.name: key_of(field) for field in attrs.fields(cls)}
        tag = {TAG: getattr(cls, "tag", "")} if issubclass(cls, tuple(self._families)) else {}

        def write(record: object) -> dict[str, Any]:
            data = dict(tag)
            for name, key in keys.items():
                value = getattr(record, name)
                if name not in optional or not (value is None or value == default_of(cls, name)):
                    data[key] = self.write(value)
            return data

        return write

    def _record_hook(self, cls: type) -> Hook:
        fields = {key_of(field): field for field in attrs.fields(attrs.resolve_types(cls))}
        own_tag = getattr(cls, "tag", None)
        borrowed = {
            k: source for k, f in fields.items() if (source := f.metadata.get(DEFAULT_FROM))
        }

        def read(data: object, _: Any = None) -> Any:
            values, problems = {}, list[Problem]()
            misspelt = set()
            for key, value in _table(data, next(iter(fields), TAG)).items():
                _stop_if_too_many(problems)
                name = key if key in fields else slug(key).replace("-", "_")
                if name == TAG and own_tag and slug(str(value)) == own_tag:
                    continue
                if name not in fields:
                    advice = self._where_it_belongs(name, cls)
                    if advice is None:
                        advice = did_you_mean(name, fields)
                        misspelt.add(closest(name, fields))
                    problems.append(Problem(key, f"is not a key here. {advice}"))
                elif name in values:
                    problems.append(Problem(key, "is given twice. Remove one."))
                else:
                    values[name] = self._read_part(key, value, fields[name].type, problems)
                    problems += out_of_range(key, values[name], fields[name])
            for name, field in fields.items():
                if name not in values and name not in misspelt and field.default is attrs.NOTHING:
                    problems.append(Problem(name, "is missing. Add it."))
            if problems:
                raise Problems(problems)
            for name, source in borrowed.items():
                if name not in values and values.get(source):
                    values[name] = getattr(values[source], name)
            return cls(**{fields[key].name: value for key, value in values.items()})

        return read

    def _where_it_belongs(self, name: str, cls: type) -> str | None:
        """Advice for a key that `cls` lacks, if an inner table or another `kind` has it."""
        fields = _by_key(cls)
        inner = {key: _record_in(field.type) for key, field in fields.items()}
        tables = {key: kind for key, kind in inner.items() if kind and not self._may_be_named(kind)}
        if holders := [key for key, kind in tables.items() if name in _by_key(kind)]:
            keys = listing((f"{key}.{name}" for key in holders), "or")
            return f"Did you mean {keys}?"
        siblings = (kind for kinds in self._families.values() if cls in kinds for kind in kinds)
        if tags := [f'"{kind.tag}"' for kind in siblings if name in _by_key(kind)]:
            return f"It goes with kind = {listing(tags, 'or')}."
        return None

    def _family_hook(self, base: type) -> Hook:
        kinds = {kind.tag: kind for kind in self._families[base]}

        def read(data: object, _: Any) -> Any:
            tag = next((str(v) for key, v in _table(data, TAG).items() if slug(key) == TAG), None)
            if tag is None or slug(tag) not in kinds:
                fault = "is missing" if tag is None else f'"{brief(tag)}" is not known'
                raise Problems.of(f"{fault}. {did_you_mean(tag or '', kinds)}", TAG)
            return self.read(data, kinds[slug(tag)])

        return read

    def _list_hook(self, kind: Any) -> Hook:
        def read(data: object, _: Any) -> tuple[Any, ...]:
            items = data if isinstance(data, list) else [data]
            if len(items) > MOST_ITEMS:
                raise Problems.of(f"has more than the limit of {MOST_ITEMS} entries. Shorten it.")
            problems: list[Problem] = []
            values = tuple(
                self._read_part(_index(number, item), item, get_args(kind)[0], problems)
                for number, item in enumerate(items, 1)
            )
            if problems:
                raise Problems(problems)
            return values

        return read

    def _table_hook(self, kind: Any) -> Hook:
        key_kind, value_kind = get_args(kind)
        example = str(next(iter(key_kind))) if isinstance(key_kind, EnumType) else "name"

        def read(data: object, _: Any) -> dict[Any, Any]:
            problems: list[Problem] = []
            values = {}
            for key, value in _table(data, example).items():
                name = self._read_part(key, key, key_kind, problems)
                if name is not None and name in values:
                    problems.append(Problem(key, "is given twice. Remove one."))
                values[name] = self._read_part(key, value, value_kind, problems)
            if problems:
                raise Problems(problems)
            return values

        return read

    def _optional_hook(self, kind: Any) -> Hook:
        (inner,) = (each for each in get_args(kind) if each is not NoneType)
        return lambda data, _: self.read(data, inner)

    def _read_part(self, place: str, data: object, kind: Any, problems: list[Problem]) -> Any:
        """Read an inner value. If it is wrong, add to `problems` and return None."""
        _stop_if_too_many(problems)
        try:
            return self.read(data, kind)
        except Problems as error:
            problems += error.inside(place)
            return None


def _by_key(cls: type) -> dict[str, "attrs.Attribute[Any]"]:
    return {key_of(field): field for field in attrs.fields(cls)}


def _stop_if_too_many(problems: list[Problem]) -> None:
    """Give up on a very bad file, since finding a suggestion for each problem is slow."""
    if len(problems) > MOST_PROBLEMS:
        raise Problems(problems)


def _default(field: "attrs.Attribute[Any]") -> object:
    factory = getattr(field.default, "factory", None)
    return factory() if factory else field.default


@cache
def default_of(cls: type, name: str) -> object:
    return _default(attrs.fields_dict(cls)[name])


def _index(number: int, item: object) -> str:
    """A list entry's place in a message, such as `[3 "ford"]`."""
    name = (item.get("id") or item.get("name")) if isinstance(item, dict) else None
    return f'[{number} "{brief(name)}"]' if isinstance(name, str) else f"[{number}]"


def out_of_range(key: str, value: object, field: "attrs.Attribute[Any]") -> Iterable[Problem]:
    low, high = field.metadata.get(RANGE, COUNT)
    if type(value) is int and not low <= value <= high:
        allowed = f"{low} to {high}" if RANGE in field.metadata or value > 0 else "0 or more"
        yield Problem(key, f"is {brief(value)}. Make it {allowed}.")


def _table(data: object, example: str) -> dict[str, Any]:
    if not isinstance(data, dict):
        raise Problems.of(f"must be a table, such as {{ {example} = ... }}, not {as_typed(data)}.")
    return data


def _record_in(kind: Any) -> Any:
    """The attrs class of a field whose type is that class, optional or not. Otherwise None."""
    kinds = get_args(kind) if isinstance(kind, UnionType) else (kind,)
    return next(filter(attrs.has, kinds), None)
