"""Blocks of War at a served table, and the computer thinking beside a live screen."""

import asyncio
import threading

import pytest

from ctov_tui.games.either import join
from ctov_tui.games.theater import theaters
from ctov_tui.kernel.seats import Role
from ctov_tui.theater.model.sides import Side
from ctov_tui.theater.model.state import Phase
from tests.hosting import Client, Served, connect, serving
from tests.warplay import MapScreen, campaign_with_theater, war

pytestmark = pytest.mark.usefixtures("quick_disk")


async def log_in(table, port, role, name, **terminal):
    invitation, code = table.access.invite(role, name)
    return await Client.start(await connect(port, invitation.user, code), **terminal)


async def until(condition):
    async with asyncio.timeout(20):
        while not condition():
            await asyncio.sleep(0.005)


def test_two_players_take_the_sides_and_a_spectator_sees_backs(home):
    table = war(home, computer={})

    async def evening():
        async with serving(home, table) as port:
            ann = await log_in(table, port, Role.SOLDIER, "Ann")
            bob = await log_in(table, port, Role.SOLDIER, "Bob", term=None)
            watcher = await log_in(table, port, Role.SPECTATOR, "First")
            await ann.sees("WESTMARK")
            ann.send("r")
            await ann.sees("Waiting for Ostrava")
            await bob.until(lambda: b"You are Ostrava" in bob.output)
            bob.send("r\n")
            await ann.sees("[??]")
            await watcher.sees("[oo]")
            watcher.send("l")
            await watcher.sees("Both sides have deployed")
            await bob.until(lambda: b"Yours at Hesper" in bob.output)
            assert b"Yours at Aldmark" not in bob.output
            assert b"IN4" not in watcher.output and b"You take" not in watcher.output
            bob.send("y\nGood luck.\n.\n")
            await ann.sees("Good luck.")
            bob.channel.get_connection().abort()
            await ann.sees("Away: Bob (Ostrava)")

    asyncio.run(evening())


def test_ctov_serve_hosts_a_theater(home):
    war(home).close()

    async def evening(served):
        invited = served.invite("--seat", "soldier")
        player = await Client.start(await connect(served.port, invited["user"], invited["code"]))
        await player.sees("WESTMARK")
        player.send("r")
        await player.sees("Turn 1/6")

    with Served(home, "the-varda-crossing") as served:
        assert "command" not in served.banner
        asyncio.run(evening(served))


def test_nobody_at_a_theater_commands(home):
    table = war(home, computer={})
    roles = (Role.SOLDIER, Role.COMMANDER, Role.SOLDIER, Role.SOLDIER)
    sessions = [join(table, table.access.invite(role)[0]) for role in roles]
    assert [each.seat_view().view.playing for each in sessions] == [True, False, True, False]
    offered = {action.id for each in sessions for action in each.actions()}
    assert offered == {
        "automatic-hits",
        "table-undo",
        "table-redo",
        "table-talk",
        "table-find",
        "table-dice",
    }
    table.access.revoke("soldier")
    assert [seat.id for seat in table.seats() if seat.role is Role.SOLDIER] == ["second"]


@pytest.mark.parametrize("term", ["xterm-256color", None])
def test_a_remote_player_meets_the_computer(home, term):
    table = war(home)

    async def evening():
        async with serving(home, table) as port:
            ann = await log_in(table, port, Role.SOLDIER, "Ann", term=term)
            await until(lambda: table.state.waiting == (Side.FIRST,))
            ann.send("r" if term else "r\n")
            await ann.until(lambda: b"Strategic moves left" in ann.output)

    asyncio.run(evening())
    assert table.state.phase is Phase.MOVEMENT


def test_the_screen_answers_while_the_computer_thinks_and_a_closed_table_is_left_alone(
    home, monkeypatch
):
    may_answer, thinking, decide = threading.Event(), threading.Event(), theaters.decide

    def slowly(*question):
        thinking.set()
        may_answer.wait(20)
        return decide(*question)

    monkeypatch.setattr(theaters, "decide", slowly)
    table = war(home)

    monkeypatch.setattr(MapScreen, "waits_for_the_computer", False)
    screen = MapScreen(home, table).press("r")
    assert "Ostrava (the computer) is thinking" in screen.press("right").prose
    assert thinking.wait(20) and screen.cursor == "B3"
    screen.sitting.leave()
    may_answer.set()
    screen.waits_for_the_computer = True
    assert "Guided demo" in screen.refresh().text
    assert theaters.resume(table.save.folder).state.waiting == (Side.SECOND,)


@pytest.mark.parametrize("term", ["xterm-256color", None])
def test_a_dropped_link_lets_go_of_a_campaigns_theater(home, term):
    campaign, folder = campaign_with_theater(home)

    async def evening():
        async with serving(home, campaign) as port:
            commander = await log_in(campaign, port, Role.COMMANDER, "", term=term)
            commander.send(":visit the front\r")
            await commander.until(lambda: b"Two small armies" in commander.output)
            commander.channel.get_connection().abort()
            await until(lambda: not campaign.connected)
            theaters.resume(folder).close()

    asyncio.run(evening())
