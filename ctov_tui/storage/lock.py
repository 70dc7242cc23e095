"""One writer at a time. The system drops the lock when its holder dies, however it dies."""

import contextlib
import os
import sys
import time
from pathlib import Path

from ctov_tui.storage.replacing import PRIVATE


class Busy(Exception):
    """Another process has the campaign open."""


class Lock:
    def __init__(self, path: Path, *, wait: bool = False) -> None:
        self._handle: int | None = os.open(path, os.O_RDWR | os.O_CREAT, PRIVATE)
        if not _seize(self._handle, wait):
            holder = os.read(self._handle, 200).decode(errors="replace").strip()
            self.release()
            raise Busy(
                f"{path.parent} is open in {holder or 'another process'}. Quit that one first."
            )
        # On a full disk the lock still holds; it only cannot say whose it is.
        with contextlib.suppress(OSError):
            os.ftruncate(self._handle, 0)
            os.write(self._handle, _holder().encode(errors="replace"))

    def release(self) -> None:
        if self._handle is not None:
            os.close(self._handle)
            self._handle = None


def _holder() -> str:
    import getpass
    import socket

    try:
        user = getpass.getuser()
    except (KeyError, OSError):
        user = "someone"
    since = time.strftime("%Y-%m-%d %H:%M")
    return f"process {os.getpid()} ({user} on {socket.gethostname()}, since {since})"


if sys.platform == "win32":
    import msvcrt

    def _seize(handle: int, wait: bool) -> bool:
        # Windows locks bar reading too, so the locked byte lies past the holder's name.
        os.lseek(handle, 1024, os.SEEK_SET)
        try:
            msvcrt.locking(handle, msvcrt.LK_LOCK if wait else msvcrt.LK_NBLCK, 1)
        except OSError:
            return False
        finally:
            os.lseek(handle, 0, os.SEEK_SET)
        return True

else:
    import fcntl

    def _seize(handle: int, wait: bool) -> bool:
        try:
            fcntl.flock(handle, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
        except BlockingIOError:
            return False
        return True
