"""The socket through which a user's other terminals reach a table that they have open.

It is not in the campaign's folder, which may be copied at any time, and whose path may be longer
than a socket's can be.
"""

import contextlib
import os
import socket
import stat
import struct
import tempfile
from pathlib import Path

_CREDENTIALS = struct.Struct("iII")
"""Linux's `ucred`: a process, its user and its group."""


def _path(folder: Path) -> Path:
    """Raises `OSError` unless the folder of sockets is this user's alone."""
    if not hasattr(socket, "AF_UNIX"):
        raise OSError("this system has no such sockets")
    sockets = Path(tempfile.gettempdir()) / f"ctov-{os.getuid()}"
    sockets.mkdir(mode=0o700, exist_ok=True)
    found = sockets.lstat()
    if not stat.S_ISDIR(found.st_mode) or found.st_uid != os.getuid() or found.st_mode & 0o077:
        raise PermissionError(f"{sockets} is not a private folder of yours")
    campaign = folder.stat()
    return sockets / f"{campaign.st_dev:x}-{campaign.st_ino:x}"


def listen(folder: Path) -> socket.socket:
    """Only for the holder of the campaign's lock, so any socket that is there is a dead one."""
    path = _path(folder)
    path.unlink(missing_ok=True)
    server = socket.create_server(os.fspath(path), family=socket.AF_UNIX)
    path.chmod(0o600)
    return server


def connect(folder: Path) -> socket.socket | None:
    with contextlib.suppress(OSError), contextlib.ExitStack() as on_failure:
        path = os.fspath(_path(folder))
        client = on_failure.enter_context(socket.socket(socket.AF_UNIX))
        client.setblocking(False)
        client.connect(path)
        on_failure.pop_all()
        return client
    return None


def is_listening(folder: Path) -> bool:
    if client := connect(folder):
        client.close()
    return client is not None


def is_this_user(peer: socket.socket) -> bool:
    """Permissions keep out everyone but root. Linux can tell root apart too."""
    if not hasattr(socket, "SO_PEERCRED"):
        return True
    told = peer.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, _CREDENTIALS.size)
    return bool(_CREDENTIALS.unpack(told)[1] == os.getuid())
