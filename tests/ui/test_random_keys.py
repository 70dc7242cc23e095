"""No key, on any screen, crashes the program, traps the player or spoils the save."""

import os
import random

import pytest

from ctov_tui.table.campaigns import resume, start_demo
from ctov_tui.ui.text import line_width
from tests.playing import NAMED_KEYS, Screen

KEYS_PER_SEED = int(os.environ.get("CTOV_RANDOM_KEYS", "900"))
KEYS = (
    *["enter"] * 30, *["down", "right", "escape"] * 8, *NAMED_KEYS,
    *"abcdefghlmnoprstuwxy:/?! 1122334560.-", "é", "中", "[",
)  # fmt: skip


@pytest.mark.parametrize("seed", range(6))
def test_random_keys(home, quick_disk, seed):
    rng = random.Random(seed)
    size = ((80, 24), (80, 24), (121, 41))[seed % 3]
    screen = Screen(home, start_demo(home, seed) if seed % 2 else None, size=size)
    shell = screen.shell
    for _ in range(KEYS_PER_SEED):
        if rng.random() < 0.01:
            shell.paste(rng.choice(("a [/ b", "\x1b[2J\n\t", "中" * 300, "12")))
        else:
            shell.press(rng.choice(KEYS))
        if shell.session and shell.session.sight().paused and rng.random() < 0.5:
            screen.press("escape", "escape", "r")
        picture = shell.draw()
        assert len(picture.lines) == size[1]
        assert all(line_width(row) <= size[0] for row in picture.lines)
        assert all(text.isprintable() for row in picture.lines for text, _ in row)
        assert not picture.cursor or (0 <= picture.cursor[0] < size[0] and picture.cursor[1] >= 0)
    screen.press(*["escape"] * 14)
    assert "q Quit" in screen.text
    if table := screen.lobby.table:
        table.save.close()
        assert resume(home, table.save.folder).state == table.state
