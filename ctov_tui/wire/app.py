"""The base class of an App that is drawn by the lean driver."""

import os
import sys
from pathlib import Path
from typing import cast

from textual.driver import Driver
from textual.events import Event
from textual.geometry import Offset

from ctov_tui.wire import sequences
from ctov_tui.wire.abilities import Abilities, detect
from ctov_tui.wire.bursts import Burst
from ctov_tui.wire.decoder import Input
from ctov_tui.wire.link import Link
from ctov_tui.wire.report import write_report
from ctov_tui.wire.textual_hooks import HookedApp, LeanDriver, message_for

RENDERERS = ("lean", "textual")


class LeanApp(HookedApp, inherit_bindings=False):
    """Keys and pastes come to `on_key` and `on_paste`; Textual's bindings are not consulted.

    Attributes:
        text_cursor: Where (x, y) the terminal's cursor shows at the next paint; None hides it.
        failure: After an internal error, one line that names the report.
    """

    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False

    def __init__(
        self,
        *,
        abilities: Abilities | None = None,
        link: Link | None = None,
        renderer: str = "lean",
        baud: int | None = None,
        reports: Path | None = None,
    ) -> None:
        """By default: the local terminal, as its environment describes it, at any speed."""
        if renderer not in RENDERERS:
            raise ValueError(f"The renderer is lean or textual, not {renderer!r}.")
        if renderer == "textual" and link is not None:
            raise ValueError("Textual's own renderer can draw only on the local terminal.")
        if baud is not None and baud <= 0:
            raise ValueError(f"The speed must be above 0 bits a second, not {baud}.")
        super().__init__(ansi_color=True)
        self.abilities = detect(os.environ) if abilities is None else abilities
        self.failure: str | None = None
        self.animation_level = "none"
        self._wire_link = link
        self._wire_baud = baud
        self._wire_reports = reports
        self._wire_is_lean = renderer == "lean" and (link is not None or sys.platform != "win32")
        self._stock_cursor_shown = False
        if self._wire_is_lean:
            self.drop_color_filters()

    def paint_now(self) -> None:
        """Paint as soon as the keys already received are handled. Call it after `refresh`."""
        if (driver := self.lean_driver) is not None:
            driver.paint_instead_of_timer()

    def repaint(self) -> None:
        """Forget what the terminal shows, and send everything."""
        if (driver := self.lean_driver) is not None:
            driver.connection.repaint()
        else:
            self.refresh()

    def suspend_to_shell(self) -> None:
        """Stop until `fg`, with the terminal restored. On a remote link, do nothing."""
        if (driver := self.lean_driver) is not None:
            driver.connection.suspend()
        else:
            self._stock_cursor_shown = False
            self.action_suspend_process()

    def bell(self) -> None:
        if (driver := self.lean_driver) is not None:
            driver.connection.bell()
        else:
            super().bell()

    def takes_typing(self, character: str) -> bool:
        """Whether a text field is open, or `character` opens one. If not, words are a paste.

        An App that knows its shortcuts overrides this. Here, any key but a capital may open one.
        """
        return self.text_cursor is not None or not character.isupper()

    async def on_burst(self, burst: Burst) -> None:
        waiting: list[Input | Burst] = [burst]
        while waiting:
            if isinstance(received := waiting.pop(), Burst):
                waiting += reversed(received.unpack(self.takes_typing))
            else:
                await self.on_event(cast(Event, message_for(received).set_sender(self)))

    def make_lean_driver(self) -> LeanDriver | None:
        if not self._wire_is_lean:
            return None
        link = self._wire_link
        if link is None:
            from ctov_tui.wire.tty import TtyLink  # Cannot be imported on Windows.

            link = TtyLink()
        else:
            self.leave_standard_streams_alone()
        return LeanDriver(self, link, self.abilities, self._wire_baud)

    def get_driver_class(self) -> type[Driver]:
        """The driver that is used when the lean one is not."""
        if sys.platform == "win32":
            return super().get_driver_class()
        from ctov_tui.wire.stock_driver import StockDriver  # Cannot be imported on Windows.

        return StockDriver

    def record_failure(self, error: Exception) -> None:
        remote = self._wire_link is not None
        self.failure = write_report(error, self._wire_reports, self.abilities, remote=remote)

    def post_display_hook(self) -> None:
        """Show `text_cursor` under Textual's own driver, which keeps the cursor hidden."""
        if self.text_cursor is not None:
            self.cursor_position = Offset(*self.text_cursor)
            place = sequences.absolute_move(*self.text_cursor)
            self.write_to_stock_driver(place + sequences.SHOW_CURSOR)
        elif self._stock_cursor_shown:
            self.write_to_stock_driver(sequences.HIDE_CURSOR)
        self._stock_cursor_shown = self.text_cursor is not None
