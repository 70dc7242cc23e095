"""A table being served over SSH, whether by `ctov serve` or from the console."""

import asyncio
import socket
from collections.abc import Awaitable, Callable

from ctov_tui.ssh.host import Host
from ctov_tui.ssh.listening import bound_address, listening_sockets
from ctov_tui.ssh.notifying import Notifier
from ctov_tui.ssh.server import host_key, serve
from ctov_tui.storage.files import FileError
from ctov_tui.storage.home import Home
from ctov_tui.table.inviting import Directions
from ctov_tui.table.table import AnyTable
from ctov_tui.ui.config import load_config


class Serving:
    """Raises `Refusal` or `FileError`, and then has changed nothing at the table.

    `name` is what players call this machine. `report` writes a line to the host's log.
    """

    def __init__(
        self,
        home: Home,
        table: AnyTable,
        report: Callable[[str], None],
        address: str,
        port: int,
        name: str = "",
    ) -> None:
        key = host_key(table.save.folder)
        self._sockets = listening_sockets(address, port)
        addresses = [bound_address(each) for each in self._sockets]
        self.port: int = self._sockets[0].getsockname()[1]
        self.is_loopback = all(each.is_loopback for each in addresses)
        name = name or (socket.gethostname() if addresses[0].is_unspecified else address)
        self.directions = table.directions = Directions(name, self.port, key.get_fingerprint())
        self.host = Host(home, table, report)
        self._table = table
        self._accepting = serve(self.host, key, self._sockets)
        self._notifier = _notifier(home, table, report)

    def close(self) -> Awaitable[object]:
        """Nobody can act from now on. The result is done once every login has been told."""
        self._table.directions = None
        self._accepting.cancel()
        self._accepting.add_done_callback(self._close_sockets)
        ending: list[Awaitable[object]] = [self._accepting, self.host.close()]
        if self._notifier:
            ending.append(self._notifier.close())
        return asyncio.gather(*ending, return_exceptions=True)

    def _close_sockets(self, _: object) -> None:
        for each in self._sockets:
            each.close()


def _notifier(home: Home, table: AnyTable, report: Callable[[str], None]) -> Notifier | None:
    """A mistake in the config does not keep the table from being served."""
    try:
        settings = load_config(home.config).notify
    except FileError as error:
        report(f"{error}\nUntil that is mended, no notify command is run.")
        return None
    if settings is None:
        return None
    notifier = Notifier(table, settings, report)
    notifier.watch()
    return notifier
