"""Textual's own POSIX driver, for `--renderer textual`, with our decoder reading the keys.

Textual's parser turns unknown sequences into letters. It also raises on a byte that is not UTF-8,
and on a mouse report from a window that has no size in pixels.
"""

import os
import re
import select
import time
from typing import TYPE_CHECKING, Any

from textual import events
from textual.drivers.linux_driver import LinuxDriver

from ctov_tui.wire.bursts import BurstFinder
from ctov_tui.wire.decoder import Decoder
from ctov_tui.wire.sequences import STATUS_QUERY
from ctov_tui.wire.textual_hooks import message_for

if TYPE_CHECKING:
    from ctov_tui.wire.app import LeanApp

_KITTY_PROTOCOL_SWITCH = re.compile(r"\x1b\[[<>][0-9]*u")
_POLL_SECONDS = 0.05


class StockDriver(LinuxDriver):
    def __init__(self, app: "LeanApp", **options: Any) -> None:
        super().__init__(app, **options)
        self._lean_app = app

    def write(self, data: str) -> None:
        # The protocol makes every key several bytes, and stays on if the link drops.
        if not _KITTY_PROTOCOL_SWITCH.fullmatch(data):
            super().write(data)

    def run_input_thread(self) -> None:
        abilities = self._lean_app.abilities
        decoder, bursts = Decoder(abilities), BurstFinder()
        if abilities.reports_status:
            self.write(STATUS_QUERY)
        while not self.exit_event.is_set():
            if select.select([self.fileno], [], [], _POLL_SECONDS)[0]:
                if not (data := self._read()):
                    self.send_message(events.Callback(self._lean_app.exit))
                    return
                inputs = decoder.feed(data, time.monotonic())
            elif (deadline := decoder.deadline) is not None and deadline <= time.monotonic():
                inputs = decoder.expire()
            else:
                continue
            for received in bursts.group(inputs, time.monotonic()):
                self.process_message(message_for(received))
            if decoder.take_status_query():
                self.write(STATUS_QUERY)

    def _read(self) -> bytes:
        """Empty once the terminal has gone."""
        try:
            return os.read(self.fileno, 4096)
        except OSError:
            return b""
