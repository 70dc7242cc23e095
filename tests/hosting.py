"""Servers on loopback, and clients for them."""

import asyncio
import contextlib
import json
import os
import re
import subprocess

import asyncssh
import pyte

from ctov_tui.ssh.serving import Serving
from tests.playing import CTOV
from tests.terminal import Screen, Terminal


class Served:
    """`ctov serve`, as a process of its own."""

    def __init__(self, home, campaign, port=0):
        self.home, self.campaign = home, campaign
        self.env = {**os.environ, "CTOV_HOME": str(home.root)}
        command = [*CTOV, "serve", campaign, "--port", str(port)]
        self.process = subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, env=self.env
        )
        self.banner = ""
        while "Ctrl+C" not in self.banner:
            line = self.process.stdout.readline()
            assert line, self.banner
            self.banner += line
        self.port = int(re.search(r"port (\d+)", self.banner)[1])

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.communicate()

    def invite(self, *flags):
        command = [*CTOV, "invite", self.campaign, "--json", *flags]
        return json.loads(subprocess.check_output(command, env=self.env))

    def openssh(self, invitation, *flags, port=None):
        """The real client's command line, and an environment that gives it the code."""
        askpass = self.home.root / "askpass"
        if not askpass.exists():
            askpass.write_text('#!/bin/sh\necho "$CTOV_CODE"\n')
            askpass.chmod(0o700)
        options = (
            f"UserKnownHostsFile={self.home.root / 'known_hosts'}",
            "StrictHostKeyChecking=accept-new",
            "IdentitiesOnly=yes",
            "IdentityAgent=none",
            "IdentityFile=none",
            "SendEnv=LANG",
            "LogLevel=ERROR",
        )
        command = ["ssh", "-F", os.devnull, "-p", str(port or self.port), *flags]
        command += [*(f"-o{option}" for option in options), f"{invitation['user']}@127.0.0.1"]
        env = {"SSH_ASKPASS": str(askpass), "SSH_ASKPASS_REQUIRE": "force"}
        return command, {**env, "CTOV_CODE": invitation["code"]}

    def join(self, invitation, *flags, port=None, **terminal):
        command, env = self.openssh(invitation, *flags, port=port)
        return Terminal(command, env=env, **terminal)


@contextlib.asynccontextmanager
async def serving(home, table, report=lambda line: None):
    """A server in this process, so that a test can also play the table directly."""
    server = Serving(home, table, report, "127.0.0.1", 0)
    try:
        yield server.port
    finally:
        await server.close()


def connect(port, user, password=None, keys=None, **options):
    return asyncssh.connect(
        "127.0.0.1",
        port,
        username=user,
        password=password,
        client_keys=keys,
        known_hosts=None,
        agent_path=None,
        config=None,
        **options,
    )


class Client(asyncssh.SSHClientSession):
    def __init__(self, size):
        self.screen = Screen(*size)
        self.output = b""
        self.closed = False
        self._stream = pyte.ByteStream(self.screen)

    @classmethod
    async def start(cls, connection, term="xterm-256color", size=(80, 24), stated=None, **options):
        terminal = {"term_type": term, "term_size": stated or size} if term else {}
        channel, client = await connection.create_session(
            lambda: cls(size), encoding=None, **terminal, **options
        )
        client.channel = channel
        return client

    def data_received(self, data, datatype):
        self.output += data
        self._stream.feed(data)

    def connection_lost(self, exc):
        self.closed = True

    def send(self, text):
        self.channel.write(text.encode())

    @property
    def rows(self):
        return [row.rstrip() for row in self.screen.rows()]

    async def until(self, condition):
        for _ in range(4000):
            if condition():
                return
            await asyncio.sleep(0.005)
        raise AssertionError("Waited in vain. The screen:\n" + "\n".join(self.rows))

    async def sees(self, text):
        await self.until(lambda: text in "\n".join(self.rows))
