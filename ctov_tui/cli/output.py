"""Printing text from files safely: no control characters, and no encoding errors."""

import sys
from typing import TextIO

from ctov_tui.kernel.words import printable


def write(text: str, stream: TextIO | None = None, encoding: str = "") -> None:
    stream = stream or sys.stdout
    encoding = encoding or stream.encoding or "utf-8"
    stream.write(text.encode(encoding, "replace").decode(encoding))
    stream.flush()


def write_document(text: str) -> None:
    """Write a document to stdout as UTF-8, whatever the terminal's encoding."""
    sys.stdout.buffer.write(text.encode(errors="replace"))


def say(*lines: str) -> None:
    """Print lines to stdout."""
    write("".join(f"{printable(line)}\n" for line in lines))


def complain(message: str) -> None:
    """Print an error or a warning to stderr."""
    write("".join(f"ctov: {printable(line)}\n" for line in message.split("\n")), sys.stderr)
