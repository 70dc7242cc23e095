"""Reading TOML as people save it, and writing files whole or not at all."""

import codecs
import contextlib
import errno
import os
import re
import tomllib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from ctov_tui.kernel.problems import Problem, Problems

MOST_BYTES = 8 * 1024 * 1024
MOST_VALUES = 200_000
MOST_DEPTH = 24
MOST_PROBLEMS_SHOWN = 50
PRIVATE = 0o600

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_ODD_SPACE = "[\xa0\u2000-\u200b\u202f\u3000]"
_QUOTED = (
    r'"""(?:[^"\\]|\\[\s\S]|"(?!""))*+"{0,5}|"(?:[^"\\\n]|\\.)*+"?|'
    r"'''(?:[^']|'(?!''))*+'{0,5}|'[^'\n]*+'?|#.*"
)
"""Strings and comments. None needs its closing mark, so a broken file is still one pass."""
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


class FileError(Exception):
    """A file cannot be used. The message names it, each place in it, and the mend."""

    def __init__(self, path: Path, problems: Iterable[Problem] | str) -> None:
        self.path = path
        self.problems = (Problem("", problems),) if isinstance(problems, str) else tuple(problems)
        lines = [f"{path}: {problem}" for problem in self.problems[:MOST_PROBLEMS_SHOWN]]
        if (more := len(self.problems) - len(lines)) > 0:
            lines.append(f"{path}: and {more} more, at least.")
        super().__init__("\n".join(lines))


def cause(error: OSError) -> str:
    return _CAUSES.get(error.errno or 0) or f"{(error.strerror or str(error)).lower()}. Check it"


@contextlib.contextmanager
def blaming(path: Path) -> Iterator[None]:
    """Turn whatever goes wrong with a file into a `FileError` that names it."""
    try:
        yield
    except Problems as error:
        raise FileError(path, error.problems) from None
    except OSError as error:
        raise FileError(path, f"{cause(error)}.") from None


def read_text(path: Path) -> str:
    with blaming(path):
        if path.exists() and not path.is_file() and not path.is_dir():
            raise Problems.of("is not an ordinary file. Check the path.")
        with path.open("rb") as file:
            raw = file.read(MOST_BYTES + 1)
        if len(raw) > MOST_BYTES:
            raise Problems.of(f"is larger than the limit of {MOST_BYTES >> 20} MB. Shorten it.")
        return _decoded(raw).replace("\r\n", "\n").replace("\r", "\n")


def _decoded(raw: bytes) -> str:
    encoding = next((name for mark, name in _MARKS if raw.startswith(mark)), "")
    if not encoding and raw[:2].count(0) == 1:
        encoding = "utf-16-be" if raw[0] == 0 else "utf-16-le"
    try:
        return raw.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        line = raw.count(b"\n", 0, error.start) + 1
        message = "is not UTF-8, and a guess could garble it. Save the file as UTF-8."
        raise Problems.of(message, f"line {line}") from None


def _unpasted(text: str) -> str:
    """Without what copying from a web page adds: a code fence, and odd spaces between values."""
    rows = text.strip().split("\n") if text.lstrip().startswith("```") else []
    if len(rows) > 1 and rows[-1].strip() == "```":
        # The fence's own line stays, empty, so that line numbers are still the file's.
        text = "\n" * text[: text.index("```")].count("\n") + "\n".join(("", *rows[1:-1], ""))
    if re.search(_ODD_SPACE, text):
        text = re.sub(f"({_QUOTED})|{_ODD_SPACE}", lambda found: found[1] or " ", text)
    return text


def parse_toml(text: str) -> dict[str, Any]:
    # Parsing takes seconds for each megabyte of small values, so count their separators first.
    if sum(map(text.count, ("=", ",", "\n["))) > MOST_VALUES:
        raise Problems.of(f"holds more than the limit of {MOST_VALUES:,} values. Shorten it.")
    text = _unpasted(text)
    too_deep = Problems.of(f"is nested deeper than the limit of {MOST_DEPTH}. Flatten it.")
    # The parser takes quadratic time over a long dotted key.
    part = r"""(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+"""
    if re.search(rf"(?:^|[{{,])[ \t\[]*+(?:{part}){{{8 * MOST_DEPTH}}}", text, re.M):
        raise too_deep
    try:
        data = tomllib.loads(text)
    except RecursionError:
        raise too_deep from None
    except ValueError as error:
        raise _syntax_problem(text, str(error)) from None
    if _deeper_than(data, MOST_DEPTH):
        raise too_deep
    return data


def _syntax_problem(text: str, message: str) -> Problems:
    found = re.fullmatch(r"(.*) \(at (?:(line (\d+), column \d+)|end of document)\)", message, re.S)
    if found is None:
        return Problems.of("holds a number that is far too long. Shorten it.")
    line = text.split("\n")[int(found[3]) - 1] if found[3] else ""
    mend = "Check its quotes, brackets and commas."
    if any(quote in line for quote in "\u201c\u201d\u2018\u2019"):
        mend = 'Use straight quotes (") around text, not curly ones.'
    elif line.lstrip().startswith("```"):
        mend = "Remove the line of backticks."
    elif found[1].startswith(("Cannot overwrite", "Cannot declare")):
        mend = "It is given twice; remove one."
    elif found[1] == "Invalid value":
        mend = 'Put text in "quotes", and write true or false in lower case.'
    elif not found[3]:
        mend = "The file stops short: close its last quote or bracket."
    return Problems.of(f"this is not TOML ({found[1]}). {mend}", found[2] or "the last line")


def _deeper_than(value: object, depth: int) -> bool:
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return any(depth == 0 or _deeper_than(each, depth - 1) for each in inner)


def read_toml(path: Path) -> dict[str, Any]:
    text = read_text(path)
    with blaming(path):
        return parse_toml(text)


def take_format(data: dict[str, Any], newest: int, *, required: bool = False) -> int:
    """Remove and check a file's format version. Hand-written files may leave it out: it is 1."""
    key = next((key for key in data if key.strip().casefold() == "format"), None)
    if key is None and required:
        raise Problems.of("is missing: the file is empty, cut short or not a save.", "format")
    typed = str(1 if key is None else data.pop(key)).strip()
    if not (typed.isascii() and typed.isdigit() and len(typed) < 9) or int(typed) < 1:
        raise Problems.of(f"must be a whole number. Make it {newest}.", "format")
    if int(typed) > newest:
        message = f"is {typed}, from a newer ctov; this one reads up to {newest}. Upgrade ctov."
        raise Problems.of(message, "format")
    return int(typed)


def write_whole(path: Path, text: str, *, durable: bool = True) -> None:
    """Readers see the old file or the new one. Both are private: saves hold secrets."""
    temporary = path.with_name(f".{path.name}.new")
    try:
        flags = os.O_WRONLY | os.O_CREAT | os.O_TRUNC | getattr(os, "O_BINARY", 0)
        with open(os.open(temporary, flags, PRIVATE), "wb") as file:
            file.write(text.encode())
            if durable:
                file.flush()
                os.fsync(file.fileno())
        os.replace(temporary, path)
    except OSError:
        with contextlib.suppress(OSError):
            temporary.unlink()
        raise
    if durable:
        _sync_folder(path.parent)


def _sync_folder(folder: Path) -> None:
    # The rename has happened; a system that cannot sync folders has not failed to save.
    with contextlib.suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
