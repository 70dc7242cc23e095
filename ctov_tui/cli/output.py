"""Printing, so that text from a file can neither drive the terminal nor break on its encoding."""

import sys
from typing import TextIO

from ctov_tui.kernel.words import printable


def write(text: str, stream: TextIO | None = None, encoding: str = "") -> None:
    stream = stream or sys.stdout
    encoding = encoding or stream.encoding or "utf-8"
    stream.write(text.encode(encoding, "replace").decode(encoding))
    stream.flush()


def write_document(text: str) -> None:
    """What is meant for a file is UTF-8, whatever the terminal's encoding."""
    sys.stdout.buffer.write(text.encode(errors="replace"))


def say(*lines: str) -> None:
    write("".join(f"{printable(line)}\n" for line in lines))


def complain(message: str) -> None:
    write("".join(f"ctov: {printable(line)}\n" for line in message.split("\n")), sys.stderr)
