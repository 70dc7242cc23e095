"""A computer player that thinks on another thread, and moves on the table's own."""

import asyncio
from collections.abc import Callable

from ctov_tui.kernel.prompts import Command
from ctov_tui.kernel.refusal import Refusal
from ctov_tui.kernel.seats import Seat
from ctov_tui.table.table import AnyTable

Question = tuple[Seat, Callable[[], Command]]
"""The seat to answer for, and the thinking, which must not touch the table."""


class Opponent:
    def __init__(self, table: AnyTable, question: Callable[[], Question | None]) -> None:
        self._table = table
        self._question = question
        self._task: asyncio.Task[None] | None = None
        self._fault: Exception | None = None
        self._stopped = False
        self.held: Callable[[], bool] = lambda: False
        """A pause at another table that covers this one."""
        self.trouble = ""
        """Why its last move was not taken. It tries again once this is cleared."""

    def _next(self) -> Question | None:
        return None if self._stopped or self.trouble or self.held() else self._question()

    def wake(self) -> None:
        """Have it play until a person is awaited: at once, if there is no event loop to hold up."""
        if fault := self._fault:
            # Raised here, it is reported like a fault in any other move.
            self._fault = None
            raise fault
        if (self._task and not self._task.done()) or not self._next():
            return
        if loop := _running_loop():
            self._task = loop.create_task(self._think())
            return
        while question := self._next():
            self._play(question[0], question[1]())

    async def _think(self) -> None:
        table = self._table
        try:
            while question := self._next():
                asked = table.state
                command = await asyncio.to_thread(question[1])
                if table.state is asked and self._next():
                    self._play(question[0], command)
        except Exception as error:
            self._fault = error
            table.changed()

    def _play(self, seat: Seat, command: Command) -> None:
        try:
            self._table.play(seat, command)
        except Refusal as refusal:
            self.trouble = str(refusal)
            self._table.changed()

    def stop(self) -> None:
        self._stopped = True


def _running_loop() -> asyncio.AbstractEventLoop | None:
    try:
        return asyncio.get_running_loop()
    except RuntimeError:
        return None
