"""Logins, limits and seats, against a server in this process."""

import asyncio

import asyncssh
import pytest

from ctov_tui.kernel.seats import Role
from ctov_tui.ssh import limits
from ctov_tui.storage.access import Access
from tests.hosting import Client, connect
from tests.playing import act, said
from tests.ssh.scene import REFUSED, served


@served
async def test_only_a_users_own_code_lets_them_in(scene):
    for user, code in (
        ("ana", scene.codes["ben"]),
        ("commander", scene.codes["ana"]),
        ("ana", ""),
        ("ana", None),
        ("../x", "x"),
    ):
        with pytest.raises(REFUSED):
            await connect(scene.port, user, code)
    await (await scene.join("ana")).sees("Waiting for Commander")


@served
async def test_failed_logins_bar_an_address(scene):
    for _ in range(limits.FAILURES_PER_ADDRESS):
        with pytest.raises(REFUSED):
            await connect(scene.port, "ana", "wrong")
    with pytest.raises(REFUSED):
        await scene.connect("ana")


def test_the_limiter_forgets_old_failures_and_counts_connections():
    now = [0.0]
    limiter = limits.LoginLimiter(lambda: now[0])
    for _ in range(limits.FAILURES_PER_ADDRESS):
        limiter.failed("a")
    assert limiter.is_blocked("a") and not limiter.is_blocked("b")
    now[0] = limits.FAILURE_WINDOW_SECONDS
    assert not limiter.is_blocked("a")
    assert sum(limiter.enter("a") for _ in range(200)) == limits.LOGINS_UNDER_WAY_PER_ADDRESS
    assert (
        sum(limiter.enter(str(n)) for n in range(200))
        == limits.CONNECTIONS - limits.LOGINS_UNDER_WAY_PER_ADDRESS
    )
    limiter.leave("a", logged_in=False)
    assert limiter.enter("a")


def test_a_token_bucket_allows_a_burst_and_then_holds_to_its_rate():
    now = [0.0]
    bucket = limits.TokenBucket(20, 10, lambda: now[0])
    assert [bucket.spend(5) for _ in range(4)] == [0, 0, 0.25, 0.5]
    now[0] = 100
    assert [bucket.spend(10), bucket.spend(1)] == [0, 0.05]


@served
async def test_nothing_but_the_game_is_on_offer(scene):
    attempts = (
        lambda c: c.run("true"),
        lambda c: c.start_sftp_client(),
        lambda c: c.open_connection("127.0.0.1", scene.port),
        lambda c: c.forward_remote_port("127.0.0.1", 0, "127.0.0.1", scene.port),
    )
    for attempt in attempts:
        async with scene.connect("ana") as connection:
            with pytest.raises((asyncssh.ChannelOpenError, asyncssh.ChannelListenError)):
                await attempt(connection)
    async with scene.connect("ana") as connection:
        ana = await Client.start(
            connection, env={"CTOV_THEME": "../saves/test/campaign", "USER": "commander"}
        )
        await ana.sees("Waiting for Commander")
        with pytest.raises(asyncssh.ChannelOpenError):
            await Client.start(connection)
        ana.send(":start")
        await ana.sees("Nothing matches")


def test_a_player_does_not_leave_the_servers_loop_starting_tasks_eagerly(home, monkeypatch):
    def eager(loop, coroutine, **options):
        return asyncio.Task(coroutine, loop=loop, **options)

    async def join(scene):
        await (await scene.join("ana")).sees("Comradery")
        assert asyncio.get_running_loop().get_task_factory() is None

    # Python 3.11 has no such factory, and Textual sets it wherever there is one.
    monkeypatch.setattr(asyncio, "eager_task_factory", eager, raising=False)
    served(join)(home)


@served
async def test_a_new_login_takes_over_the_seat_with_what_was_half_typed(scene):
    first = await scene.join("ana")
    first.send("yhalf a line")
    await first.sees("half a line")
    act(scene.commander, "narrate", text="A flare goes up.")
    second = await scene.join("ana")
    await first.until(lambda: first.closed and b"taken over" in first.output)
    await second.sees("You may have missed 1 log entry")
    await second.sees("-- While you were away --\n A flare goes up.")
    second.send("y")
    await second.sees("half a line")
    assert "ana" in scene.table.connected


@served
async def test_an_invitation_made_or_revoked_from_outside_counts_at_once(scene):
    outside = Access(scene.table.save.folder)
    scene.codes["cy"] = outside.invite(Role.SPECTATOR, "Cy")[1]
    ana, cy = await scene.join("ana"), await scene.join("cy")
    await cy.sees("Here: Commander, ana, Cy")
    outside.revoke("ana")
    with pytest.raises(REFUSED):
        await scene.connect("ana")
    await ana.until(lambda: ana.closed and b"revoked" in ana.output)
    assert not cy.closed


@served
async def test_the_commanders_screen_invites_and_the_code_is_in_no_file(scene):
    reply = act(scene.commander, "table-invite", name="Dee")
    scene.codes["dee"] = code = reply.lines[1].removeprefix("Code: ")
    dee = await scene.join("dee")
    dee.send(":make a\r")
    await dee.sees("Last name")
    dee.send("Dee\x12\r")
    await dee.sees("PVT Dee (Linguist) joins")
    assert scene.table.state.soldier("dee").seat == "dee"
    for path in scene.home.root.rglob("*"):
        assert path.is_dir() or (
            code.encode() not in path.read_bytes() and path.stat().st_mode & 0o077 == 0
        )


@served
async def test_a_public_key_takes_the_place_of_the_code(scene):
    key, other = (asyncssh.generate_private_key("ssh-ed25519") for _ in range(2))
    ana = await scene.join("ana")
    ana.send(":public key\rnonsense\r")
    await ana.sees("That is not a public key")
    ana.send(f"\x15\x1b[200~{key.export_public_key().decode()}\x1b[201~\r")
    await ana.sees("Your key is enrolled")
    for attempt in (
        scene.connect("ana"),
        connect(scene.port, "ana", keys=[other]),
        connect(scene.port, "ben", keys=[key]),
    ):
        with pytest.raises(REFUSED):
            await attempt
    assert not ana.closed and b"[secret]" not in ana.output
    assert "Refused ana from 127.0.0.1: a key has replaced the code." in scene.reported
    await (await Client.start(await connect(scene.port, "ana", keys=[key]))).sees("q Quit")


@served
async def test_each_seat_has_its_own_size_terminal_and_theme(scene):
    ana = await scene.join("ana", size=(120, 40), env={"LANG": "C.UTF-8", "COLORTERM": "truecolor"})
    ben = await scene.join("ben", term="vt100", stated=(0, 0))
    ana.send(":theme\rr\r")
    await ana.sees("\u2500" * 40)
    await ben.sees("Waiting for Commander")
    assert b"38;2;" in ana.output and b"38;" not in ben.output and ben.output.isascii()
    await (await scene.join("ana", env={"LANG": "C.UTF-8"})).sees("\u2500" * 20)
    huge = await scene.join("ben", size=(500, 200), stated=(65535, 65535))
    await huge.until(lambda: "q Quit" in huge.rows[199])


@served
async def test_a_dumb_terminal_gets_lines_with_echo(scene):
    ana = await scene.join("ana", term="dumb")
    await ana.sees("for commands >")
    ana.send("y\rhellp\x7fo\r.\r")
    await ana.sees("<ana> hello")
    scene.commander.pause()
    await ana.sees("SAFETY PAUSE")
    assert b"\x1b" not in ana.output


@served
async def test_a_stalled_client_delays_nobody_and_is_sent_no_backlog(scene):
    ana, ben = await scene.join("ana", window=2048), await scene.join("ben")
    await ana.sees("q Quit")
    ana.channel.pause_reading()
    before = len(ana.output)
    for number in range(60):
        act(scene.commander, "narrate", text=f"Report {number}. " + f"{number:x}" * 300)
        await ben.sees(f"Report {number}.")
    ana.channel.resume_reading()
    await ana.sees("Report 59.")
    assert len(ana.output) - before < 6000 < len(ben.output) // 3


@served
async def test_a_flood_of_keys_is_played_in_order_at_the_stated_rate(scene):
    ana, ben = await scene.join("ana"), await scene.join("ben")
    ana.send("".join(f"y{number}\r" for number in range(45)))
    await ben.sees("<ana> 0")
    ben.send("ymine\r")
    await ben.sees("<ana> 44")
    talk = [text for text in said(scene.commander) if text.startswith("<")]
    assert talk.index("<ben> mine") < 40
    assert [text for text in talk if "ana" in text] == [f"<ana> {number}" for number in range(45)]


@served
async def test_one_seats_crash_ends_only_that_seat(scene):
    ana, ben = await scene.join("ana"), await scene.join("ben")
    await ben.sees("Here: Commander, ana, ben")
    view = scene.table.engine.view

    def faulty(state, seat):
        secret = "the bridge is mined"
        return 1 / (len(secret) * 0) if seat.id == "ana" else view(state, seat)

    scene.table.engine.view = faulty
    act(scene.commander, "narrate", text="Onward.")
    await ana.until(lambda: ana.closed and b"internal error" in ana.output)
    await ben.sees("Away: ana")
    (report,) = scene.home.reports.iterdir()
    assert "ZeroDivisionError" in report.read_text() and "mined" not in report.read_text()
    assert str(scene.home.root).encode() not in ana.output
    assert any("ana: An internal error ended the connection." in line for line in scene.reported)
