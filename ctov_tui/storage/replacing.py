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
    with replacing(path, private=private, durable=durable, like=like) as file:
        file.write(content.encode() if isinstance(content, str) else content)


@contextlib.contextmanager
def replacing(
    path: Path, *, private: bool = True, durable: bool = True, like: Path | None = None
) -> Iterator[BinaryIO]:
    """What is written in the block takes the place of `path`, unless the block fails.

    A symlink stays, and its target is replaced. The owner and mode are those of the old file or
    else of `like`. With neither, the file is its writer's alone if `private`.
    """
    target = Path(os.path.realpath(path))
    model = next((each for each in (target, like) if each and each.exists()), None)
    temporary = target.with_name(f".ctov-{secrets.token_hex(6)}.new")
    mode = PRIVATE if private or model else _AS_UMASK_ALLOWS
    try:
        with open(temporary, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            if model:
                _copy_permissions(model, temporary)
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


def _copy_permissions(model: Path, path: Path) -> None:
    """As far as the system allows: only root may give a file away, and FAT has no modes."""
    stat = model.stat()
    if hasattr(os, "chown"):
        for owner, group in ((-1, stat.st_gid), (stat.st_uid, -1)):
            with contextlib.suppress(OSError):
                os.chown(path, owner, group)
    with contextlib.suppress(OSError):
        shutil.copystat(model, path)  # The mode, and any access control list.
        os.utime(path)


def _sync_folder(folder: Path) -> None:
    # The rename has happened; a system that cannot sync folders has not failed to save.
    with contextlib.suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
