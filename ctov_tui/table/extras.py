"""The table's actions that belong to The Cost of Victory and need files or chance."""

from collections.abc import Callable, Iterable

from ctov_tui.fireteam.state import Campaign
from ctov_tui.fireteam.view import View
from ctov_tui.kernel.desk import Outbox
from ctov_tui.kernel.offers import Offer
from ctov_tui.kernel.seats import Seat
from ctov_tui.storage.home import Home
from ctov_tui.table.table import Table


def extras(
    home: Home, table: Table[Campaign, View]
) -> list[Callable[[Seat], Iterable[Offer[Outbox]]]]:
    return []
