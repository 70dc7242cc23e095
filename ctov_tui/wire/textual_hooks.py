"""Every use of Textual's private names. Read this file again when its version changes."""

import asyncio
import sys
from typing import Any, TypeVar

from rich.console import RenderableType
from textual import events
from textual._context import visible_screen_stack
from textual._styles_cache import StylesCache
from textual.app import App, _PrintCapture
from textual.driver import Driver
from textual.geometry import Size
from textual.keys import _character_to_key
from textual.message import Message
from textual.message_pump import MessagePump
from textual.screen import Screen
from textual.strip import Strip

from ctov_tui.wire.abilities import Abilities
from ctov_tui.wire.bursts import Burst
from ctov_tui.wire.connection import Connection, ScreenImage
from ctov_tui.wire.decoder import Input, Pasted, PasteStalled
from ctov_tui.wire.input_queue import InputQueue
from ctov_tui.wire.link import Link

Result = TypeVar("Result")


def key_name(key: str) -> str:
    """Textual's name for a key, such as "question_mark" for "?"."""
    return _character_to_key(key) if len(key) == 1 else key


class HungUp(Message):
    """The link has closed. It waits behind the keys that came before it."""


class PasteWaiting(Message):
    """A paste has stalled. Until it ends, or Ctrl+C is typed, every key is taken as part of it."""


class PasteRefused(Message):
    """A paste was too long, and has been dropped."""


class LinkSilence(Message):
    def __init__(self, seconds: float | None) -> None:
        """`seconds` is how long it lasted, or None if it has just begun."""
        super().__init__()
        self.seconds = seconds


def message_for(received: Input | Burst) -> Message:
    if isinstance(received, Burst):
        return received
    if isinstance(received, Pasted):
        return events.Paste(received.text)
    if isinstance(received, PasteStalled):
        return PasteWaiting()
    name = received.name or key_name(received.character or "")
    return events.Key(name, received.character)


class LeanDriver(Driver):
    """Joins an App to a connection. Frames are taken as cells, never as Textual's own text."""

    def __init__(
        self, app: "HookedApp", link: Link, abilities: Abilities, baud: int | None
    ) -> None:
        self.connection = Connection(self, link, abilities, baud)
        super().__init__(app, mouse=False, size=self.connection.size)
        self._hooked_app = app

    def start_application_mode(self) -> None:
        self.connection.open()

    def stop_application_mode(self) -> None:
        """The terminal is restored by `close`, once its last answer has come."""

    def close(self) -> None:
        self.connection.close()

    def disable_input(self) -> None:
        """Input ends when the connection closes."""

    def write(self, data: str) -> None:
        """Textual's own sequences (title, pointer shape, clipboard) are not sent."""

    def deliver(self, received: Input | Burst) -> None:
        self._hooked_app.queue_input(message_for(received))

    def resize(self, size: tuple[int, int]) -> None:
        self._size = size
        self._app.post_message(events.Resize.from_dimensions(size, None).set_sender(self._app))

    def refuse_paste(self) -> None:
        self._hooked_app.input.clear()
        self._hooked_app.queue_input(PasteRefused())

    def note_silence(self, seconds: float | None) -> None:
        self._app.post_message(LinkSilence(seconds).set_sender(self._app))

    def hang_up(self) -> None:
        self._hooked_app.queue_input(HungUp())

    def request_paint(self) -> None:
        self._hooked_app.request_paint()

    def draw(self) -> ScreenImage | None:
        """None while the screen is not laid out for this size; Textual displays it once it is."""
        app = self._hooked_app
        compositor = app.screen._compositor
        if not compositor.size == app.size == Size(*self.connection.size):
            return None
        # Without this, whatever lies under a see-through screen is drawn blank.
        visible_screen_stack.set(app._background_screens)
        strips = _rows_of_full_width_widgets(app.screen) or compositor.render_strips()
        return ScreenImage([tuple(strip) for strip in strips], app.text_cursor)


def _rows_of_full_width_widgets(screen: Screen[Any]) -> list[Strip]:
    """The screen's rows, if such widgets cover it. They need no cutting and joining."""
    size = screen._compositor.size
    rows: dict[int, Strip] = {}
    placed = [each for each in screen._compositor.visible_widgets.items() if each[0] is not screen]
    if any(at.width != size.width or not clip.contains_region(at) for _, (at, clip) in placed):
        return []
    for widget, (region, _) in reversed(placed):
        rows.update(zip(region.line_range, widget.render_lines(region.reset_offset), strict=True))
    return [rows[y] for y in range(size.height)] if len(rows) == size.height else []


class LeanScreen(Screen[Result]):
    """A screen that, on the lean driver, is not also rendered for Textual's own."""

    _styled_at: int | None = None

    def _on_screen_resume(self, event: events.ScreenResume) -> None:
        """Textual restyles a screen whenever it is shown. Only a new theme makes that needed."""
        styled_at, self._styled_at = self._styled_at, self.app._css_update_count
        event.refresh_styles = styled_at not in (None, self._styled_at)

    def on_unmount(self) -> None:
        """Let go of the screen's widgets, which have all closed by now."""
        # Every `TextArea` watches the App's theme, and Textual drops it only at the next change.
        for watchers in getattr(self.app, "__watchers", {}).values():
            watchers[:] = [(node, callback) for node, callback in watchers if not node._closing]
        # Its keys include `self`, so it would keep the drawn lines of up to 1,024 closed widgets.
        StylesCache.get_inner_outer.cache_clear()

    def _compositor_refresh(self) -> None:
        app = self.app
        if not isinstance(app, HookedApp) or app.lean_driver is None:
            super()._compositor_refresh()
            return
        self._dirty_widgets.clear()
        self._compositor._dirty_regions.clear()
        app.repaint_over(self)


def _is_waiting_for_a_message(pump: MessagePump) -> bool:
    if pump._task is None and not isinstance(pump, App):
        return True
    queue: Any = pump._message_queue
    return not queue.values and bool(queue.ready_event._waiters)


def _has_a_frame_due(screen: Screen[Any]) -> bool:
    layout = screen._layout_required or screen._scroll_required
    return bool(layout or screen._repaint_required or screen._dirty_widgets or screen._callbacks)


class HookedApp(App[None]):
    """An App that can use the lean driver, and overrides Textual's slow or unsafe defaults."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.input = InputQueue(self)
        self._released: Message | None = None
        # There is no mouse and no toast, and each would add a widget to every screen.
        self._disable_tooltips = self._disable_notifications = True

    @property
    def text_cursor(self) -> tuple[int, int] | None:
        """Where (x, y) the terminal's cursor shows at the next paint; None hides it."""
        return None

    def takes_typing(self, character: str) -> bool:
        """Whether text that begins with this character would go to a text field.

        If not, words that come in one packet are taken for a paste.
        """
        return self.text_cursor is not None or not character.isupper()

    def handle_unused_key(self, event: events.Key) -> None:
        """Called for a key that no widget and no binding took."""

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

    def queue_input(self, message: Message) -> None:
        # The caller may be another App, which must not be kept alive as the sender.
        with self._context():
            self.input.put(message.set_sender(self))

    def request_paint(self) -> None:
        """Paint once the keys that are already waiting have been handled."""
        with self._context():
            self.input.request_paint()

    def mount_ahead(self, screen: Screen[Any]) -> None:
        """Mount an installed screen now, so that it opens quickly the first time too."""
        self._get_screen(screen)
        screen.call_later(screen._refresh_layout, self.size)

    def repaint_over(self, screen: Screen[Any]) -> None:
        """Paint again, including the see-through screens over `screen`, which keep a copy of it."""
        if screen in (on_show := self._screens_on_show()):
            for above in on_show[on_show.index(screen) + 1 :]:
                above._set_dirty()
            self.request_paint()

    def _screens_on_show(self) -> list[Screen[Any]]:
        """The top screen, after any that can be seen through it."""
        top = self.screen
        return [top] if top.styles.background.a == 1 else [*self._background_screens, top]

    def is_ending(self) -> bool:
        return self._exit or self._closing or self._closed

    def is_busy(self) -> bool:
        if not _is_waiting_for_a_message(self) or not self._screen_stack:
            return True
        if not all(map(_is_waiting_for_a_message, self._registry)):
            return True
        if any(not worker.is_finished for worker in self.workers):
            return True
        # Textual would do these on timers, 8 and 17 ms from now.
        if self._resize_event is not None:
            self._check_resize()
            return True
        due = list(filter(_has_a_frame_due, self._screens_on_show()))
        for screen in due:
            screen._on_timer_update()
            # A screen under another one leaves itself marked, and would never come to rest.
            screen._dirty_widgets.clear()
            screen._repaint_required = False
        return bool(due)

    def begin_input(self, message: Message) -> None:
        if isinstance(message, HungUp):
            self.exit()
        elif isinstance(message, Burst):
            for part in map(message_for, reversed(message.unpack(self.takes_typing))):
                part.time = message.time
                self.input.put_first(part)
        else:
            self._released = message
            self.post_message(message.set_sender(self))

    def end_input(self) -> float:
        return 0.0

    def paint(self) -> None:
        if (driver := self.lean_driver) is not None:
            driver.connection.paint(driver.draw)

    def fail(self, error: Exception) -> None:
        self._handle_exception(error)

    def delay_update(self, delay: float = 0.05) -> None:
        """Nothing half done is painted in any case, so there is no flicker to wait out."""

    async def on_event(self, event: events.Event) -> None:
        typed = isinstance(event, events.Key | events.Paste) and not event.is_forwarded
        if isinstance(event, Burst) or (typed and event is not self._released):
            self.queue_input(event)  # From Textual's own driver, or from a test's Pilot.
            return
        await super().on_event(event)
        if isinstance(event, events.Resize):
            # Back at its old size, the window may have lost text, and Textual sees no change.
            self.request_paint()

    async def _on_key(self, event: events.Key) -> None:
        event.prevent_default()
        if not await self._check_bindings(event.key):
            self.handle_unused_key(event)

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
        if self.lean_driver is None:
            super()._display(screen, renderable)
        elif renderable is not None:
            self.request_paint()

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
        if driver := self.lean_driver:
            try:
                await driver.connection.settle()
            finally:
                driver.close()
        await super()._shutdown()
