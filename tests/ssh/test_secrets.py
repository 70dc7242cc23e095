"""Two games that differ only in their secrets send a player the very same bytes."""

import asyncio

import pytest

from ctov_tui.kernel.prompts import Command
from ctov_tui.kernel.seats import Role
from ctov_tui.table.session import Session
from tests.hosting import Client, connect, serving
from tests.playing import act, answer, in_the_field


def script(table, commander, ben, secret, many):
    """Each step is one thing that the Commander or another player does."""
    standing, tactic = ("hostile", "flank") if many > 1 else ("allies", "hold")
    yield lambda: act(commander, "table-dice")
    yield lambda: act(commander, "hub-mission", notes=secret)
    yield lambda: act(commander, "hub-locations", name="Kolva", actual=standing, notes=secret)
    yield lambda: act(commander, "hub-people", name=secret, hidden="yes")
    yield lambda: act(commander, "hub-enemies", name=secret, count=str(many), hidden="yes")
    yield lambda: act(commander, "hub-objectives", name=secret, hidden="yes", progress="missed")
    yield lambda: act(commander, "narrate", text=secret, secret="yes")
    yield lambda: act(commander, "narrate", text="The road is quiet.")
    for _ in range(many):
        yield lambda: act(ben, "table-talk", text=secret, to="commander")
    yield lambda: act(commander, "secret", dice=str(many))
    yield lambda: answer(commander, "faces")
    yield lambda: act(commander, "fight", name="Raider", arrival="quiet", tactic=tactic)
    yield lambda: act(commander, "fight", name=secret, count=str(many), arrival="hidden")
    yield "reconnect"
    yield lambda: act(commander, "check", skill="diplomacy", lead=table.state.team[1].id)
    yield lambda: act(commander, "table-undo")
    yield lambda: act(commander, "table-undo")
    moments = commander.form(Command("table-rewind")).fields[0].choices
    yield lambda: act(commander, "table-rewind", moment=moments[2].value)
    yield "reconnect"
    yield lambda: act(commander, "narrate", text="Done.")


async def output_of(home, role, seed, secret, many):
    table, commander = in_the_field(home, seed)
    _, code = table.access.invite(role, "Ana")
    ben = Session(table, table.access.invite(Role.SOLDIER, "Ben")[0].seat)
    if role is Role.SOLDIER:
        act(commander, "seat", who=table.state.team[1].id, seat="ana")
    outputs = []
    async with serving(home, table) as port:

        async def settle():
            # Server and client share this loop, so a frame is through in so many of its turns.
            for _ in range(200):
                await asyncio.sleep(0)
            await asyncio.sleep(0.03)

        async def log_in():
            outputs.append(await Client.start(await connect(port, "ana", code)))
            await outputs[-1].sees("Comradery")
            await settle()

        await log_in()
        for step in script(table, commander, ben, secret, many):
            await log_in() if step == "reconnect" else step()
            await settle()
        await outputs[-1].sees("Done.")
        for key in ("h", "t", "l", ":"):
            outputs[-1].send(key)
            await settle()
        await outputs[-1].sees("Find:")
        return [client.output for client in outputs]


@pytest.mark.parametrize("role", [Role.SOLDIER, Role.SPECTATOR])
def test_changing_only_secrets_changes_no_byte(home, tmp_path, role):
    one = asyncio.run(output_of(home.at(tmp_path / "one"), role, 1, "Mole", 1))
    other = asyncio.run(output_of(home.at(tmp_path / "other"), role, 2, "The well is poisoned", 3))
    assert one == other
    assert all(word in b"".join(one) for word in (b"Kolva", b"Raider", b"takes back"))
