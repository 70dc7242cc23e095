"""Reading text and TOML files, and reporting what is wrong with one."""

import contextlib
import errno
import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from ctov_tui.kernel.problems import Problem, Problems
from ctov_tui.kernel.refusal import UserError
from ctov_tui.storage.toml.parsing import long_texts, parse_toml, with_lines

MOST_BYTES = 8 * 1024 * 1024
MOST_PROBLEMS_SHOWN = 50

Stamp = tuple[int, int, int]

_CAUSES = {
    errno.ENOSPC: "the disk is full. Free some space",
    errno.EDQUOT: "the disk quota is used up. Free some space",
    errno.EFBIG: "the file has reached a size limit. Raise the limit",
    errno.EROFS: "the disk is read-only. Copy the folder to one that is not",
    errno.EACCES: "permission is denied. Check the owner and the mode",
    errno.EPERM: "permission is denied. Check the owner and the mode",
    errno.ENOENT: "it does not exist. Check the path",
    errno.EISDIR: "it is a folder, not a file. Check the path",
    errno.ENOTDIR: "a file stands where a folder should be. Move it aside",
    errno.EEXIST: "a file stands where a folder should be. Move it aside",
}


class FileError(UserError):
    """A file cannot be used. The message has a line for each problem, with the file's path."""

    def __init__(self, path: Path, problems: Iterable[Problem] | str) -> None:
        self.path = path
        self.problems = (Problem("", problems),) if isinstance(problems, str) else tuple(problems)
        lines = [f"{path}: {problem}" for problem in self.problems[:MOST_PROBLEMS_SHOWN]]
        if (more := len(self.problems) - len(lines)) > 0:
            lines.append(f"{path}: and {more} more, at least.")
        super().__init__("\n".join(lines))


def cause(error: OSError) -> str:
    """An operating system error in plain words, with what to do about it."""
    return _CAUSES.get(error.errno or 0) or f"{(error.strerror or str(error)).lower()}. Check it"


@contextlib.contextmanager
def file_errors(path: Path) -> Iterator[None]:
    """Turn `Problems` and `OSError` into a `FileError` that names `path`."""
    try:
        yield
    except Problems as error:
        raise FileError(path, error.problems) from None
    except OSError as error:
        raise FileError(path, f"{cause(error)}.") from None


def stamp_of(path: Path) -> Stamp | None:
    """A value that changes when the file is written or replaced. None if there is no file."""
    try:
        stat = path.stat()
    except OSError:
        return None
    return stat.st_ino, stat.st_size, stat.st_mtime_ns


def check_size(content: str | bytes) -> None:
    if len(content.encode() if isinstance(content, str) else content) > MOST_BYTES:
        raise Problems.of(f"is larger than the limit of {MOST_BYTES >> 20} MB. Shorten it.")


def read_text(path: Path) -> str:
    """A UTF-8, UTF-16 or UTF-32 file's text, with Unix line endings. Raises `FileError`."""
    with file_errors(path):
        if path.exists() and not path.is_file() and not path.is_dir():
            raise Problems.of("is not an ordinary file. Check the path.")
        with path.open("rb") as file:
            raw = file.read(MOST_BYTES + 1)
        check_size(raw)
        return _decoded(raw).replace("\r\n", "\n").replace("\r", "\n")


def _decoded(raw: bytes) -> str:
    encoding = json.detect_encoding(raw)
    try:
        return raw.decode(encoding)
    except UnicodeDecodeError as error:
        line = error.object[: error.start].decode(encoding, "replace").count("\n") + 1
        if error.encoding == "utf-8":
            message = "is not UTF-8, and a guess could garble it. Save the file as UTF-8."
        else:
            message = "is damaged or cut short, and cannot be read as text. Restore the file."
        raise Problems.of(message, f"line {line}") from None


def read_toml(path: Path) -> dict[str, Any]:
    """A TOML file's data, with no limit on the length of its strings. Raises `FileError`."""
    with reading(path, limit_texts=False) as data:
        return data


@contextlib.contextmanager
def reading(
    path: Path, text: str | None = None, *, limit_texts: bool = True
) -> Iterator[dict[str, Any]]:
    """Yield the data of a TOML file, or of `text` if that is given.

    `Problems` raised in the block become a `FileError` that gives their line numbers.
    """
    text = read_text(path) if text is None else text
    with file_errors(path):
        data = parse_toml(text)
        try:
            if limit_texts and (problems := list(long_texts(data))):
                raise Problems(problems)
            yield data
        except Problems as error:
            raise Problems(with_lines(error.problems, text)) from None
