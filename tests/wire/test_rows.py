"""Text and colour, fitted to a terminal."""

import itertools
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style

from ctov_tui.wire.abilities import TRUECOLOR, Abilities
from ctov_tui.wire.cells import DEFAULT, RGB, Pen
from ctov_tui.wire.colors import fit_pen
from ctov_tui.wire.glyphs import split_cells
from ctov_tui.wire.rows import build_row


def pen_of(style, colors):
    return build_row([Segment("x", Style.parse(style))], 1, Abilities(colors=colors))[0][1]


@pytest.mark.parametrize(
    ("text", "encoding", "sent"),
    [
        ("┌─┐│█", "ascii", "+-+|#"),
        ("Müller Łódź", "ascii", "Muller Lodz"),
        ("Mu\u0308ller Łódź ─", "latin-1", "Müller Lódz -"),
        ("山田!", "ascii", "? ? !"),
        ("a\x1b[2J\x07\x9b\r\nb", "utf-8", "a[2Jb"),
        ("a\u202eb\udc80", "utf-8", "ab?"),
        ("👩\u200d🚒", "utf-8", "👩"),
        ("❤\ufe0f!", "utf-8", "❤ !"),
        ("x" + "\u0323" * 500, "utf-8", "x" + "\u0323" * 3),
    ],
)
def test_what_is_sent_for(text, encoding, sent):
    assert "".join(split_cells(text, encoding)) == sent


@settings(derandomize=True, max_examples=200, database=None, deadline=None)
@given(
    st.text(
        st.characters()
        | st.sampled_from("\x1b\u0301\u0308\u2764\u5c71\U0001f3fd\u0915\u093f\u094d a")
    ),
    st.sampled_from(["utf-8", "latin-1", "ascii"]),
)
def test_any_text_keeps_its_width_and_loses_its_controls(text, encoding):
    glyphs = split_cells(text, encoding)
    sent = "".join(glyphs).encode(encoding).decode(encoding)
    assert len(glyphs) == cell_len(text) == cell_len(sent)
    assert not any(unicodedata.category(character) in ("Cc", "Cf") for character in sent)


def test_a_wide_character_cut_by_the_edge_becomes_a_blank():
    row = build_row([Segment("a山")], 2, Abilities(encoding="utf-8"))
    assert [glyph for glyph, _ in row] == ["a", " "]


@pytest.mark.parametrize(
    ("style", "colors", "pen"),
    [
        ("red on default", TRUECOLOR, Pen(1)),
        ("#ff8700", TRUECOLOR, Pen(RGB | 0xFF8700)),
        ("#ff8700 on #121212", 256, Pen(208, 233)),
        ("bright_red", 16, Pen(9)),
        ("bright_red", 8, Pen(1)),
        ("#a06060 on #101820", 8, Pen(1, 0)),
        ("bright_black", 8, Pen(DEFAULT)),
        ("#808080 on #000000", 8, Pen(7, 0)),
        ("#ff8700 on #121212", 0, Pen()),
    ],
)
def test_colors_are_reduced(style, colors, pen):
    assert pen_of(style, colors) == pen


@pytest.mark.parametrize("colors", [8, 16, 256])
def test_text_never_takes_the_color_of_a_background_that_it_stood_out_from(colors):
    levels = itertools.product((0, 70, 150, 255), repeat=3)
    palette = {RGB | r << 16 | g << 8 | b: 0.3 * r + 0.59 * g + 0.11 * b for r, g, b in levels}
    for text, background in itertools.permutations(palette, 2):
        if abs(palette[text] - palette[background]) > 10:
            pen = fit_pen(Pen(text, background), Abilities(colors=colors))
            assert pen.foreground != pen.background
            assert max(pen[:2]) < colors
