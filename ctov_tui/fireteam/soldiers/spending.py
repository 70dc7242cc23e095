"""Whether a command has used up anything that the players would rather have kept."""

from ctov_tui.fireteam.combat.exchange import Exchange
from ctov_tui.fireteam.model.campaign import Campaign
from ctov_tui.fireteam.model.soldier import Soldier


def spent_anything(before: Campaign, after: Campaign) -> bool:
    about_to_fire = after.frame(Exchange) and not before.frame(Exchange)
    if about_to_fire or after.comradery < before.comradery:
        return True
    was = {soldier.id: _holdings(soldier) for soldier in before.team}
    return any(
        now < then
        for soldier in after.team
        for now, then in zip(_holdings(soldier), was.get(soldier.id, ()), strict=False)
    )


def _holdings(soldier: Soldier) -> tuple[int, ...]:
    uses = sum(piece.uses_left or 1 for piece in soldier.gear)
    return soldier.morale, soldier.points, soldier.ammo, uses
