"""Showing the players a hidden entry of the Mission Hub."""

from attrs import evolve

from ctov_tui.fireteam.model.mission import (
    SECTIONS,
)
from ctov_tui.fireteam.transition import Transition
from ctov_tui.kernel.events import Tone


def reveal(game: Transition, id: str, *, quietly: bool = False) -> None:
    for section in SECTIONS:
        entries = game.mission.entries(section)
        for entry in entries:
            if entry.hidden and entry.id == id:
                found = evolve(entry, hidden=False, revealed=True)
                shown = (found if each is entry else each for each in entries)
                game.mission = game.mission.with_entries(section, shown)
                game.revealed = True
                if not quietly:
                    announce(game, "Revealed", f"New on the Hub: {entry.name}.")
                return


def announce(game: Transition, kind: str, text: str) -> None:
    game.log(kind, text, Tone.ASIDE, secret=not game.state.progress.briefed)
