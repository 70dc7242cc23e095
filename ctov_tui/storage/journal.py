"""`journal.jsonl`: one line for each action, only ever added to."""

import contextlib
import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ctov_tui.storage.replacing import PRIVATE

Entry = dict[str, Any]

TAIL_BYTES = 400_000
_BLOCK = 64 * 1024


class Journal:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._length: int | None = None
        self._excess = 0
        self._has_added = False
        self.unreadable = 0

    def recent(self, serial: int) -> list[Entry]:
        """The last entries up to `serial`, oldest first. It reads as much at any age."""
        entries: list[Entry] = []
        size = self._length = self.path.stat().st_size if self.path.exists() else 0
        for start, line in self._backwards(size):
            entry = _parse(line)
            if not entries and (entry["serial"] > serial if entry else not line.endswith(b"\n")):
                # Written, but the save itself never was: no screen has shown it.
                self._length = start
            elif entry:
                entries.append(entry)
            else:
                self.unreadable += not line.isspace()
            if self._length - start > TAIL_BYTES:
                break
        self._excess = size - self._length
        return entries[::-1]

    def whole(self, serial: int) -> Iterator[Entry]:
        """Every entry up to `serial`, oldest first. A writer may be adding more meanwhile."""
        if not self.path.exists():
            return
        with self.path.open("rb") as file:
            for line in file:
                entry = _parse(line)
                if entry is None:
                    self.unreadable += line.endswith(b"\n") and not line.isspace()
                elif entry["serial"] <= serial:
                    yield entry

    def _backwards(self, end: int) -> Iterator[tuple[int, bytes]]:
        if not end:
            return
        with self.path.open("rb") as file:
            partial = b""
            while end:
                start = max(0, end - _BLOCK)
                file.seek(start)
                chunk = file.read(end - start) + partial
                lines = chunk.splitlines(keepends=True)
                partial = lines.pop(0) if start else b""
                offset = start + len(chunk)
                for line in reversed(lines):
                    offset -= len(line)
                    yield offset, line
                end = start

    @contextlib.contextmanager
    def adding(self, entry: Entry) -> Iterator[None]:
        """The entry is on disk during the block, and stays only if the block succeeds."""
        line = json.dumps(entry, ensure_ascii=False, separators=(",", ":")).encode(errors="replace")
        with self._opened(self.path) as file:
            length = os.fstat(file).st_size if self._length is None else self._length
            self._set_aside(length)
            # An editor may have taken the last line's ending; our own lines all have one.
            if not self._has_added and self._ends_midline(length):
                line = b"\n" + line
            try:
                os.ftruncate(file, length)
                _write_all(file, line + b"\n")
                yield
            except BaseException:
                self._length = length
                with contextlib.suppress(OSError):
                    os.ftruncate(file, length)
                raise
            self._length, self._has_added = length + len(line) + 1, True

    def _ends_midline(self, length: int) -> bool:
        with self.path.open("rb") as file:
            file.seek(max(0, length - 1))
            return bool(length) and file.read(1) != b"\n"

    def _set_aside(self, length: int) -> None:
        """Entries ahead of the save, as after going back to a copy, are moved and not lost."""
        if self._excess:
            with self.path.open("rb") as source:
                source.seek(length)
                with self._opened(self.path.with_name("journal.set-aside.jsonl")) as file:
                    _write_all(file, source.read().rstrip(b"\n") + b"\n")
            self._excess = 0

    @contextlib.contextmanager
    def _opened(self, path: Path) -> Iterator[int]:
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


def _parse(line: bytes) -> Entry | None:
    try:
        entry = json.loads(line)
    except (ValueError, RecursionError):
        return None
    return entry if isinstance(entry, dict) and type(entry.get("serial")) is int else None
