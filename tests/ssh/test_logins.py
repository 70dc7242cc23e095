"""What a newcomer gets wrong at the door, what the host is told, and typing in the plain mode."""

import asyncio

import asyncssh
import pytest

from ctov_tui.kernel.refusal import Refusal
from ctov_tui.ssh import limits
from ctov_tui.ssh.client_settings import ClientSettings
from ctov_tui.storage.access import Access
from tests.hosting import Client, connect
from tests.playing import act
from tests.ssh.scene import REFUSED, served


@served
async def test_a_user_may_be_typed_in_any_letter_case(scene):
    ana = await Client.start(await connect(scene.port, "Ana", scene.codes["ana"]))
    await ana.sees("Here: Commander, ana")
    assert list(scene.table.connected) == ["commander", "ana"]


@served
async def test_the_host_is_told_who_was_refused_and_why_each_seat_went(scene):
    for user in ("ana", scene.codes["ana"]):
        with pytest.raises(REFUSED):
            await connect(scene.port, user, "wrong")
    first = await scene.join("ana")
    second = await scene.join("ana")
    await second.sees("q Quit")
    second.send("q")
    await second.until(lambda: first.closed and second.closed)
    assert scene.reported == [
        "Refused ana from 127.0.0.1: wrong code.",
        "Refused a login from 127.0.0.1: nobody is invited as that user.",
        "ana has joined from 127.0.0.1.",
        "ana has logged in again.",
        "ana has joined from 127.0.0.1.",
        "ana has left.",
    ]


@served
async def fall_silent(scene):
    connection = await scene.connect("ana")
    ana = await Client.start(connection)
    connection._transport.pause_reading()
    await ana.until(lambda: "ana has lost the link." in scene.reported)
    assert "ana" not in scene.table.connected


def test_a_silent_link_gives_up_its_seat_in_two_minutes(home, monkeypatch):
    assert limits.KEEPALIVE_SECONDS * (limits.KEEPALIVES_MISSED + 1) == 120
    monkeypatch.setattr(limits, "KEEPALIVE_SECONDS", 0.15)
    fall_silent(home)


@served
async def test_a_revocation_counts_even_if_a_seat_reads_the_file_before_the_server(scene):
    ana = await scene.join("ana")
    await ana.sees("q Quit")
    holder = scene.table.access.find("ana")
    Access(scene.table.save.folder).revoke("ana")
    key = asyncssh.generate_private_key("ssh-ed25519").export_public_key().decode()
    with pytest.raises(Refusal, match="revoked"):
        scene.table.access.enrol(holder, key)
    await scene.join("ben")  # A login looks at the invitations, as the server does each second.
    await ana.until(lambda: ana.closed and b"revoked" in ana.output)
    assert scene.table.access.find("ana").login == "revoked"


@served
async def test_a_mistyped_wish_is_named_on_the_first_screen(scene):
    ana = await scene.join("ana", env={"CTOV_THEME": "ambre", "CTOV_BAUD": "9k6"})
    await ana.sees('CTOV_THEME is "ambre", but there is no such theme. Did you mean "amber"?')
    await ana.sees('CTOV_BAUD is "9k6"')


def test_a_theme_that_fails_gives_way_to_the_next_and_names_no_path(home):
    home.themes.mkdir(parents=True, exist_ok=True)
    (home.themes / "torn.toml").write_text("[")
    settings = ClientSettings(home, {"CTOV_THEME": "torn", "CTOV_BAUD": "9600"}, "amber")
    assert settings.warnings == ['CTOV_THEME is "torn", but the host\'s file for it is damaged.']
    assert (settings.theme.name, settings.baud) == ("amber", 9600)
    assert ClientSettings(home, {}, "torn").theme.name == "lean"


@served
async def test_the_plain_mode_edits_a_line_and_drops_a_split_arrow_key(scene):
    ana = await scene.join("ana", term="dumb")
    ana.send("y\r")
    await ana.sees("Say [] >")
    for packet in ("wrong\x15a山\x7f\x1b", "[A", "\tword \x1b\x7fb"):
        ana.send(packet)
        await asyncio.sleep(0.02)
    await ana.until(lambda: "Say [] > a b" in ana.rows)
    act(scene.commander, "narrate", text="A flare goes up.")
    await ana.sees("A flare goes up.\nSay [] > a b")
    ana.send("\r.\r")
    await ana.sees("<ana> a b\n")


@served
async def test_a_key_can_be_enrolled_in_the_plain_mode(scene):
    key = asyncssh.generate_private_key("ssh-ed25519", comment="ana@laptop")
    ana = await scene.join("ana", term=None)
    ana.send(f": public key\n{key.export_public_key().decode()}\n")
    await ana.until(lambda: b"Your key is enrolled" in ana.output)
    assert "laptop" not in scene.table.access.path.read_text()
    await (await Client.start(await connect(scene.port, "ana", keys=[key]))).sees("q Quit")
