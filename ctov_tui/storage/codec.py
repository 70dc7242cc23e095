"""Between attrs classes and plain TOML data.

Reading forgives spelling (letter case, spaces, "3" for 3) but never guesses or ignores: it lists
every problem with its place. cattrs' own hooks would turn "false" into True and 2.9 into 2.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import StrEnum
from functools import cache
from types import NoneType, UnionType
from typing import Any, TypeVar, get_args, get_origin

import attrs
from cattrs import BaseConverter

from ctov_tui.kernel.limits import COUNT, RANGE
from ctov_tui.kernel.problems import Problem, Problems
from ctov_tui.kernel.words import did_you_mean, slug

T = TypeVar("T")
Hook = Callable[[Any, Any], Any]

TAG = "kind"
MOST_ITEMS = 5000
MOST_PROBLEMS = 200
_EMPTY: tuple[object, ...] = (None, "", (), {})
_TRUTHS = {"true": True, "yes": True, "false": False, "no": False}


class Codec:
    """`families` maps a base class to its kinds, which files tell apart by their stable `tag`."""

    def __init__(self, families: Mapping[type, Sequence[Any]] | None = None) -> None:
        self._families = dict(families or {})
        converter = self._converter = BaseConverter()
        for kind, hook in ((str, _text), (int, _whole), (bool, _truth), (StrEnum, _term)):
            converter.register_structure_hook(kind, hook)
        self._strict(attrs.has, self._record_hook)
        self._strict(lambda kind: kind in self._families, self._family_hook)
        self._strict(lambda kind: get_origin(kind) is tuple, self._list_hook)
        self._strict(lambda kind: get_origin(kind) is dict, self._table_hook)
        self._strict(lambda kind: isinstance(kind, UnionType), self._optional_hook)
        converter.register_unstructure_hook_factory(attrs.has, self._record_writer)
        converter.register_unstructure_hook(tuple, lambda items: list(map(self.write, items)))

    def _strict(self, test: Callable[[Any], bool], factory: Callable[[Any], Hook]) -> None:
        self._converter.register_structure_hook_factory(test, factory)

    def read(self, data: object, kind: type[T]) -> T:
        """Raises `Problems`."""
        return self._converter.structure(data, kind)

    def write(self, value: object) -> Any:
        return self._converter.unstructure(value)

    def _record_writer(self, cls: type) -> Callable[[Any], dict[str, Any]]:
        # Only empty defaults are left out: a number's default could change, and old saves with it.
        optional = {field.name for field in attrs.fields(cls) if _default(field) in _EMPTY}
        names = [field.name for field in attrs.fields(cls)]
        tag = {TAG: getattr(cls, "tag", "")} if issubclass(cls, tuple(self._families)) else {}

        def write(record: object) -> dict[str, Any]:
            data = dict(tag)
            for name in names:
                value = getattr(record, name)
                if name not in optional or not (value is None or value == default_of(cls, name)):
                    data[name] = self.write(value)
            return data

        return write

    def _record_hook(self, cls: type) -> Hook:
        fields = {field.name: field for field in attrs.fields(attrs.resolve_types(cls))}
        own_tag = getattr(cls, "tag", None)

        def read(data: object, _: Any = None) -> Any:
            values, problems = {}, list[Problem]()
            for key, value in _table(data).items():
                _enough(problems)
                name = key if key in fields else slug(key).replace("-", "_")
                if name == TAG and own_tag and slug(str(value)) == own_tag:
                    continue
                if name not in fields:
                    problems.append(
                        Problem(key, f"is not a key here. {did_you_mean(name, fields)}")
                    )
                elif name in values:
                    problems.append(Problem(key, "is given twice. Remove one."))
                else:
                    values[name] = self._inner(key, value, fields[name].type, problems)
                    problems += _out_of_range(key, values[name], fields[name])
            for name, field in fields.items():
                if name not in values and field.default is attrs.NOTHING:
                    problems.append(Problem(name, "is missing. Add it."))
            if problems:
                raise Problems(problems)
            return cls(**values)

        return read

    def _family_hook(self, base: type) -> Hook:
        kinds = {kind.tag: kind for kind in self._families[base]}

        def read(data: object, _: Any) -> Any:
            tag = next((str(v) for key, v in _table(data).items() if slug(key) == TAG), None)
            if tag is None or slug(tag) not in kinds:
                fault = "is missing" if tag is None else f'"{_brief(tag)}" is not known'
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
                self._inner(_index(number, item), item, get_args(kind)[0], problems)
                for number, item in enumerate(items, 1)
            )
            if problems:
                raise Problems(problems)
            return values

        return read

    def _table_hook(self, kind: Any) -> Hook:
        key_kind, value_kind = get_args(kind)

        def read(data: object, _: Any) -> dict[Any, Any]:
            problems: list[Problem] = []
            values = {}
            for key, value in _table(data).items():
                name = self._inner(key, key, key_kind, problems)
                if name is not None and name in values:
                    problems.append(Problem(key, "is given twice. Remove one."))
                values[name] = self._inner(key, value, value_kind, problems)
            if problems:
                raise Problems(problems)
            return values

        return read

    def _optional_hook(self, kind: Any) -> Hook:
        (inner,) = (each for each in get_args(kind) if each is not NoneType)
        return lambda data, _: self.read(data, inner)

    def _inner(self, place: str, data: object, kind: Any, problems: list[Problem]) -> Any:
        _enough(problems)
        try:
            return self.read(data, kind)
        except Problems as error:
            problems += error.inside(place)
            return None


def _enough(problems: list[Problem]) -> None:
    """Each problem costs a search for what was meant, and nobody reads thousands."""
    if len(problems) > MOST_PROBLEMS:
        raise Problems(problems)


def _default(field: "attrs.Attribute[Any]") -> object:
    factory = getattr(field.default, "factory", None)
    return factory() if factory else field.default


@cache
def default_of(cls: type, name: str) -> object:
    return _default(attrs.fields_dict(cls)[name])


def _index(number: int, item: object) -> str:
    name = (item.get("id") or item.get("name")) if isinstance(item, dict) else None
    return f'[{number} "{_brief(name)}"]' if isinstance(name, str) else f"[{number}]"


def _brief(value: object) -> str:
    text = str(value)
    return text if len(text) <= 40 else text[:37] + "..."


def _out_of_range(key: str, value: object, field: "attrs.Attribute[Any]") -> Iterable[Problem]:
    low, high = field.metadata.get(RANGE, COUNT)
    if type(value) is int and not low <= value <= high:
        allowed = f"{low} to {high}" if RANGE in field.metadata or value > 0 else "0 or more"
        yield Problem(key, f"is {_brief(value)}. Make it {allowed}.")


def _table(data: object) -> dict[str, Any]:
    if not isinstance(data, dict):
        raise Problems.of(f"must be a table of keys and values, not {_brief(repr(data))}.")
    return data


def _text(data: object, _: Any) -> str:
    if type(data) is int:
        return str(data)
    if not isinstance(data, str):
        raise Problems.of(f'must be text, not {_brief(data)}. Put it in "quotes".')
    return data


def _whole(data: object, _: Any) -> int:
    if type(data) is int or (type(data) is float and data.is_integer()):
        return int(data)
    if isinstance(data, str) and re.fullmatch(r"\s*[+-]?[0-9]{1,18}\s*", data):
        return int(data)
    raise Problems.of(f"must be a whole number, not {_brief(repr(data))}.")


def _truth(data: object, _: Any) -> bool:
    if isinstance(data, bool | str) and slug(str(data)) in _TRUTHS:
        return _TRUTHS[slug(str(data))]
    raise Problems.of(f"must be true or false, not {_brief(repr(data))}.")


@cache
def _spellings(kind: type[StrEnum]) -> dict[str, StrEnum]:
    names: dict[str, StrEnum] = {slug(getattr(term, "label", term)): term for term in kind}
    names |= {**getattr(kind, "aliases", dict)(), **{term.value: term for term in kind}}
    return {slug(name).replace("-", ""): term for name, term in names.items()}


def _term(data: object, kind: Any) -> StrEnum:
    text = _brief(data)
    term = _spellings(kind).get(slug(text).replace("-", "")) if isinstance(data, str) else None
    if term is None:
        raise Problems.of(f'"{text}" is not known here. {did_you_mean(slug(text), map(str, kind))}')
    return term
