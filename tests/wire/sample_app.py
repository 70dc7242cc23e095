"""A small App with the game's shape: bands, a scrolling log, a menu and a text field.

python -m tests.wire.sample_app [--painted] [--renderer R] [--baud N] [--reports FOLDER]
"""

import argparse
import random
from functools import lru_cache
from pathlib import Path

from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip
from textual.widget import Widget

from ctov_tui.wire.app import LeanApp

WORDS = "a round whistles in over the culvert and Reyes dives for ditch while Lind calls shot"
NAMES = ("Okafor", "Reyes", "Müller", "山田")
OPTIONS = ("Reroll the 1", "Pay 2 Morale", "Share the Cost", "Accept defeat")


def log_line(number):
    chance = random.Random(number)
    return f" {number}. " + " ".join(chance.choices(WORDS.split(), k=chance.randint(6, 11)))


@lru_cache(maxsize=256)
def make_strip(text, style, width):
    return Strip([Segment(text, Style.parse(style))]).adjust_cell_length(width, Style.parse(style))


class Bands(Widget):
    DEFAULT_CSS = "Bands { width: 100%; height: 100%; }"

    def render_line(self, y):
        lines = self.app.lines
        return make_strip(*(lines[y] if y < len(lines) else ("", "none")), self.size.width)


class SampleApp(LeanApp):
    def __init__(self, painted=False, **options):
        super().__init__(**options)
        self.painted = painted
        self.received = []
        self.choice = 0
        self.logged = 10
        self.noise = 0
        self.field = None
        self.lines = []
        self.bands = Bands()

    def compose(self):
        yield self.bands

    def on_resize(self, event):
        self.lay_out(*event.size)

    def on_paste(self, event):
        self.received.append(("paste", event.text))
        self.field = (self.field or "") + event.text
        self.show()

    def on_key(self, event):
        event.prevent_default()
        self.received.append(event.key)
        if event.key == "ctrl+l":
            self.repaint()
        elif event.key == "ctrl+z":
            self.suspend_to_shell()
        elif event.key == "escape":
            self.field = None
        elif self.field is not None:
            self.field = self.field + event.character if event.is_printable else self.field[:-1]
        elif event.key == "q":
            self.exit()
        elif event.key == "x":
            secret = "".join(reversed("HSUBMA"))
            raise RuntimeError(f"broken on purpose, knowing {len(secret)} letters")
        else:
            self.choice = (self.choice + {"down": 1, "up": -1}.get(event.key, 0)) % len(OPTIONS)
            self.logged += {"enter": 1, "3": 3}.get(event.key, 0)
            self.noise += event.key == "n"
            self.field = "" if event.key == "t" else None
        self.show()

    def show(self):
        self.lay_out(*self.size)
        self.bands.refresh()

    def lay_out(self, width, height):
        plain = "#d0d0c0 on #101820" if self.painted else "none"
        rule = (" " + ("─" if self.painted else "-") * (width - 2), plain)
        first = self.logged - max(0, height - 14) + 100 * self.noise
        self.lines = [
            (f" SAFE PASSAGE {width}x{height}", f"bold {plain}" if self.painted else "bold"),
            rule,
            *((f"   PVT {name}", plain) for name in NAMES[:3]),
            (f"   PVT {NAMES[3]}", plain if self.painted else "red"),
            rule,
            *((log_line(first + offset), plain) for offset in range(height - 14)),
            rule,
            *((f" {' >'[n == self.choice]} {text}", plain) for n, text in enumerate(OPTIONS)),
            rule,
            (self.footer(), plain),
        ]

    @property
    def text_cursor(self):
        return None if self.field is None else (len(self.footer()), self.size.height - 1)

    def footer(self):
        if self.field is not None:
            return f" Say: {self.field}"
        return f" {len(self.received)} keys, last {self.received[-1] if self.received else 'none'}."


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--painted", action="store_true")
    parser.add_argument("--renderer", default="lean")
    parser.add_argument("--baud", type=int)
    parser.add_argument("--reports", type=Path)
    app = SampleApp(**vars(parser.parse_args()))
    app.run()
    if app.failure:
        raise SystemExit(app.failure)


if __name__ == "__main__":
    main()
