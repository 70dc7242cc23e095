"""Expending Ammunition: using bullets, and reloading."""

from ctov_tui.fireteam.battlefield import battlefield
from ctov_tui.fireteam.checks.dice import CAP_OVER_COMMANDER
from ctov_tui.fireteam.events.combat import Reloaded
from ctov_tui.fireteam.model.enums import Skill
from ctov_tui.fireteam.model.gear import after_use
from ctov_tui.fireteam.model.pool import CheckSetup
from ctov_tui.fireteam.transition import Transition
from ctov_tui.kernel.records import evolve


def spend_bullets(game: Transition, id: str, bullets: int) -> None:
    """Or all that are left, if that is fewer."""
    soldier = game.soldier(id)
    game.put_soldier(evolve(soldier, ammo=max(0, soldier.ammo - bullets)))


def reload(game: Transition, id: str) -> None:
    """It takes no action (ruling 18), and the bullets still in the weapon are kept."""
    soldier = game.soldier(id)
    ammo, gear = soldier.ammo + soldier.refill.bullets, after_use(soldier.gear, soldier.refill)
    game.emit(Reloaded(game.put_soldier(evolve(soldier, ammo=ammo, gear=gear))))


def reload_for_check(game: Transition, setup: CheckSetup) -> None:
    """Anyone might join in with Marksmanship, so all who have too few bullets for that reload."""
    may_lead = Skill.MARKSMANSHIP in (setup.leads or setup.fits)
    full_pool = setup.risk.dice + CAP_OVER_COMMANDER
    for soldier in game.state.present:
        leads = may_lead and setup.lead in ("", soldier.id)
        if soldier.ammo < (full_pool if leads else soldier.dice(Skill.MARKSMANSHIP)):
            reload_if_low(game, soldier.id)


def reload_if_low(game: Transition, id: str) -> None:
    """Reloading costs nothing and can only help, so nobody is asked."""
    soldier = game.soldier(id)
    if not soldier.low_on_ammo:
        return
    stowed = any(piece.item == soldier.refill for piece in game.vehicle.cargo)
    if stowed and battlefield(game.state).is_in_turret(id):
        # From the vehicle first, to keep what they carry for later (ruling 50).
        game.vehicle = evolve(game.vehicle, cargo=after_use(game.vehicle.cargo, soldier.refill))
        game.emit(
            Reloaded(game.put_soldier(evolve(soldier, ammo=soldier.ammo + soldier.refill.bullets)))
        )
    elif soldier.has(soldier.refill):
        reload(game, id)
