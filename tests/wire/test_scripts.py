"""Scripts whose vowel signs take a column, in real tmux."""

import os
import shlex
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest
from rich.cells import cell_len, chop_cells
from rich.segment import Segment
from rich.style import Style

from ctov_tui.wire.abilities import Abilities
from ctov_tui.wire.glyphs import split_cells
from ctov_tui.wire.rows import build_row

COLUMNS = {
    "हिन्दी में किताबें": 13,
    "தமிழ் மொழி கொடு": 14,
    "दुःख ताः": 7,
    "বাংলা কোন": 9,
    "ශ්\u200dරී ලංකා": 7,
    "ภาษาไทยที่นี่": 9,
}
APP = """
import sys
from textual.widgets import Static
from ctov_tui.wire.app import LeanApp

class Lines(LeanApp):
    CSS = "Static { width: 22; border-right: ascii white; }"
    lines = sys.argv[2:]

    def compose(self):
        yield Static("\\n".join(self.lines))

    def on_key(self):
        self.lines.append(self.lines.pop(0))
        self.query_one(Static).update("\\n".join(self.lines))

Lines(renderer=sys.argv[1]).run()
"""


@pytest.mark.parametrize(("text", "columns"), COLUMNS.items())
def test_layout_and_the_encoder_agree_on_the_width_and_keep_every_letter(text, columns):
    cells = split_cells(text, "utf-8")
    assert len(cells) == cell_len(text) == columns
    assert "".join(cells) == text.replace("\u200d", "")
    assert [cell_len(part) for part in chop_cells(text, columns - 1)] == [columns - 1, 1]


def test_a_mark_stays_on_its_letter_when_only_the_letter_is_highlighted():
    line = [Segment("क", Style(reverse=True)), Segment("े"), Segment("ं ल")]
    row = build_row(line, 4, Abilities(encoding="utf-8"))
    assert [glyph for glyph, _ in row] == ["कें", " ", "ल", " "]


@pytest.mark.skipif(not shutil.which("tmux"), reason="tmux is not installed")
@pytest.mark.parametrize("renderer", ["lean", "textual"])
def test_tmux_shows_every_vowel_sign_and_a_straight_border(tmp_path, renderer):
    def tmux(*arguments):
        command = ["tmux", "-u", "-f", os.devnull, "-S", tmp_path / "s", *arguments]
        environ = {**os.environ, "LC_ALL": "C.UTF-8"}
        return subprocess.check_output(command, cwd=Path(__file__).parents[2], env=environ).decode()

    def captured():
        return [row.rstrip() for row in tmux("capture-pane", "-p").splitlines()]

    # tmux joins whatever follows a zero-width joiner, and Textual's renderer sends it.
    lines = [text for text in COLUMNS if renderer == "lean" or "\u200d" not in text]
    rows = [text.replace("\u200d", "") + " " * (21 - COLUMNS[text]) + "|" for text in lines]
    tmux("new-session", "-d", shlex.join([sys.executable, "-c", APP, renderer, *lines]))
    try:
        for _ in lines:
            deadline = time.monotonic() + 10
            while (shown := captured()[: len(rows)]) != rows and time.monotonic() < deadline:
                time.sleep(0.05)
            assert shown == rows
            rows.append(rows.pop(0))
            tmux("send-keys", "n")
    finally:
        tmux("kill-server")
