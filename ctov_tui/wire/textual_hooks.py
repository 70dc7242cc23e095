"""Every use of Textual's private names. Read this file again when its version changes."""

import asyncio
import sys
from collections.abc import Callable
from typing import Any

from rich.console import RenderableType
from textual import events
from textual.app import App, _PrintCapture
from textual.driver import Driver
from textual.geometry import Size
from textual.keys import _character_to_key
from textual.message import Message
from textual.screen import Screen
from textual.widget import Widget

from ctov_tui.wire.abilities import Abilities
from ctov_tui.wire.bursts import Burst
from ctov_tui.wire.connection import Connection, ScreenImage
from ctov_tui.wire.decoder import Input, Pasted, PasteStalled
from ctov_tui.wire.link import Link


class PasteWaiting(Message):
    """A paste has stalled. Until it ends, or Ctrl+C is typed, every key is taken as part of it."""


def message_for(received: Input | Burst) -> Message:
    if isinstance(received, Burst):
        return received
    if isinstance(received, Pasted):
        return events.Paste(received.text)
    if isinstance(received, PasteStalled):
        return PasteWaiting()
    name = received.name or _character_to_key(received.character or "")
    return events.Key(name, received.character)


class LeanDriver(Driver):
    """Joins an App to a connection. Frames are taken as cells, never as Textual's own text."""

    def __init__(
        self, app: "HookedApp", link: Link, abilities: Abilities, baud: int | None
    ) -> None:
        self.connection = Connection(self, link, abilities, baud)
        super().__init__(app, mouse=False, size=self.connection.size)
        self._hooked_app = app
        self._paint_requested = False

    def start_application_mode(self) -> None:
        self.connection.open()

    def stop_application_mode(self) -> None:
        self.connection.close()

    def close(self) -> None:
        self.connection.close()

    def disable_input(self) -> None:
        """Input ends when the connection closes."""

    def write(self, data: str) -> None:
        """Textual's own sequences (title, pointer shape, clipboard) are not sent."""

    def deliver(self, received: Input | Burst) -> None:
        event = message_for(received)
        self._app.post_message(event.set_sender(self._app))

    def resize(self, size: tuple[int, int]) -> None:
        self._size = size
        self._app.post_message(events.Resize.from_dimensions(size, None).set_sender(self._app))

    def hang_up(self) -> None:
        self._post(self._app.exit)

    def request_paint(self) -> None:
        """Paint once the App has handled the keys that are already waiting."""
        if not self._paint_requested:
            self._paint_requested = True
            self._post(self._paint)

    def paint_instead_of_timer(self) -> None:
        self.request_paint()
        if self._app._screen_stack:
            # The paint to come draws these, so Textual need not draw them a second time.
            for widget in self._app.screen._compositor.visible_widgets:
                widget._repaint_required = False

    def _post(self, callback: Callable[[], None]) -> None:
        # The caller may be another App, which must not be kept alive as the sender.
        self._app.post_message(events.Callback(callback).set_sender(self._app))

    def _paint(self) -> None:
        self._paint_requested = False
        self.connection.paint(self._draw)

    def _draw(self) -> ScreenImage | None:
        """None while the screen is not laid out for this size; Textual displays it once it is."""
        app = self._app
        if app._exit or not app._screen_stack:
            return None
        compositor = app.screen._compositor
        size = Size(*self.connection.size)
        if not compositor.size == app.size == size:
            return None
        if (widget := _sole_widget(app.screen, size)) is not None:
            strips = [widget.render_line(y) for y in range(size.height)]
            if any(strip.cell_length != size.width for strip in strips):
                filling = widget.rich_style.background_style
                strips = [strip.adjust_cell_length(size.width, filling) for strip in strips]
        else:
            strips = compositor.render_strips()
        return ScreenImage([tuple(strip) for strip in strips], self._hooked_app.text_cursor)


def _sole_widget(screen: Screen[Any], size: Size) -> Widget | None:
    """An undecorated widget that covers the screen. Its lines need no compositing."""
    for widget, (region, _) in screen._compositor.visible_widgets.items():
        styles = widget.styles
        covers = widget is not screen and region == size.region and widget.size == size
        plain = not (styles.outline or styles.tint.a) and widget.opacity == styles.text_opacity == 1
        return widget if covers and plain else None
    return None


class HookedApp(App[None]):
    """An App that can use the lean driver, and overrides Textual's slow or unsafe defaults."""

    text_cursor: tuple[int, int] | None = None

    def make_lean_driver(self) -> LeanDriver | None:
        """None selects Textual's own driver."""
        raise NotImplementedError

    def record_failure(self, error: Exception) -> None:
        raise NotImplementedError

    @property
    def lean_driver(self) -> LeanDriver | None:
        return self._driver if isinstance(self._driver, LeanDriver) else None

    def drop_color_filters(self) -> None:
        """Textual chooses them from the process's environment, which is not the terminal's."""
        self._filters.clear()
        self.no_color = False

    def leave_standard_streams_alone(self) -> None:
        """Apps that capture them in turn, and end in another order, never give them back."""
        self._capture_stdout = sys.stdout  # type: ignore[assignment]
        self._capture_stderr = sys.stderr  # type: ignore[assignment]

    def write_to_stock_driver(self, sequence: str) -> None:
        if self._driver is not None and not self.is_headless:
            self._driver.write(sequence)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.Paste):
            if self._exit:
                return
            if self.focused is None:
                # Forwarding it to the screen and back would let a paint or a hang-up overtake it.
                event._set_forwarded()
        await super().on_event(event)
        if isinstance(event, events.Resize) and (driver := self.lean_driver) is not None:
            # Back at its old size, the window may have lost text, and Textual sees no change.
            driver.request_paint()

    async def _check_bindings(self, key: str, priority: bool = False) -> bool:
        """No key is bound, not even the ones that every Screen brings with it."""
        return False

    def _build_driver(
        self, headless: bool, inline: bool, mouse: bool, size: tuple[int, int] | None
    ) -> Driver:
        if headless:
            self.leave_standard_streams_alone()
        elif (driver := self.make_lean_driver()) is not None:
            return driver
        return super()._build_driver(headless, inline, mouse=False, size=size)

    async def _process_messages(self, *arguments: Any, **options: Any) -> None:
        # From Python 3.12, `run_async` has just made every task on the loop start eagerly. With
        # that, asyncssh never opens another session, so only one player could join.
        asyncio.get_running_loop().set_task_factory(None)
        await super()._process_messages(*arguments, **options)

    def _display(self, screen: Screen[Any], renderable: RenderableType | None) -> None:
        if (driver := self.lean_driver) is None:
            super()._display(screen, renderable)
        elif renderable is not None and not self._batch_count:
            driver.request_paint()

    def _handle_exception(self, error: Exception) -> None:
        """As Textual's, but it prints nothing: its traceback shows every local variable."""
        self._return_code = 1
        if self._exception is None:
            self._exception = error
            self._exception_event.set()
            self.record_failure(error)
        self._exit = True
        self._close_messages_no_wait()

    async def _shutdown(self) -> None:
        # An App that started while a local App was capturing the streams restores that capture when
        # it ends, even if the local App has gone.
        for name in ("stdout", "stderr"):
            stream = getattr(sys, name)
            if isinstance(stream, _PrintCapture) and not stream.app._running:
                setattr(sys, name, getattr(sys, f"__{name}__"))
        await super()._shutdown()
