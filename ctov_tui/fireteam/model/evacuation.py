"""How far a Med Evac has come."""

from __future__ import annotations

from typing import TYPE_CHECKING

from attrs import Factory, frozen

from ctov_tui.fireteam.model.enums import (
    GameEnum,
)
from ctov_tui.fireteam.model.pool import Pool

if TYPE_CHECKING:
    pass


class DutyKind(GameEnum):
    FIRST_AID = "first-aid"
    HOLD_ON = "hold-on"
    RADIO = "radio"
    SIGNAL = "signal"
    CARRY = "carry"
    COVER = "cover"


@frozen
class Evacuation:
    eta: int | None = None
    """Rounds until the helicopter arrives; None before the call."""
    assigned: dict[str, str] = Factory(dict)
    """Duties that the table has given to someone in particular, or to NOBODY."""
    pools: dict[str, Pool] = Factory(dict)
    """Each duty's last pool, for "same again"."""
    stabilized: tuple[str, ...] = ()
    credited: tuple[str, ...] = ()
    done: tuple[DutyKind, ...] = ()
    failures: int = 0
    forgiven: int = 0
    """The failures that the Commander has already ruled on."""

    @property
    def landed(self) -> bool:
        return self.eta == 0
