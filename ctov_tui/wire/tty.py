"""The link to the process's own terminal. POSIX only."""

import asyncio
import contextlib
import os
import select
import signal
import termios
import threading
import time
import tty
from collections.abc import Callable
from typing import Any

from ctov_tui.wire.floods import FloodGuard
from ctov_tui.wire.link import LinkListener

_STDIN, _STDOUT = 0, 1
_TEARDOWN_SECONDS = 0.5
_FOREGROUND_POLL_SECONDS = 0.05


class TtyLink:
    """Standard input and output in raw mode, and the signals that concern them."""

    round_trip = None

    def __init__(self) -> None:
        self.terminated = False
        """A signal has asked the process to end, other than that of a terminal hanging up."""
        self._listener: LinkListener | None = None
        self._teardown = b""
        self._backlog = bytearray()
        self._input = self._output = -1
        self._taken: contextlib.ExitStack | None = None
        self._signals = contextlib.ExitStack()
        self._resumption: asyncio.TimerHandle | None = None

    @property
    def size(self) -> tuple[int, int]:
        try:
            columns, rows = os.get_terminal_size(_STDOUT)
        except OSError:
            return 0, 0
        return columns, rows

    @property
    def unsent(self) -> int:
        return len(self._backlog)

    def open(self, listener: LinkListener, teardown: bytes) -> None:
        self._listener, self._teardown = listener, teardown
        self._take_terminal()
        self._floods = FloodGuard(listener.link_flooded)
        self._catch(signal.SIGHUP, listener.link_closed)
        for ending in (signal.SIGTERM, signal.SIGINT, signal.SIGQUIT):
            self._catch(ending, self._on_termination)
        self._catch(signal.SIGWINCH, listener.link_resized)
        self._catch(signal.SIGTSTP, lambda: self._stop(os.getpid()))
        self._catch(signal.SIGCONT, self._resume_soon)

    def write(self, data: bytes) -> int:
        if self._taken is not None:
            self._backlog += data
            self._send_backlog()
            if self._backlog:
                asyncio.get_running_loop().add_writer(self._output, self._on_writable)
        return len(data)

    def ping(self) -> None:
        pass

    def suspend(self) -> None:
        # The whole process group, as the terminal's own Ctrl+Z would: the shell may be
        # waiting for a wrapper script.
        self._stop(0)

    def close(self) -> None:
        if self._resumption is not None:
            self._resumption.cancel()
        self._release_terminal()
        self._signals.close()
        self._listener = None

    def _catch(self, number: signal.Signals, handler: Callable[[], None]) -> None:
        if threading.current_thread() is not threading.main_thread():
            return
        loop = asyncio.get_running_loop()
        if (previous := signal.getsignal(number)) is not None:
            self._signals.callback(signal.signal, number, previous)
        loop.add_signal_handler(number, handler)
        self._signals.callback(loop.remove_signal_handler, number)

    def _take_terminal(self) -> None:
        loop = asyncio.get_running_loop()
        self._taken = undo = contextlib.ExitStack()
        self._input = _open_nonblocking(_STDIN, os.O_RDONLY, undo)
        self._output = _open_nonblocking(_STDOUT, os.O_WRONLY, undo)
        with contextlib.suppress(termios.error):
            undo.callback(_set_modes, termios.tcgetattr(_STDIN))
        _set_raw()
        undo.callback(self._send_teardown)
        try:
            loop.add_reader(self._input, self._on_readable)
        except PermissionError:  # A file or /dev/null, where no key will ever be typed.
            loop.call_soon(self._on_hang_up)
        undo.callback(loop.remove_reader, self._input)
        undo.callback(loop.remove_writer, self._output)

    def _release_terminal(self) -> None:
        undo, self._taken = self._taken, None
        if undo is not None:
            undo.close()

    def _on_readable(self) -> None:
        try:
            data = os.read(self._input, 4096)
        except BlockingIOError:
            return
        except OSError:
            data = b""
        if not data:
            self._on_hang_up()
        elif self._listener is not None and (data := self._floods.filter(data, time.monotonic())):
            self._listener.link_received(data)

    def _on_termination(self) -> None:
        self.terminated = True
        if self._listener is not None:
            self._listener.link_closed()

    def _on_hang_up(self) -> None:
        if self._listener is not None:
            asyncio.get_running_loop().remove_reader(self._input)
            self._listener.link_closed()

    def _on_writable(self) -> None:
        self._send_backlog()
        if not self._backlog and self._listener is not None:
            asyncio.get_running_loop().remove_writer(self._output)
            self._listener.link_drained()

    def _send_backlog(self) -> None:
        try:
            del self._backlog[: os.write(self._output, self._backlog)]
        except BlockingIOError:
            pass
        except OSError:
            self._backlog.clear()
            asyncio.get_running_loop().call_soon(self._on_hang_up)

    def _send_teardown(self) -> None:
        """Restore the terminal. This may block briefly, as the process is about to end or stop."""
        if self._backlog:
            # The reader has stalled. Discard unsent frames to make room for the teardown bytes.
            with contextlib.suppress(termios.error):
                termios.tcflush(self._output, termios.TCOFLUSH)
        self._backlog[:] = self._teardown
        deadline = time.monotonic() + _TEARDOWN_SECONDS
        while self._backlog and (remaining := deadline - time.monotonic()) > 0:
            select.select([], [self._output], [], remaining)
            self._send_backlog()
        self._backlog.clear()

    def _stop(self, target: int) -> None:
        self._release_terminal()
        handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        os.kill(target, signal.SIGTSTP)
        signal.signal(signal.SIGTSTP, handler)
        # With no job-control shell the signal is discarded, and no SIGCONT will follow.
        self._resume_soon()

    def _resume_soon(self) -> None:
        if self._resumption is not None:
            self._resumption.cancel()
        self._resumption = asyncio.get_running_loop().call_later(
            _FOREGROUND_POLL_SECONDS, self._resume
        )

    def _resume(self) -> None:
        if _in_background():  # After `bg`, a shell's `fg` sends no signal.
            self._resume_soon()
        elif self._listener is not None:
            if self._taken is None:
                self._take_terminal()
            else:  # SIGSTOP cannot be caught, and the shell has since set its own modes.
                _set_raw()
            self._listener.link_resumed()


def _open_nonblocking(standard: int, access: int, undo: contextlib.ExitStack) -> int:
    """Open the device afresh if allowed, as O_NONBLOCK on `standard` is shared with the shell."""
    try:
        descriptor = os.open(os.ttyname(standard), access | os.O_NONBLOCK | os.O_NOCTTY)
    except OSError:
        descriptor = os.dup(standard)
        undo.callback(os.set_blocking, standard, os.get_blocking(standard))
        os.set_blocking(descriptor, False)
    undo.callback(os.close, descriptor)
    return descriptor


def _set_raw() -> None:
    with contextlib.suppress(termios.error):
        tty.setraw(_STDIN, termios.TCSANOW)  # The default would discard keys typed ahead.


def _set_modes(modes: list[Any]) -> None:
    with contextlib.suppress(termios.error):
        termios.tcsetattr(_STDIN, termios.TCSANOW, modes)


def _in_background() -> bool:
    try:
        return os.tcgetpgrp(_STDIN) != os.getpgrp()
    except OSError:
        return False
