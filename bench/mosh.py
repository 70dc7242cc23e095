"""A program under mosh on loopback, with its datagrams counted."""

import contextlib
import os
import re
import select
import socket
import subprocess
import threading

from tests.slow_line import Way
from tests.terminal import NOT_INHERITED, Terminal

HEADER_BYTES = 28
"""IPv4 and UDP."""


class CountedDatagrams:
    def __init__(self, to):
        self.up, self.down = Way(), Way()
        self._near, self._far = (socket.socket(type=socket.SOCK_DGRAM) for _ in range(2))
        self._near.bind(("127.0.0.1", 0))
        self._far.connect(("127.0.0.1", to))
        self.port, self.open = self._near.getsockname()[1], True
        threading.Thread(target=self._relay, daemon=True).start()

    @property
    def size(self):
        return self.up.size + self.down.size

    def _relay(self):
        with self._near, self._far, contextlib.suppress(OSError):
            while self.open:
                for ready in select.select([self._near, self._far], [], [], 0.1)[0]:
                    data, sender = ready.recvfrom(65536)
                    way = self.up if ready is self._near else self.down
                    way.size += len(data) + HEADER_BYTES
                    way.segments += 1
                    if ready is self._near:
                        client = sender
                        self._far.send(data)
                    else:
                        self._near.sendto(data, client)


@contextlib.contextmanager
def under_mosh(command, home):
    """The terminal and the line. The SSH login that starts mosh in real use is left out."""
    inherited = {name: text for name, text in os.environ.items() if name not in NOT_INHERITED}
    env = {**inherited, "LANG": "C.UTF-8", "CTOV_HOME": str(home.root)}
    server = ["mosh-server", "new", "-c", "256", "-i", "127.0.0.1", "--", *command]
    said = subprocess.run(server, env=env, capture_output=True, text=True, stdin=subprocess.DEVNULL)
    port, key = re.search(r"MOSH CONNECT (\d+) (\S+)", said.stdout).groups()
    line = CountedDatagrams(int(port))
    client = ["mosh-client", "127.0.0.1", str(line.port)]
    try:
        with Terminal(client, env={"MOSH_KEY": key}) as terminal:
            yield terminal, line
    finally:
        line.open = False
        with contextlib.suppress(ProcessLookupError):
            os.kill(int(re.search(r"pid = (\d+)", said.stderr)[1]), 15)
