"""Hosting from the console, and sitting down at a table that is open, on real terminals."""

import contextlib
import os
import re
import signal
import socket
import subprocess
import tempfile
from pathlib import Path

import paramiko
import pytest

from ctov_tui.console import private_socket
from ctov_tui.games.fireteam.campaigns import start_solo
from ctov_tui.games.theater.session import TheaterSession
from ctov_tui.kernel.prompts import Command
from ctov_tui.kernel.seats import Role
from tests.hosting import Served
from tests.playing import CTOV, in_the_field
from tests.terminal import Terminal
from tests.warplay import war


@pytest.fixture
def ctov(home):
    with contextlib.ExitStack() as terminals:
        yield lambda *arguments, **options: terminals.enter_context(
            Terminal([*CTOV, *arguments], env={"CTOV_HOME": home.root}, **options)
        )


class Guest:
    """A player in the plain mode, from the line that the host was given for them."""

    def __init__(self, shown, user):
        line = re.search(rf"ssh -p (\d+) {user}@127.0.0.1 +\(password (\S+)\)", shown)
        self.port, self.heard = int(line[1]), ""
        self.client = paramiko.SSHClient()
        self.client.set_missing_host_key_policy(paramiko.AutoAddPolicy)
        own = {"allow_agent": False, "look_for_keys": False}
        self.client.connect("127.0.0.1", self.port, user, line[2], **own)
        self.shell = self.client.get_transport().open_session()
        self.shell.settimeout(20)
        self.shell.invoke_shell()

    def hears(self, text):
        while text not in self.heard:
            more = self.shell.recv(4096)
            assert more, self.heard
            self.heard += more.decode()


def host(console, *fields):
    console.wait_for("Quit")
    console.send_keys(":host this", "enter")
    console.wait_for("Open to")
    console.send_keys(*fields, "down", "down", "0", "enter")
    console.wait_for("Host key")
    shown = console.text()
    console.send_keys("enter")
    return shown


def narrate(console, text):
    console.wait_for("Quit")
    console.send_keys("n", text, "enter")
    console.wait_for(f"\n {text}")


def test_the_table_outlasts_its_consoles_link_and_the_host_sits_down_again(home, ctov):
    in_the_field(home)[0].close()
    first = ctov("play", "test")
    shown = host(first, "Ana, Ben")
    assert "ben@" in shown and "Only this machine can join" in shown
    ana = Guest(shown, "ana")
    first.wait_for("Here: Commander, Ana  Away: Ben")
    first.send_keys("ctrl+z")
    first.wait_for("would freeze every player")
    first.send_keys("n", "Half a thou")
    first.wait_for("Half a thou")
    first.hang_up()
    ana.shell.send(b"y\nAnyone there?\n.\n")
    ana.hears("<Ana> Anyone there?")

    second = ctov("play", "test", columns=100)
    second.wait_for("<Ana> Anyone there?")
    second.send_keys("n", "ght.", "enter")
    ana.hears("Half a thought.")
    second.resize(80, 30)
    second.wait_until(lambda: "q Quit" in second.screen.rows()[29])

    third = ctov("play", "test")
    second.wait_for("taken over")
    assert second.wait_for_exit() == 0
    narrate(third, "Still here.")
    third.send_keys(":stop hosting", "enter", "enter")
    ana.hears("The server has stopped")
    narrate(third, "Alone again.")
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", ana.port))
    third.send_keys("q")
    assert third.wait_for_exit() == 0
    first.process.wait(10)
    assert "Alone again." in (home.saves / "test" / "journal.jsonl").read_text()


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_quitting_a_hosted_table_leaves_it_hosted_until_it_is_stopped(home, ctov, stop):
    in_the_field(home)[0].close()
    console = ctov("play", "test")
    shown = host(console, "Ana")
    console.send_keys("q")
    console.wait_for("Ctrl+C stops hosting")
    (ana := Guest(shown, "ana")).hears("Waiting for Commander")
    console.send_keys("ctrl+z")
    console.wait_for("would freeze every player")
    os.kill(console.pid, stop)
    ana.hears("The server has stopped")
    assert console.wait_for_exit() == 0


def test_a_port_that_is_taken_is_named_and_nobody_is_invited(home, ctov):
    in_the_field(home)[0].close()
    console = ctov("play", "test")
    console.wait_for("Quit")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        console.send_keys(":host this", "enter", "Ana", "down", "down", port, "enter")
        console.wait_for("address already in use")
    assert not (home.saves / "test" / "access.toml").exists()


@pytest.mark.parametrize("again", [("play", "test"), ()])
def test_a_console_that_hosts_nobody_hands_the_campaign_over_and_ends(home, ctov, again):
    in_the_field(home)[0].close()
    narrate(first := ctov("play", "test"), "Before.")
    second = ctov(*again)
    if not again:
        second.wait_for("Continue")
        second.send_keys("r")
    second.wait_for(" Before.")
    assert first.wait_for_exit() == 0 and b"taken over" in first.output
    narrate(second, "After.")


def test_the_console_of_ctov_serve_and_a_commanders_login_take_the_seat_in_turn(home, ctov):
    in_the_field(home)[0].close()
    with Served(home, "test") as server:
        code = server.invite("--seat", "commander")["code"]
        line = f"ssh -p {server.port} commander@127.0.0.1 (password {code})"
        narrate(console := ctov("play", "test"), "From the console.")
        (remote := Guest(line, "commander")).hears("for commands")
        console.wait_for("taken over by a login")
        script = {"input": "n\nZoë scripts.\n.\n", "capture_output": True, "text": True}
        done = subprocess.run([*CTOV, "play", "test"], **script, timeout=20)
        assert done.returncode == 0 and "Zoë scripts.\n== What happens next?" in done.stdout
        remote.hears("taken over")
        narrate(last := ctov("play", "test"), "Last words.")
        server.process.kill()
        assert last.wait_for_exit() == 1 and b"has gone" in last.output
    narrate(ctov("play", "test"), "Open again.")


def test_the_plain_mode_hosts_and_hears_its_players(home, ctov):
    in_the_field(home)[0].close()
    console = ctov("play", "test", "--plain", columns=200)
    console.send(": host this\nAna\n\n0\n")
    console.wait_for("Host key")
    Guest(console.text(), "ana").shell.send(b"y\nHello, host.\n.\n")
    console.wait_for("<Ana> Hello, host.")
    console.send_keys("ctrl+z")
    console.wait_for("would freeze every player")
    console.send(": stop hosting\ny\n: host this\n\n\n")
    console.wait_for(f"Port [{re.search(r'-p ([0-9]+)', console.text())[1]}]")


def test_a_solo_player_hosts_a_friend(home, ctov):
    start_solo(home, 1, tour=True).close()
    console = ctov("play", "solo")
    ana = Guest(host(console, "Ana"), "ana")
    console.wait_for("Here: Host, Ana")
    console.send_keys("y", "Welcome.", "enter")
    ana.hears("<Host> Welcome.")


def test_the_host_of_a_theater_keeps_one_side_and_sees_only_that(home, ctov):
    war(home, computer={}).close()
    console = ctov("play", "the-varda-crossing")
    bob = Guest(host(console, "Bob", "down"), "bob")
    bob.hears("You are Ostrava")
    console.wait_for("WESTMARK")
    console.send_keys("r")
    console.wait_for("Waiting for Ostrava")
    bob.shell.send(b"r\n")
    console.wait_for("[??]")
    again = ctov("play", "the-varda-crossing")
    again.wait_for("[??]")
    assert "WESTMARK" in again.text() and b"Hesper:" not in again.output


@pytest.fixture
def sockets(monkeypatch):
    # pytest's own folders have paths that are too long for a socket.
    with tempfile.TemporaryDirectory() as folder:
        monkeypatch.setattr(tempfile, "tempdir", folder)
        yield Path(folder) / f"ctov-{os.getuid()}"


def test_the_socket_is_private_and_a_folder_that_others_can_enter_is_not_used(tmp_path, sockets):
    with private_socket.listen(tmp_path) as server:
        modes = [path.stat().st_mode & 0o777 for path in (sockets, Path(server.getsockname()))]
        assert modes == [0o700, 0o600] and private_socket.is_listening(tmp_path)
        sockets.chmod(0o755)
        assert not private_socket.is_listening(tmp_path)
        with pytest.raises(PermissionError, match="not a private folder"):
            private_socket.listen(tmp_path)


@pytest.mark.skipif(not hasattr(socket, "SO_PEERCRED"), reason="only Linux names the peer")
def test_another_users_connection_is_told_apart(monkeypatch):
    one, other = socket.socketpair()
    with one, other:
        assert private_socket.is_this_user(one)
        monkeypatch.setattr(os, "getuid", lambda: os.geteuid() + 1)
        assert not private_socket.is_this_user(one)


def test_a_guests_side_stays_hidden_from_the_console_while_the_table_is_not_hosted(home):
    table = war(home, computer={})
    table.access.invite(Role.SOLDIER, "Bob", "second")
    session = TheaterSession(table)
    session.submit(Command("ready", session.seat_view().prompts[0].id))
    assert session.seat.id == "first" and not session.next_player
    assert session.waiting() == "Waiting for Ostrava. Host this table to let them in"
    table.access.revoke("bob")
    assert session.next_player == "Ostrava"
    table.close()
