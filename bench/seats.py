"""A shared table on loopback: the guided mission, played by the Commander before many seats."""

import asyncio
import time
from itertools import pairwise

import pyte

from bench import meter
from ctov_tui.games.fireteam.campaigns import console, start_demo
from ctov_tui.kernel.seats import Role
from ctov_tui.ui.double_tap import DOUBLE_TAP_SECONDS
from tests.hosting import Client, Served, connect
from tests.playing import act
from tests.terminal import Screen

QUIET = 0.15
ACTIONS = 70
LOGINS = 400


class Recorder(Client):
    """It keeps what comes for later: emulating 30 terminals here would delay the clock."""

    arrived = 0.0

    def data_received(self, data, datatype):
        self.output += data
        self.arrived = time.monotonic()


async def quiet(clients, since):
    while time.monotonic() - max(since, *(each.arrived for each in clients)) < QUIET:
        await asyncio.sleep(0.02)


def strokes(output, cuts):
    screen = Screen(80, 24)
    stream = pyte.ByteStream(screen)

    def cells():
        return [screen.buffer[y][x] for y in range(24) for x in range(80)]

    stream.feed(output[: cuts[0]])
    for start, end in pairwise(cuts):
        before = cells()
        stream.feed(output[start:end])
        yield meter.Stroke("enter", end - start, meter.changed_cells(before, cells()), 0)


async def table_of(home, seats, stalled):
    table = start_demo(home, 1)
    roles = [Role.COMMANDER, *[Role.SOLDIER] * 4, *[Role.SPECTATOR] * (seats - 5)]
    invitations = [table.access.invite(role) for role in roles]
    for soldier, (invitation, _) in zip(table.state.team, invitations[1:], strict=False):
        act(console(table), "seat", who=soldier.id, seat=invitation.user)
    table.save.close()
    with Served(home, "demo") as server:
        clients, paints, weights = [], [], []
        for number, (invitation, code) in enumerate(invitations):
            connection = await connect(server.port, invitation.user, code)
            small = {"window": 2048} if stalled and number == seats - 1 else {}
            clients.append(
                client := await Recorder.start(connection, env={"LANG": "C.UTF-8"}, **small)
            )
            await client.until(lambda: b"Comradery" in clients[-1].output)
            await quiet(clients, 0)
            paints.append(len(client.output))
            weights.append(meter.resident_megabytes(server.process.pid))
        if stalled:
            clients.pop().channel.pause_reading()
        waits, cuts = [], [[len(each.output)] for each in clients]
        for _ in range(ACTIONS):
            await asyncio.sleep(DOUBLE_TAP_SECONDS - QUIET)
            sent = time.monotonic()
            clients[0].send("\r")
            await quiet(clients, sent)
            waits.append(max(each.arrived for each in clients) - sent)
            for client, marks in zip(clients, cuts, strict=True):
                marks.append(len(client.output))
        weight = (meter.resident_megabytes(server.process.pid) - weights[0]) / (seats - 1)
    each_seat = [
        list(strokes(c.output, marks)) for c, marks in zip(clients[:6], cuts, strict=False)
    ]
    name = f"{seats} seats{', one stalled' * stalled}"
    return [
        (f"{name}: on all screens, 95th percentile, ms", f"{1000 * meter.percentile(waits):.0f}"),
        (f"{name}: on all screens, median, ms", f"{1000 * meter.percentile(waits, 0.5):.0f}"),
        (f"{name}: MB a seat", f"{weight:.1f}"),
        (f"{name}: worst seat's bytes a changed cell", max(map(meter.per_cell, each_seat))),
        (
            f"{name}: worst seat's action, 95th percentile, bytes",
            max(meter.percentile(s.bytes for s in each) for each in each_seat),
        ),
        (f"{name}: largest first paint", max(paints)),
    ]


async def growth_of_a_login(home):
    table = start_demo(home, 1)
    invitation, code = table.access.invite(Role.COMMANDER)
    table.save.close()
    weights = []
    with Served(home, "demo") as server:
        for _ in range(LOGINS):
            async with connect(server.port, invitation.user, code) as connection:
                client = await Recorder.start(connection)
                await client.until(lambda: b"Comradery" in client.output)  # noqa: B023
            server.process.stdout.readline(), server.process.stdout.readline()
            weights.append(meter.resident_megabytes(server.process.pid))
    half = LOGINS // 2
    return f"{1000 * (weights[-1] - weights[half]) / half:.0f}"


def run(home):
    kilobytes = asyncio.run(growth_of_a_login(home.at(home.root / "logins")))
    yield f"growth for each of the last {LOGINS // 2} of {LOGINS} logins, KB", kilobytes
    yield from asyncio.run(table_of(home.at(home.root / "large"), 30, stalled=False))
    yield from asyncio.run(table_of(home.at(home.root / "small"), 7, stalled=True))
