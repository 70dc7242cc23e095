"""`ctov serve`: hosts a campaign or a theater over SSH."""

import asyncio
import contextlib
import ipaddress
import os
import shlex
import signal
import socket
import time
from argparse import Namespace

from ctov_tui.cli import Failure
from ctov_tui.cli.garbage import resume_collection
from ctov_tui.cli.opening import open_campaign
from ctov_tui.cli.output import say
from ctov_tui.games.either import assign_seats
from ctov_tui.kernel.seats import COMMANDER
from ctov_tui.ssh.host import Host
from ctov_tui.ssh.notifying import Notifier
from ctov_tui.ssh.server import host_key, listen
from ctov_tui.storage.files import FileError
from ctov_tui.storage.home import Home
from ctov_tui.table.opening import opening_notice
from ctov_tui.table.table import AnyTable
from ctov_tui.ui.config import load_config


def run(arguments: Namespace) -> None:
    home = Home.find()
    table = open_campaign(home, arguments.campaign)
    with contextlib.closing(table):
        if table.save.read_only:
            raise Failure(f"{table.save.folder}: {opening_notice(table)}")
        resume_collection()
        asyncio.run(_serve(home, table, arguments))


def _report(message: str) -> None:
    # The server keeps running even if its log cannot be written.
    with contextlib.suppress(OSError):
        say(*(f"{time.strftime('%H:%M:%S')} {line}" for line in message.split("\n")))


async def _serve(home: Home, table: AnyTable, arguments: Namespace) -> None:
    key, host = host_key(table.save.folder), Host(home, table, _report)
    try:
        server = await listen(host, key, arguments.host, arguments.port)
    except (OSError, UnicodeError) as error:
        where = f"{arguments.host} port {arguments.port}"
        raise Failure(
            f"Cannot listen on {where}: {_cause(error)}. Try another --host or --port."
        ) from None
    with contextlib.closing(server):
        # Only once it is listening, so that a server that cannot start changes nothing.
        assign_seats(table, at_console=False, solo=arguments.solo)
        stopping = _stop_on_signals()
        bound = [each.getsockname()[:2] for each in server.sockets]
        _announce(table, arguments, bound, key.get_fingerprint())
        watching = asyncio.create_task(host.watch())
        notifier = _start_notifier(home, table)
        await stopping.wait()
        watching.cancel()
        if notifier:
            await notifier.close()
    await host.close()


def _start_notifier(home: Home, table: AnyTable) -> Notifier | None:
    """A mistake in the config does not keep the table from being served."""
    try:
        settings = load_config(home.config).notify
    except FileError as error:
        _report(f"{error}\nUntil that is mended, no notify command is run.")
        return None
    if settings is None:
        return None
    notifier = Notifier(table, settings, _report)
    table.listen(notifier.look)
    notifier.look()
    return notifier


def _cause(error: Exception) -> str:
    if not isinstance(error, OSError):
        return "that is not a host name"
    # asyncio wraps the system's message in a longer one, so look it up from the errno.
    why = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror
    return (why or str(error)).lower()


def _stop_on_signals() -> asyncio.Event:
    stopping = asyncio.Event()
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        with contextlib.suppress(AttributeError, NotImplementedError):
            if signal.getsignal(getattr(signal, name)) is not signal.SIG_IGN:
                asyncio.get_running_loop().add_signal_handler(getattr(signal, name), stopping.set)
    return stopping


def _announce(
    table: AnyTable, arguments: Namespace, bound: list[tuple[str, int]], fingerprint: str
) -> None:
    """Print how to join, and have the Commander's invitations say the same."""
    addresses, port = [ipaddress.ip_address(address) for address, _ in bound], bound[0][1]
    name = socket.gethostname() if addresses[0].is_unspecified else arguments.host
    table.join_instructions = lambda user: (
        f"Join with: ssh -p {port} {user}@{name}",
        f"Host key: {fingerprint}",
    )
    reach = "Anyone who can reach that address can try to log in."
    if all(address.is_loopback for address in addresses):
        reach = "That is loopback: only this machine can join. Use --host to open it to others."
    say(
        f'Serving "{table.state.name}" on {arguments.host} port {port}.',
        reach,
        *table.join_instructions("USER"),
        f"Invite with: ctov invite {shlex.quote(arguments.campaign)} --seat soldier --name NAME",
    )
    if table.has_commander and COMMANDER not in table.seats() and not table.state.solo:
        say("Nobody can command yet: invite yourself with --seat commander.")
    say("Ctrl+C stops the server; everything is saved as it happens.")
