"""An encoder wired to a terminal emulator, which checks every cell of every frame."""

import re
from dataclasses import replace

import pyte
from pyte import graphics
from rich.segment import Segment

from ctov_tui.wire import cells, sequences
from ctov_tui.wire.abilities import detect
from ctov_tui.wire.encoder import Encoder
from ctov_tui.wire.rows import build_row
from tests.terminal import Screen

NEEDS = {
    "L": "edit_lines", "M": "edit_lines", "@": "insert_characters", "P": "delete_characters",
    "X": "erase_characters", "G": "single_axis_moves", "d": "single_axis_moves",
    "r": "scroll_region", "h": "hide_cursor", "l": "hide_cursor",
}  # fmt: skip
SHOWN = {
    "bold": cells.BOLD, "italics": cells.ITALIC, "underscore": cells.UNDERLINE,
    "reverse": cells.REVERSE, "strikethrough": cells.STRIKE,
}  # fmt: skip


class ScreenWithoutBce(Screen):
    def erase_in_line(self, *arguments, **options):
        pen, self.cursor.attrs = self.cursor.attrs, self.default_char
        super().erase_in_line(*arguments, **options)
        self.cursor.attrs = pen

    def erase_characters(self, count=None):
        pen, self.cursor.attrs = self.cursor.attrs, self.default_char
        super().erase_characters(count)
        self.cursor.attrs = pen


class Emulated:
    def __init__(self, term="xterm-256color", size=(80, 24), compressed=False, **environ):
        abilities = detect({"TERM": term, "LANG": "C.UTF-8", **environ})
        self.abilities = replace(abilities, compressed=compressed)
        self.encoder = Encoder(self.abilities)
        self.screen = (Screen if self.abilities.erases_in_color else ScreenWithoutBce)(*size)
        self.stream = pyte.Stream(self.screen)
        self.stream.feed(sequences.setup(self.abilities))

    def show(self, lines, cursor=None):
        """Lines are text or lists of segments. Returns the bytes sent."""
        lines = [*lines, *[""] * self.screen.lines][: self.screen.lines]
        frame = [
            build_row(
                [Segment(line)] if isinstance(line, str) else line,
                self.screen.columns,
                self.abilities,
            )
            for line in lines
        ]
        data = self.encoder.encode(frame, cursor)
        text = data.decode(self.abilities.encoding)
        self.check_sequences(text)
        self.stream.feed(text)
        for y, row in enumerate(frame):
            shown = [look(self.screen.buffer[y][x]) for x in range(len(row))]
            assert shown == [self.intended(cell) for cell in row], f"row {y} after {text!r}"
        if cursor is not None:
            assert (self.screen.cursor.x, self.screen.cursor.y) == cursor
        assert self.screen.cursor.hidden == (cursor is None and self.abilities.hide_cursor)
        return data

    def check_sequences(self, text):
        for parameters, final in re.findall(r"\x1b\[([0-9;?]*)(.)", text):
            assert final in "ABCDHJKm" or getattr(self.abilities, NEEDS[final])
            if final == "m" and self.abilities.colors == 0 and not self.abilities.attributes_off:
                assert set(parameters.split(";")) <= {"", "0", "1", "4", "7"}
        assert self.abilities.scroll_region or "\x1bM" not in text

    @staticmethod
    def intended(cell):
        glyph, pen = cell
        foreground = color_name(pen.foreground, 30, graphics.FG_ANSI | graphics.FG_AIXTERM)
        background = color_name(pen.background, 40, graphics.BG_ANSI | graphics.BG_AIXTERM)
        return visible(glyph, foreground, background, pen.attributes & ~cells.DIM)


def look(char):
    attributes = sum(bit for name, bit in SHOWN.items() if getattr(char, name))
    return visible(char.data, char.fg, char.bg, attributes)


def visible(glyph, foreground, background, attributes):
    if glyph == " " and not attributes & (cells.UNDERLINE | cells.REVERSE | cells.STRIKE):
        return glyph, background
    return glyph, foreground, background, attributes


def color_name(color, base, names):
    if color == cells.DEFAULT:
        return "default"
    if color < 16:
        return names[base + color % 8 + 60 * (color // 8)]
    return graphics.FG_BG_256[color] if color < 256 else f"{color & 0xFFFFFF:06x}"
