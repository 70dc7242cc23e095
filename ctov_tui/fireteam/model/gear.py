"""Equipment: the items, their sizes and their uses."""

from collections.abc import Iterable

from attrs import frozen

from ctov_tui.fireteam.model.enums import Item
from ctov_tui.kernel.records import evolve

CARRIED_SLOTS = 4
VEHICLE_SLOTS = 4
IFAK_HEALING = 5
RATION_HEALING = 1
ROUNDS = {Item.MAGAZINE: 15, Item.DRUM: 50}


@frozen
class Specification:
    slots: int
    uses: int | None
    """None for gear that never wears out."""
    effect: str


ITEMS = {
    Item.MAGAZINE: Specification(1, 1, "15 bullets for an M4"),
    Item.RATION: Specification(1, 1, "heals 1 Damage, or betters a village's standing"),
    Item.SMOKE: Specification(1, 1, "lowers a risk in combat by one level"),
    Item.IFAK: Specification(1, 1, "heals 5 Damage; adds a die to First Aid"),
    Item.MULTI_TOOL: Specification(1, 3, "adds a die to Mechanics or Engineering"),
    Item.BINOCULARS: Specification(1, None, "adds a die to Security, outdoors"),
    Item.FLASHLIGHT: Specification(1, None, "lowers the risk of room clearing by one level"),
    Item.DRUM: Specification(2, 1, "50 bullets for the M240B"),
    Item.FIELD_GEAR: Specification(2, None, "lowers a Fieldcraft risk by one level"),
}


@frozen
class Gear:
    item: Item
    used: int = 0

    @property
    def uses_left(self) -> int | None:
        uses = ITEMS[self.item].uses
        return None if uses is None else uses - self.used

    @property
    def label(self) -> str:
        several = (ITEMS[self.item].uses or 0) > 1
        return f"{self.item.label} ({self.uses_left} left)" if several else self.item.label


def describe_item(item: Item) -> str:
    spec = ITEMS[item]
    uses = {None: "unlimited", 1: "one use"}.get(spec.uses, f"{spec.uses} uses")
    size = "small" if spec.slots == 1 else "medium, 2 slots"
    return f"{item.label} ({size}; {uses}): {spec.effect}."


def slots(items: Iterable[Item | Gear]) -> int:
    return sum(ITEMS[each.item if isinstance(each, Gear) else each].slots for each in items)


def issue(items: Iterable[Item]) -> tuple[Gear, ...]:
    return tuple(map(Gear, items))


def without(gear: tuple[Gear, ...], piece: Gear) -> tuple[Gear, ...]:
    index = gear.index(piece)
    return gear[:index] + gear[index + 1 :]


def after_use(gear: tuple[Gear, ...], item: Item) -> tuple[Gear, ...]:
    """Use the most worn piece of that kind once."""
    piece = max((each for each in gear if each.item is item), key=lambda each: each.used)
    if piece.uses_left is None:
        return gear
    rest = without(gear, piece)
    return rest if piece.uses_left <= 1 else (*rest, evolve(piece, used=piece.used + 1))


def inventory(gear: Iterable[Gear | Item]) -> str:
    labels = [piece.label for piece in gear]
    counted = {label: labels.count(label) for label in labels}
    return ", ".join(f"{name} x{n}" if n > 1 else name for name, n in counted.items()) or "nothing"
