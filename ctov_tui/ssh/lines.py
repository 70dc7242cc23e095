"""The plain mode on a channel: lines in and text out, with echo if there is a terminal."""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from typing import Protocol

from ctov_tui.ssh import limits
from ctov_tui.ui.plain import Plain
from ctov_tui.ui.text import PASTE_REFUSED, PASTE_STALLED, width_of
from ctov_tui.wire.abilities import Abilities
from ctov_tui.wire.decoder import Decoder, Input, Pasted, PasteStalled
from ctov_tui.wire.floods import SHORTEST_PASTED_PACKET
from ctov_tui.wire.link import Link


class FarEnd(Link, Protocol):
    """A link to another process, which may have no terminal."""

    busy: Callable[[], bool]
    """Returns whether the reader is still handling earlier input. If so, new input waits."""

    @property
    def has_terminal(self) -> bool: ...

    def end(self, farewell: str = "", status: int = 0) -> None:
        """Print a last message, and close with an exit status."""


class LineMode:
    def __init__(self, channel: FarEnd, encoding: str) -> None:
        self._channel = channel
        self._encoding = encoding
        # Turn off the guessing of pastes: a burst of lines here may be a script's commands.
        self._decoder = Decoder(Abilities(encoding=encoding, bracketed_paste=True))
        self._typed: list[str] = []
        self._typed_by_hand = 0
        """How much of the line was there before any paste that is still arriving."""
        self._lines: deque[str] = deque()
        self._closed = self._changed = self._written = False
        self._wake = asyncio.Event()

    def write(self, text: str) -> None:
        if self._channel.unsent > limits.UNSENT_TEXT_BYTES:
            # Text cannot be skipped as frames can, so a client this far behind is disconnected.
            self.stop()
            return
        self._written = True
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
                    # Typed lines come before updates, so each answers the question that was shown.
                    plain.feed(self._lines.popleft())
                    await asyncio.sleep(pace())
                elif self._changed:
                    self._changed = self._written = False
                    plain.table_changed()
                    # New output has interrupted a half-typed line, so show it again.
                    if self._written:
                        self._echo("".join(self._typed))
                else:
                    await self._wake.wait()
                    self._wake.clear()
        finally:
            self._channel.close()

    def link_received(self, data: bytes) -> None:
        now, inputs = time.monotonic(), []
        # Escape does nothing here, so the decoder's waits need no timer.
        while (deadline := self._decoder.deadline) is not None and deadline <= now:
            inputs += self._decoder.expire()
        self._echo("".join(map(self._edit, inputs + self._decoder.feed(data, now))))
        if len(data) < SHORTEST_PASTED_PACKET:
            self._typed_by_hand = len(self._typed)
        self._wake.set()

    def _edit(self, received: Input) -> str:
        """Apply a key or a paste to the line, and return its echo."""
        if isinstance(received, Pasted):
            # A line break would send the line, and the next one would run as a command.
            return "".join(map(self._type, " ".join(received.text.splitlines())))
        if isinstance(received, PasteStalled):
            return f"\n{PASTE_STALLED}\n{''.join(self._typed)}"
        match received.name:
            case None | "enter" | "tab":
                return self._type(received.character or "")
            case "backspace" if self._channel.has_terminal:
                return self._erase(1)
            case "alt+backspace" | "ctrl+w" if self._channel.has_terminal:
                kept = "".join(self._typed).rstrip(" ").rfind(" ") + 1
                return self._erase(len(self._typed) - kept)
            case "ctrl+u" if self._channel.has_terminal:
                return self._erase(len(self._typed))
            case "ctrl+c" | "ctrl+d" if self._channel.has_terminal:
                self._closed = True
        return ""

    def _type(self, character: str) -> str:
        if character in ("\r", "\n"):
            self._lines.append("".join(self._typed))
            self._typed.clear()
            return "\n"
        if len(self._typed) >= limits.LINE_LENGTH:
            return ""
        self._typed.append(character.replace("\t", " "))
        return self._typed[-1]

    def _erase(self, count: int) -> str:
        self._typed, erased = self._typed[:-count], "".join(self._typed[-count:])
        shown = erased.encode(self._encoding, "replace").decode(self._encoding)
        return "\b \b" * width_of(shown)

    def _echo(self, text: str) -> None:
        if text and self._channel.has_terminal:
            self.write(text)

    def link_closed(self) -> None:
        self._closed = True
        self._wake.set()

    def link_flooded(self) -> None:
        self._decoder.refuse_paste()
        self._lines.clear()
        self._typed = self._typed[: self._typed_by_hand]
        self._echo(f"\n{PASTE_REFUSED}\n{''.join(self._typed)}")

    def link_pinged(self, size: int) -> None:
        pass

    def link_answered(self) -> None:
        pass

    def link_resized(self) -> None:
        pass

    def link_drained(self) -> None:
        pass

    def link_resumed(self) -> None:
        pass
