"""The real App on a link held in memory, driven by keys from a test that is not asynchronous."""

import asyncio

from ctov_tui.kernel.words import printable
from ctov_tui.ui.app import CtovApp
from ctov_tui.ui.keymap import Keymap
from ctov_tui.ui.lobby import Lobby
from ctov_tui.ui.preferences import Preferences
from ctov_tui.ui.sitting import Sitting
from ctov_tui.ui.text import RULE
from ctov_tui.ui.themes import find_theme
from ctov_tui.wire.abilities import detect
from ctov_tui.wire.decoder import Pasted
from ctov_tui.wire.keys import Press, character_keys

NAMED_KEYS = (
    "enter", "escape", "up", "down", "left", "right", "tab", "shift+tab", "backspace", "delete",
    "home", "end", "pageup", "pagedown", "f1", "ctrl+p", "ctrl+u", "ctrl+w", "ctrl+r",
    "ctrl+f", "ctrl+n", "alt+backspace", "alt+b", "alt+f",
)  # fmt: skip
_LOOP = asyncio.new_event_loop()
_OPEN = []


def sitting_at(home, table=None, session=None, theme="lean", keymap=None, drafts=None):
    """At the console or, with a `session`, as a remote seat."""
    lobby = None if session else Lobby(home)
    if table:
        lobby.table = table
    bell = True if session else None
    sitting = Sitting(Preferences(home, find_theme(home, theme), keymap or Keymap(), bell), lobby)
    if session:
        sitting.sit(session, drafts)
    return sitting


class QuietLink:
    """It is always backed up, so no time goes on encoding frames that nobody reads."""

    unsent = 1
    round_trip = None

    def __init__(self, size):
        self.size = size

    def open(self, listener, teardown):
        self.listener = listener

    def write(self, data):
        return len(data)

    def close(self):
        pass


class Screen:
    waits_for_the_computer = True

    def __init__(self, home, table=None, session=None, size=(80, 24), **settings):
        self.now, self.bells = 0.0, 0
        self.sitting = sitting_at(home, table, session, **settings)
        self.lobby = self.sitting.lobby
        self.link = QuietLink(size)
        abilities = detect({"TERM": "xterm-256color", "LANG": "C.UTF-8"})
        self.app = CtovApp(
            self.sitting,
            clock=lambda: self.now,
            abilities=abilities,
            link=self.link,
            reports=home.reports,
        )
        self.app.bell = self._ring
        self._running = _LOOP.create_task(self.app.run_async())
        _OPEN.append(self)
        self._do(lambda: None)

    def _ring(self):
        self.bells += 1

    def _do(self, deed):
        """Do it within the event loop, and wait for the App and any computer player to finish."""

        async def run():
            while self.app.lean_driver is None and not self._running.done():
                await asyncio.sleep(0)
            with self.app._context():
                deed()
                await self.app.input.drained()
                while self.waits_for_the_computer and (thinking := _computer_players()):
                    await asyncio.wait(thinking)
                    await self.app.input.drained()
                if self.app._exception:
                    raise self.app._exception

        _LOOP.run_until_complete(run())
        return self

    @property
    def session(self):
        return self.sitting.session

    @property
    def finished(self):
        return self.app.stopped

    @property
    def image(self):
        self._do(lambda: None)
        drawn = []
        self._do(lambda: drawn.append(self.app.lean_driver.draw()))
        return drawn[0]

    @property
    def rows(self):
        rows = ("".join(segment.text for segment in row) for row in self.image.lines)
        return [row.replace(RULE, "-").rstrip() for row in rows]

    @property
    def text(self):
        return "\n".join(self.rows)

    @property
    def prose(self):
        return " ".join(self.text.split())

    @property
    def selected(self):
        """The last row with the marker, since a form or a list lies below what it opened from."""
        return [row for row in self.rows if row.startswith(" >")][-1]

    def check_the_picture(self):
        """It fills the window exactly, with nothing that a terminal would take as a command."""
        image, (width, height) = self.image, self.link.size
        assert len(image.lines) == height
        assert all(sum(each.cell_length for each in row) == width for row in image.lines)
        assert all(printable(each.text) == each.text for row in image.lines for each in row)
        assert not image.cursor or (
            image.cursor[0] in range(width) and image.cursor[1] in range(height)
        )

    def style_of(self, text):
        return next(s.style for row in self.image.lines for s in row if text in s.text)

    def key(self, key):
        """One key, with no time passing before it."""
        pressed = _press(key)
        return self._do(lambda: self.app.lean_driver.deliver(pressed))

    def press(self, *keys):
        """Named keys, or text to type. A second passes before each."""

        def type_ahead():
            for word in keys:
                for key in [word] if word in NAMED_KEYS else word:
                    self.now += 1
                    self.app.lean_driver.deliver(_press(key))

        return self._do(type_ahead)

    def send(self, data):
        """Bytes, all in one packet, as a terminal would send them."""
        return self._do(lambda: self.link.listener.link_received(data))

    def paste(self, text):
        return self._do(lambda: self.app.lean_driver.deliver(Pasted(text)))

    def resize(self, width, height):
        self.link.size = (width, height)
        return self._do(self.link.listener.link_resized)

    def refresh(self):
        return self._do(self.sitting.on_change)

    def command(self, words):
        return self.press(":", words, "enter")

    def go_to(self, label):
        for _ in range(40):
            if label in self.selected:
                return self
            self.press("down")
        raise AssertionError(f"no row {label!r} in:\n{self.text}")

    def enter_until(self, text):
        for _ in range(400):
            if text in self.text:
                return self
            self.press("enter")
        raise AssertionError(f"Enter never led to {text!r}:\n{self.text}")

    def stop(self):
        _OPEN.remove(self)
        self.sitting.on_change = lambda: None
        _LOOP.call_soon(self.app.exit)
        _LOOP.run_until_complete(self._running)

    def leave(self):
        self.stop()
        self.sitting.leave()


def stop_all():
    while _OPEN:
        _OPEN[-1].stop()


def outlast_cancelled_timers():
    """The loop keeps one, and the screen that set it, until every earlier timer is due."""
    while any(timer.cancelled() for timer in _LOOP._scheduled):
        _LOOP.run_until_complete(asyncio.sleep(0.01))


def _press(key):
    return Press(key, None) if len(key) > 1 else character_keys(key)[0]


def _computer_players():
    return [task for task in asyncio.all_tasks() if task.get_coro().__name__ == "_think"]
