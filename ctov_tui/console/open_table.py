"""A table that this process has open, and who can reach it: one console, and perhaps SSH."""

import asyncio
import contextlib
import contextvars
import os
import shlex
import socket
import time
from collections import deque
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TYPE_CHECKING

from ctov_tui.console import messages, private_socket
from ctov_tui.console.hosting import USUAL_PORT, hosting_offers
from ctov_tui.console.messages import Kind
from ctov_tui.games.either import console
from ctov_tui.kernel.seats import COMMANDER
from ctov_tui.storage.files import cause
from ctov_tui.storage.home import Home
from ctov_tui.table.session import AnySession
from ctov_tui.table.table import AnyTable
from ctov_tui.ui.sitting import Drafts

if TYPE_CHECKING:
    from ctov_tui.ssh.serving import Serving

TAKEN_OVER = "This console has been taken over from another terminal."
OTHER_RELEASE = "That table is open in another release of ctov. Stop that one first."
LOG_LINES = 200


class OpenTable:
    """It is in use while it is hosted or has a console. Its maker closes it after that."""

    def __init__(self, home: Home, table: AnyTable, drafts: Drafts | None = None) -> None:
        self.home, self.table = home, table
        self.drafts = {} if drafts is None else drafts
        self.serving: Serving | None = None
        self.last_port = USUAL_PORT
        self.opened_to_serve = False
        """By `ctov serve`, whose process has no console of its own."""
        self.log: deque[str] = deque(maxlen=LOG_LINES)
        self.print_log: Callable[[str], None] = lambda line: None
        self._console: tuple[AnySession, Callable[[str], None]] | None = None
        self._use_changed = asyncio.Event()
        self._ending: list[Awaitable[object]] = []
        self._visits: set[asyncio.Task[object]] = set()
        self._heirs: list[asyncio.StreamWriter] = []
        """Terminals that are waiting to open the campaign themselves."""
        self._socket_path = ""
        self._door: asyncio.Task[asyncio.Server] | None = None
        if not table.save.read_only:
            self._open_door()

    def _open_door(self) -> None:
        try:
            server = private_socket.listen(self.table.save.folder)
        except OSError as error:
            self.report(
                f'"ctov play" cannot join this table from another terminal: {cause(error)}.'
            )
            return
        self._socket_path = server.getsockname()
        # With a context of its own, no visitor inherits the App of the first console.
        starting = asyncio.start_unix_server(self._answer_door, sock=server)
        self._door = asyncio.create_task(starting, context=contextvars.Context())

    def report(self, message: str) -> None:
        for line in message.split("\n"):
            self.log.append(f"{time.strftime('%H:%M:%S')} {line}")
            self.print_log(self.log[-1])

    def sit(self, evict: Callable[[str], None]) -> AnySession:
        """Become the console. `evict` ends its front end with a message, if another takes over."""
        self._evict(TAKEN_OVER)
        if self.serving:
            self.serving.host.vacate(COMMANDER.id)
        session = console(self.table)
        session.own_offers = partial(hosting_offers, self)
        self._console = (session, evict)
        if self.serving:
            session.arrive()
        return session

    def get_up(self, session: AnySession | None = None) -> None:
        """The console leaves. With a `session`, only if it still is that one."""
        if self._console and session in (None, self._console[0]):
            leaving, self._console = self._console[0], None
            leaving.close()
            self._use_changed.set()

    def _evict(self, farewell: str) -> None:
        if self._console:
            evict = self._console[1]
            self.get_up()
            evict(farewell)

    def _yield_seat(self, seat_id: str) -> None:
        if self._console and seat_id in (each.id for each in self._console[0].seats_held):
            self._evict("This seat has been taken over by a login over SSH.")

    def host(self, address: str, port: int, name: str = "") -> "Serving":
        """Raises `Refusal` or `FileError`."""
        from ctov_tui.ssh.serving import Serving  # asyncssh takes 150 ms to import.

        self.serving = Serving(self.home, self.table, self.report, address, port, name)
        self.last_port = self.serving.port
        self.serving.host.before_seating = self._yield_seat
        self.table.changed()
        return self.serving

    def stop_hosting(self) -> None:
        if serving := self.serving:
            self.serving = None
            self._ending.append(serving.close())
            self.report("Hosting has stopped.")
            self.table.changed()
            self._use_changed.set()

    @property
    def play_command(self) -> str:
        folder = self.table.save.folder
        name = folder.name if folder.parent == self.home.saves else str(folder)
        return f"ctov play {shlex.quote(name)}"

    def still_hosted(self) -> str:
        """What a console that leaves is told, if the table goes on without it."""
        back = f'"{self.play_command}" sits down at it again.'
        return f"The table is still hosted. {back}" if self.serving else ""

    @property
    def in_use(self) -> bool:
        return bool(self.serving or self._console)

    async def until_unused(self) -> None:
        while self.in_use:
            self._use_changed.clear()
            await self._use_changed.wait()

    def shut(self) -> None:
        """Send everyone away."""
        self.stop_hosting()
        self._evict("The table has been closed. Everything is saved.")

    async def _answer_door(
        self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter
    ) -> None:
        peer: socket.socket = writer.get_extra_info("socket")
        hello = await messages.receive(reader) if private_socket.is_this_user(peer) else None
        if hello is None:
            writer.close()
        elif hello.details.get("version") != messages.VERSION:
            messages.send(writer, Kind.END, farewell=OTHER_RELEASE, status=1)
            writer.close()
        elif self.serving is None:
            # Nobody else depends on this process, so the newcomer can have the campaign itself.
            self._heirs.append(writer)
            self._evict(TAKEN_OVER)
        else:
            from ctov_tui.console.visitor import seat_visitor  # It needs what hosting has imported.

            visit = asyncio.create_task(seat_visitor(self, reader, writer, hello.details))
            self._visits.add(visit)
            visit.add_done_callback(self._visits.discard)

    async def close(self) -> None:
        self.shut()
        await asyncio.gather(*self._ending, *self._visits)
        if self._door:
            (await self._door).close()
            with contextlib.suppress(OSError):
                os.unlink(self._socket_path)
        self.table.close()
        for heir in self._heirs:
            heir.close()
