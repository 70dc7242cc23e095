"""The computer plays the theater's turn for both sides, in the background."""

import threading
from collections.abc import Callable
from pathlib import Path

from ctov_tui.fireteam.model.campaign import Campaign
from ctov_tui.games.war_room import results
from ctov_tui.theater.model.sides import SEATS
from ctov_tui.theater.model.state import Phase

_REPORTED = ("AttackDeclared", "ControlChanged", "BattleEnded", "OperationFelt")


class AutoTurn:
    """Each order is saved as it is given, so cancelling simply stops before the next one."""

    def __init__(self, folder: Path, campaign: Campaign, when_done: Callable[[], None]) -> None:
        self.on_progress: Callable[[], None] = lambda: None
        self._report: list[str] | None = None
        self._cancelled = False
        self._thread = threading.Thread(target=self._run, args=(folder, campaign, when_done))
        self._thread.start()

    @property
    def done(self) -> bool:
        return self._report is not None

    def lines(self) -> list[str]:
        return self._report or ["The computer is playing the turn..."]

    def cancel(self) -> None:
        self._cancelled = True

    def wait(self) -> None:
        self._thread.join()

    def _run(self, folder: Path, campaign: Campaign, when_done: Callable[[], None]) -> None:
        try:
            report = self._play(folder, campaign)
        except Exception as error:  # Uncaught, it would end this thread and tell nobody.
            report = ["The turn could not be finished:", str(error).rpartition(f"{folder}")[2]]
        when_done()
        self._report = report
        self.on_progress()

    def _play(self, folder: Path, campaign: Campaign) -> list[str]:
        with results.opened(folder) as table:
            turn, start = table.state.turn, table.bookkeeping.serial
            results.deliver(table, campaign)
            while (
                table.state.turn == turn
                and table.state.phase is not Phase.OVER
                and not self._cancelled
            ):
                results.play_one(table)
            results.deliver(table, campaign)
            log = table.log(SEATS[results.own_side(table.state)])
            news = [line.event for line in log if line.serial > start]
            return [
                *(each.text for each in news if each.kind in _REPORTED),
                "",
                results.situation(table.state),
            ]
