"""Earlier states, kept for undo and rewind."""

from collections import deque
from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import Any, Generic, TypeVar

from attrs import frozen

from ctov_tui.kernel.problems import Problems
from ctov_tui.kernel.refusal import Refusal
from ctov_tui.storage import patches
from ctov_tui.storage.journal import Entry
from ctov_tui.storage.saves import Save

State = TypeVar("State")

DEPTH = 200


@frozen
class Moment(Generic[State]):
    """The state just before an action or, for a `roll` above 0, before that roll within it."""

    serial: int
    seat: str
    label: str
    final: bool
    """It rolled dice or revealed something."""
    secret: bool
    state: Callable[[], State]
    roll: int = 0
    events_before: int = 0
    """For a roll: how many of its action's events had happened."""

    @property
    def id(self) -> str:
        return f"{self.serial}.{self.roll}"


def remembered(save: Save[State], state: State, entries: list[Entry]) -> deque[Moment[State]]:
    """The moments that the journal's last entries still hold. Each is decoded when wanted."""
    moments = list(_from_journal(save, cache(partial(save.data, state)), entries))
    return deque(reversed(moments[:DEPTH]), DEPTH)


def _from_journal(
    save: Save[State], latest: Callable[[], dict[str, Any]], entries: list[Entry]
) -> Iterator[Moment[State]]:
    trail: list[patches.Patch] = []

    def state_after(steps: int) -> State:
        try:
            return save.schema.read(patches.restored(latest(), trail[:steps]))
        except (Problems, LookupError, TypeError, ValueError):
            raise Refusal("The journal is damaged there, so that cannot be taken back.") from None

    expected = below = entries[-1]["serial"] + 1 if entries else 0
    for entry in reversed(entries):
        expected -= 1
        if entry["serial"] != expected:
            return
        if entry["serial"] >= below:
            continue
        rewound = entry.get("rewound_to")
        below = rewound if isinstance(rewound, int) else entry["serial"]
        if entry.get("before"):
            trail.append(entry["before"])
            seat, label = str(entry.get("seat", "")), str(entry.get("label", ""))
            final, secret = bool(entry.get("final")), bool(entry.get("secret"))
            yield Moment(below, seat, label, final, secret, partial(state_after, len(trail)))
        if entry.get("edited_before"):
            return
