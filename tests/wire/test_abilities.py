import subprocess
import sys

import pytest

from ctov_tui.wire.abilities import TRUECOLOR, detect
from tests.wire.terminfo import capabilities

TERMINFO_NAMES = {
    "scroll_region": ("csr", "ri"),
    "edit_lines": ("il", "dl"),
    "insert_characters": ("ich",),
    "delete_characters": ("dch",),
    "erase_characters": ("ech",),
    "single_axis_moves": ("hpa", "vpa"),
    "erases_in_color": ("bce",),
    "dim": ("dim",),
    "italic": ("sitm",),
    "strike": ("smxx",),
    "hide_cursor": ("civis",),
    "alternate_screen": ("smcup",),
}
TERMS = """xterm xterm-256color xterm-color tmux tmux-256color screen screen-256color putty
    putty-256color linux vt100 vt102 vt220 vt420 rxvt rxvt-unicode ansi alacritty foot kitty
    st-256color konsole-256color vte-256color mintty ms-terminal"""


@pytest.mark.parametrize("term", TERMS.split())
def test_nothing_is_used_that_terminfo_denies(term):
    listed = set(capabilities(term))
    abilities = detect({"TERM": term})
    used = {
        name for key, names in TERMINFO_NAMES.items() if getattr(abilities, key) for name in names
    }
    assert abilities.full_screen
    assert used - listed == set()


@pytest.mark.parametrize("term", ["", "dumb", "unknown", "vt52", "adm3a", "wy60", "hp2621"])
def test_terminals_without_ansi_addressing_get_no_full_screen(term):
    assert not detect({"TERM": term}).full_screen


@pytest.mark.parametrize("term", ["../../etc/passwd", "x" * 100_000, "\x1b[2J\0", "\udcff", "stx"])
def test_a_strange_name_is_a_cautious_terminal(term):
    abilities = detect({"TERM": term})
    assert (abilities.full_screen, abilities.colors, abilities.edit_lines) == (True, 0, False)
    assert abilities.term.isprintable()
    assert len(abilities.term) <= 64


@pytest.mark.parametrize(
    ("environ", "colors"),
    [
        ({"TERM": "xterm"}, 8),
        ({"TERM": "xterm-16color"}, 16),
        ({"TERM": "screen.xterm-256color"}, 256),
        ({"TERM": "xterm-256color", "COLORTERM": "truecolor"}, TRUECOLOR),
        ({"TERM": "screen-256color", "COLORTERM": "truecolor"}, 256),
        ({"TERM": "vt100", "COLORTERM": "truecolor"}, 0),
        ({"TERM": "xterm-256color", "COLORTERM": "truecolor", "NO_COLOR": "1"}, 0),
        ({"TERM": "xterm-256color", "NO_COLOR": ""}, 256),
        ({"TERM": "linux-m"}, 0),
        ({"OS": "Windows_NT"}, 256),
    ],
)
def test_colors(environ, colors):
    assert detect(environ).colors == colors


@pytest.mark.parametrize(
    ("environ", "encoding"),
    [
        ({}, "ascii"),
        ({"LANG": "en_US.UTF-8"}, "utf-8"),
        ({"LANG": "C.UTF-8"}, "utf-8"),
        ({"LANG": "de_DE.ISO-8859-1"}, "latin-1"),
        ({"LANG": "de_DE.ISO-8859-15@euro"}, "ascii"),
        ({"LANG": "en_US.UTF-8", "LC_ALL": "C"}, "ascii"),
        ({"LANG": "C", "LC_CTYPE": "UTF-8"}, "utf-8"),
        ({"LANG": "C", "LC_CTYPE": "C.UTF-8"}, "utf-8"),
    ],
)
def test_encoding(environ, encoding):
    assert detect({"TERM": "xterm", **environ}).encoding == encoding
    assert detect({"TERM": "xterm", **environ}, ascii_only=True).encoding == "ascii"


def test_the_parts_that_draw_nothing_do_not_import_textual():
    modules = ", ".join(f"ctov_tui.wire.{name}" for name in ("abilities", "link", "encoder"))
    check = f"import sys, {modules}; print('textual' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", check], text=True) == "False\n"


@pytest.mark.parametrize(
    ("locale", "encoding"), [({"LC_CTYPE": "C.UTF-8"}, "utf-8"), ({"LANG": "C"}, "ascii")]
)
def test_the_locale_that_python_sets_for_itself_is_not_taken_for_the_users(locale, encoding):
    code = "from ctov_tui.wire.abilities import *; print(detect(own_environment()).encoding)"
    said = subprocess.check_output([sys.executable, "-c", code], env=locale, text=True)
    assert said == f"{encoding}\n"
