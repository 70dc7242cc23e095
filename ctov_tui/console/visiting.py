"""Sitting down at a table that another process has open, by lending it this terminal."""

import asyncio
import contextlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from attrs import asdict

from ctov_tui.console import messages, private_socket
from ctov_tui.console.messages import Kind
from ctov_tui.console.typed_lines import next_line
from ctov_tui.console.wishes import Wishes
from ctov_tui.wire.tty import TtyLink

ANSWER_SECONDS = 15


class Ending(NamedTuple):
    farewell: str
    status: int


async def visit(folder: Path, wishes: Wishes, write: Callable[[str], None]) -> Ending | None:
    """None if the other process has let the campaign go. Raises `TimeoutError`."""
    if (client := private_socket.connect(folder)) is None:
        return None
    reader, writer = await asyncio.open_unix_connection(sock=client)
    with contextlib.closing(writer), contextlib.closing(_Relay(writer, wishes, write)) as relay:
        relay.send(Kind.HELLO, version=messages.VERSION, wishes=asdict(wishes))
        message = await asyncio.wait_for(messages.receive(reader), ANSWER_SECONDS)
        if message is None:
            return None
        while message and message.kind != Kind.END:
            relay.take(message)
            message = await messages.receive(reader)
    if message is None:
        return Ending("The process that had the table has gone. Everything was saved.", 1)
    return Ending(**message.details)


class _Relay:
    """It listens to this terminal on behalf of the other process."""

    def __init__(
        self, writer: asyncio.StreamWriter, wishes: Wishes, write: Callable[[str], None]
    ) -> None:
        self._writer, self._plain, self._write = writer, wishes.plain, write
        self._tty = TtyLink()
        self._typing: asyncio.Task[None] | None = None
        self._unconfirmed = 0
        self._hung_up = False

    def send(self, kind: Kind, data: bytes = b"", **details: Any) -> None:
        if not self._hung_up:
            messages.send(self._writer, kind, data, size=self._tty.size, **details)

    def take(self, message: messages.Message) -> None:
        match message.kind:
            case Kind.OPEN if self._plain:
                self._typing = asyncio.create_task(self._send_lines())
            case Kind.OPEN:
                self._tty.open(self, message.data)
            case Kind.SUSPEND:
                self._tty.suspend()
            case Kind.OUTPUT:
                if self._plain:
                    self._write(message.data.decode())
                else:
                    self._tty.write(message.data)
                self._unconfirmed += len(message.data)
                self.link_drained()

    async def _send_lines(self) -> None:
        while (line := await next_line()) is not None:
            self.send(Kind.KEYS, f"{line.rstrip()}\n".encode())
            with contextlib.suppress(OSError):
                await self._writer.drain()
        self.link_closed()

    def close(self) -> None:
        self._tty.close()
        if self._typing:
            self._typing.cancel()

    def link_received(self, data: bytes) -> None:
        self.send(Kind.KEYS, data)

    def link_resized(self) -> None:
        self.send(Kind.RESIZED)

    def link_resumed(self) -> None:
        self.send(Kind.RESUMED)
        self.link_drained()

    def link_flooded(self) -> None:
        self.send(Kind.FLOODED)

    def link_drained(self) -> None:
        if self._unconfirmed and not self._tty.unsent:
            self.send(Kind.SHOWN, count=self._unconfirmed)
            self._unconfirmed = 0

    def link_closed(self) -> None:
        self._hung_up = True
        with contextlib.suppress(OSError):
            self._writer.write_eof()

    def link_pinged(self, size: int) -> None:
        pass

    def link_answered(self) -> None:
        pass
