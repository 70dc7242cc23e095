"""Reading standard input a line at a time, without holding up the event loop."""

import asyncio
import contextlib
import sys
import threading
from concurrent.futures import Future


async def next_line() -> str | None:
    """None at the end of the input."""
    typed: Future[bytes] = Future()
    typed.set_running_or_notify_cancel()
    # Python would wait for an executor's thread at exit, and so for one more line.
    threading.Thread(target=lambda: typed.set_result(_read_line()), daemon=True).start()
    if not (line := await asyncio.wrap_future(typed)):
        return None
    try:
        return line.decode(sys.stdin.encoding)
    except UnicodeDecodeError:
        return line.decode("latin-1")


def _read_line() -> bytes:
    # Unbuffered, since Python aborts at exit if a thread still holds a buffer's lock.
    with contextlib.suppress(OSError), open(0, "rb", buffering=0, closefd=False) as stdin:
        return stdin.readline()
    return b""
