"""Bleeding Out: the phase that lasts while a Soldier is down and no enemy is standing.

Each round, the team gives First Aid, the casualty holds on, and someone works the radio, until
the helicopter has taken the casualty or they are lost.
"""

from collections.abc import Iterator

from attrs import frozen

from ctov_tui.fireteam.casualties import duties
from ctov_tui.fireteam.combat.rounds import PhaseInRounds
from ctov_tui.fireteam.model.campaign import Campaign
from ctov_tui.fireteam.transition import Offer
from ctov_tui.kernel.records import evolve
from ctov_tui.kernel.seats import Seat


@frozen
class BleedingOut(PhaseInRounds):
    tag = "bleeding-out"

    def orders(self, state: Campaign, seat: Seat) -> Iterator[Offer]:
        return duties.dials(state, seat)

    def ready_offer(self, state: Campaign, seat: str) -> Offer:
        offer = super().ready_offer(state, seat)
        # In solo play the advisor then runs the countdown, and the label should say so.
        if state.solo and duties.countdown_is_running(state):
            return evolve(offer, label="Play on", detail="until there is something to decide")
        return offer
