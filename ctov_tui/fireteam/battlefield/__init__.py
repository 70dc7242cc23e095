"""Where everyone is in a fight. The combat rules ask a `Battlefield`, and read no position."""

from ctov_tui.fireteam.battlefield.distance_line import DistanceLine
from ctov_tui.fireteam.battlefield.map_field import MapField
from ctov_tui.fireteam.battlefield.protocol import Battlefield
from ctov_tui.fireteam.model.campaign import Campaign

__all__ = ["Battlefield", "battlefield"]


def battlefield(state: Campaign) -> Battlefield:
    """The ground of this state's fight. Ask for it again after the fight has changed."""
    return MapField(state) if state.fight and state.fight.board else DistanceLine(state)
