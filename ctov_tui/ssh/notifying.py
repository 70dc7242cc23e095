"""Running the host's command when the table starts waiting for someone who is away."""

import asyncio
import os
from collections.abc import Callable
from subprocess import DEVNULL

from ctov_tui.kernel.seats import ANY_PLAYER, Role, Seat
from ctov_tui.kernel.words import printable
from ctov_tui.storage.files import cause
from ctov_tui.table.table import AnyTable
from ctov_tui.ui.config import Notify

RUN_SECONDS = 30
"""A command that takes longer is killed."""


class Notifier:
    """Nothing that it does can hold up play."""

    def __init__(self, table: AnyTable, settings: Notify, report: Callable[[str], None]) -> None:
        self._table, self._settings, self._report = table, settings, report
        self._told: set[str] = set()
        """The seats that have been told of the wait that is going on now."""
        self._resting: set[str] = set()
        """The seats for which it is too soon to run the command again."""
        self._tasks: set[asyncio.Task[None]] = set()
        self._stopped = False
        self._stop_listening: Callable[[], None] = lambda: None

    def watch(self) -> None:
        """Look after every change, and once the host has taken their seat."""
        self._stop_listening = self._table.listen(self.look)
        asyncio.get_running_loop().call_soon(self.look)

    def _awaited_and_away(self) -> dict[str, Seat]:
        table = self._table
        if table.bookkeeping.paused:
            return {}
        awaited, seats = table.engine.awaited(table.state), table.seats()
        players = [seat.id for seat in seats if seat.role is Role.SOLDIER]
        if ANY_PLAYER in awaited and table.connected.keys().isdisjoint(players):
            awaited += tuple(players)
        computers = (each.id for each in table.computer_seats(table.state))
        covered = {*table.connected, *table.bookkeeping.advised, *computers}
        return {seat.id: seat for seat in seats if seat.id in awaited and seat.id not in covered}

    def look(self) -> None:
        away = {} if self._stopped else self._awaited_and_away()
        self._told &= away.keys()
        for id in sorted(away.keys() - self._told - self._resting):
            self._told.add(id)
            self._resting.add(id)
            task = asyncio.create_task(self._tell(away[id], self._arguments(away[id])))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)

    def _arguments(self, seat: Seat) -> list[str]:
        """The campaign's folder, the seat and a line of text. None can pass for an option."""
        table = self._table
        where = table.situation() or table.state.name
        text = printable(f"Waiting for {seat.name}: {where}")
        return [table.save.folder.name.lstrip("-"), seat.id.lstrip("-"), text]

    async def _tell(self, seat: Seat, arguments: list[str]) -> None:
        """A wait that begins while the seat is resting is told of afterwards, if it goes on."""
        if failure := await self._run(arguments):
            self._report(f"The notify command for {seat.id} {failure}.")
        await asyncio.sleep(self._settings.minutes * 60)
        self._resting.discard(seat.id)
        self.look()

    async def _run(self, arguments: list[str]) -> str:
        """Returns what went wrong, if anything did."""
        program, *own = self._settings.command
        try:
            process = await asyncio.create_subprocess_exec(
                os.path.expanduser(program),
                *own,
                *arguments,
                stdin=DEVNULL,
                stdout=DEVNULL,
                stderr=DEVNULL,
            )
        except OSError as error:
            return f"could not start: {cause(error)}"
        except ValueError as error:
            return f"could not start: {error}"
        try:
            status = await asyncio.wait_for(process.wait(), RUN_SECONDS)
        except TimeoutError:
            return f"took over {RUN_SECONDS} seconds, and was stopped"
        finally:
            if process.returncode is None:
                process.kill()
                await process.wait()
        return f"ended with status {status}" if status else ""

    def close(self) -> "asyncio.Future[list[BaseException | None]]":
        self._stopped = True
        self._stop_listening()
        for task in self._tasks:
            task.cancel()
        return asyncio.gather(*self._tasks, return_exceptions=True)
