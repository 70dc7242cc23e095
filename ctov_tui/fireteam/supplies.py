"""Expending Ammunition: reloading."""

from ctov_tui.fireteam.gear import ROUNDS, after_use
from ctov_tui.fireteam.play import Play
from ctov_tui.fireteam.terms import Skill


def reload(play: Play, id: str) -> None:
    """Free (ruling 18). The rounds still in the weapon are kept."""
    soldier = play.soldier(id)
    ammo = soldier.ammo + ROUNDS[soldier.refill]
    play.update(id, ammo=ammo, gear=after_use(soldier.gear, soldier.refill))
    play.log("Reloaded", f"{soldier.name} reloads: {ammo} rounds.")


def reload_for_check(play: Play) -> None:
    """Whoever is short of a round for each Marksmanship die."""
    for soldier in play.state.present:
        if soldier.ammo < soldier.dice(Skill.MARKSMANSHIP):
            reload_if_low(play, soldier.id)


def reload_if_low(play: Play, id: str) -> None:
    """It costs nothing and can only help, so nobody is asked."""
    soldier = play.soldier(id)
    if soldier.low_on_ammo and soldier.has(soldier.refill):
        reload(play, id)
