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
            self.release()
            raise _busy(path)
        # On a full disk the lock still holds; it only cannot say whose it is.
        with contextlib.suppress(OSError):
            os.ftruncate(self._handle, 0)
            os.write(self._handle, _holder().encode(errors="replace"))

    def release(self) -> None:
        if self._handle is not None:
            os.close(self._handle)
            self._handle = None


class FolderLock:
    """The lock file and, since people delete those, the folder that it is in as well."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._held = contextlib.ExitStack()
        self._inode: int | None = None
        self._take()

    def _take(self) -> None:
        with contextlib.ExitStack() as taken:
            # Neither Windows nor NFS can lock a folder. There the file has to do.
            with contextlib.suppress(OSError):
                folder = os.open(self._path.parent, os.O_RDONLY)
                taken.callback(os.close, folder)
                if not _seize(folder, wait=False):
                    raise _busy(self._path)
            taken.callback(Lock(self._path).release)
            self._inode = self._path.stat().st_ino
            self._held = taken.pop_all()

    def renew(self) -> bool:
        """Take it again if its file has been removed or replaced. Raises `Busy` or `OSError`."""
        if self._path.exists() and self._path.stat().st_ino == self._inode:
            return False
        self.release()
        self._take()
        return True

    def release(self) -> None:
        self._held.close()
        self._inode = None


def _busy(path: Path) -> Busy:
    holder = ""
    with contextlib.suppress(OSError), path.open("rb") as file:
        holder = file.read(200).decode(errors="replace").strip()
    return Busy(f"{path.parent} is open in {holder or 'another process'}. Quit that one first.")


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
