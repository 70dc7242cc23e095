"""Morale that the whole team loses at once, with no check."""

from ctov_tui.fireteam.transition import Transition
from ctov_tui.kernel.events import Tone
from ctov_tui.kernel.records import evolve


def strain(game: Transition, morale: int) -> None:
    for soldier in game.state.present:
        game.put_soldier(evolve(soldier, morale=max(0, soldier.morale - morale)))
    game.log("Strained", f"Every Soldier loses {morale} Morale.", Tone.BAD)
