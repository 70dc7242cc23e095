"""Equipment: the pieces that Soldiers carry, and how they wear out."""

from collections.abc import Iterable

from attrs import frozen

from ctov_tui.fireteam.model.catalog import Item
from ctov_tui.kernel.records import evolve

CARRIED_SLOTS = 4
VEHICLE_SLOTS = 4


@frozen
class Gear:
    item: Item
    used: int = 0

    @property
    def uses_left(self) -> int | None:
        return None if self.item.uses is None else self.item.uses - self.used

    @property
    def label(self) -> str:
        several = (self.item.uses or 0) > 1
        return f"{self.item.name} ({self.uses_left} left)" if several else self.item.name


def slots(items: Iterable[Item | Gear]) -> int:
    return sum((each.item if isinstance(each, Gear) else each).size for each in items)


def issue(items: Iterable[Item]) -> tuple[Gear, ...]:
    return tuple(map(Gear, items))


def plot_objects(gear: Iterable[Gear]) -> tuple[Gear, ...]:
    return tuple([piece for piece in gear if piece.item.plot])


def without(gear: tuple[Gear, ...], piece: Gear) -> tuple[Gear, ...]:
    index = gear.index(piece)
    return gear[:index] + gear[index + 1 :]


def after_use(gear: tuple[Gear, ...], item: Item) -> tuple[Gear, ...]:
    """Use the most worn piece of that kind once. A plot object is given up."""
    piece = max((each for each in gear if each.item.name == item.name), key=lambda each: each.used)
    if piece.uses_left is None and not item.plot:
        return gear
    rest = without(gear, piece)
    return rest if (piece.uses_left or 0) <= 1 else (*rest, evolve(piece, used=piece.used + 1))


def inventory(gear: Iterable[Gear | Item]) -> str:
    labels = [piece.label for piece in gear]
    counted = {label: labels.count(label) for label in labels}
    return ", ".join(f"{name} x{n}" if n > 1 else name for name, n in counted.items()) or "nothing"
