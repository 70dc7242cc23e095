"""The lock file: whom it keeps out, what it says, and that it stays."""

import fcntl
import os
import threading

import pytest

from ctov_tui.kernel.seats import Role
from ctov_tui.storage.access import Access
from ctov_tui.storage.saves.lock import Busy, FolderLock


def test_a_plain_flock_of_an_earlier_release_is_respected_and_its_holder_named(tmp_path):
    path = tmp_path / "lock"
    path.write_text("process 7 (ana on hut, since Monday)")
    with path.open("rb") as earlier:
        fcntl.flock(earlier, fcntl.LOCK_EX)
        for _ in range(2):
            with pytest.raises(Busy, match=r"is open in process 7 \(ana on hut"):
                FolderLock(path)
    FolderLock(path).release()
    assert path.read_text().startswith(f"process {os.getpid()} (")


def test_an_earlier_release_is_kept_out_until_the_lock_is_released(tmp_path):
    lock = FolderLock(tmp_path / "lock")
    with (tmp_path / "lock").open("rb") as earlier:
        with pytest.raises(BlockingIOError):
            fcntl.flock(earlier, fcntl.LOCK_EX | fcntl.LOCK_NB)
        lock.release()
        fcntl.flock(earlier, fcntl.LOCK_EX | fcntl.LOCK_NB)
    # The start screen offers to continue only a campaign that has a lock file.
    assert (tmp_path / "lock").exists()


def test_invitations_made_at_the_same_moment_are_all_kept(tmp_path):
    names = [f"Player {letter}" for letter in "ABCDEF"]
    threads = [
        threading.Thread(target=Access(tmp_path).invite, args=(Role.SOLDIER, name))
        for name in names
    ]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    access = Access(tmp_path)
    access.refresh()
    assert sorted(seat.name for seat in access.seats()) == names
