"""The Mission Hub: showing a hidden entry to the players."""

from ctov_tui.fireteam.journal.keeping import remind_of
from ctov_tui.fireteam.model.mission import HubEntry
from ctov_tui.fireteam.transition import Transition
from ctov_tui.kernel.events import Tone
from ctov_tui.kernel.records import evolve


def reveal(game: Transition, id: str, *, quietly: bool = False) -> None:
    """Do nothing unless the entry is hidden. With `quietly`, the caller tells the players."""
    mission = game.mission
    entry = mission.entry(id)
    if entry is None or not entry.hidden:
        return
    shown = evolve(entry, hidden=False, revealed=True)
    game.mission = mission.with_hub(shown if each is entry else each for each in mission.hub)
    game.revealed = True
    if not quietly:
        log_reveal(game, entry)


def log_reveal(game: Transition, entry: HubEntry) -> None:
    text = f"New on the Hub: {entry.name}."
    game.log("Revealed", text, Tone.ASIDE, secret=not game.progress.briefed)
    remind_of(game, entry)
