"""What a visiting terminal and the process that has the table say to each other."""

import asyncio
import json
from enum import StrEnum
from typing import Any, NamedTuple

VERSION = 1
"""The two may be different releases of ctov."""


class Kind(StrEnum):
    # From the terminal.
    HELLO = "hello"
    KEYS = "keys"
    RESIZED = "resized"
    RESUMED = "resumed"
    FLOODED = "flooded"
    SHOWN = "shown"
    # To it.
    OPEN = "open"
    OUTPUT = "output"
    SUSPEND = "suspend"
    END = "end"


class Message(NamedTuple):
    kind: str
    data: bytes
    details: dict[str, Any]


def send(writer: asyncio.StreamWriter, kind: Kind, data: bytes = b"", **details: Any) -> None:
    """A line of JSON, and then the data."""
    if not writer.is_closing():
        writer.write(f"{json.dumps([kind, len(data), details])}\n".encode() + data)


async def receive(reader: asyncio.StreamReader) -> Message | None:
    """None once the other end has gone."""
    try:
        kind, size, details = json.loads(await reader.readline())
        return Message(kind, await reader.readexactly(size), details)
    except (OSError, EOFError, ValueError):
        return None
