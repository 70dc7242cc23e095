"""`journal.jsonl`: an append-only file with one line of JSON for each action."""

import contextlib
import json
import os
import re
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from ctov_tui.kernel.words import count
from ctov_tui.storage.files import stamp_of
from ctov_tui.storage.replacing import PRIVATE, write_whole

RawEntry = dict[str, Any]

TAIL_BYTES = 400_000
"""How much of the end of a journal gives the screen's log and the undo history."""
_SERIAL = re.compile(rb'\{"serial":([0-9]{1,15}),.*\}\s*')


class JournalLines:
    """Reads a journal as far as entry `serial`, the last that its save includes.

    It needs no lock: any lines that a writer is adding come after that entry, and are ignored.
    """

    def __init__(self, path: Path, serial: int) -> None:
        self._serial = serial
        self._exists = path.exists()
        content = path.read_bytes() if self._exists else b""
        lines = content.splitlines(keepends=True)
        numbered = [(_serial_of(line), line) for line in lines]
        while numbered and self._is_ahead(*numbered[-1]):
            numbered.pop()
        self.content = b"".join(lines[: len(numbered)])
        self.ahead = lines[len(numbered) :]
        """Lines after that entry: from a crash before saving, or from a later save."""
        known = [(n, line) for n, line in numbered if n is not None and n <= serial]
        # If two lines have the same serial, the save was made from the later one.
        self._lines = dict(sorted(dict(known).items()))
        self._repeated = len(known) - len(self._lines)
        self._unnumbered = sum(n is None and not line.isspace() for n, line in numbered)
        self.unreadable = self._unnumbered

    def _is_ahead(self, serial: int | None, line: bytes) -> bool:
        if serial is None:
            return line.isspace() or not line.endswith(b"\n")
        return serial > self._serial

    @property
    def actions_ahead(self) -> int:
        return sum(not line.isspace() for line in self.ahead)

    def entries(self) -> Iterator[RawEntry]:
        """Every entry, oldest first."""
        return self._parsed(self._lines.values())

    def entry(self, serial: int) -> RawEntry | None:
        return _parse(self._lines.get(serial, b""))

    def start_of_tail(self) -> int:
        """The serial of the first entry in about the last `TAIL_BYTES` of the file."""
        size = 0
        for serial, line in reversed(self._lines.items()):
            if (size := size + len(line)) > TAIL_BYTES:
                return serial
        return 0

    def _parsed(self, lines: Iterable[bytes]) -> Iterator[RawEntry]:
        for line in lines:
            if entry := _parse(line):
                yield entry
            else:
                self.unreadable += 1

    def faults(self) -> list[str]:
        """Damage to report. An unreadable line may be counted only once it has been parsed."""
        if not self._exists:
            return []
        if self._serial and not self._lines and not self.unreadable:
            return [f"is empty, though {count(self._serial, 'action')} have been saved"]
        faults = []
        if self.unreadable:
            faults.append(f"has {count(self.unreadable, 'unreadable line')}")
        if self._repeated:
            faults.append(f"repeats {count(self._repeated, 'line')}")
        first = next(iter(self._lines), self._serial + 1)
        lost = self._serial - first + 1 - len(self._lines)
        if lost > self._unnumbered:
            start = next(n for n in range(first, self._serial + 1) if n not in self._lines)
            faults.append(f"has {count(lost, 'line')} missing, from action {start}")
        return faults

    def cautions(self) -> list[str]:
        """A missing file or beginning, which may be deliberate, as in a shared campaign."""
        if not self._exists:
            return ["is missing"] if self._serial else []
        first = next(iter(self._lines), 1)
        return [f"begins at action {first}"] if first > 1 + self._unnumbered else []


class Journal:
    """Writes a journal. It keeps a compressed copy in memory, to restore the file if it changes."""

    def __init__(self, path: Path, found: JournalLines | None = None) -> None:
        self.path = path
        self._compressor = zlib.compressobj(1)
        self._compressed = bytearray()
        self._length = 0
        self._ends_midline = False
        self._ahead = b"".join(found.ahead) if found else b""
        self._remember(found.content if found else b"")
        self._stamp = stamp_of(path)

    def _remember(self, lines: bytes) -> None:
        self._compressed += self._compressor.compress(lines)
        self._length += len(lines)
        # An editor may have removed the final newline.
        self._ends_midline = lines[-1:] not in (b"", b"\n")

    def content(self) -> bytes:
        """What the file should hold."""
        return zlib.decompress(self._compressed + self._compressor.copy().flush()) + self._ahead

    def changed_on_disk(self) -> bool:
        """Whether something else has written, replaced or removed the file."""
        return stamp_of(self.path) != self._stamp

    def rewrite(self) -> None:
        write_whole(self.path, self.content())
        self._stamp = stamp_of(self.path)

    @contextlib.contextmanager
    def adding(self, entry: RawEntry) -> Iterator[None]:
        """Append and sync `entry`, and remove it again if the block fails."""
        text = json.dumps(entry, ensure_ascii=False, separators=(",", ":"))
        line = (f"\n{text}\n" if self._ends_midline else f"{text}\n").encode(errors="replace")
        self._set_aside()
        with _appending(self.path) as file:
            try:
                os.ftruncate(file, self._length)
                _write_all(file, line)
                yield
            except Exception:
                with contextlib.suppress(OSError):
                    os.ftruncate(file, self._length)
                raise
            finally:
                self._stamp = stamp_of(self.path)
        self._remember(line)

    def _set_aside(self) -> None:
        """Move the lines that are ahead of the save to journal.set-aside.jsonl."""
        if self._ahead.strip():
            with _appending(self.path.with_name("journal.set-aside.jsonl")) as file:
                _write_all(file, self._ahead.strip() + b"\n")
        self._ahead = b""


@contextlib.contextmanager
def _appending(path: Path) -> Iterator[int]:
    flags = os.O_WRONLY | os.O_CREAT | os.O_APPEND | getattr(os, "O_BINARY", 0)
    file = os.open(path, flags, PRIVATE)
    try:
        yield file
    finally:
        os.close(file)


def _write_all(file: int, data: bytes) -> None:
    while data:
        data = data[os.write(file, data) :]
    os.fsync(file)


def _serial_of(line: bytes) -> int | None:
    """A line's serial, or None if it has none. Lines that ctov wrote need no parsing."""
    if line.endswith(b"\n") and (found := _SERIAL.fullmatch(line)):
        return int(found[1])
    entry = _parse(line)
    return entry["serial"] if entry else None


def _parse(line: bytes) -> RawEntry | None:
    try:
        entry = json.loads(line)
    except (ValueError, RecursionError):
        return None
    return entry if isinstance(entry, dict) and type(entry.get("serial")) is int else None
