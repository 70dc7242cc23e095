"""`ctov serve`: hosts a campaign or a theater over SSH, with no console."""

import asyncio
import contextlib
import shlex
from argparse import Namespace

from ctov_tui.cli import Failure
from ctov_tui.cli.garbage import resume_collection
from ctov_tui.cli.opening import open_campaign
from ctov_tui.cli.output import say
from ctov_tui.cli.signals import on_signals
from ctov_tui.console.open_table import OpenTable
from ctov_tui.games.either import assign_seats
from ctov_tui.kernel.refusal import Refusal
from ctov_tui.kernel.seats import COMMANDER
from ctov_tui.ssh.serving import Serving
from ctov_tui.storage.home import Home
from ctov_tui.table.opening import opening_notice
from ctov_tui.table.table import AnyTable


def run(arguments: Namespace) -> None:
    home = Home.find()
    table = open_campaign(home, arguments.campaign)
    with contextlib.closing(table):
        if table.save.read_only:
            raise Failure(f"{table.save.folder}: {opening_notice(table)}")
        resume_collection()
        asyncio.run(_serve(home, table, arguments))


def _print(line: str) -> None:
    # The server keeps running even if its log cannot be written.
    with contextlib.suppress(OSError):
        say(line)


async def _serve(home: Home, table: AnyTable, arguments: Namespace) -> None:
    opened = OpenTable(home, table)
    opened.opened_to_serve = True
    try:
        try:
            serving = opened.host(arguments.host, arguments.port)
        except Refusal as refusal:
            raise Failure(f"{refusal} Try another --host or --port.") from None
        # Only once it is listening, so that a server that cannot start changes nothing.
        assign_seats(table, at_console=False, solo=arguments.solo)
        on_signals(opened.shut, "SIGINT", "SIGTERM", "SIGHUP")
        _announce(table, arguments, serving)
        opened.print_log = _print
        for line in opened.log:
            _print(line)
        await opened.until_unused()
    finally:
        await opened.close()


def _announce(table: AnyTable, arguments: Namespace, serving: Serving) -> None:
    reach = "Anyone who can reach that address can try to log in."
    if serving.is_loopback:
        reach = "That is loopback: only this machine can join. Use --host to open it to others."
    campaign = shlex.quote(arguments.campaign)
    say(
        f'Serving "{table.state.name}" on {arguments.host} port {serving.port}.',
        reach,
        *serving.directions.lines("USER"),
        f"Invite with: ctov invite {campaign} --seat soldier --name NAME",
    )
    if table.has_commander and COMMANDER not in table.seats() and not table.state.solo:
        say(f'To command, run "ctov play {campaign}" here, or invite with --seat commander.')
    say("Ctrl+C stops the server; everything is saved as it happens.")
