"""What a newcomer gets wrong at the door, what the host is told, and typing in the plain mode."""

import asyncio

import asyncssh
import pytest

from ctov_tui.kernel.refusal import Refusal
from ctov_tui.ssh import limits
from ctov_tui.ssh.client_settings import ClientSettings
from ctov_tui.ssh.enrolment import enrolment_offer, key_text, read_public_key
from ctov_tui.ssh.host import Host
from ctov_tui.storage.access import Access
from ctov_tui.ui.keymap import BINDINGS
from tests.hosting import Client, connect
from tests.playing import act, in_the_field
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


@pytest.mark.parametrize("kind", ["ssh-ed25519", "ssh-rsa", "ecdsa-sha2-nistp256"])
@pytest.mark.parametrize("form", ["openssh", "rfc4716"])
@pytest.mark.parametrize("comment", ["", "Zoë@ноутбук", "AAAA and more"])
def test_a_public_key_is_read_in_either_form_with_any_comment(kind, form, comment):
    key = asyncssh.generate_private_key(kind, comment=comment or None)
    text = key.export_public_key(form).decode()
    for pasted in (text, text.replace("\n", "\r\n"), " ".join(text.splitlines())):
        assert read_public_key(pasted).public_data == key.public_data


@pytest.mark.parametrize(
    ("kind", "form", "why"),
    [("ssh-dss", "openssh", "too weak"), ("ssh-dss", "rfc4716", "too weak"), ("", "", "private")],
)
def test_a_key_that_cannot_be_used_is_refused_with_the_reason(kind, form, why):
    text = "PuTTY-User-Key-File-3: ssh-ed25519"
    if kind:
        text = " ".join(
            asyncssh.generate_private_key(kind).export_public_key(form).decode().split()
        )
    with pytest.raises(Refusal, match=why):
        enrolment_offer(pytest.fail).take(None, {"key": text})


@served
async def test_every_kind_of_refusal_is_logged(scene):
    key = asyncssh.generate_private_key("ssh-ed25519")
    scene.table.access.enrol(scene.table.access.find("ben"), key_text(key))
    other = asyncssh.generate_private_key("ssh-ed25519")
    for attempt in (
        connect(scene.port, "ana", kex_algs=["diffie-hellman-group1-sha1"]),
        connect(scene.port, "ben", keys=[other]),
        connect(scene.port, "ana"),
    ):
        with pytest.raises(REFUSED):
            await attempt
    async with scene.connect("ana") as connection:
        for request in (
            connection.run("true"),
            connection.open_connection("127.0.0.1", scene.port),
        ):
            with pytest.raises(asyncssh.ChannelOpenError):
                await request
    assert scene.reported == [
        "Refused a connection from 127.0.0.1: the key exchange failed. No matching key exchange "
        "algorithm found. Its client offers diffie-hellman-group1-sha1,ext-info-c,"
        "kex-strict-c-v00@openssh.com.",
        "Refused ben from 127.0.0.1: that is not their enrolled key.",
        "Refused ana from 127.0.0.1: it left without giving a code or a key that fits.",
        "Refused ana from 127.0.0.1: asked for a command, and only the game is served.",
        "Refused ana from 127.0.0.1: asked for forwarding, and only the game is served.",
    ]


def test_a_flood_of_refusals_does_not_flood_the_log(home):
    host = Host(home, in_the_field(home)[0], (log := []).append)
    for _ in range(500):
        host.refused("", "127.0.0.1", "\x1b[2J" * 500)
    assert len(log) == limits.REFUSALS_LOGGED_PER_MINUTE + 1 and "too many" in log[-1]
    assert "\x1b" not in log[0] and len(log[0]) < 500


@served
async def test_a_remote_seat_changes_a_key_and_has_it_at_the_next_login(scene):
    ana = await scene.join("ana", env={"LC_CTYPE": "C.UTF-8"})
    right = "\x1b[C" * list(BINDINGS).index("hub")
    ana.send(f":change a key\r{right}\x1b[Bt\r")
    await ana.sees('"t" clashes with')
    ana.send("\x7fH\r")
    await ana.sees("H Hub")
    ana.send("H")
    await ana.sees("Objectives")
    again, ben = await scene.join("ana", env={"LC_CTYPE": "C.UTF-8"}), await scene.join("ben")
    await again.sees("H Hub")
    await ben.sees("h Hub")
    again.send("yZoë\r")
    await again.sees("<ana> Zoë")
