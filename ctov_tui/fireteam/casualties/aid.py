"""Healing and Stabilizing: when aid has to wait (ruling 28)."""

from ctov_tui.fireteam.casualties import recovery
from ctov_tui.fireteam.checks.pay_cost import PayCost
from ctov_tui.fireteam.combat.exchange import Exchange
from ctov_tui.fireteam.model.campaign import Campaign
from ctov_tui.fireteam.model.enums import Stake
from ctov_tui.fireteam.model.soldier import Soldier
from ctov_tui.fireteam.rulings import PayWith


def must_wait(state: Campaign) -> bool:
    """Dice that could hurt someone are on the table. Healing now would dodge an injury."""
    top = state.stack[-1]
    if isinstance(top, PayCost):
        return top.setup.stake is Stake.DAMAGE or state.rulings.pay_with is PayWith.MORALE_OR_DAMAGE
    return isinstance(top, Exchange) and bool(top.enemy_dice)


def recoverable(state: Campaign, soldier: Soldier) -> dict[str, str]:
    """The stats that Comradery could restore now."""
    stats = recovery.needs(soldier)
    if must_wait(state):
        stats.pop(recovery.DAMAGE, None)
    return stats
