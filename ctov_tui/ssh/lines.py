"""The plain mode on a channel: lines in and text out, with echo if there is a terminal."""

import asyncio
import re
from collections import deque
from collections.abc import Callable

from ctov_tui.ssh import limits
from ctov_tui.ssh.channel import Channel
from ctov_tui.ui.plain import Plain

_ESCAPE_SEQUENCE = re.compile(rb"\x1b(\[[0-9;]*|O)?[@-~]?")
_LINE_ENDS, _ERASERS, _QUITTERS = b"\r\n", b"\x08\x7f", b"\x03\x04"


class LineMode:
    def __init__(self, channel: Channel, encoding: str) -> None:
        self._channel = channel
        self._encoding = encoding
        self._typed = bytearray()
        self._lines: deque[bytes] = deque()
        self._after_return = self._closed = self._changed = False
        self._wake = asyncio.Event()

    def write(self, text: str) -> None:
        if self._channel.unsent > limits.UNSENT_TEXT_BYTES:
            # Text cannot be skipped as frames can, so a reader this far behind is let go.
            self.stop()
            return
        text = text.replace("\n", "\r\n") if self._channel.has_terminal else text
        self._channel.write(text.encode(self._encoding, "replace"))

    def table_changed(self) -> None:
        self._changed = True
        self._wake.set()

    def stop(self) -> None:
        self._lines.clear()
        self.link_closed()

    async def run(self, plain: Plain, pace: Callable[[], float]) -> None:
        self._channel.busy = lambda: bool(self._lines)
        self._channel.open(self, b"")
        try:
            while not plain.finished and (self._lines or not self._closed):
                if self._lines:
                    # What was typed ahead answers the question as it was asked, or is refused.
                    plain.feed(_decoded(self._lines.popleft()))
                    await asyncio.sleep(pace())
                elif self._changed:
                    self._changed = False
                    plain.table_changed()
                else:
                    await self._wake.wait()
                    self._wake.clear()
        finally:
            self._channel.close()

    def link_received(self, data: bytes) -> None:
        terminal, echo = self._channel.has_terminal, bytearray()
        for byte in _ESCAPE_SEQUENCE.sub(b"", data) if terminal else data:
            second_half = self._after_return and byte == ord("\n")
            self._after_return = byte == ord("\r")
            if byte in _LINE_ENDS and not second_half:
                self._lines.append(bytes(self._typed))
                self._typed.clear()
                echo += b"\r\n"
            elif terminal and byte in _QUITTERS:
                self._closed = True
            elif terminal and byte in _ERASERS and self._typed:
                while (
                    self._typed and self._typed.pop() & 0xC0 == 0x80 and self._encoding == "utf-8"
                ):
                    continue
                echo += b"\b \b"
            elif byte >= 0x20 and byte != 0x7F and len(self._typed) < limits.LINE_BYTES:
                self._typed.append(byte)
                echo.append(byte)
        if terminal and self._channel.unsent <= limits.UNSENT_TEXT_BYTES:
            self._channel.write(bytes(echo))
        self._wake.set()

    def link_closed(self) -> None:
        self._closed = True
        self._wake.set()

    def link_resized(self) -> None:
        pass

    def link_drained(self) -> None:
        pass

    def link_resumed(self) -> None:
        pass


def _decoded(line: bytes) -> str:
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode("latin-1")
