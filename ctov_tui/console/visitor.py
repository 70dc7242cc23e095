"""In the process that hosts a table: seating a terminal that has come through the socket."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from ctov_tui.console import messages
from ctov_tui.console.messages import Kind, Message
from ctov_tui.console.wishes import Wishes
from ctov_tui.ssh.front_end import FrontEnd
from ctov_tui.storage.files import FileError
from ctov_tui.wire.link import LinkListener

if TYPE_CHECKING:
    from ctov_tui.console.open_table import OpenTable

_RETRY_SECONDS = 0.02


async def seat_visitor(
    opened: "OpenTable",
    reader: asyncio.StreamReader,
    writer: asyncio.StreamWriter,
    hello: dict[str, Any],
) -> None:
    wishes, link = Wishes(**hello["wishes"]), SocketLink(reader, writer, hello["size"])
    try:
        preferences = wishes.preferences(opened.home)
    except FileError as error:
        link.end(str(error), 1)
        return
    abilities = wishes.abilities
    if wishes.plain:
        abilities = replace(abilities, full_screen=False, encoding="utf-8")
    session = opened.sit(lambda farewell: front_end.disconnect(farewell))
    front_end = FrontEnd(link, session, opened.drafts)
    opened.report("The host has sat down at the console.")
    try:
        link.usual_farewell = lambda: opened.still_hosted() or "Everything is saved."
        await front_end.show(abilities, preferences, wishes.baud)
    finally:
        opened.get_up(session)
        opened.report(front_end.failure or "The host has left the console.")


class SocketLink:
    """The visitor says how much its terminal has taken, so that no frames pile up between."""

    has_terminal = False
    """In the plain mode, the visitor's own terminal echoes and edits each line."""
    round_trip = None

    def __init__(
        self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, size: tuple[int, int]
    ) -> None:
        self.size = size[0], size[1]
        self.unsent = 0
        self.busy: Callable[[], bool] = bool
        self.usual_farewell: Callable[[], str] = str
        self._reader, self._writer = reader, writer

    def open(self, listener: LinkListener, teardown: bytes) -> None:
        messages.send(self._writer, Kind.OPEN, teardown)
        self._reading = asyncio.create_task(self._read(listener))

    async def _read(self, listener: LinkListener) -> None:
        while message := await messages.receive(self._reader):
            while message.kind == Kind.KEYS and self.busy():
                await asyncio.sleep(_RETRY_SECONDS)
            self._pass_on(message, listener)
        listener.link_closed()

    def _pass_on(self, message: Message, listener: LinkListener) -> None:
        if size := message.details.get("size"):
            self.size = size[0], size[1]
        match message.kind:
            case Kind.KEYS:
                listener.link_received(message.data)
            case Kind.RESIZED:
                listener.link_resized()
            case Kind.RESUMED:
                listener.link_resumed()
            case Kind.FLOODED:
                listener.link_flooded()
            case Kind.SHOWN:
                self.unsent -= message.details["count"]
                if not self.unsent:
                    listener.link_drained()

    def write(self, data: bytes) -> int:
        self.unsent += len(data)
        messages.send(self._writer, Kind.OUTPUT, data)
        return len(data)

    def ping(self) -> None:
        pass

    def suspend(self) -> None:
        messages.send(self._writer, Kind.SUSPEND)

    def close(self) -> None:
        self._reading.cancel()

    def end(self, farewell: str = "", status: int = 0) -> None:
        messages.send(
            self._writer, Kind.END, farewell=farewell or self.usual_farewell(), status=status
        )
        self._writer.close()
