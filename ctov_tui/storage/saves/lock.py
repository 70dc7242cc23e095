"""Locks that allow one writing process at a time.

They are operating system locks, so they are released when their process ends, even if it is killed.
"""

import contextlib
import os
import platform
import sys
import time
from getpass import getuser
from pathlib import Path
from typing import TYPE_CHECKING

from ctov_tui.kernel.refusal import UserError
from ctov_tui.storage.replacing import PRIVATE

if TYPE_CHECKING:
    from filelock import BaseFileLock

# Windows bars other processes from reading the locked first byte, so the holder's name follows it.
_NAME_OFFSET = 1 if sys.platform == "win32" else 0


class Busy(UserError):
    """Another process has the campaign open. The message names it, if the lock file does."""


def file_lock(path: Path) -> "BaseFileLock":
    """A lock on the file `path`, which records who holds it and stays on disk after release."""
    from filelock import FileLock  # 9 ms, and the start screen locks nothing.

    return FileLock(
        path, mode=PRIVATE, thread_local=False, preserve_lock_file=True, on_acquired=_record_holder
    )


class FolderLock:
    """Locks a lock file and its folder, so that deleting the file lets no other process in.

    Raises `Busy` or `OSError`.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        self._held = contextlib.ExitStack()
        self._inode: int | None = None
        self._acquire()

    def _acquire(self) -> None:
        from filelock import Timeout, lock_descriptor  # As in `file_lock`.

        with contextlib.ExitStack() as held:
            # Neither Windows nor NFS can lock a folder. There, only the file is locked.
            with contextlib.suppress(OSError):
                folder = os.open(self._path.parent, os.O_RDONLY)
                held.callback(os.close, folder)
                if not lock_descriptor(folder, blocking=False):
                    raise _busy(self._path)
            try:
                held.enter_context(file_lock(self._path).acquire(blocking=False))
            except Timeout:
                raise _busy(self._path) from None
            self._inode = self._path.stat().st_ino
            self._held = held.pop_all()

    def restore(self) -> bool:
        """Lock again if the file has been removed or replaced, and return whether it had been."""
        if self._path.exists() and self._path.stat().st_ino == self._inode:
            return False
        self.release()
        self._acquire()
        return True

    def release(self) -> None:
        self._held.close()
        self._inode = None


def _record_holder(descriptor: int) -> None:
    try:
        user = getuser()
    except (KeyError, OSError):
        user = "someone"
    since = time.strftime("%Y-%m-%d %H:%M")
    holder = f"process {os.getpid()} ({user} on {platform.node()}, since {since})"
    # On a full disk the lock still works, without the name.
    with contextlib.suppress(OSError):
        os.ftruncate(descriptor, 0)
        os.write(descriptor, b" " * _NAME_OFFSET + holder.encode(errors="replace"))


def _busy(path: Path) -> Busy:
    holder = ""
    with contextlib.suppress(OSError), path.open("rb") as file:
        file.seek(_NAME_OFFSET)
        holder = file.read(200).decode(errors="replace").strip()
    return Busy(f"{path.parent} is open in {holder or 'another process'}. Quit that one first.")
