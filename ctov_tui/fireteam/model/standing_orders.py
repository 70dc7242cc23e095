"""What a player has answered in advance, so as not to be asked. This is our own addition."""

from attrs import field, frozen

from ctov_tui.fireteam.model.enums import GameEnum
from ctov_tui.kernel.stored import within


class Rolling(GameEnum):
    ASK = "ask"
    FOR_ME = "for-me"
    """The suggested pool, with the program's dice."""
    MY_OWN = "my-own"
    """The suggested pool, with real dice."""


@frozen
class StandingOrders:
    helps: bool = False
    """Their Soldiers join any pool that they would improve."""
    shares_down_to: int | None = field(default=None, metadata=within(0, 99))
    """They agree to any share of a Cost that leaves this much Morale."""
    rolling: Rolling = Rolling.ASK
    ready: bool = False
    """They have no orders to give in a round with no enemy."""


NO_ORDERS = StandingOrders()
