"""Form fields that choose among definitions."""

from collections.abc import Mapping, Sequence

from ctov_tui.fireteam.homebrew.describing import descriptions
from ctov_tui.fireteam.model.campaign import NOBODY
from ctov_tui.fireteam.model.catalog import Item, Kind, labels_of
from ctov_tui.kernel.forms import Questions


def pick_one(
    questions: Questions,
    id: str,
    label: str,
    among: Sequence[Kind],
    default: Kind | None,
    *,
    remarks: Mapping[str, str] | None = None,
) -> Kind:
    labels, hints = labels_of(among), descriptions(among)
    chosen = questions.pick(
        id, label, labels, default.id if default else None, hint=hints, remarks=remarks
    )
    return next(each for each in among if each.id == chosen)


def pick_optional(
    questions: Questions,
    id: str,
    label: str,
    among: Sequence[Kind],
    default: Kind | None,
    none_label: str,
    *,
    leads: bool = False,
) -> Kind | None:
    """`default` is a choice even if it is not `among` the rest."""
    known = {each.id: each for each in (*among, default) if each}
    labels, hints = {NOBODY: none_label, **labels_of(known.values())}, descriptions(known.values())
    chosen = questions.pick(
        id, label, labels, default.id if default else None, hint=hints, leads=leads
    )
    return known.get(chosen)


def fill_slots(
    questions: Questions,
    stock: Sequence[Item],
    remarks: Mapping[str, str],
    id: str,
    label: str,
    defaults: Sequence[Item],
    room: int,
) -> tuple[Item, ...]:
    """Ask for one item after another until `room` slots are filled or left empty."""
    hints = {NOBODY: "An empty slot.", **descriptions(stock)}
    items: list[Item] = []
    number = 0
    while room > 0:
        fitting = {item.id: item for item in stock if 0 < item.size <= room}
        default = defaults[number].id if number < len(defaults) else NOBODY
        number += 1
        choices = {NOBODY: "nothing", **labels_of(fitting.values())}
        picked = questions.pick(
            f"{id}-{number}", f"{label} {number}", choices, default, hint=hints, remarks=remarks
        )
        if item := fitting.get(picked):
            items.append(item)
        room -= item.size if item else 1
    return tuple(items)
