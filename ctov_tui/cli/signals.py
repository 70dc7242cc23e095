"""Handling signals on the event loop."""

import asyncio
import contextlib
import signal
from collections.abc import Callable


def on_signals(handler: Callable[[], object], *names: str) -> None:
    """A signal that is ignored, as under nohup, or that this system lacks, is left alone."""
    for name in names:
        with contextlib.suppress(AttributeError, NotImplementedError):
            if signal.getsignal(getattr(signal, name)) is not signal.SIG_IGN:
                asyncio.get_running_loop().add_signal_handler(getattr(signal, name), handler)
