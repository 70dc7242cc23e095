"""`ctov play` in an account's own session, behind OpenSSH's server on loopback."""

import contextlib
import getpass
import os
import shlex
import shutil
import socket
import subprocess
import time

from tests.playing import CTOV
from tests.slow_line import SlowLine
from tests.terminal import Terminal


@contextlib.contextmanager
def behind_sshd(home, *flags, **speed):
    key = home.root / "key"
    subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", key], check=True)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    settings = (f"AuthorizedKeysFile={key}.pub", "StrictModes=no", "PidFile=none")
    server = [shutil.which("sshd"), "-D", "-f", os.devnull, "-h", key]
    server += [f"-o{each}" for each in (*settings, f"ListenAddress=127.0.0.1:{port}")]
    options = ("StrictHostKeyChecking=no", f"UserKnownHostsFile={os.devnull}", "IdentityAgent=none")
    play = ["env", "LANG=C.UTF-8", f"CTOV_HOME={home.root}", *CTOV, "play", "demo"]
    with subprocess.Popen(server) as sshd, SlowLine(port, **speed) as line:
        time.sleep(0.5)
        client = ["ssh", "-t", "-F", os.devnull, "-i", key, "-p", str(line.port), *flags]
        client += [*(f"-o{each}" for each in options), f"{getpass.getuser()}@127.0.0.1"]
        try:
            with Terminal([*client, f"cd {shlex.quote(os.getcwd())}; {shlex.join(play)}"]) as ssh:
                yield ssh, line
        finally:
            sshd.terminate()
