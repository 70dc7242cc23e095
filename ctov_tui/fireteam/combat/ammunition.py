"""Expending Ammunition: reloading."""

from attrs import evolve

from ctov_tui.fireteam.model.enums import Skill
from ctov_tui.fireteam.model.gear import ROUNDS, after_use
from ctov_tui.fireteam.transition import Transition


def reload(game: Transition, id: str) -> None:
    """Free (ruling 18). The rounds still in the weapon are kept."""
    soldier = game.soldier(id)
    ammo = soldier.ammo + ROUNDS[soldier.refill]
    game.put_soldier(
        evolve(game.soldier(id), ammo=ammo, gear=after_use(soldier.gear, soldier.refill))
    )
    game.log("Reloaded", f"{soldier.name} reloads: {ammo} rounds.")


def reload_for_check(game: Transition) -> None:
    """Whoever is short of a round for each Marksmanship die."""
    for soldier in game.state.present:
        if soldier.ammo < soldier.dice(Skill.MARKSMANSHIP):
            reload_if_low(game, soldier.id)


def reload_if_low(game: Transition, id: str) -> None:
    """It costs nothing and can only help, so nobody is asked."""
    soldier = game.soldier(id)
    if soldier.low_on_ammo and soldier.has(soldier.refill):
        reload(game, id)
