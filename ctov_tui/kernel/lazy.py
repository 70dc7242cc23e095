"""A list whose items are made only when somebody reads them."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar, overload

Item = TypeVar("Item")


class LazyList(Sequence[Item]):
    """The computer usually takes a menu's first option, so the rest need never be built.

    The source must depend only on frozen values, since it may be read at any later time.
    """

    __slots__ = ("_items", "_source")

    def __init__(self, source: Iterable[Item]) -> None:
        self._items: list[Item] = []
        self._source = iter(source)

    def __iter__(self) -> Iterator[Item]:
        items, index = self._items, 0
        while True:
            if index == len(items):
                for item in self._source:
                    items.append(item)
                    break
                else:
                    return
            yield items[index]
            index += 1

    def _all(self) -> list[Item]:
        self._items.extend(self._source)
        return self._items

    def __len__(self) -> int:
        return len(self._all())

    @overload
    def __getitem__(self, index: int) -> Item: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Item]: ...
    def __getitem__(self, index: int | slice) -> Item | Sequence[Item]:
        return self._all()[index]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and self._all() == list(other)

    def __repr__(self) -> str:
        return repr(self._all())
