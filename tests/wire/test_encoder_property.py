"""Random frame sequences, through the encoder, into an emulator that is compared cell by cell."""

import random

import pytest
from rich.segment import Segment
from rich.style import Style

from tests.wire.emulated import Emulated

TERMINALS = [
    ("xterm-256color", {}),
    ("xterm-256color", {"COLORTERM": "truecolor"}),
    ("xterm-16color", {"LANG": "de_DE.ISO-8859-1"}),
    ("xterm-256color", {"NO_COLOR": "1"}),
    ("tmux-256color", {}),
    ("screen", {}),
    ("putty", {}),
    ("linux", {}),
    ("rxvt", {}),
    ("vt220", {"LANG": "C"}),
    ("vt100", {}),
    ("ansi", {"LANG": "C"}),
    ("newterm-256color", {}),
]
STYLES = [
    Style.parse(text)
    for text in (
        *["none"] * 4, "bold", "dim", "bold dim red", "reverse", "underline bright_green",
        "italic strike", "on blue", "color(208) on color(17)", "bold #d0d0c0 on #101820",
    )
]  # fmt: skip
ODD_GLYPHS = ["山", "田", "é", "e\u0301", "x\u0323\u0301", "😀", "⌚", "─", "│", "\x1b", "山\u0301"]


def random_run(chance):
    style = chance.choice(STYLES)
    kind = chance.random()
    if kind < 0.25:
        glyphs = " " * chance.choice([1, 2, 3, 6, 14, 30])
    elif kind < 0.35:
        glyphs = chance.choices(ODD_GLYPHS, k=chance.randint(1, 3))
    else:
        glyphs = chance.choices("abcdefg- ", k=chance.randint(1, 16))
    return [Segment(glyph, style) for glyph in glyphs]


def random_line(chance):
    line = [segment for _ in range(chance.randint(0, 6)) for segment in random_run(chance)]
    return line + [Segment(" " * 60, chance.choice(STYLES))] * (chance.random() < 0.3)


def change(lines, chance):
    y, other = chance.randrange(len(lines)), chance.randrange(len(lines))
    x = chance.randint(0, len(lines[y]))
    match chance.randrange(7):
        case 0:
            lines[y] = random_line(chance)
        case 1:
            lines[y] = lines[y][:x] + random_run(chance)[:3] + lines[y][x:]
        case 2:
            lines[y] = lines[y][:x] + lines[y][x + chance.randint(1, 4) :]
        case 3:
            run = random_run(chance)
            lines[y] = lines[y][:x] + run + lines[y][x + len(run) :]
        case 4:
            lines[y:] = [random_line(chance) if chance.random() < 0.3 else [] for _ in lines[y:]]
        case _:
            for _ in range(chance.randint(1, 3)):
                del lines[y]
                lines.insert(other, random_line(chance))


def play(term, environ, seed, frames):
    chance = random.Random(f"{term}{environ}{seed}")
    terminal = Emulated(term, **environ)
    sent = b""
    for number in range(frames):
        if number == 0 or chance.random() < 0.03:
            width, height = chance.choice([(1, 1), (2, 3), (13, 5), (40, 12), (41, 9), (60, 10)])
            terminal.screen.resize(height, width)
            terminal.encoder.forget()
            lines = [random_line(chance) for _ in range(height)]
        for _ in range(chance.randint(1, 3)):
            change(lines, chance)
        cursor = (chance.randrange(width), chance.randrange(height))
        sent += terminal.show(lines, cursor if chance.random() < 0.3 else None)
    return sent


@pytest.mark.parametrize(("term", "environ"), TERMINALS)
def test_every_cell_is_right_after_every_frame(term, environ):
    assert play(term, environ, seed=0, frames=150)


@pytest.mark.parametrize("term", ["xterm-256color", "tmux", "vt100"])
def test_every_cell_is_right_on_a_link_that_compresses(term):
    assert play(term, {"compressed": True}, seed=0, frames=150)


def test_the_random_frames_reach_every_kind_of_sequence():
    sent = play("xterm-256color", {}, seed=1, frames=500).decode()
    finals = {part.lstrip("[0123456789;?")[0] for part in sent.split("\x1b")[1:]}
    assert finals >= set("ACDGHJKLMPX@m")
