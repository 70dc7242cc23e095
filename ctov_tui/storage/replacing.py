"""Writing a file whole or not at all."""

import contextlib
import os
import secrets
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

PRIVATE = 0o600
_AS_UMASK_ALLOWS = 0o666


def write_whole(
    path: Path,
    content: str | bytes,
    *,
    private: bool = True,
    durable: bool = True,
    like: Path | None = None,
) -> None:
    """Replace a file's content atomically. The options are those of `replacing`."""
    with replacing(path, private=private, durable=durable, like=like) as file:
        file.write(content.encode() if isinstance(content, str) else content)


@contextlib.contextmanager
def replacing(
    path: Path, *, private: bool = True, durable: bool = True, like: Path | None = None
) -> Iterator[BinaryIO]:
    """Yield a temporary file that replaces `path` if the block succeeds.

    A symlink stays, and its target is replaced. The owner and mode are copied from the old file, or
    else from `like`. With neither, `private` makes the file readable only by its owner. `durable`
    waits until it is on the disk.
    """
    target = Path(os.path.realpath(path))
    template = next((each for each in (target, like) if each and each.exists()), None)
    temporary = target.with_name(f".ctov-{secrets.token_hex(6)}.new")
    mode = PRIVATE if private or template else _AS_UMASK_ALLOWS
    try:
        with open(temporary, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            if template:
                _copy_permissions(template, temporary)
            yield file
            file.flush()
            if durable:
                os.fsync(file.fileno())
        os.replace(temporary, target)
    except BaseException:
        with contextlib.suppress(OSError):
            temporary.unlink()
        raise
    if durable:
        _sync_folder(target.parent)


def _copy_permissions(template: Path, path: Path) -> None:
    """Copy owner and mode where allowed: only root may change an owner, and FAT has no modes."""
    stat = template.stat()
    if hasattr(os, "chown"):
        for owner, group in ((-1, stat.st_gid), (stat.st_uid, -1)):
            with contextlib.suppress(OSError):
                os.chown(path, owner, group)
    with contextlib.suppress(OSError):
        shutil.copystat(template, path)  # The mode, and any access control list.
        os.utime(path)


def _sync_folder(folder: Path) -> None:
    # Some systems cannot sync a folder. The file has been replaced, so that is no failure.
    with contextlib.suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
