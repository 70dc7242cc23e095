"""Bringing a file that someone wrote into line with new data, keeping their comments and layout.

tomlkit gives the comment above a heading to the table before it, so moving or removing a table
would take the wrong comment along. The file is therefore cut into statements here, each with the
comments above it, and tomlkit edits only within one list or inline table.
"""

from collections.abc import Iterator, Sequence
from typing import Any

import tomlkit
from attrs import Factory, define
from tomlkit.items import Array, InlineTable

from ctov_tui.kernel.words import slug
from ctov_tui.storage.file_format import find_key
from ctov_tui.storage.toml.parsing import Path as KeyPath
from ctov_tui.storage.toml.parsing import as_meant, comments_in, statements
from ctov_tui.storage.toml.writing import is_list_of_tables, pair_text, toml_text, value_text

Data = dict[str, Any]
_NAMING_KEYS = ("id", "name", "label", "title", "text")


@define
class _Statement:
    path: KeyPath
    """From the table that it is in."""
    above: str
    """The comments and blank lines before it."""
    source: str


@define
class _Table:
    heading: _Statement
    keys: list[_Statement] = Factory(list)
    tables: list["_Table"] = Factory(list)


def rewritten(text: str, old: Data, new: Data) -> str:
    """`text`, whose data is `old`, changed only where `new` differs. No comment is dropped."""
    top, ending = _cut_up(as_meant(text))
    return "".join(_table(top, old, new, "")) + ending


def _cut_up(text: str) -> tuple[_Table, str]:
    """The top-level table, and any comments after its last statement."""
    rows = [f"{row}\n" for row in text.removesuffix("\n").split("\n")]
    top = _Table(_Statement((), "", ""))
    tables, current, done = {KeyPath(): top}, KeyPath(), 0
    for path, first, last in statements(text):
        above, source = "".join(rows[done : first - 1]), "".join(rows[first - 1 : last])
        done = last
        if source.lstrip().startswith("["):
            parent = max((each for each in tables if each == path[: len(each)]), key=len)
            table = _Table(_Statement(path[len(parent) :], above, source))
            tables[parent].tables.append(table)
            tables[current := path] = table
        else:
            tables[current].keys.append(_Statement(path[len(current) :], above, source))
    return top, "".join(rows[done:])


def _table(table: _Table, old: Data, new: Data, prefix: str) -> Iterator[str]:
    """`prefix` is the table's own dotted name, with a dot after it."""
    yield table.heading.above + table.heading.source
    changed = {slug(key): key for key in (*new, *old) if old.get(key) != new.get(key)}
    inline = {each.path[0] for each in table.keys}
    headed = {each.heading.path[0] for each in table.tables}
    for number, statement in enumerate(table.keys):
        key = changed.get(statement.path[0])
        yield statement.above
        if key is None:
            yield statement.source
        elif statement.path[0] in headed:
            yield _comments(statement.source)
        else:
            yield _statement(statement, old, new)
            if all(each.path[0] != statement.path[0] for each in table.keys[number + 1 :]):
                rest = _unwritten({key: new[key]} if key in new else {}, table.keys)
                yield pair_text([key], rest[key]) if rest else ""

    in_place = {name for name in headed - inline if _is_plainly_headed(table, name, changed, new)}
    missing = {
        key: new[key]
        for name, key in changed.items()
        if key in new and name not in in_place and (name not in inline or name in headed)
    }
    yield toml_text({key: value for key, value in missing.items() if not is_list_of_tables(value)})
    for number, inner in enumerate(table.tables):
        name = inner.heading.path[0]
        if (key := changed.get(name)) is None:
            yield _as_it_is(inner)
        elif name not in in_place:
            yield _comments(_as_it_is(inner))
        elif isinstance(new[key], dict):
            yield from _table(inner, old.get(key, {}), new[key], f"{prefix}{key}.")
        elif all(each.heading.path[0] != name for each in table.tables[:number]):
            entries = [each for each in table.tables if each.heading.path[0] == name]
            yield from _entries(entries, old[key], new[key], prefix, key)
    yield toml_text({k: value for k, value in missing.items() if is_list_of_tables(value)}, prefix)


def _is_plainly_headed(table: _Table, name: str, changed: dict[str, str], new: Data) -> bool:
    """Whether a key's headings are `[key]`, or a run of `[[key]]`, and its new value is alike."""
    paths = [each.heading.path for each in table.tables if each.heading.path[0] == name]
    value = new.get(changed.get(name, ""))
    if isinstance(value, dict):
        return paths == [(name,)]
    numbered = [(name, str(number)) for number in range(1, len(paths) + 1)]
    return is_list_of_tables(value) and paths == numbered


def _entries(
    tables: list[_Table], old: list[Any], new: list[Data], prefix: str, key: str
) -> Iterator[str]:
    """The comments of an entry that has gone stay above the entry that followed it."""
    sources = _matched(old, new)
    orphans: dict[int, str] = {}
    gone = ""
    for index, table in enumerate(tables):
        if index in sources:
            orphans[index], gone = gone, ""
        else:
            gone += _comments(_as_it_is(table), spaced=True)
    for source, entry in zip(sources, new, strict=True):
        if source is None or not isinstance(old[source], dict):
            yield toml_text({key: [entry]}, prefix)
        else:
            yield orphans[source]
            yield from _table(tables[source], old[source], entry, f"{prefix}{key}.")
    yield gone


def _matched(old: Sequence[Any], new: Sequence[Any]) -> list[int | None]:
    """For each new entry, the index of the old one that it was: by name, or else by position."""
    sources: list[int | None] = [None] * len(new)
    free = dict(enumerate(old))

    def mark(entry: Any, key: str) -> str:
        return str(entry.get(key, "") if isinstance(entry, dict) else entry)

    for key in _NAMING_KEYS:
        by_mark = {mark(entry, key): index for index, entry in reversed(free.items())}
        for place, entry in enumerate(new):
            if sources[place] is None and mark(entry, key) and mark(entry, key) in by_mark:
                sources[place] = index = by_mark.pop(mark(entry, key))
                del free[index]
    for place in range(len(new)):
        if sources[place] is None and free.pop(place, None) is not None:
            sources[place] = place
    return sources


def _statement(statement: _Statement, old: Data, new: Data) -> str:
    """One key and its value. If that has to be written afresh, its comments go above it."""
    (_, before), (keys, after) = _at(old, statement.path), _at(new, statement.path)
    if after is None:
        return _comments(statement.source)
    if before == after:
        return statement.source
    if isinstance(after, list | dict) and type(before) is type(after):
        document = tomlkit.parse(statement.source)
        value: Any = document
        for _ in statement.path:
            value = next(iter(value.values()))
        if isinstance(value, Array | InlineTable):
            _edit(value, before, after)
            source = tomlkit.dumps(document)
            lost = [each for each in comments_in(statement.source) if each not in source]
            return "".join(f"{each}\n" for each in lost) + source
    source = pair_text(keys, after)
    comments = comments_in(statement.source)
    if len(comments) == source.count("\n") == 1:
        return f"{source.rstrip()}  {comments[0]}\n"
    return _comments(statement.source) + source


def _edit(item: Any, old: Any, new: Any) -> None:
    """Change a tomlkit list or inline table in place."""
    if isinstance(item, InlineTable):
        for key in (key for key in {**old, **new} if old.get(key) != new.get(key)):
            spelled = find_key(item, key) or key
            if key in new:
                item[spelled] = _inline(new[key])
            elif spelled in item:
                del item[spelled]
        return
    sources = _matched(old, new)
    kept = [source for source in sources if source is not None]
    if kept != sorted(kept):
        sources, kept = [None] * len(new), []
    for index in sorted(set(range(len(old))) - set(kept), reverse=True):
        del item[index]
    for place, (source, entry) in enumerate(zip(sources, new, strict=True)):
        if source is None:
            item.insert(place, _inline(entry))
        elif isinstance(item[place], InlineTable) and type(old[source]) is type(entry):
            _edit(item[place], old[source], entry)
        elif old[source] != entry:
            item[place] = _inline(entry)


def _inline(value: Any) -> Any:
    return tomlkit.value(value_text(value))


def _at(data: Any, path: KeyPath) -> tuple[list[str], Any]:
    """The keys of a path as the data spells them, and the value there. None if there is none."""
    keys = []
    for step in path:
        if not isinstance(data, dict) or (key := find_key(data, step)) is None:
            return [], None
        keys.append(key)
        data = data[key]
    return keys, data


def _unwritten(data: Data, written: Sequence[_Statement], path: KeyPath = ()) -> Data:
    """The part of `data` that none of these statements holds."""
    rest = {}
    for key, value in data.items():
        here = (*path, slug(key))
        within = [each for each in written if each.path[: len(here)] == here]
        if any(each.path == here for each in within):
            continue
        if not (within and value and isinstance(value, dict)):
            rest[key] = value
        elif inner := _unwritten(value, within, here):
            rest[key] = inner
    return rest


def _as_it_is(table: _Table) -> str:
    own = "".join(each.above + each.source for each in (table.heading, *table.keys))
    return own + "".join(map(_as_it_is, table.tables))


def _comments(source: str, *, spaced: bool = False) -> str:
    rows = "".join(f"{each}\n" for each in comments_in(source))
    return f"\n{rows}" if spaced and rows else rows
