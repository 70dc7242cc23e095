"""What crosses the line, with its headers, and what a slow or silent line does to the screen."""

import asyncio
import gc
from collections import Counter

import pytest

from ctov_tui.ssh import limits
from ctov_tui.ssh.asyncssh_hooks import LeanConnection
from ctov_tui.ssh.channel import Channel
from ctov_tui.ui.app import CtovApp
from ctov_tui.wire import connection
from tests.hosting import Client, connect
from tests.playing import act, said
from tests.slow_line import SlowLine
from tests.ssh.scene import served

AS_OPENSSH_OFFERS = ["none", "zlib@openssh.com"]


async def join_over(line, scene, user="ana", **options):
    link = await connect(line.port, user, scene.codes[user], compression_algs=AS_OPENSSH_OFFERS)
    client = await Client.start(link, **options)
    await client.sees("q Quit")
    return client


@served
async def test_a_typed_letter_comes_back_in_one_segment_of_88_bytes(scene):
    with SlowLine(scene.port) as line:
        ana = await join_over(line, scene)
        ana.send("yZ")
        await ana.sees("F1 Rules")
        costs = []
        for end in range(2, 12):
            size, segments = line.down.size, line.down.segments
            ana.send("Zabcdefghij"[end - 1])
            await ana.sees("Zabcdefghij"[:end])
            costs.append((line.down.size - size, line.down.segments - segments))
        assert sorted(costs)[5] == (88, 1) and max(costs) <= (96, 1)


@served
async def test_compression_is_used_unasked_by_any_client_that_has_it(scene):
    for offered, used in ((AS_OPENSSH_OFFERS, "zlib@openssh.com"), (["none"], "none")):
        link = await connect(scene.port, "ana", scene.codes["ana"], compression_algs=offered)
        await (await Client.start(link)).sees("q Quit")
        assert link.get_extra_info("recv_compression") == used


@served
async def test_play_goes_on_across_a_new_key_exchange(scene):
    options = {"compression_algs": AS_OPENSSH_OFFERS, "rekey_bytes": 300}
    ana = await Client.start(await connect(scene.port, "ana", scene.codes["ana"], **options))
    for number in range(30):
        ana.send(f"y{number}!\r")
        await ana.sees(f"<ana> {number}!")


def report(number):
    return f"Report {number}. " + " ".join(f"{pow(number + 2, n, 99991)}" for n in range(7, 70))


@served
async def test_stale_frames_are_skipped_on_a_slow_line_that_nobody_declared(scene):
    with SlowLine(scene.port) as line:
        link = await connect(line.port, "ana", scene.codes["ana"])
        line.bits = 9600
        ana, ben = await Client.start(link), await scene.join("ben")
        await ana.sees("q Quit")
        for number in range(20):
            act(scene.commander, "narrate", text=report(number))
            for each in (ana, ben):
                each.send("\x1b[F")  # End skips to the newest lines.
            await ben.sees(f"Report {number}.")
        await ana.sees("Report 19.")
        assert ana.output.count(b"Report") <= 8 and b"Catching up" in ana.output
        assert "Catching up" not in ana.rows[-1] and b"Catching up" not in ben.output


@served
async def fall_silent_and_recover(scene):
    with SlowLine(scene.port) as line:
        ana, ben = await join_over(line, scene), await scene.join("ben")
        line.cut = True
        await ben.sees("Link silent: ana")
        line.cut = False
        await ana.sees("Your link was silent for")
        await ben.sees("Here: Commander, ana, ben")
        assert b"Link silent " in ana.output


def test_a_silent_link_is_shown_to_the_table_and_afterwards_to_its_player(home, monkeypatch):
    monkeypatch.setattr(limits, "KEEPALIVE_SECONDS", 0.3)
    monkeypatch.setattr(limits, "KEEPALIVES_MISSED", 100)
    monkeypatch.setattr(connection, "SILENT_SECONDS", 0.4)
    fall_silent_and_recover(home)


@pytest.mark.parametrize("term", ["xterm", "vt100", "dumb"])
@pytest.mark.parametrize("text", ["A convoy leaves at dawn. ", "y"])
def test_a_huge_paste_is_refused_and_the_next_key_works(home, term, text):
    @served
    async def paste(scene):
        ana = await scene.join("ana", term=term)
        await ana.sees("Commander")
        flood = text * (3_000_000 // len(text))
        ana.send(f"\x1b[200~{flood}\x1b[201~" if term == "xterm" else flood)
        await ana.sees("That paste is over 64 KB")
        await ana.until(lambda: not ana.channel.get_write_buffer_size())
        await asyncio.sleep(0.8)
        scene.commander.pause()
        await ana.sees("SAFETY PAUSE")
        scene.commander.resume()
        ana.send("\x03")
        await ana.until(lambda: ana.closed)
        assert not [each for each in said(scene.commander) if "convoy" in each or "yyy" in each]

    paste(home)


@served
async def test_a_login_leaves_nothing_behind(scene):
    gc.collect()
    before = Counter(map(type, gc.get_objects()))
    for _ in range(3):
        async with scene.connect("ana") as link:
            ana = await Client.start(link)
            await ana.sees("q Quit")
            ana.send("q")
            await ana.until(lambda: ana.closed)  # noqa: B023
    async with scene.connect("ben") as link:
        await (ben := await Client.start(link)).sees("q Quit")
        gc.collect()
        kinds = (CtovApp, Channel, LeanConnection)
        alive = Counter(type(each) for each in gc.get_objects() if type(each) in kinds)
        assert alive - before == Counter(kinds) and not ben.closed
