"""The base class of an App that is drawn by the lean driver."""

import sys
from collections.abc import Callable
from pathlib import Path

from textual.driver import Driver
from textual.geometry import Offset
from textual.widget import Widget

from ctov_tui.wire import sequences
from ctov_tui.wire.abilities import Abilities, detect, own_environment
from ctov_tui.wire.link import Link
from ctov_tui.wire.report import write_report
from ctov_tui.wire.textual_hooks import HookedApp, LeanDriver

RENDERERS = ("lean", "textual")


class LeanApp(HookedApp, inherit_bindings=False):
    """Keys and pastes are handled strictly in order, and only finished screens are painted.

    Attributes:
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
        self.abilities = detect(own_environment()) if abilities is None else abilities
        self.failure: str | None = None
        self.animation_level = "none"
        self._wire_link = link
        self._wire_baud = baud
        self._wire_reports = reports
        self._wire_is_lean = renderer == "lean" and (link is not None or sys.platform != "win32")
        self._stock_cursor_shown = False
        self.was_terminated: Callable[[], bool] = bool
        """Returns whether a signal has asked the whole process to end."""
        if self._wire_is_lean:
            self.drop_color_filters()

    def redraw(self, widget: Widget) -> None:
        """Show the new lines of a widget that keeps its size and overrides `render_lines`.

        On the lean driver this saves the three messages that `Widget.refresh` would send.
        """
        if self.lean_driver is None:
            widget.refresh()
        else:
            self.repaint_over(widget.screen)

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

    def make_lean_driver(self) -> LeanDriver | None:
        if not self._wire_is_lean:
            return None
        link = self._wire_link
        if link is None:
            from ctov_tui.wire.tty import TtyLink  # Cannot be imported on Windows.

            link = tty = TtyLink()
            self.was_terminated = lambda: tty.terminated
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
        cursor = self.text_cursor
        if cursor is not None:
            self.cursor_position = Offset(*cursor)
            self.write_to_stock_driver(sequences.absolute_move(*cursor) + sequences.SHOW_CURSOR)
        elif self._stock_cursor_shown:
            self.write_to_stock_driver(sequences.HIDE_CURSOR)
        self._stock_cursor_shown = cursor is not None
