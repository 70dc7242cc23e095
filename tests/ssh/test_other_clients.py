"""Dropbear's, PuTTY's and Paramiko's clients, and OpenSSH's with a key, against `ctov serve`."""

import re
import shutil
import subprocess

import paramiko
import pytest

from ctov_tui.ssh.enrolment import key_text, read_public_key
from ctov_tui.storage.access import Access
from tests.hosting import Served
from tests.playing import in_the_field
from tests.slow_line import SlowLine
from tests.terminal import Terminal


def needs(*programs):
    missing = [each for each in programs if not shutil.which(each)]
    return pytest.mark.skipif(bool(missing), reason=f"not installed: {missing}")


@pytest.fixture
def server(home):
    in_the_field(home)[0].save.close()
    with Served(home, "test") as served:
        served.invitation = served.invite("--seat", "commander")
        served.fingerprint = re.search(r"SHA256:\S+", served.banner)[0]
        yield served


def enrol(server, public_key):
    access = Access(server.home.saves / "test")
    access.refresh()
    access.enrol(access.find("commander"), key_text(read_public_key(public_key)))
    # Any login has the server read the invitations at once.
    with pytest.raises(paramiko.AuthenticationException):
        paramiko_client(server)


def paramiko_client(server):
    client = paramiko.SSHClient()
    client.set_missing_host_key_policy(paramiko.AutoAddPolicy)
    login = {"username": "commander", "password": server.invitation["code"]}
    client.connect("127.0.0.1", server.port, **login, allow_agent=False, look_for_keys=False)
    return client


def plays_compressed(terminal, line):
    terminal.wait_for("q Quit")
    terminal.send_keys("n", "A flare goes up.", "enter")
    terminal.wait_for("\n A flare goes up.")
    before = line.down.size
    terminal.send_keys("ctrl+l")
    repainted = terminal.settle(0.2)
    assert line.down.size - before < len(repainted) * 0.7
    terminal.send_keys("q")
    assert terminal.wait_for_exit() == 0


def dropbear(server, line, *flags):
    command = ["dbclient", "-y", "-y", "-p", str(line.port), *flags, "commander@127.0.0.1"]
    env = {"HOME": server.home.root, "DROPBEAR_PASSWORD": server.invitation["code"]}
    return Terminal(command, env={**env, "SSH_AUTH_SOCK": None})


def plink(server, line, *flags):
    command = ["plink", "-batch", "-t", "-noagent", "-no-antispoof", "-P", str(line.port), *flags]
    command += ["-hostkey", server.fingerprint, "commander@127.0.0.1"]
    return Terminal(command, env={"HOME": server.home.root})


@needs("dbclient")
def test_dropbear(server):
    with SlowLine(server.port) as line, dropbear(server, line) as terminal:
        plays_compressed(terminal, line)


@needs("plink")
def test_putty(server):
    code = server.invitation["code"]
    with SlowLine(server.port) as line, plink(server, line, "-pw", code) as terminal:
        plays_compressed(terminal, line)


@needs("plink", "puttygen")
@pytest.mark.parametrize("kind", ["rsa", "ed25519"])
def test_putty_with_a_key_as_puttygen_shows_it(server, tmp_path, kind):
    key = str(tmp_path / "key.ppk")
    made = ["puttygen", "-q", "-t", kind, "-C", "Zoë", "--new-passphrase", "/dev/null", "-o", key]
    subprocess.run(made, check=True)
    enrol(server, subprocess.check_output(["puttygen", key, "-O", "public"], text=True))
    with SlowLine(server.port) as line, plink(server, line, "-i", key) as terminal:
        terminal.wait_for("q Quit")


@needs("ssh", "ssh-keygen")
@pytest.mark.parametrize("kind", ["rsa", "ecdsa"])
def test_openssh_with_a_key(server, tmp_path, kind):
    key = tmp_path / "key"
    subprocess.run(["ssh-keygen", "-q", "-t", kind, "-N", "", "-f", key], check=True)
    enrol(server, key.with_suffix(".pub").read_text())
    with (
        SlowLine(server.port) as line,
        server.join(server.invitation, "-i", str(key), port=line.port) as terminal,
    ):
        plays_compressed(terminal, line)


def test_paramiko_which_does_not_offer_to_compress(server):
    with paramiko_client(server) as client:
        shell, shown = client.invoke_shell("xterm"), b""
        shell.settimeout(20)
        while b"Quit" not in shown:
            shown += shell.recv(4096)
        assert client.get_transport().remote_compression == "none"
        shell.send(b"q")
        assert shell.recv_exit_status() == 0
