"""A program on a real pseudo-terminal, with its output replayed in a terminal emulator."""

import contextlib
import fcntl
import os
import re
import select
import signal
import struct
import subprocess
import termios
import time
import unicodedata

import pyte

KEYS = {
    "enter": "\r", "tab": "\t", "shift+tab": "\x1b[Z", "escape": "\x1b", "space": " ",
    "backspace": "\x7f", "delete": "\x1b[3~", "home": "\x1b[H", "end": "\x1b[F",
    "up": "\x1b[A", "down": "\x1b[B", "right": "\x1b[C", "left": "\x1b[D",
    "pageup": "\x1b[5~", "pagedown": "\x1b[6~",
    "f1": "\x1bOP", "f2": "\x1bOQ", "f3": "\x1bOR", "f4": "\x1bOS",
    **{f"f{n}": f"\x1b[{code}~" for n, code in enumerate((15, 17, 18, 19, 20, 21, 23, 24), 5)},
}  # fmt: skip
APPLICATION_CURSOR_MODE = 1 << 5
# pyte would print parts of these, which Textual's own driver sends.
KEYBOARD_PROTOCOL = re.compile(rb"\x1b\[[<>=?][0-9;]*[um]|\x1b\[\?[0-9]+\$p")
NOT_INHERITED = (
    "COLUMNS",
    "LINES",
    "COLORTERM",
    "NO_COLOR",
    "LC_ALL",
    "LC_CTYPE",
    "TMUX",
    "STY",
    "SSH_TTY",
)


class Screen(pyte.Screen):
    """pyte's screen, mended where it differs from real terminals."""

    def draw(self, data):
        if data.isascii():
            return super().draw(data)
        for character in data:
            # pyte would put a wide character's mark on its right half.
            line, x = self.buffer[self.cursor.y], self.cursor.x
            if unicodedata.combining(character) and x > 1 and line[x - 1].data == "":
                line[x - 2] = line[x - 2]._replace(data=line[x - 2].data + character)
            else:
                super().draw(character)
        return None

    def delete_lines(self, count=None):
        for y in range(self.lines):
            self.buffer[y]  # pyte does not move a row that it has never stored.
        super().delete_lines(count)

    def insert_characters(self, count=None):
        super().insert_characters(count)
        self.buffer[self.cursor.y].pop(self.columns, None)

    def rows(self):
        """Like `display`, which fails on what is left of a wide character drawn over."""
        columns = range(self.columns)
        return ["".join(self.buffer[y][x].data for x in columns) for y in range(self.lines)]


class Terminal:
    """Use it in a `with` block, which ends the program.

    `env` is laid over the caller's environment, and None there removes a variable. With
    `answers`, status queries are answered as a real terminal does, so Escape acts at once.
    """

    def __init__(
        self, command, columns=80, rows=24, term="xterm-256color", env=None, cwd=None, answers=True
    ):
        self.screen = Screen(columns, rows)
        self.output = b""
        self.last_output = time.monotonic()
        self._stream = pyte.ByteStream(self.screen)
        if answers:
            self.screen.write_process_input = self._answer
        inherited = {name: text for name, text in os.environ.items() if name not in NOT_INHERITED}
        environ = {**inherited, "LANG": "C.UTF-8", "TERM": term, **(env or {})}
        self._fd, device = os.openpty()
        self._set_size(columns, rows)
        self.process = subprocess.Popen(
            command,
            stdin=device,
            stdout=device,
            stderr=device,
            cwd=cwd,
            env={name: str(value) for name, value in environ.items() if value is not None},
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )
        os.close(device)
        self.pid = self.process.pid

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def read(self, patience):
        """One chunk of output: empty if none comes in time, None once the program has gone."""
        if not select.select([self._fd], [], [], max(0, patience))[0]:
            return b""
        try:
            chunk = os.read(self._fd, 65536)
        except OSError:
            return None
        self.output += chunk
        self.last_output = time.monotonic()
        self._stream.feed(KEYBOARD_PROTOCOL.sub(b"", chunk))
        return chunk or None

    def settle(self, quiet=0.25, patience=1.0, limit=30.0):
        """Read until output pauses for `quiet` seconds; wait `patience` for it to begin."""
        start = len(self.output)
        deadline = time.monotonic() + limit
        while time.monotonic() < deadline:
            if not self.read(quiet if len(self.output) > start else patience):
                break
        return self.output[start:]

    def wait_until(self, condition, timeout=20.0, what="the condition"):
        """Read until `condition()` holds, and return the bytes that came meanwhile."""
        start = len(self.output)
        deadline = time.monotonic() + timeout
        while not condition():
            if time.monotonic() > deadline or (self.read(0.02) is None and not condition()):
                raise AssertionError(f"Waited in vain for {what}. The screen:\n{self.text()}")
        return self.output[start:]

    def wait_for(self, text, timeout=20.0):
        return self.wait_until(lambda: text in self.text(), timeout, repr(text))

    def wait_for_exit(self, timeout=20.0):
        """The exit status, negative for a signal. All output is read."""
        deadline = time.monotonic() + timeout
        while self._fd is not None and time.monotonic() < deadline:
            if self.read(0.05) is None:
                break
        return self.process.wait(max(0.1, deadline - time.monotonic()))

    def first_paint(self, limit=30.0):
        painted = self.wait_until(lambda: self.text().strip(), limit, "a first paint")
        return painted + self.settle(quiet=0.45, patience=0.45)

    def send(self, typed):
        """Write text or bytes as they are, without waiting for anything."""
        os.write(self._fd, typed.encode() if isinstance(typed, str) else typed)

    def send_keys(self, *keys):
        """Send named keys or text in one packet, without waiting for anything."""
        self.send("".join(self._spell(key) for key in keys))

    def press(self, key, quiet=0.25):
        """Send one key, and return the output that follows it."""
        self.send_keys(key)
        return self.settle(quiet)

    def paste(self, text):
        self.send(f"\x1b[200~{text}\x1b[201~")

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        self._set_size(columns, rows)

    def cells(self):
        rows, columns = range(self.screen.lines), range(self.screen.columns)
        return [self.screen.buffer[y][x] for y in rows for x in columns]

    def text(self):
        return "\n".join(self.screen.rows())

    def is_reading_keys(self):
        """False once the program has left raw mode: what comes back is then mere echo."""
        try:
            return not termios.tcgetattr(self._fd)[3] & termios.ICANON
        except termios.error:
            return False

    def hang_up(self):
        """Close the terminal under the program."""
        if self._fd is not None:
            os.close(self._fd)
            self._fd = None

    def close(self):
        if self.process.poll() is None:
            os.killpg(self.pid, signal.SIGKILL)
        self.hang_up()
        self.process.wait()

    def _spell(self, key):
        if key in ("up", "down", "right", "left") and APPLICATION_CURSOR_MODE in self.screen.mode:
            return KEYS[key].replace("[", "O")
        if key.startswith("ctrl+"):
            return chr(ord(key[-1]) & 0x1F)
        return KEYS.get(key, key)

    def _answer(self, reply):
        with contextlib.suppress(OSError):
            self.send(reply)

    def _set_size(self, columns, rows):
        fcntl.ioctl(self._fd, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))
