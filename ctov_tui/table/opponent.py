"""A computer player that decides on a worker thread, and plays on the event loop."""

import asyncio
from collections.abc import Callable

from ctov_tui.kernel.prompts import Command
from ctov_tui.kernel.refusal import Refusal
from ctov_tui.kernel.seats import Seat
from ctov_tui.table.table import AnyTable

Question = tuple[Seat, Callable[[], Command]]
"""The seat to answer for, and a function that decides. It must not use the table."""


class Opponent:
    def __init__(self, table: AnyTable, question: Callable[[], Question | None]) -> None:
        self._table = table
        self._question = question
        self._task: asyncio.Task[None] | None = None
        self._error: Exception | None = None
        self._stopped = False
        self.is_paused: Callable[[], bool] = lambda: False
        """Returns whether to wait, as when the campaign that owns this theater is paused."""
        self.last_refusal = ""
        """Why its last move was refused. It tries again once this is cleared."""

    def _next_question(self) -> Question | None:
        return None if self._stopped or self.last_refusal or self.is_paused() else self._question()

    def wake(self, *, wait: bool = False) -> None:
        """Play until it is a person's turn: in the background, unless there is no event loop."""
        if error := self._error:
            # Raising the background error here gets it reported like any other internal error.
            self._error = None
            raise error
        if (self._task and not self._task.done()) or not self._next_question():
            return
        if not wait and (loop := _running_loop()):
            self._task = loop.create_task(self._think())
            return
        while question := self._next_question():
            seat, decide = question
            self._play(seat, decide())

    async def _think(self) -> None:
        table = self._table
        try:
            while question := self._next_question():
                seat, decide = question
                state_asked_about = table.state
                command = await asyncio.to_thread(decide)
                if table.state is state_asked_about and self._next_question():
                    self._play(seat, command)
        except Exception as error:
            self._error = error
            table.changed()

    def _play(self, seat: Seat, command: Command) -> None:
        try:
            self._table.play(seat, command)
        except Refusal as refusal:
            self.last_refusal = str(refusal)
            self._table.changed()

    def stop(self) -> None:
        self._stopped = True


def _running_loop() -> asyncio.AbstractEventLoop | None:
    try:
        return asyncio.get_running_loop()
    except RuntimeError:
        return None
